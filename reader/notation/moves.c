/* The text is cut into numbers and the gaps between them. If all the gaps are alike, the numbers
 * are cells. If two kinds of gap alternate, they are coordinates. Anything else is refused, since
 * it may be a number from another column or a move with a part missing. */
#include "reader/notation/notation.h"

/* A gap with several kinds of punctuation, such as "], [", counts as the latest in this list. */
typedef enum {
    GAP_NONE,
    GAP_SPACE,
    GAP_TAB,
    GAP_DASH,
    GAP_COMMA,
    GAP_SEMICOLON,
    GAP_QUOTE,
    GAP_BRACKET
} Gap;

typedef struct {
    Span rest;
    WrittenMoves *written;
    uint8_t gaps[MAX_WRITTEN_NUMBERS]; /* the gap before each number */
    Gap gap;
    int commas; /* in this gap; two mean that a field is empty */
    int depth, number_depth;
    char opener;
    bool padded, has_squares, has_numbers, has_leading_zero, has_long_number;
} Scanner;

#define NOT_MOVES "not a list of moves"
#define UNBALANCED "the brackets do not match"

bool is_padding(Span text)
{
    return span_is_any(span_trim(text),
                       WORDS("", "?", "-", "_", ".", "na", "n/a", "nan", "null", "none"));
}

static inline const char *add_number(Scanner *scanner, int64_t number)
{
    WrittenMoves *written = scanner->written;
    if (scanner->padded || scanner->commas > (written->count > 0))
        return "a move is missing before the last one";
    if (written->count == MAX_WRITTEN_NUMBERS)
        return "there are more moves than cells";
    if (written->count > 0 && scanner->depth != scanner->number_depth)
        return "only some of the numbers are in brackets";
    scanner->number_depth = scanner->depth;
    scanner->gaps[written->count] = (uint8_t)scanner->gap;
    written->numbers[written->count++] = number;
    scanner->gap = GAP_NONE;
    scanner->commas = 0;
    return NULL;
}

static const char *scan_number(Scanner *scanner)
{
    Span *rest = &scanner->rest;
    const char *start = rest->start;
    int64_t number = 0;
    if ((scanner->gap == GAP_NONE && scanner->written->count > 0) ||
        !span_take_integer(rest, &number))
        return NOT_MOVES;
    size_t digits = span_length(span_skip_all(&(Span){start, rest->start}, DIGITS));
    scanner->has_long_number |= digits > 2;
    scanner->has_leading_zero |= digits > 1 && *start == '0';
    scanner->has_numbers = true;
    return add_number(scanner, number);
}

static const char *scan_square(Scanner *scanner)
{
    int letter = (*scanner->rest.start++ | ' ') - 'a';
    int64_t row = 0;
    if (!span_take_integer(&scanner->rest, &row))
        return NOT_MOVES;
    scanner->has_squares = true;
    const char *fault = add_number(scanner, row);
    return fault ? fault : add_number(scanner, letter);
}

static const char *scan_padding(Scanner *scanner)
{
    Span *rest = &scanner->rest;
    const char *start = rest->start++;
    while (is_letter(*start) && (is_letter(span_first(*rest)) || span_first(*rest) == '/'))
        rest->start++;
    scanner->padded = true;
    return is_padding((Span){start, rest->start}) ? NULL : NOT_MOVES;
}

static const char *scan_bracket(Scanner *scanner, char bracket)
{
    scanner->rest.start++;
    scanner->gap = GAP_BRACKET;
    if (is_closer(bracket))
        return --scanner->depth < 0 ? UNBALANCED : NULL;
    scanner->opener = bracket;
    if (++scanner->depth > 2)
        return "the brackets are nested too deeply";
    bool empty = is_closer(span_first(span_trim(scanner->rest)));
    return empty && scanner->depth == 2 ? "a move is empty" : NULL;
}

