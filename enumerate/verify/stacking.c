/* Finding a legal game with gravity in which one player takes just a given set of cells.
 *
 * The opponent must fill the holes below those cells, and spend its other moves without making a
 * line. The search is exact, since a game that it missed would hide a fault. */
#include <stdlib.h>

#include "enumerate/verify/stage.h"

/* Most searches are over at once. One that fills its table of dead ends starts again with a larger.
 */
enum { FEWEST_DEAD_ENDS = 1 << 8, MOST_DEAD_ENDS = 1 << 20 };

typedef struct {
    const Oracle *oracle;
    Marks marks, last_marks, holes;
    Moves *game;      /* It has its length, and so the player, from the start. */
    Marks *dead_ends; /* Which cells are taken says whose they are. */
    size_t room, found, most_found;
} Stacking;

static bool stack(Stacking *work, Marks taken)
{
    int ply = mark_count(taken);
    int left = work->game->length - ply;
    Marks *dead_end = &work->dead_ends[(taken * 0x9E3779B97F4A7C15U >> 40) & (work->room - 1)];
    if (left == 0)
        return true;
    if (mark_count(work->holes & ~taken) > left / 2 || !(work->last_marks & ~taken) ||
        (taken && *dead_end == taken) || work->found >= work->most_found)
        return false;
    Marks side = left % 2 ? work->marks : ~work->marks;
    FOR_EACH_CELL (cell, legal_moves(&work->oracle->game, (Position){{taken, 0}}) & side) {
        Marks more = taken | cell_bit(cell);
        work->game->cells[ply] = (uint8_t)cell;
        if ((left % 2 || !oracle_wins(work->oracle, (more & side) | work->holes, cell)) &&
            stack(work, more))
            return true;
    }
    *dead_end = work->found < work->most_found ? taken : 0; /* One that was cut short is unknown. */
    work->found++;
    return false;
}

/* With the largest table, or no memory for a larger one, the search goes on to its end. */
static bool search(Stacking work)
{
    Marks few[FEWEST_DEAD_ENDS] = {0};
    work.dead_ends = few;
    work.room = work.most_found = FEWEST_DEAD_ENDS;
    for (Marks *many = NULL;; work.found = 0) {
        bool is_found = stack(&work, 0);
        free(many);
        if (is_found || work.found < work.most_found)
            return is_found;
        many = calloc(16 * work.room, sizeof *many);
        work.dead_ends = many ? many : few;
        work.room = many ? 16 * work.room : FEWEST_DEAD_ENDS;
        work.most_found = many && work.room < MOST_DEAD_ENDS ? work.room : SIZE_MAX;
    }
}

bool game_stacking(const Oracle *oracle, Marks marks, Marks last_marks, Moves *game)
{
    Marks under = 0;
    for (int cell = oracle->shape.columns; cell < oracle->cells; cell++)
        under |= (Marks)has_cell(marks | under, cell - oracle->shape.columns) << cell;
    Marks holes = under & ~marks;
    if (!(last_marks & ~under) || mark_count(holes) > mark_count(marks) ||
        holds_line(&oracle->lines, holes))
        return false;
    for (int player = 0; player < 2; player++) {
        *game = (Moves){.length = 2 * mark_count(marks) - 1 + player};
        Stacking work = {oracle, marks, last_marks & ~under, holes, .game = game};
        if (game->length <= oracle->cells && search(work))
            return true;
    }
    return false;
}
