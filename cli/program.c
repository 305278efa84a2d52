#include "cli/program.h"

#include <signal.h>
#include <string.h>

#include "bench/bench.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "harness/plugin/plugin.h"
#include "harness/process/pty.h"
#include "harness/process/worker.h"

extern const Command command_run, command_verify, command_bench, command_solve, command_judge,
    command_enumerate, command_play, command_list, command_report, command_history, command_compare;

static const Command *const commands[] = {
    &command_run,    &command_verify,    &command_bench,   &command_solve,
    &command_judge,  &command_enumerate, &command_play,    &command_list,
    &command_report, &command_history,   &command_compare, NULL,
};

static const struct {
    const char *name;
    bool (*main)(char **arguments, Error *error);
} workers[] = {
    {"supervisor", supervisor_main}, {"sweeper", sweeper_main}, {"starter", starter_main},
    {"time", timing_group_worker},   {"plugin", plugin_worker}, {"solution", solution_worker},
};

bool program_is_worker(char **argv)
{
    return argv[0] && argv[1] && argv[2] && strcmp(argv[1], WORKER_FLAG) == 0;
}

/* A worker's error has no prefix, because its parent quotes it in a message of its own. */
static Exit run_worker(const char *name, char **arguments)
{
    Error error = {"there is no such worker"};
    (void)setvbuf(stdout, NULL, _IOLBF, 0); /* so that what a plugin prints survives its crash */
    for (size_t i = 0; i < LENGTH(workers); i++)
        if (strcmp(workers[i].name, name) == 0 && workers[i].main(arguments, &error))
            return EXIT_FINE;
    fprintf(stderr, "%s\n", error.message);
    return EXIT_UNABLE;
}

static const Command *find_command(const char *name, Error *error)
{
    const char *names[LENGTH(commands)] = {0};
    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    int found = text_find(names, name);
    if (found >= 0)
        return commands[found];
    error_set(error, "unknown command '%.200s'; choose ", name);
    text_append_choices(error->message, sizeof error->message, names);
    return NULL;
}

/* Prints the help of one command or, if that is NULL, of the program. */
static Exit print_help(const Command *command, bool version, Error *error)
{
    Output output;
    if (!output_open(&output, NULL, error))
        return EXIT_UNABLE;
    if (version)
        help_version(&output.writer);
    else if (command)
        help_command(&output.writer, command);
    else
        help_program(&output.writer, commands);
    return output_close(&output, true, error) ? EXIT_FINE : EXIT_UNABLE;
}

static Exit dispatch(char **words, const Cluster *cluster, Error *error)
{
    bool is_first_rank = cluster_rank(cluster) == 0;
    const char *first = *words ? *words : "--help";
    bool version = strcmp(first, "--version") == 0;
    if (version || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0)
        return is_first_rank ? print_help(NULL, version, error) : EXIT_FINE;
    const Command *command = find_command(first, error);
    if (!command)
        return EXIT_UNABLE;

    Options options;
    Exit status = EXIT_UNABLE;
    if (options_parse(command, words + 1, &options, error)) {
        options_join_cluster(&options, cluster);
        if (options.help)
            status = is_first_rank ? print_help(command, false, error) : EXIT_FINE;
        else if (cluster && command != &command_verify)
            error_set(error, "everyply-mpi runs only `verify`; use everyply for `%s`", first);
        else if (!is_first_rank || options_check_outputs(&options, error))
            status = command->run(&options, error);
    }
    options_free(&options);
    return status;
}

int program_main(char **argv, const Cluster *cluster)
{
    if (program_is_worker(argv))
        return (int)run_worker(argv[2], argv + 3);
    Error error = {""};
    Exit status = EXIT_UNABLE;
    if (terminal_open(cluster, &error))
        status = dispatch(*argv ? argv + 1 : argv, cluster, &error);
    terminal_clear();

    /* Ranks leave together, so that one which is done still notices Ctrl-C. */
    if (cluster && status != EXIT_UNABLE && !cluster->gather(NULL, NULL, 0, &error))
        status = EXIT_UNABLE;

    int interruption = terminal_interrupted();
    if (interruption) {
        terminal_complain(&(Error){"interrupted"});
        if (interruption != SIGINT && signal(interruption, SIG_DFL) != SIG_ERR)
            (void)raise(interruption); /* now that all is cleaned up, die of it as expected */
        return EXIT_INTERRUPTED;
    }
    if (status != EXIT_FINE && *error.message)
        terminal_complain(&error);
    return (int)status;
}
