/* Hands libFuzzer's bytes to the reader, as a file and as an argument. Besides what the sanitizers
 * catch, whatever is accepted must be legal by the rules, in order, and read back from its own
 * spelling; and whatever is refused must have a reason. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/game/spelling.h"
#include "reader/notation/notation.h"
#include "reader/reader.h"

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fputs("does not hold: " #condition "\n", stderr), abort()))

typedef struct {
    Notation notation;
    uint64_t line;
} Checker;

/* The checks of legality share no code with core/game/rules.c, which accepted the case. */
static bool has_line(Shape shape, Marks marks)
{
    static const int steps[][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int start = 0; start < shape.rows * shape.columns; start++)
        for (int way = 0; way < 4; way++) {
            int row = start / shape.columns;
            int column = start % shape.columns;
            int run = 0;
            while (row < shape.rows && column >= 0 && column < shape.columns &&
                   has_cell(marks, row * shape.columns + column)) {
                run++;
                row += steps[way][0];
                column += steps[way][1];
            }
            if (run >= shape.k)
                return true;
        }
    return false;
}

/* Play reaches a board if the players took turns and some last move can be taken back to leave no
 * line, since the other marks can then have been played in any order. */
static bool is_reachable(Shape shape, Position board)
{
    int lead = mark_count(board.marks[0]) - mark_count(board.marks[1]);
    if ((lead != 0 && lead != 1) || has_line(shape, board.marks[lead]))
        return false;
    Marks last = board.marks[1 - lead];
    for (int cell = 0; cell < shape_cells(shape); cell++)
        if (has_cell(last, cell) && !has_line(shape, last & ~cell_bit(cell)))
            return true;
    return !last;
}

/* With gravity, the cell below each mark is taken too. */
static bool stands(const Game *game, Marks taken)
{
    int columns = game->shape.columns;
    for (int cell = 0; game->gravity && cell + columns < shape_cells(game->shape); cell++)
        if (has_cell(taken, cell) && !has_cell(taken, cell + columns))
            return false;
    return true;
}

static void check_is_legal(const Game *game, const Input *input, Starter first)
{
    Marks marks[2] = {0, 0};
    for (int ply = 0; input->kind == INPUT_MOVES && ply < input->moves.length; ply++) {
        int cell = input->moves.cells[ply];
        REQUIRE(cell < shape_cells(game->shape) && !has_cell(marks[0] | marks[1], cell));
        REQUIRE(!has_line(game->shape, marks[1 - ply % 2]));
        marks[ply % 2] |= cell_bit(cell);
        REQUIRE(stands(game, marks[0] | marks[1]));
    }
    if (input->kind != INPUT_BOARD)
        return;
    REQUIRE(!(input->board.marks[0] & input->board.marks[1]));
    REQUIRE(!(position_taken(input->board) & ~shape_marks(game->shape)));
    REQUIRE(stands(game, position_taken(input->board)));
    Position exchanged = {{input->board.marks[1], input->board.marks[0]}};
    REQUIRE(first == FIRST_O || is_reachable(game->shape, input->board));
    REQUIRE(first == FIRST_X || is_reachable(game->shape, exchanged));
}

static void check_reads_back(const Notation *notation, const Input *input)
{
    Spelling spelling = input_spell(notation->game->shape, input);
    ParsedCase parsed;
    Meaning meaning;
    REQUIRE(case_parse(notation, span_of(spelling.text), &parsed));
    REQUIRE(convention_apply(notation, (NumberConvention){.coding = AS_GAMES}, &parsed, &meaning,
                             NULL) == FIT_VALID);
    REQUIRE(strcmp(input_spell(notation->game->shape, &meaning.input).text, spelling.text) == 0);
}

static bool check(void *context, Judgement *judgement, Error *error)
{
    (void)error;
    Checker *checker = context;
    REQUIRE(judgement->line >= MAX(checker->line, 1));
    checker->line = judgement->line;
    if (judgement->invalid) {
        REQUIRE(*judgement->invalid && judgement->text);
        return true;
    }
    check_is_legal(checker->notation.game, judgement->input, judgement->first);
    REQUIRE(judgement->move.cell < MAX_CELLS);
    checker->notation.first = judgement->first;
    check_reads_back(&checker->notation, judgement->input);
    return true;
}

/* Only validity makes a tie here, so that more inputs are read to their end. */
static bool describe(void *context, Judgement *judgement, Spelling *words, Error *error)
{
    (void)context;
    (void)error;
    TEXT_SET(words->text, "%s", judgement->invalid ? "Invalid" : "valid");
    return true;
}

static void read_all(const char *game_name, ReaderOptions options)
{
    Error error = {""};
    Game game;
    Checker checker = {0};
    REQUIRE(game_parse(game_name, &game, &error));
    REQUIRE(notation_open(&checker.notation, &game, NULL, &error));
    options.game = &game;
    options.describe = describe;
    Reader *reader = reader_open(&options, NULL, &error);
    REQUIRE(reader || *error.message);
    REQUIRE(!reader || (reader_each(reader, check, &checker, NULL, &error) && checker.line > 0));
    reader_close(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The size picks the settings, so that every input is a plain file that judge can be given. */
    static const struct {
        const char *game;
        ReaderOptions options;
    } settings[] = {
        {"coins", {.expect = NULL}},
        {"coins", {.expect = "last"}},
        {"tictactoe", {.expect = "class"}},
        {"tictactoe", {.expect = "last", .has_base = true, .base = 1}},
        {"tictactoe", {.column = "board"}},
        {"tictactoe", {.column = "2-10", .marks = "1,2,"}},
        {"tictactoe", {.turn = "X", .move = "action", .expect_value = "2"}},
        {"tictactoe", {.has_first = true, .first = FIRST_EITHER, .move = "2,3"}},
        {"tictactoe", {.turn = "player", .move = "row,col"}},
        {"tictactoe",
         {.has_first = true, .first = FIRST_O, .expect = "winner", .needs_games = true}},
        {"3x2k2:misere", {.marks = "A,B,-"}},
        {"3x2k2", {.marks = NULL}},
        {"tictactoe", {.header = "game,player,cell,valid"}},
        {"tictactoe", {.header = "2", .group = "1"}},
        {"1x3", {.marks = NULL}},
        {"3x1", {.marks = NULL}},
        {"8x8k4", {.marks = NULL}},
        {"3x3:gravity", {.expect = "winner", .move = "action"}},
        {"2x12k3:gravity", {.has_first = true, .first = FIRST_EITHER}},
        {"connect4", {.expect_value = "last"}},
    };
    int file = memfd_create("cases", 0);
    REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size);
    ShortText path = short_text("/proc/self/fd/%d", file);
    ReaderOptions options = settings[size % LENGTH(settings)].options;
    const char *game = settings[size % LENGTH(settings)].game;
    options.file = path.text;
    read_all(game, options);
    read_all("tictactoe", (ReaderOptions){.file = path.text});
    read_all("3x3:gravity", (ReaderOptions){.file = path.text});
    REQUIRE(close(file) == 0);

    char *argument = size ? strndup((const char *)data, size) : strdup("");
    REQUIRE(argument);
    read_all(game, (ReaderOptions){.arguments = WORDS(argument), .argument_count = 1});
    free(argument);
    return 0;
}
