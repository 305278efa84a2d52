/* Ways to group and to word a run's records, which every format for people shares. */
#pragma once

#include <string.h>

#include "core/game/spelling.h"
#include "core/records.h"

/* Room for a sentence that lists users' names. */
typedef struct {
    char text[4 * NAME_SIZE];
} Sentence;

/* Spells the cells as a list of moves, in ascending order. */
Spelling marks_spell(Shape shape, Marks marks);

/* Spells a game with gravity by its columns from 1: as 4453, or as 4 10 5 if a column may take two
 * digits. Anything else, and the game of no moves, is spelled as input_spell does. */
Spelling input_for_people(const Game *game, const Input *input);

/* Says when the run started, to the minute: 2030-01-31 23:59. */
ShortText started_text(const RunHeader *header);

/* Writes three significant figures, without an exponent: 0.0712, 7.12, 712, 7120. */
ShortText figure_text(double value);
ShortText interval_text(double low, double high);

/* Spells a bot's share as a percentage, or else its score. NAN is a dash. */
ShortText measure_text(double value, bool is_share);

/* Spells a's time over b's, as in "1.25x". */
ShortText ratio_text(const Timing *a, const Timing *b);

/* A group is the adjacent timings that are ranked together. This counts the one at `first`. */
size_t timing_group_size(const Timings *timings, const Timing *first);
size_t timing_group_ranked(const Timings *timings, const Timing *first); /* without the floor */

/* Says what was timed, as in "games of tictactoe". */
Sentence timed_cases(const Timing *timing);

/* Steps from NULL through the first timing of each group in shuffled order. That is the order to
 * judge by, since a branch predictor learns the natural one. */
bool next_shuffled_group(const Timings *timings, const Timing **group);

/* Tells whether the timer was not Google Benchmark, in which case reports name it. */
bool timing_is_timed_apart(const Timing *timing);

/* Verifications of one problem of one game make one table. They need not be adjacent. */
bool verifications_share_table(const Verification *a, const Verification *b);
bool verification_starts_table(const Verifications *all, const Verification *row);

typedef struct {
    size_t counts[STATUS_UNPROVED + 1];
    size_t faults, tried; /* A skipped row does not disagree, so it was not tried. */
    bool replay_sampled;
} StatusCounts;

/* Counts the rows that share a table with `like`, or every row if that is NULL. */
StatusCounts verifications_tally(const Verifications *all, const Verification *like);

/* The title names the game, and also the problem if that is not the usual one. */
Sentence verification_title(const Verification *row);

/* The row's strategy or file, followed by its entry if the file has other rows in the table. */
Sentence verification_name(const Verifications *all, const Verification *row);

/* Reading the map of a coin game's analysis. */

/* Returns the largest number of coins that the map covers, or 0 if there is no whole map. */
static inline int coin_map_side(const Analysis *analysis)
{
    size_t side = (size_t)MIN(analysis->max, MAX_MAPPED_COINS);
    return strlen(analysis->map) == side * side ? (int)side : 0;
}

static inline int coin_map_grundy(const Analysis *analysis, int x, int y)
{
    static const char digits[] = GRUNDY_DIGITS;
    int side = MIN(analysis->max, MAX_MAPPED_COINS);
    return (int)(strchrnul(digits, analysis->map[(x - 1) * side + (y - 1)]) - digits);
}

enum { GRUNDY_BEYOND = sizeof GRUNDY_DIGITS - 2 };
