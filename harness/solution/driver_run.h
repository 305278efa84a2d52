/* One process of a solution, answering a stream of cases.
 *
 * A driver reads a Request per line from descriptor 3, in batches that end with an empty line. For
 * each batch it writes to descriptor 4:
 *
 *     "Draw"   an answer per line: a string in quotes, anything else as the language shows it
 *     #52100   when timing, the nanoseconds that the batch's calls took
 *     !text    or else why it cannot go on, to the end of the stream
 *
 * Before the first answer it may write one of these:
 *
 *     =Solution.tictactoe   the function that it has looked up, and will call
 *     &text                 why the file does not compile, to the end of the stream
 *     ?text                 why the function is not in the problem's form
 *     %text                 any other reason to skip the solution, to the end of the stream
 *
 * Answers are buffered, so they cannot tell which case crashed or hung. Instead the driver keeps a
 * DriverStep in the first eight bytes of the shared page on descriptor 5, which costs one store a
 * case.
 *
 * A driver seeds its language's generator from $EVERYPLY_SEED, a number below 2^31, before it loads
 * the user's code.
 *
 * A user's command gets JSON lines on its standard input, and every line it writes is an answer.
 */
#pragma once

#include "harness/problems/problem.h"
#include "harness/solution/solution.h"

/* The rest of a longer line is dropped. An ordinary program's reply holds two boards. */
enum { BATCH_CASES = 512, LONGEST_LINE = 4096 };

/* Case n is STEP_FIRST_CASE + n. */
typedef enum { STEP_STARTING, STEP_LOADING, STEP_FIRST_CASE } DriverStep;

/* The shared page. A C or C++ program that dies leaves the addresses of its calls there too. */
typedef struct {
    uint64_t step;
    uint64_t calls[48];
} DriverPage;

#define NO_CASE UINT64_MAX

typedef struct {
    uint64_t count;
    uint64_t period; /* if not 0, batches start afresh after each so many cases */
    uint64_t batch;  /* the cases in a batch; 0 means BATCH_CASES */
    void *context;
    Request (*ask)(void *context, uint64_t index);
    void (*mark)(void *context, uint64_t index, const char *answer);
    void (*clock)(void *context, double nanoseconds); /* if set, it times each batch */

    /* If set, it is called whenever the driver has answered all that it was sent, and returns how
     * many cases to send next. They must end a batch, so a driver must flush after each batch. */
    uint64_t (*paused)(void *context, uint64_t answered);

    /* These are for an ordinary program, whose driver has requests of its own, and no batches or
     * page. Whatever it writes after "=" is an answer. */
    char *(*put)(void *context, uint64_t index, char *at); /* This replaces `ask`. */
    const char *mode;                                      /* the driver's argument */
    bool enough;                                           /* `mark` sets this to stop it. */

    /* The rest is filled in by driver_run. */
    bool loaded;           /* the driver wrote "=" */
    bool complete;         /* it gave exactly one answer to each case */
    double seconds;        /* from the first case on */
    bool right_kind;       /* some answer had the type that the problem asks for */
    uint64_t asked;        /* cases that were sent, though perhaps not read */
    uint64_t crashed_case; /* the case that it broke down on, or NO_CASE */
    bool hit_limit;        /* it was stopped at a limit, and so is slow to try again */
    char fault[1536];      /* what happened, unless it is complete */
    Finding finding;       /* the kind of that fault */
    ShortText late_fault;  /* how a command broke down after its last answer, or empty */
} DriverRun;

/* A solution that breaks down is no error. One that cannot be started is settled as skipped. */
bool driver_run(DriverRun *run, Solution *solution, const Progress *progress, Error *error);

/* Describes in `fault` how a program ended that neither finished nor said why. */
bool driver_explain(DriverRun *run, Solution *solution, const Ending *ending,
                    const DriverPage *page, const Progress *progress, Error *error);

bool solution_is_sanitized(const Solution *solution);

/* attempt.c: asking a fresh process about a list of cases. */

/* Adds the cases from `first` up to, but without, `end`. */
bool calls_add(Calls *calls, TestCases *tests, uint64_t first, uint64_t end, Error *error);

/* How an answer is shown to the user. */
static inline const char *answer_shown(const Problem *problem, const char *answer)
{
    int known = answer_read(problem, answer);
    return known >= 0 ? problem->answers[known] : *answer ? answer : "(nothing)";
}

typedef struct {
    Call *calls; /* each gets its answer */
    size_t count;
    double most_seconds; /* if not 0, the process is stopped after this long, which is no fault */

    /* The rest is filled in by attempt_run. */
    const Problem *problem;
    bool failed; /* It gave a wrong answer, or broke down. */
    size_t answered;
    uint64_t first_wrong; /* the place of a call, or NO_CASE */
    char actual[256];     /* the answer to that call */
    DriverRun run;
} Attempt;

bool attempt_run(Attempt *attempt, Solution *solution, const Progress *progress, Error *error);

/* A command that dies takes its buffered answers with it. Given that it survives the first
 * `*survived` calls and not the first `fatal`, this halves the gap until one call is left. */
bool find_crashed_call(Solution *solution, Call *calls, uint64_t *survived, uint64_t fatal,
                       const Progress *progress, Error *error);

/* grade.c: the first pass, which asks about every case in order. */

typedef struct {
    TestCases tests;
    uint16_t *given; /* for each case, a bit for each answer given; NULL unless several are right */
    double seconds;  /* with the start of the process */
} FirstPass;

void solution_set_counterexample(Solution *solution, const Call *call);

/* Settles it with the reason that it has so far, and says how its counterexample is passed. */
void solution_settle_fault(Solution *solution, Finding finding);

/* recheck.c: asks a solution again after a first pass without fault. This settles it if it goes
 * wrong or answers a case in several ways. */
bool solution_recheck(Solution *solution, FirstPass *pass, const Progress *progress, Error *error);

/* reproduce.c: the last of the calls went wrong in a process that got them all. This appends to the
 * solution's reason what it takes to make that happen again. */
bool solution_reproduce(Solution *solution, Call *calls, size_t count, bool was_right,
                        const Progress *progress, Error *error);
