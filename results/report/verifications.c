#include "results/report/format.h"
#include "results/report/sections.h"

static void put_row(Page *page, const Verification *row)
{
    bool ran = verification_ran(row);
    page_cell(page, "name", row->strategy);
    page_cell(page, short_text("status %s", status_names[row->status]).text,
              status_names[row->status]);
    page_cell(page, "", ran ? method_names[row->method] : "-");
    page_cell(page, "", verification_cases_text(row).text);
    page_cell(page, "", ran ? count_grouped(row->checks).text : "-");
    page_cell(page, "", ran ? count_grouped(row->failures).text : "-");
    page_row_end(page);
}

static void put_game(Page *page, const Verifications *all, const Verification *first)
{
    page_open(page, PART_CARD);
    page_put(page, PART_SUBHEADING, "%s", verification_title(first).text);
    page_table(page, 3, HEADINGS("Strategy", "Status", "Method", "Cases", "Checks", "Failures"));
    page_row_end(page);
    FOR_EACH (row, all)
        if (verifications_share_table(first, row))
            put_row(page, row);
    page_close(page, PART_TABLE);
    FOR_EACH (row, all) {
        if (!verifications_share_table(first, row))
            continue;
        Sentence names = verification_note_names(all, row);
        if (*names.text)
            report_note(page, row, names.text, row->reason);
    }
    page_close(page, PART_CARD);
}

void report_verifications(Page *page, const Verifications *strategies)
{
    if (!strategies->count)
        return;
    page_open(page, PART_SECTION);
    page_put(page, PART_HEADING, "Verification");
    page_put(page, PART_EXPLANATION,
             "A pass always means every case. Cases are the inputs covered, checks the answers "
             "compared, and failures those that were wrong. The method walk tries each case in "
             "turn, merge checks once what many move orders share, and sample proves nothing.");
    if (!page->markup->is_brief)
        report_board_key(page, strategies);
    FOR_EACH (first, strategies)
        if (verification_starts_table(strategies, first))
            put_game(page, strategies, first);
    if (page->markup->is_brief)
        report_board_key(page, strategies);
    page_close(page, PART_SECTION);
}
