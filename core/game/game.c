#include "core/game/game.h"

#include <string.h>

#include "core/base/text.h"

static Game named_board(Shape shape, bool gravity, bool misere)
{
    Game game = {.kind = GAME_BOARD, .shape = shape, .misere = misere, .gravity = gravity};
    TEXT_SET(game.name, "%dx%dk%d%s", shape.rows, shape.columns, shape.k,
             gravity ? ":gravity" : "");
    if (strcmp(game.name, "3x3k3") == 0)
        TEXT_SET(game.name, "tictactoe");
    else if (strcmp(game.name, "6x7k4:gravity") == 0)
        TEXT_SET(game.name, "connect4");
    if (misere)
        TEXT_APPEND(game.name, ":misere");
    return game;
}

Game game_board(Shape shape, bool misere)
{
    return named_board(shape, false, misere);
}

Game game_tictactoe(void)
{
    return game_board((Shape){3, 3, 3}, false);
}

Game game_connect4(void)
{
    return named_board((Shape){6, 7, 4}, true, false);
}

Game game_coins(void)
{
    return (Game){.kind = GAME_COINS,
                  .name = "coins",
                  .rules = {.coins = {75, 10}, .target_count = 1, .targets = {115}}};
}

bool game_equal(const Game *a, const Game *b)
{
    return strcmp(a->name, b->name) == 0;
}

const char *outcome_name(const Game *game, Outcome outcome)
{
    static const char *const board[] = {"Pending", "A", "B", "Draw"};
    static const char *const coins[] = {"Pending", "Alice", "Bob", "Draw"};
    return (game->kind == GAME_COINS ? coins : board)[outcome];
}

static bool unknown(const char *text, Error *error)
{
    return FAIL(error,
                "unknown game '%.200s'; choose tictactoe, connect4, coins, a board such as 4x5k4, "
                "4x4k4:misere or 5x6k4:gravity, or coins such as coins:25,10=60",
                text);
}

static bool parse_board(const char *text, Game *game, Error *error)
{
    const char *at = text;
    uint64_t rows = 3;
    uint64_t columns = 3;
    uint64_t k = 3;
    bool gravity = text_skip(&at, "connect4");
    if (gravity) {
        rows = 6;
        columns = 7;
        k = 4;
    } else if (!text_skip(&at, "tictactoe")) {
        if (!text_read_number(&at, &rows) || !text_skip(&at, "x") ||
            !text_read_number(&at, &columns))
            return unknown(text, error);
        k = MIN(rows, columns);
        if (text_skip(&at, "k") && !text_read_number(&at, &k))
            return unknown(text, error);
    }
    bool misere = text_skip(&at, ":misere");
    gravity |= text_skip(&at, ":gravity");
    misere = misere || text_skip(&at, ":misere");
    if (*at)
        return unknown(text, error);
    if (MIN(rows, columns) < 1 || MAX(rows, columns) > MAX_CELLS || rows * columns > MAX_CELLS)
        return FAIL(error, "game '%s': a board must have from 1 to %d cells", text, MAX_CELLS);
    if (k < 1 || k > MAX(rows, columns))
        return FAIL(error, "game '%s': k must be from 1 to %d, the board's longer side", text,
                    (int)MAX(rows, columns));
    *game = named_board((Shape){(int)rows, (int)columns, (int)k}, gravity, misere);
    return true;
}

static bool read_value(const char **at, const char *text, uint32_t *value, Error *error)
{
    uint64_t number = 0;
    if (!text_read_number(at, &number))
        return unknown(text, error);
    if (number < 1 || number > MAX_COIN_VALUE)
        return FAIL(error, "game '%s': coins and targets must be from 1 to %d", text,
                    MAX_COIN_VALUE);
    *value = (uint32_t)number;
    return true;
}

/* Keeps the targets ascending and distinct. Returns false if there is no room. */
static bool add_target(CoinRules *rules, uint32_t target)
{
    int place = 0;
    while (place < rules->target_count && rules->targets[place] < target)
        place++;
    if (place < rules->target_count && rules->targets[place] == target)
        return true;
    if (rules->target_count == MAX_TARGETS)
        return false;
    for (int i = rules->target_count++; i > place; i--)
        rules->targets[i] = rules->targets[i - 1];
    rules->targets[place] = target;
    return true;
}

/* `at` is the part of `text` that follows "coins:". */
static bool parse_coins(const char *text, const char *at, Game *game, Error *error)
{
    CoinRules rules = {0};
    for (int coin = 0; coin < 2; coin++) {
        if (!read_value(&at, text, &rules.coins[coin], error))
            return false;
        if (!text_skip(&at, coin == 0 ? "," : "="))
            return unknown(text, error);
    }
    do {
        uint32_t target = 0;
        if (!read_value(&at, text, &target, error))
            return false;
        if (!add_target(&rules, target))
            return FAIL(error, "game '%.200s': at most %d targets", text, MAX_TARGETS);
    } while (text_skip(&at, ","));
    if (*at)
        return unknown(text, error);

    *game = game_coins();
    if (memcmp(&rules, &game->rules, sizeof rules) != 0) {
        game->rules = rules;
        TEXT_APPEND(game->name, ":%u,%u", rules.coins[0], rules.coins[1]);
        for (int i = 0; i < rules.target_count; i++)
            TEXT_APPEND(game->name, "%c%u", i == 0 ? '=' : ',', rules.targets[i]);
    }
    return true;
}

bool game_parse(const char *text, Game *game, Error *error)
{
    const char *at = text;
    if (!text_skip(&at, "coins"))
        return parse_board(text, game, error);
    if (text_skip(&at, ":"))
        return parse_coins(text, at, game, error);
    *game = game_coins();
    return *at == '\0' || unknown(text, error);
}
