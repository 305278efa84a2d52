#include "results/format.h"

#include <math.h>

#include "core/statistics.h"

ShortText started_text(const RunHeader *header)
{
    const char *time = strchr(header->started, 'T');
    return short_text("%.10s %.5s", header->started, time ? time + 1 : "");
}

ShortText figure_text(double value)
{
    int decimals = 0;
    for (double scaled = value; scaled < 99.95 && decimals < 6; decimals++)
        scaled *= 10;
    return short_text("%.*f", decimals, value);
}

/* Rounding must not make an agent that sometimes errs look perfect. */
ShortText measure_text(double value, bool is_share)
{
    const double noise = 1e-12;
    const double least = 0.001;
    if (isnan(value))
        return short_text("-");
    if (value > 0 && value < least)
        return short_text("%s", is_share ? "<0.1%" : "<0.001");
    if (is_share && value > 1 - least && value < 1 - noise)
        return short_text(">99.9%%");
    return is_share ? short_text("%.1f%%", 100 * value) : short_text("%.3f", fabs(value));
}

ShortText interval_text(double low, double high)
{
    return short_text("%s-%s", figure_text(low).text, figure_text(high).text);
}

ShortText ratio_text(const Timing *a, const Timing *b)
{
    return short_text("%sx", figure_text(timing_ratio(a, b).median).text);
}

size_t timing_group_size(const Timings *timings, const Timing *first)
{
    const Timing *end = first;
    while (end < timings->items + timings->count && timings_compete(first, end))
        end++;
    return (size_t)(end - first);
}

size_t timing_group_ranked(const Timings *timings, const Timing *first)
{
    size_t size = timing_group_size(timings, first);
    return size - timing_is_floor(&first[size - 1]);
}

Sentence timed_cases(const Timing *timing)
{
    Sentence cases;
    TEXT_SET(cases.text, "%s of %s", workload_names[timing->workload], timing->game.name);
    return cases;
}

bool next_shuffled_group(const Timings *timings, const Timing **group)
{
    size_t next =
        *group ? (size_t)(*group - timings->items) + timing_group_size(timings, *group) : 0;
    while (next < timings->count && timings->items[next].order != ORDER_SHUFFLED)
        next++;
    *group = next < timings->count ? &timings->items[next] : NULL;
    return *group;
}

bool timing_is_timed_apart(const Timing *timing)
{
    return strcmp(timing->timer, TIMER_GOOGLE_BENCHMARK) != 0;
}

bool verifications_share_table(const Verification *a, const Verification *b)
{
    return game_equal(&a->game, &b->game) && strcmp(a->problem, b->problem) == 0;
}

bool verification_starts_table(const Verifications *all, const Verification *row)
{
    const Verification *first = all->items;
    while (!verifications_share_table(first, row))
        first++;
    return first == row;
}

StatusCounts verifications_tally(const Verifications *all, const Verification *like)
{
    StatusCounts tally = {0};
    FOR_EACH (row, all) {
        if (like && !verifications_share_table(like, row))
            continue;
        tally.counts[row->status]++;
        tally.faults += status_is_fault(row->status);
        tally.tried += row->status != STATUS_SKIPPED;
        tally.replay_sampled |= row->finding == FINDING_REPLAY_SAMPLED;
    }
    return tally;
}

Sentence verification_title(const Verification *row)
{
    Sentence title;
    TEXT_SET(title.text, "%s", row->game.name);
    if (!problem_is_built_in(row->problem))
        TEXT_APPEND(title.text, " (%s)", row->problem);
    return title;
}

Sentence verification_name(const Verifications *all, const Verification *row)
{
    bool shared = false;
    FOR_EACH (other, all)
        shared |= other != row && strcmp(other->strategy, row->strategy) == 0 &&
                  verifications_share_table(other, row);
    Sentence name;
    TEXT_SET(name.text, "%s", row->strategy);
    if (shared && *row->entry)
        TEXT_APPEND(name.text, " (%s)", row->entry);
    return name;
}

Spelling marks_spell(Shape shape, Marks marks)
{
    Input input = {.kind = INPUT_MOVES};
    FOR_EACH_CELL (cell, marks)
        input.moves.cells[input.moves.length++] = (uint8_t)cell;
    return input_spell(shape, &input);
}

Spelling input_for_people(const Game *game, const Input *input)
{
    if (!game->gravity || input->kind != INPUT_MOVES || input->moves.length == 0)
        return input_spell(game->shape, input);
    Spelling spelling = {""};
    int columns = game->shape.columns;
    for (int ply = 0; ply < input->moves.length; ply++)
        TEXT_APPEND(spelling.text, "%s%d", ply && columns > 9 ? " " : "",
                    input->moves.cells[ply] % columns + 1);
    return spelling;
}
