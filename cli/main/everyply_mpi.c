/* everyply-mpi: the same program, with `verify` dealing its units of work across MPI ranks. */
#include <mpi.h>
#include <time.h>

#include "cli/program.h"
#include "cli/terminal.h"

/* Waits until every rank has come to gather, and checks that all bring as many bytes. A blocking
 * collective would ignore Ctrl-C, and would spin on a core that a working rank could use. */
static bool meet(size_t bytes, Error *error)
{
    /* The greatest negation gives the least size. MPI may still write here after an interruption,
     * since a collective cannot be cancelled. */
    static long sizes[2];
    static MPI_Request request;
    sizes[0] = (long)bytes;
    sizes[1] = -(long)bytes;
    const struct timespec pause = {.tv_nsec = 200000};
    int code = MPI_Iallreduce(MPI_IN_PLACE, sizes, 2, MPI_LONG, MPI_MAX, MPI_COMM_WORLD, &request);
    for (int done = false; code == MPI_SUCCESS && !done; (void)nanosleep(&pause, NULL)) {
        if (terminal_interrupted())
            return FAIL(error, "interrupted");
        code = MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    }
    if (code != MPI_SUCCESS)
        return FAIL(error, "the ranks lost touch");
    return sizes[0] == -sizes[1] ||
           FAIL(error, "the ranks are out of step; give them all the same arguments");
}

static bool gather(const void *own, void *all, size_t bytes, Error *error)
{
    if (!meet(bytes, error))
        return false;
    return bytes == 0 ||
           MPI_Allgather(own, (int)bytes, MPI_BYTE, all, (int)bytes, MPI_BYTE, MPI_COMM_WORLD) ==
               MPI_SUCCESS ||
           FAIL(error, "the ranks lost touch");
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

    /* The others may be at work or waiting for this rank, so a failure must end them too. */
    int status = program_main(argv, &cluster);
    if (status == EXIT_UNABLE || status == EXIT_INTERRUPTED)
        (void)MPI_Abort(MPI_COMM_WORLD, status);
    return MPI_Finalize() == MPI_SUCCESS ? status : EXIT_UNABLE;
}
