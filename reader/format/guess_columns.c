/* Counting invalid cases cannot find the right column alone: one of small numbers is a flawless
 * file of one-move games. So the evidence is ranked, and only the layouts with the best kind of it
 * go on to be counted. */
#include "reader/format/format.h"

#include <stdlib.h>

typedef struct {
    const Container *container;
    const Game *game;
    const Profile *profile;
    const Annotations *annotations;
    int width;
    bool named;
    int size; /* the fields of a board or a pair, at one to a column */
    Layouts *layouts;
} ColumnGuesser;

typedef bool ColumnTest(const ColumnGuesser *guesser, int column);

static Span name_of(const ColumnGuesser *guesser, int column)
{
    return span_of(guesser->named ? guesser->container->names.items[column] : "");
}

static const ColumnProfile *profile_of(const ColumnGuesser *guesser, int column)
{
    return &guesser->profile->columns[column];
}

static bool is_most(int count, int of)
{
    return 2 * count >= of;
}

static bool is_annotation(const ColumnGuesser *guesser, int column)
{
    const Annotations *other = guesser->annotations;
    bool last = column + 1 == (int)guesser->profile->usual_width;
    return column == other->label || column == other->value_label || column == other->turn ||
           (last && (other->label == LAST_COLUMN || other->value_label == LAST_COLUMN)) ||
           memchr(other->move.columns, column, (size_t)other->move.count);
}

static bool is_eligible(const ColumnGuesser *guesser, int column)
{
    const ColumnProfile *profile = profile_of(guesser, column);
    Span name = name_of(guesser, column);
    bool unnamed = guesser->named && span_has_only(name, "#");

    /* A column named "episode" or "next" may hold the cases themselves. */
    bool holds_own = (name_roles(name) & (ROLE_GAME | ROLE_TURN)) &&
                     !is_most(profile->filled - profile->cases, profile->filled) &&
                     profile->parts < profile->filled;
    return !is_annotation(guesser, column) && (holds_own || !name_is_other(guesser->game, name)) &&
           !(unnamed && profile->filled == profile->numbers);
}

static void add_layout(const ColumnGuesser *guesser, const uint8_t *columns, int count,
                       bool open_ended)
{
    Layouts *layouts = guesser->layouts;
    if (layouts->count == MAX_LAYOUTS || count > MAX_CELLS) {
        layouts->overflowed = true;
        return;
    }
    Layout *layout = &layouts->items[layouts->count++];
    if (!guesser->named && columns[0] == 0 && count == (int)guesser->profile->usual_width) {
        *layout = (Layout){0}; /* the whole row, so that its punctuation may vary */
        return;
    }
    *layout = (Layout){.count = count,
                       .open_ended = open_ended,
                       .width = guesser->named ? 0 : guesser->profile->usual_width};
    memcpy(layout->columns, columns, (size_t)count);
}

static void add_windows(const ColumnGuesser *guesser, const uint8_t *columns, int count, int size)
{
    for (int first = 0; first + size <= count; first++)
        add_layout(guesser, columns + first, size, false);
}

static void add_each_column(const ColumnGuesser *guesser, ColumnTest *test)
{
    for (int column = 0; column < guesser->width; column++)
        if (is_eligible(guesser, column) && test(guesser, column))
            add_layout(guesser, &(uint8_t){(uint8_t)column}, 1, false);
}

/* Adds each stretch of `size` neighbours that pass the test, or if `size` is 0, all of them. */
static void add_runs(const ColumnGuesser *guesser, ColumnTest *test, int size)
{
    uint8_t run[MAX_FIELDS] = {0};
    int count = 0;
    int filled = 0;
    for (int column = 0; column <= guesser->width; column++) {
        if (column < guesser->width && is_eligible(guesser, column) && test(guesser, column)) {
            run[count++] = (uint8_t)column;
            filled += profile_of(guesser, column)->filled > 0;
            continue;
        }
        if (size && filled)
            add_windows(guesser, run, count, size);
        else if (filled >= (guesser->named ? 3 : 2))
            add_layout(guesser, run, count, !guesser->named && column == guesser->width);
        count = filled = 0;
    }
}

