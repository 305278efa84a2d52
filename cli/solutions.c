#include "cli/solutions.h"

#include <stdlib.h>

struct Solutions {
    size_t count;
};

bool solutions_recognise(const char *path)
{
    (void)path;
    return false;
}

Solutions *solutions_open(const Options *options, const Strings *paths, Limits limits, Error *error)
{
    (void)limits;
    if (paths->count || options->exec) {
        error_set(error, "this build cannot run source files");
        return NULL;
    }
    return allocate(1, sizeof(Solutions), error);
}

void solutions_close(Solutions *solutions)
{
    free(solutions);
}

bool solutions_verify(Solutions *solutions, Run *run, Error *error)
{
    (void)solutions, (void)run, (void)error;
    return true;
}

bool solutions_enter(Solutions *solutions, const Game *game, Entrants *entrants, Error *error)
{
    (void)solutions, (void)game, (void)entrants, (void)error;
    return true;
}

void solutions_note_faults(const Solutions *solutions, Run *run)
{
    (void)solutions, (void)run;
}

bool solutions_skipped(const Solutions *solutions)
{
    (void)solutions;
    return false;
}
