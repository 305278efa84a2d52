#include "results/report/report.h"

#include <inttypes.h>
#include <stdlib.h>

#include "results/report/sections.h"

static void put_machine(const Page *page, const RunHeader *header)
{
    const Machine *machine = &header->machine;
    page_open(page, PART_SECTION);
    page_put(page, PART_HEADING, "Machine and build");
    page_open_styled(page, PART_FACTS, "machine");
    page_fact(page, "Processor", machine->cpu);
    page_fact(page, "CPUs", short_text("%d", machine->cpus).text);
    page_fact(page, "Vector code", machine->vectors);
    page_fact(page, "System", machine->system);
    page_fact(page, "Compiler", machine->compiler);
    page_fact(page, "Flags", machine->flags);
    page_fact(page, "everyply", machine->version);
    page_fact(page, "Google Benchmark", machine->benchmark_version);
    page_fact(page, "SQLite", machine->sqlite_version);
    page_fact(page, "Seed", short_text("%" PRId64, header->seed).text);
    page_close(page, PART_FACTS);
    page_close(page, PART_SECTION);
}

static void put_title(const Page *page, const RunHeader *header)
{
    Sentence title = {"everyply report"};
    if (*header->label)
        TEXT_APPEND(title.text, ": %s", header->label);
    if (page->markup->begin)
        page->markup->begin(page, title.text);
    page_put(page, PART_TITLE, "%s", title.text);
    page_put(page, PART_ASIDE, "%s, made by everyply %s%s at %s UTC.",
             header->id ? short_text("Run %" PRId64, header->id).text : "A run that was not stored",
             header->command, header->quick ? " --quick" : "", started_text(header).text);
}

static void put_brief_title(const Page *page, const Run *run)
{
    const RunHeader *header = &run->header;
    const Machine *machine = &header->machine;
    page_put(page, PART_TITLE, "everyply %s%s%s%s, %s, seed %" PRId64, header->command,
             header->id ? short_text(", run %" PRId64, header->id).text : "",
             *header->label ? ", " : "", header->label, header->started, header->seed);
    if (run->timings.count)
        page_put(page, PART_ASIDE, "%s, %s\n%s %s", machine->cpu, machine->vectors,
                 machine->compiler, machine->flags);
}

typedef struct {
    const Run *whole;
    Run run; /* the same, without the rows of submissions */
    const Trends *trends;
    Detail detail;
} Report;

static bool put_tables(Page *page, const Report *report, Error *error)
{
    const Run *run = &report->run;
    if (report->detail == DETAIL_ALL || verifications_tally(&run->verifications, NULL).faults)
        report_verifications(page, &run->verifications);
    if (report->detail != DETAIL_ALL)
        return true;
    bool ok = report_speed(page, &run->timings, error);
    FOR_EACH (analysis, &run->analyses)
        if (ok && analysis->game.kind == GAME_BOARD)
            report_board_game(page, analysis);
    FOR_EACH (analysis, &run->analyses)
        if (ok && analysis->game.kind == GAME_COINS)
            ok = report_coin_game(page, analysis, error);
    report_trends(page, report->trends);
    return ok;
}

/* The findings and the answers come last, where a terminal leaves them in view. */
static bool put_brief(Page *page, const Report *report, Error *error)
{
    put_brief_title(page, &report->run);
    report_submissions(page, report->whole);
    if (!report_agents(page, &report->whole->verifications, error) ||
        !put_tables(page, report, error))
        return false;
    report_findings(page, &report->run);
    report_answers(page, report->whole, &report->run.verifications);
    return !page->layout->failed || FAIL(error, "out of memory while laying out a table");
}

static bool put_sections(Page *page, const Report *report, Error *error)
{
    bool agents_lead = run_compares_agents(report->whole);
    if (!agents_lead)
        report_submissions(page, report->whole);
    bool ok = report_agents(page, &report->whole->verifications, error);
    if (agents_lead)
        report_submissions(page, report->whole);
    report_findings(page, &report->run);
    ok = ok && put_tables(page, report, error);
    put_machine(page, &report->run.header);
    return ok;
}

/* The contents come first but are known last, so the sections wait in memory. */
static bool put_contents_and_sections(const Page *page, const Report *report, Error *error)
{
    char *text = NULL;
    size_t size = 0;
    Contents contents = {0};
    Page held = {
        .out = open_memstream(&text, &size), .markup = page->markup, .contents = &contents};
    if (!held.out)
        return FAIL(error, "out of memory while writing the report");
    bool ok = put_sections(&held, report, error);
    bool whole = !ferror(held.out) && !contents.failed;
    whole &= fclose(held.out) == 0 && text;
    ok = ok && (whole || FAIL(error, "out of memory while writing the report"));
    if (ok) {
        page->markup->contents(page, &contents);
        fwrite(text, 1, size, page->out);
    }
    free(text);
    free(contents.headings.items);
    return ok;
}

static bool put_full(Page *page, const Report *report, Error *error)
{
    put_title(page, &report->run.header);
    report_answers(page, report->whole, &report->run.verifications);
    bool ok = page->markup->contents ? put_contents_and_sections(page, report, error)
                                     : put_sections(page, report, error);
    if (ok && page->markup->end)
        page->markup->end(page);
    return ok;
}

bool report_print(const TextWriter *writer, const Markup *markup, Detail detail, const Run *run,
                  const Trends *trends, Error *error)
{
    Report report = {.whole = run, .run = *run, .trends = trends, .detail = detail};
    Verifications *strategies = &report.run.verifications;
    *strategies = (Verifications){0};
    bool ok = true;
    FOR_EACH (row, &run->verifications)
        ok = ok && (*row->submission || LIST_ADD(strategies, *row, error));
    TextLayout layout = {.writer = *writer};
    Page page = {.layout = &layout, .out = writer->out, .markup = markup};
    ok = ok && (markup->is_brief ? put_brief : put_full)(&page, &report, error);
    free(strategies->items);
    return ok;
}
