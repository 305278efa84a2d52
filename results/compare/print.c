#include "results/compare/compare.h"

#include <inttypes.h>
#include <string.h>

#include "results/export/json.h"
#include "results/report/format.h"

enum { NAME_WIDTH = 16 };

static const char *const verdict_names[] = {"same", "faster", "slower", "inconclusive"};

static const Timing *either(const TimingChange *change)
{
    return change->after ? change->after : change->before;
}

static void print_run(const TextWriter *writer, const char *role, const RunHeader *run)
{
    write_text(writer, STYLE_BOLD, "%-7s run %" PRId64, role, run->id);
    write_text(writer, STYLE_PLAIN, ", %s%s, %s%s", run->command, run->quick ? " --quick" : "",
               run->started, *run->label ? ", " : "");
    write_cell(writer, STYLE_PLAIN, run->label, 0);
    write_text(writer, STYLE_PLAIN, "\n");
}

static void print_difference(const TextWriter *writer, const char *what, const char *before,
                             const char *after)
{
    if (strcmp(before, after) == 0)
        return;
    write_text(writer, STYLE_WARNING, "\nThe %s changed:\n", what);
    write_paragraph(writer, STYLE_PLAIN, "  from ", before);
    write_paragraph(writer, STYLE_PLAIN, "  to   ", after);
}

static void print_timing(const TextWriter *writer, const TimingChange *change)
{
    static const TextStyle styles[] = {STYLE_PLAIN, STYLE_GOOD, STYLE_BAD, STYLE_WARNING};
    const Timing *timing = either(change);
    write_text(writer, STYLE_PLAIN, "  ");
    write_cell(writer, STYLE_PLAIN, timing->strategy, NAME_WIDTH);
    if (text_width(timing->strategy) > NAME_WIDTH)
        write_text(writer, STYLE_PLAIN, "\n%*s", NAME_WIDTH + 2, "");
    write_text(writer, STYLE_PLAIN, " %-9s %-8s %9s %9s %6.2fx  ", workload_names[timing->workload],
               order_names[timing->order], figure_text(change->ns_before).text,
               figure_text(change->ns_after).text, change->ratio);
    write_cell(writer, styles[change->verdict], verdict_names[change->verdict], 0);
    write_text(writer, STYLE_PLAIN, "\n");
}

static bool is_matched(const TimingChange *change)
{
    return change->before && change->after;
}

/* Rows that only one run has would bury the rest, so the summary just counts them. */
static void print_timings(const TextWriter *writer, const Comparison *comparison)
{
    const Game *game = NULL;
    FOR_EACH (change, &comparison->timings) {
        if (!is_matched(change))
            continue;
        if (!game || !game_equal(game, &change->after->game)) {
            game = &change->after->game;
            write_text(writer, STYLE_BOLD, "\nSpeed: %s\n", game->name);
            write_text(writer, STYLE_FAINT,
                       "  %-*s workload  order    ns before  ns after   ratio  verdict\n",
                       NAME_WIDTH, "strategy");
        }
        print_timing(writer, change);
    }
    if (game)
        write_text(writer, STYLE_FAINT,
                   "\n  The times are from two processes in which the machine ran alike, or else\n"
                   "  from each run's second fastest.\n");
}

static void print_statuses(const TextWriter *writer, const Comparison *comparison)
{
    if (comparison->statuses.count)
        write_text(writer, STYLE_BOLD, "\nVerifications that changed\n");
    FOR_EACH (change, &comparison->statuses) {
        char line[3 * NAME_SIZE];
        TEXT_SET(line, "%s on %s: was %s, now %s",
                 verification_name(&comparison->after->verifications, change->after).text,
                 verification_title(change->after).text,
                 change->before ? status_names[change->before->status] : "not checked",
                 status_names[change->after->status]);
        write_paragraph(writer, change->is_new_failure ? STYLE_BAD : STYLE_PLAIN, "  ", line);
    }
}

