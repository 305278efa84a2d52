/* Turning a form into code, and into the options that give it.
 *
 * A driver holds each query as an array of numbers, `everyply`: the player (1 for X, 2 for O), the
 * last cell, the moves that are still to be made, the number of marks, and then the cells in the
 * program's order. For a bit mask, a cell is 1 if it is the player's, and otherwise 0. */
#include <ctype.h>
#include <string.h>

#include "harness/answers/win_answers.h"
#include "harness/functions/internal.h"

#define LAYOUT_NAMES(end)                                                                          \
    "flat" end, "grid" end, "from1" end, "rows" end, "string" end, "moves" end, "bits" end,        \
        "columns" end, "flat-columns" end

const char *const layout_names[] = {LAYOUT_NAMES(""), "stacks", LAYOUT_NAMES("-up"), NULL};

enum { PLAYER, LAST_CELL, MOVES_LEFT, PLY, FIRST_CELL };

CellOrder form_order(const Form *form)
{
    bool is_stacked = form->layout == LAYOUT_STACKS;
    return (CellOrder){form->upward || is_stacked, form->layout >= LAYOUT_COLUMNS, is_stacked};
}

bool marks_split(const char *text, Form *form)
{
    for (int part = 0; part < 3; part++) {
        const char *end = next_separator(text, ',');
        if (!*end != (part == 2) || (size_t)(end - text) >= sizeof *form->marks)
            return false;
        TEXT_SET(form->marks[part], "%.*s", (int)(end - text), text);
        text = end + 1;
    }
    return true;
}

/* There is room for two boards of 64 cells with the longest marks. */
typedef struct {
    char text[40000];
} CallCode;

typedef struct {
    char text[256];
} Expression;

typedef struct {
    const ProgramSyntax *syntax;
    const Form *form;
    Shape shape;
    CallCode board;
} FormWriter;

/* A mark of one character, or none, may be given without its quotes. */
static Expression spell_mark(const char *text, int cell)
{
    Expression mark;
    if (!*text || (!text[1] && !isdigit(*text))) {
        TEXT_SET(mark.text, *text ? "'%s'" : "\"%s\"", text);
        return mark;
    }
    TEXT_SET(mark.text, "(");
    PATTERN_APPEND(mark.text, text, {"{cell}", short_text("%d", cell).text});
    TEXT_APPEND(mark.text, ")");
    return mark;
}

static ShortText query_number(int place)
{
    return short_text("everyply[%d]", place);
}

/* Spells the mark that a number of the query stands for, with X and O exchanged if `swapped`. */
static Expression spell_choice(const FormWriter *writer, int place, bool swapped)
{
    const Form *form = writer->form;
    Expression choice = {""};
    PATTERN_APPEND(
        choice.text, writer->syntax->choice, {"{number}", query_number(place).text},
        {"{x}", spell_mark(form->marks[swapped], 0).text},
        {"{o}", spell_mark(form->marks[!swapped], 0).text},
        {"{empty}", spell_mark(form->marks[place < FIRST_CELL ? 0 : 2], place - FIRST_CELL).text});
    return choice;
}

static void spell_bits(FormWriter *writer)
{
    for (int cell = 0; cell < shape_cells(writer->shape); cell++)
        TEXT_APPEND(writer->board.text, "%s%s<<%d", cell ? "|" : "(",
                    query_number(FIRST_CELL + cell).text, cell);
    TEXT_APPEND(writer->board.text, ")");
}

/* Ends the row or column whose places run up to `end`. A stack is cut down to its marks. */
static void end_part(FormWriter *writer, const char *bracket, int end)
{
    TEXT_APPEND(writer->board.text, "%s", bracket);
    if (writer->form->layout != LAYOUT_STACKS)
        return;
    TEXT_APPEND(writer->board.text, "%s0", writer->syntax->cut[0]);
    for (int place = end - writer->shape.rows; place < end; place++)
        TEXT_APPEND(writer->board.text, "+(%s>0)", query_number(FIRST_CELL + place).text);
    TEXT_APPEND(writer->board.text, "%s", writer->syntax->cut[1]);
}

static void spell_board(FormWriter *writer)
{
    const ProgramSyntax *syntax = writer->syntax;
    BoardLayout layout = writer->form->layout;
    const char *const *around =
        layout == LAYOUT_ROWS || layout == LAYOUT_STRING ? syntax->string : syntax->list;
    bool has_columns = layout == LAYOUT_COLUMNS || layout == LAYOUT_STACKS;
    bool has_parts = has_columns || layout == LAYOUT_GRID || layout == LAYOUT_ROWS;
    int part = has_columns ? writer->shape.rows : writer->shape.columns;
    CallCode *board = &writer->board;
    TEXT_SET(board->text, "%s%s%s", syntax->watch ? "" : "everyply_watch(",
             has_parts ? syntax->list[0] : "", around[0]);
    if (layout == LAYOUT_FROM_1)
        TEXT_APPEND(board->text, "%s,", spell_mark(writer->form->marks[2], -1).text);
    for (int cell = 0; cell < shape_cells(writer->shape); cell++) {
        bool starts_part = has_parts && cell % part == 0;
        if (cell > 0 && starts_part)
            end_part(writer, around[1], cell);
        if (cell > 0)
            TEXT_APPEND(board->text, ",%s", starts_part ? around[0] : "");
        TEXT_APPEND(board->text, "%s", spell_choice(writer, FIRST_CELL + cell, false).text);
    }
    end_part(writer, around[1], shape_cells(writer->shape));
    TEXT_APPEND(board->text, "%s%s", has_parts ? syntax->list[1] : "", syntax->watch ? "" : ")");
}

