#include "cli/present.h"

#include <string.h>

#include "cli/output.h"
#include "cli/terminal.h"
#include "results/export/csv.h"
#include "results/export/json.h"

static bool print_report(const char *db, const Markup *markup, const TextWriter *writer,
                         const Run *run, Error *error)
{
    Trends trends = {0};
    bool ok = true;
    if (run->header.id && run->timings.count) {
        Store *store = store_open(db, &terminal_until_interrupted, error);
        ok = store && store_trends(store, run, &trends, error);
        store_close(store);
    }
    ok = ok && report_print(writer, markup, DETAIL_ALL, run, &trends, error);
    trends_free(&trends);
    return ok;
}

/* `verify` times nothing, so an empty table of timings cannot be what is wanted of it. */
static bool wants_verifications(CsvTable table, const Run *run)
{
    if (table == TABLE_BY_RUN)
        return strcmp(run->header.command, "verify") == 0;
    return table == TABLE_VERIFICATIONS;
}

static bool print(const Presentation *how, const TextWriter *writer, const Run *run, Error *error)
{
    switch (how->format) {
    case FORMAT_JSON: return json_print_run(writer->out, run, error);
    case FORMAT_GBENCH: return gbench_print(writer->out, run, error);
    case FORMAT_HTML: return print_report(how->db, &html_markup, writer, run, error);
    case FORMAT_MARKDOWN: return print_report(how->db, &markdown_markup, writer, run, error);
    case FORMAT_CSV:
        return wants_verifications(how->table, run) ? csv_verifications(writer->out, run, error)
                                                    : csv_timings(writer->out, run, error);
    default: return report_print(writer, &text_markup, how->detail, run, &(Trends){0}, error);
    }
}

bool present_run(const Presentation *how, const Run *run, Error *error)
{
    bool timings_only = how->format == FORMAT_GBENCH ||
                        (how->format == FORMAT_CSV && !wants_verifications(how->table, run));
    if (timings_only && !run->timings.count)
        terminal_say(
            "This run timed nothing, so there are no rows. `everyply bench` makes timings.");
    Output output;
    return output_open(&output, how->path, error) &&
           output_close(&output, print(how, &output.writer, run, error), error);
}
