/* A user's solution: a source file, or a command that speaks JSON lines. */
#pragma once

#include "harness/languages/entry.h"
#include "harness/languages/languages.h"
#include "harness/problems/problem.h"
#include "harness/process/child.h"
#include "harness/submission/workspace.h"

/* Wrong answers are recorded for up to this many cases, which only a large coin range exceeds. */
enum { REMEMBERED_CASES = 1 << 20 };

typedef struct {
    Limits limits;
    int max; /* the coin range */
    uint64_t seed;
    BotSettings bots;
} GradingSettings;

/* Where a solution comes from. For a command, all but `given` is NULL. */
typedef struct {
    char given[NAME_SIZE]; /* the path, as the user would write it, or the command */
    const ProjectFile *file;
    Workspace *workspace;
} Origin;

/* One case as it is put to a solution. */
typedef struct {
    uint64_t index; /* its place among the problem's cases */
    TestCase test;
    int answer; /* the last that it got, as answer_read gives it */
} Call;

typedef LIST(Call) Calls;

typedef struct {
    Origin origin;
    const Language *language; /* NULL for a command */
    Limits limits;
    uint64_t seed;
    BotSettings bots;
    uint64_t processes; /* how many were started, each with its own stream of the seed */
    SourceFile source;
    Entry entry;
    Scratch scratch;
    int max; /* the coin range */

    bool is_whole; /* It is a whole program, which is compiled where it lies. */

    bool sanitizers_hindered; /* Sanitizers may be why it could not start, or ran out of memory. */
    bool is_ambiguous;        /* It has a class Solution and rival functions to choose from. */
    const char *unsanitized;  /* If not NULL, this says why C or C++ has no sanitizers. */
    char unset_reads[1024];   /* the compiler's warnings from UNSET_READS, each with its newline */

    /* The status is STATUS_UNCHECKED until the solution is settled, that is, given a verdict. */
    Verification verification;
    uint64_t counterexample_index; /* its place among the cases, if there is one */
    uint64_t *wrong; /* a bit for each remembered case that it got wrong; NULL until it is graded */
    double seconds;  /* how long the cases took */
    bool hit_limit;  /* it was stopped at a limit */

    /* These are for a counterexample that does not simply fail whenever it is asked. */
    bool fails_at_random;
    Calls failing_run; /* calls that end with it and make it fail, or none */
} Solution;

/* Begins a solution of any origin. Nothing is read or run. */
void solution_from_command(Solution *solution, const Origin *origin, const Problem *problem,
                           GradingSettings settings);

/* Reads and outlines its file, and finds its function; if that fails, the solution is skipped.
 * Call outline_free on the outline. */
void solution_read(Solution *solution, const Hints *hints, Outline *outline);
void solution_close(Solution *solution);

static inline bool solution_is_unsettled(const Solution *solution)
{
    return solution->verification.status == STATUS_UNCHECKED;
}

/* Whether it gave no wrong answer, and so is worth timing. */
static inline bool solution_seems_right(const Solution *solution)
{
    Status status = solution->verification.status;
    return status == STATUS_PASS || status == STATUS_UNPROVED;
}

/* In a text that may be as long as a reason, this gives files the names that the user knows. */
void solution_restore_names(const Solution *solution, char *reason);

/* Gives the solution its verdict. */
void solution_settle(Solution *solution, Finding finding, const char *reason);

/* Skips a solution whose function cannot be what the problem calls. `detail` may be empty. */
void solution_settle_other_form(Solution *solution, const char *detail);

/* Takes the counts and the counterexample out of a verdict. */
void forget_answers(Verification *row);

/* Asks the language's toolchain for its version, which is 0 if it does not tell. */
bool solution_toolchain_version(Solution *solution, Version *version, const Progress *progress,
                                Error *error);

/* excuses.c: turns a fault into a skip, if it is for want of a library or a newer toolchain. */
bool solution_excuse(Solution *solution, const Progress *progress, Error *error);

/* Makes the solution ready to run, or settles it if that fails. */
bool solution_build(Solution *solution, const Progress *progress, Error *error);
bool solution_build_with(Solution *solution, const char *const *compile, const Progress *progress,
                         Error *error);

/* Compiles an unsettled solution again, without sanitizers, and says why in `unsanitized`. */
bool solution_rebuild_unsanitized(Solution *solution, const Progress *progress, Error *error);

/* Runs a compiler, and settles the solution if that fails. */
bool solution_compile(Solution *solution, const char *const *words, const Progress *progress,
                      Error *error);

/* Settles the solution if its file, as it is, does not compile. */
bool solution_check_syntax(Solution *solution, const Progress *progress, Error *error);

/* Runs one of the language's commands, or the user's own. This fills in the child's arguments,
 * variables, folder and confinement. If the toolchain is missing, the solution is skipped. */
bool solution_launch(Solution *solution, const char *const *words, const char *mode,
                     const Child *child, Ending *ending, const Progress *progress, Error *error);

/* Does the same for a program that the caller talks to itself. Returns NULL on failure. */
Connection *solution_start(Solution *solution, const char *const *words, const Child *child,
                           Error *error);

/* Builds a file, with all that it needs, to be played; or settles it. */
bool solution_build_whole(Solution *solution, const Progress *progress, Error *error);

/* Returns why a whole program cannot run here, if its message or its text shows that, or NULL. */
const char *program_excuse(const Solution *solution, const char *message);

/* doubts.c: makes a pass unproved if the code draws on chance, or if its last compilation found
 * that it may read an uninitialised variable. Given the outline of the solution's file, this looks
 * only at the functions that are marked as reached, and at what they use; and then only chance that
 * cannot be seeded counts. */
void solution_add_doubts(const Solution *solution, const Outline *outline, Verification *row);

/* Tells whether its text suggests that it uses random numbers, and so is to be asked more often. */
bool solution_may_use_chance(const Solution *solution);

/* Makes a pass unproved, for a command that chooses moves and that the user has not vouched for. */
void doubt_command(Verification *row);

/* Builds the solution, tries every case and gives the verdict. */
bool solution_grade(Solution *solution, const Progress *progress, Error *error);

/* Its `progress` passes all on to `outer`, and also asks to stop once the time is up. */
typedef struct {
    Progress progress;
    const Progress *outer;
    double deadline;
    bool expired;
} TimeLimit;

void time_limit_begin(TimeLimit *limit, const Progress *outer, double seconds);

typedef LIST(Solution *) SolutionList;

/* minimal_tests.c: a few cases on which every failing solution fails. */

typedef struct {
    Calls calls;                /* to be run in this order, in one process */
    LIST(const char *) escaped; /* solutions that pass them all the same */
} MinimalTests;

/* Chooses tests for the graded solutions of `problem` that have a counterexample, and runs each on
 * them to confirm that it fails. Call minimal_tests_free whether or not this succeeds. */
bool minimal_tests_find(MinimalTests *minimal, const Problem *problem,
                        const SolutionList *solutions, const Progress *progress, Error *error);
void minimal_tests_free(MinimalTests *minimal);
