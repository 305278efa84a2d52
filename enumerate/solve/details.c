/* A game is flawless if the value never changes along it. So the flawless ways to reach a position
 * that has the game's value are the sum of those of its parents, and two plies of counts suffice.
 *
 * A ply's positions are numbered by their taken cells and then by their pattern: a bit for each
 * taken cell in turn, set for X. Symmetric sets of taken cells have the same counts in another
 * order, so only the least of them is visited. Taking a move back removes one bit of the pattern,
 * and the symmetry that makes the remaining cells least reorders the others. */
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
    bool has_line;
    bool can_occur; /* It has no line, or had none before one of its marks. */
} CellSet;

typedef struct {
    Analysis *analysis;
    const Retrograde *solved;
    int cells;
    Symmetries symmetries;
    uint16_t images[8][2][256]; /* of each byte of a set */
    CellSet sets[1 << MAX_DETAILED_CELLS];
    uint64_t *ways[2]; /* by the parity of the ply; 0 for a game that is over */
} Details;

/* A rearrangement of a pattern's bits, as a table for each of its halves. */
typedef struct {
    uint16_t low[256], high[256];
} BitMap;

/* The positions of one ply that have the same cells taken. */
typedef struct {
    int ply, low_bits;
    Marks taken;
    unsigned fixers; /* the symmetries that keep `taken`, the identity aside */
    BitMap to_cells;
    struct {
        size_t start; /* of its counts */
        BitMap to_pattern;
    } parents[MAX_DETAILED_CELLS]; /* without each of the taken cells */
} Family;

static uint64_t patterns_of(int ply)
{
    return binomial(ply, ply / 2);
}

static Marks image_of(const Details *details, int index, Marks marks)
{
    return details->images[index][0][marks & 255] | details->images[index][1][marks >> 8];
}

/* This leaves room for every set of taken cells. The part that symmetry saves is never touched. */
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

static void describe_sets(Details *details, const Game *game)
{
    Shape shape = game->shape;
    details->symmetries = symmetries_of(game);
    for (int index = 0; index < details->symmetries.count; index++)
        for (int byte = 0; byte < 2; byte++)
            for (Marks bits = 0; bits < 256; bits++)
                details->images[index][byte][bits] = (uint16_t)marks_image(
                    &details->symmetries, index, bits << 8 * byte & shape_marks(shape));

    LineList lines = board_lines(shape);
    uint16_t seen[MAX_DETAILED_CELLS + 1] = {0};
    uint16_t least_seen[MAX_DETAILED_CELLS + 1] = {0};
    for (Marks marks = 0; marks < cell_bit(details->cells); marks++) {
        CellSet *set = &details->sets[marks];
        *set = (CellSet){.rank = seen[mark_count(marks)]++,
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

static size_t family_start(const Details *details, int ply, Marks least)
{
    return details->sets[least].number * patterns_of(ply);
}

/* Makes the map that turns each bit of a pattern into the corresponding one of `targets`. */
static void map_bits(BitMap *map, const Family *family, const uint16_t *targets)
{
    map->low[0] = map->high[0] = 0;
    for (int place = 0; place < family->ply; place++) {
        bool is_low = place < family->low_bits;
        uint16_t *table = is_low ? map->low : map->high;
        int size = 1 << (is_low ? place : place - family->low_bits);
        for (int bits = 0; bits < size; bits++)
            table[size + bits] = table[bits] | targets[place];
    }
}

static Marks mapped(const BitMap *map, const Family *family, Marks pattern)
{
    return map->low[pattern & first_of_size(family->low_bits)] |
           map->high[pattern >> family->low_bits];
}

static void find_parent(const Details *details, Family *family, int place, int removed)
{
    Marks rest = family->taken - cell_bit(removed);
    int index = details->sets[rest].to_least;
    Marks least = image_of(details, index, rest);
    uint16_t targets[MAX_DETAILED_CELLS] = {0};
    uint16_t *target = targets;
    FOR_EACH_CELL (cell, family->taken) {
        Marks below = cell_bit(details->symmetries.images[index][cell]) - 1;
        *target++ = cell == removed ? 0 : (uint16_t)cell_bit(mark_count(least & below));
    }
    family->parents[place].start = family_start(details, family->ply - 1, least);
    map_bits(&family->parents[place].to_pattern, family, targets);
}

static void describe_family(const Details *details, Family *family, Marks taken)
{
    family->ply = mark_count(taken);
    family->low_bits = family->ply / 2;
    family->taken = taken;
    family->fixers = 0;
    for (int index = 1; index < details->symmetries.count; index++)
        family->fixers |= (unsigned)(image_of(details, index, taken) == taken) << index;
    uint16_t cells[MAX_DETAILED_CELLS] = {0};
    int place = 0;
    FOR_EACH_CELL (cell, taken) {
        cells[place] = (uint16_t)cell_bit(cell);
        find_parent(details, family, place++, cell);
    }
    map_bits(&family->to_cells, family, cells);
}

/* This is true of exactly one position in each class of symmetric ones. */
static bool stands_for_class(const Details *details, const Family *family, Marks x)
{
    FOR_EACH_CELL (index, family->fixers)
        if (image_of(details, index, x) < x)
            return false;
    return true;
}

static uint64_t ways_from_parents(const Details *details, const Family *family, Marks pattern)
{
    const uint64_t *earlier = details->ways[!(family->ply % 2)];
    uint64_t ways = family->ply == 0;
    FOR_EACH_CELL (place, family->ply % 2 ? pattern : first_of_size(family->ply) - pattern) {
        Marks before = mapped(&family->parents[place].to_pattern, family, pattern);
        ways += earlier[family->parents[place].start + details->sets[before].rank];
    }
    return ways;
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

/* Counts one position, and returns the flawless ways to reach it and go on. */
static uint64_t visit(const Details *details, const Family *family, Marks pattern)
{
    Analysis *analysis = details->analysis;
    Marks x = mapped(&family->to_cells, family, pattern);
    Position position = {{x, family->taken - x}};
    Marks mover = position.marks[family->ply % 2];
    Marks last = family->taken - mover;
    if (details->sets[mover].has_line || !details->sets[last].can_occur)
        return 0;
    bool over = details->sets[last].has_line || family->ply == details->cells;
    analysis->plies[family->ply].unique += stands_for_class(details, family, x);
    if (details->cells <= MAX_MAPPED_CELLS)
        add_to_map(details, position, over);

    uint64_t ways = ways_from_parents(details, family, pattern);
    if (!ways || retrograde_value(details->solved, position) != analysis->value)
        return 0;
    if (!over)
        return ways;
    int images = details->symmetries.count / (1 + mark_count(family->fixers));
    analysis->flawless_games += ways * (uint64_t)images;
    return 0;
}

static void visit_ply(const Details *details, int ply)
{
    Family family = {0};
    for (Marks taken = first_of_size(ply); taken < cell_bit(details->cells);
         taken = next_of_size(taken)) {
        if (details->sets[taken].to_least)
            continue;
        describe_family(details, &family, taken);
        uint64_t *ways = details->ways[ply % 2] + family_start(details, ply, taken);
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
        visit_ply(details, ply);
        ok = progress_report(progress, (double)ply / cells, error);
    }
    free(ways);
    free(details);
    return ok;
}
