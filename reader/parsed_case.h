/* A case as it was written, before it is known how its file counts cells or codes marks. */
#pragma once

#include "reader/boards.h"
#include "reader/moves.h"

/* A list of numbers can be both a game and a board. */
typedef struct {
    bool is_moves, is_board, is_pair;
    WrittenMoves moves;
    WrittenBoard board;
    uint64_t x, y;
    const char *fault; /* why it is none of them, or NULL */
} ParsedCase;

/* False, with the fault set, if the text is no case. */
bool case_parse(const Notation *notation, Span text, ParsedCase *parsed);

/* Makes it the draft of something that is no case, and gives false. */
bool case_refuse(ParsedCase *parsed, const char *fault);

/* Whether the text is a case, and more than a number that might be anything. */
bool is_clearly_case(const Notation *notation, Span text);

/* Whether the text could be one of the fields of a case: a mark, a move, padding, a number. */
bool is_case_part(const Notation *notation, Span text);
