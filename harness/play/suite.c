/* The games that are played when both sides' moves are ours to choose. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "harness/play/judge.h"

enum { DRAWN_GAMES = 40000, MOST_GAMES = 260, MOST_COVERED_CELLS = 10, LONG_GAMES_WITH_TRIES = 3 };

/* A set of small numbers that stand for what a game shows. Two may collide, which loses one game.
 */
typedef struct {
    uint8_t bits[1 << 17];
} Features;

static bool add_feature(Features *seen, uint64_t kind, Marks marks, uint64_t detail)
{
    Random mixer = random_stream(marks, kind << 32 | detail);
    uint64_t place = random_below(&mixer, 8 * sizeof seen->bits);
    bool is_new = !(seen->bits[place / 8] >> place % 8 & 1);
    seen->bits[place / 8] |= (uint8_t)(1 << place % 8);
    return is_new;
}

static Moves random_game(Shape shape, const LineList *lines, Random *random)
{
    Moves moves = {0};
    for (Position position = {{0, 0}};
         empty_cells(shape, position) &&
         !holds_line(lines, position.marks[!position_mover(position)]);) {
        Marks empty = empty_cells(shape, position);
        int cell = nth_cell(empty, random_below(random, (uint64_t)mark_count(empty)));

        moves.cells[moves.length++] = (uint8_t)cell;
        position = position_after(position, cell);
    }
    return moves;
}

/* A win is told apart by its lines, its last cell and its length, and a draw by its board. */
static bool has_new_ending(Features *seen, const LineList *lines, const Moves *moves)
{
    Marks own = moves_position(moves).marks[(moves->length - 1) % 2];
    Marks won = 0;
    for (int line = 0; line < lines->count; line++)
        won |= lines->cells[line] & ~own ? 0 : lines->cells[line];
    return add_feature(seen, 0, won ? won : own,
                       won ? (uint64_t)(moves->length * MAX_CELLS + moves->cells[moves->length - 1])
                           : 0);
}

