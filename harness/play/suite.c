/* The games that are played when both sides' moves are ours to choose. */
#include <stdlib.h>
#include <string.h>

#include "harness/play/judge.h"

enum { DRAWN_GAMES = 40000, MOST_GAMES = 260, LONG_GAMES_WITH_TRIES = 3 };

/* A set of cells of tic-tac-toe is a small enough number to index a table. */
enum { CELLS = 9, SETS = 1 << CELLS };

/* Adds a member to a set, and tells whether it is new there. */
static bool add_member(Marks *set, int member)
{
    bool is_new = !has_cell(*set, member);
    *set |= cell_bit(member);
    return is_new;
}

static Moves random_game(const LineList *lines, Random *random)
{
    Moves moves = {0};
    Position position = {{0, 0}};
    while (moves.length < CELLS && !holds_line(lines, position.marks[!position_mover(position)])) {
        int cell = random_cell(random, SETS - 1 - position_taken(position));
        moves.cells[moves.length++] = (uint8_t)cell;
        position = position_after(position, cell);
    }
    return moves;
}

/* A win is told apart by its lines, its last cell and its length, and a draw by its board. */
static bool has_new_ending(Marks seen[SETS][CELLS + 1], const LineList *lines, const Moves *moves)
{
    Marks own = moves_position(moves).marks[(moves->length - 1) % 2];
    Marks won = 0;
    for (int line = 0; line < lines->count; line++)
        won |= lines->cells[line] & ~own ? 0 : lines->cells[line];
    return add_member(&seen[won ? won : own][moves->length],
                      won ? moves->cells[moves->length - 1] : 0);
}

/* A mistyped line shows when a side first holds its cells, so each side gets each small set. */
static bool has_new_opening(Marks seen[SETS], Shape shape, const Moves *moves)
{
    bool is_new = false;
    Position position = {{0, 0}};
    for (int ply = 0; ply < MIN(moves->length, 2 * shape.k); ply++) {
        position = position_after(position, moves->cells[ply]);
        is_new |= add_member(&seen[position.marks[ply % 2]], ply);
    }
    return is_new;
}

static int by_length(const void *first, const void *second)
{
    const Moves *a = &((const Script *)first)->cells;
    const Moves *b = &((const Script *)second)->cells;
    return a->length != b->length ? a->length - b->length : memcmp(a->cells, b->cells, MAX_CELLS);
}

/* Adds the game with the cell of move `taken` tried again, `times` over, before move `ply`. */
static bool add_try(Scripts *scripts, Moves game, int taken, int ply, int times, Error *error)
{
    if (ply >= game.length || game.length + times > MAX_CELLS)
        return true;
    memmove(game.cells + ply + times, game.cells + ply, (size_t)(game.length - ply));
    memset(game.cells + ply, game.cells[taken], (size_t)times);
    game.length += times;
    return LIST_ADD(scripts, ((Script){.cells = game}), error);
}

/* Each cell is tried at the first chance by each side. Then the longest games get a try at each
 * ply, since a try that is counted as a move shows only at the end. */
static bool add_tries(Shape shape, Scripts *scripts, Error *error)
{
    size_t count = scripts->count;
    Marks opened = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        Moves game = scripts->items[i].cells;
        ok = !add_member(&opened, *game.cells) ||
             (add_try(scripts, game, 0, 1, 1, error) && add_try(scripts, game, 0, 2, 1, error));
    }
    for (int ply = 1; ok && ply < shape_cells(shape) && (size_t)ply < count; ply++)
        ok = add_try(scripts, scripts->items[count - (size_t)ply].cells, ply - 1, ply,
                     1 + (ply == 1), error);
    return ok;
}

/* Each choice is made until it must be refused, and then once more, by the sides in turn. Then the
 * longest games get a try, since one that is counted as a move shows only at the end. */
static bool add_refusals(const Game *game, Scripts *scripts, Error *error)
{
    size_t count = scripts->count;
    int choices = choice_count(game);
    bool ok = true;
    for (int choice = 0; ok && choice < choices; choice++) {
        Moves moves = {0};
        for (int i = 0; !has_cell(position_taken(moves_position(&moves)), choice); i++) {
            int next = (choice + (i < choice % 2)) % choices;
            moves.cells[moves.length] = (uint8_t)cell_chosen(game, moves_position(&moves), next);
            moves.length++;
        }
        int plies = moves.length;
        moves.cells[moves.length++] = (uint8_t)choice;
        ok = LIST_ADD(scripts, ((Script){.cells = moves, .most_plies = plies + 1}), error);
    }
    for (size_t i = count - MIN(count, LONG_GAMES_WITH_TRIES); ok && i < count; i++) {
        Moves moves = scripts->items[i].cells;
        int taken = 0;
        while (taken < moves.length && moves.cells[taken] >= choices)
            taken++;
        ok = add_try(scripts, moves, taken, taken + 1, 1, error);
    }
    return ok;
}

