#include "reader/format/format.h"

#include <inttypes.h>

enum { MAX_CONVENTIONS = 2 * (CODINGS + 1) };

typedef struct {
    Reader *reader;
    WrittenMoves move; /* the one that the current row chooses */
    int count, convention_count;
    FileFormat formats[MAX_LAYOUTS * MAX_CONVENTIONS]; /* by layout, then base, then coding */
    const FileFormat *rival; /* a format that ties with the chosen one, but has other results */
    bool lacks_base;         /* one ties with it whose games are a column further left */
} FormatChooser;

typedef struct {
    Fit fit;
    TurnFinding finding;
    bool floats;
    uint64_t result, position;
    Marks taken;
} CaseDigest;

static uint64_t digest(uint64_t so_far, uint64_t more)
{
    uint64_t mixed = (so_far ^ more) * 0x9E3779B97F4A7C15U;
    return (mixed ^ mixed >> 29) + 1;
}

/* Who wins a pair is not known here, so different pairs count as different results. */
static CaseDigest digest_case(const Notation *notation, NumberConvention convention,
                              const ParsedCase *parsed)
{
    Meaning meaning;
    Fit fit = convention_apply(notation, convention, parsed, &meaning, NULL);
    CaseDigest digested = {
        .fit = fit, .finding = meaning.finding, .floats = meaning.floats, .result = OUTCOME_COUNT};
    if (digested.fit == FIT_VALID && parsed->is_pair) {
        digested.result = digest(digest(0, parsed->x), parsed->y);
    } else if (digested.fit == FIT_VALID) {
        Position position = input_position(&meaning.input);
        digested.result = meaning.result;
        digested.taken = position_taken(position);
        digested.position = digest(digest(0, position.marks[0]), position.marks[1]);
    }
    return digested;
}

static unsigned kind_of(const ParsedCase *parsed)
{
    if (parsed->fault)
        return 0;
    if (parsed_is_numbers(parsed))
        return HAS_NUMBERS | (parsed->is_board ? HAS_NUMBER_FOR_EACH_CELL : 0);
    if (parsed->is_moves && parsed->moves.count == 0)
        return HAS_EMPTY_GAME;
    if (parsed->is_board && parsed->board.numbered)
        return HAS_LETTERS | HAS_NUMBERED_CELLS;
    if (parsed->is_moves)
        return parsed->moves.style == STYLE_SQUARES ? HAS_SQUARES : HAS_COORDINATES;
    if (parsed->is_pair)
        return HAS_PAIRS;
    return HAS_LETTERS | (parsed->board.has_b && !parsed->board.in_rows ? HAS_UCI_BOARD : 0);
}

/* A row of a log has one move, or at most the four numbers of "game,step,row,col". */
static bool is_long_game(const ParsedCase *parsed)
{
    return parsed->is_moves && parsed->moves.count > (parsed->moves.style == STYLE_CELLS ? 4 : 2);
}

/* Dates and measurements are mostly digits too, but have neither marks nor brackets. */
static bool is_damaged_case(Span text)
{
    return span_length(span_trim(text)) > 2 && resembles_case(text) &&
           (span_has(text, "XOxo[(") || !span_has(text, ".-/:"));
}

/* Columns that are run together count from 1, as people write them. A list of them may as well
 * come from a program that counts from 0, and a shift by one column changes a game's value. */
static bool needs_base(const Reader *reader, const ParsedCase *parsed, const CaseDigest *digested)
{
    return reader->notation.game->gravity && parsed_is_numbers(parsed) && parsed->is_moves &&
           !parsed->moves.run_together && digested->fit == FIT_VALID &&
           (digested->result == OUTCOME_PENDING || reader->options.needs_games);
}

/* Whether a chosen move tells against a base. One into a full column does not: it is the very fault
 * that is looked for, and the column beside it is nearly always open. */
static bool misfits(const Notation *notation, const WrittenMoves *move, int base, Marks taken)
{
    int cell = chosen_cell(notation, move, base, taken);
    if (cell == NO_MOVE || (notation->game->gravity && move->style == STYLE_CELLS))
        return cell == OFF_BOARD;
    return rules_check_move(notation->game, (Position){{taken, 0}}, OUTCOME_PENDING, cell) !=
           MOVE_LEGAL;
}

/* Adds a case to the formats of one layout. The coding matters only to a list of numbers, and the
 * base only to a game, so most cases are replayed once or twice and their digests are reused. */
