/* Counting invalid cases is not enough to find the right column, since any column of small numbers
 * is a file of legal one-move games. So add_best_layouts tries the kinds of evidence from the
 * strongest down, and only the layouts of the first kind that it finds go on to be counted. */
#include "reader/format/format.h"

#include <stdlib.h>

/* The traits of a column say what its name and its first rows suggest. */
enum {
    ELIGIBLE = 1 << 0, /* a column without this has no other trait */
    SOME_CASES = 1 << 1,
    MOSTLY_CASES = 1 << 2, /* or numbers, since "4" is a game too */
    LONG_FIELDS = 1 << 3,  /* some field is more than a mark or a move */
    NUMERALS = 1 << 4,
    CELLS = 1 << 5, /* or numbers of coins */
    BOARD_ROWS = 1 << 6,
    MOVES = 1 << 7,
    CASE_NAME = 1 << 8,
    NUMBERED_MOVE_NAME = 1 << 9,
    UNLIKE_LOG = 1 << 10,
};

typedef struct {
    Reader *reader;
    const Game *game;
    const Profile *profile;
    bool named;
    int width, size; /* the fields of a row, and those of a board or a pair at one to a column */
    unsigned traits[MAX_FIELDS];
} ColumnGuesser;

static bool is_annotation(const ColumnGuesser *guesser, int column)
{
    const Reader *reader = guesser->reader;
    int labels[] = {reader->labels.column, reader->value_labels.column};
    bool last = column + 1 == guesser->profile->usual_width;
    return column == labels[0] || column == labels[1] || column == reader->turn ||
           (last && (labels[0] == LAST_COLUMN || labels[1] == LAST_COLUMN)) ||
           memchr(reader->move.layout.columns, column, (size_t)reader->move.layout.count);
}

static unsigned traits_of(const ColumnGuesser *guesser, int column)
{
    const ColumnProfile *fields = &guesser->profile->columns[column];
    Span name = span_of(guesser->reader->container.columns[column].name);
    bool board = guesser->game->kind == GAME_BOARD;
    int filled = fields->filled;
    bool numbers_the_rows = guesser->named && span_has_only(name, "#") && fields->numbers == filled;

    /* A column named "episode" or "next" may hold the cases themselves. */
    bool holds_own = (name_roles(name) & (ROLE_GAME | ROLE_TURN)) && 2 * fields->cases > filled &&
                     fields->parts < filled;
    if (is_annotation(guesser, column) || numbers_the_rows ||
        (name_is_other(guesser->game, name) && !holds_own))
        return 0;
    unsigned traits = ELIGIBLE;
    traits |= fields->cases > 0 ? SOME_CASES : 0;
    traits |= is_most(fields->cases + fields->numbers, filled) ? MOSTLY_CASES : 0;
    traits |= fields->parts < filled ? LONG_FIELDS : 0;
    traits |= is_most(board ? fields->symbols : fields->parts, filled) ? CELLS : 0;
    traits |= is_most(fields->board_rows, filled) ? BOARD_ROWS : 0;
    traits |= (name_roles(name) & ROLE_CASE) ? CASE_NAME : 0;

    /* "031" and "0418" are games with their cells run together, but "100" and "101" count rows. */
    if (board && fields->numerals > 0 && is_most(fields->numbers, filled) &&
        !(fields->steps > 0 && is_most(fields->steps, fields->numbers)))
        traits |= NUMERALS;

    /* Under "episode,step,action" or "wins,draws,losses", small numbers are no game. */
    if (is_most(fields->parts, filled) && name_allows_move(name))
        traits |= MOVES;

    /* Numbers under "game" or "position" are a log with a move to a row, not one-move games. */
    if (fields->numbers < filled || !span_is_any(name_leaf(name), WORDS("game", "position")))
        traits |= UNLIKE_LOG;

    /* "Move 1-X" and "Move 2-O", or "X1" and "O1", are of two families, but hold one game. */
    if (name_is_square(name) ? span_has(name, "XOxo")
                             : span_skip(&name, "move") && span_has(name, DIGITS))
        traits |= NUMBERED_MOVE_NAME;
    return traits;
}

static bool has_traits(const ColumnGuesser *guesser, int column, unsigned traits)
{
    return column < guesser->width && (guesser->traits[column] & traits) == traits;
}

static void add_layout(const ColumnGuesser *guesser, const uint8_t *columns, int count,
                       bool open_ended)
{
    Reader *reader = guesser->reader;
    reader->layout_count = count > MAX_CELLS ? MAX_LAYOUTS + 1 : reader->layout_count + 1;
    if (reader->layout_count > MAX_LAYOUTS)
        return;

    /* The whole row is no list of columns, so that its punctuation may vary. */
    Layout *layout = &reader->layouts[reader->layout_count - 1];
    int width = guesser->named ? 0 : guesser->profile->usual_width;
    if (columns[0] == 0 && count == width)
        return;
    *layout = (Layout){.count = count, .open_ended = open_ended, .width = width};
    memcpy(layout->columns, columns, (size_t)count);
}

