/* Judging a program by playing it. Nothing here knows how it is driven, or the size of its board.
 * Positions and moves have the starter's marks first, whatever the program calls them. */
#pragma once

#include "core/base/random.h"
#include "core/game/reference.h"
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
} Match;

typedef struct {
    Verification row;
    Evidence shown;   /* of the row's counterexample */
    bool used_chance; /* in any of the games */
} Verdict;

/* Gives a verdict on the rules, and one on the program's bot if it has one. */
bool judge_match(const Match *match, Verdict *rules, Verdict *bot, Error *error);

/* confirm.c: whether the program is being driven rightly. */

enum { OPENINGS = 6, OPENING_PLIES = 4 };

typedef struct {
    bool is_confirmed, bot_starts;
    Evidence wrong; /* of an opening that went wrong; otherwise empty */
} Confirmation;

bool match_confirm(const Match *match, Confirmation *confirmation, Error *error);

/* referee.c: one game, judged by its boards. */

/* How the moves that a script does not give are chosen. */
typedef enum {
    STYLE_RANDOM,
    STYLE_WINNING, /* It wins if it can, and else blocks. */
    STYLE_LASTING, /* It blocks, and wins only with its last move. */
} PlayStyle;

typedef struct Adviser Adviser;

typedef struct {
    Moves
        cells; /* the start of the game, with a bot's expected moves; one that is taken is a try */
    bool bot_starts;
    Adviser *adviser; /* If this is not NULL, it chooses every move. */
    PlayStyle style;
    bool stacks;     /* Until a try, it plays as high as it can, and so fills a column. */
    int try_ply;     /* if not 0, a taken cell is tried once there are at least so many marks */
    int most_plies;  /* if not 0, the game is left there, but only a move after its try */
    uint64_t seed;   /* for the program's chance */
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

typedef LIST(PlayedGame) PlayedGames;

/* The lines that a program shows while games go on. Several threads may add to it. */
typedef struct {
    pthread_mutex_t lock;
    void *lines; /* a tree, as in tsearch */
} Chatter;

/* `chatter` may be NULL. */
bool referee_play(const Match *match, const Script *script, Player *player, Chatter *chatter,
                  PlayedGame *game, Error *error);

void game_set_fault(PlayedGame *game, Finding finding, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Names a side for people, as in "X" or "the bot". */
ShortText side_name(const Match *match, const PlayedGame *game, int side);

/* Tells whether neither side has enough moves left to complete any line. */
bool is_dead(Shape shape, Position position);

/* endings.c: the words. */

/* Notes words that were shown before a move that then landed. */
bool chatter_add(const Match *match, Chatter *chatter, const char *words, int mover, Error *error);
void chatter_free(Chatter *chatter);

/* If the last cell never showed, and no move was being asked for, the game had ended before it. */
void find_true_end(const Match *match, Chatter *chatter, PlayedGame *game);

/* Finds fault with each game whose ending is not announced as it should be. */
bool endings_judge(const Match *match, Chatter *chatter, PlayedGames *games, Error *error);

/* suite.c: the games for two players. */

/* Adds the same few hundred on every run, the shortest first and those with tries last. */
bool suite_list(const Game *game, Scripts *scripts, Error *error);

/* aimed.c: adds wins by each line, full boards, and lines that wrap around an edge. */
bool aimed_list(const Game *game, Scripts *scripts, Error *error);

/* Adds games until, with those already listed, they make every move of every position. */
bool suite_complete(const Game *game, Scripts *scripts, Error *error);

/* Counts the distinct moves from distinct positions in the games. */
bool moves_count(const Scripts *scripts, uint64_t *count, Error *error);

/* judge.c */

/* Plays the scripts and adds their games. After too many errors it leaves the rest, and sets
 * `halted`. `share` is how much of the whole work this is. */
bool play_scripts(const Match *match, const Scripts *scripts, Chatter *chatter, double share,
                  PlayedGames *games, bool *halted, Error *error);

/* Makes a game the row's counterexample, and appends how to see it. */
void verdict_show_game(const Match *match, const PlayedGame *game, Verdict *verdict);

/* duels.c */

/* Plays a sample of games against a bot on any other board than tic-tac-toe's, and judges it. */
bool duels_play(const Match *match, Chatter *chatter, PlayedGames *games, Verdict *verdict,
                bool *halted, Error *error);

/* Any thread may ask for a move in game `number`. */
bool adviser_reply(Adviser *adviser, size_t number, Position position, Random *random, int *cell,
                   Error *error);

/* bot_games.c */

bool bot_lost(const Match *match, const PlayedGame *game);

/* Plays every reply to a bot, as far as the time and its use of chance allow, and judges it. */
bool bot_games_play(const Match *match, Chatter *chatter, PlayedGames *games, Verdict *verdict,
                    bool *halted, Error *error);
