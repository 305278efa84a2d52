/* Strategies with planted faults, and a few right ones, for the tests to tell apart. Each is the
 * same plain search with one thing changed. */
#include <everyply/strategy.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define FAULTS(X)                                                                                  \
    X(right)       /* no fault */                                                                  \
    X(listed)      /* no fault, but its state records the order of the moves */                    \
    X(no_anti)     /* never checks an anti-diagonal */                                             \
    X(no_fifth)    /* misses a win with a player's fifth mark */                                   \
    X(gap)         /* counts marks across a gap */                                                 \
    X(wrap)        /* lets a row run on into the next */                                           \
    X(exact)       /* misses a run longer than k */                                                \
    X(transposed)  /* takes the height for the width */                                            \
    X(one_order)   /* misses the line only after cells 2, 0, 1 in that order */                    \
    X(one_set)     /* misses the line only in the set ONE_SET */                                   \
    X(unreachable) /* `play` is wrong only on marks that no game gives a player */                 \
    X(full_board)  /* `wins` is wrong only on a board full of marks */                             \
    X(tail)        /* `wins` leaves out the last of a batch of 33 */                               \
    X(tail_line)   /* `wins` misses the top row in the last few of a batch */                      \
    X(capped)      /* `wins` counts in 16 bits */                                                  \
    X(flipper)     /* `wins` inverts what it finds in the answers */                               \
    X(spill)       /* right, but its state is larger than it says */                               \
    X(shy)         /* right, but only on the main thread */                                        \
    X(overrun)     /* `wins` writes a byte too many */                                             \
    X(loop)        /* `replay` differs from `play` */                                              \
    X(crash)       /* on a second mark in cell 4, as do the next three */                          \
    X(quit)                                                                                        \
    X(hang)                                                                                        \
    X(hog)

#define ENUMERATE(name) FAULT_##name,
typedef enum { FAULTS(ENUMERATE) } Fault;

/* On 4x4: a row and a column that share cell 0, and cell 10. Only cell 0 can have come last. */
#define ONE_SET 0x151FU

typedef struct {
    int rows, columns, k;
    Fault fault;
} Rules;

typedef struct {
    uint64_t marks, order;
} State;

static bool is_marked(const Rules *rules, uint64_t marks, int row, int column)
{
    int cell = row * rules->columns + column;
    bool wraps = rules->fault == FAULT_wrap && column >= rules->columns;
    return row >= 0 && column >= 0 && (wraps || column < rules->columns) &&
           cell < rules->rows * rules->columns && (marks >> cell & 1);
}

static bool is_line_from(const Rules *rules, uint64_t marks, int cell, int down, int across)
{
    int row = cell / rules->columns;
    int column = cell % rules->columns;
    if (is_marked(rules, marks, row - down, column - across))
        return false;
    int length = 0;
    for (int step = 0; step < rules->rows + rules->columns; step++) {
        if (is_marked(rules, marks, row + step * down, column + step * across))
            length++;
        else if (rules->fault != FAULT_gap)
            break;
    }
    return rules->fault == FAULT_exact ? length == rules->k : length >= rules->k;
}

static bool has_line(const Rules *rules, uint64_t marks)
{
    for (uint64_t rest = marks; rest; rest &= rest - 1) {
        int cell = __builtin_ctzll(rest);
        if (is_line_from(rules, marks, cell, 0, 1) || is_line_from(rules, marks, cell, 1, 0) ||
            is_line_from(rules, marks, cell, 1, 1) ||
            (rules->fault != FAULT_no_anti && is_line_from(rules, marks, cell, 1, -1)))
            return true;
    }
    return false;
}

static void misbehave(Fault fault)
{
    enum { PIECE = 1 << 20 };
    static void *volatile hoard;
    if (fault == FAULT_crash) {
        puts("last words");
        abort();
    }
    if (fault == FAULT_quit)
        exit(0);
    for (volatile bool forever = true; forever;) {
        void **piece = fault == FAULT_hog ? malloc(PIECE) : NULL;
        if (piece) {
            memset(piece, 1, PIECE);
            *piece = hoard;
            hoard = piece;
        }
    }
}

static bool play(const void *tables, void *opaque, int cell)
{
    const Rules *rules = tables;
    State *state = opaque;
    if (rules->fault >= FAULT_crash && state->marks && cell == 4)
        misbehave(rules->fault);
    state->marks |= (uint64_t)1 << cell;
    if (rules->fault == FAULT_listed || rules->fault == FAULT_spill ||
        rules->fault == FAULT_one_order)
        state->order = state->order * 100 + (uint64_t)cell + 1;
    bool won = has_line(rules, state->marks);
    switch (rules->fault) {
    case FAULT_no_fifth: return won && __builtin_popcountll(state->marks) != 5;
    case FAULT_one_order: return won && state->order != 30102;
    case FAULT_one_set: return won && state->marks != ONE_SET;
    case FAULT_unreachable: return won && state->marks != 7; /* on 1x5k2, B's 3 and 4 win first */
    case FAULT_shy: return won && gettid() == getpid();
    default: return won;
    }
}

static void wins(const void *tables, const uint64_t *marks, size_t count, uint8_t *won)
{
    const Rules *rules = tables;
    size_t answered = rules->fault == FAULT_tail && count == 33 ? 32
                      : rules->fault == FAULT_capped            ? (uint16_t)count
                                                                : count;
    for (size_t i = 0; i < answered; i++) {
        bool missed = (rules->fault == FAULT_full_board && marks[i] == 511) ||
                      (rules->fault == FAULT_tail_line && i >= count / 4 * 4 && marks[i] == 7);
        won[i] = rules->fault == FAULT_flipper ? !won[i] : has_line(rules, marks[i]) && !missed;
    }
    if (rules->fault == FAULT_overrun)
        won[count] = 0;
}

static void always_first(const void *tables, const uint8_t *cells, const uint8_t *lengths,
                         size_t count, uint8_t *winners)
{
    (void)tables;
    (void)cells;
    (void)lengths;
    memset(winners, 1, count);
}

static const char *prepare(const everyply_host *host, everyply_detector *detector, Fault fault)
{
    Rules *rules = host->allocate(host, sizeof *rules);
    if (!rules)
        return "out of memory";
    *rules = fault == FAULT_transposed ? (Rules){host->columns, host->rows, host->k, fault}
                                       : (Rules){host->rows, host->columns, host->k, fault};
    detector->tables = rules;
    detector->state_size = fault == FAULT_spill ? sizeof(uint64_t) : sizeof(State);
    detector->play = play;
    detector->wins = wins;
    detector->replay = fault == FAULT_loop ? always_first : NULL;
    return NULL;
}

#define DEFINE(fault)                                                                              \
    static const char *prepare_##fault(const everyply_host *host, everyply_detector *detector)     \
    {                                                                                              \
        return prepare(host, detector, FAULT_##fault);                                             \
    }                                                                                              \
    static const everyply_strategy strategy_##fault = {                                            \
        .size = sizeof(everyply_strategy), .name = #fault, .prepare = prepare_##fault};
#define ADDRESS(fault) &strategy_##fault,

FAULTS(DEFINE)

const everyply_strategy *const *everyply_strategies(void)
{
    static const everyply_strategy *const strategies[] = {FAULTS(ADDRESS) NULL};
    return strategies;
}
