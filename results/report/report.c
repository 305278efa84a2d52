#include "results/report/report.h"

#include <inttypes.h>
#include <string.h>

#include "results/report/sections.h"

static void put_finding(void *context, FindingKind kind, const char *sentence)
{
    static const char *const styles[] = {"agreement", "fault", "speed", "caveat"};
    const Page *page = context;
    page_open_styled(page, PART_ITEM, styles[kind]);
    const char *colon = strstr(sentence, ": ");
    if (colon) /* The words before the colon name the game. */
        page_put(page, PART_STRONG, "%.*s", (int)(colon - sentence), sentence);
    page_text(page, colon ? colon : sentence);
    page_close(page, PART_ITEM);
}

static void put_findings(Page *page, const Run *run)
{
    if (!run->verifications.count && !run->timings.count)
        return;
    page_open(page, PART_SECTION);
    page_put(page, PART_HEADING, "Findings");
    page_open(page, PART_LIST);
    findings_each(run, put_finding, page);
    page_close(page, PART_LIST);
    page_close(page, PART_SECTION);
}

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

bool report_print(const TextWriter *writer, const Markup *markup, const Run *run,
                  const Trends *trends, Error *error)
{
    TextLayout layout = {.writer = *writer};
    Page page = {.layout = &layout, .out = writer->out, .markup = markup, .run = run};
    if (markup->is_brief) {
        put_brief_title(&page, run);
    } else {
        put_title(&page, &run->header);
        put_findings(&page, run);
    }
    report_verifications(&page, &run->verifications);
    bool ok = report_speed(&page, &run->timings, error);
    FOR_EACH (analysis, &run->analyses)
        if (ok && analysis->game.kind == GAME_BOARD)
            report_board_game(&page, analysis);
    FOR_EACH (analysis, &run->analyses)
        if (ok && analysis->game.kind == GAME_COINS)
            ok = report_coin_game(&page, run, analysis, error);
    if (!ok || !report_trends(&page, trends, error))
        return false;
    if (markup->is_brief) /* The findings come last, where a terminal leaves them in view. */
        put_findings(&page, run);
    else
        put_machine(&page, &run->header);
    if (markup->end)
        markup->end(&page);
    return !layout.failed || FAIL(error, "out of memory while laying out a table");
}
