#include "reader/choose_format.h"

#include <inttypes.h>

#include "reader/labels.h"

enum { MAX_READINGS = 2 * (CODINGS + 1) };

/* The digests stand for all the results and all the positions, so that memory stays constant. */
typedef struct {
    uint64_t invalid, foreign;
    uint64_t results, positions;
} Tally;

typedef struct {
    const Notation *notation;
    const Layouts *layouts;
    int label;
    int reading_count;
    Reading readings[MAX_READINGS]; /* in order of preference */
    Tally tallies[MAX_LAYOUTS][MAX_READINGS];
    unsigned kinds[MAX_LAYOUTS];
    Survey *survey;
} Surveyor;

typedef struct {
    Fit fit;
    uint64_t result, position;
} Verdict;

static uint64_t digest(uint64_t so_far, uint64_t more)
{
    uint64_t mixed = (so_far ^ more) * 0x9E3779B97F4A7C15U;
    return (mixed ^ mixed >> 29) + 1;
}

/* Who wins a pair is not known here, so different pairs count as different results. */
static Verdict verdict_of(const Notation *notation, Reading reading, const Draft *draft)
{
    Meaning meaning;
    Verdict verdict = {reading_apply(notation, reading, draft, &meaning, NULL), OUTCOME_COUNT, 0};
    if (verdict.fit == FIT_VALID && draft->is_pair) {
        verdict.result = digest(digest(0, draft->x), draft->y);
    } else if (verdict.fit == FIT_VALID) {
        Position position = input_position(&meaning.input);
        verdict.result = meaning.result;
        verdict.position = digest(digest(0, position.marks[0]), position.marks[1]);
    }
    return verdict;
}

static unsigned kind_of(const Draft *draft)
{
    if (draft->fault)
        return 0;
    if (draft_is_numbers(draft))
        return HAS_NUMBERS;
    if (draft->is_moves)
        return draft->moves.style == STYLE_SQUARES ? HAS_SQUARES : HAS_COORDINATES;
    return draft->is_pair ? HAS_PAIRS : HAS_LETTERS;
}

/* The readings of one base lie together, so most drafts are read just once or twice. */
static void tally_draft(const Surveyor *surveyor, const Draft *draft, Tally *tallies)
{
    const Reading *readings = surveyor->readings;
    Verdict verdicts[MAX_READINGS];
    for (int i = 0; i < surveyor->reading_count; i++) {
        int like = i > CODINGS && readings_agree(readings[i], readings[i - CODINGS - 1], draft)
                       ? i - CODINGS - 1
                   : i > 0 && readings_agree(readings[i], readings[i - 1], draft) ? i - 1
                                                                                  : i;
        verdicts[i] =
            like < i ? verdicts[like] : verdict_of(surveyor->notation, readings[i], draft);
        tallies[i].invalid += verdicts[i].fit != FIT_VALID;
        tallies[i].foreign += verdicts[i].fit == FIT_FOREIGN;
        tallies[i].results = digest(tallies[i].results, verdicts[i].result);
        tallies[i].positions = digest(tallies[i].positions, verdicts[i].position);
    }
}

static bool tally_row(void *context, const Row *row, Error *error)
{
    (void)error;
    Surveyor *surveyor = context;
    Survey *survey = surveyor->survey;
    if (surveyor->label != NO_COLUMN && !survey->has_labels)
        survey->has_labels = label_is_known(column_field(row, surveyor->label));
    for (int i = 0; i < surveyor->layouts->count; i++) {
        CaseText text;
        Draft draft;
        (void)layout_read(&surveyor->layouts->items[i], surveyor->notation, row, &text, &draft);
        surveyor->kinds[i] |= kind_of(&draft);
        tally_draft(surveyor, &draft, surveyor->tallies[i]);
    }
    return true;
}

static void list_readings(Surveyor *surveyor, int base)
{
    bool coded = surveyor->notation->game->kind == GAME_BOARD && !surveyor->notation->has_marks;
    for (int from = MAX(base, 0); from <= (base == ANY_BASE ? 1 : base); from++)
        for (int coding = coded ? 0 : AS_GAMES; coding <= AS_GAMES; coding++)
            surveyor->readings[surveyor->reading_count++] = (Reading){from, coding};
}

typedef struct {
    Interpretation interpretation;
    const Tally *tally;
    uint64_t cost;
} Candidate;

/* A rare coding must save two cases, or it would make one impossible board legal by swapping its
 * players. The half in its handicap keeps it from tying with a common one. */
static Candidate candidate_at(const Surveyor *surveyor, int index)
{
    int layout = index / surveyor->reading_count;
    int place = index % surveyor->reading_count;
    Reading reading = surveyor->readings[place];
    const Tally *tally = &surveyor->tallies[layout][place];
    bool rare = reading.coding >= COMMON_CODINGS && reading.coding != AS_GAMES;
    return (Candidate){{surveyor->layouts->items[layout], reading, surveyor->kinds[layout]},
                       tally,
                       2 * tally->invalid + (rare ? 3 : 0)};
}

