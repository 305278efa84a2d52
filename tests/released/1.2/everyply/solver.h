/* everyply/solver.h: perfect play on a board, as a library. Link with -leveryply.
 *
 * X, or A, moves first. Cells are numbered row by row from 0 at the top left. A move is a cell or,
 * with gravity, a column from 0.
 *
 * Nothing here prints or ends the process. A function that can fail takes a `message`, which is
 * NULL or has room for EVERYPLY_MESSAGE_SIZE bytes, and writes the cause there.
 *
 * Every struct begins with its own size and only ever grows at its end, so a program built today
 * works with every later release. Zero a struct, and then set its `size` and what you need.
 */
#ifndef EVERYPLY_SOLVER_H
#define EVERYPLY_SOLVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define EVERYPLY_MESSAGE_SIZE 1024

/* How a game stands. */
enum { EVERYPLY_PENDING, EVERYPLY_A, EVERYPLY_B, EVERYPLY_DRAW };

typedef struct everyply_options {
    size_t size;
    unsigned threads; /* 0 for every CPU that the process may use */
    bool deep;        /* lifts the budget of work on large boards */
    uint64_t memory;  /* the most bytes for tables; 0 for whatever is available */
} everyply_options;

/* An open game. It remembers what it has solved, and serves one thread at a time. */
typedef struct everyply_solver {
    size_t size;
    int rows, columns, k;
    int width; /* how many moves the game has: its cells or, with gravity, its columns */
    bool gravity, misere;
} everyply_solver;

/* One position or many, and where to put the answers. Each member is a plain array, with no array
 * of structs whose stride could change. */
typedef struct everyply_batch {
    size_t size;
    size_t count;

    /* Give `boards`, with a byte for each cell: 0 if it is empty, 1 for X, and 2 or -1 for O. Or
     * give each game's number of moves in `plies`, and all those moves end to end in `moves`. */
    const int8_t *boards;
    const int *plies;
    const int *moves;

    /* These have an element for each position. Leave NULL what you do not need, to save time.
     * A value is what the side to move scores under perfect play: 1, 0 or -1; NAN if not proved.
     * A length is the plies until the win, when the winner hurries and the loser delays: 0 for a
     * draw or a finished game, and -1 if not proved. */
    int8_t *results;
    float *values;
    int8_t *lengths;

    /* These have `width` elements for each position. A move's value is for the side that makes it,
     * and its length counts it. One that is not legal has the value -INFINITY and the length 0. */
    float *move_values;
    int8_t *move_lengths;

    /* If set, the calling thread calls this about 20 times a second during long work. Returning
     * true makes that work fail as "interrupted", and the solver can still be used. */
    bool (*should_stop)(void *context);
    void *context;
} everyply_batch;

/* Opens a game such as "tictactoe", "connect4" or "4x4k4:misere", or returns NULL. `options` may be
 * NULL. */
const everyply_solver *everyply_open(const char *game, const everyply_options *options,
                                     char *message);

/* Fills in the answers, or returns false. If play cannot reach one of the positions, it fails
 * before solving any. On success `message` is empty, or says why some answer is not proved. */
bool everyply_evaluate(const everyply_solver *solver, const everyply_batch *batch, char *message);

/* Frees the solver, which may be NULL. */
void everyply_close(const everyply_solver *solver);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
