#include <string.h>

#include "results/report/sections.h"

/* A finding names at most this many strategies, since the tables have every name. */
enum { MOST_NAMES = 3 };

static void append_names(Sentence *sentence, const Verifications *all, const Verification *first,
                         Status status, size_t count)
{
    if (count > MOST_NAMES)
        return;
    size_t named = 0;
    TEXT_APPEND(sentence->text, " (");
    FOR_EACH (row, all)
        if (verifications_share_table(first, row) && row->status == status)
            TEXT_APPEND(sentence->text, "%s%s", list_joint(named++, count, " and "),
                        verification_name(all, row).text);
    TEXT_APPEND(sentence->text, ")");
}

/* A strategy that was skipped does not disagree, so `tried` leaves it out. */
static void append_passes(Sentence *sentence, const Verifications *all, const Verification *passed,
                          size_t count, size_t tried)
{
    const char *inputs = !problem_is_built_in(passed->problem) ? "cases"
                         : passed->game.kind == GAME_BOARD     ? "move sequences"
                                                               : "pairs";
    if (tried == 1)
        TEXT_APPEND(sentence->text, ": %s agrees", verification_name(all, passed).text);
    else if (count == tried)
        TEXT_APPEND(sentence->text, ": %s strategies agree",
                    tried == 2 ? "both" : short_text("all %zu", tried).text);
    else
        TEXT_APPEND(sentence->text, ": %zu of %zu strategies agree%s", count, tried,
                    count == 1 ? "s" : "");
    TEXT_APPEND(sentence->text, " with the reference on all %s %s",
                passed->cases == UNCOUNTED ? "legal" : count_grouped(passed->cases).text, inputs);
    bool sampled = false;
    FOR_EACH (row, all)
        sampled |= verifications_share_table(passed, row) && strstr(row->reason, REPLAY_SAMPLED);
    if (sampled)
        TEXT_APPEND(sentence->text, ", but " REPLAY_SAMPLED);
}

