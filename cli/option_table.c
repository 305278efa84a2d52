#include "cli/command.h"

#include <stddef.h>

#include "harness/functions/program.h"
#include "reader/reader.h"

#define SETS(kind_, member)                                                                        \
    .kind = VALUE_##kind_, .offset = offsetof(Options, member),                                    \
    .size = sizeof(((Options *)0)->member)
#define ONE_OF(...)                                                                                \
    .choices = (const char *const[])                                                               \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }

/* Seeds stop at 2^53 - 1, the most that every JSON reader keeps exact. */
const OptionSpec option_table[OPTION_COUNT] = {
    [OPTION_GAME] = {"game", "GAME",
                     "tictactoe, connect4, coins, a board such as 4x5k4, 4x4k4:misere or "
                     "5x6k4:gravity, or coins such as coins:25,10=60",
                     SETS(GAME, games)},
    [OPTION_MAX] = {"max", "N", "coin pairs run from 1 to N (default 100)", SETS(WHOLE, max),
                    .least = 1, .most = 1000000},
    [OPTION_STRATEGY] = {"strategy", "NAME,...", "only these strategies", SETS(NAMES, strategies)},
    [OPTION_METHOD] = {"method", "METHOD", "how to verify a board, if not chosen by its size",
                       SETS(CHOICE, method), .choices = method_names},
    [OPTION_SAMPLE] = {"sample", "N", "take N random cases in place of all", SETS(WHOLE, sample),
                       .least = 1, .most = 1000000000000},
    [OPTION_PROBLEM] = {"problem", "NAME,...", "what to check, if not all that is found",
                        SETS(CHOICES, problems), .choices = problem_names},
    [OPTION_SOURCE] = {"source", "FILE", "the one file of a project to check", SETS(TEXT, source),
                       .once = true},
    [OPTION_ENTRY] = {"entry", "NAME", "the function or Class.method to call", SETS(TEXT, entry)},
    [OPTION_CALL] = {"call", "LINE", "how to call a program's function, such as 'winner({board})'",
                     SETS(TEXT, call), .once = true},
    [OPTION_BOARD] = {"board", "LAYOUT", "how the program lays out its board", SETS(CHOICE, board),
                      .choices = layout_names},
    [OPTION_ANSWERS] = {"answers", "LIST",
                        "a win check's answers as X,O,DRAW,PENDING, such as 1,2,0,-1",
                        SETS(TEXT, answers), .once = true},
    [OPTION_BEFORE] =
        {"before", "LINES",
         "what to type before a game's first move, with ; for Enter, such as '2;Ann;'; or "
         "what to click on a page",
         SETS(TEXT, before), .once = true},
    [OPTION_CELLS] = {"cells", "LIST",
                      "what to type for each cell, row by row, such as '1|2|3|4|5|6|7|8|9'; or a "
                      "selector for a page's cells",
                      SETS(TEXT, cells), .once = true},
    [OPTION_EXEC] = {"exec", "COMMAND",
                     "a shell command that reads a case and writes an answer per line, or that "
                     "starts a game; give it again for each agent",
                     SETS(TEXTS, exec)},
    [OPTION_DETERMINISTIC] = {"deterministic", NULL, "the bot of --exec uses no chance",
                              SETS(NONE, deterministic)},
    [OPTION_TIMEOUT] = {"timeout", "SECONDS",
                        "how long a solution may go without answering (default 10)",
                        SETS(NUMBER, timeout), .unit = "s", .most = 1000000},
    [OPTION_MEMORY] = {"memory", "SIZE", "the most memory to use, such as 512M or 7G",
                       SETS(BYTES, memory)},
    [OPTION_WRITE_TESTS] = {"write-tests", "FILE",
                            "write a few cases that catch the failing LeetCode solutions",
                            SETS(TEXT, write_tests)},
    [OPTION_FILE] = {"file", "FILE", "read the cases from one FILE or several; - is standard input",
                     SETS(TEXTS, files)},
    [OPTION_BASE] = {"base", "0|1", "what cells, rows and columns count from", SETS(WHOLE, base),
                     .most = 1},
    [OPTION_MARKS] = {"marks", "X,O,EMPTY", "how a board writes its cells, such as 1,-1,0",
                      SETS(TEXT, marks)},
    [OPTION_ORDER] = {"order", "ORDER", "with gravity, where a board's cells begin",
                      SETS(CHOICE, order), .choices = board_order_names},
    [OPTION_HEADER] = {"header", "LINE|NAMES",
                       "the header's line, none, or the names of the columns, such as game,cell",
                       SETS(TEXT, header)},
    [OPTION_COLUMN] = {"column", "NAME", "the column or key that holds the cases",
                       SETS(TEXT, column)},
    [OPTION_GROUP] = {"group", "COLUMN", "the column of a log that names the game",
                      SETS(TEXT, group)},
    [OPTION_FIRST] = {"first", "SIDE", "who starts (default X)", SETS(CHOICE, first),
                      ONE_OF("X", "O", "either")},
    [OPTION_TURN] = {"turn", "X|O|COLUMN", "who is to move in each board", SETS(TEXT, turn)},
    [OPTION_EXPECT] = {"expect", "COLUMN", "check the labels in this column", SETS(TEXT, expect)},
    [OPTION_EXPECT_VALUE] = {"expect-value", "NAME",
                             "check the values under perfect play in this column",
                             SETS(TEXT, expect_value)},
    [OPTION_MOVE] = {"move", "COLUMN", "check that the move in this column keeps the value",
                     SETS(TEXT, move)},
    [OPTION_MISTAKES] = {"mistakes", NULL, "find the moves of each game that gave value away",
                         SETS(NONE, mistakes)},
    [OPTION_NO_MOVES] = {"no-moves", NULL,
                         "give a position's value and length, but not those of its moves",
                         SETS(NONE, no_moves)},
    [OPTION_DEEP] = {"deep", NULL, "do all the work, however long it takes", SETS(NONE, deep)},
    [OPTION_LENGTHS] = {"lengths", NULL, "count the positions by the length of the forced win",
                        SETS(NONE, lengths)},
    [OPTION_WHAT] = {"what", "CASES", "what to list", SETS(CHOICE, what),
                     ONE_OF("sequences", "games", "positions", "pairs")},
    [OPTION_UNIQUE] = {"unique", NULL, "keep one of each class of symmetric cases",
                       SETS(NONE, unique)},
    [OPTION_AS] = {"as", "SIDE", "which side you or the bot will play", SETS(CHOICE, as),
                   ONE_OF("X", "O", "both")},
    [OPTION_THRESHOLD] = {"threshold", "PERCENT", "the smallest change that counts",
                          SETS(NUMBER, threshold), .unit = "%", .most = 100000},
    [OPTION_QUICK] = {"quick", NULL, "take few timing samples; verification stays the same",
                      SETS(NONE, quick)},
    [OPTION_SEED] = {"seed", "N", "replay a run's shuffles and samples", SETS(WHOLE, seed),
                     .most = ((uint64_t)1 << 53) - 1},
    [OPTION_JOBS] = {"jobs", "N", "how many threads to use (default: one per CPU)",
                     SETS(WHOLE, jobs), .least = 1, .most = 1024},
    [OPTION_PORTABLE] = {"portable", NULL, "turn AVX2 off", SETS(NONE, portable)},
    [OPTION_DB] = {"db", "FILE", "the database (default: $EVERYPLY_DB, else everyply.db)",
                   SETS(TEXT, db)},
    [OPTION_NO_STORE] = {"no-store", NULL, "store nothing", SETS(NONE, no_store)},
    [OPTION_LABEL] = {"label", "TEXT", "a name for the run", SETS(TEXT, label)},
    [OPTION_FORMAT] = {"format", "FORMAT", "what to print", SETS(CHOICE, format),
                       ONE_OF("text", "json", "jsonl", "csv", "markdown", "html", "gbench",
                              "junit")},
    [OPTION_TABLE] = {"table", "TABLE", "what --format csv holds", SETS(CHOICE, table),
                      ONE_OF("timings", "verifications", "submissions")},
    [OPTION_OUTPUT] = {"output", "FILE", "write to FILE, not standard output", SETS(TEXT, output)},
    [OPTION_REPORT] = {"report", "FILE",
                       "where the HTML report goes (default everyply-report.html)",
                       SETS(TEXT, report)},
};

bool option_allows(const Command *command, OptionId id, int choice)
{
    return id != OPTION_FORMAT || ((command->formats | FORMAT(TEXT)) >> choice & 1);
}

void option_append_choices(char *buffer, size_t size, const Command *command, OptionId id)
{
    enum { MOST_CHOICES = 64 }; /* A set of them has a bit for each. */
    const char *allowed[MOST_CHOICES + 1] = {0};
    size_t count = 0;
    for (int choice = 0; option_table[id].choices[choice]; choice++)
        if (option_allows(command, id, choice))
            allowed[count++] = option_table[id].choices[choice];
    text_append_choices(buffer, size, allowed);
}
