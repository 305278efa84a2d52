#include "enumerate/solve/appraise.h"

#include <stdlib.h>

#include "core/coins/reference.h"
#include "core/records.h"
#include "core/rules.h"
#include "enumerate/solve/minimax.h"

struct Appraiser {
    Game game;
    Minimax minimax;
};

Appraiser *appraiser_open(const Game *game, const AppraiseOptions *options, Error *error)
{
    (void)options;
    Appraiser *appraiser = allocate(1, sizeof *appraiser, error);
    if (!appraiser)
        return NULL;
    appraiser->game = *game;
    if (game->kind == GAME_COINS || shape_cells(game->shape) > MAX_DETAILED_CELLS ||
        minimax_solve(&appraiser->minimax, game, error))
        return appraiser;
    appraiser_close(appraiser);
    return NULL;
}

void appraiser_close(Appraiser *appraiser)
{
    if (appraiser)
        minimax_free(&appraiser->minimax);
    free(appraiser);
}

static bool appraise_pair(const Game *game, Pair pair, Appraisal *appraisal, Error *error)
{
    CoinSweep sweep;
    bool ok = coin_sweep_open(&sweep, game, pair, error);
    while (ok && sweep.x <= pair.x)
        appraisal->grundy = coin_sweep_next(&sweep)[pair.y];
    appraisal->result = appraisal->value = grundy_winner((Grundy)appraisal->grundy);
    coin_sweep_close(&sweep);
    return ok;
}

bool appraise(Appraiser *appraiser, const Input *input, Appraisal *appraisal,
              const Progress *progress, Error *error)
{
    (void)progress;
    *appraisal = (Appraisal){.unsolved = "it is too large to solve"};
    const Game *game = &appraiser->game;
    if (input->kind == INPUT_PAIR) {
        if (MAX(input->x, input->y) > 10000)
            return true;
        *appraisal->unsolved = '\0';
        return appraise_pair(game, (Pair){(uint32_t)input->x, (uint32_t)input->y}, appraisal,
                             error);
    }
    Position position = input_position(input);
    appraisal->value = appraisal->result = rules_result(game, position);
    if (appraisal->result == OUTCOME_PENDING && appraiser->minimax.values) {
        appraisal->value = minimax_value(&appraiser->minimax, position);
        FOR_EACH_CELL (cell, shape_marks(game->shape) & ~position_taken(position)) {
            Outcome value = minimax_value(&appraiser->minimax, position_after(position, cell));
            appraisal->move_values[cell] = (uint8_t)value;
            appraisal->best_moves |= value == appraisal->value ? cell_bit(cell) : 0;
        }
    }
    if (appraisal->value != OUTCOME_PENDING)
        *appraisal->unsolved = '\0';
    return true;
}
