/* What a run found. Each finding gives its answer in bold, and then the figures behind it. */
#include "core/statistics.h"
#include "results/report/sections.h"

/* A finding names at most this many strategies, since the tables have every name. */
enum { MOST_NAMES = 3 };

/* Opens a finding with its answer. Each sentence that follows starts with a space. */
#define open_finding(page, style, ...)                                                             \
    (page_open_styled(page, PART_ITEM, style), page_put(page, PART_STRONG, __VA_ARGS__))

/* Names or counts the strategies that have this status in the table of `first`. */
static Sentence strategies_with(const Verifications *all, const Verification *first, Status status)
{
    StatusCounts tally = verifications_tally(all, first);
    size_t count = tally.counts[status];
    bool is_all = count > 1 && count == tally.tried && !tally.counts[STATUS_SKIPPED];
    Sentence names = {""};
    size_t named = 0;
    FOR_EACH (row, all)
        if (verifications_share_table(first, row) && row->status == status)
            TEXT_APPEND(names.text, "%s%s", list_joint(named++, count, " and "),
                        verification_name(all, row).text);
    if (is_all && count == 2)
        TEXT_SET(names.text, "Both strategies");
    else if (is_all || count > MOST_NAMES)
        TEXT_SET(names.text, "%s%zu strategies", is_all ? "All " : "", count);
    return names;
}

static ShortText passed_cases(const Verification *first)
{
    const Verification *row = first;
    while (row->status != STATUS_PASS || !verifications_share_table(first, row))
        row++;
    return short_text("all %s %s",
                      row->cases == UNCOUNTED ? "legal" : count_grouped(row->cases).text,
                      row->game.kind == GAME_BOARD ? "move sequences" : "pairs");
}

/* There is a sentence for each status. The gravest is the answer. */
static void put_agreement(const Page *page, const Verifications *all, const Verification *first)
{
    static const struct {
        Status status;
        const char *style, *one, *several;
    } groups[] = {{STATUS_FAIL, "fault", "is wrong", "are wrong"},
                  {STATUS_ERROR, "fault", "broke down", "broke down"},
                  {STATUS_UNPROVED, "caveat", "gave no wrong answer, but is unproved",
                   "gave no wrong answer, but are unproved"},
                  {STATUS_PASS, "agreement", "is right", "are right"},
                  {STATUS_SKIPPED, "caveat", "was skipped", "were skipped"}};
    StatusCounts tally = verifications_tally(all, first);
    bool begun = false;
    for (size_t i = 0; i < LENGTH(groups); i++) {
        Status status = groups[i].status;
        if (!tally.counts[status])
            continue;
        Sentence clause = strategies_with(all, first, status);
        TEXT_APPEND(clause.text, " %s",
                    tally.counts[status] == 1 ? groups[i].one : groups[i].several);
        if (status == STATUS_PASS)
            TEXT_APPEND(clause.text, " on %s", passed_cases(first).text);
        if (begun)
            page_put(page, PART_WORDS, " %s.", clause.text);
        else
            open_finding(page, groups[i].style, "%s %s %s.", clause.text,
                         status == STATUS_PASS ? "of" : "on", verification_title(first).text);
        begun = true;
    }
    if (tally.replay_sampled)
        page_text(page, " The loop that gets timed was only sampled.");
    page_close(page, PART_ITEM);
}