static void tally_case(const FormatChooser *chooser, const RowCase *found, FileFormat *formats)
{
    const Notation *notation = &chooser->reader->notation;
    const ParsedCase *parsed = &found->parsed;
    bool foreign = parsed->fault && !is_damaged_case(found->text);
    bool by_coding = parsed_is_numbers(parsed);
    unsigned kind = kind_of(parsed) | (is_long_game(parsed) ? HAS_LONG_GAME : 0);
    if (notation->game->gravity && by_coding && parsed->is_moves)
        kind |= HAS_COLUMNS;
    NumberConvention first = formats->convention;
    CaseDigest digests[CODINGS + 1] = {0};
    for (int i = 0; i < chooser->convention_count; i++) {
        NumberConvention convention = formats[i].convention;
        bool by_base = parsed->is_moves && (!by_coding || convention.coding == AS_GAMES);
        CaseDigest *digested = &digests[by_coding ? convention.coding : AS_GAMES];
        if ((by_coding || convention.coding == first.coding) &&
            (by_base || convention.base == first.base))
            *digested = digest_case(notation, convention, parsed);
        bool finished = digested->fit == FIT_VALID && digested->result != OUTCOME_PENDING;
        formats[i].kinds |= kind | (finished ? HAS_FINISHED_CASE : 0);
        Tally *tally = &formats[i].tally;
        tally->invalid += digested->fit != FIT_VALID;
        tally->unreadable += digested->fit == FIT_UNREADABLE;
        tally->foreign += foreign;
        tally->turns[digested->finding]++;
        tally->floating += digested->floats;
        tally->needing_base += needs_base(chooser->reader, parsed, digested);
        if (digested->result == OUTCOME_PENDING)
            tally->illegal_moves +=
                misfits(notation, &chooser->move, convention.base, digested->taken);
        tally->results = digest(tally->results, digested->result);
        tally->positions = digest(tally->positions, digested->position);
    }
}

static bool tally_row(void *context, const Row *row, Error *error)
{
    (void)error;
    FormatChooser *chooser = context;
    Reader *reader = chooser->reader;
    FormatChoice *choice = &reader->choice;
    const Annotations *annotations = &reader->annotations;
    RowCase found;
    choice->rows++;
    const Game *game = reader->notation.game;
    if (annotations->label != NO_COLUMN)
        label_column_add(&choice->labels, game, row_field(row, annotations->label), label_results);
    if (annotations->value_label != NO_COLUMN)
        label_column_add(&choice->value_labels, game, row_field(row, annotations->value_label),
                         label_values);
    if (annotations->move.count) {
        bool read = chosen_move_read(reader, row, &found, &chooser->move);
        choice->moves += read && chooser->move.count;
        choice->non_moves += !read;
    }
    for (int i = 0; i < chooser->count; i += chooser->convention_count) {
        annotated_read(reader, &chooser->formats[i].layout, row, &found);
        tally_case(chooser, &found, &chooser->formats[i]);
    }
    return true;
}

static void list_formats(FormatChooser *chooser)
{
    const Reader *reader = chooser->reader;
    bool coded = reader->notation.game->kind == GAME_BOARD && !reader->notation.has_marks;
    int last_base = reader->base == ANY_BASE ? 1 : reader->base;
    for (int i = 0; i < reader->layouts.count; i++)
        for (int base = MAX(reader->base, 0); base <= last_base; base++)
            for (int coding = coded ? 0 : AS_GAMES; coding <= AS_GAMES; coding++)
                chooser->formats[chooser->count++] =
                    (FileFormat){.layout = reader->layouts.items[i], .convention = {base, coding}};
    chooser->convention_count = chooser->count / reader->layouts.count;
}

LayoutName format_options(const Container *container, const FileFormat *one,
                          const FileFormat *other)
{
    LayoutName options = {""};
    NumberConvention convention = one->convention;
    bool numbers = one->kinds & HAS_NUMBERS;
    bool counts = (one->kinds & HAS_COORDINATES) || (numbers && convention.coding == AS_GAMES);
    if (!same_columns(&one->layout, &other->layout)) {
        int width = other->layout.count ? other->layout.columns[other->layout.count - 1] + 1 : 0;
        Layout all = {.count = MIN(MAX(width, (int)other->layout.width), MAX_CELLS)};
        for (int i = 0; i < all.count; i++)
            all.columns[i] = (uint8_t)i;
        TEXT_SET(options.text, "--column %s",
                 layout_name(container, one->layout.count ? &one->layout : &all).text);
    } else if (numbers && convention.coding != other->convention.coding &&
               convention.coding != AS_GAMES) {
        TEXT_SET(options.text, "--marks %s", coding_name(convention.coding).text);
    } else if (counts) {
        TEXT_SET(options.text, "--base %d", convention.base);
    }
    return options;
}

