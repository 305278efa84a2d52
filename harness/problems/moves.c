/* LeetCode 1275: given the moves of a game, say who has won. */
#include <stdlib.h>

#include "enumerate/cases.h"
#include "harness/problems/internal.h"

static bool add_sequence(void *by_length, const Case *item, Error *error)
{
    TestCases *same_length = (TestCases *)by_length + item->input.moves.length - 1;
    return test_cases_add(same_length, &item->input, 1U << item->result, error);
}

static bool list_sequences(TestCases *tests, const Game *game, Error *error)
{
    TestCases by_length[CELLS] = {0};
    bool ok = each_sequence(game, add_sequence, by_length, error);
    for (TestCases *part = by_length; part < by_length + CELLS; part++) {
        FOR_EACH (test, &part->listed)
            ok = ok && LIST_ADD(&tests->listed, *test, error);
        free(part->listed.items);
    }
    return ok;
}

void note_result_traits(TraitNotes *notes, const Input *input, const TestCase *test)
{
    (void)test;
    Position board = input_position(input);
    unsigned won = lines_in(board.marks[0]) | lines_in(board.marks[1]);
    unsigned empty = lines_in(0777 & ~position_taken(board));
    int ply = position_ply(board);
    const char *sides = input->kind == INPUT_MOVES ? "AB" : "XO";
    NOTE(notes, won, "are wins");
    NOTE(notes, lines_in(board.marks[0]), "are wins for %c", sides[0]);
    NOTE(notes, lines_in(board.marks[1]), "are wins for %c", sides[1]);
    NOTE(notes, !won && ply == CELLS, "are draws");
    NOTE(notes, !won && ply < CELLS, "are unfinished games");
    NOTE(notes, won || ply == CELLS, "are finished games");
    note_lines(notes, won, "are wins");
    NOTE(notes, mark_count(won) > 1, "are won with two lines at once");
    for (int move = 2 * SIDE - 1; move <= CELLS; move++)
        NOTE(notes, won && ply == move, "are won on move %d", move);
    for (int length = 1; length <= CELLS; length++)
        NOTE(notes, ply == length, "have %d move%s", length, length == 1 ? "" : "s");
    NOTE(notes, ply < 2 * SIDE - 1, "have fewer than 5 moves");
    NOTE(notes, empty, "have a line of three empty cells");
    NOTE(notes, empty & ROWS, "have an empty row");
    NOTE(notes, empty & COLUMNS, "have an empty column");
}

const Problem problem_moves = {
    .name = BOARD_PROBLEM,
    .functions = {"tictactoe"},
    .parameters = {"moves"},
    .game = game_tictactoe,
    .workload = WORKLOAD_GAMES,
    .argument = INPUT_MOVES,
    .answer = ANSWER_STRING,
    .answers = {"Pending", "A", "B", "Draw"}, /* in the order of Outcome */
    .open = list_sequences,
    .note_traits = note_result_traits,
};
