/* everyply-mpi: the same program, with `verify` dealing its units of work across MPI ranks. */
#include <mpi.h>
#include <time.h>

#include "cli/command.h"
#include "cli/program.h"

/* A blocking collective spins, which would take a core from a rank that is still working. */
static bool gather(const void *own, void *all, size_t bytes, Error *error)
{
    const struct timespec pause = {.tv_nsec = 200000};
    MPI_Request request = MPI_REQUEST_NULL;
    int code = MPI_Iallgather(own, (int)bytes, MPI_BYTE, all, (int)bytes, MPI_BYTE, MPI_COMM_WORLD,
                              &request);
    for (int done = false; code == MPI_SUCCESS && !done; (void)nanosleep(&pause, NULL))
        code = MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
    int released = MPI_Wait(&request, MPI_STATUS_IGNORE);
    return (code == MPI_SUCCESS && released == MPI_SUCCESS) || FAIL(error, "the ranks lost touch");
}

int main(int argc, char **argv)
{
    if (program_is_worker(argv))
        return program_main(argv, NULL);

    Cluster cluster = {.gather = gather};
    MPI_Comm machine = MPI_COMM_NULL;
    int threads = 0;
    if (MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threads) != MPI_SUCCESS ||
        MPI_Comm_rank(MPI_COMM_WORLD, &cluster.rank) != MPI_SUCCESS ||
        MPI_Comm_size(MPI_COMM_WORLD, &cluster.size) != MPI_SUCCESS ||
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine) !=
            MPI_SUCCESS ||
        MPI_Comm_size(machine, &cluster.ranks_here) != MPI_SUCCESS)
        return EXIT_UNABLE; /* MPI's own handler has said why */

    /* mpirun ends the job when any rank fails, so only the one that prints may, and only when done.
     */
    int status = program_main(argv, &cluster);
    if (MPI_Finalize() != MPI_SUCCESS)
        return EXIT_UNABLE;
    return cluster.rank == 0 ? status : EXIT_FINE;
}