LayoutName interpretation_options(const Container *container, const Interpretation *one,
                                  const Interpretation *other)
{
    LayoutName options = {""};
    Reading reading = one->reading;
    bool numbers = one->kinds & HAS_NUMBERS;
    bool counts = (one->kinds & HAS_COORDINATES) || (numbers && reading.coding == AS_GAMES);
    if (!same_columns(&one->layout, &other->layout)) {
        int width = other->layout.count ? other->layout.columns[other->layout.count - 1] + 1 : 0;
        Layout all = {.count = MIN(MAX(width, (int)other->layout.width), MAX_CELLS)};
        for (int i = 0; i < all.count; i++)
            all.columns[i] = (uint8_t)i;
        TEXT_SET(options.text, "--column %s",
                 layout_name(container, one->layout.count ? &one->layout : &all).text);
    } else if (numbers && reading.coding != other->reading.coding && reading.coding != AS_GAMES) {
        TEXT_SET(options.text, "--marks %s", coding_name(reading.coding).text);
    } else if (counts) {
        TEXT_SET(options.text, "--base %d", reading.base);
    }
    return options;
}

typedef struct {
    const Container *container;
    const Interpretation *sides[2];
} Dispute;

static Word outcome_in(const Notation *notation, const Interpretation *side, const Row *row)
{
    CaseText text;
    Draft draft;
    Meaning meaning;
    (void)layout_read(&side->layout, notation, row, &text, &draft);
    if (reading_apply(notation, side->reading, &draft, &meaning, NULL) != FIT_VALID)
        return word("Invalid");
    return draft.is_pair ? word("[%" PRIu64 ",%" PRIu64 "]", draft.x, draft.y)
                         : word("%s", outcome_name(notation->game, meaning.result));
}

static bool fail_at_difference(void *context, const Row *row, Error *error)
{
    const Dispute *dispute = context;
    const Container *container = dispute->container;
    const Interpretation *const *sides = dispute->sides;
    Word first = outcome_in(container->notation, sides[0], row);
    Word second = outcome_in(container->notation, sides[1], row);
    return strcmp(first.text, second.text) == 0 ||
           FAIL(error,
                "%s can be read in two ways: %s %" PRIu64 " is %s with %s, and %s with %s; "
                "give the one that is meant",
                container->source.name, container_place(container), row->line, first.text,
                interpretation_options(container, sides[0], sides[1]).text, second.text,
                interpretation_options(container, sides[1], sides[0]).text);
}

static bool is_better(const Candidate *a, const Candidate *b)
{
    return a->cost != b->cost ? a->cost < b->cost : a->tally->foreign < b->tally->foreign;
}

static bool choose(Container *container, const Surveyor *surveyor, bool base_given,
                   const Progress *progress, Error *error)
{
    Survey *survey = surveyor->survey;
    int count = surveyor->layouts->count * surveyor->reading_count;
    Candidate best = candidate_at(surveyor, 0);
    for (int i = 1; i < count; i++) {
        Candidate candidate = candidate_at(surveyor, i);
        bool asked_for = base_given && candidate.interpretation.reading.coding == AS_GAMES &&
                         best.interpretation.reading.coding != AS_GAMES;
        if (is_better(&candidate, &best) || (asked_for && !is_better(&best, &candidate)))
            best = candidate;
    }
    survey->chosen = best.interpretation;
    for (int i = 0; i < count; i++) {
        Candidate rival = candidate_at(surveyor, i);
        bool overruled = base_given && survey->chosen.reading.coding == AS_GAMES &&
                         rival.interpretation.reading.coding != AS_GAMES;
        if (rival.cost != best.cost || overruled)
            continue;
        if (rival.tally->results != best.tally->results) {
            Dispute dispute = {container, {&survey->chosen, &rival.interpretation}};
            return container_each(container, fail_at_difference, &dispute, progress, error) &&
                   FAIL(error, "%s changed while it was being read", container->source.name);
        }
        if (rival.tally->positions != best.tally->positions && !survey->has_twin) {
            survey->has_twin = true;
            survey->twin = rival.interpretation;
        }
    }
    return true;
}

bool survey_take(Container *container, const Layouts *layouts, int base, int label, Survey *survey,
                 const Progress *progress, Error *error)
{
    *survey = (Survey){0};
    Surveyor surveyor = {
        .notation = container->notation, .layouts = layouts, .label = label, .survey = survey};
    list_readings(&surveyor, base);
    return container_each(container, tally_row, &surveyor, progress, error) &&
           choose(container, &surveyor, base != ANY_BASE, progress, error);
}
