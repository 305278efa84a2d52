/* A game is flawless if the value never changes along it. So the flawless ways to reach a position
 * that has the game's value are the sum of those of its parents, and two plies of counts suffice.
 *
 * A ply's positions are numbered by their taken cells and then by their pattern: a bit for each
 * taken cell in turn, set for X. Taking a move back removes one cell and one bit. */
#include "enumerate/solve/internal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "core/game/reference.h"
#include "core/game/symmetry.h"

typedef struct {
    Analysis *analysis;
    const Retrograde *solved;
    int cells;
    Symmetries symmetries;
    struct {
        uint16_t rank; /* among the sets of its size */
        bool has_line;
        bool can_occur; /* it has no line, or had none before one of its marks */
    } sets[1 << MAX_DETAILED_CELLS];
    uint64_t *ways[2]; /* by the parity of the ply; 0 for a game that is over */
} Details;

/* The positions of one ply that have the same cells taken. */
typedef struct {
    int ply;
    Marks taken;
    const uint64_t *parents[MAX_DETAILED_CELLS]; /* the counts without each of those cells */
    bool is_least;                               /* of the images of `taken` */
    unsigned fixers;                             /* the other symmetries that keep it */
} Family;

static uint64_t patterns_of(int ply)
{
    return binomial(ply, ply / 2);
}

static uint64_t largest_ply(int cells)
{
    uint64_t most = 0;
    for (int ply = 0; ply <= cells; ply++)
        most = MAX(most, binomial(cells, ply) * patterns_of(ply));
    return most;
}

uint64_t details_memory(Shape shape)
{
    return sizeof(Details) + 2 * sizeof(uint64_t) * largest_ply(shape_cells(shape));
}

static void describe_sets(Details *details, Shape shape)
{
    uint16_t seen[MAX_DETAILED_CELLS + 1] = {0};
    for (Marks set = 0; set < cell_bit(details->cells); set++) {
        details->sets[set].rank = seen[mark_count(set)]++;
        details->sets[set].has_line = reference_has_line(shape, set);
        details->sets[set].can_occur = !set;
        FOR_EACH_CELL (last, set)
            details->sets[set].can_occur |= !details->sets[set - cell_bit(last)].has_line;
    }
}

static uint64_t *family_ways(const Details *details, int ply, Marks taken)
{
    return details->ways[ply % 2] + details->sets[taken].rank * patterns_of(ply);
}

static Family family_of(const Details *details, Marks taken)
{
    Family family = {.ply = mark_count(taken), .taken = taken, .is_least = true};
    int place = 0;
    FOR_EACH_CELL (cell, taken)
        family.parents[place++] = family_ways(details, family.ply - 1, taken - cell_bit(cell));
    for (int index = 1; index < details->symmetries.count; index++) {
        Marks image = marks_image(&details->symmetries, index, taken);
        family.is_least &= taken <= image;
        family.fixers |= (unsigned)(taken == image) << index;
    }
    return family;
}

/* True of exactly one position in each class of symmetric ones. */
static bool stands_for_class(const Details *details, const Family *family, Marks x)
{
    if (!family->is_least)
        return false;
    FOR_EACH_CELL (index, family->fixers)
        if (marks_image(&details->symmetries, index, x) < x)
            return false;
    return true;
}

static Position position_of(const Family *family, Marks pattern)
{
    Marks x = 0;
    for (Marks rest = family->taken; pattern; rest &= rest - 1, pattern >>= 1)
        x |= rest & -rest & -(pattern & 1);
    return (Position){{x, family->taken - x}};
}

static uint64_t ways_from_parents(const Details *details, const Family *family, Marks pattern)
{
    uint64_t ways = family->ply == 0;
    FOR_EACH_CELL (place, family->ply % 2 ? pattern : first_of_size(family->ply) - pattern) {
        Marks below = cell_bit(place) - 1;
        Marks shorter = (pattern & below) | (pattern >> 1 & ~below);
        ways += family->parents[place][details->sets[shorter].rank];
    }
    return ways;
}

static void add_to_map(const Details *details, Position position, bool over)
{
    uint64_t index = 0;
    for (int player = 0; player < 2; player++)
        FOR_EACH_CELL (cell, position.marks[player])
            index += boards_of(cell) << player;
    char letter = OUTCOME_LETTERS[retrograde_value(details->solved, position)];
    details->analysis->map[index] = (char)(over ? tolower(letter) : letter);
}

/* Counts one position, and returns the flawless ways to reach it and go on. */
static uint64_t visit(const Details *details, const Family *family, Marks pattern)
{
    Analysis *analysis = details->analysis;
    Position position = position_of(family, pattern);
    Marks mover = position.marks[family->ply % 2];
    Marks last = family->taken - mover;
    if (details->sets[mover].has_line || !details->sets[last].can_occur)
        return 0;
    bool over = details->sets[last].has_line || family->ply == details->cells;
    analysis->plies[family->ply].unique += stands_for_class(details, family, position.marks[0]);
    if (details->cells <= MAX_MAPPED_CELLS)
        add_to_map(details, position, over);

    uint64_t ways = ways_from_parents(details, family, pattern);
    if (!ways || retrograde_value(details->solved, position) != analysis->value)
        return 0;
    analysis->flawless_games += over ? ways : 0;
    return over ? 0 : ways;
}

static void visit_ply(const Details *details, int ply)
{
    for (Marks taken = first_of_size(ply); taken < cell_bit(details->cells);
         taken = next_of_size(taken)) {
        Family family = family_of(details, taken);
        uint64_t *ways = family_ways(details, ply, taken);
        for (Marks pattern = first_of_size((ply + 1) / 2); pattern < cell_bit(ply);
             pattern = next_of_size(pattern))
            *ways++ = visit(details, &family, pattern);
    }
}

bool details_add(Analysis *analysis, const Retrograde *solved, const Progress *progress,
                 Error *error)
{
    Shape shape = analysis->game.shape;
    int cells = shape_cells(shape);
    Details *details = allocate(1, sizeof *details, error);
    uint64_t *ways = allocate(2 * largest_ply(cells), sizeof *ways, error);
    bool ok = details && ways;
    if (ok) {
        details->analysis = analysis;
        details->solved = solved;
        details->cells = cells;
        details->symmetries = symmetries_of(shape);
        details->ways[0] = ways;
        details->ways[1] = ways + largest_ply(cells);
        describe_sets(details, shape);
    }
    if (cells <= MAX_MAPPED_CELLS)
        memset(analysis->map, '.', boards_of(cells));
    for (int ply = 0; ok && ply <= cells; ply++) {
        visit_ply(details, ply);
        ok = progress_report(progress, (double)ply / cells, error);
    }
    free(ways);
    free(details);
    return ok;
}
