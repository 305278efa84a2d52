#include "harness/functions/internal.h"

#include <stdlib.h>
#include <string.h>

#include "harness/answers/win_answers.h"

bool program_settings_check(const ProgramSettings *settings, Error *error)
{
    Form form;
    const Problem *problem = settings->hints.problem;
    if (settings->marks && !marks_split(settings->marks, &form))
        return FAIL(error, "--marks takes X, O and an empty cell, such as 'X,O, ' or 1,-1,0");
    if (settings->call && (strlen(settings->call) >= sizeof form.call / 2 ||
                           strchr(settings->call, '\n') || !*settings->call))
        return FAIL(error, "--call takes one line of code, of fewer than %zu bytes",
                    sizeof form.call / 2);
    if (problem && !problem->check && (settings->call || settings->marks))
        return FAIL(error, "--call and --marks are not for `%s`, whose form is LeetCode's",
                    problem->name);
    if (settings->answers && !answers_option_is_valid(settings->answers))
        return FAIL(error,
                    "--answers takes a win check's answers as X,O,DRAW,PENDING, such as 1,2,0,-1; "
                    "PENDING must differ from X and O");
    if (settings->answers && problem && (!problem->check || problem->chooses_moves))
        return FAIL(error, "--answers is for a win check, not for `%s`", problem->name);
    FOR_EACH (game, settings->games) {
        if (settings->layout % LAYOUT_UP == LAYOUT_BITS && shape_cells(game->shape) > MOST_BITS)
            return FAIL(error, "--board bits is for boards of up to %d cells", MOST_BITS);
        if (settings->layout == LAYOUT_STACKS && !game->gravity)
            return FAIL(error,
                        "--board stacks is for a game with gravity, such as --game connect4");
    }
    return true;
}

void program_rows_free(ProgramRows *rows)
{
    FOR_EACH (row, rows) {
        if (row->runner)
            solution_close(row->runner);
        free(row->runner);
    }
    free(rows->items);
    *rows = (ProgramRows){0};
}
