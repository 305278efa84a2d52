/* Looking at the running program for a blank board, which shows the layout and the empty cell.
 *
 * For `def winner(board)` in a file with `def initial_state()`, the program is loaded and asked for
 * `board` and for `initial_state()`. The first is not defined. The second is
 * [[null,null,null],[null,null,null],[null,null,null]], so the board is a grid of None. */
#include <stdlib.h>
#include <string.h>

#include "harness/answers/values.h"
#include "harness/functions/internal.h"

enum { MOST_PLACES = 16 };

typedef struct {
    int count;
    Form forms[MOST_PLACES]; /* Each call's answer is one place. */
} Places;

static void add_place(const Outline *outline, int name, int owner, int holder, const char *suffix,
                      Places *places)
{
    if (places->count == MOST_PLACES)
        return;
    Form *form = &places->forms[places->count++];
    *form = (Form){.marks = {"1", "2", "0"}};
    if (needs_object(outline, name, owner))
        PATTERN_APPEND(form->call, outline->syntax->calls->object, {"{name}", OBJECT},
                       {"{type}", type_name(outline, holder == NONE ? owner : holder).text});
    TEXT_APPEND(form->call, "%s%s", member_name(outline, name, owner).text, suffix);
}

/* Where types are declared, one place that does not compile would spoil the rest. */
static void list_places(const Signature *signature, Places *places)
{
    const Outline *outline = signature->outline;
    const Variable *own = signature->variable;
    const Variable *namesake = variable_named(outline, signature->board.name);
    if (own || namesake)
        add_place(outline, signature->board.name, (own ? own : namesake)->owner,
                  own ? signature->holder : NONE, "", places);
    if (own || outline->syntax->typed)
        return;
    add_place(outline, signature->board.name, NONE, NONE, "", places);
    FOR_EACH (function, &outline->functions)
        if (name_has(outline, function->name, "init new create empty blank make start") &&
            name_has(outline, function->name, "board grid state"))
            add_place(outline, function->name, function->owner, NONE, "()", places);
    FOR_EACH (variable, &outline->variables)
        if (name_has(outline, variable->name, BOARD_NAME_PARTS))
            add_place(outline, variable->name, variable->owner, NONE, "", places);
}

/* Makes a value of each letter, if the board is one string or a string for each row. */
static BoardLayout split_strings(Values *cells, Shape shape)
{
    char letters[sizeof cells->items] = "";
    for (int i = 0; i < cells->count; i++)
        TEXT_APPEND(letters, "%s", cells->items[i].text);
    BoardLayout layout = cells->count == 1 ? LAYOUT_STRING : LAYOUT_ROWS;
    if ((cells->count != 1 && cells->count != shape.rows) ||
        strlen(letters) != (size_t)shape_cells(shape))
        return LAYOUT_UNKNOWN;
    for (cells->count = 0; letters[cells->count]; cells->count++)
        cells->items[cells->count] = short_text("%c", letters[cells->count]);
    return layout;
}

/* Counts the lists that a board is made of. */
static int count_parts(const char *answer)
{
    json_t *value = value_parse(answer);
    json_t *list = json_is_object(value) ? json_object_get(value, "items") : value;
    size_t parts = json_is_array(json_array_get(list, 0)) ? json_array_size(list) : 0;
    json_decref(value);
    return (int)parts;
}

/* A board is blank if its cells are all the same, or are numbers that all differ. */
static void read_blank(const char *answer, Shape shape, BlankBoard *blank)
{
    Values values;
    values_read(answer, &values);
    BoardLayout layout = split_strings(&values, shape);
    int skipped = values.count - shape_cells(shape);
    /* An object is a board only if it has a key for each cell, or is an array of NumPy's. */
    bool is_other_object = *answer == '{' && strpbrk(answer + 1, "{[") &&
                           !text_skip(&(const char *){answer}, "{\"items\":");
    int parts = count_parts(answer);
    if (is_breakdown(answer) || is_other_object)
        return;
    if (!values.count && parts == shape.columns)
        *blank = (BlankBoard){.layout = LAYOUT_STACKS, .empty = {"null"}};
    if (skipped != 0 && skipped != 1) {
        bool is_blank = values.count >= CELLS;
        for (int i = 1; i < values.count; i++)
            is_blank &= strcmp(values.items[i].text, values.items->text) == 0;
        blank->cells = blank->cells || !is_blank ? blank->cells : values.count;
        return;
    }
    const ShortText *cells = values.items + skipped;
    int same = 0;
    int numbers = 0;
    for (int cell = 1; cell < shape_cells(shape); cell++) {
        same += strcmp(cells[cell].text, cells[0].text) == 0;
        numbers += strtol(cells[cell].text, NULL, 10) > SIDE;
    }
    bool is_numbered = !same && numbers > SIDE;
    /* A driver spells what it cannot, such as a button, as "?". */
    if ((!is_numbered && same < shape_cells(shape) - 1) || strcmp(cells->text, "?") == 0)
        return;
    if (parts == shape.columns && parts != shape.rows)
        layout = LAYOUT_COLUMNS;
    if (layout == LAYOUT_UNKNOWN)
        layout = skipped ? LAYOUT_FROM_1 : strncmp(answer, "[[", 2) ? LAYOUT_FLAT : LAYOUT_GRID;
    *blank = (BlankBoard){.layout = layout,
                          .empty = cells[0],
                          .is_text = answer[strlen(answer) - 1 - (*answer != '"')] == '"' ||
                                     strstr(answer, "\"]"),
                          .is_numbered = is_numbered};
}

bool look_for_board(const Subject *subject, const Signature *signature, BlankBoard *blank,
                    Error *error)
{
    Places places = {0};
    list_places(signature, &places);
    Answers answers[MOST_PLACES] = {0};
    bool ok = ask_once(subject, places.forms, places.count, (Query){0}, answers, error);
    for (int i = 0; i < places.count; i++) {
        const char *call = places.forms[i].call;
        if (ok && blank->layout == LAYOUT_UNKNOWN) {
            read_blank(answer_at(&answers[i], 0), subject->game->shape, blank);
            if (blank->layout != LAYOUT_UNKNOWN && *answer_at(&answers[i], 0) == '{')
                TEXT_SET(blank->model, "%s", strchr(call, ' ') ? strrchr(call, ' ') + 1 : call);
        }
        answers_free(&answers[i]);
    }
    return ok;
}
