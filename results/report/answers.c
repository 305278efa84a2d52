/* The short answers that a reader looks for first, and the terms that they and the findings use. */
#include <ctype.h>

#include "results/report/sections.h"

/* Appends `words` and the games that have a row which is unproved, or else whose timed loop was. */
static void append_games(Sentence *answer, const char *words, const Verifications *all,
                         bool unproved)
{
    size_t count = 0;
    FOR_EACH (row, all) {
        if (!verification_starts_table(all, row))
            continue;
        StatusCounts tally = verifications_tally(all, row);
        if (unproved ? tally.counts[STATUS_UNPROVED] > 0 : tally.replay_sampled)
            TEXT_APPEND(answer->text, "%s%s", count++ ? ", " : words, row->game.name);
    }
    TEXT_APPEND(answer->text, "%s", count ? "." : "");
}

static Sentence agreement(const Verifications *all)
{
    StatusCounts tally = verifications_tally(all, NULL);
    size_t skipped = tally.counts[STATUS_SKIPPED];
    Sentence answer = {"Yes, on every case."};
    if (tally.faults)
        TEXT_SET(answer.text, "No: %zu of %zu checks found a fault.", tally.faults, tally.tried);
    else if (tally.counts[STATUS_UNPROVED])
        TEXT_SET(answer.text, "No answer was wrong.");
    else if (!tally.tried)
        TEXT_SET(answer.text, "Nothing was checked.");
    append_games(&answer, " Only some cases were tried on ", all, true);
    append_games(&answer, " The loop that gets timed was only sampled on ", all, false);
    if (skipped)
        TEXT_APPEND(answer.text, " %zu %s skipped.", skipped,
                    skipped == 1 ? "check was" : "checks were");
    return answer;
}

/* Names the fastest on each game's first workload. The findings have the rest. */
static Sentence fastest(const Timings *timings)
{
    Sentence answer = {""};
    Sentence previous = {""};
    const Game *game = NULL;
    for (const Timing *group = NULL; next_shuffled_group(timings, &group);) {
        size_t ranked = timing_group_ranked(timings, group);
        if (ranked < 2 || (game && game_equal(game, &group->game)))
            continue;
        size_t tied = 0;
        Sentence leaders = leaders_of(group, ranked, &tied);
        TEXT_APPEND(leaders.text, " on %s of", workload_names[group->workload]);
        if (strcmp(leaders.text, previous.text) == 0)
            TEXT_APPEND(answer.text, ", %s", group->game.name);
        else
            TEXT_APPEND(answer.text, "%s%s %s", game ? "; " : "", leaders.text, group->game.name);
        previous = leaders;
        game = &group->game;
    }
    TEXT_APPEND(answer.text, "%s", game ? "." : "");
    return answer;
}

static Sentence magic_square(const Timings *timings)
{
    Sentence answer = {""};
    for (const Timing *group = NULL; next_shuffled_group(timings, &group);) {
        const char *verdict = magic_result(timings, group).verdict;
        if (verdict)
            TEXT_APPEND(answer.text, "%sOn %s, it %s.", *answer.text ? " " : "",
                        timed_cases(group).text, verdict);
    }
    return answer;
}

/* A game that was solved has its rules in its own section. */
static void put_terms(const Page *page, const Run *run, const Verifications *strategies)
{
    Shape shape = {0}; /* of a board whose name needs explaining */
    bool misere = false;
    bool gravity = false;
    FOR_EACH (row, &run->verifications) {
        shape = isdigit(*row->game.name) ? row->game.shape : shape;
        misere |= row->game.misere;
        gravity |= row->game.gravity;
    }
    Sentence terms = {""};
    if (strategies->count)
        TEXT_APPEND(terms.text, " A strategy is one way to work out who has won. It is compared "
                                "with a reference that is written straight from the rules.");
    if (*magic_square(&run->timings).text)
        TEXT_APPEND(terms.text, " The magic square adds up numbers in the cells; it wins if it is "
                                "faster than testing bit masks or dividing products of primes.");
    if (run->timings.count)
        TEXT_APPEND(terms.text, " Cases are timed in a shuffled order, in nanoseconds (ns). A game "
                                "is a list of moves, and a position is a board alone.");
    if (shape.rows)
        TEXT_APPEND(terms.text, " %dx%dk%d is a board of %d by %d, played to %d in a row.",
                    shape.rows, shape.columns, shape.k, shape.rows, shape.columns, shape.k);
    if (gravity)
        TEXT_APPEND(terms.text, " With gravity, as in connect4, a mark falls down its column.");
    if (misere)
        TEXT_APPEND(terms.text, " In a misere game, whoever makes a line loses.");
    if (*terms.text)
        page_put(page, PART_EXPLANATION, "%s", terms.text + 1);
}

static void put_answer(const Page *page, const char *question, const char *answer)
{
    if (*answer)
        page_fact(page, question, answer);
}

void report_answers(const Page *page, const Run *run, const Verifications *strategies)
{
    size_t submissions = submissions_count(&run->verifications);
    page_open_styled(page, PART_FACTS, "glance");
    if (submissions)
        page_fact(page, submissions > 1 ? "Who passed?" : "Is it right?",
                  submissions_tally(run).text);
    if (strategies->count)
        page_fact(page, "Do all strategies agree?", agreement(strategies).text);
    put_answer(page, "Which is fastest?", fastest(&run->timings).text);
    put_answer(page, "Does the magic square win?", magic_square(&run->timings).text);
    page_close(page, PART_FACTS);
    put_terms(page, run, strategies);
}