static void put_value(const Page *page, const Analysis *analysis)
{
    const char *game = analysis->game.name;
    const uint64_t *pairs = analysis->pairs;
    if (analysis->game.kind == GAME_COINS) {
        open_finding(page, "won", "The first player wins %s of the %s pairs of %s.",
                     count_grouped(pairs[OUTCOME_A]).text,
                     count_grouped(pairs[OUTCOME_A] + pairs[OUTCOME_B]).text, game);
        page_put(page, PART_WORDS, " That is with perfect play, and up to %s of each coin.",
                 count_grouped((Count)analysis->max).text);
    } else if (analysis->value == OUTCOME_A || analysis->value == OUTCOME_B) {
        open_finding(page, "won", "With perfect play, the %s player wins %s.",
                     analysis->value == OUTCOME_A ? "first" : "second", game);
    } else {
        open_finding(page, "drawn", "With perfect play, %s is %s.", game,
                     analysis->value == OUTCOME_DRAW ? "a draw" : "unsolved");
    }
    int length = analysis->ends_in;
    if (length)
        page_put(page, PART_WORDS,
                 " The game lasts %d move%s: %d by the first player and %d by the second.", length,
                 plural((uint64_t)length), (length + 1) / 2, length / 2);
    page_close(page, PART_ITEM);
}

/* simd answers whole games in batches, which is no use to a program that needs an answer after each
 * move. So this names the fastest other strategy. It must be a built-in one, since a user's code
 * may work on whole games too. */
static void put_fastest_per_move(const Page *page, const Timing *group, size_t ranked)
{
    page_text(page, " But simd answers many games at once.");
    for (const Timing *row = group; row < group + ranked; row++) {
        if (timing_is_built_in(row) && strcmp(row->strategy, "simd") != 0) {
            page_put(
                page, PART_WORDS,
                " For one answer per move, no built-in strategy in this run beats %s, at %s ns.",
                row->strategy, figure_text(row->ns).text);
            return;
        }
    }
}

Sentence leaders_of(const Timing *group, size_t ranked, size_t *tied)
{
    for (*tied = 1; *tied < ranked && group[*tied].rank == 1;)
        ++*tied;
    Sentence leaders = {""};
    for (size_t i = 0; i < MIN(*tied, MOST_NAMES); i++)
        TEXT_APPEND(leaders.text, "%s%s", list_joint(i, *tied, " and "), group[i].strategy);
    if (*tied > MOST_NAMES)
        TEXT_APPEND(leaders.text, " and %zu more", *tied - MOST_NAMES);
    return leaders;
}

static void put_fastest(const Page *page, const Run *run, const Timing *group, size_t ranked)
{
    size_t tied = 0;
    Sentence leaders = leaders_of(group, ranked, &tied);
    ShortText time =
        short_text("%s ns a %s", figure_text(group->ns).text, workload_case_names[group->workload]);
    if (ranked == 1)
        open_finding(page, "speed", "%s takes %s of %s.", leaders.text, time.text,
                     group->game.name);
    else
        open_finding(page, "speed", "%s %s fastest on %s, %s %s.", leaders.text,
                     tied == 1 ? "is" : "tie for", timed_cases(group).text,
                     tied == 1 ? "at" : "from", time.text);
    if (tied < ranked) {
        const Timing *last = &group[ranked - 1];
        page_put(page, PART_WORDS, " Next is %s, which takes %s as long", group[tied].strategy,
                 ratio_text(&group[tied], group).text);
        if (tied + 1 < ranked)
            page_put(page, PART_WORDS, "; %s, %s slowest, takes %s", last->strategy,
                     last->rank == last[-1].rank ? "among the" : "the",
                     ratio_text(last, group).text);
        page_text(page, ".");
    }
    if (group->workload == WORKLOAD_GAMES &&
        timing_find(&run->timings, group, ORDER_SHUFFLED, "simd"))
        put_fastest_per_move(page, group, ranked);
    if (timing_find(&run->timings, group, ORDER_SHUFFLED, "simulate"))
        page_put(page, PART_WORDS,
                 " That is with %s; a compiler may turn the simulation into the formula.",
                 run->header.machine.compiler);
    page_close(page, PART_ITEM);
}