static ShortText outcome_in(const Reader *reader, const FileFormat *format, const Row *row)
{
    RowCase found;
    Meaning meaning;
    const ParsedCase *parsed = &found.parsed;
    annotated_read(reader, &format->layout, row, &found);
    if (convention_apply(&reader->notation, format->convention, parsed, &meaning, NULL) !=
        FIT_VALID)
        return short_text("Invalid");
    return parsed->is_pair ? short_text("[%" PRIu64 ",%" PRIu64 "]", parsed->x, parsed->y)
                           : short_text("%s", outcome_name(reader->notation.game, meaning.result));
}

static bool fail_at_difference(void *context, const Row *row, Error *error)
{
    const FormatChooser *chooser = context;
    const Reader *reader = chooser->reader;
    const Container *container = reader->container;
    const FileFormat *chosen = &reader->choice.chosen;
    ShortText first = outcome_in(reader, chosen, row);
    ShortText second = outcome_in(reader, chooser->rival, row);
    return strcmp(first.text, second.text) == 0 ||
           FAIL(error,
                "%s can be read in two ways: %s %" PRIu64 " is %s with %s, and %s with %s; "
                "give the one that is meant",
                container->source.name, reader->options.file ? "line" : "argument", row->line,
                first.text, format_options(container, chosen, chooser->rival).text, second.text,
                format_options(container, chooser->rival, chosen).text);
}

/* An invalid case costs 2 and a rare coding costs 3. A rare coding therefore wins only if it saves
 * two cases, and never ties with a common one. Otherwise "1 1 1 2 2 0 2 0 0", where O moved after
 * X had won, would be made legal by swapping the players. */
static uint64_t cost(const FileFormat *format)
{
    int coding = format->convention.coding;
    return 2 * format->tally.invalid + (coding >= COMMON_CODINGS && coding != AS_GAMES ? 3 : 0);
}

/* Whether `a` takes lists of numbers for games, and `b` takes them for boards. */
static bool is_games_against_boards(const FileFormat *a, const FileFormat *b)
{
    return a->convention.coding == AS_GAMES && b->convention.coding != AS_GAMES;
}

static bool is_better(const FileFormat *a, const FileFormat *b)
{
    if (cost(a) != cost(b))
        return cost(a) < cost(b);
    if (a->tally.illegal_moves != b->tally.illegal_moves)
        return a->tally.illegal_moves < b->tally.illegal_moves;
    if (a->tally.unreadable != b->tally.unreadable)
        return a->tally.unreadable < b->tally.unreadable;

    /* Columns count from 1 unless something shows otherwise. */
    if (format_has_columns(a) && format_has_columns(b))
        return a->convention.base > b->convention.base;

    /* Numbers that fit nothing are reported as games, unless some list is as long as a board. */
    return is_games_against_boards(a, b) &&
           (a->kinds & (HAS_NUMBERS | HAS_NUMBER_FOR_EACH_CELL)) == HAS_NUMBERS;
}

/* Whoever gives a base means games, so that settles a tie between games and boards. */
static void compare_formats(FormatChooser *chooser)
{
    FormatChoice *choice = &chooser->reader->choice;
    bool base_given = chooser->reader->base != ANY_BASE;
    const FileFormat *best = chooser->formats;
    const FileFormat *end = chooser->formats + chooser->count;
    for (const FileFormat *other = best + 1; other < end; other++)
        if (is_better(other, best) ||
            (base_given && is_games_against_boards(other, best) && !is_better(best, other)))
            best = other;
    choice->chosen = *best;
    for (const FileFormat *other = chooser->formats; other < end && !chooser->rival; other++) {
        if (cost(other) != cost(best) || other->tally.illegal_moves != best->tally.illegal_moves ||
            (base_given && is_games_against_boards(best, other)))
            continue;
        choice->doubts_moves |= choice->moves && !format_has_columns(best) &&
                                other->convention.base != best->convention.base;
        chooser->lacks_base |= format_has_columns(best) && best->tally.needing_base &&
                               format_has_columns(other) &&
                               other->convention.base != best->convention.base;
        if (other->tally.results != best->tally.results)
            chooser->rival = other;
        if (other->tally.positions != best->tally.positions && !choice->has_alternative) {
            choice->has_alternative = true;
            choice->alternative = *other;
        }
    }
}

bool choose_format(Reader *reader, const Progress *progress, Error *error)
{
    Container *container = reader->container;
    FormatChooser chooser = {.reader = reader};
    reader->choice = (FormatChoice){0};
    list_formats(&chooser);
    if (!container_each(container, tally_row, &chooser, progress, error))
        return false;
    compare_formats(&chooser);
    if (chooser.rival)
        return container_each(container, fail_at_difference, &chooser, progress, error) &&
               FAIL(error, "%s changed while it was being read", container->source.name);
    return !chooser.lacks_base ||
           FAIL(error,
                "%s can be read in two ways, whose values may differ: "
                "give --base 0 if the leftmost column is 0, or --base 1 if it is 1",
                container->source.name);
}
