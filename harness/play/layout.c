#include "harness/play/layout.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ASTRAY = 2, MARGIN = 2, TALLEST_CELL = 6 };

typedef struct {
    uint32_t cells[SNAPSHOT_COLUMNS];
} Row;

/* Python prints a list's cells as 'X', 5 or None. Without the quotes, and with a dot for the word,
 * all are one column wide. Older releases of libvterm take the newer emoji, such as the yellow
 * disc, for narrow. */
static Row row_of(const ScreenLine *line)
{
    static const uint32_t none[] = {'N', 'o', 'n', 'e'};
    Row row;
    int length = 0;
    for (int column = 0; column < line->length && length < SNAPSHOT_COLUMNS; column++) {
        uint32_t code = line->cells[column];
        bool is_none = code == 'N' && column + (int)LENGTH(none) <= line->length &&
                       memcmp(&line->cells[column], none, sizeof none) == 0;
        if (code != '\'' && code != '"')
            row.cells[length++] = is_none ? '.' : code;
        bool is_cut = without_colour(code) >= 0x1F7E0 && without_colour(code) <= 0x1FAFF &&
                      (column + 1 == line->length || line->cells[column + 1] != SECOND_HALF);
        if (is_cut && length < SNAPSHOT_COLUMNS)
            row.cells[length++] = SECOND_HALF;
        column += is_none ? (int)LENGTH(none) - 1 : 0;
    }
    while (length < SNAPSHOT_COLUMNS)
        row.cells[length++] = ' ';
    return row;
}

void snapshot_take(const Screen *screen, Snapshot *snapshot)
{
    static const ScreenLine blank;
    int first = screen_length(screen) - SNAPSHOT_LINES;
    for (int y = 0; y < SNAPSHOT_LINES; y++) {
        const ScreenLine *line =
            first + y < 0 || screen->lines[first + y].typed ? &blank : &screen->lines[first + y];
        memcpy(snapshot->cells[y], row_of(line).cells, sizeof(Row));
    }
}

typedef struct {
    int y, x; /* y is -1 for no place */
} Place;

/* Returns the last place above line `end` at which one snapshot has the character and none of the
 * others `among` them does. */
static Place own_place(const Snapshot *snapshots, Marks among, int own, uint32_t code, int end)
{
    for (int y = end; y-- > 0;) {
        for (int x = SNAPSHOT_COLUMNS; x-- > 0;) {
            int having = 0;
            FOR_EACH_CELL (i, snapshots[own].cells[y][x] == code ? among : 0)
                having += snapshots[i].cells[y][x] == code;
            if (having == 1)
                return (Place){y, x};
        }
    }
    return (Place){-1, -1};
}

typedef struct {
    int count;
    uint32_t codes[64];
} Characters;

/* Adds what one snapshot has where another has something else, from the last line up. */
static void add_differences(const Snapshot *own, const Snapshot *other, Characters *found)
{
    for (int y = SNAPSHOT_LINES; y-- > 0;) {
        for (int x = 0; x < SNAPSHOT_COLUMNS; x++) {
            uint32_t code = own->cells[y][x];
            bool is_new = code > ' ' && code != other->cells[y][x] &&
                          found->count < (int)LENGTH(found->codes);
            for (int i = 0; is_new && i < found->count; i++)
                is_new = found->codes[i] != code;
            if (is_new)
                found->codes[found->count++] = code;
        }
    }
}

bool snapshots_show_moves(const Game *game, const Snapshot *snapshots, int a, int b)
{
    Marks both = cell_bit(a) | cell_bit(b);
    Characters candidates = {0};
    add_differences(&snapshots[a], &snapshots[b], &candidates);
    for (int i = 0; i < candidates.count; i++) {
        Place first = own_place(snapshots, both, a, candidates.codes[i], SNAPSHOT_LINES);
        Place second = own_place(snapshots, both, b, candidates.codes[i], SNAPSHOT_LINES);
        if (second.y >= 0 && (game->gravity || first.y != second.y) && first.x != second.x)
            return true;
    }
    return false;
}

