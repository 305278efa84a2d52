#include "results/text/run.h"

#include <inttypes.h>

#include "results/report/findings.h"

static void heading(const TextWriter *writer, const Run *run)
{
    const RunHeader *header = &run->header;
    write_text(writer, STYLE_BOLD, "everyply %s", header->command);
    if (header->id)
        write_text(writer, STYLE_PLAIN, ", run %" PRId64, header->id);
    if (*header->label) {
        write_text(writer, STYLE_PLAIN, ", ");
        write_cell(writer, STYLE_BOLD, header->label, 0);
    }
    write_text(writer, STYLE_PLAIN, ", %s, seed %" PRId64 "\n", header->started, header->seed);
    if (run->timings.count) {
        const Machine *machine = &header->machine;
        char line[1024];
        TEXT_SET(line, "%s, %s\n%s %s", machine->cpu, machine->vectors, machine->compiler,
                 machine->flags);
        write_paragraph(writer, STYLE_FAINT, "", line);
    }
}

typedef struct {
    const TextWriter *writer;
    bool begun;
} FindingsList;

static void print_finding(void *context, FindingKind kind, const char *sentence)
{
    FindingsList *summary = context;
    if (!summary->begun)
        write_text(summary->writer, STYLE_BOLD, "\nFindings\n");
    summary->begun = true;
    write_paragraph(summary->writer, kind == FINDING_CAVEAT ? STYLE_WARNING : STYLE_PLAIN, "- ",
                    sentence);
}

/* The findings come last, where a terminal leaves them in view. */
void text_run(const TextWriter *writer, const Run *run)
{
    heading(writer, run);
    text_verifications(writer, &run->verifications);
    FOR_EACH (analysis, &run->analyses)
        text_analysis(writer, analysis);
    text_timings(writer, &run->timings);
    findings_each(run, print_finding, &(FindingsList){.writer = writer});
}
