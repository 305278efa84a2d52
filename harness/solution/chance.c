/* Guessing whether a solution uses random numbers. The guess decides only how often the solution is
 * asked, never its verdict, so a word in a comment costs a little time and nothing else. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "harness/solution/driver_run.h"

/* A word counts where a name, or a part of one in camel case, starts: `rand` is in `Math.random`
 * and `nextRandom`, but not in `operand`.
 * Rust's hashed collections are iterated in a random order. */
static bool starts_word_of_chance(const char *at)
{
    static const char *const words[] = {"rand",    "srand",        "drand",   "lrand",
                                        "urandom", "shuffle",      "choice(", "sample(",
                                        "secrets", "collections::"};
    if (!isalpha((unsigned char)*at) ||
        (isalpha((unsigned char)at[-1]) && islower((unsigned char)*at)))
        return false;
    for (size_t i = 0; i < LENGTH(words); i++)
        if (strncasecmp(at, words[i], strlen(words[i])) == 0)
            return true;
    return false;
}

/* A file that cannot be read whole may. */
static bool may_file_use_chance(const char *path)
{
    enum { MOST_BYTES = 1 << 17 };
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!file)
        return true;
    char text[MOST_BYTES + 2] = "";
    size_t size = fread(text + 1, 1, MOST_BYTES, file);
    bool whole = feof(file);
    (void)fclose(file);
    for (size_t i = 1; i <= size; i++)
        if (starts_word_of_chance(text + i))
            return true;
    return !whole;
}

static bool may_any_source_use_chance(const ProjectFile *own)
{
    ProjectFiles files;
    Error ignored;
    bool may = !files_reached(own, VIA_IMPORTS | VIA_LINKS, &files, &ignored);
    FOR_EACH (file, &files)
        may |= (*file)->language && may_file_use_chance((*file)->path);
    free(files.items);
    return may;
}

/* A command is suspected only where it chooses moves, and the user has not vouched for it. */
bool solution_may_use_chance(const Solution *solution)
{
    if (solution->language)
        return may_any_source_use_chance(solution->origin.file);
    return solution->entry.problem->chooses_moves && !solution->bots.deterministic;
}
