/* Checking a console game or a web page by playing it: the problems `game`, `input` and
 * `unbeatable`. */
#pragma once

#include "harness/solution/solution.h"

typedef struct {
    const char *before, *cells; /* as the options give them, or NULL */
    bool deep;
    int jobs;
    struct Browser *browser; /* the one that all the pages share */
} PlaySettings;

#define CELLS_ADVICE                                                                               \
    "--cells takes what to type for each cell of the game, row by row, as in "                     \
    "'1|2|3|4|5|6|7|8|9', "                                                                        \
    "or with gravity for each column; or for a page a selector such as '.cell'"

/* For a page, --cells is one selector rather than a list. */
static inline bool cells_are_selector(const char *cells)
{
    return cells && !strchr(cells, '|');
}

bool play_settings_check(const PlaySettings *settings, bool has_pages, Error *error);

/* Tells whether a game can be played, and has as many choices as any --cells lists. */
bool play_suits(const PlaySettings *settings, const Game *game);

typedef struct {
    const Game *rules;
    Origin origin;
    const ProjectFile *root; /* of its submission; NULL for a command */
    GradingSettings grading;
    bool game, input, bot; /* the problems that are wanted */
    bool has_rivals; /* Other files may be the game, so one that cannot start is not blamed. */
    bool timeout_given;
} PlayRequest;

/* Adds a row for each problem that applies, or one that says why the program was not played. It
 * adds none if the program ends without a word, as a library does. */
bool play_program(const PlayRequest *request, const PlaySettings *settings, Verifications *rows,
                  const Progress *progress, Error *error);

/* Does the same for a page, and adds a screenshot of each fault. */
bool play_page(const PlayRequest *request, const PlaySettings *settings, Verifications *rows,
               Screenshots *screenshots, const Progress *progress, Error *error);