/* Finds the values that come at least twice, in order. There must be just as many as are wanted. */
static bool find_tracks(const int *values, int count, int wanted, int *tracks)
{
    int found = 0;
    for (int value = 0; value < SNAPSHOT_COLUMNS; value++) {
        int times = 0;
        for (int i = 0; i < count; i++)
            times += values[i] == value;
        if (times > 1 && found++ < wanted)
            tracks[found - 1] = value;
    }
    return found == wanted;
}

/* The screens after the first moves, and where each has its own mark. */
typedef struct {
    int count;
    Marks all;
    const Snapshot *snapshots;
    int ys[MAX_CELLS], xs[MAX_CELLS];
    Marks placed; /* those in which that is a cell */
} FirstMoves;

static Place place_of(const Layout *layout, int cell)
{
    return (Place){layout->rows[cell / layout->shape.columns],
                   layout->columns[cell % layout->shape.columns]};
}

/* The usual orders are reading order, turned or mirrored. */
static int usual_cell(Shape shape, int way, int index)
{
    int row = way & 4 ? index % shape.rows : index / shape.columns;
    int column = way & 4 ? index / shape.rows : index % shape.columns;
    return shape_cell(shape, way & 1 ? shape.rows - 1 - row : row,
                      way & 2 ? shape.columns - 1 - column : column);
}

static bool find_cells(Layout *layout, FirstMoves *moves, int *order)
{
    Shape shape = layout->shape;
    if (!find_tracks(moves->ys, moves->count, shape.rows, layout->rows) ||
        !find_tracks(moves->xs, moves->count, shape.columns, layout->columns))
        return false;
    int landed[MAX_CELLS] = {0};
    for (int i = 0; i < moves->count; i++) {
        landed[i] = -1;
        for (int cell = 0; cell < moves->count; cell++)
            if (moves->ys[i] == place_of(layout, cell).y &&
                moves->xs[i] == place_of(layout, cell).x)
                landed[i] = cell;
        moves->placed |= (Marks)(landed[i] >= 0) << i;
    }
    for (int way = 0; way < 8; way++) {
        int astray = 0;
        for (int i = 0; i < moves->count; i++) {
            order[usual_cell(shape, way, i)] = i;
            astray += landed[i] != usual_cell(shape, way, i);
        }
        if (astray <= MOST_ASTRAY)
            return true;
    }
    FOR_EACH_CELL (i, moves->placed)
        order[landed[i]] = i;
    return mark_count(moves->placed) == moves->count;
}

/* The columns must come in order, since one past the end may wrap around to the first. A mark that
 * is not in the bottom row lies on a bot's, or was taken from the text below the board. */
static bool find_columns(Layout *layout, FirstMoves *moves, int *order)
{
    int *bottom = &layout->rows[layout->shape.rows - 1];
    if (!find_tracks(moves->ys, moves->count, 1, bottom))
        return false;
    for (int i = 0; i < moves->count; i++) {
        Place place = own_place(moves->snapshots, moves->all, i, layout->marks[0], *bottom + 1);
        moves->xs[i] = place.y == *bottom ? place.x : moves->xs[i];
    }
    moves->placed = moves->all;
    for (int column = 0; column < moves->count; column++) {
        order[column] = moves->xs[0] < moves->xs[1] ? column : moves->count - 1 - column;
        layout->columns[column] = moves->xs[order[column]];
        if (layout->columns[column] <= (column ? layout->columns[column - 1] : -1))
            return false;
    }
    return true;
}

