#include "reader/notation/notation.h"

/* Steps past the "1. ", "1) " or "1: " of a numbered list, but not into NumPy's "1. 0. 0.". */
static Span without_number(Span text)
{
    Span rest = span_trim(text);
    if (span_is_empty(span_skip_all(&rest, DIGITS)) || span_length(rest) <= 2 ||
        !strchr(".):", *rest.start) || !is_space(rest.start[1]))
        return text;
    Span next = span_trim((Span){rest.start + 2, rest.end});
    bool floats = span_take_integer(&next, &(int64_t){0}) && next.start[-1] == '.';
    return floats ? text : (Span){rest.start + 2, text.end};
}

/* Steps past "moves =", "Input:" and the like, and takes the list out of "array([...])". */
static Span without_lead(Span text)
{
    for (;;) {
        Span rest = span_trim(text);
        Span name = span_take_word(&rest);
        rest = span_trim(rest);
        if (span_is_any(name, WORDS("array", "tensor")) && span_skip(&rest, "(") &&
            span_first(rest) == '[' && span_closer(rest))
            return (Span){rest.start, span_closer(rest) + 1};
        if (!(span_skip(&rest, "=") || span_skip(&rest, ":")) ||
            !span_is_any(name, WORDS("input", "moves", "board", "game", "grid")))
            return text;
        text = span_trim(rest);
    }
}

bool case_refuse(ParsedCase *parsed, const char *fault)
{
    parsed->is_moves = parsed->is_board = parsed->is_pair = parsed->is_numbers = false;
    parsed->fault = fault;
    parsed->play = NULL;
    parsed->turn = parsed->starter = SYMBOL_BLANK;
    return false;
}

static const char *board_or_moves_fault(const Notation *notation, Span text, const char *of_moves)
{
    if (span_has_only(text, "XOxo._-bBeE \t\n/|,;[]()\"'+=") && span_has(text, "XOxo._"))
        return "the board has the wrong number of rows or cells; --game sets its size";
    if (span_has(text, DIGITS) && !span_has(text, "XOxo") && !notation->has_marks)
        return of_moves;
    return notation->has_marks ? "not a game, or a board in the given --marks"
                               : "not a game or a board";
}

static bool read_board_game(const Notation *notation, Span text, ParsedCase *parsed)
{
    const char *fault = moves_read(notation, text, &parsed->moves);
    parsed->is_moves = !fault;

    /* [[1,0],[0,2],[0,0]] is a game, unless the board has two columns and so could be meant. */
    bool settled = parsed->is_moves && parsed->moves.style != STYLE_CELLS && !notation->has_marks &&
                   (notation->game->shape.columns <= 2 || is_opener(span_first(text)));
    parsed->is_board = !settled && board_read(notation, text, &parsed->board);
    if (!parsed->is_board && fault)
        return case_refuse(parsed, board_or_moves_fault(notation, text, fault));
    if (!parsed->is_board) {
        bool cells = parsed->moves.style == STYLE_CELLS;
        parsed->is_numbers = cells && parsed->moves.count > 0;
        return notation->has_games ||
               !(cells && notation->has_marks && span_integer(notation->marks[0], &(int64_t){0})) ||
               case_refuse(parsed, "not a board in the given --marks");
    }
    parsed->is_numbers = board_has_numbers(&parsed->board);
    parsed->is_moves &= parsed->is_numbers;
    if (parsed->is_numbers && (parsed->board.cells[SYMBOL_X] | parsed->board.cells[SYMBOL_O]))
        return case_refuse(parsed, "letters are mixed with numbers; --marks says what each is");
    return true;
}

bool case_parse(const Notation *notation, Span text, ParsedCase *parsed)
{
    char plain[MAX_CASE_LENGTH];
    (void)case_refuse(parsed, NULL);
    if (span_length(text) > MAX_CASE_LENGTH)
        return case_refuse(parsed, "too long to be a case");
    text = without_lead(without_number(typography_undo(text, plain)));
    if (span_is_empty(text))
        return case_refuse(parsed, "the case is missing");
    if (notation->game->kind == GAME_BOARD)
        return read_board_game(notation, text, parsed);
    parsed->fault = pair_read(text, &parsed->x, &parsed->y);
    parsed->is_pair = !parsed->fault;
    return parsed->is_pair;
}

bool is_clearly_case(const Notation *notation, Span text)
{
    ParsedCase parsed;
    return case_parse(notation, text, &parsed) && !span_is_empty(span_trim(text)) &&
           (parsed.is_board || !span_integer(text, &(int64_t){0}));
}

bool resembles_case(Span text)
{
    size_t typical = span_count(text, DIGITS "XOxo.[]()");
    size_t others = span_length(text) - typical - span_count(text, " \t,;|/\"'_-=:");
    return typical > 0 && typical >= 2 * others;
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
    WrittenMoves written;
    return (span_integer(text, &number) && number <= MAX_CELLS) || is_symbol(notation, text) ||
           is_padding(text) || (!moves_read(notation, text, &written) && written.count == 2);
}
