/* Boards: a counterexample, the openings, and the one that can be clicked. */
#include <string.h>

#include "core/game/reference.h"
#include "core/game/spelling.h"
#include "embedded/results.h"
#include "results/render/html/figures.h"

typedef void CellPainter(FILE *out, const void *context, int cell);

/* With gravity, people count columns and rows from 1. */
static void put_board(FILE *out, const char *style, const Game *game, CellPainter *paint,
                      const void *context)
{
    Shape shape = game->shape;
    fprintf(
        out,
        "<div class=\"scroll\"><table class=\"board %s\" style=\"--columns:%d\">\n<tr><th></th>",
        style, shape.columns);
    for (int column = 0; column < shape.columns; column++)
        fprintf(out, "<th>%d</th>", column + game->gravity);
    for (int row = 0; row < shape.rows; row++) {
        fprintf(out, "</tr>\n<tr><th>%d</th>", row + game->gravity);
        for (int column = 0; column < shape.columns; column++)
            paint(out, context, row * shape.columns + column);
    }
    fputs("</tr>\n</table></div>\n", out);
}

typedef struct {
    const Input *input;
    Marks in_line, blamed;
} Drawing;

static void paint_input(FILE *out, const void *context, int cell)
{
    const Drawing *drawing = context;
    const Input *input = drawing->input;
    char symbol = position_symbol(input_position(input), cell);
    if (symbol == '.') {
        fputs("<td></td>", out);
        return;
    }
    int length = input->kind == INPUT_MOVES ? input->moves.length : 0;
    const uint8_t *move = memchr(input->moves.cells, cell, (size_t)length);
    int number = move ? (int)(move - input->moves.cells) + 1 : 0;
    bool is_blamed = has_cell(drawing->blamed, cell);
    fprintf(out, "<td class=\"mark %s%s%s%s\">%c", symbol == 'X' ? "a" : "b",
            has_cell(drawing->in_line, cell) ? " line" : "",
            move && number == length ? " last" : "", is_blamed ? " blamed" : "", symbol);
    if (move)
        fprintf(out, "<sub>%d%s</sub>", number, is_blamed ? "?" : "");
    fputs("</td>", out);
}

void html_input(const Page *page, const Game *game, const Input *input, Marks blamed)
{
    Drawing drawing = {input, cells_in_lines(game->shape, input_position(input)), blamed};
    put_board(page->out, "small", game, paint_input, &drawing);
}

static void paint_opening(FILE *out, const void *context, int cell)
{
    static const char *const values[] = {"?", "A wins", "B wins", "Draw"};
    Outcome value = ((const Analysis *)context)->openings[cell];
    fprintf(out, "<td class=\"value %s\">%s</td>", html_outcome_style(value), values[value]);
}

void html_openings(const Page *page, const Analysis *analysis)
{
    put_board(page->out, "openings", &analysis->game, paint_opening, analysis);
}

static void paint_button(FILE *out, const void *context, int cell)
{
    (void)context;
    (void)cell;
    fputs("<td><button type=\"button\"></button></td>", out);
}

/* The explorer starts hidden, until explorer.js fills in its board. */
void html_explorer(const Page *page, const Analysis *analysis)
{
    if (strlen(analysis->map) != boards_of(shape_cells(analysis->game.shape)))
        return;
    fputs("<div class=\"card explorer\" hidden data-map=\"", page->out);
    page_text(page, analysis->map);
    fputs("\" data-lines=\"[", page->out);
    Marks lines[MAX_LINES];
    int count = reference_lines(analysis->game.shape, shape_marks(analysis->game.shape), lines);
    for (int line = 0; line < count; line++)
        fprintf(page->out, "%s%u", line ? "," : "", (unsigned)lines[line]);
    fputs("]\">\n", page->out);
    page_put(page, PART_SUBHEADING, "Play it through");
    page_put(page, PART_ASIDE,
             "Click a move, or use the arrow keys and Enter. Where the choice matters, a star "
             "marks the best moves.");
    put_board(page->out, "", &analysis->game, paint_button, NULL);
    fprintf(page->out, "%s</div>\n", embedded_controls_html);
}
