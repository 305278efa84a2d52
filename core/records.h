/* What a run finds, as plain data: no record points at anything, so each can be copied between
 * processes. The rest of the program makes records; results/ stores and renders them. */
#pragma once

#include <string.h>

#include "core/base/count.h"
#include "core/coins/takes.h"
#include "core/finding.h"
#include "core/game/input.h"

/* A strategy's name, or a solution's path as it was given. */
enum { NAME_SIZE = 1024 };
enum { PROBLEM_NAME_SIZE = 32, ROW_ENTRY_SIZE = 264 };

/* Each list of names is in the order of its enum, and ends with NULL. */
extern const char *const method_names[], *const workload_names[], *const order_names[];

typedef enum { METHOD_WALK, METHOD_MERGE, METHOD_SAMPLE } Method;

/* The sets of cases that get timed: each one's name, its word for one case, and its caption. They
 * are listed here, and not with the problems, because a stored run is shown without the harness. */
#define WORKLOADS(X)                                                                               \
    X(GAMES, "games", "game", "move lists, replayed")                                              \
    X(POSITIONS, "positions", "position", "batches of marks")                                      \
    X(PAIRS, "pairs", "pair", "coin pairs")                                                        \
    X(BOARDS, "boards", "board", "valid or not")                                                   \
    X(TURNS, "turns", "turn", "a best move in each position")                                      \
    X(REACHABLE, "reachable", "board", "the winner of each board")

#define WORKLOAD_ID(id, name, one_case, caption) WORKLOAD_##id,
typedef enum { WORKLOADS(WORKLOAD_ID) } WorkloadKind;
#define STRATEGY_WORKLOADS (WORKLOAD_PAIRS + 1) /* the others are for solutions alone */

extern const char *const workload_case_names[], *const workload_captions[];

typedef enum { ORDER_SHUFFLED, ORDER_NATURAL, ORDER_COUNT } Order;

/* The `cases` of a proof that covers more than can be counted. */
#define UNCOUNTED (~(Count)0)

/* Words of a command line. They lie end to end, each with its final zero. */
typedef struct {
    char text[2048];
    size_t size;
} Arguments;

#define FOR_EACH_ARGUMENT(word, arguments)                                                         \
    for (const char *word = (arguments)->text; (word) < (arguments)->text + (arguments)->size;     \
         (word) += strlen(word) + 1)

/* Returns false, and adds nothing, if there is no room. */
bool arguments_add(Arguments *arguments, const char *word);

/* Adds an option, and its value unless that is NULL. All of everyply's options fit together. */
void arguments_add_option(Arguments *arguments, const char *option, const char *value);

/* How well a bot plays one side. A figure is NAN if it is not exact or was not computed. */
typedef struct {
    bool played;

    /* The side's score under perfect play less its expected score against the best reply, with a
     * win as 1, a draw as 0 and a loss as -1. */
    double exploitability;
    struct {
        double win, draw, loss;
    } against_random;

    /* The share of its moves that keep the value, in positions where some move does not. */
    double keeps_value;
    struct {
        uint32_t positions;
        float keeps_value;
    } plies[MAX_CELLS];
} SideMeasures;

/* Returns a side that has no figure. */
SideMeasures side_unmeasured(bool played);

typedef struct {
    Game game;
    char problem[PROBLEM_NAME_SIZE];
    char strategy[NAME_SIZE];
    char submission[NAME_SIZE]; /* the user's file, folder or command; empty for a strategy */

    /* What was called in a source file, such as "Solution.tictactoe"; otherwise empty. A file may
     * have several rows, which differ in this or in their problem. */
    char entry[ROW_ENTRY_SIZE];

    Status status;
    Finding finding;
    Method method;
    uint64_t checks; /* answers compared */
    Count cases;     /* inputs covered */
    Count failures;  /* answers that were wrong */

    /* This is for people alone: why it has its status, or what a proof assumes. The first line is
     * the verdict. An indented line is quoted, as is all that follows the verdict of an error. */
    char reason[3072];
    Arguments options; /* With these, `verify` repeats the row and guesses nothing. */

    /* A shortest input with a wrong answer, or the one that caused an error. */
    Input counterexample;
    char expected[64], actual[256];

    SideMeasures sides[2]; /* for a bot, as X and as O */
} Verification;

/* Gives the row a finding, and the status that goes with it. */
void verification_settle(Verification *row, Finding finding);

/* A picture of a page at the fault that a verification reports. */
typedef struct {
    char strategy[NAME_SIZE], problem[PROBLEM_NAME_SIZE],
        entry[ROW_ENTRY_SIZE]; /* as in that row */
    char webp[96 << 10];       /* in base 64 */
} Screenshot;

typedef LIST(Screenshot) Screenshots;

/* Makes it the row's, with no picture yet. */
void screenshot_begin(Screenshot *screenshot, const Verification *row);

/* Returns NULL if the row has none. */
const Screenshot *screenshot_find(const Screenshots *screenshots, const Verification *row);

/* The problems that the built-in strategies solve: one for boards and one for coins. Their
 * verifications bear these names, which reports leave out of titles. Only the harness knows the
 * rest. */
#define BOARD_PROBLEM "moves"
#define COIN_PROBLEM "coins"

bool problem_is_built_in(const char *problem);

enum { MAX_PROCESSES = 32 };

/* The row that does nothing but read the input and write an answer. */
#define FLOOR_NAME "floor"

#define TIMER_GOOGLE_BENCHMARK "Google Benchmark"

/* One process's figures, in ns per case. */
typedef struct {
    double minimum, median;
} Sample;

/* A median over processes, with its 95% interval. */
typedef struct {
    double median, low, high;
} Estimate;

