#include "results/compare/print.h"

#include <inttypes.h>
#include <string.h>

#include "results/export/json.h"
#include "results/report/findings.h"

enum { NAME_WIDTH = 16 };

static const char *const verdict_names[] = {"same", "faster", "slower", "inconclusive"};

static const Timing *either(const TimingChange *change)
{
    return change->after ? change->after : change->before;
}

static void print_run(const Pen *pen, const char *role, const RunHeader *run)
{
    pen_print(pen, INK_BOLD, "%-7s run %" PRId64, role, run->id);
    pen_print(pen, INK_PLAIN, ", %s%s, %s%s", run->command, run->quick ? " --quick" : "",
              run->started, *run->label ? ", " : "");
    pen_cell(pen, INK_PLAIN, run->label, 0);
    pen_print(pen, INK_PLAIN, "\n");
}

static void print_difference(const Pen *pen, const char *what, const char *before,
                             const char *after)
{
    if (strcmp(before, after) == 0)
        return;
    pen_print(pen, INK_WARNING, "\nThe %s changed:\n", what);
    pen_paragraph(pen, INK_PLAIN, "  from ", before);
    pen_paragraph(pen, INK_PLAIN, "  to   ", after);
}

static void print_timing(const Pen *pen, const TimingChange *change)
{
    static const Ink inks[] = {INK_PLAIN, INK_GOOD, INK_BAD, INK_WARNING};
    const Timing *timing = either(change);
    pen_print(pen, INK_PLAIN, "  ");
    pen_cell(pen, INK_PLAIN, timing->strategy, NAME_WIDTH);
    if (text_width(timing->strategy) > NAME_WIDTH)
        pen_print(pen, INK_PLAIN, "\n%*s", NAME_WIDTH + 2, "");
    pen_print(pen, INK_PLAIN, " %-9s %-8s %9s %9s %6.2fx  ", workload_names[timing->workload],
              order_names[timing->order], figure_text(change->ns_before).text,
              figure_text(change->ns_after).text, change->ratio);
    pen_cell(pen, inks[change->verdict], verdict_names[change->verdict], 0);
    pen_print(pen, INK_PLAIN, "\n");
}

static bool is_matched(const TimingChange *change)
{
    return change->before && change->after;
}

/* Rows that only one run has would bury the rest, so the summary just counts them. */
static void print_timings(const Pen *pen, const Comparison *comparison)
{
    const Game *game = NULL;
    FOR_EACH (change, &comparison->timings) {
        if (!is_matched(change))
            continue;
        if (!game || !game_equal(game, &change->after->game)) {
            game = &change->after->game;
            pen_print(pen, INK_BOLD, "\nSpeed: %s\n", game->name);
            pen_print(pen, INK_FAINT,
                      "  %-*s workload  order    ns before  ns after   ratio  verdict\n",
                      NAME_WIDTH, "strategy");
        }
        print_timing(pen, change);
    }
    if (game)
        pen_print(pen, INK_FAINT, "\n  Each time is that of the run's second fastest process.\n");
}

static void print_statuses(const Pen *pen, const Comparison *comparison)
{
    if (comparison->statuses.count)
        pen_print(pen, INK_BOLD, "\nVerifications that changed\n");
    FOR_EACH (change, &comparison->statuses) {
        char line[2 * NAME_SIZE];
        TEXT_SET(line, "%s on %s: was %s, now %s", change->after->strategy,
                 change->after->game.name,
                 change->before ? status_names[change->before->status] : "not checked",
                 status_names[change->after->status]);
        pen_paragraph(pen, change->is_new_failure ? INK_BAD : INK_PLAIN, "  ", line);
    }
}

static void print_reasons(const Pen *pen, const Comparison *comparison)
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
            pen_paragraph(pen, INK_PLAIN, "- ", line);
    }
}

static void print_summary(const Pen *pen, const Comparison *comparison)
{
    const size_t *verdicts = comparison->verdicts;
    char line[256];
    pen_print(pen, INK_BOLD, "\nFindings\n");
    TEXT_SET(line, "%zu slower, %zu faster and %zu the same, counting changes of over %g%%.",
             verdicts[VERDICT_SLOWER], verdicts[VERDICT_FASTER], verdicts[VERDICT_SAME],
             100 * comparison->threshold);
    if (verdicts[VERDICT_INCONCLUSIVE] < comparison->timings.count)
        pen_paragraph(pen, verdicts[VERDICT_SLOWER] ? INK_BAD : INK_PLAIN, "- ", line);
    print_reasons(pen, comparison);
    TEXT_SET(line, "%zu new failure%s; the runs have %zu verification%s in common.",
             comparison->new_failures, plural(comparison->new_failures),
             comparison->shared_verifications, plural(comparison->shared_verifications));
    pen_paragraph(pen, comparison->new_failures ? INK_BAD : INK_PLAIN, "- ", line);
}

void comparison_print_text(const Pen *pen, const Comparison *comparison)
{
    const Machine *before = &comparison->before->header.machine;
    const Machine *after = &comparison->after->header.machine;
    print_run(pen, "Before:", &comparison->before->header);
    print_run(pen, "After:", &comparison->after->header);
    print_difference(pen, "CPU", before->cpu, after->cpu);
    print_difference(pen, "vector code", before->vectors, after->vectors);
    print_difference(pen, "compiler", before->compiler, after->compiler);
    print_difference(pen, "flags", before->flags, after->flags);
    print_difference(pen, "version of everyply", before->version, after->version);
    print_timings(pen, comparison);
    print_statuses(pen, comparison);
    print_summary(pen, comparison);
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
    return json_pack("{ss so ss? ss}",                                                       //
                     "game", change->after->game.name,                                       //
                     "strategy", json_text(change->after->strategy),                         //
                     "before", change->before ? status_names[change->before->status] : NULL, //
                     "after", status_names[change->after->status]);
}

bool comparison_print_json(FILE *out, const Comparison *comparison, Error *error)
{
    json_t *timings = json_array();
    json_t *statuses = json_array();
    FOR_EACH (change, &comparison->timings)
        timings = json_with(timings, timing_object(change));
    FOR_EACH (change, &comparison->statuses)
        statuses = json_with(statuses, status_object(change));
    return json_print(out,
                      json_pack("{s[oo] so so}", "runs",
                                json_run_header(&comparison->before->header),
                                json_run_header(&comparison->after->header), "comparisons", timings,
                                "status_changes", statuses),
                      error);
}