static bool holds_cases(const ColumnGuesser *guesser, int column)
{
    const ColumnProfile *profile = profile_of(guesser, column);
    return profile->cases > 0 && is_most(profile->cases + profile->numbers, profile->filled);
}

static bool holds_long_cases(const ColumnGuesser *guesser, int column)
{
    const ColumnProfile *profile = profile_of(guesser, column);
    return holds_cases(guesser, column) && profile->parts < profile->filled;
}

/* "031" and "0418" are games with their cells run together, unless they count up like "100", "101".
 */
static bool holds_numerals(const ColumnGuesser *guesser, int column)
{
    const ColumnProfile *profile = profile_of(guesser, column);
    return guesser->game->kind == GAME_BOARD && profile->numerals > 0 &&
           is_most(profile->numbers, profile->filled) &&
           !(profile->steps > 0 && is_most(profile->steps, profile->numbers));
}

static bool holds_cells(const ColumnGuesser *guesser, int column)
{
    const ColumnProfile *profile = profile_of(guesser, column);
    return is_most(guesser->game->kind == GAME_COINS ? profile->parts : profile->symbols,
                   profile->filled);
}

static bool holds_rows(const ColumnGuesser *guesser, int column)
{
    const ColumnProfile *profile = profile_of(guesser, column);
    return is_most(profile->board_rows, profile->filled);
}

static bool holds_parts(const ColumnGuesser *guesser, int column)
{
    const ColumnProfile *profile = profile_of(guesser, column);
    return is_most(profile->parts, profile->filled);
}

/* Under "episode,step,action" or "wins,draws,losses", small numbers are no game. */
static bool may_hold_moves(const ColumnGuesser *guesser, int column)
{
    return holds_parts(guesser, column) && name_allows_move(name_of(guesser, column));
}

static bool is_named_for_cases(const ColumnGuesser *guesser, int column)
{
    return name_means_case(name_of(guesser, column));
}

static bool is_named_with_cases(const ColumnGuesser *guesser, int column)
{
    return is_named_for_cases(guesser, column) && profile_of(guesser, column)->cases > 0;
}

static bool is_named_with_numerals(const ColumnGuesser *guesser, int column)
{
    return is_named_for_cases(guesser, column) && holds_numerals(guesser, column);
}

/* Small numbers under "game" or "position" are a log with a move to a row, not one-move games. */
static bool is_named_without_doubt(const ColumnGuesser *guesser, int column)
{
    const ColumnProfile *profile = profile_of(guesser, column);
    return is_named_for_cases(guesser, column) &&
           (profile->numbers < profile->filled ||
            !span_is_any(name_leaf(name_of(guesser, column)), WORDS("game", "position")));
}

static bool holds_no_parts(const ColumnGuesser *guesser, int column)
{
    const ColumnProfile *profile = profile_of(guesser, column);
    return profile->filled > 0 && profile->parts + profile->board_rows == 0;
}

/* The last columns of a family such as V1 to V10 are dropped if they hold labels. A damaged column
 * in the middle is kept, so that its rows are reported as invalid. */
static void add_family(const ColumnGuesser *guesser, const ShortText *stem, const uint8_t *columns,
                       int count)
{
    bool moves = stem_means_moves(stem) && guesser->game->kind == GAME_BOARD;
    while (!moves && count > guesser->size && holds_no_parts(guesser, columns[count - 1]))
        count--;
    int cells = 0;
    int parts = 0;
    int rows = 0;
    for (int i = 0; i < count; i++) {
        cells += holds_cells(guesser, columns[i]);
        parts += may_hold_moves(guesser, columns[i]);
        rows += holds_rows(guesser, columns[i]);
    }
    bool board = guesser->game->kind == GAME_BOARD;

    /* Of X1, O1, X2, O2 and X3, the first family alone is no game. */
    bool adjacent = abs(columns[count - 1] - columns[0]) < count;
    if (!moves && count >= guesser->size && is_most(cells, count))
        add_windows(guesser, columns, count, guesser->size);
    else if (board &&
             (moves ||
              (count == guesser->game->shape.rows && (adjacent || parts == 0) && rows == count) ||
              (count >= 3 && adjacent && parts == count && cells < count)))
        add_layout(guesser, columns, count, false);
}

