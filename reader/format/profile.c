#include "reader/format/format.h"

static void add_field(const Notation *notation, ColumnProfile *column, Span field)
{
    char plain[MAX_CASE_LENGTH];
    int64_t number = 0;
    if (span_is_empty(span_trim(field)))
        return;
    column->filled++;
    if (span_length(field) > sizeof plain)
        return;
    field = typography_undo(field, plain);
    column->cases += is_clearly_case(notation, field);
    column->parts += is_case_part(notation, field);
    ShortText text = {""};
    memcpy(text.text, field.start, MIN(span_length(field), sizeof text.text - 1));
    column->repeats += strcmp(text.text, column->last.text) == 0;
    column->last = text;
    if (span_integer(field, &number)) {
        column->numerals += span_length(span_trim(field)) >= 3 && !span_has(field, ".");
        column->steps += column->numbers++ > 0 && number - 1 == column->last_number;
        column->most = MAX(column->most, number);
        column->last_number = number;
    }
    if (notation->game->kind == GAME_BOARD) {
        bool symbol = is_symbol(notation, field);
        column->symbols += symbol;
        column->sides += symbol && side_read(notation, field) <= SYMBOL_O;
        column->board_rows += board_row_read(notation, field, &(WrittenBoard){0});
    }
}

static bool is_legal_game(const Notation *notation, const ParsedCase *parsed)
{
    Meaning meaning;
    for (NumberConvention games = {.coding = AS_GAMES}; games.base < 2; games.base++)
        if (parsed->is_moves &&
            convention_apply(notation, games, parsed, &meaning, NULL) == FIT_VALID)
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

static bool suggests_connect4(const Notation *notation, const Row *row)
{
    if (notation->game->kind != GAME_BOARD || notation->game->gravity)
        return false;
    Game game = game_connect4();
    Notation connect4 = {.game = &game, .lines = board_lines(game.shape)};
    int symbols = 0;
    for (int i = 0; i < row->field_count; i++) {
        if (is_only_connect4(notation, &connect4, row->fields[i]))
            return true;
        symbols += is_symbol(&connect4, row->fields[i]);
    }

    /* A board with a cell to a column may have a label that looks like one more. */
    int extra = symbols - shape_cells(game.shape);
    return extra == 0 || extra == 1 || is_only_connect4(notation, &connect4, row->text);
}

static bool add_row(void *context, const Row *row, Error *error)
{
    Profile *profile = context;
    const Notation *notation = &profile->reader->notation;
    int width = row_width(row);
    if (profile->rows == 0) {
        profile->first_line = row->line;
        profile->counts_up = width > 2 && (row_counts_up(row, 0, 0) || row_counts_up(row, 0, 1));
        if (!span_integer(row->text, &profile->lone_number))
            profile->lone_number = -1;
    } else if (width > profile->most_width) { /* No row is wider than its header. */
        profile->counts_up = false;
    }
    profile->has_lists |= row->list > 0;
    profile->like_connect4 +=
        profile->rows < ROWS_TRIED_AS_CONNECT4 && suggests_connect4(notation, row);
    profile->bare += row->field_count == 0;
    profile->most_width = MAX(profile->most_width, row->field_count);
    if (++profile->widths[width] > profile->widths[profile->usual_width])
        profile->usual_width = width;
    for (int i = 0; i < width; i++)
        add_field(notation, &profile->columns[i], row->fields[i]);

    RowCase found;
    bool whole = layout_read(profile->reader, &(Layout){0}, row, &found);
    profile->cases += whole;
    profile->cases_with_words +=
        !whole && layout_read(profile->reader, &(Layout){.drops_words = true}, row, &found);
    profile->cases_with_field +=
        layout_read(profile->reader, &(Layout){.drops_field = true}, row, &found);
    *error->message = '\0';
    return ++profile->rows < PROFILED_ROWS;
}

bool profile_take(Reader *reader, Profile *profile, const Progress *progress, Error *error)
{
    *profile = (Profile){.reader = reader};
    return container_each(&reader->container, add_row, profile, progress, error) ||
           !*error->message;
}