/* Compares a line of the frame with the top row, where the cells are. */
static bool is_like_top(const Layout *layout, int y, bool may_vary)
{
    const uint32_t *top = layout->frame.cells[layout->rows[0]];
    int end = MIN(layout->columns[layout->shape.columns - 1] + 2, SNAPSHOT_COLUMNS);
    bool is_drawn = false;
    for (int x = MAX(layout->columns[0] - 1, 0); y >= 0 && y < SNAPSHOT_LINES && x < end; x++) {
        uint32_t code = layout->frame.cells[y][x];
        if (code != top[x] && (code || !may_vary))
            return false;
        is_drawn |= top[x] > ' ';
    }
    return is_drawn;
}

/* What marks change around the bottom row, being wide or tall, they will change in the others. */
static void spread_variation(Layout *layout, int bottom, int height)
{
    for (int y = MAX(bottom - height + 1, 0); y < MIN(bottom + height, SNAPSHOT_LINES); y++) {
        for (int row = 0; row < layout->shape.rows - 1; row++) {
            int other = layout->rows[row] + y - bottom;
            for (int x = 0; other >= 0 && other < SNAPSHOT_LINES && x < SNAPSHOT_COLUMNS; x++)
                layout->frame.cells[other][x] *= layout->frame.cells[y][x] != 0;
        }
    }
}

/* The other rows are evenly spaced, above the bottom one or below it, and there are no more. What
 * looks like one more, with no rule before it, is the last row of an earlier drawing. */
static bool find_rows(Layout *layout)
{
    int last = layout->shape.rows - 1;
    int bottom = layout->rows[last];
    for (int step = -1; step <= TALLEST_CELL; step = step < 0 ? -step : -step - 1) {
        for (int row = 0; row < last; row++)
            layout->rows[row] = bottom + (last - row) * step;
        int top = layout->rows[0];
        bool fits = top >= 0 && top < SNAPSHOT_LINES;
        if (fits && is_like_top(layout, top + step, false))
            fits = abs(step) > 1 &&
                   layout->frame.cells[top + step / abs(step)][*layout->columns] == ' ' &&
                   layout->frame.cells[top - step / abs(step)][*layout->columns] > ' ';
        for (int row = 0; fits && row < last; row++)
            fits = is_like_top(layout, layout->rows[row], row > 0);
        if (fits) {
            spread_variation(layout, bottom, abs(step));
            return true;
        }
    }
    return false;
}

/* Part of a wider board is not the game that was asked for. Its pattern goes on past an end. */
static bool goes_on_sideways(const Layout *layout, const Snapshot *snapshot)
{
    const uint32_t *line = snapshot->cells[layout->rows[0]];
    int width = layout->columns[1] - layout->columns[0];
    for (int sign = -1; sign <= 1; sign += 2) {
        int end = layout->columns[sign < 0 ? 0 : layout->shape.columns - 1];
        for (int x = end + sign;
             x >= 0 && x < SNAPSHOT_COLUMNS && line[x] == line[x - sign * width]; x += sign)
            if ((x - end) * sign >= width && line[x] != ' ')
                return true;
    }
    return false;
}

static uint32_t cell_in(const Layout *layout, const Snapshot *snapshot, int cell)
{
    return snapshot->cells[place_of(layout, cell).y][place_of(layout, cell).x];
}

static int count_in(const Layout *layout, const Snapshot *snapshot, uint32_t code)
{
    int count = 0;
    for (int cell = 0; cell < shape_cells(layout->shape); cell++)
        count += cell_in(layout, snapshot, cell) == code;
    return count;
}

/* A bot's mark is on every board once, or twice if it starts. A blank is there more often, or else
 * is a cell's own number, which is missing when that cell is played. Past nine, digits repeat. */
static uint32_t find_bots_mark(const Layout *layout, const FirstMoves *moves)
{
    for (int cell = 0; cell < shape_cells(layout->shape); cell++) {
        uint32_t code = cell_in(layout, &moves->snapshots[first_cell(moves->placed)], cell);
        int least = MAX_CELLS;
        int most = 0;
        FOR_EACH_CELL (i, moves->placed) {
            least = MIN(least, count_in(layout, &moves->snapshots[i], code));
            most = MAX(most, count_in(layout, &moves->snapshots[i], code));
        }
        bool is_number = shape_cells(layout->shape) > 9 && code >= '0' && code <= '9' &&
                         count_in(layout, &moves->snapshots[first_cell(moves->placed)], '5');
        if (code != layout->marks[0] && code != ' ' && least >= 1 && most <= 2 && !is_number)
            return code;
    }
    return 0;
}

