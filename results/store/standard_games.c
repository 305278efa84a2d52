#include "results/store/internal.h"

#include "core/game/spelling.h"

enum { CELLS = 9, CASES_PER_REPORT = 4096 };

typedef struct {
    Store *store;
    Game board, coins;
    sqlite3_stmt *inserts[INPUT_PAIR + 1];
    uint64_t saved;
} StandardGames;

static bool bind(sqlite3_stmt *insert, int index, const char *text)
{
    return sqlite3_bind_text(insert, index, text, -1, SQLITE_TRANSIENT) == SQLITE_OK;
}

static bool bind_case(const StandardGames *standard_games, sqlite3_stmt *insert, const Case *item)
{
    const Input *input = &item->input;
    if (input->kind == INPUT_PAIR)
        return sqlite3_bind_int64(insert, 1, (int64_t)input->x) == SQLITE_OK &&
               sqlite3_bind_int64(insert, 2, (int64_t)input->y) == SQLITE_OK &&
               bind(insert, 3, outcome_name(&standard_games->coins, item->result));
    bool is_board = input->kind == INPUT_BOARD;
    char key[CELLS + 1] = "";
    for (int i = 0; i < (is_board ? CELLS : input->moves.length); i++)
        key[i] = (char)(is_board ? position_symbol(input->board, i) : '0' + input->moves.cells[i]);
    return bind(insert, 1, key) &&
           bind(insert, 2, outcome_name(&standard_games->board, item->result)) &&
           (!is_board || bind(insert, 3, outcome_name(&standard_games->board, item->value)));
}

static bool save_case(void *context, const Case *item, Error *error)
{
    StandardGames *standard_games = context;
    sqlite3_stmt *insert = standard_games->inserts[item->input.kind];
    if (!bind_case(standard_games, insert, item) || sqlite3_step(insert) != SQLITE_DONE ||
        sqlite3_reset(insert) != SQLITE_OK)
        return database_fail(standard_games->store, error);
    return ++standard_games->saved % CASES_PER_REPORT != 0 ||
           progress_report(standard_games->store->progress, 0, error);
}

bool standard_games_save(Store *store, StandardGameSource *source, Error *error)
{
    static const char *const statements[] = {
        [INPUT_MOVES] = "INSERT INTO sequence (moves, result) VALUES (?, ?)",
        [INPUT_BOARD] = "INSERT INTO position (board, result, value) VALUES (?, ?, ?)",
        [INPUT_PAIR] = "INSERT INTO coin_pair (x, y, winner) VALUES (?, ?, ?)",
    };
    int64_t present = 0;
    if (!database_integer(store, "SELECT EXISTS (SELECT * FROM sequence)", NULL, &present, error))
        return false;
    if (present)
        return true;
    StandardGames standard_games = {
        .store = store, .board = game_tictactoe(), .coins = game_coins()};
    bool ok = true;
    for (InputKind kind = INPUT_MOVES; ok && kind <= INPUT_PAIR; kind++)
        ok = (standard_games.inserts[kind] =
                  database_prepare(store, statements[kind], NULL, error)) != NULL;
    ok = ok && source(save_case, &standard_games, error);
    for (InputKind kind = INPUT_MOVES; kind <= INPUT_PAIR; kind++)
        sqlite3_finalize(standard_games.inserts[kind]);
    return ok;
}
