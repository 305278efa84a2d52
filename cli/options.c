#include "cli/options.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/terminal.h"
#include "core/base/cpu.h"

void options_free(Options *options)
{
    FOR_EACH (name, &options->strategies)
        free(*name);
    free(options->strategies.items);
    free(options->arguments.items);
    free(options->games.items);
}

void options_join_cluster(Options *options, const Cluster *cluster)
{
    options->cluster = cluster;
    if (cluster && !(options->given & OPTION(JOBS))) {
        int share = (int)sysconf(_SC_NPROCESSORS_ONLN) / cluster->ranks_here;
        options->jobs = MAX(1, MIN(options->jobs, share));
        if (cpu_count() == 1 && share > 1)
            terminal_say("Each rank may use only one CPU. To use them all, give mpirun the option "
                         "--bind-to none.");
    }
}

unsigned options_cpu(const Options *options)
{
    return options->portable ? 0 : cpu_features();
}

EvaluateOptions evaluating_settings(const Options *options)
{
    return (EvaluateOptions){.deep = options->deep,
                             .jobs = options->jobs,
                             .cpu = options_cpu(options),
                             .memory = options->memory};
}
