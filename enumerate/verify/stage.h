/* What the stages are written against: one thread's view of a task. */
#pragma once

#include "core/strategies/detector.h"
#include "enumerate/verify/examine.h"

/* Merging keeps a state for each mark of each set on its path; the other stages need fewer. */
enum {
    MOST_OWN_MARKS = MAX_CELLS / 2,
    THREAD_STATES = (MOST_OWN_MARKS + 2) * (MOST_OWN_MARKS + 1)
};

typedef struct {
    const Task *task;
    const AnswerKey *key;
    const Detector *detector;
    size_t blocks;      /* in one state */
    StateBlock *states; /* room for THREAD_STATES */
    Input *current;     /* what the strategy is being asked about */
    Input own_input;    /* `current` points here unless the caller of `examine` wants to see it */
    StageResult result;
    char apart[128]; /* keeps what two threads write out of one cache line */
} VerifyThread;

/* A stage is cut into units of a few milliseconds that can be checked in any order. */
typedef struct {
    uint64_t (*units)(const Task *task, const AnswerKey *key); /* NULL if there is just one */
    void (*check)(VerifyThread *thread, uint64_t unit);
} StageWork;

extern const StageWork stage_walk, stage_merge, stage_sets, stage_sample, stage_bounds,
    stage_replay, stage_replay_long, stage_replay_sets;

/* Sets the key's `steps`, for a board of up to SMALL_BOARD_CELLS. */
bool write_whole_walk(AnswerKey *key, Error *error);

static inline StateBlock *thread_state(const VerifyThread *thread, int index)
{
    return thread->states + (size_t)index * thread->blocks;
}

static inline void state_copy(StateBlock *to, const StateBlock *from, size_t blocks)
{
    to[0] = from[0];
    for (size_t i = 1; i < blocks; i++)
        to[i] = from[i];
}

/* The most marks that one player gets on the board. */
static inline int most_marks(const Oracle *oracle)
{
    return (oracle->cells + 1) / 2;
}

/* STAGE_ORDERS leaves the opponent out, except with gravity, where its marks hold the others up. */
static inline int players_in_orders(const Oracle *oracle)
{
    return oracle->game.gravity ? 2 : 1;
}

/* Counts a wrong answer on a legal game. `claimed` is who the strategy says completed a line, as
 * in Playouts. */
void record_game_failure(VerifyThread *thread, const Moves *game, unsigned claimed);

/* Counts a wrong answer to the last of one player's moves, unless no legal game has those moves. */
void record_moves_failure(VerifyThread *thread, const Moves *own, bool claimed);

/* Counts a wrong byte from `wins`, showing it as a legal game if there is one. With gravity a
 * wrong answer counts only if there is. */
void record_set_failure(VerifyThread *thread, Marks marks, unsigned claimed);

/* An answer buffer is filled with UNWRITTEN. A write past its end, or before its start, is reported
 * as one of the other two answers. */
enum { UNWRITTEN = 0xEE, OVERRAN = 0x100, UNDERRAN };

enum {
    GUARD = 64,         /* bytes beside a batch that must stay unwritten */
    LONG_BATCH = 70000, /* more than 16 bits can count, like those that get timed */
};

static inline bool is_unwritten(const uint8_t guard[GUARD])
{
    uint8_t changed = 0;
    for (int i = 0; i < GUARD; i++)
        changed |= guard[i] ^ UNWRITTEN;
    return !changed;
}

/* Games on a board of up to BUFFERED_CELLS that wait for `replay`, laid out as in Playouts. */
enum { BUFFERED_GAMES = 2048, BUFFERED_CELLS = 32 };

typedef struct {
    size_t count, size; /* of the games, and of their cells */
    uint8_t cells[BUFFERED_GAMES * BUFFERED_CELLS];
    uint32_t starts[BUFFERED_GAMES];
    uint8_t lengths[BUFFERED_GAMES], winners[BUFFERED_GAMES];
} GameBuffer;

/* Checks `replay` on the buffer's games, in pieces of varied length, and empties the buffer. */
void replay_gathered(VerifyThread *thread, GameBuffer *buffer);

/* Adds a legal sequence to the buffer, and checks the buffer if that fills it. `won` says whether
 * the last move completes a line. Copying a fixed size is much quicker than copying `length`. */
static inline void replay_gather(VerifyThread *thread, GameBuffer *buffer,
                                 const uint8_t cells[BUFFERED_CELLS], int length, bool won)
{
    size_t game = buffer->count++;
    size_t start = buffer->size;
    buffer->size += (size_t)length;
    memcpy(buffer->cells + start, cells, BUFFERED_CELLS);
    buffer->starts[game] = (uint32_t)start;
    buffer->lengths[game] = (uint8_t)length;
    buffer->winners[game] = (uint8_t)(won * (2 - length % 2));
    if (game + 1 == BUFFERED_GAMES)
        replay_gathered(thread, buffer);
}

/* Sets the key's `timed_count`, and repeats its timed games until they fill a long batch. */
bool lengthen_timed_games(AnswerKey *key, Error *error);

/* Calls `wins` on from 1 to ORACLE_BLOCK sets: each alone, in ragged pieces, and as one batch. Sets
 * `claims` to each set's first wrong answer, or else its right one. `variation` varies the pieces;
 * 0 adds a piece of every short length. */
void ask_batches(VerifyThread *thread, const Marks *sets, const uint8_t *expected, size_t count,
                 uint64_t variation, uint16_t *claims);

/* The first legal game in which A makes these moves and no others. False if B would have to
 * complete a line before the last of them. With gravity it is game_stacking's, which keeps only the
 * last move in its place. */
bool game_around(const Oracle *oracle, const Moves *own, Moves *game);

/* With gravity: the first of the shortest legal games in which a player takes just these cells, and
 * ends on one of `last_marks`. False if there is none. */
bool game_stacking(const Oracle *oracle, Marks marks, Marks last_marks, Moves *game);

/* `marks` in ascending order, but with `last` at the end. */
Moves moves_ending_with(Marks marks, int last);