static void add_families(const ColumnGuesser *guesser)
{
    ColumnFamily families[MAX_FIELDS];
    for (int column = 0; column < guesser->width; column++)
        families[column] = is_eligible(guesser, column)
                               ? name_family(guesser->game, name_of(guesser, column))
                               : (ColumnFamily){0};
    for (int first = 0; first < guesser->width; first++) {
        ShortText stem = families[first].stem;
        uint8_t family[MAX_FIELDS] = {0};
        int count = 0;
        for (int column = first; *stem.text && column < guesser->width; column++) {
            if (strcmp(families[column].stem.text, stem.text) != 0)
                continue;
            int place = count++;
            for (; place > 0 && families[family[place - 1]].rank > families[column].rank; place--)
                family[place] = family[place - 1];
            family[place] = (uint8_t)column;
            *families[column].stem.text = '\0';
        }
        if (count > 1)
            add_family(guesser, &stem, family, count);
    }
}

/* Without names, a row is most often a case, perhaps with a label after it. */
static void add_whole_row(const ColumnGuesser *guesser)
{
    const Profile *profile = guesser->profile;
    Layout layout = {.drops_words = 2 * profile->cases_with_words > profile->rows};
    int cases = profile->cases + (layout.drops_words ? profile->cases_with_words : 0);
    const Annotations *other = guesser->annotations;
    int label = other->label != NO_COLUMN ? other->label : other->value_label;
    if (other->move.count || other->turn != NO_COLUMN)
        return;
    if (label == LAST_COLUMN || label + 1 == (int)profile->most_width) {
        layout.drops_field = true;
        cases = MAX(profile->cases_with_field, profile->cases_with_words);
    } else if (label != NO_COLUMN && !layout.drops_words) {
        return;
    }
    if (is_most(cases, profile->rows))
        guesser->layouts->items[guesser->layouts->count++] = layout;
}

/* A row that reads as a case may have a field too many: a board and its winner, as in
 * "1,1,1,2,2,0,0,0,0,1", or a game after the number of its row, as in "3,0,4". */
static void add_parts_of_row(const ColumnGuesser *guesser)
{
    const Profile *profile = guesser->profile;
    const Layout *whole = &guesser->layouts->items[0];
    uint8_t others[MAX_FIELDS] = {0};
    int count = 0;
    if ((int)profile->usual_width > guesser->size &&
        is_most(profile->widths[profile->usual_width], profile->rows))
        add_runs(guesser, holds_cells, guesser->size);
    if (profile->rows < 3 || profile->columns[0].steps != profile->rows - 1 || whole->drops_words ||
        whole->drops_field)
        return;
    for (int column = 1; column < MIN(guesser->width, MAX_CELLS); column++)
        others[count++] = (uint8_t)column;
    if (count > 0)
        add_layout(guesser, others, count, true);
}

/* "Move 1-X" and "Move 2-O" are of two families, but hold one game. */
static bool is_numbered_move(const ColumnGuesser *guesser, int column)
{
    Span name = name_of(guesser, column);
    return span_skip(&name, "move") && span_has(name, DIGITS) && may_hold_moves(guesser, column);
}

