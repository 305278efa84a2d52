/* A user's solution: a source file, or a command that speaks JSON lines. */
#pragma once

#include "harness/languages/entry.h"
#include "harness/languages/languages.h"
#include "harness/process/child.h"
#include "harness/process/scratch.h"

/* Which cases a solution got wrong is remembered for this many: all but a large coin range's. */
enum { REMEMBERED_CASES = 1 << 20 };

typedef struct {
    const char *given;        /* the path or the command */
    const Language *language; /* NULL for a command */
    Limits limits;
    int max; /* the coin range */
    SourceFile source;
    Entry entry;
    Scratch scratch;

    /* Its status is `unproved` until something is known. */
    Verification verification;
    uint64_t witness; /* the number of the counterexample, if there is one */
    uint64_t *wrong;  /* a bit for each remembered case; NULL until it is graded */
    double seconds;   /* that the cases took */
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

/* Settles it, with a reason in which the staged file has the user's name for it. */
void solution_settle(Solution *solution, Status status, const char *reason);

/* Makes it ready to run, or else settles it. */
bool solution_build(Solution *solution, const Progress *progress, Error *error);

/* Runs a compiler, and settles the solution if that fails. */
bool solution_compile(Solution *solution, const char *const *words, const Progress *progress,
                      Error *error);

/* Runs one of the language's commands, or the user's own. This fills in the child's arguments,
 * variables and folder. If the toolchain is missing, the solution is skipped. */
bool solution_launch(Solution *solution, const char *const *words, const char *mode,
                     const Child *child, Ending *ending, const Progress *progress, Error *error);

/* Builds it, tries every case and settles it. */
bool solution_grade(Solution *solution, const Progress *progress, Error *error);