static void learn_frame(Layout *layout, const FirstMoves *moves)
{
    layout->frame = moves->snapshots[first_cell(moves->placed)];
    FOR_EACH_CELL (i, moves->placed)
        for (int y = 0; y < SNAPSHOT_LINES; y++)
            for (int x = 0; x < SNAPSHOT_COLUMNS; x++)
                layout->frame.cells[y][x] *=
                    layout->frame.cells[y][x] == moves->snapshots[i].cells[y][x];
}

static void learn_blanks(Layout *layout, const FirstMoves *moves)
{
    for (int cell = 0; cell < shape_cells(layout->shape); cell++) {
        FOR_EACH_CELL (i, moves->placed) {
            uint32_t code = cell_in(layout, &moves->snapshots[i], cell);
            if (code != layout->marks[0] && code != layout->marks[1])
                layout->blanks[cell] = code;
        }
        layout->frame.cells[place_of(layout, cell).y][place_of(layout, cell).x] = 0;
    }
}

static bool find_by_mark(Layout *layout, const Game *game, FirstMoves moves, int *order)
{
    for (int i = 0; i < moves.count; i++) {
        Place place = own_place(moves.snapshots, moves.all, i, layout->marks[0], SNAPSHOT_LINES);
        moves.ys[i] = place.y;
        moves.xs[i] = place.x;
    }
    if (!(game->gravity ? find_columns : find_cells)(layout, &moves, order))
        return false;
    learn_frame(layout, &moves);
    if (game->gravity && !find_rows(layout))
        return false;
    FOR_EACH_CELL (i, moves.placed)
        if (goes_on_sideways(layout, &moves.snapshots[i]))
            return false;
    layout->marks[1] = find_bots_mark(layout, &moves);
    learn_blanks(layout, &moves);
    return true;
}

bool layout_find(Layout *layout, const Game *game, const Snapshot *snapshots, int *order)
{
    FirstMoves moves = {
        .count = choice_count(game), .all = all_choices(game), .snapshots = snapshots};
    Characters candidates = {0};
    for (int i = 0; i < game->shape.columns; i++)
        add_differences(&snapshots[i], &snapshots[moves.count - 1 - i], &candidates);
    for (int i = 0; i < candidates.count; i++) {
        *layout = (Layout){.shape = game->shape, .marks = {candidates.codes[i]}};
        if (find_by_mark(layout, game, moves, order))
            return true;
    }
    return false;
}

static int first_line(const Layout *layout)
{
    return MIN(layout->rows[0], layout->rows[layout->shape.rows - 1]);
}

static int last_line(const Layout *layout)
{
    return MAX(layout->rows[0], layout->rows[layout->shape.rows - 1]);
}

static int right_edge(const Layout *layout)
{
    return MIN(layout->columns[layout->shape.columns - 1] + MARGIN + 1, SNAPSHOT_COLUMNS);
}

/* A line is compared only near the cells, since a score may stand beside the board. A board without
 * bars is known by the labels of its rows, however far to the left. Between the rows, a line that
 * varies holds parts of large marks, so its blanks may be filled. A mark's colour may run on. */
static bool fits_frame(const Layout *layout, int y, bool is_between, const Row *shown)
{
    const uint32_t *frame = layout->frame.cells[y];
    int start = MAX(layout->columns[0] - MARGIN, 0);
    for (int x = layout->columns[0]; x > 0 && frame[x] <= ' '; x--)
        start = MIN(start, x - 1);
    uint32_t ignored = 0;
    for (int x = start; is_between && x < right_edge(layout); x++)
        ignored = frame[x] ? ignored : ' ';
    for (int x = start; x < right_edge(layout); x++)
        if (frame[x] && frame[x] != ignored && without_colour(frame[x] ^ shown->cells[x]))
            return false;
    return true;
}

