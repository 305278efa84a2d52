/* Games, boards and coin pairs, from a file or from arguments, as people write them.
 *
 *     containers/   finds the rows of a file and the fields of each
 *     notation/     parses the text of one case, and says what its numbers mean
 *     format/       chooses the columns that hold the cases, and a convention for their numbers
 *
 * Opening a reader tries every plausible format on all the cases, so whatever can stop the job does
 * so before the first case is given out. This is the only header that other folders include. */
#pragma once

#include "core/base/progress.h"
#include "core/game/spelling.h"
#include "core/judgement.h"

/* The order in which a file gives the cells of a board with gravity. */
typedef enum { ROWS_FROM_TOP, ROWS_FROM_BOTTOM, COLUMNS_FROM_BOTTOM, BOARD_ORDERS } BoardOrder;
extern const char *const board_order_names[];

/* Text that was not given is NULL. All of it must outlast the reader. */
typedef struct {
    const Game *game;
    const char *file; /* "-" is standard input; without a file, the arguments are read */
    const char *const *arguments;
    size_t argument_count;
    bool has_game, has_base, has_first, has_order; /* the user gave these */
    int base;
    Starter first;
    BoardOrder order;
    const char *marks, *header, *column, *group, *turn, *expect, *expect_value, *move;
    bool needs_games; /* it is an error if there are none */

    /* Says in words what a case comes to. Readings whose words differ are a tie. */
    bool (*describe)(void *context, Judgement *judgement, Spelling *words, Error *error);
    void *context;
} ReaderOptions;

typedef struct Reader Reader;

/* Returns NULL if the cases cannot be read. */
Reader *reader_open(const ReaderOptions *options, const Progress *progress, Error *error);
void reader_close(Reader *reader);

/* A few sentences on how the cases are being read and which lines are passed over. Empty for
 * arguments that can be read in only one way. */
const char *reader_statement(const Reader *reader);

/* Visits each case in order, as a judgement that is not yet evaluated. */
bool reader_each(Reader *reader, JudgementVisitor *visit, void *context, const Progress *progress,
                 Error *error);