static Sentence agreement(const Verifications *all, const Verification *first, FindingKind *kind)
{
    static const char *const outcomes[] = {[STATUS_FAIL] = "failed",
                                           [STATUS_ERROR] = "could not be run to the end",
                                           [STATUS_SKIPPED] = "had to be skipped",
                                           [STATUS_UNPROVED] =
                                               "gave no wrong answer but went unproved"};
    size_t counts[STATUS_UNPROVED + 1] = {0};
    size_t total = 0;
    const Verification *passed = NULL;
    FOR_EACH (verification, all) {
        if (verifications_share_table(first, verification)) {
            total++;
            counts[verification->status]++;
            passed = verification->status == STATUS_PASS ? verification : passed;
        }
    }
    *kind = counts[STATUS_FAIL] || counts[STATUS_ERROR] ? FINDING_FAULT
            : passed && !counts[STATUS_UNPROVED]        ? FINDING_AGREEMENT
                                                        : FINDING_CAVEAT;
    Sentence sentence = verification_title(first);
    if (passed)
        append_passes(&sentence, all, passed, counts[STATUS_PASS], total - counts[STATUS_SKIPPED]);
    static const Status others[] = {STATUS_FAIL, STATUS_ERROR, STATUS_UNPROVED, STATUS_SKIPPED};
    bool begun = passed;
    for (size_t i = 0; i < LENGTH(others); i++) {
        size_t count = counts[others[i]];
        if (!count)
            continue;
        if (begun)
            TEXT_APPEND(sentence.text, "; %zu%s", count,
                        others[i] == STATUS_SKIPPED ? " more" : "");
        else
            TEXT_APPEND(sentence.text, ": %zu %s", count, count == 1 ? "strategy" : "strategies");
        TEXT_APPEND(sentence.text, " %s", outcomes[others[i]]);
        append_names(&sentence, all, first, others[i], count);
        begun = true;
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
    for (size_t i = 0; i < MIN(tied, MOST_NAMES); i++)
        TEXT_APPEND(sentence.text, "%s%s", list_joint(i, tied, " and "), group[i].strategy);
    if (tied > MOST_NAMES)
        TEXT_APPEND(sentence.text, " and %zu more", tied - MOST_NAMES);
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

/* Two timings are told apart only if their ranks and their intervals both say so. */
static bool is_faster(const Timing *a, const Timing *b)
{
    return a->rank < b->rank && a->ns_high < b->ns_low;
}

static const char *relation_text(const Timing *a, const Timing *b)
{
    static const char *const relations[] = {"is slower than ", "cannot be told apart from ",
                                            "is faster than "};
    return relations[1 + is_faster(a, b) - is_faster(b, a)];
}

/* The magic square makes at most 6 comparisons a move, where the other two make 8. */
static Sentence magic_square(const Run *run, const Timing *group)
{
    static const char *const rivals[] = {"bitmask", "prime"};
    Sentence sentence = {""};
    const Timing *magic = timing_find(&run->timings, group, ORDER_SHUFFLED, "magic");
    if (!magic || group->workload != WORKLOAD_GAMES || shape_cells(group->game.shape) != 9)
        return sentence;
    char clauses[256] = "";
    const char *previous = NULL;
    size_t compared = 0;
    size_t wins = 0;
    size_t losses = 0;
    for (size_t i = 0; i < LENGTH(rivals); i++) {
        const Timing *rival = timing_find(&run->timings, group, ORDER_SHUFFLED, rivals[i]);
        if (!rival)
            continue;
        wins += is_faster(magic, rival);
        losses += is_faster(rival, magic);
        const char *relation = relation_text(magic, rival);
        TEXT_APPEND(clauses, "%s%s%s (%s ns)", compared++ ? " and " : "",
                    relation == previous ? "" : relation, rival->strategy,
                    figure_text(rival->ns).text);
        previous = relation;
    }
    if (compared)
        TEXT_SET(sentence.text,
                 "%s: do fewer comparisons make the magic square faster? %s. On shuffled games, "
                 "built with %s, magic (%s ns) %s.",
                 group->game.name,
                 wins == compared ? "Yes"
                 : wins           ? "Only in part"
                 : losses         ? "No"
                                  : "Not measurably",
                 run->header.machine.compiler, figure_text(magic->ns).text, clauses);
    return sentence;
}

Sentence finding_simulation(const Run *run, const Game *game)
{
    Sentence sentence = {""};
    Timing like = {.game = *game, .workload = WORKLOAD_PAIRS};
    const Timing *simulate = timing_find(&run->timings, &like, ORDER_SHUFFLED, "simulate");
    const Timing *formula = timing_find(&run->timings, &like, ORDER_SHUFFLED, "formula");
    if (!simulate || !formula)
        return sentence;
    bool tied = !is_faster(simulate, formula) && !is_faster(formula, simulate);
    ShortText relation =
        tied ? short_text("cannot be told apart from")
             : short_text("takes %sx as long as", figure_text(simulate->ns / formula->ns).text);
    TEXT_SET(sentence.text,
             "%s: on shuffled pairs up to %d, built with %s, simulate (%s ns) %s formula (%s ns). "
             "A compiler may turn the simulation into the formula, so this depends on the build.",
             game->name, simulate->max, run->header.machine.compiler,
             figure_text(simulate->ns).text, relation.text, figure_text(formula->ns).text);
    return sentence;
}

void findings_each(const Run *run, FindingVisitor *visit, void *context)
{
    FOR_EACH (row, &run->verifications) {
        if (verification_starts_table(&run->verifications, row)) {
            FindingKind kind;
            Sentence sentence = agreement(&run->verifications, row, &kind);
            visit(context, kind, sentence.text);
        }
    }
    for (const Timing *group = NULL; next_shuffled_group(&run->timings, &group);)
        if (!timing_is_floor(group))
            visit(context, FINDING_SPEED,
                  fastest(group, timing_group_size(&run->timings, group)).text);
    for (const Timing *group = NULL; next_shuffled_group(&run->timings, &group);) {
        Sentence sentence = group->game.kind == GAME_COINS ? finding_simulation(run, &group->game)
                                                           : magic_square(run, group);
        if (*sentence.text)
            visit(context, FINDING_SPEED, sentence.text);
    }
    if (run->header.quick && run->timings.count)
        visit(context, FINDING_CAVEAT,
              "This was a quick run, with few timing samples: its timings are rough.");
}
