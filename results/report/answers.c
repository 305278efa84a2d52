/* The short answers that a reader looks for first, and the terms that they and the findings use. */
#include <ctype.h>

#include "results/report/sections.h"

static Sentence agreement(const Verifications *all)
{
    StatusCounts tally = verifications_tally(all, NULL);
    Sentence answer;
    if (tally.faults)
        TEXT_SET(answer.text, "No: %zu of %zu verifications went wrong", tally.faults, tally.tried);
    else if (tally.counts[STATUS_UNPROVED])
        TEXT_SET(answer.text, "No answer was wrong, but not every case was covered");
    else
        TEXT_SET(answer.text, tally.passed ? "Yes, on every case" : "Nothing was checked");
    if (tally.counts[STATUS_SKIPPED])
        TEXT_APPEND(answer.text, " (%zu skipped)", tally.counts[STATUS_SKIPPED]);
    TEXT_APPEND(answer.text, "%s.",
                tally.replay_sampled && !tally.faults ? ", but " REPLAY_SAMPLED : "");
    return answer;
}

/* Names the fastest on each game's first workload. The findings have the rest. */
static Sentence fastest(const Timings *timings)
{
    Sentence answer = {""};
    Sentence previous = {""};
    const Game *game = NULL;
    for (const Timing *group = NULL; next_shuffled_group(timings, &group);) {
        if (timing_is_floor(group) || (game && game_equal(game, &group->game)))
            continue;
        size_t tied = timing_group_leaders(group, timing_group_size(timings, group));
        Sentence leaders;
        TEXT_SET(leaders.text, "%s", group->strategy);
        if (tied > 1)
            TEXT_APPEND(leaders.text, " (tied with %s)",
                        tied == 2 ? group[1].strategy : short_text("%zu more", tied - 1).text);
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
        const char *verdict = finding_magic_answer(timings, &group->game, group->workload);
        if (verdict)
            TEXT_APPEND(answer.text, "%sOn %s of %s, %c%s.", *answer.text ? " " : "",
                        workload_names[group->workload], group->game.name, tolower(*verdict),
                        verdict + 1);
    }
    return answer;
}

static void put_terms(const Page *page, const Run *run, const Verifications *strategies)
{
    const Game *board = NULL; /* one whose name needs explaining */
    bool misere = false;
    bool gravity = false;
    FOR_EACH (analysis, &run->analyses) {
        board = isdigit(*analysis->game.name) ? &analysis->game : board;
        misere |= analysis->game.misere;
        gravity |= analysis->game.gravity;
    }
    FOR_EACH (row, &run->verifications) {
        board = isdigit(*row->game.name) ? &row->game : board;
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
    if (board)
        TEXT_APPEND(terms.text, " %dx%dk%d is a board of %d by %d, played to %d in a row.",
                    board->shape.rows, board->shape.columns, board->shape.k, board->shape.rows,
                    board->shape.columns, board->shape.k);
    if (gravity)
        TEXT_APPEND(terms.text, " With gravity, as in connect4, a mark falls down its column.");
    if (misere)
        TEXT_APPEND(terms.text, " In a misere game, whoever makes a line loses.");
    if (*terms.text)
        page_put(page, PART_EXPLANATION, "%s", terms.text + 1);
}

void report_answers(const Page *page, const Run *run, const Verifications *strategies)
{
    /* In a terminal these come last, and are left out where they would repeat the line above. */
    bool brief = page->markup->is_brief;
    size_t submissions = submissions_count(&run->verifications);
    const struct {
        const char *question;
        Sentence answer;
    } rows[] = {
        {submissions > 1 ? "Who passed?" : "Is it right?",
         submissions > brief ? submissions_tally(run) : (Sentence){""}},
        {"Do all strategies agree?", strategies->count && (!brief || run->timings.count)
                                         ? agreement(strategies)
                                         : (Sentence){""}},
        {"Which is fastest?", fastest(&run->timings)},
        {"Does the magic square win?", magic_square(&run->timings)},
    };
    bool begun = false;
    for (size_t i = 0; i < LENGTH(rows); i++) {
        if (!*rows[i].answer.text)
            continue;
        if (!begun)
            page_open_styled(page, PART_FACTS, "glance");
        begun = true;
        page_fact(page, rows[i].question, rows[i].answer.text);
    }
    if (begun)
        page_close(page, PART_FACTS);
    put_terms(page, run, strategies);
}
