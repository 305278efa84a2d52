#include "cli/job/solving.h"

#include "cli/terminal.h"
#include "enumerate/solve/analyse.h"

static SolveOptions solve_options(const Options *options)
{
    return (SolveOptions){.max = options->max,
                          .jobs = options->jobs,
                          .cpu = options_cpu(options),
                          .memory = options->memory};
}

bool solving_possible(const Options *options, const Game *game, Error *error)
{
    SolveOptions settings = solve_options(options);
    return analysis_possible(game, &settings, error);
}

bool solving_add(const Options *options, const Game *game, Run *run, Error *error)
{
    SolveOptions settings = solve_options(options);
    ShortText task = short_text("solving %s", game->name);
    Progress progress = terminal_progress(task.text);
    Analysis analysis;
    return analyse(game, &settings, &analysis, &progress, error) &&
           LIST_ADD(&run->analyses, analysis, error);
}
