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
    WaySearch *search;
    Seats *seats;
    LIST(Step) steps;
    size_t starts;
    double stuck_cost;
    const WayIn *known; /* the first that was found */

    WayIn way; /* the one being tried */
    Snapshot snapshots[MAX_CELLS];
    View views[MAX_CELLS];
    Marks choices; /* those of the next first moves */
} Finder;

Match way_in_use(const WayIn *way, Seats *seats, bool searching, uint64_t seed)
{
    for (int seat = 0; seat < seats->count; seat++) {
        Console *console = (Console *)seats->players[seat];
        console->way = way;
        console->searching = searching;
    }
    Match match = {.game = *way->game, .seats = seats, .seed = seed, .has_bot = way->has_bot};
    for (int i = 0; i < 2; i++) {
        match.marks[i] = way->heeds_colour ? short_text("the %s colour", i ? "second" : "first")
                                           : character_text(way->layout.marks[i]);
        match.names[i] = strstr(way->before.text, player_names[i]) ? player_names[i] : NULL;
    }
    return match;
}

static Console *first_console(const Finder *finder)
{
    return (Console *)*finder->seats->players;
}

static bool start(Finder *finder, View *view, Error *error)
{
    Player *player = *finder->seats->players;
    finder->starts++;
    return player->start(player, finder->search->seed, view, error);
}

static bool play_first_move(void *context, size_t index, Player *player, Error *error)
{
    Finder *finder = context;
    int cell = nth_cell(finder->choices, index);
    View *view = &finder->views[cell];
    bool ok = player->start(player, finder->search->seed, view, error) &&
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
    WayIn *way = &finder->way;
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
    Console *console = first_console(finder);
    Player *player = &console->player;
    Shape shape = finder->way.game->shape;
    for (int cell = 0; !finder->way.layout.marks[1] && cell < shape.columns; cell++) {
        View view;
        console->other_mark = 0;
        if (!start(finder, &view, error) || !player->choose(player, cell, &view, error) ||
            !player->choose(player, shape_cells(shape) - 2 - cell, &view, error))
            return false;
        finder->way.layout.marks[1] = console->other_mark;
    }
    return true;
}

static bool confirm(Finder *finder, bool *confirmed, Error *error)
{
    Match match = way_in_use(&finder->way, finder->seats, true, finder->search->seed);
    Confirmation confirmation;
    finder->starts += OPENINGS;
    if (!match_confirm(&match, &confirmation, error))
        return false;
    if (*confirmation.wrong.text && !finder->known) {
        finder->stuck_cost = -1;
        finder->search->stuck = confirmation.wrong;
    }
    finder->way.bot_starts |= confirmation.bot_starts;
    *confirmed = confirmation.is_confirmed;
    return true;
}

/* A program that refuses a move and then waits for a key would swallow the next move. Nothing else
 * is taken for a pause: where a refusal costs the turn, an empty line would hide that by costing
 * another. A bot may win before a column is full, so that can take several games. */
static bool find_pause(Finder *finder, Error *error)
{
    Match match = {.game = *finder->way.game, .has_bot = finder->way.has_bot};
    Script script = {.style = match.game.gravity ? STYLE_LASTING : STYLE_RANDOM,
                     .stacks = match.game.gravity,
                     .try_ply = 1,
                     .most_plies = OPENING_PLIES,
                     .seed = finder->search->seed};
    for (int pauses = 0; pauses < 2; pauses++) {
        finder->way.pauses_on_refusal = pauses;
        PlayedGame game;
        do
            if (!referee_play(&match, &script, *finder->seats->players, NULL, &game, error))
                return false;
        while (game.tried.length == game.moves.length && ++script.number < GAMES_FOR_A_TRY);
        Finding finding = game.finding;
        if (!finding)
            return true;
        if (finding != FINDING_REFUSED_MOVE && finding != FINDING_EARLY_END)
            break;
    }
    finder->way.pauses_on_refusal = false;
    return true;
}

/* One move, read by the layout that is known, shows if these answers only lead to a known mode. */
static bool is_known_mode(Finder *finder, bool *is_known, Error *error)
{
    Player *player = *finder->seats->players;
    View view;
    finder->way.layout = finder->known->layout;
    finder->way.heeds_colour = finder->known->heeds_colour;
    if (!start(finder, &view, error))
        return false;
    bool bot_starts = position_ply(view.board);
    if (!player->choose(player, has_cell(position_taken(view.board), 1) ? 3 : 1, &view, error))
        return false;
    int marks = position_ply(view.board);
    *is_known = marks && finder->search->found[mode_of(marks > 1, bot_starts)];
    finder->way.layout = (Layout){0};
    return true;
}

