#include "reader/format/format.h"

/* A pass reads the file in the formats from `first` on: by layout, then base, then coding. */
typedef struct {
    Reader *reader;
    int first, convention_count;
    WrittenMoves move; /* the one that the current row chooses */
} Pass;

static uint64_t digest(uint64_t so_far, uint64_t more)
{
    uint64_t mixed = (so_far ^ more) * 0x9E3779B97F4A7C15U;
    return (mixed ^ mixed >> 29) + 1;
}

static uint64_t digest_of(const Meaning *meaning)
{
    if (meaning->input.kind == INPUT_PAIR)
        return digest(digest(0, meaning->input.x), meaning->input.y);
    Position position = input_position(&meaning->input);
    return digest(digest(digest(0, meaning->first), position.marks[0]), position.marks[1]);
}

/* A row of a log has one move, or at most the four numbers of "game,step,row,col". */
static unsigned kind_of(const Profile *profile, const ParsedCase *parsed)
{
    const WrittenMoves *moves = &parsed->moves;
    if (parsed->fault || parsed->is_pair)
        return parsed->is_pair ? HAS_PAIRS : 0;
    const WrittenBoard *board = &parsed->board;
    unsigned kind = parsed->is_board && board->has_gap ? HAS_GAP : 0;
    if (parsed->is_board && (board->cells[SYMBOL_BLANK] || board->cells[SYMBOL_ZERO]))
        kind |= HAS_EMPTY_CELL;
    if (!parsed->is_moves && !parsed->is_numbers)
        return kind | HAS_LETTERS | (board->numbered ? HAS_NUMBERED_CELLS : 0) |
               (board->has_b && !board->in_rows ? HAS_UCI_BOARD : 0);
    kind |= parsed->is_board ? HAS_NUMBERS | HAS_NUMBER_FOR_EACH_CELL : 0;
    if (!parsed->is_moves || moves->count == 0)
        return kind ? kind : HAS_EMPTY_GAME;
    int in_log = moves->style == STYLE_CELLS && profile->usual_width > 1 ? 4 : 2;
    kind |= moves->count > (moves->run_together ? 1 : in_log) ? HAS_LONG_GAME : 0;
    if (parsed->is_numbers)
        return kind | HAS_NUMBERS | (moves->run_together ? 0 : HAS_LIST);
    return kind | (moves->style == STYLE_SQUARES ? HAS_SQUARES : HAS_COORDINATES);
}

/* A move into a full column does not tell against a base: it is the very fault that is looked for,
 * and the column beside it is nearly always open. */
static void tally_move(const Pass *pass, Position position, FileFormat *format)
{
    const Notation *notation = &pass->reader->notation;
    int cell = written_cell(notation, &pass->move, 0, format->convention, position_taken(position));
    bool is_column = notation->game->gravity && pass->move.style == STYLE_CELLS;
    format->moves[is_column && cell != OFF_BOARD
                      ? MOVE_LEGAL
                      : rules_check_move(notation->game, position, OUTCOME_PENDING, cell)]++;
    format->digest = digest(format->digest, (uint64_t)cell);
}

/* Adds a case to the formats of one layout. The coding matters only to a list of numbers, and the
 * base only to a game, so most cases are replayed once or twice and the replays are reused. */
static void tally_case(const Pass *pass, const RowCase *found, FileFormat *formats)
{
    const ParsedCase *parsed = &found->parsed;

    /* Dates and measurements are mostly digits too, but have neither marks nor brackets. */
    bool foreign = parsed->fault &&
                   (span_length(span_trim(found->text)) <= 2 || !resembles_case(found->text) ||
                    (!span_has(found->text, "XOxo[(") && span_has(found->text, ".-/:")));
    bool by_coding = parsed->is_numbers;
    unsigned kind = kind_of(&pass->reader->profile, parsed);
    NumberConvention first = formats->convention;
    struct {
        Fit fit;
        Meaning meaning;
        uint64_t digest;
    } replays[CODINGS + 1], *replay;
    for (FileFormat *format = formats; format < formats + pass->convention_count; format++) {
        NumberConvention convention = format->convention;
        bool by_base = parsed->is_moves && (!by_coding || convention.coding == AS_GAMES);
        replay = &replays[by_coding ? convention.coding : AS_GAMES];
        Meaning *meaning = &replay->meaning;
        if ((by_coding || convention.coding == first.coding) &&
            (by_base || convention.base == first.base)) {
            replay->fit =
                convention_apply(&pass->reader->notation, convention, parsed, meaning, NULL);
            replay->digest = replay->fit == FIT_VALID ? digest_of(meaning) : 0;
        }
        format->kinds |= kind & ~(unsigned)(convention.coding == AS_GAMES ? HAS_CODES : HAS_CELLS);
        format->turns[meaning->finding]++;
        format->digest = digest(format->digest, replay->digest);
        if (replay->fit != FIT_VALID) {
            format->invalid++;
            format->unreadable += replay->fit == FIT_UNREADABLE;
            format->foreign += foreign;
            format->floating += meaning->floats;
            continue;
        }
        format->results |= 1U << meaning->result;
        format->starts[meaning->first]++;
        format->moves[MOVE_TAKEN] += (uint64_t)meaning->refused_tries;
        if (pass->move.count && meaning->result == OUTCOME_PENDING)
            tally_move(pass, parsed->is_pair ? (Position){0} : input_position(&meaning->input),
                       format);
    }
}

