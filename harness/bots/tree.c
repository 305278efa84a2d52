/* A bot is followed a ply at a time, so it is asked only about positions that its own play leads
 * to, and they are numbered by ply. One pass forward then finds its shortest lost game, and one
 * pass back gives its scores. Positions here have the starter's marks first. */
#include <math.h>
#include <stdlib.h>

#include "harness/bots/bot.h"
#include "harness/problems/position_set.h"
#include "harness/process/machine.h"

/* The trees of a large board seldom end, so little of the bot's time is spent on finding that out.
 * Those of a game that is quick to solve are narrow or short, so its board may be larger. */
enum { MOST_POSITIONS = 500000, MOST_ON_LARGE = 1500, MOST_CELLS = 20, MOST_CELLS_IF_QUICK = 26 };
enum { BYTES_FOR_A_POSITION = 512 };

/* A bot that uses chance is asked so often about each position, or twice while it is slow. That is
 * worth doing only on a small board. Any other is asked again once its tree is whole, except where
 * it was slow. Of a wide ply, only so many positions are asked again. */
enum { CHANCE_REPEATS = 40, SLOW_SECONDS = 2, SMALL_CELLS = 12, MOST_REPEATED = 1200 };

/* A tree that would take longer than this would leave the submission with no verdict at all. */
enum { MOST_SECONDS = 60 };

/* A network may round differently from one process to the next. */
static const double SAME_PROBABILITY = 1e-4;

typedef struct {
    Marks moves;    /* all the opponent's, or those that the bot may make; none at the end */
    size_t chances; /* If the bot gave probabilities, one more than where they start. */
    uint8_t last;   /* the move that led here */
    bool was_safe;  /* On that way here, the bot has had a position that was not lost. */

    /* How far the bot can expect to fall short of its due against the best reply, and its chances
     * against random play. Unlike a score, a shortfall does not round a rare mistake away. */
    double shortfall, win, draw, loss;
} Node;

typedef struct {
    Bot *bot;
    const BotSightings *seen;
    int side, first;
    bool uses_chance;
    PositionSet reached;
    LIST(Node) nodes; /* one for each of those */
    LIST(double) chances;
    size_t asked, most;
    Queries again;
    Verification *row;
} Tree;

size_t bot_most_positions(const Bot *bot)
{
    if (bot->function->bots.deep)
        return MIN(memory_allowance("", NO_MEMORY_LIMIT, 1).bytes / BYTES_FOR_A_POSITION,
                   INT32_MAX);
    const Game *game = &bot->function->game;
    int most_cells = solving_effort(game, 0) == 1 ? MOST_CELLS_IF_QUICK : MOST_CELLS;
    return shape_cells(game->shape) <= most_cells ? MOST_POSITIONS : MOST_ON_LARGE;
}

static bool is_own_turn(const Tree *tree, Position position)
{
    return position_mover(position) == (tree->side != tree->first);
}

static Outcome loss_of(const Tree *tree)
{
    return outcome_win(tree->side == tree->first);
}

static Node *node_at(const Tree *tree, Position position)
{
    return &tree->nodes.items[position_number(&tree->reached, position)];
}

static Query query_at(const Tree *tree, Position position)
{
    Query query = {{position_ply(position), {0}}, (uint8_t)tree->first, (uint8_t)tree->side};
    for (int ply = query.moves.length - 1; ply >= 0; ply--) {
        query.moves.cells[ply] = node_at(tree, position)->last;
        position.marks[ply % 2] -= cell_bit(query.moves.cells[ply]);
    }
    return query;
}

static bool reach(Tree *tree, Position position, int last, Error *error)
{
    bool is_new = false;
    return position_set_add(&tree->reached, position, &is_new, error) &&
           (!is_new || LIST_ADD(&tree->nodes, (Node){.last = (uint8_t)last}, error));
}

static double chance_of(const Tree *tree, const Node *node, int cell)
{
    int rank = mark_count(node->moves & (cell_bit(cell) - 1));
    return node->chances ? tree->chances.items[node->chances - 1 + (size_t)rank]
                         : 1.0 / mark_count(node->moves);
}

static bool note_policy(Tree *tree, Node *node, const Policy *policy, Error *error)
{
    bool ok = true;
    if (!node->moves && mark_count(policy->moves) > 1) {
        node->chances = tree->chances.count + 1;
        FOR_EACH_CELL (cell, policy->moves)
            ok = ok && LIST_ADD(&tree->chances, policy->chances[cell], error);
    } else if (node->moves) {
        bool varied = node->moves != policy->moves;
        FOR_EACH_CELL (cell, node->moves)
            varied |= fabs(chance_of(tree, node, cell) - policy->chances[cell]) > SAME_PROBABILITY;
        node->chances = varied ? 0 : node->chances;
        tree->bot->varied |= varied;
    }
    node->moves |= policy->moves;
    return ok;
}

/* Asks `count` times in all, going round the positions. Every other round runs backwards, to expose
 * state. */
