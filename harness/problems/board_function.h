/* A function of a board in an ordinary program, as the problems see it: something that can be asked
 * about positions, and that answers in a way of its own, which a problem has to read. */
#pragma once

#include <pthread.h>
#include <string.h>

#include "core/base/progress.h"
#include "core/game/reference.h"
#include "core/records.h"

/* Sets of sides. A side is 0 for X and 1 for O. */
enum { SIDE_X = 1, SIDE_O = 2, BOTH_SIDES = 3 };

/* A position to ask about, with a game that leads to it. */
typedef struct {
    Moves moves;
    uint8_t first;  /* the side that started */
    uint8_t player; /* the side that the function is told of */
} Query;

typedef LIST(Query) Queries;

/* The answers to a list of queries, each spelled in JSON. One that starts with '!' says how the
 * function broke down, and one that starts with '?' says what it lacks here. */
typedef struct {
    LIST(char) text;
    LIST(size_t) starts;
    ShortText marks[3]; /* the values of X, O and an empty cell, as value_spelling gives them */
    int base;           /* the index of the board's first cell: 0 or 1 */
    Finding ending; /* if the process ended early, how; the first answer that it lacks tells more */
    size_t first_lacking;
} Answers;

/* The order in which a program keeps its cells. Zeroed, it is row by row from the top. */
typedef struct {
    bool upward;     /* Its row 0 is the bottom, in the moves that it takes and gives too. */
    bool by_columns; /* It has a whole column, and then the next. */
    bool is_stacked; /* It leaves the empty cells out. */
} CellOrder;

/* Turns a cell into the program's row * columns + column, or back. */
static inline int cell_turned(CellOrder order, Shape shape, int cell)
{
    int row = cell / shape.columns;
    return (order.upward ? shape.rows - 1 - row : row) * shape.columns + cell % shape.columns;
}

/* The cell that lies at a place of the program's board, counting the empty ones. */
static inline int cell_at_place(CellOrder order, Shape shape, int place)
{
    int across = place % shape.rows * shape.columns + place / shape.rows;
    return cell_turned(order, shape, order.by_columns ? across : place);
}

/* The positions that the bots of one run are asked about, each list solved when it is first needed.
 */
typedef struct Exam Exam;
typedef struct {
    pthread_mutex_t lock;
    Exam *first;
} Exams;

void exams_free(Exams *exams);

typedef struct {
    bool deep, deterministic; /* as the options of these names say */
    Exams *exams;
} BotSettings;

#define UNSEEN_CHANCE                                                                              \
    "a command's use of chance cannot be seen; if it uses none, give --deterministic"

typedef struct BoardFunction BoardFunction;
struct BoardFunction {
    Game game;
    unsigned starters; /* the sides that may move first */
    unsigned sides;    /* the sides that a bot plays, or 0 to find out */
    uint64_t seed;
    BotSettings bots;
    const Progress *progress;

    ShortText name;      /* of the function, or of the variable that it answers in */
    const char *answers; /* the value of --answers, or NULL */
    bool takes_player;   /* It can be asked about either player. */
    bool takes_last_move, takes_each_move;
    CellOrder order;
    bool counts_from_0; /* Its move is known to be a cell, or a row and a column, from 0. */
    bool answers_cells; /* Its move is known to be a cell from 0, for either side. */
    bool is_command, mentions_chance;
    bool marks_name_sides; /* X's mark is called X, or a cross. */
    bool is_tested;        /* The program uses its answer as a condition. */
    bool lists_are_true;   /* In its language a condition takes an empty list for true. */

    /* Adds an answer for each query, from one fresh process. `patience` scales the time limit. */
    bool (*ask)(const BoardFunction *self, const Queries *queries, double patience,
                Answers *answers, Error *error);
    void *context;
};

/* `changed` is the board after the call if that changed it, and is otherwise empty. */
bool answers_add(Answers *answers, const char *text, const char *changed, Error *error);
void answers_free(Answers *answers);

static inline const char *answer_at(const Answers *answers, size_t index)
{
    return answers->text.items + answers->starts.items[index];
}

static inline const char *changed_board(const Answers *answers, size_t index)
{
    return strchr(answer_at(answers, index), '\0') + 1;
}

static inline bool is_breakdown(const char *answer)
{
    return *answer == '!' || *answer == '?';
}

/* X's marks come first, whoever started. */
Position query_board(const Query *query);

/* The side whose turn it is. */
static inline int query_mover(const Query *query)
{
    return (query->first + query->moves.length) % 2;
}

/* Which of the games that lead to a position are listed: one; one if it is unfinished; one for each
 * move that can have been the last; or all. */
typedef enum { ONE_GAME, ONE_UNFINISHED, EACH_LAST_MOVE, EACH_GAME } Listing;

/* Adds the positions that play can reach, by ply, and stops once it has over `most` queries. */
bool queries_walk(const Game *game, Listing listing, int first, size_t most, Queries *queries,
                  Error *error);

/* Lists every position that play can reach, by ply, if there are few enough; otherwise a sample
 * with each line and its near misses, and `whole` is false. A function that takes the last move
 * gets a position once for each move that can have been the last. */
bool queries_list(const BoardFunction *function, Queries *queries, bool *whole, Error *error);

/* Gives the row its verdict for an answer that is a breakdown. */
void settle_breakdown(Verification *row, const Query *query, const Answers *answers, size_t index);
