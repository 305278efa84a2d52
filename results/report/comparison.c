#include "results/report/report.h"

#include <inttypes.h>
#include <string.h>

#include "results/export/json.h"
#include "results/format.h"

static const char *const verdict_names[] = {"same", "faster", "slower", "inconclusive"};

static bool is_matched(const TimingChange *change)
{
    return change->before && change->after;
}

static void put_run(const Page *page, const char *role, const RunHeader *run)
{
    page_put(page, PART_TITLE, "%-7s run %" PRId64 ", %s%s, %s%s%s", role, run->id, run->command,
             run->quick ? " --quick" : "", run->started, *run->label ? ", " : "", run->label);
}

static void put_difference(const Page *page, const char *what, const char *before,
                           const char *after)
{
    if (strcmp(before, after) == 0)
        return;
    page_open_styled(page, PART_NOTE, "caveat");
    page_put(page, PART_PARAGRAPH, "The %s changed:", what);
    page_open(page, PART_FACTS);
    page_fact(page, "From", before);
    page_fact(page, "To", after);
    page_close(page, PART_FACTS);
    page_close(page, PART_NOTE);
}

static void put_timing(Page *page, const TimingChange *change)
{
    static const char *const styles[] = {"", "pass", "fault", "caveat"};
    const Timing *timing = change->after;
    page_cell(page, "name", timing->strategy);
    page_cell(page, "", workload_names[timing->workload]);
    page_cell(page, "", order_names[timing->order]);
    page_cell(page, "", figure_text(change->ns_before).text);
    page_cell(page, "", figure_text(change->ns_after).text);
    page_cell(page, "", short_text("%.2fx", change->ratio).text);
    page_cell(page, styles[change->verdict], verdict_names[change->verdict]);
    page_row_end(page);
}

/* Rows that only one run has would bury the rest, so the findings just count them. */
static void put_timings(Page *page, const Comparison *comparison)
{
    const Game *game = NULL;
    page_open(page, PART_SECTION);
    page_put(page, PART_HEADING, "Speed");
    FOR_EACH (change, &comparison->timings) {
        if (!is_matched(change))
            continue;
        if (!game || !game_equal(game, &change->after->game)) {
            if (game)
                page_close(page, PART_TABLE);
            game = &change->after->game;
            page_put(page, PART_SUBHEADING, "%s", game->name);
            page_table(
                page, 3,
                HEADINGS("Name", "Workload", "Order", "ns before", "ns after", "Ratio", "Verdict"));
            page_row_end(page);
        }
        put_timing(page, change);
    }
    if (game) {
        page_close(page, PART_TABLE);
        page_put(page, PART_ASIDE,
                 "The times are from two processes in which the machine ran alike, or else from "
                 "each run's second fastest.");
    }
    page_close(page, PART_SECTION);
}

static void put_statuses(const Page *page, const Comparison *comparison)
{
    if (!comparison->statuses.count)
        return;
    page_open(page, PART_SECTION);
    page_put(page, PART_HEADING, "Verifications that changed");
    page_open(page, PART_LIST);
    FOR_EACH (change, &comparison->statuses)
        page_put_styled(page, PART_ITEM, change->is_new_failure ? "fault" : "",
                        "%s on %s: was %s, now %s",
                        verification_name(&comparison->after->verifications, change->after).text,
                        verification_title(change->after).text,
                        status_names[change->before ? change->before->status : STATUS_UNCHECKED],
                        status_names[change->after->status]);
    page_close(page, PART_LIST);
    page_close(page, PART_SECTION);
}

/* Counts the changes that have this one's reason, or gives 0 if it is not the first of them. */
static size_t count_reason(const Comparison *comparison, const TimingChange *change)
{
    size_t count = 0;
    FOR_EACH (other, &comparison->timings) {
        if (!change->reason || !other->reason || strcmp(other->reason, change->reason) != 0)
            continue;
        if (other < change)
            return 0;
        count++;
    }
    return count;
}

static void put_findings(const Page *page, const Comparison *comparison)
{
    const size_t *verdicts = comparison->verdicts;
    page_open(page, PART_SECTION);
    page_put(page, PART_HEADING, "Findings");
    page_open(page, PART_LIST);
    if (verdicts[VERDICT_INCONCLUSIVE] < comparison->timings.count)
        page_put_styled(page, PART_ITEM, verdicts[VERDICT_SLOWER] ? "fault" : "",
                        "%zu slower, %zu faster and %zu the same, counting changes of over %g%%.",
                        verdicts[VERDICT_SLOWER], verdicts[VERDICT_FASTER], verdicts[VERDICT_SAME],
                        100 * comparison->threshold);
    FOR_EACH (change, &comparison->timings) {
        size_t count = count_reason(comparison, change);
        if (count)
            page_put_styled(page, PART_ITEM, "", "%zu inconclusive: %s.", count, change->reason);
    }
    page_put_styled(page, PART_ITEM, comparison->new_failures ? "fault" : "",
                    "%zu new failure%s; the runs have %zu verification%s in common.",
                    comparison->new_failures, plural(comparison->new_failures),
                    comparison->shared_verifications, plural(comparison->shared_verifications));
    page_close(page, PART_LIST);
    page_close(page, PART_SECTION);
}

bool comparison_print_text(const TextWriter *writer, const Comparison *comparison, Error *error)
{
    const Machine *before = &comparison->before->header.machine;
    const Machine *after = &comparison->after->header.machine;
    Error failure = {""};
    TextLayout layout = {.writer = *writer};
    Page page = {.layout = &layout, .out = writer->out, .markup = &text_markup, .error = &failure};
    put_run(&page, "Before:", &comparison->before->header);
    put_run(&page, "After:", &comparison->after->header);
    put_difference(&page, "CPU", before->cpu, after->cpu);
    put_difference(&page, "vector code", before->vectors, after->vectors);
    put_difference(&page, "compiler", before->compiler, after->compiler);
    put_difference(&page, "flags", before->flags, after->flags);
    put_difference(&page, "version of everyply", before->version, after->version);
    put_timings(&page, comparison);
    put_statuses(&page, comparison);
    put_findings(&page, comparison);
    return !*failure.message || FAIL(error, "%s", failure.message);
}

static json_t *timing_object(const TimingChange *change)
{
    const Timing *timing = change->after ? change->after : change->before;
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
