#include "results/findings.h"

Word figure_text(double value)
{
    int decimals = 0;
    for (double scaled = value; scaled < 99.95 && decimals < 6; decimals++)
        scaled *= 10;
    return word("%.*f", decimals, value);
}

size_t timing_group_size(const Timings *timings, const Timing *first)
{
    const Timing *end = first;
    while (end < timings->items + timings->count && timings_compete(first, end))
        end++;
    return (size_t)(end - first);
}

const char *workload_case_name(WorkloadKind workload)
{
    static const char *const names[] = {"game", "position", "pair"};
    return names[workload];
}

typedef struct {
    char text[4 * NAME_SIZE];
} Sentence;

static bool same_problem(const Verification *a, const Verification *b)
{
    return game_equal(&a->game, &b->game) && a->problem == b->problem;
}

static bool is_first_of_problem(const Verifications *all, const Verification *verification)
{
    const Verification *first = all->items;
    while (!same_problem(first, verification))
        first++;
    return first == verification;
}

static Sentence agreement(const Verifications *all, const Verification *first)
{
    static const char *const inputs[] = {"move sequences", "pairs", "boards",
                                         "unfinished positions"};
    static const char *const outcomes[] = {[STATUS_FAIL] = "failed",
                                           [STATUS_ERROR] = "could not be run to the end",
                                           [STATUS_SKIPPED] = "skipped",
                                           [STATUS_UNPROVED] = "unproved, with no wrong answer"};
    size_t counts[STATUS_UNPROVED + 1] = {0};
    size_t total = 0;
    const Verification *passed = NULL;
    FOR_EACH (verification, all) {
        if (same_problem(first, verification)) {
            total++;
            counts[verification->status]++;
            passed = verification->status == STATUS_PASS ? verification : passed;
        }
    }
    Sentence sentence;
    TEXT_SET(sentence.text, "%s", first->game.name);
    if (first->problem == PROBLEM_VALID || first->problem == PROBLEM_BESTMOVE)
        TEXT_APPEND(sentence.text, " (%s)", problem_names[first->problem]);
    const char *joint = ": ";
    if (passed) {
        if (total == 1)
            TEXT_APPEND(sentence.text, ": %s agrees", passed->strategy);
        else if (counts[STATUS_PASS] == total)
            TEXT_APPEND(sentence.text, ": %s strategies agree",
                        total == 2 ? "both" : word("all %zu", total).text);
        else
            TEXT_APPEND(sentence.text, ": %zu of %zu strategies agree%s", counts[STATUS_PASS],
                        total, counts[STATUS_PASS] == 1 ? "s" : "");
        TEXT_APPEND(sentence.text, " with the reference on all %s %s",
                    passed->cases == UNCOUNTED ? "legal" : count_grouped(passed->cases).text,
                    inputs[first->problem]);
        joint = "; ";
    }
    for (Status status = STATUS_FAIL; status <= STATUS_UNPROVED; status++) {
        if (counts[status]) {
            TEXT_APPEND(sentence.text, "%s%zu %s", joint, counts[status], outcomes[status]);
            joint = "; ";
        }
    }
    TEXT_APPEND(sentence.text, ".");
    return sentence;
}

static Sentence fastest(const Timing *group, size_t size)
{
    size_t ranked = size - timing_is_floor(&group[size - 1]);
    size_t tied = 1;
    while (tied < ranked && group[tied].rank == 1)
        tied++;
    Sentence sentence;
    TEXT_SET(sentence.text, "%s, %s %s: ", group->game.name, order_names[group->order],
             workload_names[group->workload]);
    for (size_t i = 0; i < tied; i++)
        TEXT_APPEND(sentence.text, "%s%s",
                    i == 0         ? ""
                    : i + 1 < tied ? ", "
                                   : " and ",
                    group[i].strategy);
    TEXT_APPEND(sentence.text, " %s %s ns a %s",
                ranked == 1 ? "takes"
                : tied == 1 ? "is fastest, at"
                            : "tie for fastest, from",
                figure_text(group->ns).text, workload_case_name(group->workload));
    if (tied < ranked)
        TEXT_APPEND(sentence.text, "; %s takes %sx as long", group[tied].strategy,
                    figure_text(group[tied].ns / group->ns).text);
    if (tied + 1 < ranked)
        TEXT_APPEND(sentence.text, ", and %s, the slowest, %sx", group[ranked - 1].strategy,
                    figure_text(group[ranked - 1].ns / group->ns).text);
    TEXT_APPEND(sentence.text, ".");
    return sentence;
}

void findings_each(const Run *run, SentenceVisitor *visit, void *context)
{
    FOR_EACH (verification, &run->verifications)
        if (is_first_of_problem(&run->verifications, verification))
            visit(context, agreement(&run->verifications, verification).text);
    for (size_t first = 0, size = 0; first < run->timings.count; first += size) {
        const Timing *group = &run->timings.items[first];
        size = timing_group_size(&run->timings, group);
        if (group->order == ORDER_SHUFFLED && !timing_is_floor(group))
            visit(context, fastest(group, size).text);
    }
}
