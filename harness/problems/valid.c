/* LeetCode 794: given any board, say whether a game can reach it. */
#include "core/game/rules.h"
#include "harness/problems/internal.h"

static bool list_boards(TestCases *tests, const Game *game, Error *error)
{
    Shape shape = game->shape;
    bool ok = true;
    for (Marks x = 0; x <= shape_marks(shape); x++) {
        for (Marks o = 0; ok && o <= shape_marks(shape); o++) {
            Input input = {.kind = INPUT_BOARD, .board = {{x, o}}};
            Error why_not;
            if (!(x & o))
                ok = test_cases_add(tests, &input,
                                    1U << rules_reachable(game, input.board, &why_not), error);
        }
    }
    test_cases_sort_boards(tests);
    return ok;
}

static void note_traits(TraitNotes *notes, const Input *input, const TestCase *test)
{
    Position board = input_position(input);
    bool valid = test_case_accepts(test, true);
    unsigned x = lines_in(board.marks[0]);
    unsigned o = lines_in(board.marks[1]);
    int lead = mark_count(board.marks[0]) - mark_count(board.marks[1]);
    NOTE(notes, valid, "are valid");
    NOTE(notes, !valid, "are invalid");
    NOTE(notes, x && o, "have a line for both players");
    NOTE(notes, lead < 0, "have more O than X");
    NOTE(notes, lead > 1, "have at least two more X than O");
    NOTE(notes, lead < 0 || lead > 1, "have impossible mark counts");
    NOTE(notes, !(x && o) && ((x && lead == 0) || (o && lead == 1)),
         "have a winner that does not match the mark counts");
    NOTE(notes, x, "have a line of X");
    NOTE(notes, o, "have a line of O");
    NOTE(notes, x || o, "have a line");
    NOTE(notes, !x && !o, "have no line");
    note_lines(notes, x | o, "have a line");
    NOTE(notes, mark_count(x) > 1 || mark_count(o) > 1, "have two lines of one player");
    NOTE(notes, position_ply(board) == CELLS, "are full boards");
    NOTE(notes, position_ply(board) == 0, "are the empty board");
}

const Problem problem_valid = {
    .name = "valid",
    .functions = {"validTicTacToe"},
    .game = game_tictactoe,
    .workload = WORKLOAD_BOARDS,
    .argument = INPUT_BOARD,
    .answer = ANSWER_TRUTH,
    .answers = {"false", "true"},
    .open = list_boards,
    .note_traits = note_traits,
};
