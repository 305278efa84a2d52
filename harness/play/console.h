/* A Player for a program on a terminal, and the search for how such a program is played. */
#pragma once

#include "harness/play/layout.h"
#include "harness/play/sitting.h"

/* Lines to type, each of which ends in a semicolon, as --before writes them. */
typedef struct {
    char text[256];
} Typing;

/* The first two members are what --before and --cells say. The rest follows from them. */
typedef struct {
    Typing before;
    Typing cells[MAX_CELLS]; /* for each choice */

    const Game *game;
    bool heeds_colour; /* Its marks differ in nothing else. */
    Layout layout;
    bool has_bot, bot_starts;
    bool pauses_on_refusal; /* It waits for Enter after it has refused a move. */
    bool is_found;          /* Until it is, limits are tighter and sanitizers are not heeded. */
} WayIn;

/* It must not move while it is open. */
typedef struct {
    Player player;
    Solution program; /* It shares the build, and has a workspace of its own. */
    Workspace workspace;
    const Workspace *built_in;
    Pty pty;
    Screen screen;
    const Seats *seats;
    const WayIn *way;
    Drawing drawing;
    Evidence game; /* the one being played */
} Console;

typedef struct {
    Sitting sitting;
    Solution program;
    Console consoles[MOST_SEATS];
    WayIn way; /* the one that they all play by */
    WayIn ways[MODES];

    /* If no way is found: how the program starts, and where the search stuck. */
    View start;
    Evidence stuck;
} ConsoleSitting;

/* Adds a seat. Call console_close for it in every case. */
bool console_open(ConsoleSitting *all, Error *error);
void console_close(Console *console);

/* Describes the match that is played by the present way. */
Match console_match(ConsoleSitting *all);

/* Types some lines, unless it stops first. */
bool console_type(Console *console, const char *lines, View *view, Error *error);

/* prompts.c: what is worth typing, by the look of a prompt. The lower a cost, the likelier. */

typedef struct {
    Typing line;
    double cost;
    bool is_offered; /* The prompt itself suggests it. */
    int level;       /* of play that it chooses, from 1 for the easiest; or 0 */
} Answer;

typedef struct {
    int count;
    Answer items[24];
    double move_cost; /* of taking the prompt for that of the first move */
} Suggestions;

extern const char *const player_names[2];

/* Tells whether a line seems to be part of a board, since it has no word. */
bool is_drawing(const char *line);

void suggest_answers(const Game *game, const char *words, const Typing *before,
                     Suggestions *suggestions);

/* Fills in one of the usual ways to type the cells, and returns false past the last. Some are taken
 * from a key in `words`, and are empty if it has none. */
bool suggest_cells(const Game *game, int rank, const char *words, Typing *cells);

/* way_in.c */

bool way_in_search(ConsoleSitting *all, Error *error);

/* Reads what --cells takes. Returns how many parts it has, or 0 if it is malformed. */
int cells_split(const char *text, Typing cells[MAX_CELLS]);

/* bad_input.c: gives the row its verdict on the problem `input`. */
bool bad_input_judge(const Match *match, const WayIn *way, Verification *row, Error *error);