static void add_windows(const ColumnGuesser *guesser, const uint8_t *columns, int count, int size)
{
    for (int first = 0; first + size <= count; first++)
        add_layout(guesser, columns + first, size, false);
}

/* Adds each stretch of `size` neighbours that have the traits, or if `size` is 0, all of them. */
static void add_runs(const ColumnGuesser *guesser, unsigned traits, int size)
{
    uint8_t run[MAX_FIELDS] = {0};
    int count = 0;
    int filled = 0;
    for (int column = 0; column <= guesser->width; column++) {
        if (has_traits(guesser, column, traits)) {
            run[count++] = (uint8_t)column;
            filled += guesser->profile->columns[column].filled > 0;
            continue;
        }
        if (size && filled)
            add_windows(guesser, run, count, size);
        else if (filled >= (guesser->named ? 3 : 2))
            add_layout(guesser, run, count, !guesser->named && column == guesser->width);
        count = filled = 0;
    }
}

/* The last columns of a family such as V1 to V10 are dropped if they hold labels. A damaged column
 * in the middle is kept, so that its rows are reported as invalid. */
static void add_family(const ColumnGuesser *guesser, bool moves, const uint8_t *columns, int count)
{
    for (; !moves && count > guesser->size; count--) {
        const ColumnProfile *last = &guesser->profile->columns[columns[count - 1]];
        if (!last->filled || last->parts || last->board_rows)
            break;
    }
    int cells = 0;
    int parts = 0;
    int rows = 0;
    for (int i = 0; i < count; i++) {
        cells += has_traits(guesser, columns[i], CELLS);
        parts += has_traits(guesser, columns[i], MOVES);
        rows += has_traits(guesser, columns[i], BOARD_ROWS);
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
    ColumnFamily families[MAX_FIELDS] = {0};
    for (int column = 0; column < guesser->width; column++)
        if (has_traits(guesser, column, ELIGIBLE))
            families[column] = name_family(
                guesser->game, span_of(guesser->reader->container.columns[column].name));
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
            add_family(guesser, families[first].are_moves, family, count);
    }
}

/* Without names, a row is most often a case, perhaps with a label after it. */
static void add_whole_row(const ColumnGuesser *guesser)
{
    const Profile *profile = guesser->profile;
    Layout layout = {.drops_words = 2 * profile->cases_with_words > profile->rows};
    int cases = profile->cases + (layout.drops_words ? profile->cases_with_words : 0);
    Reader *reader = guesser->reader;
    int label = (reader->options.expect ? reader->labels : reader->value_labels).column;
    if (reader->move.layout.count || reader->turn != NO_COLUMN)
        return;
    if (label == LAST_COLUMN || label + 1 == profile->most_width) {
        layout.drops_field = true;
        layout.drops_score = guesser->game->gravity && label == reader->value_labels.column;
        cases = MAX(profile->cases_with_field, profile->cases_with_words);
    } else if (label != NO_COLUMN && !layout.drops_words) {
        return;
    }
    if (is_most(cases, profile->rows))
        reader->layouts[reader->layout_count++] = layout;
}

/* A row that reads as a case may have a field too many: a board and its winner, as in
 * "1,1,1,2,2,0,0,0,0,1", or a game after the number of its row, as in "3,0,4". */
static void add_parts_of_row(const ColumnGuesser *guesser)
{
    const Profile *profile = guesser->profile;
    if (profile->usual_width > guesser->size &&
        is_most(profile->widths[profile->usual_width], profile->rows))
        add_runs(guesser, CELLS, guesser->size);
    if (may_number_rows(profile) && guesser->width > 1 && !guesser->reader->layouts->drops_score)
        add_layout(guesser, &(uint8_t){1}, 1, true);
}

static void add_best_layouts(const ColumnGuesser *guesser)
{
    const int *count = &guesser->reader->layout_count;
    bool board = guesser->game->kind == GAME_BOARD;
    if (guesser->named) {
        add_runs(guesser, CASE_NAME | SOME_CASES, 1);
        add_families(guesser);
        if (!*count && board)
            add_runs(guesser, NUMBERED_MOVE_NAME | MOVES, 0);
    } else {
        add_whole_row(guesser);
        if (*count && board)
            add_parts_of_row(guesser);
    }
    if (!*count)
        add_runs(guesser, CASE_NAME | NUMERALS, 1);
    if (!*count) {
        add_runs(guesser, SOME_CASES | MOSTLY_CASES | (board ? LONG_FIELDS : 0), 1);
        add_runs(guesser, CELLS, guesser->size);
        if (board && guesser->game->shape.rows > 1)
            add_runs(guesser, BOARD_ROWS, guesser->game->shape.rows);
    }
    if (!*count)
        add_runs(guesser, NUMERALS, 1);
    if (!*count && board && !guesser->named)
        add_runs(guesser, MOVES, 0);
    if (!*count)
        add_runs(guesser, CASE_NAME | UNLIKE_LOG, 1);
}

