#include "cli/command.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "results/store/store.h"

static Exit history(const Options *options, Error *error)
{
    bool as_json = options->format == FORMAT_JSON;
    Store *store = store_open(options->db, &terminal_until_interrupted, error);
    Output output;
    bool ok = store && output_open(&output, options->output, error) &&
              output_close(&output, history_print(&output.writer, store, as_json, error), error);
    store_close(store);
    return ok ? EXIT_FINE : EXIT_UNABLE;
}

const Command command_history = {
    .name = "history",
    .summary = "list the stored runs",
    .description = "Lists the stored runs, oldest first. A run's id or label names it to `report` "
                   "and `compare`.",
    .examples = "everyply history\n"
                "everyply history --format json",
    .options = OPTION(DB) | OPTION(FORMAT) | OPTION(OUTPUT),
    .formats = FORMAT(JSON),
    .run = history,
};
