/* Reading a bot's answers, and what the problems about bots share. */
#pragma once

#include "harness/bots/opponent.h"
#include "harness/problems/problem.h"

#define BOT_PROBLEM                                                                                \
    .chooses_moves = true, .any_board = true,                                                      \
    .name_parts =                                                                                  \
        "best minimax minmax negamax comp cpu ai bot optimal agent smart makemove make_move "      \
        "choose get_move getmove next_move nextmove policy select_action get_action",              \
    .other_name_parts = "check win won valid print show display human user compare complete "      \
                        "moves avail legal empty load save",                                       \
    .sure_name_parts = "best minimax minmax computer comp_ compmove cpu ai_ aimove aiturn aiplay " \
                       "bot_ botmove policy",                                                      \
    .weak_name_parts = "move play turn"

/* The places of the row and the column among an answer's values, and what they count from. They are
 * the same place for a cell's number, or with gravity a column's, and `row` is -1 if the answer is
 * the board after the move. A list of probabilities needs no form. */
typedef struct {
    int row, column, base;
} MoveForm;

/* What a few positions show of a bot. */
typedef struct {
    MoveForm form;
    bool has_own_numbers; /* Its caller must convert its moves to indices of its board. */
    unsigned sides;       /* those whose mark it writes, or whose line it completes */
    unsigned stray_sides; /* those on whose turn it may neither complete a line nor block one */
    bool runs_for_other;  /* On both sides, it completes the other's line. */
    bool gives_lists;     /* Some answer is more than a number. */
    double legal;         /* the share of its moves that are, on its better side */
    double sight;  /* the lesser share, of its wins and of its blocks, that it sees on that side */
    char flaw[96]; /* what is wrong with its probabilities, if it gives any */
} BotHabits;

typedef struct {
    const BoardFunction *function;
    Opponent opponent;
    BotHabits habits;
    unsigned sides;
    ShortText marks[3]; /* as in the answers to the probes, whose boards show all three */
    bool has_marks;
    bool gave_moves; /* Some answer was a move, and not probabilities. */
    bool varied;     /* It answered some position in two ways. */

    /* Following it finds these. */
    uint64_t given_up; /* positions in which it lets a forced win go */
    uint64_t put_off;  /* positions in which it wins more slowly than it could */
    Position dawdled;  /* the first of those */
    Position slip;     /* the first in which a move gives value away, if `wrong` has any */
    Marks best, wrong;
} Bot;

/* What one answer says. */
typedef struct {
    Marks moves; /* those that it may make; there is none if the answer is at fault */
    bool has_probabilities;
    bool is_untidy;            /* It changed the board, and not just by putting its mark there. */
    double chances[MAX_CELLS]; /* of each of the moves */
    char flaw[96];             /* what is wrong with its probabilities */
} Policy;

/* Call bot_close whether or not these succeed. The second also probes the bot, and adds its sides
 * to the row's options. */
bool bot_begin(Bot *bot, const BoardFunction *function, Error *error);
bool bot_open(Bot *bot, const BoardFunction *function, Verification *row, Error *error);
void bot_close(Bot *bot);

Policy policy_read(const Bot *bot, MoveForm form, const Query *query, const Answers *answers,
                   size_t index);

/* Reads an answer that the bot is judged on. If it is at fault, this gives the row its verdict. */
Policy bot_read(Bot *bot, const Query *query, const Answers *answers, size_t index,
                Verification *row);

/* Why a bot cannot pass though no fault was seen. Without a doubt, the finding is FINDING_NONE. */
typedef struct {
    Finding finding;
    const char *text;
} BotDoubt;

BotDoubt bot_doubt(const Bot *bot);

/* Once the row has its verdict, this names any side that was not tried, and withdraws any figures
 * that chance may change. */
void bot_note_limits(const Bot *bot, Verification *row);

/* Takes the exact figures back, once it turns out that the bot may answer otherwise another time.
 */
void bot_withdraw_figures(Verification *row);

/* Sets what was expected and what was played. */
void bot_note_move(Verification *row, Marks best, int cell);

const char *sides_text(unsigned sides);

/* probes.c: a few positions show how a bot writes its moves, and which sides it plays. */

/* A bot that is called in a form that it understands makes at least this share of legal moves. */
#define MOSTLY_LEGAL 0.75

bool bot_list_probes(const Bot *bot, Queries *probes, Error *error);
BotHabits bot_study(const Bot *bot, const Queries *probes, const Answers *answers);
bool bot_probe(Bot *bot, Error *error);

/* tree.c: following a bot against every reply. */

/* So many positions are few enough to ask any bot about. Tic-tac-toe has 4,520 unfinished ones. */
enum { FEW_POSITIONS = 5000 };

/* The most positions that a bot is asked about in order to leave none out. */
size_t bot_most_positions(const Bot *bot);

typedef LIST(Query) LostGames; /* The `player` of each is the bot. */

typedef struct {
    bool is_whole;    /* Its move is known wherever its own play can lead. */
    bool is_lost;     /* Perfect play would lose. */
    LostGames losses; /* shortest first; if it is whole, only those that it may have saved */
} FollowedSide;

/* Follows one side as far as the limit allows, and counts the positions in the row. That gets the
 * side's exact figures, and a verdict only for an answer that is at fault. If there are sightings
 * the bot is not asked. Free the losses in every case. */
bool bot_follow(Bot *bot, const BotSightings *seen, int side, int first, FollowedSide *followed,
                Verification *row, Error *error);

/* exam.c: asking a bot about positions whose best moves are known. */

/* Asks about every unfinished position if there are at most `most`, and otherwise about a sample.
 * It sets `keeps_value` in the row's `sides`, and the method. It counts the cases and failures,
 * with the first as the counterexample, and gives a verdict only for an answer that is at fault.
 * Unless it `is_strict`, an illegal move is merely one that does not keep the value. */
bool bot_examine(Bot *bot, size_t most, bool is_strict, Verification *row, Error *error);