static CallCode fill_in(const FormWriter *writer, const char *start, const char *end)
{
    char part[sizeof writer->form->call];
    TEXT_SET(part, "%.*s", (int)(end - start), start);
    int columns = writer->shape.columns;
    const char *const *divide = writer->syntax->row;
    ShortText cell = query_number(LAST_CELL);
    ShortText row = short_text("(%s%s%d%s)", cell.text, divide[0], columns, divide[1]);
    ShortText column = short_text("(%s%%%d)", cell.text, columns);
    if (form_order(writer->form).by_columns)
        cell = short_text("(%s*%d+%s)", column.text, writer->shape.rows, row.text);
    CallCode code = {""};
    PATTERN_APPEND(code.text, part + strspn(part, " "), {"{board}", writer->board.text},
                   {"{player}", spell_choice(writer, PLAYER, false).text},
                   {"{opponent}", spell_choice(writer, PLAYER, true).text}, {"{cell}", cell.text},
                   {"{row}", row.text}, {"{column}", column.text},
                   {"{ply}", query_number(PLY).text}, {"{size}", short_text("%d", columns).text});
    return code;
}

/* Returns where the call's last statement starts, which is its answer. */
static const char *find_answer(const char *call)
{
    const char *end = next_separator(call, ';');
    while (*end && end[1 + strspn(end + 1, " ")]) {
        call = end + 1;
        end = next_separator(call, ';');
    }
    return call;
}

/* Returns the name, with any dots or arrows in it, that ends before `end` and any subscripts. */
static ShortText name_before(const char *start, const char *end)
{
    for (int depth = 0; end > start && (depth || strchr(" ])", end[-1])); end--)
        depth += !!strchr("])", end[-1]) - !!strchr("[(", end[-1]);
    const char *name = end;
    while (name > start && (isalnum((unsigned char)name[-1]) || strchr("_.:-", name[-1]) ||
                            (name[-1] == '>' && name - 1 > start && name[-2] == '-')))
        name--;
    return short_text("%.*s", (int)(end - name), name);
}

static const char *statement_at(const char *call, const char *place)
{
    while (place && next_separator(call, ';') < place)
        call = next_separator(call, ';') + 1;
    return call;
}

/* In a compiled language, the board that is watched is the variable that a statement gives it to.
 * Returns the end of that statement, or else the call's start. */
static const char *find_watched(const Form *form, const char *answer, ShortText *name)
{
    const char *board = strstr(form->call, "{board}");
    const char *start = statement_at(form->call, board);
    const char *sign = board ? memchr(start, '=', (size_t)(board - start)) : NULL;
    if (board && !sign &&
        strncmp(start + strspn(start, " "), "setBoard(", strlen("setBoard(")) == 0)
        sign = strchr(start, ',');
    if (!sign || start >= answer)
        return form->call;
    *name = name_before(start, sign);
    return next_separator(start, ';') + 1;
}

static const char *move_named(const char *call)
{
    const char *move = strstr(call, "{row}");
    move = move ? move : strstr(call, "{cell}");
    return move ? move : strstr(call, "{column}");
}

/* Returns where the statements start that are repeated for each move, as the answer is. */
static const char *find_move(const Form *form, const char *answer)
{
    const char *move = move_named(form->call);
    return form->layout == LAYOUT_MOVES && move ? MIN(statement_at(form->call, move), answer)
                                                : answer;
}

void form_write(FILE *out, const ProgramSyntax *syntax, const Form *form, Shape shape, int number)
{
    FormWriter writer = {syntax, form, shape, {""}};
    (form->layout == LAYOUT_BITS ? spell_bits : spell_board)(&writer);
    const char *answer = find_answer(form->call);
    const char *move = find_move(form, answer);
    ShortText watched = {""};
    const char *filled = syntax->watch ? find_watched(form, move, &watched) : form->call;
    char watch[128] = "";
    if (*watched.text)
        PATTERN_APPEND(watch, syntax->watch, {"{name}", watched.text});
    CallCode statements = fill_in(&writer, form->call, filled);
    TEXT_APPEND(statements.text, "%s%s", watch, fill_in(&writer, filled, move).text);
    CallCode code = {""};
    PATTERN_APPEND(code.text, syntax->form, {"{number}", short_text("%d", number).text},
                   {"{statements}", statements.text}, {"{watch}", watch},
                   {"{move}", fill_in(&writer, move, answer).text},
                   {"{answer}", fill_in(&writer, answer, next_separator(answer, ';')).text});
    fputs(code.text, out);
}

void form_describe(const Form *form, BoardFunction *function)
{
    const char *answer = find_answer(form->call);
    ShortText name = name_before(answer, next_separator(answer, ';'));
    function->name =
        short_text("%s", strrchr(name.text, '.') ? strrchr(name.text, '.') + 1 : name.text);
    function->takes_player = form->layout == LAYOUT_BITS;
    int depth = 0;
    for (const char *at = form->call; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        function->takes_player |= depth > 0 && strncmp(at, "{player}", strlen("{player}")) == 0;
    }
    function->takes_last_move = move_named(form->call);
    function->order = form_order(form);
    function->takes_each_move = form->layout == LAYOUT_MOVES;
    function->marks_name_sides = has_word(form->marks[0], X_WORDS);
}

void form_add_options(const Form *form, Arguments *options)
{
    char marks[sizeof form->marks + 2];
    TEXT_SET(marks, "%s,%s,%s", form->marks[0], form->marks[1], form->marks[2]);
    arguments_add_option(options, "--board",
                         layout_names[form->layout + (form->upward ? LAYOUT_UP : 0)]);
    if (form->layout != LAYOUT_BITS)
        arguments_add_option(options, "--marks", marks);
    arguments_add_option(options, "--call", form->call);
}
