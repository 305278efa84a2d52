/* Given an unfinished position, choose a cell that keeps its value under perfect play. */
#include "enumerate/cases.h"
#include "harness/problems/internal.h"

static bool add_unfinished(void *tests, const Case *item, Error *error)
{
    return item->result != OUTCOME_PENDING ||
           test_cases_add(tests, &item->input, item->best_moves, error);
}

static bool list_positions(TestCases *tests, const Game *game, Error *error)
{
    bool ok = each_position(game, add_unfinished, tests, error);
    test_cases_sort_boards(tests);
    return ok;
}

static Marks completing_cells(const uint8_t *lines, Position board, int player)
{
    Marks cells = 0;
    FOR_EACH_CELL (cell, 0777 & ~position_taken(board))
        if (lines[board.marks[player] | cell_bit(cell)])
            cells |= cell_bit(cell);
    return cells;
}

static void note_traits(TraitNotes *notes, const Input *input, const TestCase *test)
{
    const uint8_t *lines = notes->lines;
    Position board = input_position(input);
    Marks best = test->accepted;
    int mover = position_mover(board);
    Marks wins = completing_cells(lines, board, mover);
    Marks threats = completing_cells(lines, board, 1 - mover);
    NOTE(notes, mover == 0, "have X to move");
    NOTE(notes, mover == 1, "have O to move");
    NOTE(notes, wins, "have a move that wins at once");
    NOTE(notes, !wins, "have no move that wins at once");
    NOTE(notes, !wins && threats, "need a block");
    NOTE(notes, !wins && !threats, "have no line to complete or block");
    NOTE(notes, mark_count(best) == 1, "have only one right move");
    for (int cell = 0; cell < CELLS; cell++)
        NOTE(notes, best == cell_bit(cell), "need cell %d", cell);
    for (int marks = 0; marks < CELLS; marks++)
        NOTE(notes, position_ply(board) == marks, "have %d mark%s", marks, marks == 1 ? "" : "s");
}

const Problem problem_bestmove = {
    .name = "bestmove",
    .functions = {"bestMove"},
    .game = game_tictactoe,
    .workload = WORKLOAD_TURNS,
    .argument = INPUT_BOARD,
    .answer = ANSWER_NUMBER,
    .answers = {"0", "1", "2", "3", "4", "5", "6", "7", "8"},
    .several_right = true,
    .open = list_positions,
    .note_traits = note_traits,
};