static bool add_drawn_games(Shape shape, Scripts *scripts, Error *error)
{
    Marks endings[SETS][CELLS + 1] = {0};
    Marks openings[SETS] = {0};
    LineList lines = board_lines(shape);
    Random random = {0};
    bool ok = true;
    for (int i = 0; ok && i < 2 * DRAWN_GAMES && scripts->count < MOST_GAMES; i++) {
        Script script = {.cells = random_game(&lines, &random)};
        if (i < DRAWN_GAMES && !has_new_ending(endings, &lines, &script.cells))
            continue;
        if (has_new_opening(openings, shape, &script.cells) || i < DRAWN_GAMES)
            ok = LIST_ADD(scripts, script, error);
    }
    return ok;
}

bool suite_list(const Game *game, Scripts *scripts, Error *error)
{
    bool is_small = is_tictactoe(game);
    if (!(is_small ? add_drawn_games(game->shape, scripts, error)
                   : aimed_list(game, scripts, error)))
        return false;
    qsort(scripts->items, scripts->count, sizeof *scripts->items, by_length);
    return is_small ? add_tries(game->shape, scripts, error) : add_refusals(game, scripts, error);
}

/* Games are added a ply at a time, so that the later moves of each are mostly new too. */
typedef struct {
    Game game;
    Scripts *scripts;
    Random random;
    Count count;               /* of the moves that are made */
    Marks made[SETS][SETS];    /* for each position, the moves that some game makes */
    uint8_t plies[SETS][SETS]; /* the number of plies for which it has been visited */
} Cover;

static Marks open_moves(const Game *game, Position position)
{
    return rules_result(game, position) == OUTCOME_PENDING ? legal_moves(game, position) : 0;
}

static Marks unmade_moves(const Cover *cover, Position position)
{
    return open_moves(&cover->game, position) & ~cover->made[position.marks[0]][position.marks[1]];
}

/* A move that is new is best, and then one with the most new moves straight after it. */
static int best_move(const Cover *cover, Position position)
{
    int best = OFF_BOARD;
    int most = -1;
    FOR_EACH_CELL (cell, open_moves(&cover->game, position)) {
        int score = CELLS * has_cell(unmade_moves(cover, position), cell) +
                    mark_count(unmade_moves(cover, position_after(position, cell)));
        best = score > most ? cell : best;
        most = MAX(score, most);
    }
    return best;
}

static void cover_game(Cover *cover, const Moves *game)
{
    Position position = {{0, 0}};
    for (int ply = 0; ply < game->length; ply++) {
        int cell = game->cells[ply];
        if (has_cell(position_taken(position), cell))
            continue;
        cover->count += add_member(&cover->made[position.marks[0]][position.marks[1]], cell);
        position = position_after(position, cell);
    }
}

/* One new game in four also tries a taken cell, so that between them they try each at every ply. */
static bool add_best_game(Cover *cover, Moves game, Error *error)
{
    for (int cell = 0; (cell = best_move(cover, moves_position(&game))) != OFF_BOARD;)
        game.cells[game.length++] = (uint8_t)cell;
    cover_game(cover, &game);
    int ply = 1 + (int)random_below(&cover->random, (uint64_t)MAX(game.length - 1, 1));
    return add_try(cover->scripts, game, (int)random_below(&cover->random, (uint64_t)ply), ply,
                   cover->scripts->count % 4 == 0, error);
}

/* Makes every move at a ply, in the games that begin with `start`. */
static bool cover_ply(Cover *cover, Moves start, int ply, Error *error)
{
    Position position = moves_position(&start);
    bool ok = true;
    if (cover->plies[position.marks[0]][position.marks[1]] > ply)
        return true;
    cover->plies[position.marks[0]][position.marks[1]] = (uint8_t)(ply + 1);
    while (ok && unmade_moves(cover, position))
        ok = add_best_game(cover, start, error);
    FOR_EACH_CELL (cell, start.length < ply ? open_moves(&cover->game, position) : 0) {
        Moves longer = start;
        longer.cells[longer.length++] = (uint8_t)cell;
        ok = ok && cover_ply(cover, longer, ply, error);
    }
    return ok;
}

bool suite_cover(Scripts *scripts, bool completes, Count *moves, Error *error)
{
    Cover *cover = allocate(1, sizeof *cover, error);
    if (!cover)
        return false;
    cover->game = game_tictactoe();
    cover->scripts = scripts;
    FOR_EACH (script, scripts)
        cover_game(cover, &script->cells);
    bool ok = true;
    for (int ply = 0; ok && completes && ply < CELLS; ply++)
        ok = cover_ply(cover, (Moves){0}, ply, error);
    *moves = cover->count;
    free(cover);
    return ok;
}