typedef struct {
    Game game;
    char strategy[NAME_SIZE];
    WorkloadKind workload;
    Order order;
    int max;        /* the coin range, or 0 */
    char timer[64]; /* what measured it */

    double ns, ns_low, ns_high; /* the median of the samples' minima, and its 95% interval */
    double ns_min;              /* the least of them */
    Estimate ratio;             /* to the fastest row, process by process */
    int rank;                   /* from 1; 0 for the floor */

    int sample_count;
    Sample samples[MAX_PROCESSES];
} Timing;

enum {
    MAX_SOLVED_CELLS = 25,   /* the largest board whose positions are counted */
    MAX_DETAILED_CELLS = 16, /* ... and has `unique` and `flawless_games` too */
    MAX_MAPPED_CELLS = 9,    /* ... and has a map too */
    MAX_MAPPED_COINS = 100,  /* a coin map shows the pairs up to this */
    TAKE_TABLE_X = 12,       /* an analysis has a winning take for each pair up to this x */
    TAKE_TABLE_Y = 8,        /* ... and this y */
    MAP_SIZE = 19683 + 1,    /* 3^MAX_MAPPED_CELLS characters */
};

/* The characters of a map: for each Outcome, and for each Grundy value, the last for any larger. */
#define OUTCOME_LETTERS ".ABD"
#define GRUNDY_DIGITS "0123456789abcdefghijklmnopqrstuvwxyz+"

typedef struct {
    uint64_t positions[OUTCOME_COUNT]; /* those that play can reach, by value */
    uint64_t unique;                   /* positions up to symmetry; 0 if not counted */
    Count sequences[OUTCOME_COUNT];    /* legal move lists of this length, by result */
} Ply;

/* The positions that each player wins in one number of plies. */
typedef struct {
    uint64_t wins[2];
} LengthCount;

typedef struct {
    Game game;

    /* Boards. Ply 0 has the empty board, and no sequence. */
    Outcome value;
    int ends_in;                 /* the length of the win; 0 for a draw, or if it is not known */
    Outcome openings[MAX_CELLS]; /* the value after each first move; OUTCOME_PENDING if unproved */
    Ply plies[MAX_SOLVED_CELLS + 1];
    uint64_t flawless_games; /* in which neither side ever errs; 0 if not counted */
    int length_count;        /* one more than the longest win; 0 if lengths were not counted */
    LengthCount lengths[MAX_SOLVED_CELLS + 1];
    Input longest_win; /* an unfinished position that has it, if there is one */

    /* Coins. */
    int max;
    uint64_t pairs[OUTCOME_COUNT];                          /* by winner */
    Pair winning_takes[TAKE_TABLE_X + 1][TAKE_TABLE_Y + 1]; /* (0, 0) where there is none */

    /* A character per case, or empty for a board that is too large.
     * Boards: at the sum of 3^cell for each X and 2 * 3^cell for each O, the value ('A', 'B' or
     *   'D'), in lower case if the game is over; '.' where play cannot reach.
     * Coins: row by row from (1, 1), x first, to the lesser of `max` and MAX_MAPPED_COINS: the
     *   Grundy value as a digit of base 36, or '+' past that. Bob wins where it is '0'. */
    char map[MAP_SIZE];
} Analysis;

/* Where a run was made. */
typedef struct {
    char cpu[128];
    int cpus;
    char vectors[16]; /* "avx2", or "portable" if vector code was absent or turned off */
    char system[192];
    char compiler[64];
    char flags[512];
    char version[32], sqlite_version[32], benchmark_version[32];
} Machine;

typedef struct {
    int64_t id; /* 0 unless it is stored */
    char label[256];
    char command[16];
    char problems[128]; /* what --problem asked for, with commas between; empty for all */
    char started[24];   /* UTC, as 2030-01-31T23:59:59Z */
    int64_t seed;
    bool quick;
    Machine machine;
} RunHeader;

typedef LIST(Verification) Verifications;
typedef LIST(Timing) Timings;
typedef LIST(Analysis) Analyses;

/* The verifications of one submission are adjacent. So are the timings that share a game, workload
 * and order: fastest first, the floor last. */
typedef struct {
    RunHeader header;
    Verifications verifications;
    Screenshots screenshots;
    Timings timings;
    Analyses analyses;
} Run;

void run_free(Run *run);

/* Whether two timings measure the same cases, and so are ranked together. */
bool timings_compete(const Timing *a, const Timing *b);

bool timing_is_floor(const Timing *timing);

/* Whether a row's strategy is everyply's own code, as the floor is, and not a user's. */
bool is_built_in(const char *strategy);

static inline bool timing_is_built_in(const Timing *timing)
{
    return is_built_in(timing->strategy);
}

/* The timing of `like`'s game and workload in an order: a strategy's, or with NULL the fastest. */
const Timing *timing_find(const Timings *timings, const Timing *like, Order order,
                          const char *strategy);

/* Whether the code under test gave a wrong answer or broke down. */
bool status_is_fault(Status status);

/* Whether an analysis has its plies and counts. A board that was solved by search has none. */
static inline bool analysis_is_counted(const Analysis *analysis)
{
    return analysis->game.kind == GAME_BOARD && !analysis->game.gravity &&
           shape_cells(analysis->game.shape) <= MAX_SOLVED_CELLS;
}

/* An analysis summed over its plies. */
typedef struct {
    uint64_t positions, positions_by_value[OUTCOME_COUNT], unique;
    Count sequences, games, sequences_by_result[OUTCOME_COUNT];
} Totals;

Totals plies_total(const Ply plies[MAX_SOLVED_CELLS + 1]);

typedef struct {
    Count numerator, denominator;
} Fraction;

/* The chance of a result when both players move at random, in lowest terms. */
Fraction analysis_odds(const Analysis *analysis, Outcome result);
