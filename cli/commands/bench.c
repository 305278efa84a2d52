#include "cli/settings.h"

const Command command_bench = {
    .name = "bench",
    .summary = "verify, then time; your solutions rank beside the built-in ones",
    .arguments = "[SOLUTION...]",
    .description = "Verifies as `verify` does, then times whatever was not found wrong, in many "
                   "processes. A board of more than 25 cells is sampled instead of proved, unless "
                   "--method says otherwise. Timing two versions in one run is the precise way to "
                   "test a change.",
    .examples = "everyply bench --strategy bitmask,prime,magic\n"
                "everyply bench old.c new.c\n"
                "everyply bench --game 3x3 --game 6x7k4 --game 8x8k5 --quick",
    .options = JOB_OPTIONS | SOLUTION_OPTIONS | OPTION(DETERMINISTIC),
    .formats = RUN_FORMATS,
    .both_games = true,
    .job = JOB_BENCH,
    .run = job_command,
};
