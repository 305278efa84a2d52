/* Turning a form into code, and into the options that give it.
 *
 * A driver holds each query as an array of numbers, `everyply`: the player (1 for X, 2 for O), the
 * last cell, the moves that are still to be made, the number of marks, and then the cells. */
#include <ctype.h>
#include <string.h>

#include "harness/programs/internal.h"

const char *const layout_names[] = {"flat", "grid", "from1", "rows", "string", "moves", NULL};

enum { PLAYER, LAST_CELL, MOVES_LEFT, PLY, FIRST_CELL };

/* Returns the first `separator` that is outside quotes and brackets, or else the text's end. */
static const char *next_separator(const char *at, char separator)
{
    for (int depth = 0; *at && (depth > 0 || *at != separator); at++) {
        const char *close = strchr("\"'", *at) ? strchr(at + 1, *at) : NULL;
        depth += !!strchr("([{", *at) - !!strchr(")]}", *at);
        at = close ? close : at;
    }
    return at;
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

void pattern_append(char *buffer, size_t size, const char *pattern, const char *const *names)
{
    for (; *pattern; pattern++) {
        bool is_name = *pattern == '{' && pattern[1] >= '1' && pattern[1] <= '3';
        text_append(buffer, size, is_name ? "%s" : "%.1s",
                    is_name ? names[pattern[1] - '1'] : pattern);
        pattern += is_name ? 2 : 0;
    }
}

typedef struct {
    FILE *out;
    const ProgramSyntax *syntax;
    const Form *form;
    Shape shape;
} FormWriter;

/* A mark of one character, or none, may be given without its quotes. */
static void write_mark(const FormWriter *writer, int mark, int cell)
{
    const char *text = writer->form->marks[mark];
    if (!*text || (!text[1] && !isdigit(*text))) {
        fprintf(writer->out, *text ? "'%s'" : "\"%s\"", text);
        return;
    }
    fputc('(', writer->out);
    while (*text) {
        if (text_skip(&text, "{cell}"))
            fprintf(writer->out, "%d", cell);
        else
            fputc(*text++, writer->out);
    }
    fputc(')', writer->out);
}

/* Writes the mark that a number of the query stands for, with X and O exchanged if `swapped`. */
static void write_choice(const FormWriter *writer, int place, bool swapped)
{
    for (const char *at = writer->syntax->choice; *at;) {
        if (text_skip(&at, "{number}"))
            fprintf(writer->out, "everyply[%d]", place);
        else if (text_skip(&at, "{x}"))
            write_mark(writer, swapped, 0);
        else if (text_skip(&at, "{o}"))
            write_mark(writer, !swapped, 0);
        else if (text_skip(&at, "{empty}"))
            write_mark(writer, place < FIRST_CELL ? 0 : 2, place - FIRST_CELL);
        else
            fputc(*at++, writer->out);
    }
}

static void write_cells(const FormWriter *writer, int first, int count, const char *const around[2])
{
    fputs(around[0], writer->out);
    if (writer->form->layout == LAYOUT_FROM_1) {
        write_mark(writer, 2, -1);
        fputc(',', writer->out);
    }
    for (int cell = first; cell < first + count; cell++) {
        fputs(cell > first ? "," : "", writer->out);
        write_choice(writer, FIRST_CELL + cell, false);
    }
    fputs(around[1], writer->out);
}

static void write_board(const FormWriter *writer)
{
    BoardLayout layout = writer->form->layout;
    const ProgramSyntax *syntax = writer->syntax;
    const char *const *around =
        layout == LAYOUT_ROWS || layout == LAYOUT_STRING ? syntax->string : syntax->list;
    if (layout != LAYOUT_GRID && layout != LAYOUT_ROWS) {
        write_cells(writer, 0, shape_cells(writer->shape), around);
        return;
    }
    for (int row = 0; row < writer->shape.rows; row++) {
        fputs(row ? "," : syntax->list[0], writer->out);
        write_cells(writer, row * writer->shape.columns, writer->shape.columns, around);
    }
    fputs(syntax->list[1], writer->out);
}

static void write_code(const FormWriter *writer, const char *at, const char *end)
{
    int columns = writer->shape.columns;
    for (at += strspn(at, " "); at < end;) {
        if (text_skip(&at, "{board}"))
            write_board(writer);
        else if (text_skip(&at, "{player}"))
            write_choice(writer, PLAYER, false);
        else if (text_skip(&at, "{opponent}"))
            write_choice(writer, PLAYER, true);
        else if (text_skip(&at, "{cell}"))
            fprintf(writer->out, "everyply[%d]", LAST_CELL);
        else if (text_skip(&at, "{row}"))
            fprintf(writer->out, "(everyply[%d]%s%d%s)", LAST_CELL, writer->syntax->row[0], columns,
                    writer->syntax->row[1]);
        else if (text_skip(&at, "{column}"))
            fprintf(writer->out, "(everyply[%d]%%%d)", LAST_CELL, columns);
        else if (text_skip(&at, "{ply}"))
            fprintf(writer->out, "everyply[%d]", PLY);
        else if (text_skip(&at, "{size}"))
            fprintf(writer->out, "%d", columns);
        else
            fputc(*at++, writer->out);
    }
}

void form_write(FILE *out, const ProgramSyntax *syntax, const Form *form, Shape shape, int number)
{
    FormWriter writer = {out, syntax, form, shape};
    const char *answer = form->call;
    const char *end = next_separator(answer, ';');
    while (*end && end[1 + strspn(end + 1, " ")]) {
        answer = end + 1;
        end = next_separator(answer, ';');
    }
    for (const char *at = syntax->form; *at;) {
        if (text_skip(&at, "{number}"))
            fprintf(out, "%d", number);
        else if (text_skip(&at, "{statements}"))
            write_code(&writer, form->call, answer);
        else if (text_skip(&at, "{answer}"))
            write_code(&writer, answer, end);
        else
            fputc(*at++, out);
    }
}

static void append_quoted(char *buffer, size_t size, const char *text)
{
    bool by_doubles = strchr(text, '\'') && !strpbrk(text, "\"$`\\!");
    text_append(buffer, size, by_doubles ? "\"" : "'");
    for (; *text; text++)
        text_append(buffer, size, *text == '\'' && !by_doubles ? "'\\''" : "%c", *text);
    text_append(buffer, size, by_doubles ? "\"" : "'");
}

void form_append_options(char *buffer, size_t size, const Form *form)
{
    char marks[sizeof form->marks + 2];
    TEXT_SET(marks, "%s,%s,%s", form->marks[0], form->marks[1], form->marks[2]);
    text_append(buffer, size, "\n  --board %s --marks ", layout_names[form->layout]);
    append_quoted(buffer, size, marks);
    text_append(buffer, size, "\n  --call ");
    append_quoted(buffer, size, form->call);
}
