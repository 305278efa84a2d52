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

static void print_value(FILE *out, const json_t *value)
{
    if (json_is_string(value))
        csv_field(out, json_string_value(value));
    else if (json_is_integer(value))
        fprintf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        fprintf(out, "%.6g", json_real_value(value));
}

static bool print_records(FILE *out, const Run *run, CsvTable table, Error *error)
{
    bool timings = table == TABLE_TIMINGS;
    const Column *columns = timings ? timing_columns : verification_columns;
    fputs("run", out);
    for (const Column *column = columns; column->name; column++)
        fprintf(out, ",%s", column->name);
    for (size_t i = 0; i < (timings ? run->timings.count : run->verifications.count); i++) {
        const void *row = timings ? (void *)&run->timings.items[i] : &run->verifications.items[i];
        json_t *object = json_flattened(row_object(columns, row));
        if (!object)
            return FAIL(error, "out of memory while writing CSV");
        fprintf(out, "\n%s", run->header.id ? count_text((Count)run->header.id).text : "");
        for (const Column *column = columns; column->name; column++) {
            fputc(',', out);
            print_value(out, json_object_get(object, column->name));
        }
        json_decref(object);
    }
    fputc('\n', out);
    return true;
}

static void print_submissions(FILE *out, const Run *run)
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

bool csv_print(FILE *out, const Run *run, CsvTable table, Error *error)
{
    if (table != TABLE_SUBMISSIONS)
        return print_records(out, run, table, error);
    print_submissions(out, run);
    return true;
}
