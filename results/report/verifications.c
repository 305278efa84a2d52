#include "results/report/sections.h"

static ShortText cases_text(const Verification *row)
{
    if (row->cases == UNCOUNTED)
        return short_text("%s", row->status == STATUS_PASS ? "all" : "-");
    return count_grouped(row->cases);
}

static void put_row(Page *page, const Verification *row)
{
    bool ran = row->status != STATUS_SKIPPED && row->status != STATUS_ERROR;
    page_cell(page, "name", row->strategy);
    page_cell(page, short_text("status %s", status_names[row->status]).text,
              status_names[row->status]);
    page_cell(page, "", ran ? method_names[row->method] : "-");
    page_cell(page, "", ran ? cases_text(row).text : "-");
    page_cell(page, "", ran ? count_grouped(row->checks).text : "-");
    page_cell(page, "", ran ? count_grouped(row->failures).text : "-");
    page_row_end(page);
}

static bool same_note(const Verification *a, const Verification *b)
{
    return verifications_share_table(a, b) && a->status == b->status &&
           strcmp(a->reason, b->reason) == 0 && a->counterexample.kind == INPUT_NONE &&
           b->counterexample.kind == INPUT_NONE;
}

/* Rows with the same reason share one note, which is printed under the first of them. Returns
 * their names if `row` is that first one, and otherwise nothing. */
static Sentence verification_note_names(const Verifications *all, const Verification *row)
{
    Sentence names = {""};
    if (!*row->reason && row->counterexample.kind == INPUT_NONE)
        return names;
    size_t unnamed = 0;
    FOR_EACH (other, all) {
        if (other != row && !same_note(other, row))
            continue;
        if (other < row)
            return names;
        if (strlen(names.text) < sizeof names.text / 2)
            TEXT_APPEND(names.text, "%s%s", other == row ? "" : ", ",
                        verification_name(all, other).text);
        else
            unnamed++;
    }
    if (unnamed)
        TEXT_APPEND(names.text, " and %zu more", unnamed);
    return names;
}

static void put_game(Page *page, const Verifications *all, const Verification *first)
{
    page_card(page, "", "%s", verification_title(first).text);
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
            report_note(page, row, names.text, row->reason, NULL);
    }
    page_close(page, PART_CARD);
}

void report_verifications(Page *page, const Verifications *strategies)
{
    if (!strategies->count)
        return;
    page_section(page, "Verification");
    page_put(page, PART_EXPLANATION,
             "A pass always means every case. Cases are the inputs covered, checks the answers "
             "compared, and failures those that were wrong. The method walk tries each case in "
             "turn, merge checks once what many move orders share, and sample proves nothing.");
    FOR_EACH (first, strategies)
        if (verification_starts_table(strategies, first))
            put_game(page, strategies, first);
    report_board_key(page, strategies);
    page_close(page, PART_SECTION);
}