bool guess_columns(Reader *reader, Error *error)
{
    const Container *container = &reader->container;
    const Profile *profile = &reader->profile;
    const Game *game = reader->notation.game;
    bool named = container->named > 0;
    ColumnGuesser guesser = {reader,
                             game,
                             profile,
                             named,
                             .size = case_width(game),
                             .width = named ? container->named : profile->most_width};
    for (int column = 0; column < guesser.width; column++)
        guesser.traits[column] = traits_of(&guesser, column);
    add_best_layouts(&guesser);
    if (reader->layout_count == 0 && (!named || is_most(profile->bare, profile->rows)))
        reader->layout_count = 1; /* the whole row, so that each says what is wrong with it */
    if (reader->layout_count > 0 && reader->layout_count <= MAX_LAYOUTS)
        return true;
    error_set(error,
              "cannot tell where in %s the cases of %s are; say with --column NAME, or "
              "--column FIRST-LAST for a cell or a move to a column",
              container->source.name, game->name);
    columns_append(error, container);
    return false;
}

/* Whether each row has a case of its own, as under "episode,step,state,action". */
static bool has_whole_cases(const Container *container, const Profile *profile)
{
    const Game *game = container->notation->game;
    int cells = 0;
    for (int i = 0; i < container->named; i++) {
        const ColumnProfile *column = &profile->columns[i];
        if (name_is_other(game, span_of(container->columns[i].name)))
            continue;
        if (column->cases > 0 && !is_most(column->parts, column->filled) &&
            is_most(column->filled, profile->rows))
            return true;
        cells += is_most(column->symbols, column->filled);
    }
    return cells >= shape_cells(game->shape);
}

bool guess_log(Reader *reader, const Layout *named, int group)
{
    const Container *container = &reader->container;
    const Profile *profile = &reader->profile;
    LogColumns *log = &reader->container.log;
    *log = (LogColumns){.move = column_with_role(container, ROLE_ROW),
                        .move_column = column_with_role(container, ROLE_COLUMN),
                        .game = group != NO_COLUMN ? group : column_with_role(container, ROLE_GAME),
                        .validity = column_with_role(container, ROLE_VALIDITY),
                        .counter = NO_COLUMN,
                        .player = NO_COLUMN};
    bool coordinates = log->move != NO_COLUMN && log->move_column != NO_COLUMN;
    if (named) {
        log->move = named->columns[0];
        log->move_column = named->count == 2 ? named->columns[1] : NO_COLUMN;
    } else if (!coordinates) {
        int cell = column_with_role(container, ROLE_CELL);
        if (container->notation->game->gravity && log->move_column != NO_COLUMN)
            cell = log->move_column;
        log->move = cell != NO_COLUMN ? cell : column_with_role(container, ROLE_MOVE);
        log->move_column = NO_COLUMN;
    }
    if (container->notation->game->kind != GAME_BOARD || log->move == NO_COLUMN ||
        log->move == log->game ||
        (named ? named->count > 2 || named->open_ended : has_whole_cases(container, profile)))
        return false;

    /* "turn" is a counter if it holds numbers, and otherwise a player. Marks tell the players apart
     * better than names do, and a name that hardly changes is that of a bot playing itself. */
    for (int i = container->named - 1, best = 1; i >= 0; i--) {
        unsigned roles = i == log->move ? 0 : container->columns[i].roles;
        const ColumnProfile *column = &profile->columns[i];
        bool is_named = (roles & ROLE_PLAYER) || ((roles & ROLE_TURN) && (roles & ROLE_COUNTER));
        bool varies = 4 * column->repeats < 3 * column->filled;
        bool has_sides = column->sides > 0 && column->sides == column->filled &&
                         (is_named || !is_most(column->repeats, column->filled)) &&
                         is_most(column->filled, profile->rows);
        int evidence =
            4 * (i == reader->turn) + 2 * has_sides + (is_named && (varies || column->symbols));
        if ((roles & ROLE_COUNTER) && column->numbers > 0 && i != reader->turn) {
            log->counter = i;
        } else if (evidence >= best && i != log->move && i != log->move_column && i != log->game) {
            best = evidence;
            log->player = i;
            log->names_mover = is_named || i == reader->turn;
        }
    }
    if (log->game == log->counter) /* A game ends where that starts again. */
        log->game = NO_COLUMN;
    const ColumnProfile *moves = &profile->columns[log->move];

    /* "move" may number the moves, which are then in a column of some other name. */
    if (!named && (container->columns[log->move].roles & ROLE_COUNTER) &&
        log->counter == NO_COLUMN && moves->steps > FEW && 3 * moves->steps > 2 * moves->numbers)
        return false;
    return is_most(moves->parts, moves->filled) && moves->numerals == 0 &&
           (log->game != NO_COLUMN || log->counter != NO_COLUMN || log->player != NO_COLUMN ||
            profile->has_lists || coordinates || (reader->options.header && container->named == 1));
}
