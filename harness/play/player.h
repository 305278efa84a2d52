/* All that the judge knows of a program: it can be started, a cell can be chosen, and it then shows
 * a board and some words. */
#pragma once

#include <pthread.h>
#include <string.h>

#include "core/base/progress.h"
#include "core/base/random.h"
#include "core/game/rules.h"
#include "core/records.h"

/* A person chooses a cell, or with gravity a column. Either way a cell's choice is the remainder of
 * its number by this count, and a choice is to be refused once the cell of its own number is taken.
 */
static inline int choice_count(const Game *game)
{
    return game->gravity ? game->shape.columns : shape_cells(game->shape);
}

static inline Marks all_choices(const Game *game)
{
    return shape_marks((Shape){.rows = 1, .columns = choice_count(game)});
}

/* Returns the cell that a choice marks, or a taken one if it is to be refused. */
static inline int cell_chosen(const Game *game, Position position, int choice)
{
    return game->gravity ? landing_cell(game->shape, position, choice) : choice;
}

static inline const char *refused_choice(const Game *game)
{
    return game->gravity ? "a full column" : "a taken cell";
}

static inline bool same_board(Position a, Position b)
{
    return a.marks[0] == b.marks[0] && a.marks[1] == b.marks[1];
}

/* Tic-tac-toe alone is small enough for every move to be played. */
static inline bool is_tictactoe(const Game *game)
{
    Game standard = game_tictactoe();
    return game_equal(game, &standard);
}

/* A line of words that starts with this names a change that is not text, such as a highlight. */
#define SIGN "\f"

typedef struct {
    char text[256];
} WordsLine;

/* Takes the next line of some words, and returns false if there is none. */
bool take_line(const char **words, WordsLine *line);

/* Returns the last line of some words that do not end in a line break. */
static inline const char *prompt_of(const char *words)
{
    return strrchr(words, '\n') ? strrchr(words, '\n') + 1 : words;
}

/* What a program shows once it waits again, or has stopped. */
typedef struct {
    Position board;   /* by the program's two marks; it stands until another is drawn */
    char words[1024]; /* the other lines since the last choice; the prompt is last */
    bool stopped;
    bool used_chance; /* It was seen to draw a random number in this game. */

    Finding fault; /* a crash, undefined behaviour or a limit, which `trouble` describes */
    char trouble[400];
} View;

typedef struct {
    char text[1900];
    char keys[600]; /* all that was typed or clicked, for people */

    /* A player that can show the game again notes how it was played. */
    uint64_t seed;
    Moves choices;
} Evidence;

void evidence_add_key(Evidence *evidence, const char *key);

/* Makes of a game's seed one that every language's integers can hold. */
static inline int small_seed(uint64_t seed)
{
    return (int)(random_next(&(Random){seed}) >> 33);
}

typedef struct Player Player;

struct Player {
    /* Starts a fresh game. The seed is for the program's own use of chance. */
    bool (*start)(Player *self, uint64_t seed, View *view, Error *error);
    bool (*choose)(Player *self, int cell, View *view, Error *error);

    /* Writes lines for a reason: how to get this far, and what the program then shows. */
    void (*describe)(const Player *self, Evidence *evidence);

    /* Returns the time that the program has itself used in all its games. */
    double (*seconds)(const Player *self);
};

enum { MOST_SEATS = 16 };

/* Several copies of one program, which play at the same time. It must not move while it is used. */
typedef struct {
    Player *players[MOST_SEATS];
    int count;
    double reply_seconds; /* of its own time that a program may take for one reply */

    Progress progress; /* Any thread may report to this, only to learn whether to stop. */
    const Progress *outer;
    pthread_mutex_t lock;
    double done; /* the share of the work that the caller has finished */
} Seats;

void seats_begin(Seats *seats, const Progress *progress);

typedef bool SeatWork(void *context, size_t index, Player *player, Error *error);

/* Does `count` pieces of work, each at any seat, and moves the progress on by `share`. */
bool seats_share(Seats *seats, size_t count, SeatWork *work, void *context, double share,
                 Error *error);

double seats_seconds(const Seats *seats);
