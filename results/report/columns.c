#include "results/report/columns.h"

#include "core/base/text.h"

Spelling input_for_people(const Game *game, const Input *input)
{
    if (!game->gravity || input->kind != INPUT_MOVES || input->moves.length == 0)
        return input_spell(game->shape, input);
    Spelling spelling = {""};
    int columns = game->shape.columns;
    for (int ply = 0; ply < input->moves.length; ply++)
        TEXT_APPEND(spelling.text, "%s%d", ply && columns > 9 ? " " : "",
                    input->moves.cells[ply] % columns + 1);
    return spelling;
}
