/* With gravity a board shows which way up it is, so a file may give its cells in another order. */
#include "reader/format/format.h"

/* Whether the header names the first two columns of the cases so. */
static bool is_headed(const Reader *reader, const char *first, const char *second)
{
    const Layout *layout = reader->layouts.items;
    const Container *container = reader->container;
    return reader->notation.game->gravity &&
           layout->count == shape_cells(reader->notation.game->shape) &&
           span_is(span_of(column_name(container, layout->columns[0]).text), first) &&
           span_is(span_of(column_name(container, layout->columns[1]).text), second);
}

bool has_kaggle_header(const Reader *reader)
{
    return is_headed(reader, "pos_01", "pos_02");
}

/* An unusual order must save two cases, as a rare coding must: one board that stands only upside
 * down is more likely a mistake. Columns are usual for boards that are written as UCI's are. */
static uint64_t cost(CellOrder order, const FileFormat *format)
{
    bool usual =
        order == ROWS_FROM_TOP || (order == COLUMNS_FROM_BOTTOM && (format->kinds & HAS_UCI_BOARD));
    return 2 * format->tally.invalid + (usual ? 0 : 3);
}

bool choose_order_and_format(Reader *reader, const Progress *progress, Error *error)
{
    CellOrder *order = &reader->notation.order;
    *order = is_headed(reader, "a1", "a2") ? COLUMNS_FROM_BOTTOM : ROWS_FROM_TOP;
    if (!choose_format(reader, progress, error))
        return false;
    if (*order != ROWS_FROM_TOP || !reader->choice.chosen.tally.floating)
        return true;

    FormatChoice choices[COLUMNS_FROM_BOTTOM + 1] = {reader->choice};
    uint64_t costs[LENGTH(choices)] = {cost(ROWS_FROM_TOP, &reader->choice.chosen)};
    for (CellOrder other = ROWS_FROM_BOTTOM; other <= COLUMNS_FROM_BOTTOM; other++) {
        *order = other;
        if (!choose_format(reader, progress, error))
            return false;
        choices[other] = reader->choice;
        costs[other] = cost(other, &reader->choice.chosen);
    }

    /* If the other two orders tie, neither is guessed, and the boards that float are invalid. */
    *order = ROWS_FROM_TOP;
    if (costs[ROWS_FROM_BOTTOM] < MIN(costs[ROWS_FROM_TOP], costs[COLUMNS_FROM_BOTTOM]))
        *order = ROWS_FROM_BOTTOM;
    if (costs[COLUMNS_FROM_BOTTOM] < MIN(costs[ROWS_FROM_TOP], costs[ROWS_FROM_BOTTOM]))
        *order = COLUMNS_FROM_BOTTOM;
    reader->choice = choices[*order];
    return true;
}

static bool is_legal_game(const Notation *notation, const ParsedCase *parsed)
{
    Meaning meaning;
    for (int base = 0; parsed->is_moves && base < 2; base++)
        if (convention_apply(notation, (NumberConvention){base, AS_GAMES}, parsed, &meaning,
                             NULL) == FIT_VALID)
            return true;
    return false;
}

/* Whether the text is no case of the game, but is a board of Connect Four, a drawn row of one, or
 * a game of it that is long enough not to be a slip such as "4 0 4". */
static bool is_only_connect4(const Notation *notation, const Notation *connect4, Span text)
{
    enum { FEWEST_MOVES = 4 };
    ParsedCase parsed;

    /* Seven cells between borders also read as nine, of which the first and the last are empty. */
    bool has_border = span_first(span_trim(text)) == '|';
    if (case_parse(notation, text, &parsed) &&
        ((parsed.is_board && !has_border) || is_legal_game(notation, &parsed)))
        return false;
    if (!case_parse(connect4, text, &parsed))
        return board_row_read(connect4, text, &parsed.board) &&
               !board_row_read(notation, text, &parsed.board);
    return parsed.is_board ||
           (parsed.moves.style == STYLE_CELLS && parsed.moves.count >= FEWEST_MOVES &&
            is_legal_game(connect4, &parsed));
}

bool suggests_connect4(const Notation *notation, const Row *row)
{
    if (notation->game->kind != GAME_BOARD || notation->game->gravity)
        return false;
    Game game = game_connect4();
    Notation connect4 = {.game = &game, .lines = board_lines(game.shape)};
    int symbols = 0;
    for (size_t i = 0; i < row->field_count; i++) {
        if (is_only_connect4(notation, &connect4, row->fields[i]))
            return true;
        symbols += is_symbol(&connect4, row->fields[i]);
    }

    /* A board with a cell to a column may have a label that looks like one more. */
    int extra = symbols - shape_cells(game.shape);
    return extra == 0 || extra == 1 || is_only_connect4(notation, &connect4, row->text);
}
