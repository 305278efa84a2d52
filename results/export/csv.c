#include "results/export/csv.h"

#include <string.h>

#include "results/columns.h"
#include "results/render/escape.h"
#include "results/verdict.h"

void csv_field(FILE *out, const char *text)
{
    static Escapes escapes = {['"'] = "\"\"", ['\n'] = "\n"};
    char first = text[strspn(text, " \t\n")];
    bool formula = first && strchr("=+-@", first);

    /* In some countries a spreadsheet splits fields at semicolons. */
    bool quoted = strpbrk(text, ",;\"\n");
    if (quoted)
        fputc('"', out);
    if (formula)
        fputc('\'', out);
    escape_write(out, escapes, text);
    if (quoted)
        fputc('"', out);
}

/* `keys` ends with NULL. The object is released. */
static bool print_row(FILE *out, const char *const *keys, json_t *object, const Run *run,
                      Error *error)
{
    object = json_with_key(json_flattened(object), "run", json_nonzero(run->header.id));
    if (!object)
        return FAIL(error, "out of memory while writing CSV");
    for (; *keys; keys++) {
        const json_t *value = json_object_get(object, *keys);
        if (json_is_string(value))
            csv_field(out, json_string_value(value));
        else if (json_is_integer(value))
            fprintf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        else if (json_is_real(value))
            fprintf(out, "%.6g", json_real_value(value));
        fputc(keys[1] ? ',' : '\n', out);
    }
    json_decref(object);
    return true;
}

static void print_headings(FILE *out, const char *const *keys)
{
    for (; *keys; keys++)
        fprintf(out, "%s%c", *keys, keys[1] ? ',' : '\n');
}

bool csv_timings(FILE *out, const Run *run, Error *error)
{
    static const char *const keys[] = {
        "run",    "game",    "strategy", "workload", "order", "max",       "timer",      "ns",
        "ns_low", "ns_high", "ns_min",   "rank",     "ratio", "ratio_low", "ratio_high", NULL};
    print_headings(out, keys);
    FOR_EACH (row, &run->timings)
        if (!print_row(out, keys, row_object(timing_columns, row), run, error))
            return false;
    return true;
}

bool csv_verifications(FILE *out, const Run *run, Error *error)
{
    static const char *const keys[] = {"run",     "game",     "problem", "strategy", "status",
                                       "method",  "cases",    "checks",  "failures", "reason",
                                       "input",   "expected", "actual",  "entry",    "submission",
                                       "finding", "options",  "sides",   NULL};
    print_headings(out, keys);
    FOR_EACH (row, &run->verifications)
        if (!print_row(out, keys, row_object(verification_columns, row), run, error))
            return false;
    return true;
}

void csv_submissions(FILE *out, const Run *run)
{
    ProblemColumns problems = problem_columns(&run->verifications);
    fputs("submission,verdict", out);
    for (const char *const *problem = problems.names; *problem; problem++)
        fprintf(out, ",%s", *problem);
    fputs(",headline\n", out);
    for (SubmissionRows rows = {0}; next_submission(&run->verifications, &rows);) {
        csv_field(out, rows.items->submission);
        fprintf(out, ",%s,", standing_names[submission_standing(rows)]);
        for (const char *const *problem = problems.names; *problem; problem++) {
            Status status = submission_status(rows, *problem);
            fprintf(out, "%s,", status ? status_names[status] : "");
        }
        /* This table has no notes, so it is here that a teacher learns why nothing was checked. */
        Sentence headline = submission_headline(&run->header, rows);
        const char *reason = rows.items->reason;
        if (submission_standing(rows) == STANDING_SKIPPED)
            TEXT_APPEND(headline.text, ": %.*s", (int)strcspn(reason, "\n"), reason);
        csv_field(out, headline.text);
        fputc('\n', out);
    }
}
