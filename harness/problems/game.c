/* A whole program, played, keeps the rules. harness/play checks it. */
#include "harness/problems/problem.h"

const Problem problem_game = {.name = "game",
                              .game = game_tictactoe,
                              .any_board = true,
                              .is_played = true,
                              .several_right = true};
