/* A console game survives what is no move. harness/play checks it. */
#include "harness/problems/problem.h"

const Problem problem_input = {
    .name = "input", .game = game_tictactoe, .any_board = true, .is_played = true};
