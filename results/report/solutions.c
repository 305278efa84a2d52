/* Users' solutions: who passed, and then why each of the others did not. A solution is a file or a
 * command, and has a row for each function that was checked. */
#include "results/report/sections.h"

static bool same_solution(const Verification *a, const Verification *b)
{
    return strcmp(a->strategy, b->strategy) == 0;
}

/* Tells whether `row` is the first of a solution that belongs in the group. A solution has passed
 * only if all its rows have; otherwise it is in the first group that one of them is in. */
static bool leads_solution(const Verifications *all, const Verification *row, size_t group)
{
    bool has[STATUS_UNPROVED + 1] = {false};
    FOR_EACH (other, all) {
        if (!same_solution(other, row))
            continue;
        if (other < row)
            return false;
        has[other->status] = true;
    }
    for (size_t i = 1; i < STATUS_GROUPS; i++)
        if (has[status_groups[i].status])
            return i == group;
    return group == 0;
}

static size_t group_size(const Verifications *all, size_t group)
{
    size_t count = 0;
    FOR_EACH (row, all)
        count += leads_solution(all, row, group);
    return count;
}

size_t solutions_count(const Verifications *solutions)
{
    size_t count = 0;
    for (size_t group = 0; group < STATUS_GROUPS; group++)
        count += group_size(solutions, group);
    return count;
}

Sentence solutions_tally(const Verifications *solutions)
{
    size_t total = solutions_count(solutions);
    Sentence tally = {""};
    if (total > 1)
        TEXT_SET(tally.text, "%zu of %zu solutions passed", group_size(solutions, 0), total);
    for (size_t group = 0; group < STATUS_GROUPS; group++) {
        size_t count = group_size(solutions, group);
        if (count && total == 1)
            TEXT_SET(tally.text, "The solution %s", status_groups[group].outcome);
        else if (count && group > 0)
            TEXT_APPEND(tally.text, "; %zu %s", count, status_groups[group].outcome);
    }
    TEXT_APPEND(tally.text, ".");
    return tally;
}

/* Measures the folder that holds every solution, with its last slash. */
static size_t shared_folder(const Verifications *all)
{
    const char *first = all->items->strategy;
    size_t length = strlen(first);
    FOR_EACH (row, all)
        while (length && (first[length - 1] != '/' || strncmp(first, row->strategy, length) != 0))
            length--;
    return length;
}

static ShortText anchor_of(const Verifications *all, const Verification *first)
{
    return short_text("solution%td", first - all->items + 1);
}

static void put_overview(Page *page, const Verifications *all)
{
    size_t folder = shared_folder(all);
    Sentence heading;
    TEXT_SET(heading.text, "Solution%s%.*s", folder ? " in " : "", (int)folder,
             all->items->strategy);
    page_open_styled(page, PART_CARD, "roster");
    page_table(page, 2, HEADINGS("Status", heading.text));
    page_row_end(page);
    for (size_t group = 0; group < STATUS_GROUPS; group++) {
        const char *status = status_names[status_groups[group].status];
        FOR_EACH (row, all) {
            if (!leads_solution(all, row, group))
                continue;
            page_cell(page, short_text("status %s", status).text, status);
            page_link_cell(page, anchor_of(all, row).text, row->strategy + folder);
            page_row_end(page);
        }
    }
    page_close(page, PART_TABLE);
    page_close(page, PART_CARD);
}

/* A solution that is alone has its name in the heading, so its notes name only its functions. */
static Sentence note_name(const Verification *row, bool alone)
{
    Sentence name;
    if (alone && *row->entry)
        TEXT_SET(name.text, "%s", row->entry);
    else if (*row->entry)
        TEXT_SET(name.text, "%s (%s)", row->strategy, row->entry);
    else
        TEXT_SET(name.text, "%s", row->strategy);
    Game usual = game_tictactoe();
    if (!game_equal(&row->game, &usual) && strcmp(row->game.name, "coins") != 0)
        TEXT_APPEND(name.text, " on %s", row->game.name);
    return name;
}

static bool reason_is_verdict(const Verification *row)
{
    const char *reason = row->reason;
    return row->status != STATUS_PASS || text_skip(&reason, RIGHT_ON) ||
           text_skip(&reason, CANNOT_BE_BEATEN);
}

static void put_solution(const Page *page, const Verifications *all, const Verification *first,
                         bool alone)
{
    page_open_styled(page, PART_ANCHOR, anchor_of(all, first).text);
    FOR_EACH (row, all) {
        if (!same_solution(row, first))
            continue;
        /* In a terminal a class's passes are kept short, so that its failures stay in view. */
        bool shorten = page->markup->is_brief && !alone && row->status == STATUS_PASS;
        if (shorten && !*row->reason)
            continue;
        Sentence details = {""};
        if (!reason_is_verdict(row))
            TEXT_SET(details.text, "right on all %s cases of %s%s",
                     row->cases == UNCOUNTED ? "legal" : count_grouped(row->cases).text,
                     verification_title(row).text, *row->reason ? "\n" : "");
        const char *end = shorten ? reason_options(row->reason) : strchr(row->reason, '\0');
        TEXT_APPEND(details.text, "%.*s", (int)(end - row->reason), row->reason);
        report_note(page, row, note_name(row, alone).text, details.text);
    }
    page_close(page, PART_ANCHOR);
}

void report_solutions(Page *page, const Verifications *solutions)
{
    if (!solutions->count)
        return;
    bool alone = solutions_count(solutions) == 1;
    bool brief = page->markup->is_brief;
    page_open(page, PART_SECTION);
    page_put(page, PART_HEADING, "%s", alone ? solutions->items->strategy : "Solutions");
    if (brief)
        page_put(page, PART_PARAGRAPH, "%s", solutions_tally(solutions).text);
    if (!alone)
        put_overview(page, solutions);
    if (!brief)
        report_board_key(page, solutions);
    for (size_t i = 1; i <= STATUS_GROUPS; i++) /* Those that passed come last here. */
        FOR_EACH (row, solutions)
            if (leads_solution(solutions, row, i % STATUS_GROUPS))
                put_solution(page, solutions, row, alone);
    if (brief)
        report_board_key(page, solutions);
    page_close(page, PART_SECTION);
}
