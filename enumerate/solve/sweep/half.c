#include "enumerate/solve/sweep/internal.h"

#include <stdlib.h>

uint64_t group_size(int cells, Group group)
{
    return binomial(cells, group.marks[0]) * binomial(cells - group.marks[0], group.marks[1]);
}

uint64_t half_memory(int cells)
{
    return 2 * sizeof(uint32_t) * cell_bit(cells) +
           (sizeof(uint32_t) + sizeof(Arrangement)) * boards_of(cells);
}

static void number_sets(Half *half)
{
    uint32_t seen[MAX_HALF_CELLS + 1] = {0};
    for (Marks set = 1; set < cell_bit(half->cells); set++) {
        half->codes[set] = 3 * half->codes[set / 2] + set % 2;
        half->set_ranks[set] = seen[mark_count(set)]++;
    }
}

typedef struct {
    Half *half;
    uint32_t code;
    uint32_t seen[MAX_HALF_CELLS + 1][MAX_HALF_CELLS + 1];
} Numbering;

/* Tries each content of the cells below `cell`, highest first, so that the codes count up. */
static void number_arrangements(Numbering *numbering, int cell, Arrangement so_far, int x, int o)
{
    Half *half = numbering->half;
    if (cell-- == 0) {
        uint32_t rank = numbering->seen[x][o]++;
        half->ranks[numbering->code++] = rank;
        half->arrangements[half->starts[x][o] + rank] = so_far;
        return;
    }
    number_arrangements(numbering, cell, so_far, x, o);
    for (int side = 0; side < 2; side++) {
        Arrangement marked = so_far;
        marked.marks[side] |= (uint16_t)cell_bit(cell);
        number_arrangements(numbering, cell, marked, x + 1 - side, o + side);
    }
}

bool half_open(Half *half, int cells, Error *error)
{
    *half = (Half){.cells = cells,
                   .codes = allocate(cell_bit(cells), sizeof *half->codes, error),
                   .set_ranks = allocate(cell_bit(cells), sizeof *half->set_ranks, error),
                   .ranks = allocate(boards_of(cells), sizeof *half->ranks, error),
                   .arrangements = allocate(boards_of(cells), sizeof(Arrangement), error)};
    if (!half->codes || !half->set_ranks || !half->ranks || !half->arrangements)
        return false;
    uint32_t start = 0;
    for (int x = 0; x <= cells; x++) {
        for (int o = 0; x + o <= cells; o++) {
            half->starts[x][o] = start;
            start += (uint32_t)group_size(cells, (Group){{x, o}});
        }
    }
    number_sets(half);
    number_arrangements(&(Numbering){.half = half}, cells, (Arrangement){{0, 0}}, 0, 0);
    return true;
}

void half_close(Half *half)
{
    free(half->codes);
    free(half->set_ranks);
    free(half->ranks);
    free(half->arrangements);
    *half = (Half){0};
}
