#include <inttypes.h>
#include <unistd.h>

#include "cli/output.h"
#include "cli/settings.h"
#include "cli/terminal.h"
#include "core/game/symmetry.h"
#include "enumerate/cases.h"
#include "results/export/case_writer.h"

typedef struct {
    CaseKind what;
    bool unique;
    Symmetries symmetries;
    CaseWriter case_writer;
    uint64_t unsolved;
    Error first_unsolved;
} Export;

static bool is_wanted(const Export *export, const Case *item)
{
    if (export->what == WHAT_GAMES && item->result == OUTCOME_PENDING)
        return false;
    if (!export->unique)
        return true;
    return item->input.kind == INPUT_BOARD
               ? position_is_canonical(&export->symmetries, item->input.board)
               : moves_are_canonical(&export->symmetries, &item->input.moves);
}

static bool export_case(void *context, const Case *item, Error *error)
{
    Export *export = context;
    if (item->evaluation && *item->evaluation->unsolved && export->unsolved++ == 0)
        error_set(&export->first_unsolved, "%s", item->evaluation->unsolved);
    if (is_wanted(export, item))
        case_writer_add(&export->case_writer, item);
    return output_may_go_on(export->case_writer.writer, error);
}

static bool export_sample(const Options *options, const Game *game, Export *export, Error *error)
{
    static const SampleKind kinds[] = {[WHAT_SEQUENCES] = SAMPLE_SEQUENCES,
                                       [WHAT_GAMES] = SAMPLE_GAMES,
                                       [WHAT_POSITIONS] = SAMPLE_POSITIONS};
    SampleParams params = {.game = game,
                           .kind = kinds[export->what],
                           .count = options->sample,
                           .seed = options->seed,
                           .solving = evaluating_settings(options)};
    if (!(options->given & OPTION(SEED)))
        terminal_say("--seed %" PRIu64 " gives this sample again.", options->seed);

    /* A progress bar would be torn by cases that go to the same terminal. */
    Progress progress = terminal_progress("sampling");
    bool quiet = !options->output && isatty(STDOUT_FILENO);
    bool ok = each_sample(&params, export_case, export,
                          quiet ? &terminal_until_interrupted : &progress, error);
    terminal_clear();
    if (ok && export->unsolved)
        terminal_say("Not wholly solved: %s of %s positions. In the first, %s.",
                     count_grouped(export->unsolved).text, count_grouped(options->sample).text,
                     export->first_unsolved.message);
    return ok;
}

static bool export_all(const Options *options, const Game *game, CaseKind what,
                       const TextWriter *writer, Error *error)
{
    Export export = {.what = what,
                     .unique = options->unique,
                     .symmetries = symmetries_of(game),
                     .case_writer = {.writer = writer, .game = game, .format = options->format}};
    bool ok = options->sample          ? export_sample(options, game, &export, error)
              : what == WHAT_PAIRS     ? each_pair(game, options->max, export_case, &export, error)
              : what == WHAT_POSITIONS ? each_position(game, export_case, &export, error)
                                       : each_sequence(game, export_case, &export, error);
    return ok && case_writer_end(&export.case_writer, error);
}

/* --what pairs implies the coin game, and the coin game implies --what pairs. */
static bool choose_cases(const Options *options, Game *game, CaseKind *what, Error *error)
{
    const Game *given = options_one_game(options, error);
    if (!given)
        return false;
    *game = options->what == WHAT_PAIRS && !(options->given & OPTION(GAME)) ? game_coins() : *given;
    bool coins = game->kind == GAME_COINS;
    *what = coins && !(options->given & OPTION(WHAT)) ? WHAT_PAIRS : options->what;
    if (coins != (*what == WHAT_PAIRS))
        return FAIL(error, "for %s, choose --what %s", game->name,
                    coins ? "pairs" : "sequences, games or positions");
    if (options->sample && (coins || options->unique))
        return FAIL(error, "--sample is for boards, and does not go with --unique");
    if (!options->sample && options->given & (OPTION(SEED) | OPTION(DEEP) | OPTION(MEMORY)))
        return FAIL(error, "--seed, --deep and --memory go with --sample");
    if (coins && options->unique)
        return FAIL(error, "--unique is for boards: coin pairs have no symmetry");
    return coins || !(options->given & OPTION(MAX)) ||
           FAIL(error, "--max is for coin pairs, not for %s", game->name);
}

static Exit enumerate(const Options *options, Error *error)
{
    Game game;
    CaseKind what = WHAT_SEQUENCES;
    Output output;
    bool ok = choose_cases(options, &game, &what, error) &&
              output_open(&output, options->output, error) &&
              output_close(&output, export_all(options, &game, what, &output.writer, error), error);
    return ok ? EXIT_FINE : EXIT_UNABLE;
}

const Command command_enumerate = {
    .name = "enumerate",
    .summary = "print every case with its right answer",
    .description =
        "Prints every case of a game with its result, in a fixed order: sequences (legal "
        "move lists, the default), games (the finished ones), positions (with their "
        "values and best moves) or coin pairs. `judge --file` reads them back.\n\n"
        "With --sample it prints that many random cases instead, for a board of any size.",
    .examples = "everyply enumerate --what games --unique\n"
                "everyply enumerate --what positions --format csv --output positions.csv\n"
                "everyply enumerate --game 5x5k4 --what positions --sample 100 --seed 1\n"
                "everyply enumerate --game connect4 --what games --sample 1000\n"
                "everyply enumerate --what pairs --max 20 --format jsonl",
    .options = OPTION(GAME) | OPTION(MAX) | OPTION(WHAT) | OPTION(UNIQUE) | OPTION(FORMAT) |
               OPTION(OUTPUT) | OPTION(SAMPLE) | OPTION(SEED) | OPTION(DEEP) | OPTION(MEMORY) |
               OPTION(JOBS),
    .formats = FORMAT(JSON) | FORMAT(JSONL) | FORMAT(CSV),
    .run = enumerate,
};
