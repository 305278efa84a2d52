/* Finding by experiment how a console game is played.
 *
 * A step is some answers, and then either another answer or a way to type the cells. The cheapest
 * step is taken first. A way is accepted only if all the first moves show a board, and several
 * openings then show exactly the right marks on it. Once one is, the other answers that the prompts
 * offered are tried, in case they lead to another mode. */
#include <stdlib.h>
#include <string.h>

#include "harness/play/console.h"

/* The search is bounded by the program's own time and by its starts, which load cannot change. */
enum {
    MOST_SECONDS = 16,
    MOST_STARTS = 1200,
    SECONDS_FOR_OTHER_MODES = 6,
    STARTS_FOR_OTHER_MODES = 150
};
enum { MOST_ANSWERS = 10, GAMES_FOR_A_TRY = 12, NO_NOTATION = -1 };

#define COST_OF_NEXT_NOTATION 0.12
#define COST_OF_SAME_PROMPT 1.5
#define COST_OF_REFUSAL 5.0

typedef struct {
    Typing before;
    int notation;
    double cost;
    bool is_offered;                   /* Each of its answers was. */
    char words[sizeof(View){0}.words]; /* shown at its prompt, or for an answer at the one before */
} Step;

typedef struct {
    ConsoleSitting *all;
    Seats *seats;
    Console *console; /* the first, for what is played one game at a time */
    WayIn *way;       /* the one being tried */
    uint64_t seed;

    LIST(Step) steps;
    size_t starts;
    double stuck_cost;
    const WayIn *known; /* the first that was found */

    Snapshot snapshots[MAX_CELLS];
    View views[MAX_CELLS];
    Marks choices; /* those of the next first moves */
} Finder;

static bool start(Finder *finder, View *view, Error *error)
{
    finder->starts++;
    return finder->console->player.start(&finder->console->player, finder->seed, view, error);
}

static bool choose(Finder *finder, int cell, View *view, Error *error)
{
    return finder->console->player.choose(&finder->console->player, cell, view, error);
}

static bool play_first_move(void *context, size_t index, Player *player, Error *error)
{
    Finder *finder = context;
    int cell = nth_cell(finder->choices, index);
    View *view = &finder->views[cell];
    bool ok = player->start(player, finder->seed, view, error) &&
              player->choose(player, cell, view, error);
    snapshot_take(&((Console *)player)->screen, &finder->snapshots[cell]);
    return ok;
}

static bool play_first_moves(Finder *finder, Marks choices, Error *error)
{
    size_t count = (size_t)mark_count(choices);
    finder->choices = choices;
    finder->starts += count;
    return seats_share(finder->seats, count, play_first_move, finder, 0, error);
}

/* Edges are tried first, since a bot seldom opens there. Most wrong ways show nothing by two moves.
 */
static bool find_layout(Finder *finder, bool *found, Error *error)
{
    WayIn *way = finder->way;
    const Game *game = way->game;
    const Snapshot *shots = finder->snapshots;
    int count = choice_count(game);
    int top = 1;
    int right = (2 * game->shape.columns - 1) % count;
    int left = count - game->shape.columns;
    Marks edges = cell_bit(top) | cell_bit(right);
    *found = false;
    if (!play_first_moves(finder, edges, error))
        return false;
    if ((finder->views[top].fault && finder->views[right].fault) ||
        memcmp(&shots[top], &shots[right], sizeof *shots) == 0)
        return true;
    if (!play_first_moves(finder, cell_bit(left), error))
        return false;
    if (!snapshots_show_moves(game, shots, top, right) &&
        !snapshots_show_moves(game, shots, top, left) &&
        !snapshots_show_moves(game, shots, right, left))
        return true;
    if (!play_first_moves(finder, all_choices(game) - edges - cell_bit(left), error))
        return false;
    int order[MAX_CELLS];
    Typing typed[MAX_CELLS];
    memcpy(typed, way->cells, sizeof typed);
    *found = layout_find(&way->layout, game, shots, order);
    for (int choice = 0; *found && choice < count; choice++)
        way->cells[choice] = typed[order[choice]];
    way->has_bot = way->layout.marks[1];
    return true;
}

/* Between two players, the second mark shows on the second move. */
static bool find_other_mark(Finder *finder, Error *error)
{
    Shape shape = finder->way->game->shape;
    for (int cell = 0; !finder->way->layout.marks[1] && cell < shape.columns; cell++) {
        View view;
        if (!start(finder, &view, error) || !choose(finder, cell, &view, error) ||
            !choose(finder, shape_cells(shape) - 2 - cell, &view, error))
            return false;
        finder->way->layout.marks[1] = finder->console->drawing.other_mark;
    }
    return true;
}

/* A program that refuses a move and then waits for a key would swallow the next move. Nothing else
 * is taken for a pause: where a refusal costs the turn, an empty line would hide that by costing
 * another. A bot may win before a column is full, so that can take several games. */