/* A mistyped line shows when a side first holds its cells, so each side gets each small set. */
static bool has_new_opening(Features *seen, Shape shape, const Moves *moves)
{
    bool is_new = false;
    Position position = {{0, 0}};
    for (int ply = 0; ply < MIN(moves->length, 2 * shape.k); ply++) {
        position = position_after(position, moves->cells[ply]);
        is_new |= add_feature(seen, 1, position.marks[ply % 2], (uint64_t)ply);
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
        ok = has_cell(opened, *game.cells) ||
             (add_try(scripts, game, 0, 1, 1, error) && add_try(scripts, game, 0, 2, 1, error));
        opened |= cell_bit(*game.cells);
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
    Features *seen = allocate(1, sizeof *seen, error);
    LineList lines = board_lines(shape);
    Random random = {0};
    bool ok = seen;
    for (int i = 0; ok && i < 2 * DRAWN_GAMES && scripts->count < MOST_GAMES; i++) {
        Script script = {.cells = random_game(shape, &lines, &random)};
        if (i < DRAWN_GAMES && !has_new_ending(seen, &lines, &script.cells))
            continue;
        if (has_new_opening(seen, shape, &script.cells) || i < DRAWN_GAMES)
            ok = LIST_ADD(scripts, script, error);
    }
    free(seen);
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

/* For each position, the moves that some game makes. Games are added a ply at a time, so that the
 * later moves of each are mostly new too. */
typedef struct {
    const Game *game;
    int horizon; /* Only the moves before this ply are sought for now. */
    struct {
        uint16_t made;
        uint8_t finished; /* the horizon up to which all moves from here on are made */
    } * positions;
} Cover;

static size_t number_of(const Cover *cover, Position position)
{
    return position.marks[0] << shape_cells(cover->game->shape) | position.marks[1];
}

static Marks open_moves(const Game *game, Position position)
{
    return rules_result(game, position) == OUTCOME_PENDING ? legal_moves(game, position) : 0;
}

static Marks unmade_moves(const Cover *cover, Position position)
{
    return open_moves(cover->game, position) &
           ~(Marks)cover->positions[number_of(cover, position)].made;
}

static bool is_finished(const Cover *cover, Position position)
{
    uint8_t *finished = &cover->positions[number_of(cover, position)].finished;
    if (MAX(*finished, position_ply(position)) >= cover->horizon)
        return true;
    if (unmade_moves(cover, position))
        return false;
    FOR_EACH_CELL (cell, open_moves(cover->game, position))
        if (!is_finished(cover, position_after(position, cell)))
            return false;
    *finished = (uint8_t)cover->horizon;
    return true;
}

/* A move that is new is best, and then one with the most new moves straight after it. */
static int best_move(const Cover *cover, Position position)
{
    int best = MAX_CELLS;
    int most = -1;
    FOR_EACH_CELL (cell, open_moves(cover->game, position)) {
        Position after = position_after(position, cell);
        int score = 2 * MAX_CELLS * has_cell(unmade_moves(cover, position), cell) +
                    mark_count(unmade_moves(cover, after)) + MAX_CELLS * !is_finished(cover, after);
        if (score > most) {
            most = score;
            best = cell;
        }
    }
    return best;
}

static void cover_game(const Cover *cover, const Moves *game)
{
    Position position = {{0, 0}};
    for (int ply = 0; ply < game->length; ply++) {
        if (has_cell(position_taken(position), game->cells[ply]))
            continue;
        cover->positions[number_of(cover, position)].made |= (uint16_t)cell_bit(game->cells[ply]);
        position = position_after(position, game->cells[ply]);
    }
}

/* One new game in four also tries a taken cell, so that between them they try each at every ply. */
bool suite_complete(const Game *rules, Scripts *scripts, Error *error)
{
    Shape shape = rules->shape;
    assert(shape_cells(shape) <= MOST_COVERED_CELLS);
    Cover cover = {rules, 1,
                   allocate((size_t)1 << 2 * shape_cells(shape), sizeof *cover.positions, error)};
    Random random = {0};
    bool ok = cover.positions;
    for (size_t i = 0; ok && i < scripts->count; i++)
        cover_game(&cover, &scripts->items[i].cells);
    while (ok && cover.horizon <= shape_cells(shape)) {
        if (is_finished(&cover, (Position){{0, 0}})) {
            cover.horizon++;
            continue;
        }
        Moves game = {0};
        for (int cell = 0; (cell = best_move(&cover, moves_position(&game))) < MAX_CELLS;)
            game.cells[game.length++] = (uint8_t)cell;
        cover_game(&cover, &game);
        int ply = 1 + (int)random_below(&random, (uint64_t)MAX(game.length - 1, 1));
        ok = add_try(scripts, game, (int)random_below(&random, (uint64_t)MAX(ply, 1)), ply,
                     scripts->count % 4 == 0, error);
    }
    free(cover.positions);
    return ok;
}

typedef struct {
    Position position;
    uint64_t cell;
} Edge;

static int by_bytes(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Edge));
}

bool moves_count(const Scripts *scripts, uint64_t *count, Error *error)
{
    LIST(Edge) edges = {0};
    bool ok = true;
    FOR_EACH (script, scripts) {
        Position position = {{0, 0}};
        for (int ply = 0; ok && ply < script->cells.length; ply++) {
            uint8_t cell = script->cells.cells[ply];
            if (has_cell(position_taken(position), cell))
                continue;
            ok = LIST_ADD(&edges, ((Edge){position, cell}), error);
            position = position_after(position, cell);
        }
    }
    if (edges.count)
        qsort(edges.items, edges.count, sizeof(Edge), by_bytes);
    *count = 0;
    FOR_EACH (edge, &edges)
        *count += edge == edges.items || by_bytes(edge, edge - 1) != 0;
    free(edges.items);
    return ok;
}
