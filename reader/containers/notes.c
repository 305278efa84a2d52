#include "reader/containers/syntax.h"

enum { MANY_NUMBERS = 3 };

/* Whether a word of the text is a board, as in "Alice: XXXOO.... wins". */
static bool has_board(const Notation *notation, Span text)
{
    for (; notation->game->kind == GAME_BOARD && !span_is_empty(text);
         span_skip_all(&text, " \t,;")) {
        Span word = span_take_until(&text, " \t,;");
        if (span_length(word) <= MAX_CASE_LENGTH && span_has(word, "XOxo") &&
            board_read(notation, word, &(WrittenBoard){0}))
            return true;
    }
    return false;
}

NoteKind note_kind(const Notation *notation, Span line)
{
    Span value = span_trim(line);
    Span word = span_take_word(&value);
    if (span_length(word) < 2)
        return NOTE_NONE;
    while (!span_is_empty(span_skip_all(&value, DIGITS " _#")))
        span_take_word(&value);
    Span suffix = {word.end, value.start};
    bool numbered = span_has_only(suffix, DIGITS " _#");
    if (span_is_empty(value) && numbered && span_has(suffix, "#") && (name_roles(word) & ROLE_GAME))
        return NOTE_PLAIN; /* "Game #7" */
    if (!span_skip(&value, ":"))
        return NOTE_NONE;
    value = span_trim(value);
    unsigned roles = name_roles(word);
    bool number = span_integer(value, &(int64_t){0});

    /* "Board: XOZ" is a damaged case, but "Moves: 2" is a count. */
    if ((roles & ROLE_CASE) && numbered)
        return span_is_empty(value) || (number && span_length(value) < MANY_NUMBERS) ? NOTE_PLAIN
                                                                                     : NOTE_NONE;
    ParsedCase parsed;
    bool is_case = case_parse(notation, value, &parsed);
    if (!is_case && (span_has(value, "[") || has_board(notation, value)))
        return NOTE_NONE;
    if ((roles & ROLE_OTHER) || !(is_case || (span_has(value, DIGITS) && resembles_case(value))))
        return NOTE_PLAIN;
    if (is_case && (!parsed.is_moves || parsed.is_board))
        return NOTE_NONE;
    return number || !is_case                  ? NOTE_DIGITS
           : parsed.moves.count < MANY_NUMBERS ? NOTE_FEW_MOVES
                                               : NOTE_MANY_MOVES;
}

bool line_is_note(Container *container, Span line)
{
    NoteKind kind = note_kind(container->notation, line);
    bool is_note = kind != NOTE_NONE && (kind < NOTE_FEW_MOVES || !container->names_games);
    if (is_note && kind >= (container->names_games ? NOTE_DIGITS : NOTE_FEW_MOVES) &&
        !container->named_game_line)
        container->named_game_line = container->row.line;
    return is_note;
}
