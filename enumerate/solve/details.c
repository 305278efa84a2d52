/* A game is flawless if the value never changes along it. So the flawless ways to reach a position
 * that has the game's value are the sum of those of its parents, and two plies of counts suffice.
 *
 * A ply's positions are numbered by their taken cells and then by their pattern: a bit for each
 * taken cell in turn, set for X. Symmetric sets of taken cells have the same counts in another
 * order, so only the least of them is visited. */
#include "enumerate/solve/internal.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "core/game/reference.h"
#include "core/game/symmetry.h"

typedef struct {
    uint16_t rank;    /* among the sets of its size */
    uint16_t number;  /* among those of them that are the least of their images, if it is one */
    uint8_t to_least; /* the symmetry that gives its least image, which is 0 if it is the least */
    uint8_t size;
    bool has_line;
    bool can_occur; /* It has no line, or had none before one of its marks. */
} CellSet;

typedef struct {
    Analysis *analysis;
    const Retrograde *solved;
    int cells;
    Symmetries symmetries;
    uint16_t images[8][2][256]; /* of each byte of a set */
    uint8_t patterns[256][256]; /* by one byte of the taken cells, and the same byte of X's */
    CellSet sets[1 << MAX_DETAILED_CELLS];
    uint64_t pattern_counts[MAX_DETAILED_CELLS + 1]; /* by ply */
    uint64_t *ways[2]; /* by the parity of the ply; 0 for a game that is over */
} Details;

static Marks image_of(const Details *details, int index, Marks marks)
{
    return details->images[index][0][marks & 255] | details->images[index][1][marks >> 8];
}

/* This leaves room for every set of taken cells. The part that symmetry saves is never touched. */
static uint64_t largest_ply(int cells)
{
    uint64_t most = 0;
    for (int ply = 0; ply <= cells; ply++)
        most = MAX(most, binomial(cells, ply) * binomial(ply, ply / 2));
    return most;
}

uint64_t details_memory(Shape shape)
{
    return sizeof(Details) + 2 * sizeof(uint64_t) * largest_ply(shape_cells(shape));
}

static void describe_sets(Details *details, const Game *game)
{
    Shape shape = game->shape;
    details->symmetries = symmetries_of(game);
    for (int index = 0; index < details->symmetries.count; index++)
        for (int byte = 0; byte < 2; byte++)
            for (Marks bits = 0; bits < 256; bits++)
                details->images[index][byte][bits] = (uint16_t)marks_image(
                    &details->symmetries, index, bits << 8 * byte & shape_marks(shape));

    for (Marks taken = 0; taken < 256; taken++)
        for (Marks x = next_subset(0, taken), pattern = 1; x; x = next_subset(x, taken))
            details->patterns[taken][x] = (uint8_t)pattern++;

    LineList lines = board_lines(shape);
    uint16_t seen[MAX_DETAILED_CELLS + 1] = {0};
    uint16_t least_seen[MAX_DETAILED_CELLS + 1] = {0};
    for (Marks marks = 0; marks < cell_bit(details->cells); marks++) {
        CellSet *set = &details->sets[marks];
        *set = (CellSet){.rank = seen[mark_count(marks)]++,
                         .size = (uint8_t)mark_count(marks),
                         .has_line = holds_line(&lines, marks),
                         .can_occur = !marks};
        FOR_EACH_CELL (last, marks)
            set->can_occur |= !details->sets[marks - cell_bit(last)].has_line;
        for (int index = 1; index < details->symmetries.count; index++)
            if (image_of(details, index, marks) < image_of(details, set->to_least, marks))
                set->to_least = (uint8_t)index;
        if (!set->to_least)
            set->number = least_seen[mark_count(marks)]++;
    }
}

