#include "results/compare/compare.h"

#include <inttypes.h>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "results/report/report.h"

static bool load_runs(const Options *options, Run runs[2], Error *error)
{
    const Strings *names = &options->arguments;
    if (names->count != 0 && names->count != 2)
        return FAIL(error, "compare takes two runs, or none for the last two that are comparable");
    Store *store = store_open(options->db, &terminal_until_interrupted, error);
    RunPair pair = {0};
    bool ok = store && (names->count || store_last_pair(store, &pair, error));
    for (int i = 0; ok && i < 2; i++)
        ok = store_load(store,
                        names->count ? names->items[i] : short_text("%" PRId64, pair.ids[i]).text,
                        &runs[i], error);
    store_close(store);
    if (ok && pair.ids[1] != pair.latest)
        terminal_say("Runs after %" PRId64
                     " were passed over: no earlier run is comparable with them.",
                     pair.ids[1]);
    return ok;
}

static bool print(const Options *options, const Comparison *comparison, Error *error)
{
    Output output;
    if (!output_open(&output, options->output, error))
        return false;
    bool ok = options->format == FORMAT_JSON
                  ? comparison_print_json(output.writer.out, comparison, error)
                  : comparison_print_text(&output.writer, comparison, error);
    return output_close(&output, ok, error);
}

static Exit compare(const Options *options, Error *error)
{
    double threshold = options->threshold > 0 ? options->threshold / 100 : DEFAULT_THRESHOLD;
    Run runs[2] = {0};
    Comparison comparison = {0};
    bool ok = load_runs(options, runs, error) &&
              compare_runs(&runs[0], &runs[1], threshold, &comparison, error) &&
              print(options, &comparison, error) && comparison_is_meaningful(&comparison, error);
    bool regressed = comparison.verdicts[VERDICT_SLOWER] || comparison.new_failures;
    comparison_free(&comparison);
    run_free(&runs[0]);
    run_free(&runs[1]);
    return regressed ? EXIT_WRONG : ok ? EXIT_FINE : EXIT_UNABLE;
}

const Command command_compare = {
    .name = "compare",
    .summary = "what changed from one stored run to another",
    .arguments = "[RUN RUN]",
    .description =
        "Gives each timing's ratio and verdict, and each verification whose status changed, "
        "from the first run to the second. By default these are the last two runs that are "
        "comparable, and a change counts if it is over 12%. RUN is an id, a label, or "
        "latest.\n\n"
        "The exit status is 1 on a slowdown or a new failure, and 2 if nothing could be "
        "compared, or none of your own code.",
    .examples = "everyply compare\n"
                "everyply compare baseline latest --threshold 20",
    .options = OPTION(THRESHOLD) | OPTION(DB) | OPTION(FORMAT) | OPTION(OUTPUT),
    .formats = FORMAT(JSON),
    .run = compare,
};
