/* Playing one game, and comparing each board that the program shows with the rules. */
#include <stdarg.h>
#include <string.h>

#include "harness/play/judge.h"

typedef struct {
    const Match *match;
    const Script *script;
    const Game *rules;
    Player *player;
    Series *series;
    PlayedGame *game;
    Random random;
    View view;
    Position position;
    bool knows_marks, has_tried;
    bool was_refused; /* The last cell chosen was a taken one. */
    Error *error;
} Referee;

bool is_dead(Shape shape, Position position)
{
    LineList lines = board_lines(shape);
    int left = mark_count(empty_cells(shape, position));
    for (int side = 0; side < 2; side++) {
        int moves = (left + (side == position_mover(position))) / 2;
        for (int line = 0; line < lines.count; line++)
            if (!(lines.cells[line] & position.marks[!side]) &&
                mark_count(lines.cells[line] & ~position.marks[side]) <= moves)
                return false;
    }
    return true;
}

void game_set_fault(PlayedGame *game, Finding finding, const char *format, ...)
{
    game->finding = finding;
    *game->fault = '\0';
    va_list arguments;
    va_start(arguments, format);
    text_append_list(game->fault, sizeof game->fault, format, arguments);
    va_end(arguments);
}

ShortText side_name(const Match *match, const PlayedGame *game, int side)
{
    if (match->has_bot)
        return short_text(side == !game->bot_starts ? "the bot" : "the player");
    return match->marks[side ^ game->first_mark];
}

static Marks winning_moves(const Game *rules, Position position, int side)
{
    LineList lines = board_lines(rules->shape);
    return completing_cells(&lines, position.marks[side]) & legal_moves(rules, position);
}

static bool owes_try(const Referee *referee)
{
    return referee->script->try_ply && !referee->has_tried &&
           shape_cells(referee->rules->shape) < MAX_CELLS;
}

static int next_cell(Referee *referee)
{
    const Script *script = referee->script;
    PlayedGame *game = referee->game;
    Position position = referee->position;
    int known = MIN(game->tried.length, script->cells.length);
    game->strayed |= script->cells.length &&
                     (script->bot_starts != game->bot_starts ||
                      memcmp(game->tried.cells, script->cells.cells, (size_t)known) != 0);
    if (!game->strayed && known < script->cells.length)
        return script->cells.cells[known];
    Marks refused = position_taken(position) & all_choices(referee->rules);
    if (owes_try(referee) && refused && position_ply(position) >= script->try_ply)
        return random_cell(&referee->random, refused);
    Marks moves = legal_moves(referee->rules, position);
    Marks wins = winning_moves(referee->rules, position, position_mover(position));
    Marks blocks = winning_moves(referee->rules, position, !position_mover(position));
    if (script->style == STYLE_WINNING && wins)
        return random_cell(&referee->random, wins);
    if (script->style == STYLE_LASTING && moves & ~wins)
        moves &= ~wins;
    if (script->style != STYLE_RANDOM && blocks & moves)
        return random_cell(&referee->random, blocks & moves);
    bool stacks = script->stacks && !referee->has_tried && game->moves.length > game->bot_starts;
    return stacks ? nth_cell(moves, 0) : random_cell(&referee->random, moves);
}

static void note_try(Referee *referee, int cell)
{
    referee->game->tried.cells[referee->game->tried.length++] = (uint8_t)cell;
}

static void note_move(Referee *referee, int cell)
{
    note_try(referee, cell);
    referee->game->moves.cells[referee->game->moves.length++] = (uint8_t)cell;
    referee->position = position_after(referee->position, cell);
}

static void keep_scene(const Referee *referee, Scene *scene)
{
    memcpy(scene->words, referee->view.words, sizeof scene->words);
    referee->player->describe(referee->player, &scene->evidence);
}

/* The game should be over, or else the program shows no move where one is due. It may have called a
 * certain draw. One more cell is chosen, only to learn whether it still takes moves. What else it
 * makes of that, at a question about another game for example, is no fault. */