/* Finds the count of a position, or of its image that has the least set of taken cells. */
static uint64_t *ways_to(const Details *details, int ply, Marks taken, Marks x)
{
    int index = details->sets[taken].to_least;
    taken = image_of(details, index, taken);
    x = image_of(details, index, x);
    Marks pattern = details->patterns[taken & 255][x & 255] |
                    (Marks)details->patterns[taken >> 8][x >> 8] << details->sets[taken & 255].size;
    return details->ways[ply % 2] + details->sets[taken].number * details->pattern_counts[ply] +
           details->sets[pattern].rank;
}

/* This is true of exactly one position in each class of symmetric ones. */
static bool stands_for_class(const Details *details, Marks fixers, Marks x)
{
    FOR_EACH_CELL (index, fixers)
        if (image_of(details, index, x) < x)
            return false;
    return true;
}

static void add_to_map(const Details *details, Position position, bool over)
{
    char letter = OUTCOME_LETTERS[retrograde_value(details->solved, position)];
    for (int index = 0; index < details->symmetries.count; index++) {
        uint64_t code = 0;
        for (int player = 0; player < 2; player++)
            FOR_EACH_CELL (cell, image_of(details, index, position.marks[player]))
                code += boards_of(cell) << player;
        details->analysis->map[code] = (char)(over ? tolower(letter) : letter);
    }
}

/* Counts one position, and returns the flawless ways to reach it and go on. `fixers` are the
 * symmetries that keep its taken cells. */
static uint64_t visit(const Details *details, int ply, Position position, Marks fixers)
{
    Analysis *analysis = details->analysis;
    Marks x = position.marks[0];
    Marks last = position.marks[!(ply % 2)];
    if (details->sets[position.marks[ply % 2]].has_line || !details->sets[last].can_occur)
        return 0;
    bool over = details->sets[last].has_line || ply == details->cells;
    analysis->plies[ply].unique += stands_for_class(details, fixers, x);
    if (details->cells <= MAX_MAPPED_CELLS)
        add_to_map(details, position, over);

    uint64_t ways = ply == 0;
    FOR_EACH_CELL (cell, last)
        ways += *ways_to(details, ply - 1, position_taken(position) - cell_bit(cell),
                         x & ~cell_bit(cell));
    if (!ways || retrograde_value(details->solved, position) != analysis->value)
        return 0;
    if (over)
        analysis->flawless_games +=
            ways * (uint64_t)(details->symmetries.count / mark_count(fixers));
    return over ? 0 : ways;
}

static void visit_ply(const Details *details, int ply)
{
    for (Marks taken = first_of_size(ply); taken < cell_bit(details->cells);
         taken = next_of_size(taken)) {
        if (details->sets[taken].to_least)
            continue;
        Marks fixers = 0;
        for (int index = 0; index < details->symmetries.count; index++)
            fixers |= (Marks)(image_of(details, index, taken) == taken) << index;
        Marks x = 0;
        do {
            if (details->sets[x].size == (ply + 1) / 2)
                *ways_to(details, ply, taken, x) =
                    visit(details, ply, (Position){{x, taken - x}}, fixers);
        } while ((x = next_subset(x, taken)));
    }
}

bool details_add(Analysis *analysis, const Retrograde *solved, const Progress *progress,
                 Error *error)
{
    Shape shape = analysis->game.shape;
    int cells = shape_cells(shape);
    assert(cells <= MAX_DETAILED_CELLS);
    Details *details = allocate(1, sizeof *details, error);
    uint64_t *ways = allocate(2 * largest_ply(cells), sizeof *ways, error);
    bool ok = details && ways;
    if (ok) {
        details->analysis = analysis;
        details->solved = solved;
        details->cells = cells;
        details->ways[0] = ways;
        details->ways[1] = ways + largest_ply(cells);
        describe_sets(details, &analysis->game);
    }
    if (cells <= MAX_MAPPED_CELLS)
        memset(analysis->map, '.', boards_of(cells));
    for (int ply = 0; ok && ply <= cells; ply++) {
        details->pattern_counts[ply] = binomial(ply, ply / 2);
        visit_ply(details, ply);
        ok = progress_report(progress, (double)ply / cells, error);
    }
    free(ways);
    free(details);
    return ok;
}
