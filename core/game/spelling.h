/* The one spelling of each input that everyply prints and stores. It is JSON and can be pasted:
 *
 *     moves   [[0,0],[1,1]]
 *     board   ["X..",".O.","..."]
 *     pair    [2,7]
 */
#pragma once

#include "core/game/input.h"

typedef struct {
    char text[8 * MAX_CELLS];
} Spelling;

Spelling input_spell(Shape shape, const Input *input);

/* Reads exactly what input_spell writes. */
bool input_unspell(Shape shape, const char *text, Input *input);

/* 'X', 'O' or '.'. */
char position_symbol(Position position, int cell);