static bool tally_row(void *context, const Row *row, Error *error)
{
    (void)error;
    Pass *pass = context;
    Reader *reader = pass->reader;
    RowCase found;
    reader->rows++;
    labels_tally(&reader->labels, reader->notation.game, row);
    labels_tally(&reader->value_labels, reader->notation.game, row);
    if (reader->move.layout.count) {
        bool read = chosen_move_read(reader, row, &found, &pass->move);
        reader->move.moves += read && pass->move.count;
        reader->move.non_moves += !read;
        reader->move.above_one +=
            pass->move.count == 1 ? pass->move.numbers[0] > 1 : pass->move.count > 1;
    }
    for (int i = pass->first; i < reader->format_count; i += pass->convention_count) {
        layout_read(reader, &reader->formats[i].layout, row, &found);
        tally_case(pass, &found, &reader->formats[i]);
    }
    return true;
}

/* Whether the header names the first two columns of a board with gravity so. */
static bool is_headed(const Reader *reader, const char *first, const char *second)
{
    const Layout *layout = reader->layouts;
    return reader->notation.game->gravity &&
           layout->count == shape_cells(reader->notation.game->shape) &&
           strcasecmp(reader->container.columns[layout->columns[0]].name, first) == 0 &&
           strcasecmp(reader->container.columns[layout->columns[1]].name, second) == 0;
}

/* An invalid case costs 2 and an unusual format 3, so that one wins only if it saves two cases.
 * Otherwise "1 1 1 2 2 0 2 0 0", where O moved after X had won, would be made legal by swapping the
 * players. */
static bool is_better(const Reader *reader, const FileFormat *a, const FileFormat *b)
{
    if (a->invalid != b->invalid || a->is_usual != b->is_usual)
        return 2 * a->invalid + 3U * !a->is_usual < 2 * b->invalid + 3U * !b->is_usual;
    if (illegal_moves(a) != illegal_moves(b))
        return illegal_moves(a) < illegal_moves(b);
    if (a->unreadable != b->unreadable)
        return a->unreadable < b->unreadable;

    /* Columns count from 1 unless something shows otherwise. */
    if (b->kinds & HAS_CELLS)
        return reader->notation.game->gravity && (a->kinds & HAS_CELLS) &&
               a->convention.base > b->convention.base;

    /* Whoever gives a base means games. So do numbers that fit nothing, unless some list is as long
     * as a board. */
    return (a->kinds & HAS_CELLS) &&
           (reader->base != ANY_BASE || !(a->kinds & HAS_NUMBER_FOR_EACH_CELL));
}

/* Adds the formats that have this order to those that are chosen from. */
static bool try_order(Reader *reader, BoardOrder order, Error *error)
{
    Pass pass = {.reader = reader, .first = reader->format_count};
    bool coded = reader->notation.game->kind == GAME_BOARD && !reader->notation.has_marks;
    int last_base = reader->base == ANY_BASE ? 1 : reader->base;
    for (int i = 0; i < reader->layout_count; i++)
        for (int base = MAX(reader->base, 0); base <= last_base; base++)
            for (int coding = coded ? 0 : AS_GAMES; coding <= AS_GAMES; coding++)
                reader->formats[reader->format_count++] =
                    (FileFormat){.layout = reader->layouts[i], .convention = {base, coding, order}};
    pass.convention_count = (reader->format_count - pass.first) / reader->layout_count;
    reader->rows = 0;
    if (!container_each(&reader->container, tally_row, &pass, reader->progress, error))
        return false;
    reader->chosen = reader->formats;
    for (FileFormat *format = reader->formats; format < reader->formats + reader->format_count;
         format++) {
        NumberConvention convention = format->convention;
        format->is_usual =
            (convention.coding < COMMON_CODINGS || convention.coding == AS_GAMES) &&
            (convention.order == reader->formats->convention.order ||
             (convention.order == COLUMNS_FROM_BOTTOM && (format->kinds & HAS_UCI_BOARD)));
        if (is_better(reader, format, reader->chosen))
            reader->chosen = format;
    }
    return true;
}

/* With gravity a board shows which way up it is, so other orders are tried if some board floats. */
static bool try_orders(Reader *reader, Error *error)
{
    reader->format_count = 0;
    if (reader->options.has_order)
        return try_order(reader, reader->options.order, error);
    if (is_headed(reader, "a1", "a2"))
        return try_order(reader, COLUMNS_FROM_BOTTOM, error);
    return try_order(reader, ROWS_FROM_TOP, error) &&
           (!reader->chosen->floating || (try_order(reader, ROWS_FROM_BOTTOM, error) &&
                                          try_order(reader, COLUMNS_FROM_BOTTOM, error)));
}

bool choose_format(Reader *reader, Error *error)
{
    const ReaderOptions *options = &reader->options;
    Notation *notation = &reader->notation;
    bool has_turn = reader->fixed_turn != SYMBOL_BLANK || reader->turn != NO_COLUMN;
    bool either = !options->has_first && (has_turn || is_headed(reader, "pos_01", "pos_02"));
    notation->first_mover = options->has_first ? options->first : FIRST_X;
    notation->first = either ? FIRST_EITHER : notation->first_mover;
    if (!try_orders(reader, error))
        return false;

    /* In Kaggle's games of Connect Four either side starts, which shows without a header too. */
    uint64_t started_by_o = reader->chosen->turns[TURN_NEEDS_O_FIRST];
    either = notation->game->gravity && !options->has_first && started_by_o >= FEW &&
             4 * started_by_o >= reader->rows;
    if (either)
        notation->first = FIRST_EITHER;

    /* Among boards such as "X23456789", "123456789" is the empty one and not a game. */
    bool numbered =
        (reader->chosen->kinds & HAS_NUMBERED_CELLS) && (reader->chosen->kinds & HAS_NUMBERS);
    notation->numbered_cells |= numbered;
    return !(either || numbered) || try_orders(reader, error);
}
