/* What the name of a column or a key says about it. Of "input.board", only "board" counts. */
#pragma once

#include "core/base/text.h"
#include "core/game/game.h"
#include "reader/span.h"

Span name_leaf(Span name);

/* It holds whole cases, as "board" does. */
bool name_means_case(Span name);

/* It holds something else that can look like a case or a part of one, as "id" does. */
bool name_is_other(const Game *game, Span name);

/* "b2". */
bool name_is_square(Span name);

/* Columns that hold the parts of one case have one stem, and their ranks give their order:
 * MOVE1 and MOVE2; cell_0_0 and cell_0_1; TL and TM; x and y. */
typedef struct {
    ShortText stem; /* empty if the name is of no family */
    int64_t rank;
} ColumnFamily;

ColumnFamily name_family(const Game *game, Span name);

/* Whether a stem says that its columns are moves. */
bool stem_means_moves(const ShortText *stem);
