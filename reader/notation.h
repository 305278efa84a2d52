/* What is known about the cases before any is read. */
#pragma once

#include "core/game/game.h"
#include "core/game/reference.h"
#include "reader/span.h"

/* No case is longer, in bytes. An 8x8 grid drawn with box characters takes about 1,300. */
enum { MAX_CASE_LENGTH = 4096 };

typedef struct {
    const Game *game;
    bool has_marks;
    Span marks[3]; /* how X, O and an empty cell are written, if the user has said */
    LineList lines;
} Notation;

/* `marks` is "X,O,EMPTY" or NULL. It and the game must outlast the notation. */
bool notation_open(Notation *notation, const Game *game, const char *marks, Error *error);
