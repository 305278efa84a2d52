#include "reader/parsed_case.h"

#include "reader/pairs.h"
#include "reader/typography.h"

/* Steps past the "1. ", "1) " or "1: " of a numbered list. */
static Span without_number(Span text)
{
    Span rest = span_trim(text);
    const char *start = rest.start;
    while (is_digit(span_first(rest)))
        rest.start++;
    bool numbered = rest.start > start && span_length(rest) > 2 && strchr(".):", *rest.start) &&
                    is_space(rest.start[1]);
    return numbered ? (Span){rest.start + 2, text.end} : text;
}

/* Steps past "moves =", "Input:" and the like. */
static Span without_lead(Span text)
{
    static const char *const names[] = {"input", "moves", "board", "game", "grid", NULL};
    for (;;) {
        Span rest = span_trim(text);
        Span name = {rest.start, rest.start};
        while (name.end < rest.end && is_letter(*name.end))
            name.end++;
        rest = span_trim((Span){name.end, rest.end});
        if (!(span_first(rest) == '=' || span_first(rest) == ':') || !span_is_any(name, names))
            return text;
        text = span_trim((Span){rest.start + 1, rest.end});
    }
}

bool draft_refuse(Draft *draft, const char *fault)
{
    draft->is_moves = draft->is_board = draft->is_pair = false;
    draft->fault = fault;
    return false;
}

static const char *board_or_moves_fault(const Notation *notation, Span text, const char *of_moves)
{
    if (span_has_only(text, "XOxo._-bBeE \t\n/|,;[]()\"'+=") && span_has(text, "XOxo._"))
        return "the board has the wrong number of rows or cells; --game sets its size";
    if (span_has(text, "0123456789") && !span_has(text, "XOxo") && !notation->has_marks)
        return of_moves;
    return notation->has_marks ? "not a game, or a board in the given --marks"
                               : "not a game or a board";
}

static bool read_board_game(const Notation *notation, Span text, Draft *draft)
{
    const char *fault = moves_read(notation, text, &draft->moves);
    draft->is_moves = !fault;

    /* Coordinates look like a board of numbers only where that has two columns. */
    bool settled = draft->is_moves && draft->moves.style != STYLE_CELLS && !notation->has_marks &&
                   (notation->game->shape.columns <= 2 || is_opener(span_first(text)));
    draft->is_board = !settled && board_read(notation, text, &draft->board);
    if (!draft->is_board && draft->is_moves && draft->moves.style == STYLE_CELLS &&
        notation->has_marks && span_integer(notation->marks[0], &(int64_t){0}))
        return draft_refuse(draft, "not a board in the given --marks");
    if (!draft->is_board)
        return draft->is_moves || draft_refuse(draft, board_or_moves_fault(notation, text, fault));
    if (!board_has_numbers(&draft->board))
        draft->is_moves = false;
    else if (draft->board.cells[SYMBOL_X] | draft->board.cells[SYMBOL_O])
        return draft_refuse(draft, "letters are mixed with numbers; --marks says what each is");
    return true;
}

bool draft_read(const Notation *notation, Span text, Draft *draft)
{
    char plain[MAX_CASE_LENGTH];
    (void)draft_refuse(draft, NULL);
    if (span_length(text) > MAX_CASE_LENGTH)
        return draft_refuse(draft, "too long to be a case");
    text = without_lead(without_number(typography_undo(text, plain)));
    if (span_is_empty(text))
        return draft_refuse(draft, "the case is missing");
    if (notation->game->kind == GAME_BOARD)
        return read_board_game(notation, text, draft);
    draft->fault = pair_read(text, &draft->x, &draft->y);
    draft->is_pair = !draft->fault;
    return draft->is_pair;
}

bool is_clearly_case(const Notation *notation, Span text)
{
    Draft draft;
    int64_t number = 0;
    return draft_read(notation, text, &draft) && !span_is_empty(span_trim(text)) &&
           (draft.is_board || !span_integer(text, &number));
}

bool is_case_part(const Notation *notation, Span text)
{
    char plain[MAX_CASE_LENGTH];
    if (span_length(text) > MAX_CASE_LENGTH)
        return false;
    text = typography_undo(text, plain);
    int64_t number = 0;
    if (notation->game->kind == GAME_COINS)
        return is_half_pair(text) || span_integer(text, &number);
    Symbol symbol = SYMBOL_BLANK;
    WrittenMoves written;
    if (span_integer(text, &number) && number <= MAX_CELLS)
        return true;
    return symbol_read(notation, text, &symbol) || is_padding(text) ||
           (!moves_read(notation, text, &written) && written.count == 2);
}