static bool judge_end(Referee *referee)
{
    PlayedGame *game = referee->game;
    View *view = &referee->view;
    const Game *rules = referee->rules;
    Outcome result = rules_result(rules, referee->position);
    Marks before = position_taken(view->board);
    /* A mark that has not shown may not be there to hold up another. */
    Marks cells = legal_moves(rules, referee->position) & legal_moves(rules, view->board);
    game->stopped = view->stopped;
    if (cells && !view->stopped &&
        !referee->player->choose(referee->player, first_cell(cells), view, referee->error))
        return false;
    Marks after = position_taken(view->board);
    bool goes_on = cells && has_cell(after, first_cell(cells)) && !(before & ~after);
    if (!goes_on && (result != OUTCOME_PENDING || is_dead(rules->shape, referee->position)))
        game->result = result != OUTCOME_PENDING ? result : OUTCOME_DRAW;
    else if (!goes_on)
        game_set_fault(game, FINDING_EARLY_END, "the game ends although nobody has won");
    else if (result != OUTCOME_PENDING &&
             has_cell(after, game->moves.cells[game->moves.length - 1]))
        game_set_fault(game, FINDING_MISSED_END, "the game goes on after %s has won",
                       side_name(referee->match, game, result == OUTCOME_B).text);
    else if (game->last_undrawn)
        game_set_fault(game, FINDING_REFUSED_MOVE, "it refuses %s",
                       rules->gravity ? "a column that has room" : "an empty cell");
    else
        game_set_fault(game, FINDING_ILLEGAL_MOVE, "its bot makes no move");
    if (goes_on && result != OUTCOME_PENDING)
        keep_scene(referee, &game->last);
    return true;
}

/* Many programs do not draw the move that ends a game. A bot is then taken to have made one. */
static bool judge_silence(Referee *referee)
{
    Position position = referee->position;
    Marks empty = empty_cells(referee->rules->shape, position);
    Marks wins = winning_moves(referee->rules, position, position_mover(position));
    Marks ending = mark_count(empty) == 1 ? empty : wins;
    if (referee->match->has_bot && ending &&
        rules_result(referee->rules, position) == OUTCOME_PENDING)
        note_move(referee, first_cell(ending));
    return judge_end(referee);
}

static void judge_try(Referee *referee, int cell, Position shown)
{
    PlayedGame *game = referee->game;
    Position position = referee->position;
    const char *choice = refused_choice(referee->rules);
    if (!position_extends(shown, position))
        game_set_fault(game, FINDING_OVERWRITTEN_CELL, "a taken cell is overwritten");
    else if (!same_board(shown, position) && referee->match->has_bot)
        game_set_fault(game, FINDING_LOST_TURN, "choosing %s costs the turn", choice);
    else if (!same_board(shown, position))
        game_set_fault(game, FINDING_MISPLACED_MOVE, "choosing %s marks another", choice);
    else if (referee->view.stopped)
        game_set_fault(game, FINDING_EARLY_END, "the game ends when %s is chosen", choice);
    note_try(referee, cell);
    referee->has_tried = true;
}

/* `others` are the new marks besides the chosen cell, which has landed as it should. */
static bool judge_reply(Referee *referee, Position shown, Marks others)
{
    PlayedGame *game = referee->game;
    Position position = referee->position;
    int mover = position_mover(position);
    Outcome result = rules_result(referee->rules, position);
    bool is_forced =
        others == empty_cells(referee->rules->shape, position) && mark_count(others) == 1;
    if (others && result != OUTCOME_PENDING)
        game_set_fault(game, FINDING_MISSED_END, "its bot moves after %s has won",
                       side_name(referee->match, game, !mover).text);
    else if (others && !referee->match->has_bot && !is_forced)
        game_set_fault(game, FINDING_MISPLACED_MOVE, "one move marks several cells");
    else if (mark_count(others) > 1)
        game_set_fault(game, FINDING_ILLEGAL_MOVE, "its bot makes several moves in one turn");
    else if (others & ~shown.marks[mover])
        game_set_fault(game, FINDING_ILLEGAL_MOVE, "its bot plays the player's mark");
    else if (others & ~legal_moves(referee->rules, position))
        game_set_fault(game, FINDING_ILLEGAL_MOVE, "its bot's mark has an empty cell below it");
    else if (others)
        note_move(referee, first_cell(others));
    else if (referee->match->has_bot)
        return judge_silence(referee);
    bool goes_on = rules_result(referee->rules, referee->position) == OUTCOME_PENDING &&
                   !referee->view.stopped;
    return game->finding || goes_on || judge_end(referee);
}

