#include "results/export/csv.h"

#include <inttypes.h>
#include <string.h>

#include "core/game/spelling.h"
#include "results/render/escape.h"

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

/* `fields` ends with NULL. */
static void print_row(FILE *out, const char *const *fields)
{
    for (; *fields; fields++) {
        csv_field(out, *fields);
        fputc(fields[1] ? ',' : '\n', out);
    }
}

static ShortText nonzero(int64_t number)
{
    return number ? short_text("%" PRId64, number) : (ShortText){""};
}

static ShortText figure(double value)
{
    return value > 0 ? short_text("%.6g", value) : (ShortText){""};
}

void csv_timings(FILE *out, const Run *run)
{
    fputs("run,game,strategy,workload,order,max,timer,ns,ns_low,ns_high,ns_min,rank,"
          "ratio,ratio_low,ratio_high\n",
          out);
    FOR_EACH (row, &run->timings)
        print_row(out,
                  (const char *const[]){nonzero(run->header.id).text, row->game.name, row->strategy,
                                        workload_names[row->workload], order_names[row->order],
                                        nonzero(row->max).text, row->timer, figure(row->ns).text,
                                        figure(row->ns_low).text, figure(row->ns_high).text,
                                        figure(row->ns_min).text, nonzero(row->rank).text,
                                        figure(row->ratio.median).text, figure(row->ratio.low).text,
                                        figure(row->ratio.high).text, NULL});
}

void csv_verifications(FILE *out, const Run *run)
{
    fputs("run,game,problem,strategy,status,method,cases,checks,failures,reason,input,expected,"
          "actual,entry\n",
          out);
    FOR_EACH (row, &run->verifications) {
        ShortText cases = row->cases == UNCOUNTED ? (ShortText){""} : count_text(row->cases);
        Spelling input = input_spell(row->game.shape, &row->counterexample);
        print_row(out, (const char *const[]){
                           nonzero(run->header.id).text, row->game.name, row->problem,
                           row->strategy, status_names[row->status], method_names[row->method],
                           cases.text, count_text(row->checks).text, count_text(row->failures).text,
                           row->reason, input.text, row->expected, row->actual, row->entry, NULL});
    }
}
