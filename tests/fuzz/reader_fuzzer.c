/* Hands libFuzzer's bytes to the reader, as a file and as an argument. Besides what the sanitizers
 * catch, whatever is accepted must be legal by the rules, in order, and read back from its own
 * spelling; and whatever is refused must have a reason. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/game/rules.h"
#include "core/game/spelling.h"
#include "reader/convention.h"
#include "reader/reader.h"

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fputs("does not hold: " #condition "\n", stderr), abort()))

typedef struct {
    Notation notation;
    uint64_t line;
} Checker;

static void check_is_legal(const Game *game, const Input *input)
{
    Error error;
    Moves moves = {0};
    for (int ply = 0; input->kind == INPUT_MOVES && ply < input->moves.length; ply++) {
        int cell = input->moves.cells[ply];
        REQUIRE(cell < shape_cells(game->shape) && rules_move(game, &moves, cell, "", &error));
    }
    if (input->kind != INPUT_BOARD)
        return;
    REQUIRE(!(input->board.marks[0] & input->board.marks[1]));
    REQUIRE(!(position_taken(input->board) & ~shape_marks(game->shape)));
    REQUIRE(rules_reachable(game->shape, input->board, &error));
}

static void check_reads_back(const Notation *notation, const Input *input)
{
    Spelling spelling = input_spell(notation->game->shape, input);
    ParsedCase parsed;
    Meaning meaning;
    REQUIRE(case_parse(notation, span_of(spelling.text), &parsed));
    REQUIRE(reading_apply(notation, (NumberConvention){0, AS_GAMES}, &parsed, &meaning, NULL) ==
            FIT_VALID);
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
    check_is_legal(checker->notation.game, judgement->input);
    check_reads_back(&checker->notation, judgement->input);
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
        {"3x2k2:misere", {.marks = "A,B,-"}},
        {"3x2k2", {.marks = NULL}},
        {"1x3", {.marks = NULL}},
        {"3x1", {.marks = NULL}},
        {"8x8k4", {.marks = NULL}},
    };
    int file = memfd_create("cases", 0);
    REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size);
    ShortText path = short_text("/proc/self/fd/%d", file);
    ReaderOptions options = settings[size % LENGTH(settings)].options;
    const char *game = settings[size % LENGTH(settings)].game;
    options.file = path.text;
    read_all(game, options);
    read_all("tictactoe", (ReaderOptions){.file = path.text});
    REQUIRE(close(file) == 0);

    char *argument = size ? strndup((const char *)data, size) : strdup("");
    REQUIRE(argument);
    read_all(game, (ReaderOptions){.arguments = WORDS(argument), .argument_count = 1});
    free(argument);
    return 0;
}
