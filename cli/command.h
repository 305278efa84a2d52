/* A command of the program. Each is one file in commands/, and one line in program.c. This header
 * also declares the table and the parser of the options that commands accept. */
#pragma once

#include "cli/job/job.h"
#include "cli/options.h"
#include "cli/program.h"
#include "results/render/text_writer.h"

struct Command {
    const char *name;
    const char *summary;     /* one line, for the list of commands */
    const char *arguments;   /* as in the usage line, or NULL if it takes none */
    const char *description; /* a paragraph or two, for --help */
    const char *examples;    /* a command on each line */
    uint64_t options;        /* OPTION() bits */
    unsigned formats;        /* FORMAT() bits, besides text */
    bool both_games;         /* without --game, both standard games rather than tictactoe */
    JobKind job;             /* for job_command */

    /* The error is printed if it is set and the result is not EXIT_FINE. */
    Exit (*run)(const Options *options, Error *error);
};

/* `words` follow the command's name and end with NULL. Call options_free in every case. */
bool options_parse(const Command *command, char **words, Options *options, Error *error);

/* Returns the game of a command that takes only one, or NULL if several were given. */
const Game *options_one_game(const Options *options, Error *error);

/* Checks, before any long work, that each output can be written and would replace no code,
 * database, input or other output. */
bool options_check_outputs(const Options *options, Error *error);

/* An option has a member of Options, an OptionId and a row in option_table.c. */
typedef enum {
    VALUE_NONE,    /* sets a bool */
    VALUE_TEXT,    /* sets a const char * */
    VALUE_TEXTS,   /* adds to Strings each time that it is given */
    VALUE_WHOLE,   /* sets an int or a uint64_t, from `least` to `most` */
    VALUE_NUMBER,  /* sets a double, above 0 and up to `most` */
    VALUE_BYTES,   /* sets a uint64_t */
    VALUE_CHOICES, /* several, with commas between; it sets a bit for each */
    VALUE_CHOICE,  /* sets an enum, from `choices` */
    VALUE_GAME,
    VALUE_NAMES,
} ValueKind;

typedef struct {
    const char *name, *value, *help;
    ValueKind kind;
    bool once;           /* whether a second use is refused */
    size_t offset, size; /* of its member of Options */
    uint64_t least, most;
    const char *const *choices;
    const char *unit; /* what may follow a VALUE_NUMBER */
} OptionSpec;

extern const OptionSpec option_table[OPTION_COUNT];

/* Appends the values that a VALUE_CHOICE option may have in this command, as "a, b or c". */
void option_append_choices(char *buffer, size_t size, const Command *command, OptionId id);
bool option_allows(const Command *command, OptionId id, int choice);

/* help.c: --help and --version. */

/* The list of commands ends with NULL. */
void help_program(const TextWriter *writer, const Command *const *commands);
void help_command(const TextWriter *writer, const Command *command);
void help_version(const TextWriter *writer);
