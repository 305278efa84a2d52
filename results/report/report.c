#include "results/report/report.h"

#include <inttypes.h>
#include <stdlib.h>

#include "results/report/sections.h"

static void put_machine(Page *page, const RunHeader *header)
{
    const Machine *machine = &header->machine;
    page_section(page, "Machine and build");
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

static void put_tables(Page *page, const Report *report)
{
    const Run *run = &report->run;
    if (report->detail == DETAIL_ALL || verifications_tally(&run->verifications, NULL).faults)
        report_verifications(page, &run->verifications);
    if (report->detail != DETAIL_ALL)
        return;
    report_growth(page, &run->timings);
    report_speed(page, &run->timings);
    FOR_EACH (analysis, &run->analyses)
        (analysis->game.kind == GAME_BOARD ? report_board_game : report_coin_game)(page, analysis);
    report_trends(page, report->trends);
}

/* The findings and a class's tally come last, where a terminal leaves them in view. */
static void put_brief(Page *page, const Report *report)
{
    put_brief_title(page, &report->run);
    report_submissions(page, report->whole);
    report_agents(page, &report->whole->verifications);
    put_tables(page, report);
    report_findings(page, &report->run);
    if (submissions_count(&report->whole->verifications) > 1)
        page_put(page, PART_TITLE, "\n%s", submissions_tally(report->whole).text);
}

static void put_sections(Page *page, const Report *report)
{
    /* Whoever asks for bots by --problem wants their figures first. */
    bool agents_lead = *report->run.header.problems;
    if (agents_lead)
        report_agents(page, &report->whole->verifications);
    report_submissions(page, report->whole);
    if (!agents_lead)
        report_agents(page, &report->whole->verifications);
    report_findings(page, &report->run);
    put_tables(page, report);
    put_machine(page, &report->run.header);
}

/* The sections wait in memory while their links are written, since the contents come first. */
static void put_full(Page *page, const Report *report)
{
    put_title(page, &report->run.header);
    report_answers(page, report->whole, &report->run.verifications);
    char *text = NULL;
    size_t size = 0;
    Page held = *page;
    held.out = open_memstream(&text, &size);
    held.contents = page->markup->tags[PART_CONTENTS].open ? page : NULL;
    page_open(page, PART_CONTENTS);
    if (held.out)
        put_sections(&held, report);
    page_close(page, PART_CONTENTS);
    bool whole = held.out && !ferror(held.out);
    if (held.out && fclose(held.out) == 0 && whole && text)
        fwrite(text, 1, size, page->out);
    else
        error_set(page->error, "out of memory while writing the report");
    free(text);
    if (page->markup->end)
        page->markup->end(page);
}

bool report_print(const TextWriter *writer, const Markup *markup, Detail detail, const Run *run,
                  const Trends *trends, Error *error)
{
    Error failure = {""};
    Report report = {.whole = run, .run = *run, .trends = trends, .detail = detail};
    Verifications *strategies = &report.run.verifications;
    *strategies = (Verifications){0};
    FOR_EACH (row, &run->verifications)
        if (!*row->submission)
            (void)LIST_ADD(strategies, *row, &failure);
    TextLayout layout = {.writer = *writer};
    Page page = {.layout = &layout, .out = writer->out, .markup = markup, .error = &failure};
    if (!*failure.message)
        (markup->is_brief ? put_brief : put_full)(&page, &report);
    free(strategies->items);
    return !*failure.message || FAIL(error, "%s", failure.message);
}
