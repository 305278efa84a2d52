/* Given an unfinished position, choose a cell that keeps its value under perfect play. */
#include <stdlib.h>

#include "enumerate/cases.h"
#include "harness/bots/bot.h"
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

static void note_traits(TraitNotes *notes, const Input *input, const TestCase *test)
{
    Position board = input_position(input);
    Marks best = test->accepted;
    int mover = position_mover(board);
    LineList lines = board_lines(STANDARD_SHAPE);
    Marks wins = completing_cells(&lines, board.marks[mover]) & ~position_taken(board);
    Marks threats = completing_cells(&lines, board.marks[!mover]) & ~position_taken(board);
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

/* Its own games give its figures, and may show a wrong move that the exam did not. */
static bool follow_sides(Bot *bot, Verification *row, Error *error)
{
    Count cases = row->cases;
    uint64_t checks = row->checks;
    bool ok = true;
    FOR_EACH_CELL (first, bot->function->starters) {
        FOR_EACH_CELL (side, bot->sides) {
            FollowedSide followed = {0};
            ok = ok && (row->status || bot_follow(bot, NULL, side, first, &followed, row, error));
            free(followed.losses.items);
        }
    }
    if (bot->wrong && !row->failures && !row->status) {
        row->failures = 1;
        row->counterexample = (Input){.kind = INPUT_BOARD, .board = bot->slip};
        bot_note_move(row, bot->best, first_cell(bot->wrong));
    }
    row->cases = cases;
    row->checks = checks;
    return ok;
}

static void settle(const Bot *bot, Verification *row)
{
    bool is_sampled = row->method == METHOD_SAMPLE;
    BotDoubt doubt = bot_doubt(bot);
    verification_settle(row, row->failures ? FINDING_WRONG_ANSWER
                             : is_sampled  ? FINDING_SAMPLED
                                           : doubt.finding);
    TEXT_SET(row->reason, "as %s, it gives value away in %s of %s %spositions",
             sides_text(bot->sides), row->failures ? count_grouped(row->failures).text : "none",
             count_grouped(row->cases).text, is_sampled ? "sampled " : "");
    if (doubt.text && !row->failures && !is_sampled)
        TEXT_APPEND(row->reason, ", but %s", doubt.text);
}

static bool check_moves(const BoardFunction *function, Verification *row, Error *error)
{
    Bot bot;
    bool ok = bot_open(&bot, function, row, error) &&
              bot_examine(&bot, MAX(bot_most_positions(&bot), FEW_POSITIONS), true, row, error) &&
              follow_sides(&bot, row, error);
    if (ok && !row->status && !row->cases && !row->failures) {
        verification_settle(row, FINDING_DECLINED);
        TEXT_SET(row->reason, "no position in which the choice matters could be solved");
    } else if (ok && !row->status) {
        settle(&bot, row);
        bot_note_limits(&bot, row);
    }
    bot_close(&bot);
    return ok;
}

extern const Problem problem_unbeatable;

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
    .check = check_moves,
    BOT_PROBLEM,
    .related = &problem_unbeatable,
};
