/* A user's solution: a source file, or a command that speaks JSON lines. */
#pragma once

#include "harness/languages/entry.h"
#include "harness/languages/languages.h"
#include "harness/process/child.h"
#include "harness/process/scratch.h"

/* Wrong answers are recorded for up to this many cases, which only a large coin range exceeds. */
enum { REMEMBERED_CASES = 1 << 20 };

typedef struct {
    const char *given;        /* the path or the command */
    const Language *language; /* NULL for a command */
    Limits limits;
    int max; /* the coin range */
    SourceFile source;
    Entry entry;
    Scratch scratch;

    /* The status is STATUS_UNCHECKED until the solution is settled, that is, given a verdict. */
    Verification verification;
    uint64_t witness; /* the number of the counterexample, if there is one */
    uint64_t *wrong;  /* a bit for each remembered case; NULL until it is graded */
    double seconds;   /* how long the cases took */
    bool hit_limit;   /* it was stopped at a limit */
} Solution;

/* Reads a file and finds its function; if that fails, the solution is skipped. Nothing is run. */
void solution_from_file(Solution *solution, const char *path, const Hints *hints, Limits limits,
                        int max);
void solution_from_command(Solution *solution, const char *command, const Problem *problem,
                           Limits limits, int max);
void solution_close(Solution *solution);

static inline bool solution_is_unsettled(const Solution *solution)
{
    return solution->verification.status == STATUS_UNCHECKED;
}

/* Gives the solution its verdict. In the reason, the user's path replaces the staged file's. */
void solution_settle(Solution *solution, Status status, const char *reason);

/* Makes the solution ready to run, or settles it if that fails. */
bool solution_build(Solution *solution, const Progress *progress, Error *error);

/* Runs a compiler, and settles the solution if that fails. */
bool solution_compile(Solution *solution, const char *const *words, const Progress *progress,
                      Error *error);

/* Runs one of the language's commands, or the user's own. This fills in the child's arguments,
 * variables and folder. If the toolchain is missing, the solution is skipped. */
bool solution_launch(Solution *solution, const char *const *words, const char *mode,
                     const Child *child, Ending *ending, const Progress *progress, Error *error);

/* Builds the solution, tries every case and gives the verdict. */
bool solution_grade(Solution *solution, const Progress *progress, Error *error);
