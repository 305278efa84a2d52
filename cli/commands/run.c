#include "cli/settings.h"

const Command command_run = {
    .name = "run",
    .summary = "the whole job: verify, solve, time, store, and write a report",
    .description =
        "Checks every strategy on every case, solves the games, times the strategies that "
        "are right, stores the results and writes an HTML report. It takes under half a "
        "minute, or a few seconds with --quick.",
    .examples = "everyply run\n"
                "everyply run --quick --label first-try",
    .options = JOB_OPTIONS | OPTION(REPORT),
    .formats = RUN_FORMATS,
    .both_games = true,
    .job = JOB_RUN,
    .run = job_command,
};