static bool read_at(const Layout *layout, const ScreenLine *first, Drawing *drawing)
{
    int columns = layout->shape.columns;
    *drawing = (Drawing){.other_mark = layout->marks[1]};
    for (int y = first_line(layout); y <= last_line(layout); y++) {
        Row shown = row_of(first + y - first_line(layout));
        int row = layout->shape.rows - 1;
        while (row >= 0 && layout->rows[row] != y)
            row--;
        if (!fits_frame(layout, y, row < 0, &shown))
            return false;
        for (int cell = row * columns; row >= 0 && cell < (row + 1) * columns; cell++) {
            uint32_t code = shown.cells[layout->columns[cell % columns]];
            if (!drawing->other_mark && code > ' ' && code != layout->marks[0] &&
                code != layout->blanks[cell])
                drawing->other_mark = code;
            if (code == layout->marks[0] || code == drawing->other_mark)
                drawing->board.marks[code != layout->marks[0]] |= cell_bit(cell);
            else if (layout->blanks[cell] && without_colour(code ^ layout->blanks[cell]))
                return false;
        }
    }
    return true;
}

/* Sets `is_drawing` for the lines of every fresh drawing. */
static void find_drawings(const Layout *layout, const Screen *screen, Drawing *drawing,
                          bool *is_drawing)
{
    int height = last_line(layout) - first_line(layout);
    bool found = false;
    for (int top = MIN(screen_length(screen), screen->top + PTY_ROWS - height); top-- > 0;) {
        bool is_fresh = false;
        for (int row = 0; row < layout->shape.rows; row++)
            is_fresh |= screen->lines[top + layout->rows[row] - first_line(layout)].fresh;
        Drawing candidate;
        if (!is_fresh || !read_at(layout, &screen->lines[top], &candidate))
            continue;
        for (int row = 0; row < layout->shape.rows; row++)
            is_drawing[top + layout->rows[row] - first_line(layout)] = true;
        if (!found && position_ply(candidate.board) >= position_ply(drawing->board)) {
            *drawing = candidate;
            found = true;
        }
    }
}

/* Returns what stands to the right of the board, on one of its lines. */
static ScreenLine beside_board(const Layout *layout, const ScreenLine *line)
{
    Row row = row_of(line);
    ScreenLine beside = {0};
    int start = right_edge(layout);
    for (int x = start; x < SNAPSHOT_COLUMNS; x++) {
        beside.cells[x - start] = row.cells[x];
        beside.length = row.cells[x] == ' ' ? beside.length : x - start + 1;
    }
    return beside;
}

/* The oldest words are dropped if there is no room. */
void layout_read_screen(const Layout *layout, const Screen *screen, Drawing *drawing, View *view)
{
    bool is_drawing[SCREEN_LINES] = {false};
    if (layout->marks[0])
        find_drawings(layout, screen, drawing, is_drawing);
    view->board = drawing->board;
    for (int i = 0, length = screen_length(screen); i < length; i++) {
        if (!screen->lines[i].fresh || screen->lines[i].typed)
            continue;
        ScreenLine line =
            is_drawing[i] ? beside_board(layout, &screen->lines[i]) : screen->lines[i];
        LineText shown = screen_line_text(&line);
        const char *text = shown.text;
        while (strlen(view->words) + strlen(text) + 2 > sizeof view->words) {
            const char *rest = strchrnul(view->words, '\n');
            memmove(view->words, rest + !!*rest, strlen(rest) + !*rest);
        }
        if (*text)
            TEXT_APPEND(view->words, "%s%s", *view->words ? "\n" : "", text + strspn(text, " "));
    }
}