static bool ask_moves(Tree *tree, const Queries *turns, size_t count, bool backwards, Error *error)
{
    const BoardFunction *function = tree->bot->function;
    Queries asked = {0};
    Answers answers = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count && !tree->row->status; i++) {
        size_t place = i % turns->count;
        place = i / turns->count % 2 == backwards ? place : turns->count - 1 - place;
        ok = LIST_ADD(&asked, turns->items[place], error);
    }
    ok = ok && (!asked.count || function->ask(function, &asked, SEARCH_PATIENCE, &answers, error));
    for (size_t i = 0; ok && i < asked.count && !tree->row->status; i++) {
        const Query *query = &asked.items[i];
        Policy policy = bot_read(tree->bot, query, &answers, i, tree->row);
        ok = note_policy(tree, node_at(tree, moves_position(&query->moves)), &policy, error);
    }
    tree->row->checks += asked.count;
    free(asked.items);
    answers_free(&answers);
    return ok;
}

/* `pace` is set to the bot's time for a position. A bot is quicker with each ply, so once it has
 * been quick one process asks it all. A command may only be slow to start. */
static bool ask_ply(Tree *tree, const Queries *turns, double *pace, bool *quick, Error *error)
{
    size_t once = MIN(turns->count, MOST_REPEATED);
    size_t again = tree->uses_chance ? once * (CHANCE_REPEATS - 1) : 0;
    size_t count = turns->count + (*quick ? again : 0);
    double started = clock_seconds();
    bool ok = ask_moves(tree, turns, count, true, error);
    double seconds = clock_seconds() - started;
    bool was_quick = *quick;
    *pace = seconds / (double)count;
    *quick |= seconds < SLOW_SECONDS;
    if (tree->uses_chance)
        return ok && (was_quick || ask_moves(tree, turns, *quick ? again : once, false, error));
    for (size_t i = 0; ok && i < once && (*quick || tree->bot->function->is_command); i++)
        ok = LIST_ADD(&tree->again, turns->items[i * turns->count / once], error);
    return ok;
}

static bool is_within_limit(const Tree *tree, size_t more, double seconds)
{
    const BoardFunction *function = tree->bot->function;
    int cells = shape_cells(function->game.shape);
    if (cells <= CELLS)
        return true;
    if (tree->uses_chance && cells > SMALL_CELLS)
        return false;
    return tree->asked + more <= tree->most && (function->bots.deep || seconds < MOST_SECONDS);
}

static bool grow(Tree *tree, bool *is_whole, Error *error)
{
    const Opponent *opponent = &tree->bot->opponent;
    double started = clock_seconds();
    double pace = 0;
    bool quick = false;
    Queries turns = {0};
    bool ok = reach(tree, (Position){{0, 0}}, 0, error);
    *is_whole = true;
    for (size_t from = 0, to = 1; ok && from < to; from = to, to = tree->nodes.count) {
        turns.count = 0;
        for (size_t i = from; ok && i < to && is_within_limit(tree, turns.count, 0); i++) {
            Position position = tree->reached.positions.items[i];
            Node *node = &tree->nodes.items[i];
            if (opponent_result(opponent, position) != OUTCOME_PENDING)
                continue;
            if (!is_own_turn(tree, position))
                node->moves = legal_moves(&opponent->game, position);
            else if (tree->seen)
                *is_whole &= (node->moves = tree->seen->chosen[sighting_number(position)]) != 0;
            else
                ok = LIST_ADD(&turns, query_at(tree, position), error);
            tree->asked += tree->seen && is_own_turn(tree, position);
        }
        double seconds = clock_seconds() - started + pace * (double)turns.count;
        if (tree->row->status || !is_within_limit(tree, turns.count, seconds)) {
            *is_whole = false;
            break;
        }
        ok = ok && (!turns.count || ask_ply(tree, &turns, &pace, &quick, error));
        tree->asked += turns.count;
        for (size_t i = from; ok && i < to; i++)
            FOR_EACH_CELL (cell, tree->row->status ? 0 : tree->nodes.items[i].moves)
                ok = ok && reach(tree, position_after(tree->reached.positions.items[i], cell), cell,
                                 error);
    }
    ok = ok && (!*is_whole || ask_moves(tree, &tree->again, tree->again.count, false, error));
    *is_whole &= !tree->row->status;
    free(turns.items);
    return ok;
}

static void note_values(const Tree *tree, Position position, Marks moves,
                        const Evaluation *evaluation)
{
    Bot *bot = tree->bot;
    Position board = position_from((Starter)tree->first, position);
    bool winning = evaluation->value == outcome_win(position_mover(position));
    Marks wrong = 0;
    bool slower = false;
    FOR_EACH_CELL (cell, evaluation->value == OUTCOME_PENDING ? 0 : moves) {
        if (has_cell(evaluation->best_moves, cell))
            slower |= evaluation->length && evaluation->move_lengths[cell] > evaluation->length;
        else if (evaluation->move_values[cell] != OUTCOME_PENDING)
            wrong |= cell_bit(cell);
    }
    bot->given_up += winning && wrong;
    if (winning && slower && !bot->put_off++)
        bot->dawdled = board;
    if (!bot->wrong) {
        bot->slip = board;
        bot->best = evaluation->best_moves;
        bot->wrong = wrong;
    }
}

