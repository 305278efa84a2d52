/* Judging a program by playing it. Nothing here knows how it is driven, or the size of its board.
 * Positions and moves have the starter's marks first, whatever the program calls them. */
#pragma once

#include "harness/bots/opponent.h"
#include "harness/play/player.h"

typedef struct {
    Game game;
    Seats *seats;
    uint64_t seed;
    bool has_bot;         /* Otherwise both sides' moves are chosen here. */
    ShortText marks[2];   /* as the program writes them, in the order of a View */
    const char *names[2]; /* any that the players were given */
    bool has_no_prompts;  /* Its words are only what each choice has changed, as on a page. */

    bool exhaustive; /* Every move of every position is to be played. */
    bool unhurried;  /* A bot is followed however long that takes. */
    bool mentions_chance;
    Arguments options; /* those that state the way in */
} Match;

typedef struct {
    Verification row;
    Evidence shown;    /* of the row's counterexample */
    Arguments options; /* those of its match */
    bool needs_seed;   /* Chance had a part in it. */
    int mode;          /* in which it was played, as in sitting.h */
} Verdict;

/* How the moves that a script does not give are chosen. */
typedef enum {
    STYLE_RANDOM,
    STYLE_WINNING,  /* It wins if it can, and else blocks. */
    STYLE_LASTING,  /* It blocks, and wins only with its last move. */
    STYLE_OPPONENT, /* The series' opponent chooses. */
} PlayStyle;

typedef struct {
    Moves cells; /* the start of the game, with a bot's moves; one that is taken is a try */
    bool bot_starts;
    PlayStyle style;
    bool stacks;     /* Until a try, it plays as high as it can, and so fills a column. */
    int try_ply;     /* if not 0, a taken cell is tried once there are at least so many marks */
    int most_plies;  /* if not 0, the game is left there, but only a move after its try */
    uint64_t seed;   /* for the program's chance, on top of the match's */
    uint64_t number; /* for the style's */
} Script;

typedef LIST(Script) Scripts;

typedef struct {
    char words[sizeof(View){0}.words];
    Evidence evidence;
} Scene;

typedef struct {
    Moves moves;
    Moves tried; /* the same, with each taken cell that was tried */
    bool bot_starts;
    int first_mark; /* the starter's, as an index of a View's marks */
    bool strayed;   /* The bot did not make the script's moves. */
    bool used_chance;

    Finding finding;
    char fault[sizeof(View){0}.trouble];

    /* These are for a game that came to its end with no fault on the board. */
    Outcome result; /* otherwise OUTCOME_PENDING */
    bool stopped;
    bool last_undrawn; /* The last cell that was chosen never showed. */
    Scene last, before_last;
    int tried_before, moves_before; /* the lengths of those lists before that choice */
} PlayedGame;

/* The games that have been played in a match. */
typedef struct {
    const Match *match;
    LIST(PlayedGame) games;
    int errors;    /* A crash counts once, and a hang as often as MOST_ERRORS. */
    bool is_trial; /* It goes on whatever the errors. */

    pthread_mutex_t lock; /* This guards the rest. */
    void *chatter;        /* the lines that were shown while games went on, in a tree of tsearch */
    Opponent opponent;    /* only for STYLE_OPPONENT */
} Series;

static inline Series series_of(const Match *match)
{
    return (Series){.match = match, .lock = PTHREAD_MUTEX_INITIALIZER};
}

/* A crash can take a while to report, and a hang takes the whole time limit. */
enum { MOST_ERRORS = 12 };

static inline bool series_has_halted(const Series *series)
{
    return series->errors >= MOST_ERRORS;
}

static inline int random_cell(Random *random, Marks cells)
{
    return nth_cell(cells, random_below(random, (uint64_t)mark_count(cells)));
}

/* judge.c */

enum { OPENINGS = 6, OPENING_PLIES = 4 };

typedef struct {
    bool is_confirmed, bot_starts;
    Evidence wrong; /* of an opening that went wrong; otherwise empty */
} Confirmation;

/* A way in is accepted only if several openings show exactly the right marks. Whatever differs
 * after that is the program's doing. */
bool match_confirm(const Match *match, Confirmation *confirmation, Error *error);

/* Gives a verdict on the rules, and one on the program's bot if it has one. */
bool judge_match(const Match *match, Verdict *rules, Verdict *bot, Error *error);

/* Plays the scripts and adds their games, until the series halts. `share` is how much of the whole
 * work this is. */
bool series_play(Series *series, const Script *scripts, size_t count, double share, Error *error);
void series_free(Series *series);

/* Makes a game the row's counterexample, and appends how to see it. */
void verdict_show_game(const Match *match, const PlayedGame *game, Verdict *verdict);

/* referee.c: one game, judged by its boards. */

bool referee_play(Series *series, const Script *script, Player *player, PlayedGame *game,
                  Error *error);

void game_set_fault(PlayedGame *game, Finding finding, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Names a side for people, as in "X" or "the bot". */
ShortText side_name(const Match *match, const PlayedGame *game, int side);

/* Tells whether neither side has enough moves left to complete any line. */
bool is_dead(Shape shape, Position position);

/* endings.c: the words. */

/* Notes words that were shown before a move that then landed. */
bool chatter_add(Series *series, const char *words, int mover, Error *error);

/* If the last cell never showed, and no move was being asked for, the game had ended before it. */
void find_true_end(Series *series, PlayedGame *game);

/* Finds fault with each game whose ending is not announced as it should be. */
bool endings_judge(Series *series, Error *error);

/* suite.c and aimed.c: the games for two players. */

/* Adds the same few hundred on every run, the shortest first and those with tries last. */
bool suite_list(const Game *game, Scripts *scripts, Error *error);

/* Adds wins by each line, full boards, and lines that wrap around an edge. */
bool aimed_list(const Game *game, Scripts *scripts, Error *error);

/* Counts the different moves from different positions in games of tic-tac-toe. If it `completes`
 * them, it first adds games until they make every move of every position. */
bool suite_cover(Scripts *scripts, bool completes, Count *moves, Error *error);

/* bot_games.c and duels.c: the games against a bot, and the verdict on it. */

enum { TIMES_AS_MANY_IF_DEEP = 20 };

/* In tic-tac-toe every reply is played, as far as the time and the bot's use of chance allow. */
bool bot_games_play(Series *series, Verdict *verdict, Error *error);

/* On any other board, a sample is. */
bool duels_play(Series *series, Verdict *verdict, Error *error);

static inline bool bot_lost(const Match *match, const PlayedGame *game)
{
    return rules_result(&match->game, moves_position(&game->moves)) ==
           outcome_win(game->bot_starts);
}

/* Tells whether a lost game would be a plainer one to show than another, which may be NULL. */
static inline bool is_plainer_loss(const PlayedGame *game, const PlayedGame *other)
{
    return game->tried.length == game->moves.length &&
           (!other || game->moves.length < other->moves.length);
}
