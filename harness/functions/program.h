/* Checking the functions of an ordinary program, one that was not written to a given signature.
 *
 * A Form says how a function is called. Whatever part of it the user leaves out is found in two
 * stages: propose.c offers complete forms, and calibrate.c chooses one. The problem then judges the
 * function in that form, and cannot tell whether it was found or typed. */
#pragma once

#include "harness/bots/bot.h"
#include "harness/solution/solution.h"

typedef enum {
    LAYOUT_FLAT,
    LAYOUT_GRID,
    LAYOUT_FROM_1,
    LAYOUT_ROWS,
    LAYOUT_STRING,
    LAYOUT_MOVES,
    LAYOUT_BITS,
    LAYOUT_COLUMNS,
    LAYOUT_FLAT_COLUMNS,
    LAYOUT_STACKS,
    LAYOUT_UP, /* In the settings, this is added to one before LAYOUT_STACKS if row 0 is the bottom.
                */
    LAYOUT_UNKNOWN = LAYOUT_UP + LAYOUT_STACKS,
} BoardLayout;

/* As --board takes them, ending with NULL. */
extern const char *const layout_names[];

typedef struct {
    BoardLayout layout;
    bool upward;       /* Row 0 is the bottom. This changes what it is asked, and not its code. */
    char marks[3][64]; /* X, O and an empty cell, each an expression of the program's language */
    char call[1024];   /* statements and then the answer, with ';' between them */
} Form;

/* What the user has said. Text that was not given is NULL. */
typedef struct {
    Hints hints;
    BoardLayout layout;
    const char *marks, *call, *answers;
    unsigned starters, sides;
    const Games *games;
    bool starters_given, timeout_given;
} ProgramSettings;

/* A verdict, with the form that its function was called in, if it has one. */
typedef struct {
    Verification verification;
    Form form;
    bool is_uncalled; /* It has the name for the job, but no call of it could be proposed. */
    bool is_played;   /* It comes from playing the whole program. */
    Solution *runner; /* It is kept only for timing and for --write-tests. */
} ProgramRow;

typedef LIST(ProgramRow) ProgramRows;

bool program_settings_check(const ProgramSettings *settings, Error *error);

/* Adds a row for each function of the program that solves the problem, or one that says why none
 * could be called. It adds none if no function even seems to, and the user named none. */
bool program_check(const Solution *solution, Outline *outline, const ProgramSettings *settings,
                   const Problem *problem, const Game *game, ProgramRows *rows,
                   const Progress *progress, Error *error);

/* Checks a command, or a LeetCode-style function, neither of which needs a form. */
bool program_check_directly(Solution *solution, const ProgramSettings *settings,
                            const Problem *problem, Verification *row, const Progress *progress,
                            Error *error);

/* Probes a command or a LeetCode-style bot on the standard game. */
bool program_probe(Solution *solution, const ProgramSettings *settings, BotHabits *habits,
                   const Progress *progress, Error *error);

void program_rows_free(ProgramRows *rows);

/* Builds the row's `runner` for timing, if it is a win check that can be timed. */
bool program_build_timed(const Solution *solution, ProgramRow *row, const Progress *progress,
                         Error *error);

/* Times such a function in a fresh process, in ns a query. The times are 0 if it broke down. */
bool program_time(const ProgramRow *row, const Queries *queries, Sample *sample,
                  const Progress *progress, Error *error);
