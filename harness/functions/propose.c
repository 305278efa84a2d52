/* Stage 1: proposing complete forms for a function, the likeliest first. Nothing is decided here.
 *
 *     board = [' '] * 9
 *     turn = 'X'
 *     def has_won(): return any(all(board[i] == turn for i in line) for line in LINES)
 *
 * The signature says that the board is the global `board`, and a look at the running program that
 * it is a flat list of spaces. The file's letters are X and O. The game changes `turn`, which may
 * be the player who has just moved or the next. So the forms are flat, with 'X,O, ', and call
 *
 *     board = {board}; turn = {player}; has_won()
 *     board = {board}; turn = {opponent}; has_won()
 */
#include <ctype.h>
#include <string.h>

#include "harness/functions/internal.h"

#define WIDGET_WORDS "innerText textContent innerHTML 'text' \"text\""

static bool masks_bits(const Outline *outline)
{
    FOR_EACH_REACHED (at, outline)
        if (is_word(outline, at, "&") && !is_word(outline, at - 1, "&") &&
            !is_word(outline, at + 1, "&"))
            return true;
    return false;
}

static unsigned likely_layouts(const Signature *signature, const BlankBoard *blank)
{
    const Outline *outline = signature->outline;
    Declaration board = signature->board;
    int depth = dimensions(outline, board);
    bool may_be_bits =
        !signature->is_bot && signature->count == 1 && !signature->variable && masks_bits(outline);
    unsigned bits = (unsigned)may_be_bits << LAYOUT_BITS;
    if (!outline->syntax->typed)
        return blank->layout != LAYOUT_UNKNOWN ? 1U << blank->layout | bits
                                               : ((1U << LAYOUT_MOVES) - 1) | bits;
    if (board.name == NONE)
        return 1U << LAYOUT_FLAT;
    if (signature->is_in_strings)
        return 1U << (depth ? LAYOUT_ROWS : LAYOUT_STRING);
    if (find_word(outline, board.start, board.end, "array") != NONE)
        return 1U << LAYOUT_FLAT; /* Nested arrays of C++ take their cells in one list. */
    if (depth > 1)
        return 1U << (is_word(outline, board.name - 2, "*") ? LAYOUT_ROWS : LAYOUT_GRID);
    /* Ten cells would not compile where there is room for only nine. */
    bool has_room = blank->layout == LAYOUT_FROM_1 || !is_word(outline, board.name + 1, "[") ||
                    is_word(outline, board.name + 2, "] 10");
    return depth ? 1U << LAYOUT_FLAT | (unsigned)has_room << LAYOUT_FROM_1 : bits;
}

/* With gravity a program may well keep its board by columns. Only a board that is not square can
 * show which, and C++ compiles only the right one. */
static unsigned with_columns(unsigned layouts, const Signature *signature, const BlankBoard *blank,
                             Shape shape)
{
    const Outline *outline = signature->outline;
    int second = outline->syntax->typed ? declared_bound(outline, signature->board, 1) : 0;
    bool is_seen = blank->layout != LAYOUT_UNKNOWN;
    unsigned columns = 1U << LAYOUT_COLUMNS;
    if (shape_cells(shape) > MOST_BITS)
        layouts &= ~(1U << LAYOUT_BITS);
    if (!outline->syntax->typed && !is_seen)
        return 1U << LAYOUT_GRID | columns | 1U << LAYOUT_FLAT;
    if (has_cell(layouts, LAYOUT_FLAT))
        return layouts | 1U << LAYOUT_FLAT_COLUMNS;
    if (!has_cell(layouts, LAYOUT_GRID))
        return layouts;
    if (shape.rows == shape.columns || (!second && !is_seen))
        return layouts | columns;
    bool is_by_columns = second ? second == shape.rows : blank->layout == LAYOUT_COLUMNS;
    return is_by_columns ? columns : layouts;
}

static bool is_letter(const char *mark)
{
    return strlen(mark) == 1 && !isdigit((unsigned char)*mark);
}

/* A string holds only letters, and players that are numbers have no text for an empty cell. */
static bool is_possible(const Form *form)
{
    const char *empty = form->marks[2];
    bool is_text = !*empty || is_letter(empty) || strpbrk(empty, "\"'{");
    if (form->layout == LAYOUT_ROWS || form->layout == LAYOUT_STRING)
        return is_letter(form->marks[0]) && is_letter(form->marks[1]) && is_letter(empty);
    return strcmp(form->marks[1], empty) != 0 && !(is_text && strcmp(form->marks[0], "1") == 0);
}

bool same_call(const Form *a, const Form *b)
{
    bool is_same = strcmp(a->call, b->call) == 0;
    for (int i = 0; i < 3; i++)
        is_same &= strcmp(a->marks[i], b->marks[i]) == 0;
    return is_same;
}