static bool find_pause(Finder *finder, const Match *match, Error *error)
{
    Series series = series_of(match);
    Script script = {.style = match->game.gravity ? STYLE_LASTING : STYLE_RANDOM,
                     .stacks = match->game.gravity,
                     .try_ply = 1,
                     .most_plies = OPENING_PLIES};
    Player *player = &finder->console->player;
    PlayedGame game;
    bool ok = true;
    do
        ok = referee_play(&series, &script, player, &game, error);
    while (ok && game.tried.length == game.moves.length && ++script.number < GAMES_FOR_A_TRY);
    if (ok && (game.finding == FINDING_REFUSED_MOVE || game.finding == FINDING_EARLY_END)) {
        finder->way->pauses_on_refusal = true;
        ok = referee_play(&series, &script, player, &game, error);
        finder->way->pauses_on_refusal = !game.finding;
    }
    series_free(&series);
    return ok;
}

/* One move, read by the layout that is known, shows if these answers only lead to a known mode. */
static bool is_known_mode(Finder *finder, bool *is_known, Error *error)
{
    View view;
    finder->way->layout = finder->known->layout;
    finder->way->heeds_colour = finder->known->heeds_colour;
    if (!start(finder, &view, error))
        return false;
    bool bot_starts = position_ply(view.board);
    if (!choose(finder, has_cell(position_taken(view.board), 1) ? 3 : 1, &view, error))
        return false;
    int marks = position_ply(view.board);
    *is_known = marks && finder->all->ways[mode_of(marks > 1, bot_starts)].is_found;
    finder->way->layout = (Layout){0};
    return true;
}

static bool try_way(Finder *finder, bool *accepted, Error *error)
{
    WayIn *way = finder->way;
    bool found = false;
    *accepted = false;
    if ((finder->known && !is_known_mode(finder, accepted, error)) ||
        (!*accepted && !find_layout(finder, &found, error)))
        return false;
    if (!found)
        return true;
    if (!find_other_mark(finder, error))
        return false;
    Match match = console_match(finder->all);
    Confirmation confirmation;
    finder->starts += OPENINGS;
    if (!match_confirm(&match, &confirmation, error))
        return false;
    if (*confirmation.wrong.text && !finder->known) {
        finder->stuck_cost = -1;
        finder->all->stuck = confirmation.wrong;
    }
    way->bot_starts = confirmation.bot_starts;
    *accepted = confirmation.is_confirmed;
    WayIn *kept = &finder->all->ways[mode_of(way->has_bot, way->bot_starts)];
    if (!*accepted || kept->is_found)
        return true;
    bool ok = find_pause(finder, &match, error);
    *kept = *way;
    kept->is_found = true;
    finder->known = finder->known ? finder->known : kept;
    return ok;
}

/* Discs often differ only in colour. It is heeded last, since it may also be a highlight. */
static bool try_cells(Finder *finder, bool *accepted, Error *error)
{
    WayIn *way = finder->way;
    if (!try_way(finder, accepted, error))
        return false;
    if (*accepted || way->heeds_colour || !way->game->gravity ||
        !finder->console->screen.has_colour)
        return true;
    way->layout = (Layout){0};
    way->heeds_colour = true;
    return try_way(finder, accepted, error);
}

/* Nothing that follows from the prompt of the first move is worth trying any more. */
static void drop_steps_after(Finder *finder, const Typing *before)
{
    size_t kept = 0;
    FOR_EACH (step, &finder->steps)
        if (step->is_offered && strncmp(step->before.text, before->text, strlen(before->text)) != 0)
            finder->steps.items[kept++] = *step;
    finder->steps.count = kept;
}

static bool try_notation(Finder *finder, Step step, Error *error)
{
    if (finder->known)
        memcpy(finder->way->cells, finder->known->cells, sizeof finder->way->cells);
    else if (!suggest_cells(finder->way->game, step.notation, step.words, finder->way->cells))
        return true;
    bool accepted = false;
    if (*finder->way->cells->text && !try_cells(finder, &accepted, error))
        return false;
    if (accepted)
        drop_steps_after(finder, &step.before);
    step.notation++;
    step.cost += COST_OF_NEXT_NOTATION;
    return finder->known || LIST_ADD(&finder->steps, step, error);
}

static bool was_refused(const char *earlier, const char *words)
{
    static const char *const signs[] = {"invalid", "try again", "not valid", "not a valid",
                                        "wrong",   "incorrect", "error"};
    bool refused = !*words || strcmp(earlier, words) == 0;
    for (size_t i = 0; i < LENGTH(signs); i++)
        refused |= strcasestr(words, signs[i]) && !strcasestr(earlier, signs[i]);
    return refused;
}

static bool has_same_prompt(const char *earlier, const char *words)
{
    const char *before = strrchr(earlier, '\n');
    const char *now = strrchr(words, '\n');
    return before && now && strcmp(before, now) == 0;
}

