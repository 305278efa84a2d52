/* Users' submissions: a table of the class, and then each one's verdict with a note on each row. */
#include <ctype.h>

#include "results/report/sections.h"
#include "results/verdict.h"

size_t submissions_count(const Verifications *all)
{
    size_t count = 0;
    for (SubmissionRows rows = {0}; next_submission(all, &rows);)
        count++;
    return count;
}

static Sentence verdict_sentence(const Run *run, SubmissionRows rows)
{
    Sentence sentence = submission_headline(&run->header, rows);
    *sentence.text = (char)toupper(*sentence.text);
    TEXT_APPEND(sentence.text, ".");
    return sentence;
}

Sentence submissions_tally(const Run *run)
{
    static const char *const outcomes[STANDING_COUNT] = {
        "passed", "had no fault in the part that was checked", "failed",
        "could not be run to the end", "had to be skipped"};
    size_t counts[STANDING_COUNT] = {0};
    size_t total = 0;
    SubmissionRows last = {0};
    for (SubmissionRows rows = {0}; next_submission(&run->verifications, &rows); total++) {
        counts[submission_standing(rows)]++;
        last = rows;
    }
    if (total == 1)
        return verdict_sentence(run, last);
    Sentence tally;
    Standing common = submission_standing(last);
    if (counts[common] == total) {
        TEXT_SET(tally.text, "%s submissions %s.",
                 total == 2 ? "Both" : short_text("All %zu", total).text, outcomes[common]);
        return tally;
    }
    size_t passed = counts[STANDING_PASSED];
    ShortText share = short_text(passed ? "%zu of the" : "None of the", passed);
    TEXT_SET(tally.text, "%s %zu submissions passed", share.text, total);
    for (Standing standing = STANDING_PASSED + 1; standing < STANDING_COUNT; standing++)
        if (counts[standing])
            TEXT_APPEND(tally.text, "; %zu %s", counts[standing], outcomes[standing]);
    TEXT_APPEND(tally.text, ".");
    return tally;
}

size_t shared_start(const char *a, const char *b, size_t length, const char *marks)
{
    while (length && (!strchr(marks, a[length - 1]) || strncmp(a, b, length) != 0))
        length--;
    return length;
}

static ShortText anchor_of(const Verifications *all, SubmissionRows rows)
{
    return short_text("submission%td", rows.items - all->items + 1);
}

static void put_status_cell(Page *page, const char *status)
{
    page_cell(page, short_text("status %s", status).text, status);
}

static void put_class(Page *page, const Verifications *all, const char *first)
{
    size_t folder = strlen(first);
    for (SubmissionRows rows = {0}; next_submission(all, &rows);)
        folder = shared_start(first, rows.items->submission, folder, "/");
    ProblemColumns problems = problem_columns(all);
    page_open_styled(page, PART_CARD, "roster");
    if (folder)
        page_put(page, PART_ASIDE, "In %.*s", (int)folder, first);
    page_table(page, 2 + LENGTH(problems.names), HEADINGS("Submission", "Verdict"));
    for (const char *const *problem = problems.names; *problem; problem++)
        page_cell(page, "", *problem);
    page_row_end(page);
    for (SubmissionRows rows = {0}; next_submission(all, &rows);) {
        page_link_cell(page, "name", rows.items->submission + folder, anchor_of(all, rows).text);
        put_status_cell(page, standing_names[submission_standing(rows)]);
        for (const char *const *problem = problems.names; *problem; problem++) {
            Status status = submission_status(rows, *problem);
            if (status)
                put_status_cell(page, status_names[status]);
            else
                page_cell(page, "zero", "-");
        }
        page_row_end(page);
    }
    page_close(page, PART_TABLE);
    page_close(page, PART_CARD);
}

static void put_row(const Page *page, const Run *run, const Verification *row)
{
    Sentence details;
    TEXT_SET(details.text, "%s", row->reason);
    if (row->status == STATUS_PASS && !*row->reason)
        TEXT_SET(details.text, "right on all %s cases of %s", count_grouped(row->cases).text,
                 verification_title(row).text);
    report_note(page, row, row_name(row).text, details.text,
                screenshot_find(&run->screenshots, row));
}

/* In a terminal a class's passes are left to its table, so that the faults stay in view. */
static void put_submission(const Page *page, const Run *run, SubmissionRows rows, bool alone)
{
    bool faults_only = page->markup->is_brief && !alone;
    Standing standing = submission_standing(rows);
    if (faults_only && standing == STANDING_PASSED)
        return;
    page_open_styled(page, PART_ANCHOR, anchor_of(&run->verifications, rows).text);
    if (!alone)
        page_put(page, PART_SUBHEADING, "%s", rows.items->submission);
    if (!alone || page->markup->is_brief)
        page_put(page, PART_PARAGRAPH, "%s", verdict_sentence(run, rows).text);
    FOR_EACH (row, &rows)
        if (!faults_only || (row->status != STATUS_PASS && row->status != STATUS_UNPROVED))
            put_row(page, run, row);
    page_close(page, PART_ANCHOR);
}

void report_submissions(Page *page, const Run *run)
{
    const Verifications *all = &run->verifications;
    SubmissionRows first = {0};
    if (!next_submission(all, &first))
        return;
    bool alone = submissions_count(all) == 1;
    page_section(page, "%s", alone ? first.items->submission : "Submissions");
    if (page->markup->is_brief && !alone)
        page_put(page, PART_PARAGRAPH, "%s", submissions_tally(run).text);
    if (!alone)
        put_class(page, all, first.items->submission);
    for (SubmissionRows rows = {0}; next_submission(all, &rows);)
        put_submission(page, run, rows, alone);
    report_board_key(page, all);
    page_close(page, PART_SECTION);
}
