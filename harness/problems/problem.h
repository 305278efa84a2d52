/* The problems that a solution may solve. Each is one file of this folder, which defines a Problem,
 * and one line of the list in problems.c. */
#pragma once

#include "core/base/progress.h"
#include "core/coins/reference.h"
#include "core/game/spelling.h"
#include "harness/problems/board_function.h"

enum { SIDE = 3, CELLS = SIDE * SIDE };
#define STANDARD_SHAPE ((Shape){SIDE, SIDE, SIDE})

/* A case as a driver gets it: "03142" (a move list), "2 7" (a pair) or "XO  X    " (a board). */
typedef struct {
    char text[16];
} Request;

typedef struct {
    Request request;
    uint16_t accepted; /* a bit for each right answer, by its place in the problem's `answers` */
} TestCase;

typedef enum { ANSWER_STRING, ANSWER_TRUTH, ANSWER_NUMBER } AnswerKind;

typedef struct TestCases TestCases;
typedef struct TraitNotes TraitNotes;

/* A search may take this many times the default time limit. */
enum { SEARCH_PATIENCE = 12 };

/* Every list in a Problem ends with NULL. */
typedef struct Problem {
    const char *name;
    const char *functions[3];  /* the usual names of the function, as on LeetCode */
    const char *parameters[3]; /* parameter names that, in this order, identify the problem */
    Game (*game)(void);
    WorkloadKind workload; /* what its solutions are timed on; if it is left out, they are not */

    /* These two shapes are all that a driver knows of the problem. */
    InputKind argument;
    AnswerKind answer;

    const char *answers[CELLS + 1]; /* every answer that can be right; false comes before true */
    bool several_right;             /* a case may have more than one right answer */

    /* `open` adds every case to the list, simplest first. A problem with too many cases to keep
     * sets their count instead, and makes each on demand with the other two functions. */
    bool (*open)(TestCases *tests, const Game *game, Error *error);
    Request (*request_at)(const TestCases *tests, uint64_t index);
    uint16_t (*accepted_at)(TestCases *tests, uint64_t index);

    /* If not NULL, this notes each trait that failures might share, always in the same order. */
    void (*note_traits)(TraitNotes *notes, const Input *input, const TestCase *test);

    /* The rest is for a problem that a function of an ordinary program may solve. `check` gives the
     * row its verdict. A function is tried if its name has one of `name_parts` and none of
     * `other_name_parts`, and is reported, if it cannot be called, for one of `sure_name_parts`.
     * One with a weak part may have another job, so it is a last resort, and is never failed. */
    bool (*check)(const BoardFunction *function, Verification *row, Error *error);
    const char *name_parts, *other_name_parts, *sure_name_parts, *weak_name_parts;
    bool any_board; /* It asks about any size of board. */
    bool chooses_moves;
    bool is_played; /* It is about a whole program, and has no function and no cases. */
    const struct Problem *related; /* Ordinary programs are checked on that one by default. */
} Problem;

/* The two lists are in the same order, and end with NULL. The first problem is the default. */
extern const Problem *const problems[];
extern const char *const problem_names[];

/* A workload that is left out reads as that of the first problem. */
static inline bool problem_is_timed(const Problem *problem)
{
    return problem == problems[0] || problem->workload != problems[0]->workload;
}

/* Returns NULL if no problem has this name. */
const Problem *problem_named(const char *name);

/* Every case of one problem. Cases that are made on demand are quickest to read in order. */
struct TestCases {
    const Problem *problem;
    uint32_t max; /* the largest number in a pair */
    uint64_t count;
    LIST(TestCase) listed;
    CoinSweep sweep;
};

/* Call test_cases_close whether or not this succeeds. */
bool test_cases_open(TestCases *tests, const Problem *problem, int max, Error *error);
void test_cases_close(TestCases *tests);

Request test_cases_request(const TestCases *tests, uint64_t index);
TestCase test_cases_at(TestCases *tests, uint64_t index);

Request request_from(const Input *input);
Input request_input(const Problem *problem, const Request *request);

/* Spells a request as JSON that can be pasted into a solution, so empty cells are spaces. */
Spelling request_spell(const Problem *problem, const Request *request);

/* Returns the place of a program's answer in the problem's `answers`, or -1 if it is not there. */
int answer_read(const Problem *problem, const char *text);

static inline bool test_case_accepts(const TestCase *test, int answer)
{
    return answer >= 0 && answer < CELLS && test->accepted >> answer & 1;
}

/* Spells the right answers, such as "Draw" or "0, 2 or 6". */
ShortText test_case_expected(const Problem *problem, const TestCase *test);

/* A set of plain statements that are true of a case, such as "is a win on the anti-diagonal". */
typedef uint64_t Traits;

/* A diagnosis finds what the cases that a solution gets wrong have in common. */
typedef struct {
    const Problem *problem;
    uint64_t failures;
    Traits shared; /* the traits of every failure so far */
} Diagnosis;

void diagnosis_begin(Diagnosis *diagnosis, const Problem *problem);
void diagnosis_add(Diagnosis *diagnosis, const TestCase *failure);

/* Appends a line such as "all are won on move 9", or nothing if the failures share no trait that
 * tells them from other cases. A trait that follows from another is left out. */
bool diagnosis_append(const Diagnosis *diagnosis, TestCases *tests, char *buffer, size_t size,
                      const Progress *progress, Error *error);

/* winner.c */

typedef LIST(Position) Boards;

/* Appends what some boards of the standard game have in common, as diagnosis_append does. */
bool boards_append_diagnosis(const Boards *boards, char *buffer, size_t size, Error *error);

/* unbeatable.c: the verdict on a bot that has been watched in play, rather than asked. */

enum { SIGHTING_POSITIONS = 1 << 2 * CELLS };

static inline size_t sighting_number(Position position)
{
    return position.marks[0] << CELLS | position.marks[1];
}

typedef struct {
    uint16_t *chosen;  /* for each position, the moves that it was seen to make */
    unsigned sides;    /* X is whichever started */
    const Moves *loss; /* the shortest game that it was seen to lose, or NULL */
    bool varied;       /* It made different moves in some position. */
    bool uses_chance;
    bool is_whole; /* No reply was left out for want of time. */
} BotSightings;

bool unbeatable_judge_sightings(const BotSightings *seen, Verification *row, Error *error);
