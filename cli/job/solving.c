#include "cli/job/job.h"

#include "cli/terminal.h"

SolveOptions solving_settings(const Options *options)
{
    return (SolveOptions){.max = options->max,
                          .jobs = options->jobs,
                          .cpu = options_cpu(options),
                          .memory = options->memory,
                          .lengths = options->lengths};
}

bool solving_add(const SolveOptions *settings, const Game *game, Run *run, Error *error)
{
    ShortText task = short_text("solving %s", game->name);
    Progress progress = terminal_progress(task.text);
    Analysis analysis;
    return analyse(game, settings, &analysis, &progress, error) &&
           LIST_ADD(&run->analyses, analysis, error);
}
