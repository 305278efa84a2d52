/* What a problem's file uses to list its cases and to note their traits. */
#pragma once

#include "enumerate/solve/evaluate.h"
#include "harness/problems/problem.h"

bool test_cases_add(TestCases *tests, const Input *input, Marks accepted, Error *error);

/* Puts a list of boards in the order in which counterexamples are preferred. */
void test_cases_sort_boards(TestCases *tests);

/* A set of lines has a bit for each of the three rows, the three columns and the two diagonals. */
enum { LINES = 8, ROWS = 0x07, COLUMNS = 0x38, DIAGONALS = 0xC0 };

/* A problem lists its traits once, by noting each in turn. The same calls find which traits hold
 * and, when there is room for phrases, how each is said after "all". There may be up to 64. */
struct TraitNotes {
    const uint8_t *lines; /* for each set of marks, the set of lines in it */
    Traits traits;
    int count;
    ShortText *phrases;
};

#define NOTE(notes, holds, ...)                                                                    \
    do {                                                                                           \
        if ((notes)->phrases)                                                                      \
            (notes)->phrases[(notes)->count] = short_text(__VA_ARGS__);                            \
        (notes)->traits |= (Traits)((holds) != 0) << (notes)->count++;                             \
    } while (0)

/* Notes a trait for each line and for each kind of line. Their phrases start with `lead`. */
void note_lines(TraitNotes *notes, unsigned lines, const char *lead);

/* moves.c: the traits of a game's result, which a board has as well as a move list. */
void note_result_traits(TraitNotes *notes, const Input *input, const TestCase *test);

/* win_answers.c: a function that says who has won. */

/* An answer for an unfinished game may say whose turn it is. */
typedef enum { X_TO_MOVE, O_TO_MOVE, X_WON, O_WON, DRAWN, KINDS } BoardKind;
typedef enum { GRADE_RIGHT, GRADE_UNCLEAR, GRADE_WRONG } Grade;

static inline bool is_win(BoardKind kind)
{
    return kind == X_WON || kind == O_WON;
}

typedef struct {
    BoardKind kind;
    bool crowded; /* It has no empty line, so the commonest fault cannot show on it. */
    Grade grade;
} AskedBoard;

typedef struct {
    BoardFunction *function;
    Queries queries;
    Answers answers;
    AskedBoard *boards; /* one for each query */

    /* The rest is learnt from the answers. */
    const char *usual[KINDS]; /* NULL if no answer has a majority, as when it holds the line */
    bool tells_draws;         /* A draw does not get the answer of an unfinished game. */
    bool tells_ends_only;     /* A draw gets the answer of a win. */
    bool names_winner;
    ShortText names[2]; /* the words for X and O */
    int name_place;
} WinCheck;

/* Learns what the answers mean, and gives each its grade. The next two need what it has learnt. */
void grade_answers(WinCheck *check);
bool means_unfinished(const WinCheck *check, const char *answer);
bool claims_win(const WinCheck *check, const char *answer);

/* Tells whether an answer is a word or a sentence for a draw, which no game that goes on is. */
bool says_draw(const char *answer);

/* bot.c: a function that chooses moves. */

#define BOT_PROBLEM                                                                                \
    .chooses_moves = true,                                                                         \
    .name_parts = "best minimax negamax comp cpu ai bot optimal agent smart makemove make_move "   \
                  "choose get_move getmove next_move nextmove",                                    \
    .other_name_parts = "check win won valid print show display human user compare complete "      \
                        "moves avail legal empty",                                                 \
    .sure_name_parts =                                                                             \
        "best minimax computer comp_ compmove cpu ai_ aimove aiturn aiplay bot_ botmove",          \
    .weak_name_parts = "move play turn"

/* The places of the row and the column among an answer's values, and what they count from. They are
 * the same place for a cell's number, and `row` is -1 if the answer is the board after the move. */
typedef struct {
    int row, column, base;
} MoveForm;

typedef struct {
    BoardFunction *function;
    MoveForm form;
    ShortText marks[2]; /* as a board in an answer has them */
    unsigned sides;
    bool may_play_both; /* It plays one side, and its play does not rule out a broken other. */
    Evaluator *evaluator;
    int sight[2]; /* for wins and for blocks, those that it took less three for each it missed */
} Bot;

/* Skips the row if a guessed function's answers are not moves. Call bot_close in every case. */
bool bot_open(Bot *bot, BoardFunction *function, Verification *row, Error *error);
void bot_close(Bot *bot);

/* Lists every unfinished position in which one of the sides is to move. */
bool bot_turns(const BoardFunction *function, unsigned sides, Queries *turns, Error *error);

/* Returns the cells in which a side would complete a line. */
Marks winning_cells(Position board, int side);

/* Returns the empty cell that an answer chooses, or -1, as it does for the other side's mark. */
int bot_read(Bot *bot, const char *answer, const Query *query);

/* In the evaluation, A is the side that started. */
bool bot_evaluate(const Bot *bot, const Query *query, Evaluation *evaluation, Error *error);

/* Adds to a verdict without fault that one side went unchecked, if that may matter. */
void bot_append_sides(const Bot *bot, Verification *row);

/* Sets what was expected and what was played. */
void bot_note_move(Verification *row, Marks best, int cell);

/* Gives the row its verdict for an answer that bot_read refused. */
void bot_settle_illegal(Verification *row, const Query *query, const char *answer);

const char *sides_text(unsigned sides);