static bool try_answers(Finder *finder, Step step, Error *error)
{
    ConsoleSitting *all = finder->all;
    View view;
    if (!start(finder, &view, error))
        return false;
    Suggestions suggestions;
    suggest_answers(finder->way->game, view.words, &step.before, &suggestions);
    bool is_first = finder->starts == 1;
    step.cost += !is_first && was_refused(step.words, view.words) ? COST_OF_REFUSAL : 0;
    step.cost += has_same_prompt(step.words, view.words) ? COST_OF_SAME_PROMPT : 0;
    if (is_first)
        all->start = view;
    if (is_first || (!view.stopped && step.cost + suggestions.move_cost < finder->stuck_cost)) {
        finder->stuck_cost = step.cost + suggestions.move_cost;
        finder->console->player.describe(&finder->console->player, &all->stuck);
    }
    if (view.stopped)
        return true;
    memcpy(step.words, view.words, sizeof step.words);
    Step next = step;
    next.notation = 0;
    next.cost += suggestions.move_cost;
    bool is_being_tried = false;
    FOR_EACH (other, &finder->steps)
        is_being_tried |=
            other->notation != NO_NOTATION && has_same_prompt(other->words, next.words);
    next.cost += is_being_tried && !finder->known ? COST_OF_SAME_PROMPT : 0;
    bool ok = LIST_ADD(&finder->steps, next, error);
    int depth = 0;
    for (const char *at = step.before.text; *at; at++)
        depth += *at == ';';
    for (int i = 0;
         ok && i < suggestions.count && depth < MOST_ANSWERS && !all->sitting.settings->before;
         i++) {
        const Answer *answer = &suggestions.items[i];
        next = step;
        TEXT_APPEND(next.before.text, "%s", answer->line.text);
        next.cost += answer->cost;
        next.is_offered &= answer->is_offered;
        ok = (finder->known && !answer->is_offered) || LIST_ADD(&finder->steps, next, error);
    }
    return ok;
}

static Step take_cheapest(Finder *finder)
{
    Step *cheapest = finder->steps.items;
    FOR_EACH (step, &finder->steps)
        cheapest = step->cost < cheapest->cost ? step : cheapest;
    Step taken = *cheapest;
    *cheapest = finder->steps.items[--finder->steps.count];
    return taken;
}

static bool search_steps(Finder *finder, Step first, Error *error)
{
    double most_seconds = MOST_SECONDS;
    size_t most_starts = MOST_STARTS;
    const WayIn *ways = finder->all->ways;
    bool ok = LIST_ADD(&finder->steps, first, error);
    while (ok && finder->steps.count && finder->starts < most_starts &&
           seats_seconds(finder->seats) < most_seconds &&
           !(ways[0].is_found && ways[1].is_found && ways[2].is_found)) {
        bool knew = finder->known;
        Step step = take_cheapest(finder);
        *finder->way = (WayIn){.before = step.before, .game = finder->way->game};
        ok = step.notation == NO_NOTATION ? try_answers(finder, step, error)
                                          : try_notation(finder, step, error);
        if (finder->known && !knew) {
            most_seconds = seats_seconds(finder->seats) + SECONDS_FOR_OTHER_MODES;
            most_starts = finder->starts + STARTS_FOR_OTHER_MODES;
        }
    }
    return ok;
}

bool way_in_search(ConsoleSitting *all, Error *error)
{
    const PlaySettings *given = all->sitting.settings;
    Finder *finder = allocate(1, sizeof *finder, error);
    if (!finder)
        return false;
    finder->all = all;
    finder->seats = &all->sitting.seats;
    finder->console = all->consoles;
    finder->way = &all->way;
    finder->seed = all->sitting.request->grading.seed;
    Step first = {.notation = NO_NOTATION, .is_offered = true};
    if (given->before)
        TEXT_SET(first.before.text, "%s%s", given->before,
                 strchr(given->before, '\0')[-1] == ';' ? "" : ";");
    all->way = (WayIn){.before = first.before, .game = all->sitting.request->rules};
    bool ok = !given->cells ? search_steps(finder, first, error)
                            : try_answers(finder, first, error) &&
                                  cells_split(given->cells, all->way.cells) &&
                                  (all->start.stopped || try_cells(finder, &(bool){false}, error));
    free(finder->steps.items);
    free(finder);
    return ok;
}

int cells_split(const char *text, Typing cells[MAX_CELLS])
{
    enum { LONGEST_CELL = 40 };
    for (int count = 0, length = 0; count < MAX_CELLS; text += length + 1) {
        length = (int)strcspn(text, "|");
        if (!length || length > LONGEST_CELL)
            break;
        TEXT_SET(cells[count].text, "%.*s;", length, text);
        count++;
        if (!text[length])
            return count;
    }
    return 0;
}