static void add_with_marks(const Subject *subject, Form form, const MarkChoices *marks,
                           Proposals *proposals)
{
    const char *given = subject->settings->marks;
    if (!given && (form.layout == LAYOUT_MOVES || form.layout == LAYOUT_BITS))
        given = "1,2,0";
    for (int i = 0; i < (given ? 1 : marks->pair_count * marks->empty_count); i++) {
        int pair = i / MAX(1, marks->empty_count);
        int empty = i % MAX(1, marks->empty_count);
        TEXT_SET(form.marks[0], "%s", marks->pairs[pair][0].text);
        TEXT_SET(form.marks[1], "%s", marks->pairs[pair][1].text);
        TEXT_SET(form.marks[2], "%s", marks->empties[empty].text);
        /* Where a cell can hold anything, a number for the empty one suggests numbers for all. */
        bool is_mixed = !subject->outline->syntax->typed && is_letter(form.marks[0]) &&
                        isdigit((unsigned char)*form.marks[2]);
        bool is_in_file = pair < marks->sure_pairs;
        int count = proposals->count;
        bool is_new =
            given ? marks_split(given, &form) : is_possible(&form) && (is_in_file || !is_mixed);
        for (int other = 0; other < count; other++)
            is_new = is_new && (form.layout != proposals->forms[other].layout ||
                                !same_call(&form, &proposals->forms[other]));
        if (is_new && count < MOST_FORMS) {
            proposals->has_sure_marks[count] = given || (is_in_file && !is_mixed);
            proposals->has_sure_empty[count] = given || empty < marks->sure_empties;
            proposals->forms[proposals->count++] = form;
        }
    }
}

void propose_forms(const Subject *subject, const Signature *signature, const BlankBoard *blank,
                   Proposals *proposals)
{
    const ProgramSettings *settings = subject->settings;
    MarkChoices marks = {0};
    bool gravity = subject->game->gravity;
    propose_marks(signature, blank, gravity, &marks);
    proposals->saw_board = blank->layout != LAYOUT_UNKNOWN;
    proposals->cells = proposals->saw_board ? shape_cells(subject->game->shape) : blank->cells;
    if (!proposals->cells && subject->outline->syntax->typed)
        proposals->cells = declared_bound(subject->outline, signature->board, 0) *
                           declared_bound(subject->outline, signature->board, 1);
    char board[2 * sizeof blank->model] = "{board}";
    if (*blank->model)
        TEXT_SET(board, "like(%s, {board})", blank->model);
    else if (!proposals->saw_board && reaches_word(subject->outline, WIDGET_WORDS))
        TEXT_SET(board, "widgets({board})");
    const char *column = gravity ? "{column}" : NULL;
    const Style styles[] = {{.column = column},
                            {.turn_has_passed = !signature->is_bot, .column = column},
                            {.column = gravity ? "{column}+1" : NULL},
                            {0},
                            {.column_first = true},
                            {.answers_board = signature->is_bot}};
    unsigned layouts = likely_layouts(signature, blank);
    if (gravity)
        layouts = with_columns(layouts, signature, blank, subject->game->shape);
    if (settings->layout != LAYOUT_UNKNOWN)
        layouts = 1U << settings->layout % LAYOUT_UP;
    for (const Style *style = styles; style < styles + LENGTH(styles); style++) {
        FOR_EACH_CELL (layout, layouts) {
            Form form = {.layout = (BoardLayout)layout};
            TEXT_SET(form.call, "%s", settings->call ? settings->call : "");
            if (settings->call ||
                write_call(signature, *style, subject->outline->syntax->typed ? "{board}" : board,
                           &form, &proposals->unset))
                add_with_marks(subject, form, &marks, proposals);
        }
    }
}

bool propose(const Subject *subject, Proposals *proposals, Error *error)
{
    const ProgramSettings *settings = subject->settings;
    Signature signature = {
        .outline = subject->outline, .board = {NONE, NONE, NONE}, .cell_type = NONE};
    BlankBoard blank = {.layout = LAYOUT_UNKNOWN};
    Form each_move = {.layout = LAYOUT_MOVES};
    bool has_board =
        subject->function && signature_read(&signature, subject->outline, subject->function,
                                            subject->problem->chooses_moves);
    proposals->unset = NONE;
    if (settings->layout == LAYOUT_STACKS && !*subject->outline->syntax->calls->cut)
        return FAIL(error, "--board stacks is for Python and JavaScript");
    if (!settings->call && write_each_move(&signature, &each_move)) {
        add_with_marks(subject, each_move, &(MarkChoices){0}, proposals);
        return true;
    }
    Form played = {.layout = LAYOUT_MOVES, .marks = {"X", "O", " "}};
    if (!has_board && !settings->call &&
        write_played_call(&signature, subject->game->gravity, &played))
        proposals->forms[proposals->count++] = played;
    bool needs_look = has_board && (!settings->marks || settings->layout == LAYOUT_UNKNOWN);
    if (needs_look && !look_for_board(subject, &signature, &blank, error))
        return false;
    if (has_board || settings->call)
        propose_forms(subject, &signature, &blank, proposals);
    return true;
}
