#include "cli/settings.h"

const Command command_verify = {
    .name = "verify",
    .summary = "check your programs, or the built-in strategies",
    .arguments = "[SOLUTION...]",
    .description =
        "Plays each game, and compares each win check, bot or solution with the rules on every "
        "case. It shows the game or board that breaks one. Where there are too many cases, the "
        "result is at best unproved. Without a SOLUTION, it checks the built-in strategies.",
    .examples = "everyply verify\n"
                "everyply verify my_game.py\n"
                "everyply verify my_game.java --problem unbeatable --as O\n"
                "everyply verify --exec ./agent --problem unbeatable --game connect4\n"
                "everyply verify submissions/ --write-tests tests.jsonl\n"
                "everyply verify --game 5x5k4 ./mine.so",
    .options = JOB_OPTIONS | SOLUTION_OPTIONS | OPTION(DETERMINISTIC) | OPTION(WRITE_TESTS),
    .formats = (RUN_FORMATS | FORMAT(JUNIT)) & ~FORMAT(GBENCH),
    .both_games = true,
    .job = JOB_VERIFY,
    .run = job_command,
};
