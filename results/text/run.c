#include "results/text/run.h"

#include <inttypes.h>

#include "results/report/findings.h"

static void heading(const Pen *pen, const Run *run)
{
    const RunHeader *header = &run->header;
    pen_print(pen, INK_BOLD, "everyply %s", header->command);
    if (header->id)
        pen_print(pen, INK_PLAIN, ", run %" PRId64, header->id);
    if (*header->label) {
        pen_print(pen, INK_PLAIN, ", ");
        pen_cell(pen, INK_BOLD, header->label, 0);
    }
    pen_print(pen, INK_PLAIN, ", %s, seed %" PRId64 "\n", header->started, header->seed);
    if (run->timings.count) {
        const Machine *machine = &header->machine;
        char line[1024];
        TEXT_SET(line, "%s, %s\n%s %s", machine->cpu, machine->vectors, machine->compiler,
                 machine->flags);
        pen_paragraph(pen, INK_FAINT, "", line);
    }
}

typedef struct {
    const Pen *pen;
    bool begun;
} Summary;

static void print_finding(void *context, FindingKind kind, const char *sentence)
{
    Summary *summary = context;
    if (!summary->begun)
        pen_print(summary->pen, INK_BOLD, "\nFindings\n");
    summary->begun = true;
    pen_paragraph(summary->pen, kind == FINDING_CAVEAT ? INK_WARNING : INK_PLAIN, "- ", sentence);
}

/* The findings come last, where a terminal leaves them in view. */
void text_run(const Pen *pen, const Run *run)
{
    heading(pen, run);
    text_verifications(pen, &run->verifications);
    FOR_EACH (analysis, &run->analyses)
        text_analysis(pen, analysis);
    text_timings(pen, &run->timings);
    findings_each(run, print_finding, &(Summary){.pen = pen});
}
