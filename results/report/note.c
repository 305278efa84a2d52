/* A note: one verdict, with its reason and its counterexample. */
#include "results/report/sections.h"

static const char *counterexample_title(const Verification *row)
{
    if (row->status != STATUS_FAIL)
        return "On the input";
    if (strstr(row->reason, CAN_BE_BEATEN) == row->reason)
        return "A game that it loses";
    bool shortest = row->method != METHOD_SAMPLE && !strstr(row->reason, WRONG_ONLY_AGAIN);
    return shortest ? "Shortest counterexample" : "Counterexample";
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

/* Prose may be folded and re-spaced, which would turn a board that is spelt with spaces into
 * another board. */
static void put_line(const Page *page, const char *start, int length)
{
    Sentence line;
    TEXT_SET(line.text, "%.*s", length, start);
    const char *board = strstr(line.text, ": [\"");
    page_put(page, PART_PARAGRAPH, "%.*s", board ? (int)(board + 1 - line.text) : length,
             line.text);
    if (board)
        page->markup->verbatim(page, board + 2);
}

const char *reason_options(const char *reason)
{
    const char *indented = strstr(reason, "\n ");
    const char *start = indented ? memrchr(reason, '\n', (size_t)(indented - reason)) : NULL;
    return start ? start : strchr(reason, '\0');
}

void report_note(const Page *page, const Verification *row, const char *name, const char *details)
{
    const char *status = status_names[row->status];
    const char *rest = strchrnul(details, '\n');
    Sentence verdict;
    TEXT_SET(verdict.text, "%s%.*s", *details ? ": " : "", (int)(rest - details), details);
    page_open_styled(page, PART_NOTE, status);
    page_open(page, PART_PARAGRAPH);
    page_put(page, PART_BADGE, "%s", status);
    page_put(page, PART_NAME, "%s", name);
    page_text(page, verdict.text);
    page_close(page, PART_PARAGRAPH);
    /* In an error, the lines after the first are quoted output, as of a compiler. */
    if (row->status == STATUS_ERROR && *rest && rest[1])
        page->markup->verbatim(page, rest + 1);
    if (row->status == STATUS_ERROR)
        rest = strchr(rest, '\0');
    for (const char *end = *rest ? reason_options(details) : rest; rest < end;
         rest = strchrnul(rest + 1, '\n'))
        put_line(page, rest + 1, (int)strcspn(rest + 1, "\n"));
    if (row->counterexample.kind != INPUT_NONE)
        put_counterexample(page, row);
    if (*rest) {
        const char *options = strchr(rest + 1, '\n');
        put_line(page, rest + 1, (int)(options - rest - 1));
        page->markup->verbatim(page, options + 1);
    }
    page_close(page, PART_NOTE);
}

void report_board_key(const Page *page, const Verifications *rows)
{
    bool any = false;
    FOR_EACH (row, rows)
        any |= row->counterexample.kind == INPUT_MOVES;
    if (any)
        page_put(page, PART_ASIDE,
                 "%sA plays X and B plays O, and Pending means that the game is not over. On a "
                 "board the numbers give the order of the moves, each of which is [row,column].",
                 page->markup->is_brief ? "\n" : "");
}