static bool judge_move(Referee *referee, int cell, Position shown)
{
    PlayedGame *game = referee->game;
    Position before = referee->position;
    int mover = position_mover(before);
    note_move(referee, cell);
    game->last_undrawn = same_board(shown, before);
    if (game->last_undrawn)
        return judge_silence(referee);
    Marks others = position_taken(shown) & ~position_taken(referee->position);
    bool has_other_mark = has_cell(shown.marks[!mover], cell);
    if (referee->match->has_bot && (has_other_mark || !position_extends(shown, before)))
        game_set_fault(game, FINDING_ILLEGAL_MOVE, "its bot overwrites a taken cell");
    else if (has_other_mark && referee->was_refused)
        game_set_fault(game, FINDING_LOST_TURN, "choosing %s costs the turn",
                       refused_choice(referee->rules));
    else if (has_other_mark)
        game_set_fault(game, FINDING_MISPLACED_MOVE, "a move gets the other side's mark");
    else if (!position_extends(shown, before))
        game_set_fault(game, FINDING_OVERWRITTEN_CELL, "a move changes a cell that was taken");
    else if (!has_cell(shown.marks[mover], cell))
        game_set_fault(game, FINDING_MISPLACED_MOVE,
                       "a move lands in another cell than the one chosen");
    return game->finding ||
           (chatter_add(referee->series, game->before_last.words, mover, referee->error) &&
            judge_reply(referee, shown, others));
}

/* Either mark may start, and which one does may be left to chance. */
static void learn_marks(Referee *referee, int cell)
{
    Position board = referee->view.board;
    if (!referee->knows_marks && has_cell(position_taken(board), cell))
        referee->game->first_mark = has_cell(board.marks[1], cell);
    referee->knows_marks = true;
}

static bool has_broken_down(Referee *referee)
{
    if (referee->view.fault)
        game_set_fault(referee->game, referee->view.fault, "%s", referee->view.trouble);
    return referee->view.fault;
}

static bool ask_opponent(Referee *referee, int *cell)
{
    Series *series = referee->series;
    (void)pthread_mutex_lock(&series->lock);
    bool ok = opponent_reply(&series->opponent, referee->script->number, referee->position,
                             &referee->random, cell, referee->error);
    (void)pthread_mutex_unlock(&series->lock);
    return ok;
}

static bool take_turn(Referee *referee)
{
    PlayedGame *game = referee->game;
    int cell = next_cell(referee);
    if (referee->script->style == STYLE_OPPONENT && !ask_opponent(referee, &cell))
        return false;
    bool is_taken = has_cell(position_taken(referee->position), cell);
    game->before_last = game->last;
    game->tried_before = game->tried.length;
    game->moves_before = game->moves.length;
    if (!referee->player->choose(referee->player, cell, &referee->view, referee->error))
        return false;
    keep_scene(referee, &game->last);
    game->used_chance = referee->view.used_chance;
    learn_marks(referee, cell);
    Position shown = position_from((Starter)game->first_mark, referee->view.board);
    bool ok = true;
    if (has_broken_down(referee))
        note_try(referee, cell);
    else if (is_taken)
        judge_try(referee, cell, shown);
    else
        ok = judge_move(referee, cell, shown);
    referee->was_refused = is_taken;
    return ok;
}

static void judge_start(Referee *referee)
{
    Marks taken = position_taken(referee->view.board);
    keep_scene(referee, &referee->game->last);
    if (has_broken_down(referee))
        return;
    if (referee->view.stopped) {
        game_set_fault(referee->game, FINDING_EARLY_END, "the game ends before the first move");
    } else if (mark_count(taken) > referee->match->has_bot ||
               taken & ~legal_moves(referee->rules, referee->position)) {
        game_set_fault(referee->game, FINDING_MISPLACED_MOVE,
                       "the board is not empty at the start");
    } else {
        FOR_EACH_CELL (cell, taken) {
            referee->game->bot_starts = true;
            learn_marks(referee, cell);
            note_move(referee, cell);
        }
    }
}

bool referee_play(Series *series, const Script *script, Player *player, PlayedGame *game,
                  Error *error)
{
    uint64_t seed = series->match->seed + script->seed;
    *game = (PlayedGame){0};
    Referee referee = {
        .match = series->match,
        .script = script,
        .rules = &series->match->game,
        .player = player,
        .series = series,
        .game = game,
        .random = {script->number + (script->style == STYLE_OPPONENT ? seed << 32 : 0)},
        .error = error};
    if (!player->start(player, seed, &referee.view, error))
        return false;
    judge_start(&referee);
    while (!game->finding && game->result == OUTCOME_PENDING &&
           (!script->most_plies || game->moves.length < script->most_plies || owes_try(&referee) ||
            (script->try_ply && referee.was_refused)))
        if (!take_turn(&referee))
            return false;
    return true;
}
