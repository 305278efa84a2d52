#include "cli/job/job.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "bench/machine.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "enumerate/cases.h"
#include "results/store/store.h"

enum { STANDARD_MAX = 100 };

static bool check_destinations(const Options *options, Error *error)
{
    Progress progress = terminal_progress("checking the database");
    return output_check(options, "--output", options->output, error) &&
           output_check(options, "--write-tests", options->write_tests, error) &&
           (!options->command->writes_report ||
            output_check(options, "--report", options->report, error)) &&
           output_spare_code("--db", options->db, error) &&
           (options->no_store || store_check(options->db, &progress, error));
}

bool session_begin(const Options *options, Run *run, Error *error)
{
    *run = (Run){
        .header = {.quick = options->quick, .machine = machine_describe(options_cpu(options))}};
    RunHeader *header = &run->header;
    TEXT_SET(header->command, "%s", options->command->name);
    TEXT_SET(header->label, "%s", options->label ? options->label : "");
    TEXT_SET(header->machine.sqlite_version, "%s", store_sqlite_version());
    time_t now = time(NULL);
    struct tm utc;
    bool ok = (gmtime_r(&now, &utc) &&
               strftime(header->started, sizeof header->started, "%Y-%m-%dT%H:%M:%SZ", &utc)) ||
              FAIL(error, "the clock gives no usable date");

    /* In a cluster the first process alone writes anything, and all use its seed. */
    ok = ok && (cluster_rank(options->cluster) > 0 || check_destinations(options, error));
    uint64_t *seeds = cluster_gather(options->cluster, ok, &options->seed, sizeof *seeds, error);
    if (!seeds)
        return false;
    header->seed = (int64_t)seeds[0];
    free(seeds);
    return true;
}

static bool standard_games(CaseVisitor *visit, void *context, Error *error)
{
    Game board = game_tictactoe();
    Game coins = game_coins();
    return each_sequence(&board, visit, context, error) &&
           each_position(&board, visit, context, error) &&
           each_pair(&coins, STANDARD_MAX, visit, context, error);
}

bool session_finish(const Options *options, Run *run)
{
    Error unstored = {""};
    Progress progress = terminal_progress("storing the run");
    bool stored =
        options->no_store ||
        store_save(options->db, run, options->command->stores_cases ? standard_games : NULL,
                   &progress, &unstored);
    if (!stored && terminal_interrupted())
        return false;

    Error error = {""};
    bool printed = present_run(options, run, &error);
    if (!printed)
        terminal_complain(&error);
    if (!stored) {
        error_set(&error, "the run was not stored: %s", unstored.message);
        terminal_complain(&error);
    } else if (run->header.id) {
        terminal_say("Stored as run %" PRId64 " in %s", run->header.id, options->db);
    }
    bool reported = !options->command->writes_report || present_report(options, run, &error);
    if (!reported)
        terminal_complain(&error);
    return stored && printed && reported;
}
