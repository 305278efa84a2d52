/* Threads that find the scores of a list of positions. */
#pragma once

#include "core/base/progress.h"
#include "enumerate/solve/gravity/board.h"
#include "enumerate/solve/gravity/table.h"

/* A score to find. The work is done once it is known, or known to be at most `floor` or at least
 * `ceiling`. */
typedef struct {
    Board board;
    int floor, ceiling;
    atomic_int least, most; /* what is proved of it */
} Task;

typedef struct {
    Grid grid;
    Table table;
    int jobs;
    uint64_t nodes; /* searched since the table was empty */
} Team;

/* One thread works on the tasks in turn, and gives each up after `budget` nodes. The table stays
 * at its size. */
bool team_attempt(Team *team, Task *tasks, size_t count, uint64_t budget, const Progress *progress,
                  Error *error);

/* Each thread takes tasks until there are none left, and then helps with the unfinished ones. */
bool team_finish(Team *team, Task *tasks, size_t count, const Progress *progress, Error *error);
