#include <string.h>

#include "core/notation/spelling.h"
#include "results/text/run.h"

enum { WIDEST_NAME = 34 };

static bool same_table(const Verification *a, const Verification *b)
{
    return game_equal(&a->game, &b->game) && a->problem == b->problem;
}

static Word cases_text(const Verification *row)
{
    if (row->status == STATUS_SKIPPED || row->status == STATUS_ERROR)
        return word("-");
    return row->cases == UNCOUNTED ? word("all") : count_grouped(row->cases);
}

static Ink status_ink(Status status)
{
    return status == STATUS_PASS                             ? INK_GOOD
           : status == STATUS_FAIL || status == STATUS_ERROR ? INK_BAD
                                                             : INK_WARNING;
}

static void print_table(const Pen *pen, const Verification *first, const Verification *end)
{
    int name = (int)strlen("strategy");
    int cases = (int)strlen("cases");
    int checks = (int)strlen("checks");
    for (const Verification *row = first; row < end; row++) {
        if (same_table(first, row)) {
            name = MAX(name, MIN(text_width(row->strategy), WIDEST_NAME));
            cases = MAX(cases, text_width(cases_text(row).text));
            checks = MAX(checks, text_width(count_grouped(row->checks).text));
        }
    }
    name = MAX(8, MIN(name, PAGE_WIDTH - 24 - cases - checks));
    pen_print(pen, INK_FAINT, "  %-*s  status    method  %*s  %*s\n", name, "strategy", cases,
              "cases", checks, "checks");
    for (const Verification *row = first; row < end; row++) {
        if (!same_table(first, row))
            continue;
        pen_print(pen, INK_PLAIN, "  ");
        pen_cell(pen, INK_PLAIN, row->strategy, name + 2);
        if (text_width(row->strategy) > name)
            pen_print(pen, INK_PLAIN, "\n%*s", name + 4, "");
        bool ran = row->status != STATUS_SKIPPED && row->status != STATUS_ERROR;
        pen_cell(pen, status_ink(row->status), status_names[row->status], ran ? 10 : 0);
        if (ran)
            pen_print(pen, INK_PLAIN, "%-6s  %*s  %*s", method_names[row->method], cases,
                      cases_text(row).text, checks, count_grouped(row->checks).text);
        pen_print(pen, INK_PLAIN, "\n");
    }
}

static bool same_note(const Verification *a, const Verification *b)
{
    return same_table(a, b) && a->status == b->status && strcmp(a->reason, b->reason) == 0 &&
           a->counterexample.kind == INPUT_NONE && b->counterexample.kind == INPUT_NONE;
}

static void print_counterexample(const Pen *pen, const Verification *row)
{
    const char *title = row->status == STATUS_FAIL ? "Shortest counterexample" : "On the input";
    pen_print(pen, INK_PLAIN, "    %s:\n      %s\n", title,
              input_spell(row->game.shape, &row->counterexample).text);
    pen_input(pen, row->game.shape, &row->counterexample, 6);
    if (*row->expected)
        pen_paragraph(pen, INK_PLAIN, "    Expected: ", row->expected);
    if (*row->actual)
        pen_paragraph(pen, INK_PLAIN, "    Actual:   ", row->actual);
}

/* Strategies with the same thing to say share one note, under the first of them. */
static void print_note(const Pen *pen, const Verification *first, const Verification *row,
                       const Verification *end)
{
    for (const Verification *earlier = first; earlier < row; earlier++)
        if (same_note(earlier, row))
            return;
    char title[4 * NAME_SIZE];
    TEXT_SET(title, "%s", row->strategy);
    for (const Verification *later = row + 1; later < end; later++)
        if (same_note(row, later))
            TEXT_APPEND(title, ", %s", later->strategy);
    TEXT_APPEND(title, ": %s", status_names[row->status]);
    pen_print(pen, INK_PLAIN, "\n");
    pen_paragraph(pen, status_ink(row->status), "  ", title);
    pen_paragraph(pen, INK_PLAIN, "    ", row->reason);
    if (row->counterexample.kind != INPUT_NONE)
        print_counterexample(pen, row);
}

void text_verifications(const Pen *pen, const Verifications *verifications)
{
    FOR_EACH (first, verifications) {
        const Verification *end = verifications->items + verifications->count;
        const Verification *earlier = verifications->items;
        while (!same_table(earlier, first))
            earlier++;
        if (earlier != first)
            continue;
        bool usual = first->problem == PROBLEM_MOVES || first->problem == PROBLEM_COINS;
        pen_print(pen, INK_BOLD, "\nVerification: %s%s%s\n", first->game.name, usual ? "" : ", ",
                  usual ? "" : problem_names[first->problem]);
        print_table(pen, first, end);
        for (const Verification *row = first; row < end; row++)
            if (same_table(first, row) && *row->reason)
                print_note(pen, first, row, end);
    }
}
