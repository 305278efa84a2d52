/* A side's win is found by asking about more and more moves, which gives its length, and is ruled
 * out by asking about all the moves that are left. Either may be far the quicker, and any one move
 * may be too hard. So the work goes in rounds: each open question gets the same share, and the
 * share doubles. The table keeps what an unfinished try has proved, so little is done twice. */
#include "enumerate/solve/search/internal.h"

#include <stdlib.h>

#include "core/game/rules.h"

enum { FIRST_SHARE = 1 << 14, REPORT_WORK = 1 << 20 };

/* Can `attacker` force a win, and how soon? Moves are counted as normal_wins counts them. */
typedef struct {
    Position position;
    int mover, attacker; /* players; the mover may be out of turn, as if the other had passed */
    int most;            /* the moves that are left */
    int too_few, enough; /* as in Bounds */
    bool values_only;
} WinBounds;

Search *search_open(const Game *game, uint64_t memory, Error *error)
{
    assert(game->kind == GAME_BOARD && !game->gravity);
    Search *search = allocate(1, sizeof *search, error);
    if (!search)
        return NULL;
    search->game = *game;
    search->lines = board_lines(game->shape);
    if (table_open(&search->table, game, memory, error))
        return search;
    free(search);
    return NULL;
}

void search_close(Search *search)
{
    if (search)
        table_close(&search->table);
    free(search);
}

void search_record(Search *search, const Key *key, int moves, bool wins, uint64_t started)
{
    if (is_out_of_work(search))
        return;
    table_add(&search->table, key, moves, wins, search->work - started);
    if (search->work < search->next_report)
        return;

    /* Only a budget tells how much is left. */
    double done = search->end == NO_BUDGET ? 0 : (double)search->work / (double)search->end;
    search->next_report = search->work + REPORT_WORK;
    search->interrupted =
        !progress_report_count(search->progress, done, search->work, "steps", search->error);
    if (search->interrupted)
        search->limit = search->end = 0;
}

/* Returns 1 if the side whose moves are counted is the one to move, and otherwise 0. */
static int counted_side_moves(const Search *search, const WinBounds *bounds)
{
    return (bounds->mover == bounds->attacker) != search->game.misere;
}

static WinBounds bounds_of(const Search *search, Position position, int mover, int attacker)
{
    WinBounds bounds = {position, mover, attacker, .enough = NEVER};
    int empty = mark_count(empty_cells(search->game.shape, position));
    bounds.most = (empty + counted_side_moves(search, &bounds)) / 2;
    return bounds;
}

static bool is_won(const WinBounds *bounds)
{
    return bounds->enough != NEVER;
}

static bool is_ruled_out(const WinBounds *bounds)
{
    return bounds->too_few >= bounds->most;
}

static bool is_settled(const WinBounds *bounds)
{
    return is_ruled_out(bounds) || bounds->too_few + 1 == bounds->enough ||
           (bounds->values_only && is_won(bounds));
}

/* Returns the plies that either player's win takes, or 0 if no such length is proved. */
static int length_of(const Search *search, const WinBounds wins[2])
{
    const WinBounds *win = &wins[is_won(&wins[1])];
    return win->too_few + 1 == win->enough ? 2 * win->enough - counted_side_moves(search, win) : 0;
}

/* Narrows the question's bounds, unless the work runs out first. */
static void ask(Search *search, WinBounds *bounds, int moves)
{
    assert(bounds->too_few < moves && moves < bounds->enough);
    int mover = bounds->mover == bounds->attacker ? ATTACKER : DEFENDER;
    int counted = search->game.misere ? DEFENDER : ATTACKER;
    Node node;
    node.empty = empty_cells(search->game.shape, bounds->position);
    for (int role = ATTACKER; role <= DEFENDER; role++) {
        Side *side = &node.sides[role];
        side->count = search->lines.count;
        for (int i = 0; i < side->count; i++)
            side->lines[i] =
                (Line){search->lines.cells[i], mark_count(search->lines.cells[i] & node.empty)};
        side_update(side, side, 0, bounds->position.marks[bounds->attacker ^ !role], node.empty,
                    moves - (role != counted && mover == counted));
    }
    search->work += (uint64_t)(STEP_WORK + search->lines.count);
    bool wins = (search->game.misere ? misere_wins : normal_wins)(search, &node, mover, moves);
    if (!is_out_of_work(search))
        *(wins ? &bounds->enough : &bounds->too_few) = moves;
}

static void start_rounds(Search *search, uint64_t budget)
{
    search->share = FIRST_SHARE;
    search->end = search->interrupted ? 0 : budget == NO_BUDGET ? budget : search->work + budget;
}

static bool has_budget_left(const Search *search)
{
    return search->work < search->end;
}

static void deepen(Search *search, WinBounds *bounds)
{
    while (!is_settled(bounds) && !is_out_of_work(search))
        ask(search, bounds, bounds->too_few + 1);
}

