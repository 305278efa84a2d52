/* Counting invalid cases cannot find the right column alone: one of small numbers is a flawless
 * file of one-move games. So the evidence is ranked, and only the layouts with the best kind of it
 * go on to be counted. */
#include "reader/guess_columns.h"

#include "reader/names.h"

typedef struct {
    const Container *container;
    const Game *game;
    const Profile *profile;
    int label;
    int width;
    bool named;
    int size; /* the fields of a board or a pair, at one to a column */
    Layouts *layouts;
} Proposer;

typedef bool ColumnTest(const Proposer *proposer, int column);

static Span name_of(const Proposer *proposer, int column)
{
    return span_of(proposer->named ? proposer->container->names.items[column] : "");
}

static const ColumnProfile *profile_of(const Proposer *proposer, int column)
{
    return &proposer->profile->columns[column];
}

static bool is_most(int count, int of)
{
    return 2 * count >= of;
}

static bool is_eligible(const Proposer *proposer, int column)
{
    const ColumnProfile *profile = profile_of(proposer, column);
    Span name = name_of(proposer, column);
    bool unnamed = proposer->named && span_has_only(name, "#");
    bool label = column == proposer->label || (proposer->label == LAST_COLUMN &&
                                               column + 1 == (int)proposer->profile->usual_width);
    return !label && !name_is_other(proposer->game, name) &&
           !(unnamed && profile->filled == profile->numbers);
}

static void propose(const Proposer *proposer, const uint8_t *columns, int count, bool open_ended)
{
    Layouts *layouts = proposer->layouts;
    if (layouts->count == MAX_LAYOUTS || count > MAX_CELLS) {
        layouts->overflowed = true;
        return;
    }
    Layout *layout = &layouts->items[layouts->count++];
    if (!proposer->named && columns[0] == 0 && count == (int)proposer->profile->usual_width) {
        *layout = (Layout){0}; /* the whole row, so that its punctuation may vary */
        return;
    }
    *layout = (Layout){.count = count,
                       .open_ended = open_ended,
                       .width = proposer->named ? 0 : proposer->profile->usual_width};
    memcpy(layout->columns, columns, (size_t)count);
}

static void propose_windows(const Proposer *proposer, const uint8_t *columns, int count, int size)
{
    for (int first = 0; first + size <= count; first++)
        propose(proposer, columns + first, size, false);
}

static void propose_each(const Proposer *proposer, ColumnTest *test)
{
    for (int column = 0; column < proposer->width; column++)
        if (is_eligible(proposer, column) && test(proposer, column))
            propose(proposer, &(uint8_t){(uint8_t)column}, 1, false);
}

/* Proposes each stretch of `size` neighbours that pass the test, or if `size` is 0, all of them. */
static void propose_runs(const Proposer *proposer, ColumnTest *test, int size)
{
    uint8_t run[MAX_FIELDS] = {0};
    int count = 0;
    int filled = 0;
    for (int column = 0; column <= proposer->width; column++) {
        if (column < proposer->width && is_eligible(proposer, column) && test(proposer, column)) {
            run[count++] = (uint8_t)column;
            filled += profile_of(proposer, column)->filled > 0;
            continue;
        }
        if (size && filled)
            propose_windows(proposer, run, count, size);
        else if (filled >= (proposer->named ? 3 : 2))
            propose(proposer, run, count, !proposer->named && column == proposer->width);
        count = filled = 0;
    }
}

static bool holds_cases(const Proposer *proposer, int column)
{
    const ColumnProfile *profile = profile_of(proposer, column);
    return profile->cases > 0 && is_most(profile->cases + profile->numbers, profile->filled);
}

static bool holds_long_cases(const Proposer *proposer, int column)
{
    const ColumnProfile *profile = profile_of(proposer, column);
    return holds_cases(proposer, column) && profile->parts < profile->filled;
}

static bool holds_numerals(const Proposer *proposer, int column)
{
    const ColumnProfile *profile = profile_of(proposer, column);
    return proposer->game->kind == GAME_BOARD && profile->numerals > 0 &&
           is_most(profile->numbers, profile->filled) &&
           !(profile->steps > 0 && is_most(profile->steps, profile->numbers));
}

static bool holds_cells(const Proposer *proposer, int column)
{
    const ColumnProfile *profile = profile_of(proposer, column);
    return is_most(proposer->game->kind == GAME_COINS ? profile->parts : profile->symbols,
                   profile->filled);
}

static bool holds_rows(const Proposer *proposer, int column)
{
    const ColumnProfile *profile = profile_of(proposer, column);
    return is_most(profile->board_rows, profile->filled);
}

static bool holds_parts(const Proposer *proposer, int column)
{
    const ColumnProfile *profile = profile_of(proposer, column);
    return is_most(profile->parts, profile->filled);
}

static bool is_named_for_cases(const Proposer *proposer, int column)
{
    return name_means_case(name_of(proposer, column));
}

static bool is_named_with_cases(const Proposer *proposer, int column)
{
    return is_named_for_cases(proposer, column) && profile_of(proposer, column)->cases > 0;
}

static bool is_named_with_numerals(const Proposer *proposer, int column)
{
    return is_named_for_cases(proposer, column) && holds_numerals(proposer, column);
}

/* Small numbers under "game" or "position" are a log with a move to a row, not one-move games. */
static bool is_named_without_doubt(const Proposer *proposer, int column)
{
    const ColumnProfile *profile = profile_of(proposer, column);
    return is_named_for_cases(proposer, column) &&
           (profile->numbers < profile->filled ||
            !span_is_any(name_leaf(name_of(proposer, column)), WORDS("game", "position")));
}

static bool is_foreign(const Proposer *proposer, int column)
{
    const ColumnProfile *profile = profile_of(proposer, column);
    return profile->filled > 0 && profile->parts + profile->board_rows == 0;
}

