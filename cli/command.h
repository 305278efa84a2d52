/* A command of the program. Each is one file in commands/, and one line in program.c. */
#pragma once

#include "cli/options.h"

/* Where both apply, EXIT_WRONG outranks EXIT_UNABLE. */
typedef enum {
    EXIT_FINE = 0,
    EXIT_WRONG = 1,  /* done, and something is wrong */
    EXIT_UNABLE = 2, /* could not do the job */
    EXIT_INTERRUPTED = 130,
} Exit;

struct Command {
    const char *name;
    const char *summary;     /* one line, for the list of commands */
    const char *arguments;   /* as in the usage line, or NULL if it takes none */
    const char *description; /* a paragraph or two, for --help */
    const char *examples;    /* a command on each line */
    uint64_t options;        /* OPTION() bits */
    unsigned formats;        /* FORMAT() bits, besides text */
    bool both_games;         /* without --game, both standard games rather than tictactoe */
    bool writes_report;      /* an HTML page, besides its output */
    bool stores_cases;       /* every case of the standard games, besides its run */

    /* The error is printed if it is set and the result is not EXIT_FINE. */
    Exit (*run)(const Options *options, Error *error);
};
