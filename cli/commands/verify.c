#include "cli/settings.h"

static Exit verify(const Options *options, Error *error)
{
    JobSettings settings = job_settings(JOB_VERIFY, options);
    return job_do(&settings, error);
}

const Command command_verify = {
    .name = "verify",
    .summary = "check the built-in strategies, or your solutions, on every input",
    .arguments = "[SOLUTION...]",
    .description =
        "Compares each strategy or solution with the reference on every input, and shows a "
        "shortest counterexample for any that is wrong. Without a SOLUTION, the built-in "
        "strategies are checked.",
    .takes_solutions = true,
    .examples = "everyply verify\n"
                "everyply verify my_solution.py\n"
                "everyply verify my_game.java --problem unbeatable --as O\n"
                "everyply verify --exec ./agent --problem unbeatable --game connect4\n"
                "everyply verify submissions/ --write-tests tests.jsonl\n"
                "everyply verify --game 5x5k4 ./mine.so",
    .options = JOB_OPTIONS | SOLUTION_OPTIONS | OPTION(DETERMINISTIC) | OPTION(WRITE_TESTS),
    .formats = (RUN_FORMATS | FORMAT(JUNIT)) & ~FORMAT(GBENCH),
    .both_games = true,
    .run = verify,
};