/* A tree that was given up may be of a board that is slow to solve, so it is not solved here. */
static bool find_losses(Tree *tree, FollowedSide *followed, Error *error)
{
    const Opponent *opponent = &tree->bot->opponent;
    bool solves = followed->is_whole || tree->seen;
    bool ok = true;
    for (size_t i = 0; ok && i < tree->nodes.count; i++) {
        Position position = tree->reached.positions.items[i];
        const Node *node = &tree->nodes.items[i];
        bool is_safe = node->was_safe || !solves;
        if (solves && node->moves && is_own_turn(tree, position)) {
            Evaluation evaluation;
            if (!progress_report(opponent->progress, 0, error) ||
                !opponent_evaluate(opponent, position, WANT_ALL, &evaluation, error))
                return false;
            is_safe |= evaluation.value != loss_of(tree);
            note_values(tree, position, node->moves, &evaluation);
        }
        FOR_EACH_CELL (cell, is_safe && solves ? node->moves : 0) {
            Node *child = node_at(tree, position_after(position, cell));
            child->last = child->was_safe ? child->last : (uint8_t)cell;
            child->was_safe = true;
        }
        /* Sightings of several games could add up to one that never was. */
        if (is_safe && !tree->seen && opponent_result(opponent, position) == loss_of(tree))
            ok = LIST_ADD(&followed->losses, query_at(tree, position), error);
    }
    return ok;
}

static double score_of(const Tree *tree, Outcome outcome)
{
    return outcome == OUTCOME_DRAW ? 0 : outcome == loss_of(tree) ? -1 : 1;
}

static void add_up(const Tree *tree, double due, Position position, Node *node)
{
    if (!node->moves) {
        double score = score_of(tree, opponent_result(&tree->bot->opponent, position));
        node->shortfall = due - score;
        node->win = score > 0;
        node->draw = score == 0;
        node->loss = score < 0;
        return;
    }
    bool is_own = is_own_turn(tree, position);
    node->shortfall = is_own ? 0 : -INFINITY;
    FOR_EACH_CELL (cell, node->moves) {
        const Node *child = node_at(tree, position_after(position, cell));
        double chance = chance_of(tree, node, cell);
        node->shortfall = is_own ? node->shortfall + chance * child->shortfall
                                 : MAX(node->shortfall, child->shortfall);
        node->win += chance * child->win;
        node->draw += chance * child->draw;
        node->loss += chance * child->loss;
    }
}

/* If either side may start, the figures are for the games that X starts. */
static bool measure(const Tree *tree, FollowedSide *followed, Error *error)
{
    Evaluation start;
    if (!opponent_evaluate(&tree->bot->opponent, (Position){{0, 0}}, WANT_VALUE, &start, error))
        return false;
    followed->is_lost = start.value == loss_of(tree);
    if ((tree->seen && tree->seen->varied) ||
        tree->first != first_cell(tree->bot->function->starters))
        return true;
    for (size_t i = tree->nodes.count; i-- > 0;)
        add_up(tree, score_of(tree, start.value), tree->reached.positions.items[i],
               &tree->nodes.items[i]);
    const Node *root = tree->nodes.items;
    SideMeasures *figures = &tree->row->sides[tree->side];
    figures->exploitability = start.value == OUTCOME_PENDING ? NAN : root->shortfall;
    figures->against_random.win = MIN(root->win, 1);
    figures->against_random.draw = MIN(root->draw, 1);
    figures->against_random.loss = MIN(root->loss, 1);
    return true;
}

bool bot_follow(Bot *bot, const BotSightings *seen, int side, int first, FollowedSide *followed,
                Verification *row, Error *error)
{
    bool uses_chance = bot->varied || bot->function->mentions_chance;
    Tree tree = {bot, seen, side, first, uses_chance, .most = bot_most_positions(bot), .row = row};
    *followed = (FollowedSide){0};
    bool ok = grow(&tree, &followed->is_whole, error);
    /* A move that was seen only on asking again has not been followed. */
    bool is_outdated = bot->varied && !uses_chance;
    followed->is_whole &= !is_outdated;
    ok = ok && find_losses(&tree, followed, error) &&
         (!followed->is_whole || measure(&tree, followed, error));
    position_set_free(&tree.reached);
    free(tree.nodes.items);
    free(tree.chances.items);
    free(tree.again.items);
    if (ok && is_outdated && !row->status && !followed->losses.count)
        return bot_follow(bot, seen, side, first, followed, row, error);
    row->cases += tree.asked;
    return ok;
}
