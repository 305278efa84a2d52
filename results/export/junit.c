#include "results/export/junit.h"

#include "results/render/escape.h"
#include "results/verdict.h"

static void put_text(FILE *out, const char *text)
{
    static Escapes escapes = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\n'] = "&#10;"};
    escape_write(out, escapes, text);
}

static void put_attribute(FILE *out, const char *name, const char *value)
{
    fprintf(out, " %s=\"", name);
    put_text(out, value);
    fputc('"', out);
}

/* Ends the tag of a suite, or of them all. */
static void put_counts(FILE *out, const Verifications *rows)
{
    StatusCounts tally = verifications_tally(rows, NULL);
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n", rows->count,
            tally.counts[STATUS_FAIL], tally.counts[STATUS_ERROR], tally.counts[STATUS_SKIPPED]);
}

static Sentence details_of(const Verification *row)
{
    Sentence details;
    TEXT_SET(details.text, "%s%s%s", status_names[row->status], *row->reason ? ": " : "",
             row->reason);
    if (row->counterexample.kind != INPUT_NONE)
        TEXT_APPEND(details.text, "\nInput: %s",
                    input_spell(row->game.shape, &row->counterexample).text);
    if (*row->expected)
        TEXT_APPEND(details.text, "\nExpected: %s", row->expected);
    if (*row->actual)
        TEXT_APPEND(details.text, "\nActual: %s", row->actual);
    return details;
}

/* JUnit has no word for `unproved`. No fault was found, so the case succeeds, and says the rest. */
static void put_case(FILE *out, const char *suite, const Verification *row)
{
    static const char *const elements[STATUS_UNPROVED + 1] = {
        [STATUS_FAIL] = "failure", [STATUS_ERROR] = "error", [STATUS_SKIPPED] = "skipped"};
    Sentence name;
    if (*row->submission)
        name = row_name(row);
    else
        TEXT_SET(name.text, "%s on %s", row->strategy, row->game.name);
    if (*row->entry)
        TEXT_APPEND(name.text, " (%s)", row->problem);
    fputs("    <testcase", out);
    put_attribute(out, "classname", suite);
    put_attribute(out, "name", name.text);
    const char *element = elements[row->status] ? elements[row->status] : "system-out";
    fprintf(out, " time=\"0\">\n      <%s", element);
    if (elements[row->status]) {
        TEXT_SET(name.text, "%.*s", (int)strcspn(row->reason, "\n"), row->reason);
        put_attribute(out, "message", name.text);
    }
    if (status_is_fault(row->status))
        put_attribute(out, "type", finding_names[row->finding]);
    fputc('>', out);
    put_text(out, details_of(row).text);
    fprintf(out, "</%s>\n    </testcase>\n", element);
}

static void put_suite(FILE *out, const Run *run, SubmissionRows rows)
{
    bool is_submission = *rows.items->submission;
    const char *name = is_submission ? rows.items->submission : "strategies";
    fputs("  <testsuite", out);
    put_attribute(out, "name", name);
    put_counts(out, &rows);
    FOR_EACH (row, &rows)
        put_case(out, name, row);
    if (is_submission) {
        fputs("    <system-out>", out);
        put_text(out, submission_headline(&run->header, rows).text);
        fputs("</system-out>\n", out);
    }
    fputs("  </testsuite>\n", out);
}

void junit_print(FILE *out, const Run *run)
{
    Verification *rows = run->verifications.items;
    size_t count = run->verifications.count;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"everyply\"", out);
    put_counts(out, &run->verifications);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(rows[end].submission, rows[first].submission) == 0)
            end++;
        put_suite(out, run, (SubmissionRows){.items = rows + first, .count = end - first});
    }
    fputs("</testsuites>\n", out);
}