static void add_best_layouts(const ColumnGuesser *guesser)
{
    const int *count = &guesser->layouts->count;
    bool board = guesser->game->kind == GAME_BOARD;
    if (guesser->named) {
        add_each_column(guesser, is_named_with_cases);
        add_families(guesser);
        if (!*count && board)
            add_runs(guesser, is_numbered_move, 0);
    } else {
        add_whole_row(guesser);
        if (*count && board)
            add_parts_of_row(guesser);
    }
    if (!*count)
        add_each_column(guesser, is_named_with_numerals);
    if (!*count) {
        add_each_column(guesser, board ? holds_long_cases : holds_cases);
        add_runs(guesser, holds_cells, guesser->size);
        if (board && guesser->game->shape.rows > 1)
            add_runs(guesser, holds_rows, guesser->game->shape.rows);
    }
    if (!*count)
        add_each_column(guesser, holds_numerals);
    if (!*count && board) {
        add_runs(guesser, may_hold_moves, 0);
        for (int i = 0; i < *count; i++)
            guesser->layouts->items[i].doubtful = guesser->named;
    }
    if (!*count)
        add_each_column(guesser, is_named_without_doubt);
}

bool guess_columns(const Container *container, const Profile *profile,
                   const Annotations *annotations, Layouts *layouts, Error *error)
{
    const Game *game = container->notation->game;
    bool named = container->names.count > 0;
    ColumnGuesser guesser = {.container = container,
                             .game = game,
                             .profile = profile,
                             .annotations = annotations,
                             .width = (int)(named ? container->names.count : profile->most_width),
                             .named = named,
                             .size = game->kind == GAME_COINS ? 2 : shape_cells(game->shape),
                             .layouts = layouts};
    *layouts = (Layouts){0};
    add_best_layouts(&guesser);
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

/* Whether each row has a case of its own, as under "episode,step,state,action". */
static bool has_whole_cases(const Container *container, const Profile *profile)
{
    const Game *game = container->notation->game;
    int cells = 0;
    for (size_t i = 0; i < container->names.count; i++) {
        const ColumnProfile *column = &profile->columns[i];
        if (name_is_other(game, span_of(container->names.items[i])))
            continue;
        if (column->cases > 0 && !is_most(column->parts, column->filled))
            return true;
        cells += is_most(column->symbols, column->filled);
    }
    return cells >= shape_cells(game->shape);
}

bool guess_log(const Container *container, const Profile *profile, const Layout *named,
               LogColumns *log)
{
    *log = (LogColumns){.move = column_with_role(container, ROLE_ROW),
                        .move_column = column_with_role(container, ROLE_COLUMN),
                        .game = column_with_role(container, ROLE_GAME),
                        .counter = NO_COLUMN,
                        .player = NO_COLUMN};
    bool coordinates = log->move != NO_COLUMN && log->move_column != NO_COLUMN;
    if (named) {
        log->move = named->columns[0];
        log->move_column = named->count == 2 ? named->columns[1] : NO_COLUMN;
    } else if (!coordinates) {
        int cell = column_with_role(container, ROLE_CELL);
        log->move = cell != NO_COLUMN ? cell : column_with_role(container, ROLE_MOVE);
        log->move_column = NO_COLUMN;
    }
    if (container->notation->game->kind != GAME_BOARD || log->move == NO_COLUMN ||
        log->move == log->game || (named ? named->count > 2 : has_whole_cases(container, profile)))
        return false;

    /* "turn" is a counter if it holds numbers, and otherwise a player. */
    for (int i = (int)container->names.count - 1; i >= 0; i--) {
        unsigned roles = i == log->move ? 0 : name_roles(span_of(container->names.items[i]));
        const ColumnProfile *column = &profile->columns[i];
        if ((roles & ROLE_COUNTER) && column->numbers > 0)
            log->counter = i;
        else if (column->filled &&
                 ((roles & ROLE_PLAYER) || ((roles & ROLE_TURN) && (roles & ROLE_COUNTER))))
            log->player = i;
    }
    const ColumnProfile *moves = &profile->columns[log->move];
    return is_most(moves->parts, moves->filled) && moves->numerals == 0 &&
           (log->game != NO_COLUMN || log->counter != NO_COLUMN || log->player != NO_COLUMN ||
            profile->has_lists || coordinates);
}
