#include "results/render/text_writer.h"

#include <string.h>

#include "core/base/text.h"
#include "core/game/reference.h"
#include "core/game/spelling.h"
#include "results/render/escape.h"

static void write_safely(const TextWriter *writer, TextStyle style, const char *text,
                         const char *end, bool breaks)
{
    static const char *const codes[] = {"", "1", "2", "32", "1;31", "33"};
    static Escapes one_line = {NULL};
    static Escapes lines = {['\n'] = "\n"};
    bool coloured = writer->colour && style != STYLE_PLAIN;
    if (coloured)
        fprintf(writer->out, "\033[%sm", codes[style]);
    escape_write_until(writer->out, breaks ? lines : one_line, text, end);
    if (coloured)
        fputs("\033[0m", writer->out);
}

void write_text(const TextWriter *writer, TextStyle style, const char *format, ...)
{
    char text[8192];
    *text = '\0';
    va_list arguments;
    va_start(arguments, format);
    text_append_list(text, sizeof text, format, arguments);
    va_end(arguments);
    write_safely(writer, style, text, strchr(text, '\0'), true);
}

/* Steps past a character and returns its columns. One that is hidden is shown as '?'. */
static int take_character(const char **text)
{
    Character character = character_at(*text, LONGEST_CHARACTER);
    *text += character.size;
    return escape_is_hidden(character) ? 1 : character_width(character);
}

int text_width(const char *text)
{
    int width = 0;
    while (*text)
        width += take_character(&text);
    return width;
}

void write_cell(const TextWriter *writer, TextStyle style, const char *text, int width)
{
    write_safely(writer, style, text, strchr(text, '\0'), false);
    if (width)
        fprintf(writer->out, "%*s", MAX(0, width - text_width(text)), "");
}

/* Finds the end of the line that starts at `text`. A word longer than a line is cut only after
 * a comma, as in a list of moves. */
static const char *line_end(const char *text, int room)
{
    const char *space = NULL;
    const char *comma = NULL;
    const char *at = text;
    for (int width = 0; *at && *at != '\n'; width += take_character(&at)) {
        if (*at == ' ' && at > text && at[-1] != ' ')
            space = at;
        if (at > text && at[-1] == ',' && strchr("[\"", *at))
            comma = at;
        if (width >= room && (space || comma))
            return space ? space : comma;
    }
    return at;
}

void write_paragraph(const TextWriter *writer, TextStyle style, const char *lead, const char *text)
{
    int indent = text_width(lead);
    for (; *text == '\n'; text++)
        fputc('\n', writer->out);
    write_cell(writer, STYLE_PLAIN, lead, 0);
    for (;;) {
        const char *end = line_end(text, PAGE_WIDTH - indent);
        write_safely(writer, style, text, end, false);
        fputc('\n', writer->out);
        text = *end == '\n' ? end + 1 : end + strspn(end, " ");
        if (!*text)
            return;
        fprintf(writer->out, "%*s", *text == '\n' ? 0 : indent, "");
    }
}

/* A band is as many of a board's columns as fit across the page. */
typedef struct {
    int first, end;
    int width, margin; /* of a label, and before the first cell */
} ColumnBand;

static void rule(const TextWriter *writer, ColumnBand band)
{
    write_text(writer, STYLE_PLAIN, "%*s", band.margin, "");
    for (int column = band.first; column < band.end; column++)
        write_text(writer, STYLE_FAINT, "+%.*s", band.width + 2, "--------------");
    write_text(writer, STYLE_FAINT, "+");
    write_text(writer, STYLE_PLAIN, "\n");
}

static void draw_band(const TextWriter *writer, Shape shape, const CellLabel labels[], int base,
                      ColumnBand band)
{
    write_text(writer, STYLE_PLAIN, "%*s", band.margin, "");
    for (int column = band.first; column < band.end; column++)
        write_text(writer, STYLE_FAINT, "%*d",
                   column > band.first ? band.width + 3 : (band.width + 5) / 2, column + base);
    write_text(writer, STYLE_PLAIN, "\n");
    for (int row = 0; row < shape.rows; row++) {
        rule(writer, band);
        write_text(writer, STYLE_FAINT, "%*d |", band.margin - 1, row + base);
        for (int column = band.first; column < band.end; column++) {
            const CellLabel *label = &labels[row * shape.columns + column];
            int left = 1 + (band.width - text_width(label->text)) / 2;
            write_text(writer, STYLE_PLAIN, "%*s", left, "");
            write_cell(writer, label->style, label->text, band.width + 2 - left);
            write_text(writer, STYLE_FAINT, "|");
        }
        write_text(writer, STYLE_PLAIN, "\n");
    }
    rule(writer, band);
}

/* A board that is wider than the page is drawn in bands, one below another. */
void write_grid(const TextWriter *writer, Shape shape, const CellLabel labels[], int base,
                int indent)
{
    ColumnBand band = {.width = shape.columns + base > 10 ? 2 : 1,
                       .margin = indent + (shape.rows + base > 10 ? 3 : 2)};
    for (int cell = 0; cell < shape_cells(shape); cell++)
        band.width = MAX(band.width, text_width(labels[cell].text));
    for (; band.first < shape.columns; band.first = band.end) {
        band.end =
            MIN(shape.columns, band.first + (PAGE_WIDTH - band.margin - 1) / (band.width + 3));
        draw_band(writer, shape, labels, base, band);
    }
}

Marks cells_in_lines(Shape shape, Position position)
{
    Marks cells = 0;
    for (int player = 0; player < 2; player++) {
        Marks lines[MAX_LINES];
        for (int line = reference_lines(shape, position.marks[player], lines); line-- > 0;)
            cells |= lines[line];
    }
    return cells;
}

void write_input(const TextWriter *writer, const Game *game, const Input *input, Marks blamed,
                 int indent)
{
    if (input->kind != INPUT_MOVES && input->kind != INPUT_BOARD)
        return;
    Position position = input_position(input);
    CellLabel labels[MAX_CELLS] = {0};
    FOR_EACH_CELL (cell, position_taken(position))
        labels[cell].text[0] = position_symbol(position, cell);
    for (int ply = 0; input->kind == INPUT_MOVES && ply < input->moves.length; ply++) {
        CellLabel *label = &labels[input->moves.cells[ply]];
        TEXT_APPEND(label->text, "%d", ply + 1);
        label->style = ply + 1 == input->moves.length ? STYLE_BOLD : STYLE_PLAIN;
    }
    FOR_EACH_CELL (cell, cells_in_lines(game->shape, position))
        labels[cell].style = STYLE_GOOD;
    FOR_EACH_CELL (cell, blamed) {
        TEXT_APPEND(labels[cell].text, "?");
        labels[cell].style = STYLE_BAD;
    }
    write_grid(writer, game->shape, labels, game->gravity, indent);
}
