#include "core/records.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/coins/solver.h"
#include "core/strategies/strategies.h"

const char *const method_names[] = {"walk", "merge", "sample", NULL};
const char *const order_names[] = {"shuffled", "natural", NULL};

#define NAME(id, name, one_case, caption) name,
#define ONE_CASE(id, name, one_case, caption) one_case,
#define CAPTION(id, name, one_case, caption) caption,

const char *const workload_names[] = {WORKLOADS(NAME) NULL};
const char *const workload_case_names[] = {WORKLOADS(ONE_CASE)};
const char *const workload_captions[] = {WORKLOADS(CAPTION)};

bool arguments_add(Arguments *arguments, const char *word)
{
    size_t size = strlen(word) + 1;
    if (size > sizeof arguments->text - arguments->size)
        return false;
    memcpy(arguments->text + arguments->size, word, size);
    arguments->size += size;
    return true;
}

void arguments_add_option(Arguments *arguments, const char *option, const char *value)
{
    if (arguments_add(arguments, option) && value)
        (void)arguments_add(arguments, value);
}

SideMeasures side_unmeasured(bool played)
{
    return (SideMeasures){.played = played,
                          .exploitability = NAN,
                          .against_random = {NAN, NAN, NAN},
                          .keeps_value = NAN};
}

void verification_settle(Verification *row, Finding finding)
{
    row->finding = finding;
    row->status = finding_status(finding);
}

void screenshot_begin(Screenshot *screenshot, const Verification *row)
{
    TEXT_SET(screenshot->strategy, "%s", row->strategy);
    TEXT_SET(screenshot->problem, "%s", row->problem);
    TEXT_SET(screenshot->entry, "%s", row->entry);
    *screenshot->webp = '\0';
}

const Screenshot *screenshot_find(const Screenshots *screenshots, const Verification *row)
{
    FOR_EACH (screenshot, screenshots)
        if (strcmp(screenshot->strategy, row->strategy) == 0 &&
            strcmp(screenshot->problem, row->problem) == 0 &&
            strcmp(screenshot->entry, row->entry) == 0)
            return screenshot;
    return NULL;
}

void run_free(Run *run)
{
    free(run->verifications.items);
    free(run->screenshots.items);
    free(run->timings.items);
    free(run->analyses.items);
    *run = (Run){0};
}

bool timings_compete(const Timing *a, const Timing *b)
{
    return game_equal(&a->game, &b->game) && a->workload == b->workload && a->order == b->order;
}

bool timing_is_floor(const Timing *timing)
{
    return strcmp(timing->strategy, FLOOR_NAME) == 0;
}

bool is_built_in(const char *strategy)
{
    return strcmp(strategy, FLOOR_NAME) == 0 || strategy_named(builtin_strategies, strategy) ||
           coin_solver_named(strategy);
}

const Timing *timing_find(const Timings *timings, const Timing *like, Order order,
                          const char *strategy)
{
    FOR_EACH (timing, timings)
        if (game_equal(&timing->game, &like->game) && timing->workload == like->workload &&
            timing->order == order && (!strategy || strcmp(timing->strategy, strategy) == 0))
            return timing;
    return NULL;
}

bool status_is_fault(Status status)
{
    return status == STATUS_FAIL || status == STATUS_ERROR;
}

Totals plies_total(const Ply plies[MAX_SOLVED_CELLS + 1])
{
    Totals totals = {0};
    for (const Ply *ply = plies; ply <= plies + MAX_SOLVED_CELLS; ply++) {
        totals.unique += ply->unique;
        for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
            totals.positions += ply->positions[outcome];
            totals.positions_by_value[outcome] += ply->positions[outcome];
            totals.sequences += ply->sequences[outcome];
            totals.sequences_by_result[outcome] += ply->sequences[outcome];
        }
    }
    totals.games = totals.sequences - totals.sequences_by_result[OUTCOME_PENDING];
    return totals;
}

static Count greatest_common_divisor(Count a, Count b)
{
    while (b != 0) {
        Count remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

/* On n cells, a given game of p moves has probability (n - p)! / n!. */
Fraction analysis_odds(const Analysis *analysis, Outcome result)
{
    int cells = shape_cells(analysis->game.shape);
    Fraction odds = {0, factorial(cells)};
    for (int ply = 1; ply <= cells; ply++)
        odds.numerator += analysis->plies[ply].sequences[result] * factorial(cells - ply);
    Count divisor = greatest_common_divisor(odds.denominator, odds.numerator);
    return (Fraction){odds.numerator / divisor, odds.denominator / divisor};
}

bool problem_is_built_in(const char *problem)
{
    return strcmp(problem, BOARD_PROBLEM) == 0 || strcmp(problem, COIN_PROBLEM) == 0;
}
