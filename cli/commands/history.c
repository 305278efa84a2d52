#include "cli/command.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "results/store/store.h"

static bool next_run(void *store, RunSummary *summary, Error *error)
{
    return !terminal_interrupted() && store_next_summary(store, summary->header.id, summary, error);
}

static Exit history(const Options *options, Error *error)
{
    Store *store = NULL;
    Output output;
    bool ok = (store = store_open(options->db, &terminal_until_interrupted, error)) &&
              output_open(&output, options->output, error);
    if (ok) {
        ok = options->format == FORMAT_JSON
                 ? history_print_json(output.writer.out, next_run, store, error)
                 : history_print_text(&output.writer, next_run, store, error);
        ok = output_close(&output, ok, error);
    }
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