static bool try_way(Finder *finder, bool *accepted, Error *error)
{
    WayIn *way = &finder->way;
    bool found = false;
    *accepted = false;
    if ((finder->known && !is_known_mode(finder, accepted, error)) ||
        (!*accepted && !find_layout(finder, &found, error)))
        return false;
    if (!found)
        return true;
    if (!find_other_mark(finder, error) || !confirm(finder, accepted, error) ||
        (*accepted && !find_pause(finder, error)))
        return false;
    int mode = mode_of(way->has_bot, way->bot_starts);
    if (*accepted && !finder->search->found[mode]) {
        finder->search->found[mode] = true;
        finder->search->ways[mode] = *way;
        finder->known = finder->known ? finder->known : &finder->search->ways[mode];
    }
    return true;
}

/* Discs often differ only in colour. It is heeded last, since it may also be a highlight. */
static bool try_cells(Finder *finder, bool *accepted, Error *error)
{
    WayIn *way = &finder->way;
    if (!try_way(finder, accepted, error))
        return false;
    if (*accepted || way->heeds_colour || !way->game->gravity ||
        !first_console(finder)->screen.has_colour)
        return true;
    way->layout = (Layout){0};
    way->bot_starts = false;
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
        memcpy(finder->way.cells, finder->known->cells, sizeof finder->way.cells);
    else if (!suggest_cells(finder->way.game, step.notation, step.words, finder->way.cells))
        return true;
    bool accepted = false;
    if (*finder->way.cells->text && !try_cells(finder, &accepted, error))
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
    WaySearch *search = finder->search;
    View view;
    if (!start(finder, &view, error))
        return false;
    Suggestions suggestions;
    suggest_answers(search->game, view.words, &step.before, &suggestions);
    bool is_first = finder->starts == 1;
    step.cost += !is_first && was_refused(step.words, view.words) ? COST_OF_REFUSAL : 0;
    step.cost += has_same_prompt(step.words, view.words) ? COST_OF_SAME_PROMPT : 0;
    if (is_first)
        search->start = view;
    if (is_first || (!view.stopped && step.cost + suggestions.move_cost < finder->stuck_cost)) {
        finder->stuck_cost = step.cost + suggestions.move_cost;
        first_console(finder)->player.describe(*finder->seats->players, &search->stuck);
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
    for (int i = 0; ok && i < suggestions.count && depth < MOST_ANSWERS && !search->before; i++) {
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
    const bool *found = finder->search->found;
    bool ok = LIST_ADD(&finder->steps, first, error);
    while (ok && finder->steps.count && finder->starts < most_starts &&
           seats_seconds(finder->seats) < most_seconds && !(found[0] && found[1] && found[2])) {
        bool knew = finder->known;
        Step step = take_cheapest(finder);
        finder->way = (WayIn){.before = step.before, .game = finder->search->game};
        ok = step.notation == NO_NOTATION ? try_answers(finder, step, error)
                                          : try_notation(finder, step, error);
        if (finder->known && !knew) {
            most_seconds = seats_seconds(finder->seats) + SECONDS_FOR_OTHER_MODES;
            most_starts = finder->starts + STARTS_FOR_OTHER_MODES;
        }
    }
    return ok;
}

bool way_in_search(WaySearch *search, Seats *seats, Error *error)
{
    Finder *finder = allocate(1, sizeof *finder, error);
    if (!finder)
        return false;
    finder->search = search;
    finder->seats = seats;
    finder->way.game = search->ways->game = search->game;
    (void)way_in_use(&finder->way, seats, true, search->seed);
    Step first = {.notation = NO_NOTATION, .is_offered = true};
    if (search->before)
        TEXT_SET(first.before.text, "%s%s", search->before,
                 strchr(search->before, '\0')[-1] == ';' ? "" : ";");
    bool ok = true;
    if (search->cells) {
        bool accepted = false;
        finder->way.before = first.before;
        ok = try_answers(finder, first, error) && cells_split(search->cells, finder->way.cells) &&
             (search->start.stopped || try_cells(finder, &accepted, error));
    } else {
        ok = search_steps(finder, first, error);
    }
    (void)way_in_use(search->ways, seats, false, search->seed);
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

void way_in_add_options(const WayIn *way, Arguments *options)
{
    char cells[MAX_CELLS * sizeof(Typing) / 4] = "";
    for (int cell = 0; cell < choice_count(way->game); cell++)
        TEXT_APPEND(cells, "%s%.*s", cell ? "|" : "", (int)strlen(way->cells[cell].text) - 1,
                    way->cells[cell].text);
    if (*way->before.text)
        arguments_add_option(options, "--before", way->before.text);
    arguments_add_option(options, "--cells", cells);
}
