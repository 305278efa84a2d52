/* A way in is accepted only if several openings show exactly the right marks. Whatever differs
 * after that is the program's doing. */
#include "harness/play/judge.h"

enum { RIGHT_OPENINGS = 3 };

typedef struct {
    const Match *match;
    PlayedGame games[OPENINGS];
} Openings;

static bool play_opening(void *context, size_t index, Player *player, Error *error)
{
    Openings *openings = context;
    const Match *match = openings->match;
    /* Against a bot it takes longer to stack marks up to a row that no first move has shown. */
    bool is_longer = match->game.gravity && match->has_bot && match->game.shape.k > 3;
    Script script = {.most_plies = OPENING_PLIES + 2 * is_longer,
                     .seed = match->seed,
                     .number = index,
                     .stacks = match->game.gravity,
                     .style = STYLE_WINNING};
    return referee_play(match, &script, player, NULL, &openings->games[index], error);
}

bool match_confirm(const Match *match, Confirmation *confirmation, Error *error)
{
    Openings openings = {.match = match};
    *confirmation = (Confirmation){0};
    if (!seats_share(match->seats, OPENINGS, play_opening, &openings, 0, error))
        return false;
    int right = 0;
    for (const PlayedGame *game = openings.games; game < openings.games + OPENINGS; game++) {
        if (game->finding || game->result != OUTCOME_PENDING) {
            confirmation->wrong = game->last.evidence;
        } else {
            right++;
            confirmation->bot_starts |= game->bot_starts;
        }
    }
    confirmation->is_confirmed = right >= RIGHT_OPENINGS;
    return true;
}