/* Gives a question its share of a round. A short win is cheap to find, so it needs only a part. */
static void advance(Search *search, WinBounds *bounds)
{
    search->limit = MIN(search->work + search->share / 8, search->end);
    deepen(search, bounds);
    search->limit = MIN(search->work + search->share, search->end);
    if (!is_settled(bounds) && !is_won(bounds) && !is_out_of_work(search))
        ask(search, bounds, bounds->most);
    deepen(search, bounds);
}

/* Works on whether each player wins, and returns whether both questions are settled. */
static bool advance_both(Search *search, WinBounds wins[2])
{
    for (int player = 0; player < 2; player++) {
        if (is_won(&wins[!player]))
            wins[player].too_few = wins[player].most;
        advance(search, &wins[player]);
    }
    if (is_won(&wins[1]))
        wins[0].too_few = wins[0].most;
    return is_settled(&wins[0]) && is_settled(&wins[1]);
}

static Outcome value_of(const WinBounds wins[2])
{
    if (is_won(&wins[0]) || is_won(&wins[1]))
        return outcome_win(is_won(&wins[1]));
    return is_ruled_out(&wins[0]) && is_ruled_out(&wins[1]) ? OUTCOME_DRAW : OUTCOME_PENDING;
}

/* Starts the questions about a move from what is known of the position before it: the mover wins
 * no sooner than it could there, and loses no later. */
static void start_move(const Search *search, const WinBounds before[2], int cell,
                       WinBounds after[2])
{
    int mover = before->mover;
    bool misere = search->game.misere;
    for (int player = 0; player < 2; player++)
        after[player] = bounds_of(search, position_after(before->position, cell), !mover, player);
    after[mover].too_few = MAX(before[mover].too_few - !misere, 0);
    if (is_won(&before[!mover]))
        after[!mover].enough = before[!mover].enough - misere;
}

static void search_moves(Search *search, const WinBounds wins[2], bool values_only,
                         Evaluation *evaluation)
{
    Position position = wins->position;
    int mover = wins->mover;
    Marks empty = empty_cells(search->game.shape, position);
    Marks endings = completing_cells(&search->lines, position.marks[mover]) & empty;
    FOR_EACH_CELL (cell, endings) {
        evaluation->move_values[cell] = (uint8_t)outcome_of_line(&search->game, mover);
        evaluation->move_lengths[cell] = 1;
    }
    WinBounds after[MAX_CELLS][2];
    FOR_EACH_CELL (cell, empty - endings) {
        start_move(search, wins, cell, after[cell]);
        after[cell][0].values_only = after[cell][1].values_only = values_only;
    }

    /* In normal play no move loses sooner than passing would, so one question bounds them all. On
     * the empty board it has been asked already, with the sides swapped. */
    WinBounds pass = position_taken(position) ? bounds_of(search, position, !mover, !mover) : *wins;
    for (Marks open = empty - endings; open && has_budget_left(search); search->share *= 2) {
        if (!search->game.misere)
            advance(search, &pass);
        FOR_EACH_CELL (cell, open) {
            WinBounds *loss = &after[cell][!mover];
            if (!search->game.misere)
                loss->too_few = MAX(loss->too_few, pass.too_few);
            if (advance_both(search, after[cell]))
                open -= cell_bit(cell);
        }
    }
    FOR_EACH_CELL (cell, empty - endings) {
        int length = length_of(search, after[cell]);
        evaluation->move_values[cell] = (uint8_t)value_of(after[cell]);
        evaluation->move_lengths[cell] = (uint8_t)(length ? length + 1 : 0);
    }
}

bool search_position(Search *search, Position position, const SearchLimits *limits,
                     Evaluation *evaluation, const Progress *progress, Error *error)
{
    assert(rules_reachable(&search->game, position, error) &&
           rules_result(&search->game, position) == OUTCOME_PENDING);
    table_prepare(&search->table, limits->move_budget != NO_BUDGET, limits->memory);
    search->progress = progress;
    search->error = error;
    search->interrupted = false;
    search->work = 0;
    search->next_report = REPORT_WORK;

    int mover = position_mover(position);
    WinBounds wins[2] = {bounds_of(search, position, mover, 0),
                         bounds_of(search, position, mover, 1)};

    /* If B could win from the empty board, A could steal the strategy and be a mark ahead. */
    if (!search->game.misere && !position_taken(position))
        wins[1].too_few = wins[1].most;

    start_rounds(search, limits->value_budget);
    while (has_budget_left(search) && !advance_both(search, wins))
        search->share *= 2;
    evaluation->value = value_of(wins);
    evaluation->length = length_of(search, wins);

    start_rounds(search, limits->move_budget);
    if (!limits->skips_moves || evaluation->value == OUTCOME_PENDING)
        search_moves(search, wins, limits->values_only, evaluation);
    return !search->interrupted;
}
