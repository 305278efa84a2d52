/* What `judge` finds for one case, and for all of them. */
#pragma once

#include "core/base/text.h"
#include "core/game/evaluation.h"
#include "core/game/rules.h"

typedef enum {
    LABEL_UNCHECKED, /* none was asked for, or the case has no result to compare it with */
    LABEL_RIGHT,
    LABEL_WRONG,
    LABEL_UNKNOWN, /* missing, or not a word for a result */
    LABEL_VERDICTS
} LabelVerdict;

/* A set of results has a bit for each Outcome, and one for an invalid case. */
typedef unsigned ResultSet;
enum { RESULT_INVALID = 1 << OUTCOME_COUNT };

/* A label is what a file claims about a case. */
typedef struct {
    const char *text; /* NULL if no label was asked for */
    ResultSet allows; /* empty if the text is not a word for a result */
    int64_t score;    /* the exact score of a win or a loss, if the label gives one; otherwise 0 */
    LabelVerdict verdict;
} Label;

typedef enum {
    CHOICE_UNCHECKED, /* the position is invalid, finished or unsolved */
    CHOICE_MISSING,
    CHOICE_KEEPS_VALUE,
    CHOICE_GIVES_VALUE_AWAY,
    CHOICE_ILLEGAL,
    CHOICE_VERDICTS
} ChoiceVerdict;

enum { NO_MOVE = OFF_BOARD - 1 };

/* The move that a file chooses in a position. */
typedef struct {
    const char *text; /* NULL if no move was asked for */
    int cell;         /* or OFF_BOARD, or NO_MOVE */
    ChoiceVerdict verdict;
} ChosenMove;

/* A mistake is a move after which the value is worse for the player who made it. */
typedef struct {
    uint64_t line;
    Position position; /* before the move */
    int player, cell;
    Outcome before, after;
} Mistake;

typedef struct {
    uint64_t unchecked; /* a bit for each ply at which the values were not proved */
    int count;
    Mistake items[MAX_CELLS];
} Mistakes;

typedef struct {
    uint64_t line;       /* where the case starts, or the number of its argument */
    const char *invalid; /* the cause, or NULL; only a valid case has an input and an evaluation */
    const char *text;    /* an invalid case as it was written */
    const Input *input;
    Starter first; /* FIRST_EITHER if the case does not show who started, and so has no value */
    const Evaluation *evaluation;
    Label label, value_label;
    ChosenMove move;
    int refused_tries; /* the illegal moves that a log has between those of the game */
    bool wants_mistakes;
    bool omits_moves;         /* the values of the legal moves are not to be shown */
    const Mistakes *mistakes; /* NULL unless the case is a game whose moves were checked */
} Judgement;

/* Returns false, with the error set, to stop. */
typedef bool JudgementVisitor(void *context, Judgement *judgement, Error *error);

/* The board of a valid case, with X and O as they are whoever started. */
Position judgement_position(const Judgement *judgement);

/* The player who is to move, if it is known who started. */
int judgement_mover(const Judgement *judgement);

/* Pons's score of a position whose value and length are proved. It is 0 for a draw, and otherwise 1
 * for a win with a side's last mark, and 1 more for each mark that it has left. It is negative if
 * the side to move loses. */
int judgement_score(const Game *game, const Judgement *judgement);

/* The verdict on the label and the value label together. */
LabelVerdict judgement_labels(const Judgement *judgement);

enum { LISTED_LINES = 20, LISTED_CASES = 5, LISTED_MISTAKES = 5 };

/* A number of cases, and the lines of the first few. */
typedef struct {
    uint64_t count;
    uint64_t line_count, last_line; /* several cases may share a line */
    uint64_t lines[LISTED_LINES];
    ShortText cases[LISTED_CASES]; /* the first few, which only a Summary fills in */
} LineSet;

/* A move that turns a win into a loss counts both as losing and as a win given up. */
typedef struct {
    uint64_t checked, losing, wins_given_up;
} MoveCounts;

typedef struct {
    uint64_t cases, last_line;
    bool shares_lines; /* A line does not say which case is meant, as in JSON of one line. */
    uint64_t results[OUTCOME_COUNT];
    LineSet invalid, unsolved, turn_unknown;
    LineSet labels[LABEL_VERDICTS], value_labels[LABEL_VERDICTS], choices[CHOICE_VERDICTS];
    MoveCounts moves[2]; /* by player */
    uint64_t unsolved_moves, refused_tries, games_with_tries;
    int worst_count;
    Mistake worst[LISTED_MISTAKES]; /* the worst first, and no two alike */
} Summary;

void line_set_add(LineSet *set, uint64_t line);

/* Appends "line 4" or "lines 4, 7 and 9", and how many more there are. `noun` is the "line". */
void line_set_append(char *buffer, size_t size, const char *noun, const LineSet *set);

void summary_add(Summary *summary, const Game *game, const Judgement *judgement);

/* Whether a case is invalid or mislabelled, or its chosen move is wrong. */
bool summary_has_faults(const Summary *summary);