/* A family of V1 to V10 may end in its label. One in the middle that is spoilt stays in, to make
 * its rows invalid. */
static void propose_family(const Proposer *proposer, const Word *stem, const uint8_t *columns,
                           int count)
{
    bool moves = stem_means_moves(stem) && proposer->game->kind == GAME_BOARD;
    while (!moves && count > proposer->size && is_foreign(proposer, columns[count - 1]))
        count--;
    int cells = 0;
    int parts = 0;
    int rows = 0;
    for (int i = 0; i < count; i++) {
        cells += holds_cells(proposer, columns[i]);
        parts += holds_parts(proposer, columns[i]);
        rows += holds_rows(proposer, columns[i]);
    }
    bool board = proposer->game->kind == GAME_BOARD;
    if (!moves && count >= proposer->size && is_most(cells, count))
        propose_windows(proposer, columns, count, proposer->size);
    else if (board && (moves || (count == proposer->game->shape.rows && rows == count) ||
                       (count >= 3 && parts == count && cells < count)))
        propose(proposer, columns, count, false);
}

static void propose_families(const Proposer *proposer)
{
    Kinship kinships[MAX_FIELDS];
    for (int column = 0; column < proposer->width; column++)
        kinships[column] = is_eligible(proposer, column)
                               ? name_kinship(proposer->game, name_of(proposer, column))
                               : (Kinship){0};
    for (int first = 0; first < proposer->width; first++) {
        Word stem = kinships[first].stem;
        uint8_t family[MAX_FIELDS] = {0};
        int count = 0;
        for (int column = first; *stem.text && column < proposer->width; column++) {
            if (strcmp(kinships[column].stem.text, stem.text) != 0)
                continue;
            int place = count++;
            for (; place > 0 && kinships[family[place - 1]].rank > kinships[column].rank; place--)
                family[place] = family[place - 1];
            family[place] = (uint8_t)column;
            *kinships[column].stem.text = '\0';
        }
        if (count > 1)
            propose_family(proposer, &stem, family, count);
    }
}

/* Without names, a row is most often a case, perhaps with a label after it. */
static void propose_whole_row(const Proposer *proposer)
{
    const Profile *profile = proposer->profile;
    Layout layout = {.drops_words = 2 * profile->cases_with_words > profile->rows};
    int cases = profile->cases + (layout.drops_words ? profile->cases_with_words : 0);
    if (proposer->label == LAST_COLUMN || proposer->label + 1 == (int)profile->most_width) {
        layout.drops_field = true;
        cases = MAX(profile->cases_with_field, profile->cases_with_words);
    } else if (proposer->label != NO_COLUMN && !layout.drops_words) {
        return;
    }
    if (is_most(cases, profile->rows))
        proposer->layouts->items[proposer->layouts->count++] = layout;
}

/* A row that reads as a case may still be a board and one more cell-like field, or a game after
 * its number. */
static void propose_parts_of_row(const Proposer *proposer)
{
    const Profile *profile = proposer->profile;
    const Layout *whole = &proposer->layouts->items[0];
    uint8_t others[MAX_FIELDS] = {0};
    int count = 0;
    if ((int)profile->usual_width > proposer->size &&
        is_most(profile->widths[profile->usual_width], profile->rows))
        propose_runs(proposer, holds_cells, proposer->size);
    if (profile->rows < 3 || profile->columns[0].steps != profile->rows - 1 || whole->drops_words ||
        whole->drops_field)
        return;
    for (int column = 1; column < MIN(proposer->width, MAX_CELLS); column++)
        others[count++] = (uint8_t)column;
    if (count > 0)
        propose(proposer, others, count, true);
}

static void propose_by_rank(const Proposer *proposer)
{
    const int *count = &proposer->layouts->count;
    bool board = proposer->game->kind == GAME_BOARD;
    if (proposer->named) {
        propose_each(proposer, is_named_with_cases);
        propose_families(proposer);
    } else {
        propose_whole_row(proposer);
        if (*count && board)
            propose_parts_of_row(proposer);
    }
    if (!*count)
        propose_each(proposer, is_named_with_numerals);
    if (!*count) {
        propose_each(proposer, board ? holds_long_cases : holds_cases);
        propose_runs(proposer, holds_cells, proposer->size);
        if (board && proposer->game->shape.rows > 1)
            propose_runs(proposer, holds_rows, proposer->game->shape.rows);
    }
    if (!*count)
        propose_each(proposer, holds_numerals);
    if (!*count && board)
        propose_runs(proposer, holds_parts, 0);
    if (!*count)
        propose_each(proposer, is_named_without_doubt);
}

bool layouts_propose(const Container *container, const Profile *profile, int label,
                     Layouts *layouts, Error *error)
{
    const Game *game = container->notation->game;
    bool named = container->names.count > 0;
    Proposer proposer = {.container = container,
                         .game = game,
                         .profile = profile,
                         .label = label,
                         .width = (int)(named ? container->names.count : profile->most_width),
                         .named = named,
                         .size = game->kind == GAME_COINS ? 2 : shape_cells(game->shape),
                         .layouts = layouts};
    *layouts = (Layouts){0};
    propose_by_rank(&proposer);
    if (layouts->count == 0 && !layouts->overflowed &&
        (!named || is_most(profile->bare, profile->rows)))
        layouts->count = 1; /* the whole row, so that each says what is wrong with it */
    if (layouts->count > 0 && !layouts->overflowed)
        return true;
    error_set(error,
              "cannot tell where in %s the cases of %s are; say with --column NAME, or "
              "--column FIRST-LAST for a cell or a move to a column",
              container->source.name, game->name);
    columns_append(error->message, sizeof error->message, container);
    return false;
}
