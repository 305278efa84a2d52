/* One stage of checking one strategy. What goes in and what comes out are plain data, so a stage
 * can run in this process, in a child that holds a plugin, or in shares on many machines. */
#pragma once

#include "core/base/progress.h"
#include "core/records.h"
#include "enumerate/playouts.h"
#include "everyply/strategy.h"

typedef enum {
    STAGE_PREPARE, /* only learn what the strategy offers on this board */
    STAGE_WALK,    /* every move sequence, through `play` */
    STAGE_MERGE,   /* every set of marks and every next mark, through `play` */
    STAGE_ORDERS,  /* every order of one player's marks, through `play` */
    STAGE_SETS,    /* every set of cells, through `wins` */
    STAGE_SAMPLE,  /* random games, and every line with its near misses, through both */
    STAGE_BOUNDS,  /* a few games, to see that `play` keeps within its state */

    /* The rest go through `replay`. */
    STAGE_REPLAY_WALK, /* every move sequence */
    STAGE_REPLAY_SETS, /* a game for each set of marks, on a board of up to REPLAYED_SET_CELLS */
    STAGE_REPLAY,      /* the games that get timed, in batches of varied length and offset */
    STAGE_REPLAY_LONG, /* the same games in one batch, as long as any that is timed */
} Stage;

enum { REPLAYED_SET_CELLS = 16 };

typedef struct {
    Game game;
    Stage stage;
    unsigned cpu;
    uint64_t seed, samples;
    int jobs;
    uint64_t share, shares; /* do only the units whose number is `share` modulo `shares` */
} Task;

typedef struct {
    /* A stage that was cut short has STATUS_SKIPPED or STATUS_ERROR, and a reason. One that ran to
     * its end leaves STATUS_UNCHECKED, because no single stage can give a pass. */
    Status status;
    char reason[1024];

    bool has_play, has_wins, has_replay;
    uint64_t unreachable; /* sets that `wins` is wrong on, and that gravity rules out */
    bool order_matters;   /* the same marks, played in two orders, gave two states */
    uint64_t cases, checks, failures;
    Input counterexample; /* the first by input_precedes */
    ShortText expected, actual;
} StageResult;

/* The sum does not depend on the order in which parts are added. */
void stage_result_add(StageResult *sum, const StageResult *part);

/* Counts a wrong answer, and returns whether its input has become the counterexample. */
bool stage_result_count_failure(StageResult *result, const Input *input);

/* Gives a verification the failures of one stage. Its reason is then, for example, "`play` is wrong
 * on 3 of 500 sequences", where `subject` is "`play` is " and `inputs` is "sequences". */
void stage_result_fail(const StageResult *result, const char *subject, const char *inputs,
                       Verification *verification);

typedef struct Step Step;

/* The right answers for a board, worked out once for all its strategies. */
typedef struct {
    Oracle *oracle;
    Playouts timed;     /* the games that get timed, repeated if they are few */
    size_t timed_count; /* without the repeats */
    Step *steps;        /* the whole walk of a small board, or NULL */
    size_t unit_starts[SMALL_BOARD_CELLS + 1]; /* where in `steps` each unit begins */
} AnswerKey;

/* Call answer_key_close in every case. */
bool answer_key_open(AnswerKey *key, const Game *game, uint64_t seed, Error *error);
void answer_key_close(AnswerKey *key);

/* With one job, `current` (which may be NULL) always holds the input that the strategy is being
 * asked about, so that another process can name it if this one dies. */
bool examine(const everyply_strategy *strategy, const AnswerKey *key, const Task *task,
             Input *current, StageResult *result, const Progress *progress, Error *error);

/* The number of units of work in a task, over all shares. */
uint64_t task_units(const Task *task, const AnswerKey *key);
