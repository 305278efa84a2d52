#include "cli/command.h"
#include "cli/listing_format.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "core/rules.h"
#include "enumerate/solve/appraise.h"
#include "results/text/judgements.h"

static bool read_case(const Game *game, const char *text, Input *input, Error *error)
{
    *input = (Input){.kind = game->kind == GAME_COINS ? INPUT_PAIR : INPUT_MOVES};
    for (const char *at = text;;) {
        uint64_t x = 0;
        uint64_t y = 0;
        while (text_skip(&at, "[") || text_skip(&at, "]") || text_skip(&at, ",") ||
               text_skip(&at, " "))
            continue;
        if (!*at)
            return true;
        if (!text_read_number(&at, &x) || !text_skip(&at, ",") || !text_read_number(&at, &y))
            return FAIL(error, "not a list of moves or a pair");
        input->x = x;
        input->y = y;
        if (input->kind == INPUT_MOVES &&
            !rules_move(game, &input->moves, (int64_t)x, (int64_t)y, error))
            return false;
    }
}

static Exit judge(const Options *options, Error *error)
{
    const Game *game = options_one_game(options, error);
    AppraiseOptions settings = {.jobs = options->jobs, .cpu = options_cpu(options)};
    Output output;
    if (!game || !output_open(&output, NULL, error))
        return EXIT_UNABLE;
    Appraiser *appraiser = appraiser_open(game, &settings, error);
    Listing listing = {&output.pen, game, listing_format(options->format), 0};
    Progress progress = terminal_progress("judging");
    Summary summary = {0};
    bool ok = appraiser && (options->arguments.count || FAIL(error, "give a case to judge"));
    for (size_t i = 0; ok && i < options->arguments.count; i++) {
        Input input;
        Appraisal appraisal;
        Error cause;
        Judgement judgement = {.line = i + 1,
                               .text = options->arguments.items[i],
                               .input = &input,
                               .appraisal = &appraisal};
        if (!read_case(game, judgement.text, &input, &cause))
            judgement.invalid = cause.message;
        else if (!(ok = appraise(appraiser, &input, &appraisal, &progress, error)))
            break;
        summary_add(&summary, &judgement);
        if (options->format == FORMAT_TEXT)
            judgement_print(&output.pen, game, &judgement);
        else
            ok = listing_add_judgement(&listing, &judgement, error);
    }
    if (ok)
        listing_end(&listing);
    appraiser_close(appraiser);
    if (!output_close(&output, ok, error))
        return EXIT_UNABLE;
    return summary_has_faults(&summary) ? EXIT_WRONG : EXIT_FINE;
}

const Command command_judge = {
    .name = "judge",
    .summary = "result, value and best moves of games, boards or coin pairs",
    .arguments = "[CASE...]",
    .description = "Gives each case's result, its value under perfect play and its best moves.",
    .examples = "everyply judge '[[0,0],[1,1]]'\neveryply judge --game coins 2,7",
    .options = OPTION(GAME) | OPTION(FORMAT),
    .formats = FORMAT(JSON) | FORMAT(CSV),
    .run = judge,
};
