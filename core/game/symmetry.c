#include "core/game/symmetry.h"

enum { MIRROR_COLUMNS = 1, MIRROR_ROWS = 2, TRANSPOSE = 4 };

Symmetries symmetries_of(const Game *game)
{
    Shape shape = game->shape;
    Symmetries symmetries = {.count = shape.rows == shape.columns ? 8 : 4};
    if (game->gravity)
        symmetries.count = 2;
    for (int index = 0; index < symmetries.count; index++) {
        for (int cell = 0; cell < shape_cells(shape); cell++) {
            int row = cell / shape.columns;
            int column = cell % shape.columns;
            if (index & MIRROR_COLUMNS)
                column = shape.columns - 1 - column;
            if (index & MIRROR_ROWS)
                row = shape.rows - 1 - row;
            int image =
                index & TRANSPOSE ? column * shape.columns + row : row * shape.columns + column;
            symmetries.images[index][cell] = (uint8_t)image;
        }
    }
    return symmetries;
}

Marks marks_image(const Symmetries *symmetries, int index, Marks marks)
{
    Marks image = 0;
    FOR_EACH_CELL (cell, marks)
        image |= cell_bit(symmetries->images[index][cell]);
    return image;
}

bool position_is_canonical(const Symmetries *symmetries, Position position)
{
    for (int index = 1; index < symmetries->count; index++) {
        Marks x = marks_image(symmetries, index, position.marks[0]);
        if (x < position.marks[0] ||
            (x == position.marks[0] &&
             marks_image(symmetries, index, position.marks[1]) < position.marks[1]))
            return false;
    }
    return true;
}

bool moves_are_canonical(const Symmetries *symmetries, const Moves *moves)
{
    for (int index = 1; index < symmetries->count; index++) {
        const uint8_t *image = symmetries->images[index];
        int ply = 0;
        while (ply < moves->length && image[moves->cells[ply]] == moves->cells[ply])
            ply++;
        if (ply < moves->length && image[moves->cells[ply]] < moves->cells[ply])
            return false;
    }
    return true;
}