/* Someone who times two pieces of code, as in `bench old.c new.c`, wants the ratio between them. */
static void put_head_to_head(const Page *page, const Timing *group, size_t size)
{
    const Timing *pair[2] = {0};
    size_t count = 0;
    for (const Timing *row = group; row < group + size; row++)
        if (!timing_is_built_in(row))
            pair[count++ % 2] = row;
    if (count != 2)
        return;
    bool swap = timing_ratio(pair[1], pair[0]).median < 1;
    const Timing *fast = pair[swap];
    const Timing *slow = pair[!swap];
    Estimate ratio = timing_ratio(slow, fast);
    open_finding(page, "speed", "%s %s %s on %s.", slow->strategy,
                 timing_is_faster(fast, slow) ? "is slower than" : "cannot be told apart from",
                 fast->strategy, timed_cases(group).text);
    page_put(page, PART_WORDS, " It takes %s as long (95%% interval %s).",
             ratio_text(slow, fast).text, interval_text(ratio.low, ratio.high).text);
    page_close(page, PART_ITEM);
}

MagicResult magic_result(const Timings *timings, const Timing *group)
{
    static const char *const rivals[] = {"bitmask", "prime"};
    static const char *const relations[] = {"is slower than ", "cannot be told apart from ",
                                            "is faster than "};
    const Timing *magic = timing_find(timings, group, ORDER_SHUFFLED, "magic");
    MagicResult result = {0};
    const char *previous = NULL;
    bool won_all = true;
    bool won_any = false;
    bool lost_any = false;
    for (size_t i = 0; magic && i < LENGTH(rivals); i++) {
        const Timing *rival = timing_find(timings, group, ORDER_SHUFFLED, rivals[i]);
        if (!rival)
            continue;
        bool won = timing_is_faster(magic, rival);
        bool lost = timing_is_faster(rival, magic);
        const char *relation = relations[1 + won - lost];
        if (!previous)
            TEXT_SET(result.detail, "magic (%s ns) ", figure_text(magic->ns).text);
        TEXT_APPEND(result.detail, "%s%s%s (%s ns)", previous ? " and " : "",
                    relation == previous ? "" : relation, rival->strategy,
                    figure_text(rival->ns).text);
        previous = relation;
        won_all &= won;
        won_any |= won;
        lost_any |= lost;
    }
    if (won_any)
        result.verdict = won_all ? "is faster" : "beats only one of its two rivals";
    else if (previous)
        result.verdict = lost_any ? "is not faster" : "is not measurably faster";
    return result;
}

/* The magic square makes at most 6 comparisons a move, where its rivals make 8. That needs the
 * move, which a position does not give. */
static void put_magic_square(const Page *page, const Run *run, const Timing *group)
{
    MagicResult magic = magic_result(&run->timings, group);
    if (!magic.verdict)
        return;
    open_finding(page, "speed", "The magic square %s on %s.", magic.verdict,
                 timed_cases(group).text);
    if (group->workload == WORKLOAD_GAMES)
        page_put(page, PART_WORDS, " In theory it saves comparisons. With %s, %s.",
                 run->header.machine.compiler, magic.detail);
    else
        page_put(page, PART_WORDS, " With no last move to start from, %s.", magic.detail);
    page_close(page, PART_ITEM);
}

void report_findings(Page *page, const Run *run)
{
    if (!run->verifications.count && !run->timings.count && !run->analyses.count)
        return;
    page_section(page, "Findings");
    page_open(page, PART_LIST);
    FOR_EACH (row, &run->verifications)
        if (verification_starts_table(&run->verifications, row))
            put_agreement(page, &run->verifications, row);
    FOR_EACH (analysis, &run->analyses)
        put_value(page, analysis);
    for (const Timing *group = NULL; next_shuffled_group(&run->timings, &group);) {
        size_t ranked = timing_group_ranked(&run->timings, group);
        if (ranked)
            put_fastest(page, run, group, ranked);
        put_head_to_head(page, group, ranked);
    }
    for (const Timing *group = NULL; next_shuffled_group(&run->timings, &group);)
        put_magic_square(page, run, group);
    if (run->header.quick && run->timings.count)
        page_put_styled(page, PART_ITEM, "caveat",
                        "The timings are rough, since this was a quick run.");
    page_close(page, PART_LIST);
    page_close(page, PART_SECTION);
}
