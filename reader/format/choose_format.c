#include "reader/format/format.h"

#include <inttypes.h>

enum { MAX_CONVENTIONS = 2 * (CODINGS + 1) };

typedef struct {
    const Notation *notation;
    const Layouts *layouts;
    const Annotations *annotations;
    int move_cells[2]; /* of the move that the current row chooses, by base */
    int convention_count;
    NumberConvention conventions[MAX_CONVENTIONS]; /* in order of preference */
    Tally tallies[MAX_LAYOUTS][MAX_CONVENTIONS];
    unsigned kinds[MAX_LAYOUTS];
    FormatChoice *choice;
} FormatChooser;

typedef struct {
    Fit fit;
    TurnFinding finding;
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
    CaseDigest digested = {.fit = fit, .finding = meaning.finding, .result = OUTCOME_COUNT};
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
    return parsed->is_pair ? HAS_PAIRS : HAS_LETTERS;
}

/* Dates and measurements are mostly digits too, but have neither marks nor brackets. */
static bool is_damaged_case(Span text)
{
    return span_length(span_trim(text)) > 2 && resembles_case(text) &&
           (span_has(text, "XOxo[(") || !span_has(text, ".-/:"));
}

/* The conventions are listed by base and then by coding. Each reuses the digest of an earlier one
 * that agrees with it, so most cases are replayed only once or twice. */
static void tally_case(const FormatChooser *chooser, Span text, const ParsedCase *parsed,
                       Tally *tallies)
{
    bool foreign = parsed->fault && !is_damaged_case(text);
    const NumberConvention *conventions = chooser->conventions;
    CaseDigest digests[MAX_CONVENTIONS];
    for (int i = 0; i < chooser->convention_count; i++) {
        int like =
            i > CODINGS && conventions_agree(conventions[i], conventions[i - CODINGS - 1], parsed)
                ? i - CODINGS - 1
            : i > 0 && conventions_agree(conventions[i], conventions[i - 1], parsed) ? i - 1
                                                                                     : i;
        digests[i] =
            like < i ? digests[like] : digest_case(chooser->notation, conventions[i], parsed);
        tallies[i].invalid += digests[i].fit != FIT_VALID;
        tallies[i].unreadable += digests[i].fit == FIT_UNREADABLE;
        tallies[i].foreign += foreign;
        tallies[i].turns[digests[i].finding]++;
        int cell = chooser->move_cells[conventions[i].base];
        if (cell != NO_MOVE && digests[i].result == OUTCOME_PENDING)
            tallies[i].illegal_moves += cell == OFF_BOARD || has_cell(digests[i].taken, cell);
        tallies[i].results = digest(tallies[i].results, digests[i].result);
        tallies[i].positions = digest(tallies[i].positions, digests[i].position);
    }
}

static bool tally_row(void *context, const Row *row, Error *error)
{
    (void)error;
    FormatChooser *chooser = context;
    FormatChoice *choice = chooser->choice;
    const Annotations *annotations = chooser->annotations;
    CaseText text;
    choice->rows++;
    if (annotations->label != NO_COLUMN && !choice->has_labels)
        choice->has_labels = label_results(column_field(row, annotations->label));
    if (annotations->value_label != NO_COLUMN && !choice->has_value_labels)
        choice->has_value_labels = label_values(column_field(row, annotations->value_label));
    if (annotations->move.count) {
        bool read =
            chosen_move_read(annotations, chooser->notation, row, &text, chooser->move_cells);
        choice->moves += read && chooser->move_cells[0] != NO_MOVE;
        choice->non_moves += !read;
    }
    for (int i = 0; i < chooser->layouts->count; i++) {
        ParsedCase parsed;
        (void)annotated_read(&chooser->layouts->items[i], annotations, chooser->notation, row,
                             &text, &parsed);
        chooser->kinds[i] |= kind_of(&parsed);
        tally_case(chooser, text.text, &parsed, chooser->tallies[i]);
    }
    return true;
}

static void list_conventions(FormatChooser *chooser, int base)
{
    bool coded = chooser->notation->game->kind == GAME_BOARD && !chooser->notation->has_marks;
    for (int from = MAX(base, 0); from <= (base == ANY_BASE ? 1 : base); from++)
        for (int coding = coded ? 0 : AS_GAMES; coding <= AS_GAMES; coding++)
            chooser->conventions[chooser->convention_count++] = (NumberConvention){from, coding};
}

typedef struct {
    FileFormat format;
    const Tally *tally;
    uint64_t cost;
} FormatCandidate;

/* An invalid case costs 2 and a rare coding costs 3. A rare coding therefore wins only if it saves
 * two cases, and never ties with a common one. Otherwise "1 1 1 2 2 0 2 0 0", where O moved after
 * X had won, would be made legal by swapping the players. */