static const char *scan_next(Scanner *scanner)
{
    static const Gap gaps[256] = {[' '] = GAP_SPACE,     ['\n'] = GAP_SPACE, ['\t'] = GAP_TAB,
                                  ['>'] = GAP_DASH,      [','] = GAP_COMMA,  [';'] = GAP_SEMICOLON,
                                  ['|'] = GAP_SEMICOLON, ['"'] = GAP_QUOTE,  ['\''] = GAP_QUOTE};
    char byte = *scanner->rest.start;
    char next = span_first((Span){scanner->rest.start + 1, scanner->rest.end});
    bool after_move = scanner->gap == GAP_NONE && scanner->written->count > 0;

    /* Nearly every number is one digit, and those take no call to read. */
    if (is_digit(byte) && !after_move && !is_digit(next) && !is_letter(next) && next != '.') {
        scanner->rest.start++;
        scanner->has_numbers = true;
        return add_number(scanner, byte - '0');
    }
    if (is_opener(byte) || is_closer(byte))
        return scan_bracket(scanner, byte);
    bool joins =
        byte == '-' && (next == '>' || (after_move && (is_digit(next) || is_letter(next))));
    Gap gap = joins                          ? GAP_DASH
              : byte == '\t' && scanner->gap ? GAP_SPACE
                                             : gaps[(unsigned char)byte];
    if (gap) {
        scanner->rest.start++;
        scanner->gap = MAX(scanner->gap, gap);
        scanner->commas += gap == GAP_COMMA || gap == GAP_SEMICOLON || gap == GAP_TAB;
        return NULL;
    }
    if (is_digit(byte) || byte == '+' || (byte == '-' && is_digit(next)))
        return scan_number(scanner);
    return is_letter(byte) && is_digit(next) ? scan_square(scanner) : scan_padding(scanner);
}

static bool gaps_are_alike(const Scanner *scanner)
{
    for (int i = 2; i < scanner->written->count; i++)
        if (scanner->gaps[i] != scanner->gaps[1])
            return false;
    return scanner->written->count < 2 || scanner->gaps[1] != GAP_BRACKET;
}

static bool gaps_alternate(const Scanner *scanner)
{
    const uint8_t *gaps = scanner->gaps;
    for (int i = 1; i < scanner->written->count; i++) {
        bool within_move = i % 2;
        bool bracket = gaps[i] == GAP_BRACKET;
        if (within_move ? bracket : !bracket && (gaps[i] != gaps[2] || scanner->number_depth == 2))
            return false;
        if (i > 1 && gaps[i] == gaps[i - 1])
            return false;
    }
    return scanner->written->count % 2 == 0;
}

/* Moves can be run together only where each is one digit. */
static bool moves_are_digits(const Game *game)
{
    return (game->gravity ? game->shape.columns : shape_cells(game->shape)) <= 9;
}

static bool read_run_together(const Notation *notation, Span text, WrittenMoves *written)
{
    if (is_quote(span_first(text)))
        (void)span_unwrap(text, &text);
    if (!moves_are_digits(notation->game) || span_length(text) > MAX_WRITTEN_NUMBERS)
        return false;
    for (written->count = 0; is_digit(span_first(text)); text.start++)
        written->numbers[written->count++] = *text.start - '0';
    return written->count > 0 && (span_has_only(text, "?._-,; \t") || span_is(text, ".0"));
}

static const char *choose_style(const Notation *notation, const Scanner *scanner)
{
    WrittenMoves *written = scanner->written;
    if (scanner->has_squares) {
        written->style = STYLE_SQUARES;
        return scanner->has_numbers ? "squares are mixed with numbers" : NULL;
    }
    if (written->count == 0)
        return scanner->opener && !scanner->padded ? NULL : "there are no moves";
    bool tuple = written->count == 2 && scanner->opener == '(';
    if (tuple || scanner->number_depth == 2 || !gaps_are_alike(scanner)) {
        written->style = STYLE_COORDINATES;
        return gaps_alternate(scanner) ? NULL : "not every move is a row and a column";
    }
    if (scanner->has_long_number && (written->count > 1 || scanner->opener))
        return "a number is too long to be a cell";
    if (scanner->has_leading_zero && moves_are_digits(notation->game))
        return "a number such as 04 could be one cell or two";

    /* Arrays of a fixed length are filled up with -1. */
    if (written->count == shape_cells(notation->game->shape))
        while (written->count > 1 && written->numbers[written->count - 1] == -1)
            written->count--;
    return NULL;
}

const char *moves_read(const Notation *notation, Span text, WrittenMoves *written)
{
    text = span_trim(text);
    written->style = STYLE_CELLS;
    written->run_together = read_run_together(notation, text, written);
    if (written->run_together)
        return NULL;
    written->count = 0;
    Scanner scanner = {.rest = text, .written = written};
    while (!span_is_empty(scanner.rest)) {
        const char *fault = scan_next(&scanner);
        if (fault)
            return fault;
    }
    return scanner.depth ? UNBALANCED : choose_style(notation, &scanner);
}

bool move_read(const Notation *notation, Span text, WrittenMoves *written)
{
    int64_t number = 0;
    written->count = 0;
    if (is_padding(text) || (span_integer(text, &number) && number == -1))
        return true;
    if (moves_read(notation, text, written))
        return false;
    if (written->count == 2 && written->style == STYLE_CELLS)
        written->style = STYLE_COORDINATES;
    if (written->count == 2 && written->numbers[0] == -1 && written->numbers[1] == -1)
        written->count = 0;
    return written->count <= 2;
}
