/* The reasons for refusing a file that could be read. Each names the option that would help. */
#include "reader/format/format.h"

#include <inttypes.h>

#include "core/base/count.h"

bool check_has_rows(const Reader *reader, Error *error)
{
    const Container *container = reader->container;
    return reader->profile.rows > 0 ||
           FAIL(error, "%s has no cases of %s%s", container->source.name,
                reader->notation.game->name,
                container->notes.count
                    ? ", only notes of the form 'name: value'; --column takes a field of each line"
                : container->preamble ? ", only lines that read as titles or a header; --game sets "
                                        "the game, and --marks the marks of its boards"
                                      : "");
}

/* A file of impossible boards or of illegal games is still a file of cases. A table of ages, whose
 * numbers are off the board, is not; nor are illegal games in columns that were only guessed. One
 * or two damaged cases are too few to suggest that the file is something else. */
bool most_are_cases(const FormatChoice *choice)
{
    enum { FEW = 2 };
    const Tally *tally = &choice->chosen.tally;
    uint64_t others = choice->chosen.layout.doubtful ? tally->invalid : tally->unreadable;
    if (others <= FEW && !choice->chosen.layout.doubtful)
        others = tally->foreign;
    return 2 * others <= choice->rows;
}

bool fail_at_first_invalid(void *context, Judgement *judgement, Error *error)
{
    const Reader *reader = context;
    if (!judgement->invalid)
        return true;
    const Game *game = reader->notation.game;
    return FAIL(error,
                "%s is not a file of %s cases: %s of %s rows cannot be read. Line %" PRIu64
                " is '%.*s': %s. "
                "--column says where the cases are%s",
                reader->container->source.name, game->name,
                count_grouped(reader->choice.chosen.tally.invalid).text,
                count_grouped(reader->choice.rows).text, judgement->line,
                (int)MIN(strcspn(judgement->text, "\n"), 60), judgement->text, judgement->invalid,
                game->kind == GAME_BOARD ? ", --game sets the board, and --marks its marks" : "");
}

static bool check_has_labels(const char *option, const char *column, bool found, Error *error)
{
    return !column || found ||
           FAIL(error,
                "%s: column '%.100s' has no labels such as A, B, Draw, Pending, X, O, "
                "Alice, Bob, true, false, positive or negative",
                option, column);
}

bool check_suits_options(const Reader *reader, Error *error)
{
    const ReaderOptions *options = &reader->options;
    const FormatChoice *choice = &reader->choice;
    bool games = format_has_games(&choice->chosen);
    bool only_games = games && !format_has_boards(&choice->chosen);
    if (options->turn && only_games)
        return FAIL(error, "--turn is for boards; --first says who starts a game");
    if (options->turn && reader->annotations.turn != NO_COLUMN && !turns_are_sides(&choice->chosen))
        return FAIL(
            error,
            "--turn: column '%.100s' must name each side as X or O, or by its mark on the board",
            options->turn);
    if (choice->chosen.tally.turns[TURN_HIDES_WINNER])
        return FAIL(error, "a list of moves does not show who started, and so who has won; give "
                           "--first X or --first O");
    if (options->needs_games && !games && choice->chosen.kinds)
        return FAIL(
            error,
            "--mistakes is for games, and these are boards; --move checks the move chosen in each");
    if (options->move && choice->moves <= choice->non_moves)
        return FAIL(error,
                    "--move: column '%.100s' does not hold single moves such as 4, [1,1] or b2",
                    options->move);
    if ((choice->labels.has_wins || choice->labels.has_numbers) &&
        !(choice->chosen.kinds & HAS_FINISHED_CASE))
        return FAIL(error,
                    "--expect checks results, and no game here is over; for values under perfect "
                    "play, give --expect-value %.100s",
                    options->expect);
    return check_has_labels("--expect", options->expect, has_result_labels(reader), error) &&
           check_has_labels("--expect-value", options->expect_value, has_value_labels(reader),
                            error);
}
