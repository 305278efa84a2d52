/* Boards: a counterexample, and the one that can be clicked. */
#include <string.h>

#include "core/game/reference.h"
#include "core/game/spelling.h"
#include "embedded/results.h"
#include "results/render/html/figures.h"

static void put_mark(FILE *out, Shape shape, const Input *input, Marks blamed, int cell)
{
    Position position = input_position(input);
    char symbol = position_symbol(position, cell);
    int length = input->kind == INPUT_MOVES ? input->moves.length : 0;
    const uint8_t *move = memchr(input->moves.cells, cell, (size_t)length);
    int number = move ? (int)(move - input->moves.cells) + 1 : 0;
    fprintf(out, "<td class=\"mark %s%s%s%s\">%c", symbol == 'X' ? "a" : "b",
            has_cell(cells_in_lines(shape, position), cell) ? " line" : "",
            move && number == length ? " last" : "", has_cell(blamed, cell) ? " blamed" : "",
            symbol);
    if (move)
        fprintf(out, "<sub>%d%s</sub>", number, has_cell(blamed, cell) ? "?" : "");
    fputs("</td>", out);
}

/* With no input, the cells are buttons. With gravity, people count columns and rows from 1. */
void html_board(const Page *page, const Game *game, const Input *input, Marks blamed)
{
    FILE *out = page->out;
    Shape shape = game->shape;
    fprintf(
        out,
        "<div class=\"scroll\"><table class=\"board %s\" style=\"--columns:%d\">\n<tr><th></th>",
        input ? "small" : "", shape.columns);
    for (int column = 0; column < shape.columns; column++)
        fprintf(out, "<th>%d</th>", column + game->gravity);
    for (int cell = 0; cell < shape_cells(shape); cell++) {
        if (cell % shape.columns == 0)
            fprintf(out, "</tr>\n<tr><th>%d</th>", cell / shape.columns + game->gravity);
        if (input && has_cell(position_taken(input_position(input)), cell))
            put_mark(out, shape, input, blamed, cell);
        else
            fprintf(out, "<td>%s</td>", input ? "" : "<button type=\"button\"></button>");
    }
    fputs("</tr>\n</table></div>\n", out);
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
    html_board(page, &analysis->game, NULL, 0);
    fprintf(page->out, "%s</div>\n", embedded_controls_html);
}