static FormatCandidate candidate_at(const FormatChooser *chooser, int index)
{
    int layout = index / chooser->convention_count;
    int place = index % chooser->convention_count;
    NumberConvention convention = chooser->conventions[place];
    const Tally *tally = &chooser->tallies[layout][place];
    bool rare = convention.coding >= COMMON_CODINGS && convention.coding != AS_GAMES;
    return (FormatCandidate){{chooser->layouts->items[layout], convention, chooser->kinds[layout]},
                             tally,
                             2 * tally->invalid + (rare ? 3 : 0)};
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

typedef struct {
    const Container *container;
    const Annotations *annotations;
    const FileFormat *sides[2];
} Disagreement;

static ShortText outcome_in(const Disagreement *disagreement, const FileFormat *side,
                            const Row *row)
{
    const Notation *notation = disagreement->container->notation;
    CaseText text;
    ParsedCase parsed;
    Meaning meaning;
    (void)annotated_read(&side->layout, disagreement->annotations, notation, row, &text, &parsed);
    if (convention_apply(notation, side->convention, &parsed, &meaning, NULL) != FIT_VALID)
        return short_text("Invalid");
    return parsed.is_pair ? short_text("[%" PRIu64 ",%" PRIu64 "]", parsed.x, parsed.y)
                          : short_text("%s", outcome_name(notation->game, meaning.result));
}

static bool fail_at_difference(void *context, const Row *row, Error *error)
{
    const Disagreement *disagreement = context;
    const Container *container = disagreement->container;
    const FileFormat *const *sides = disagreement->sides;
    ShortText first = outcome_in(disagreement, sides[0], row);
    ShortText second = outcome_in(disagreement, sides[1], row);
    return strcmp(first.text, second.text) == 0 ||
           FAIL(error,
                "%s can be read in two ways: %s %" PRIu64 " is %s with %s, and %s with %s; "
                "give the one that is meant",
                container->source.name, container_place(container), row->line, first.text,
                format_options(container, sides[0], sides[1]).text, second.text,
                format_options(container, sides[1], sides[0]).text);
}

static bool is_better(const FormatCandidate *a, const FormatCandidate *b)
{
    if (a->cost != b->cost)
        return a->cost < b->cost;
    if (a->tally->illegal_moves != b->tally->illegal_moves)
        return a->tally->illegal_moves < b->tally->illegal_moves;
    if (a->tally->unreadable != b->tally->unreadable)
        return a->tally->unreadable < b->tally->unreadable;

    /* Numbers that fit nothing are reported as games, unless some list is as long as a board. */
    return a->format.convention.coding == AS_GAMES && b->format.convention.coding != AS_GAMES &&
           (a->format.kinds & (HAS_NUMBERS | HAS_NUMBER_FOR_EACH_CELL)) == HAS_NUMBERS;
}

static bool choose(Container *container, const FormatChooser *chooser, bool base_given,
                   const Progress *progress, Error *error)
{
    FormatChoice *choice = chooser->choice;
    int count = chooser->layouts->count * chooser->convention_count;
    FormatCandidate best = candidate_at(chooser, 0);
    for (int i = 1; i < count; i++) {
        FormatCandidate candidate = candidate_at(chooser, i);
        bool asked_for = base_given && candidate.format.convention.coding == AS_GAMES &&
                         best.format.convention.coding != AS_GAMES;
        if (is_better(&candidate, &best) || (asked_for && !is_better(&best, &candidate)))
            best = candidate;
    }
    choice->chosen = best.format;
    choice->tally = *best.tally;
    for (int i = 0; i < count; i++) {
        FormatCandidate rival = candidate_at(chooser, i);
        bool overruled = base_given && choice->chosen.convention.coding == AS_GAMES &&
                         rival.format.convention.coding != AS_GAMES;
        if (rival.cost != best.cost || rival.tally->illegal_moves != best.tally->illegal_moves ||
            overruled)
            continue;
        choice->doubts_moves |=
            choice->moves && rival.format.convention.base != best.format.convention.base;
        if (rival.tally->results != best.tally->results) {
            Disagreement disagreement = {
                container, chooser->annotations, {&choice->chosen, &rival.format}};
            return container_each(container, fail_at_difference, &disagreement, progress, error) &&
                   FAIL(error, "%s changed while it was being read", container->source.name);
        }
        if (rival.tally->positions != best.tally->positions && !choice->has_alternative) {
            choice->has_alternative = true;
            choice->alternative = rival.format;
        }
    }
    return true;
}

bool choose_format(Container *container, const Layouts *layouts, int base,
                   const Annotations *annotations, FormatChoice *choice, const Progress *progress,
                   Error *error)
{
    *choice = (FormatChoice){0};
    FormatChooser chooser = {.notation = container->notation,
                             .layouts = layouts,
                             .annotations = annotations,
                             .move_cells = {NO_MOVE, NO_MOVE},
                             .choice = choice};
    list_conventions(&chooser, base);
    return container_each(container, tally_row, &chooser, progress, error) &&
           choose(container, &chooser, base != ANY_BASE, progress, error);
}
