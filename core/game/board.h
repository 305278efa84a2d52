/* Boards, marks and moves. Cells are numbered row by row from the top left. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_CELLS = 64 };

/* A set of cells, a bit each. */
typedef uint64_t Marks;

typedef struct {
    int rows, columns, k;
} Shape;

/* Player 0 is A, who plays X and moves first; player 1 is B, who plays O. */
typedef struct {
    Marks marks[2];
} Position;

typedef struct {
    int length;
    uint8_t cells[MAX_CELLS];
} Moves;

static inline int shape_cells(Shape shape)
{
    return shape.rows * shape.columns;
}

static inline Marks cell_bit(int cell)
{
    return (Marks)1 << cell;
}

static inline bool has_cell(Marks marks, int cell)
{
    return marks >> cell & 1;
}

/* Every cell of the board. */
static inline Marks shape_marks(Shape shape)
{
    return ~(Marks)0 >> (MAX_CELLS - shape_cells(shape));
}

/* The cells that lie directly above those of a set. A shift by 64 at once would be undefined. */
static inline Marks shifted_up(Shape shape, Marks marks)
{
    return marks >> (shape.columns - 1) >> 1;
}

static inline int mark_count(Marks marks)
{
    return __builtin_popcountll(marks);
}

/* The lowest cell of a set, or MAX_CELLS if it is empty. */
static inline int first_cell(Marks marks)
{
    return marks ? __builtin_ctzll(marks) : MAX_CELLS;
}

/* The cell of a set that has `rank` of its cells below it. The set must have more than that. */
static inline int nth_cell(Marks marks, uint64_t rank)
{
    while (rank-- > 0)
        marks &= marks - 1;
    return __builtin_ctzll(marks);
}

/* Declares `cell`, each cell of `marks` in ascending order. */
#define FOR_EACH_CELL(cell, marks)                                                                 \
    for (Marks cell##_rest = (marks); cell##_rest; cell##_rest &= cell##_rest - 1)                 \
        for (int cell = first_cell(cell##_rest), cell##_once = 1; cell##_once; cell##_once = 0)

/* The least set of `size` cells, which is below 64. */
static inline Marks first_of_size(int size)
{
    return cell_bit(size) - 1;
}

/* The next greater set of the same size: the lowest run of cells carries its top one up, and the
 * rest of the run drops to the bottom. The empty set is followed by the full one, to end loops. */
static inline Marks next_of_size(Marks marks)
{
    if (!marks)
        return ~(Marks)0;
    Marks carried = marks + (marks & -marks);
    return carried | (marks ^ carried) >> 2 >> first_cell(marks);
}

/* The next greater subset of `within`; after the last, the empty set. */
static inline Marks next_subset(Marks subset, Marks within)
{
    return (subset - within) & within;
}

static inline Marks position_taken(Position position)
{
    return position.marks[0] | position.marks[1];
}

static inline int position_ply(Position position)
{
    return mark_count(position_taken(position));
}

/* The player whose turn it is. */
static inline int position_mover(Position position)
{
    return position_ply(position) % 2;
}

static inline Position position_after(Position position, int cell)
{
    position.marks[position_mover(position)] |= cell_bit(cell);
    return position;
}

/* Whether `position` has all the marks of `earlier`. */
static inline bool position_extends(Position position, Position earlier)
{
    return !(earlier.marks[0] & ~position.marks[0]) && !(earlier.marks[1] & ~position.marks[1]);
}

static inline Marks empty_cells(Shape shape, Position position)
{
    return shape_marks(shape) - position_taken(position);
}

static inline Position moves_position(const Moves *moves)
{
    Position position = {{0, 0}};
    for (int ply = 0; ply < moves->length; ply++)
        position.marks[ply % 2] |= cell_bit(moves->cells[ply]);
    return position;
}
