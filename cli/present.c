#include "cli/present.h"

#include <string.h>

#include "cli/output.h"
#include "cli/terminal.h"
#include "results/export/json.h"
#include "results/export/junit.h"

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
static CsvTable table_of(const Presentation *how, const Run *run)
{
    if (how->table_given)
        return how->table;
    return strcmp(run->header.command, "verify") == 0 ? TABLE_VERIFICATIONS : TABLE_TIMINGS;
}

static bool print(const Presentation *how, const TextWriter *writer, const Run *run, Error *error)
{
    switch (how->format) {
    case FORMAT_JSON: return json_print_run(writer->out, run, error);
    case FORMAT_GBENCH: return gbench_print(writer->out, run, error);
    case FORMAT_HTML: return print_report(how->db, &html_markup, writer, run, error);
    case FORMAT_MARKDOWN: return print_report(how->db, &markdown_markup, writer, run, error);
    case FORMAT_CSV: return csv_print(writer->out, run, table_of(how, run), error);
    case FORMAT_JUNIT: junit_print(writer->out, run); return true;
    default: return report_print(writer, &text_markup, how->detail, run, &(Trends){0}, error);
    }
}

bool present_run(const Presentation *how, const Run *run, Error *error)
{
    bool timings_only = how->format == FORMAT_GBENCH ||
                        (how->format == FORMAT_CSV && table_of(how, run) == TABLE_TIMINGS);
    if (timings_only && !run->timings.count)
        terminal_say(
            "This run timed nothing, so there are no rows. `everyply bench` makes timings.");
    Output output;
    return output_open(&output, how->path, error) &&
           output_close(&output, print(how, &output.writer, run, error), error);
}
