#include "cli/present.h"

#include <string.h>

#include "cli/output.h"
#include "cli/terminal.h"
#include "results/export/csv.h"
#include "results/export/json.h"
#include "results/render/page.h"
#include "results/report/report.h"
#include "results/store/store.h"

static bool print_report(const Options *options, const Markup *markup, const TextWriter *writer,
                         const Run *run, Error *error)
{
    Trends trends = {0};
    bool ok = true;
    if (run->header.id && run->timings.count) {
        Store *store = store_open(options->db, &terminal_until_interrupted, error);
        ok = store && store_trends(store, run, &trends, error);
        store_close(store);
    }
    ok = ok && report_print(writer, markup, DETAIL_ALL, run, &trends, error);
    trends_free(&trends);
    return ok;
}

/* `verify` times nothing, so an empty table of timings cannot be what is wanted of it. */
static bool wants_verifications(const Options *options, const Run *run)
{
    if (options->given & OPTION(TABLE))
        return options->table == TABLE_VERIFICATIONS;
    return strcmp(run->header.command, "verify") == 0;
}

/* A command that also writes a page leaves its tables to that, unless they are bound for a file. */
static Detail text_detail(const Options *options)
{
    bool has_page = options->command->writes_report;
    return has_page && !(options->given & OPTION(OUTPUT)) ? DETAIL_FINDINGS : DETAIL_ALL;
}

static bool print(const Options *options, Format format, const TextWriter *writer, const Run *run,
                  Error *error)
{
    switch (format) {
    case FORMAT_JSON: return json_print_run(writer->out, run, error);
    case FORMAT_GBENCH: return gbench_print(writer->out, run, error);
    case FORMAT_HTML: return print_report(options, &html_markup, writer, run, error);
    case FORMAT_MARKDOWN: return print_report(options, &markdown_markup, writer, run, error);
    case FORMAT_CSV:
        (wants_verifications(options, run) ? csv_verifications : csv_timings)(writer->out, run);
        return true;
    default:
        return report_print(writer, &text_markup, text_detail(options), run, &(Trends){0}, error);
    }
}

static bool present(const Options *options, Format format, const char *path, const Run *run,
                    Error *error)
{
    bool timings_only =
        format == FORMAT_GBENCH || (format == FORMAT_CSV && !wants_verifications(options, run));
    if (timings_only && !run->timings.count)
        terminal_say(
            "This run timed nothing, so there are no rows. `everyply bench` makes timings.");
    Output output;
    if (!output_open(&output, path, error))
        return false;
    output.writer.colour &=
        !options->cluster; /* mpirun passes for a terminal even when redirected */
    return output_close(&output, print(options, format, &output.writer, run, error), error);
}

bool present_run(const Options *options, const Run *run, Error *error)
{
    return present(options, options->format, options->output, run, error);
}

bool present_report(const Options *options, const Run *run, Error *error)
{
    if (!present(options, FORMAT_HTML, options->report, run, error))
        return false;
    terminal_say("The report is in %s", options->report);
    if (run->header.id && options->format == FORMAT_TEXT && text_detail(options) != DETAIL_ALL)
        terminal_say("`everyply report` prints its tables here");
    return true;
}
