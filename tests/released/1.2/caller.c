/* A caller as written for release 1.2. It uses every member and macro that solver.h had. */
#include <everyply/solver.h>

#include <assert.h>
#include <math.h>

static bool go_on(void *context)
{
    return *(bool *)context;
}

int main(void)
{
    char message[EVERYPLY_MESSAGE_SIZE];
    everyply_options options = {.size = sizeof options, .threads = 1, .deep = false, .memory = 0};
    const everyply_solver *solver = everyply_open("tictactoe", &options, message);
    assert(solver && solver->size >= sizeof *solver && !solver->gravity && !solver->misere);
    assert(solver->rows == 3 && solver->columns == 3 && solver->k == 3 && solver->width == 9);

    /* X has two cells of the top row and wins at once. If X plays in the bottom row, O does. */
    bool stops = false;
    int8_t results[3], lengths[3], move_lengths[3 * 9];
    float values[3], move_values[3 * 9];
    everyply_batch batch = {.size = sizeof batch,
                            .count = 1,
                            .boards = (const int8_t[]){1, 1, 0, 2, -1, 0, 0, 0, 0},
                            .results = results,
                            .values = values,
                            .lengths = lengths,
                            .move_values = move_values,
                            .move_lengths = move_lengths,
                            .should_stop = go_on,
                            .context = &stops};
    assert(everyply_evaluate(solver, &batch, message) && !*message);
    assert(results[0] == EVERYPLY_PENDING && values[0] == 1 && lengths[0] == 1);
    assert(move_values[0] == -INFINITY && move_values[2] == 1 && move_values[8] == -1);
    assert(move_lengths[0] == 0 && move_lengths[2] == 1 && move_lengths[8] == 2);

    batch.count = 3;
    batch.boards = NULL;
    batch.plies = (const int[]){5, 6, 9};
    batch.moves = (const int[]){0, 3, 1, 4, 2, 0, 3, 1, 4, 8, 5, 0, 4, 8, 1, 7, 6, 2, 5, 3};
    assert(everyply_evaluate(solver, &batch, message));
    assert(results[0] == EVERYPLY_A && results[1] == EVERYPLY_B && results[2] == EVERYPLY_DRAW);
    everyply_close(solver);
    return 0;
}
