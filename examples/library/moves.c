/* Prints the value of each move in a game of Connect Four. */
#include <everyply/solver.h>
#include <stdio.h>

int main(void)
{
    const int played[] = {3, 3, 3, 3, 3, 3, 2, 1, 1, 1, 1, 1, 5, 4, 4, 4, 4, 4};
    const int plies = sizeof played / sizeof *played;
    float values[7];
    int8_t lengths[7];
    everyply_batch batch = {.size = sizeof batch,
                            .count = 1,
                            .plies = &plies,
                            .moves = played,
                            .move_values = values,
                            .move_lengths = lengths};
    char message[EVERYPLY_MESSAGE_SIZE];
    const everyply_solver *solver = everyply_open("connect4", NULL, message);
    bool solved = solver && everyply_evaluate(solver, &batch, message);
    everyply_close(solver);
    if (!solved) {
        fprintf(stderr, "%s\n", message);
        return 1;
    }
    for (int column = 0; column < 7; column++)
        printf("column %d: value %g, length %d\n", column, values[column], lengths[column]);
    return 0;
}
