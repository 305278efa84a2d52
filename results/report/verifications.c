#include <string.h>

#include "core/game/spelling.h"
#include "results/report/format.h"
#include "results/report/sections.h"

static void put_row(Page *page, const Verification *row, bool with_entry)
{
    bool ran = verification_ran(row);
    page_cell(page, "name", row->strategy);
    page_cell(page, short_text("status %s", status_names[row->status]).text,
              status_names[row->status]);
    if (with_entry)
        page_cell(page, "", *row->entry ? row->entry : "-");
    page_cell(page, "", ran ? method_names[row->method] : "-");
    page_cell(page, "", verification_cases_text(row).text);
    page_cell(page, "", ran ? count_grouped(row->checks).text : "-");
    page_cell(page, "", ran ? count_grouped(row->failures).text : "-");
    page_row_end(page);
}

static void put_counterexample(const Page *page, const Verification *row)
{
    const Input *input = &row->counterexample;
    if (input->kind != INPUT_PAIR)
        page->markup->input(page, row->game.shape, input);
    page_open_styled(page, PART_FACTS, "answers");
    page_fact(page, counterexample_title(row), input_spell(row->game.shape, input).text);
    if (*row->expected)
        page_fact(page, "Expected", row->expected);
    if (*row->actual)
        page_fact(page, "Actual", row->actual);
    page_close(page, PART_FACTS);
}

/* A reason is prose. In an error, the lines after the first are quoted output, as of a compiler. */
static void put_note(const Page *page, const Verifications *all, const Verification *row)
{
    Sentence names = verification_note_names(all, row);
    if (!*names.text)
        return;
    const char *status = status_names[row->status];
    const char *rest = strchrnul(row->reason, '\n');
    Sentence first_line;
    TEXT_SET(first_line.text, "%s%.*s", *row->reason ? ": " : "", (int)(rest - row->reason),
             row->reason);
    page_open_styled(page, PART_NOTE, status);
    page_open(page, PART_PARAGRAPH);
    page_put(page, PART_BADGE, "%s", status);
    page_put(page, PART_NAME, "%s", names.text);
    page_text(page, first_line.text);
    page_close(page, PART_PARAGRAPH);
    if (row->status == STATUS_ERROR && *rest && rest[1])
        page->markup->verbatim(page, rest + 1);
    for (; row->status != STATUS_ERROR && *rest; rest = strchrnul(rest + 1, '\n'))
        page_put(page, PART_PARAGRAPH, "%.*s", (int)strcspn(rest + 1, "\n"), rest + 1);
    if (row->counterexample.kind != INPUT_NONE)
        put_counterexample(page, row);
    page_close(page, PART_NOTE);
}

static void put_problem(Page *page, const Verifications *all, const Verification *first)
{
    page_open(page, PART_CARD);
    page_put(page, PART_SUBHEADING, "%s", verification_title(first).text);
    bool with_entry = false;
    FOR_EACH (row, all)
        with_entry |= *row->entry && verifications_share_table(first, row);
    if (with_entry)
        page_table(
            page, 4,
            HEADINGS("Strategy", "Status", "Entry", "Method", "Cases", "Checks", "Failures"));
    else
        page_table(page, 3,
                   HEADINGS("Strategy", "Status", "Method", "Cases", "Checks", "Failures"));
    page_row_end(page);
    FOR_EACH (row, all)
        if (verifications_share_table(first, row))
            put_row(page, row, with_entry);
    page_close(page, PART_TABLE);
    FOR_EACH (row, all)
        if (verifications_share_table(first, row))
            put_note(page, all, row);
    page_close(page, PART_CARD);
}

void report_verifications(Page *page, const Verifications *verifications)
{
    if (!verifications->count)
        return;
    page_open(page, PART_SECTION);
    page_put(page, PART_HEADING, "Verification");
    page_put(
        page, PART_EXPLANATION,
        "Each answer is compared with that of a reference written straight from the rules. A "
        "pass always means every case. Cases are the inputs covered, checks the answers "
        "compared, and failures those that were wrong. A walk tries each case in turn, a merge "
        "checks once what many move orders share, and a sample proves nothing.");
    FOR_EACH (first, verifications)
        if (verification_starts_table(verifications, first))
            put_problem(page, verifications, first);
    page_close(page, PART_SECTION);
}
