/* A Player for a program on a terminal, and the search for how such a program is played. */
#pragma once

#include "harness/play/layout.h"
#include "harness/play/modes.h"
#include "harness/solution/solution.h"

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
} WayIn;

/* It must not move while it is open. */
typedef struct {
    Player player;
    Solution program; /* It shares the build, and has a workspace of its own. */
    Workspace workspace;
    const Workspace *built_in;
    Pty pty;
    Screen screen;
    const Progress *progress;

    /* While the way in is looked for, limits are tighter and sanitizers are not heeded. */
    const WayIn *way;
    bool searching;

    Position board;
    uint32_t other_mark; /* as in Drawing */
    char typed[600];     /* for people */
} Console;

/* Call console_close in every case. */
bool console_open(Console *console, const Solution *built, const ProjectFile *root,
                  const Progress *progress, Error *error);
void console_close(Console *console);

/* Types some lines, unless it stops first. */
bool console_type(Console *console, const char *lines, View *view, Error *error);

/* prompts.c: what is worth typing, by the look of a prompt. The lower a cost, the likelier. */

typedef struct {
    Typing line;
    double cost;
    bool is_offered; /* The prompt itself suggests it. */
} Answer;

typedef struct {
    int count;
    Answer items[24];
    double move_cost; /* of taking the prompt for that of the first move */
} Suggestions;

extern const char *const player_names[2];

void suggest_answers(const Game *game, const char *words, const Typing *before,
                     Suggestions *suggestions);

/* Fills in one of the usual ways to type the cells, and returns false past the last. Some are taken
 * from a key in `words`, and are empty if it has none. */
bool suggest_cells(const Game *game, int rank, const char *words, Typing *cells);

/* way_in.c */

typedef struct {
    const Game *game;
    const char *before, *cells; /* as the options give them, or NULL */
    uint64_t seed;

    WayIn ways[MODES];
    bool found[MODES];

    /* If none is found: where the search stuck. */
    View start;
    Evidence stuck;
} WaySearch;

/* Each of the seats must be a Console. */
bool way_in_search(WaySearch *search, Seats *seats, Error *error);

/* Gives each seat the way, and describes the match that is played by it. */
Match way_in_use(const WayIn *way, Seats *seats, bool searching, uint64_t seed);

/* Reads what --cells takes. Returns how many parts it has, or 0 if it is malformed. */
int cells_split(const char *text, Typing cells[MAX_CELLS]);

void way_in_add_options(const WayIn *way, Arguments *options);

/* bad_input.c: gives the row its verdict on the problem `input`. */
bool bad_input_judge(const Match *match, const WayIn *way, Verification *row, Error *error);