static void print_reasons(const TextWriter *writer, const Comparison *comparison)
{
    FOR_EACH (change, &comparison->timings) {
        size_t sharing = 0;
        bool first = change->reason;
        FOR_EACH (other, &comparison->timings) {
            if (first && other->reason && strcmp(other->reason, change->reason) == 0) {
                first = other >= change;
                sharing++;
            }
        }
        char line[256];
        TEXT_SET(line, "%zu inconclusive: %s.", sharing, first ? change->reason : "");
        if (first)
            write_paragraph(writer, STYLE_PLAIN, "- ", line);
    }
}

static void print_summary(const TextWriter *writer, const Comparison *comparison)
{
    const size_t *verdicts = comparison->verdicts;
    char line[256];
    write_text(writer, STYLE_BOLD, "\nFindings\n");
    TEXT_SET(line, "%zu slower, %zu faster and %zu the same, counting changes of over %g%%.",
             verdicts[VERDICT_SLOWER], verdicts[VERDICT_FASTER], verdicts[VERDICT_SAME],
             100 * comparison->threshold);
    if (verdicts[VERDICT_INCONCLUSIVE] < comparison->timings.count)
        write_paragraph(writer, verdicts[VERDICT_SLOWER] ? STYLE_BAD : STYLE_PLAIN, "- ", line);
    print_reasons(writer, comparison);
    TEXT_SET(line, "%zu new failure%s; the runs have %zu verification%s in common.",
             comparison->new_failures, plural(comparison->new_failures),
             comparison->shared_verifications, plural(comparison->shared_verifications));
    write_paragraph(writer, comparison->new_failures ? STYLE_BAD : STYLE_PLAIN, "- ", line);
}

void comparison_print_text(const TextWriter *writer, const Comparison *comparison)
{
    const Machine *before = &comparison->before->header.machine;
    const Machine *after = &comparison->after->header.machine;
    print_run(writer, "Before:", &comparison->before->header);
    print_run(writer, "After:", &comparison->after->header);
    print_difference(writer, "CPU", before->cpu, after->cpu);
    print_difference(writer, "vector code", before->vectors, after->vectors);
    print_difference(writer, "compiler", before->compiler, after->compiler);
    print_difference(writer, "flags", before->flags, after->flags);
    print_difference(writer, "version of everyply", before->version, after->version);
    print_timings(writer, comparison);
    print_statuses(writer, comparison);
    print_summary(writer, comparison);
}

static json_t *timing_object(const TimingChange *change)
{
    const Timing *timing = either(change);
    return json_pack("{ss so ss ss so ss ss?}",                                            //
                     "game", timing->game.name,                                            //
                     "strategy", json_text(timing->strategy),                              //
                     "workload", workload_names[timing->workload],                         //
                     "order", order_names[timing->order],                                  //
                     "ratio", is_matched(change) ? json_real(change->ratio) : json_null(), //
                     "verdict", verdict_names[change->verdict],                            //
                     "reason", change->reason);
}

static json_t *status_object(const StatusChange *change)
{
    return json_pack("{ss ss so so ss? ss}",                                                 //
                     "game", change->after->game.name,                                       //
                     "problem", change->after->problem,                                      //
                     "strategy", json_text(change->after->strategy),                         //
                     "entry", json_text(change->after->entry),                               //
                     "before", change->before ? status_names[change->before->status] : NULL, //
                     "after", status_names[change->after->status]);
}

bool comparison_print_json(FILE *out, const Comparison *comparison, Error *error)
{
    JsonWriter writer = {.out = out};
    json_begin_array(&writer, "runs");
    json_write_element(&writer, row_object(run_columns, &comparison->before->header));
    json_write_element(&writer, row_object(run_columns, &comparison->after->header));
    json_begin_array(&writer, "comparisons");
    FOR_EACH (change, &comparison->timings)
        json_write_element(&writer, timing_object(change));
    json_begin_array(&writer, "status_changes");
    FOR_EACH (change, &comparison->statuses)
        json_write_element(&writer, status_object(change));
    return json_end(&writer, error);
}
