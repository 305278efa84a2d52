#include <string.h>

#include "core/game/spelling.h"
#include "results/report/format.h"
#include "results/text/run.h"

enum { WIDEST_NAME = 34 };

static TextStyle status_ink(Status status)
{
    return status == STATUS_PASS ? STYLE_GOOD : status_is_fault(status) ? STYLE_BAD : STYLE_WARNING;
}

static void print_table(const TextWriter *writer, const Verification *first,
                        const Verification *end)
{
    int name = (int)strlen("strategy");
    int cases = (int)strlen("cases");
    int checks = (int)strlen("checks");
    for (const Verification *row = first; row < end; row++) {
        if (verifications_share_table(first, row)) {
            name = MAX(name, MIN(text_width(row->strategy), WIDEST_NAME));
            cases = MAX(cases, text_width(verification_cases_text(row).text));
            checks = MAX(checks, text_width(count_grouped(row->checks).text));
        }
    }
    name = MAX(8, MIN(name, PAGE_WIDTH - 24 - cases - checks));
    write_text(writer, STYLE_FAINT, "  %-*s  status    method  %*s  %*s\n", name, "strategy", cases,
               "cases", checks, "checks");
    for (const Verification *row = first; row < end; row++) {
        if (!verifications_share_table(first, row))
            continue;
        write_text(writer, STYLE_PLAIN, "  ");
        write_cell(writer, STYLE_PLAIN, row->strategy, name + 2);
        if (text_width(row->strategy) > name)
            write_text(writer, STYLE_PLAIN, "\n%*s", name + 4, "");
        bool ran = verification_ran(row);
        write_cell(writer, status_ink(row->status), status_names[row->status], ran ? 10 : 0);
        if (ran)
            write_text(writer, STYLE_PLAIN, "%-6s  %*s  %*s", method_names[row->method], cases,
                       verification_cases_text(row).text, checks, count_grouped(row->checks).text);
        write_text(writer, STYLE_PLAIN, "\n");
    }
}

static void print_counterexample(const TextWriter *writer, const Verification *row)
{
    write_text(writer, STYLE_PLAIN, "    %s:\n      %s\n", counterexample_title(row),
               input_spell(row->game.shape, &row->counterexample).text);
    write_input(writer, row->game.shape, &row->counterexample, 6);
    if (*row->expected)
        write_paragraph(writer, STYLE_PLAIN, "    Expected: ", row->expected);
    if (*row->actual)
        write_paragraph(writer, STYLE_PLAIN, "    Actual:   ", row->actual);
}

/* An error's first line is prose. The rest is a compiler's or a program's, and is not folded. */
static void print_reason(const TextWriter *writer, const Verification *row)
{
    const char *rest =
        row->status == STATUS_ERROR ? strchrnul(row->reason, '\n') : strchr(row->reason, '\0');
    char prose[sizeof row->reason];
    TEXT_SET(prose, "%.*s", (int)(rest - row->reason), row->reason);
    write_paragraph(writer, STYLE_PLAIN, "    ", prose);
    while (*rest && *++rest) {
        int length = (int)strcspn(rest, "\n");
        write_text(writer, STYLE_PLAIN, "%s%.*s\n", length ? "    " : "", length, rest);
        rest += length;
    }
}

static void print_note(const TextWriter *writer, const Verifications *all, const Verification *row)
{
    Sentence title = verification_note_names(all, row);
    if (!*title.text)
        return;
    TEXT_APPEND(title.text, ": %s", status_names[row->status]);
    write_text(writer, STYLE_PLAIN, "\n");
    write_paragraph(writer, status_ink(row->status), "  ", title.text);
    print_reason(writer, row);
    if (row->counterexample.kind != INPUT_NONE)
        print_counterexample(writer, row);
}

void text_verifications(const TextWriter *writer, const Verifications *verifications)
{
    FOR_EACH (first, verifications) {
        if (!verification_starts_table(verifications, first))
            continue;
        write_text(writer, STYLE_BOLD, "\nVerification: %s\n", verification_title(first).text);
        print_table(writer, first, verifications->items + verifications->count);
        FOR_EACH (row, verifications)
            if (verifications_share_table(first, row))
                print_note(writer, verifications, row);
    }
}
