/* Playing one game, and comparing each board that the program shows with the rules. */
#include <stdarg.h>
#include <string.h>

#include "harness/play/judge.h"

typedef struct {
    const Match *match;
    const Script *script;
    const Game *rules;
    Player *player;
    Chatter *chatter;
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

static const char *refusal_fault(const Game *rules)
{
    return rules->gravity ? "it refuses a column that has room" : "it refuses an empty cell";
}

static bool owes_try(const Referee *referee)
{
    return referee->script->try_ply && !referee->has_tried &&
           shape_cells(referee->rules->shape) < MAX_CELLS;
}

static int any_cell(Referee *referee, Marks cells)
{
    return nth_cell(cells, random_below(&referee->random, (uint64_t)mark_count(cells)));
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
        return any_cell(referee, refused);
    Marks moves = legal_moves(referee->rules, position);
    Marks wins = winning_moves(referee->rules, position, position_mover(position));
    Marks blocks = winning_moves(referee->rules, position, !position_mover(position));
    if (script->style == STYLE_WINNING && wins)
        return any_cell(referee, wins);
    if (script->style == STYLE_LASTING && moves & ~wins)
        moves &= ~wins;
    if (script->style != STYLE_RANDOM && blocks & moves)
        return any_cell(referee, blocks & moves);
    bool stacks = script->stacks && !referee->has_tried && game->moves.length > game->bot_starts;
    return stacks ? first_cell(moves) : any_cell(referee, moves);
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

static Position shown_board(const Referee *referee)
{
    int first = referee->game->first_mark;
    return (Position){{referee->view.board.marks[first], referee->view.board.marks[!first]}};
}

static bool same_board(Position a, Position b)
{
    return a.marks[0] == b.marks[0] && a.marks[1] == b.marks[1];
}

/* Chooses one more cell, only to learn whether the game still takes moves. What else the program
 * makes of it, at a question about another game for example, is no fault. */
static bool probe(Referee *referee, int not_cell, bool *goes_on)
{
    Marks before = position_taken(referee->view.board);
    /* A mark that has not shown may not be there to hold up another. */
    Marks cells = legal_moves(referee->rules, referee->position) & ~cell_bit(not_cell) &
                  legal_moves(referee->rules, referee->view.board);
    *goes_on = false;
    if (!cells || referee->view.stopped)
        return true;
    if (!referee->player->choose(referee->player, first_cell(cells), &referee->view,
                                 referee->error))
        return false;
    Marks after = position_taken(referee->view.board);
    *goes_on = has_cell(after, first_cell(cells)) && !(before & ~after);
    return true;
}

static bool finish(Referee *referee, Outcome result)
{
    PlayedGame *game = referee->game;
    int last = game->moves.cells[game->moves.length - 1];
    bool goes_on = false;
    game->stopped = referee->view.stopped;
    if (!probe(referee, last, &goes_on))
        return false;
    if (!goes_on)
        game->result = result;
    else if (!has_cell(position_taken(referee->view.board), last))
        game_set_fault(game, game->last_undrawn ? FINDING_REFUSED_MOVE : FINDING_ILLEGAL_MOVE, "%s",
                       game->last_undrawn ? refusal_fault(referee->rules)
                                          : "its bot makes no move");
    else
        game_set_fault(game, FINDING_MISSED_END, "the game goes on after %s has won",
                       side_name(referee->match, game, result == OUTCOME_B).text);
    if (goes_on)
        keep_scene(referee, &game->last);
    return true;
}

/* The program shows no move where one is due. It may have called a certain draw. */
static bool judge_silence(Referee *referee, int chosen, Finding finding, const char *fault)
{
    PlayedGame *game = referee->game;
    bool goes_on = false;
    game->stopped = referee->view.stopped;
    if (!probe(referee, chosen, &goes_on))
        return false;
    if (goes_on)
        game_set_fault(game, finding, "%s", fault);
    else if (is_dead(referee->rules->shape, referee->position))
        game->result = OUTCOME_DRAW;
    else
        game_set_fault(game, FINDING_EARLY_END, "the game ends although nobody has won");
    return true;
}

/* Many programs do not draw the move that ends a game. The bot is then taken to have made one. */
static bool judge_missing_reply(Referee *referee, int chosen)
{
    Marks empty = empty_cells(referee->rules->shape, referee->position);
    Marks wins =
        winning_moves(referee->rules, referee->position, position_mover(referee->position));
    Marks ending = mark_count(empty) == 1 ? empty : wins;
    if (!ending)
        return referee->game->last_undrawn
                   ? judge_silence(referee, chosen, FINDING_REFUSED_MOVE,
                                   refusal_fault(referee->rules))
                   : judge_silence(referee, chosen, FINDING_ILLEGAL_MOVE, "its bot makes no move");
    note_move(referee, first_cell(ending));
    return finish(referee, rules_result(referee->rules, referee->position));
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
static bool judge_reply(Referee *referee, int cell, Position shown, Marks others)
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
    else if (referee->match->has_bot && result == OUTCOME_PENDING)
        return judge_missing_reply(referee, cell);
    result = rules_result(referee->rules, referee->position);
    if (game->finding || (result == OUTCOME_PENDING && !referee->view.stopped))
        return true;
    return result != OUTCOME_PENDING ? finish(referee, result)
                                     : judge_silence(referee, cell, FINDING_NONE, "");
}

static bool judge_move(Referee *referee, int cell, Position shown)
{
    PlayedGame *game = referee->game;
    Position before = referee->position;
    int mover = position_mover(before);
    note_move(referee, cell);
    if (same_board(shown, before)) {
        Outcome result = rules_result(referee->rules, referee->position);
        game->last_undrawn = true;
        if (result != OUTCOME_PENDING)
            return finish(referee, result);
        return referee->match->has_bot ? judge_missing_reply(referee, cell)
                                       : judge_silence(referee, cell, FINDING_REFUSED_MOVE,
                                                       refusal_fault(referee->rules));
    }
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
           ((!referee->chatter || chatter_add(referee->match, referee->chatter,
                                              game->before_last.words, mover, referee->error)) &&
            judge_reply(referee, cell, shown, others));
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

static bool take_turn(Referee *referee)
{
    PlayedGame *game = referee->game;
    const Script *script = referee->script;
    int cell = next_cell(referee);
    if (script->adviser && !adviser_reply(script->adviser, script->number, referee->position,
                                          &referee->random, &cell, referee->error))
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
    bool ok = true;
    if (has_broken_down(referee))
        note_try(referee, cell);
    else if (is_taken)
        judge_try(referee, cell, shown_board(referee));
    else
        ok = judge_move(referee, cell, shown_board(referee));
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

bool referee_play(const Match *match, const Script *script, Player *player, Chatter *chatter,
                  PlayedGame *game, Error *error)
{
    *game = (PlayedGame){0};
    Referee referee = {.match = match,
                       .script = script,
                       .rules = &match->game,
                       .player = player,
                       .chatter = chatter,
                       .game = game,
                       .random = {script->number + (script->adviser ? script->seed << 32 : 0)},
                       .error = error};
    if (!player->start(player, script->seed, &referee.view, error))
        return false;
    judge_start(&referee);
    while (!game->finding && game->result == OUTCOME_PENDING &&
           (!script->most_plies || game->moves.length < script->most_plies || owes_try(&referee) ||
            (script->try_ply && referee.was_refused)))
        if (!take_turn(&referee))
            return false;
    return true;
}
