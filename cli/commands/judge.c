#include "cli/command.h"
#include "cli/output.h"
#include "cli/streaming.h"
#include "cli/terminal.h"
#include "enumerate/solve/evaluate.h"
#include "reader/labels.h"
#include "reader/reader.h"
#include "results/text/judgements.h"

/* More arguments than this are listed as a file's cases are, not drawn. */
enum { MOST_DRAWN = 8 };

typedef struct {
    Appraiser *appraiser;
    Progress solving;
    bool drawn;
    Listing listing;
    Summary summary;
} Court;

static bool judge_case(void *context, Judgement *judgement, Error *error)
{
    Court *court = context;
    Listing *listing = &court->listing;
    Appraisal appraisal;
    const Outcome *result = NULL;
    if (!judgement->invalid) {
        if (!appraise(court->appraiser, judgement->input, &appraisal, &court->solving, error))
            return false;
        judgement->appraisal = &appraisal;
        result = &appraisal.result;
    }
    bool undecided = result && *result == OUTCOME_PENDING && listing->game->kind == GAME_COINS;
    if (judgement->label && !undecided)
        judgement->label_verdict = label_check(span_of(judgement->label), result);
    summary_add(&court->summary, judgement);

    bool ok = true;
    if (court->drawn) {
        pen_print(listing->pen, INK_PLAIN, "%s", court->summary.cases > 1 ? "\n" : "");
        judgement_print(listing->pen, listing->game, judgement);
    } else {
        ok = listing_add_judgement(listing, judgement, error);
    }
    judgement->appraisal = NULL;
    return ok && output_may_go_on(listing->pen, error);
}

/* The summary keeps out of the way of a program that reads the results. */
static void sum_up(const Options *options, const Court *court)
{
    const Listing *listing = &court->listing;
    listing_end(listing);
    if (court->drawn || (!options->file && listing->format != LISTING_TEXT))
        return;
    SummaryText summary =
        summary_text(listing->game, &court->summary, options->file ? "line" : "argument");
    if (listing->format == LISTING_TEXT) {
        pen_print(listing->pen, INK_PLAIN, "\n");
        pen_paragraph(listing->pen, INK_PLAIN, "", summary.text);
    } else if (fflush(listing->pen->out) == 0) {
        terminal_say("%s", summary.text);
    }
}

static Exit judge_all(const Options *options, const Game *game, Reader *reader, Error *error)
{
    AppraiseOptions settings = {.deep = options->deep,
                                .jobs = options->jobs,
                                .cpu = options_cpu(options),
                                .memory = options->memory};
    Output output;
    if (!output_open(&output, options->output, error))
        return EXIT_UNABLE;
    Progress progress = terminal_progress("judging");
    Court court = {.appraiser = appraiser_open(game, &settings, error),
                   .solving = progress_part(&progress, "solving", 0, 1),
                   .drawn = options->format == FORMAT_TEXT && !options->file &&
                            options->arguments.count <= MOST_DRAWN,
                   .listing = {&output.pen, game, listing_format(options->format), 0}};
    bool ok = court.appraiser && reader_each(reader, judge_case, &court, &progress, error);
    if (ok)
        sum_up(options, &court);
    appraiser_close(court.appraiser);
    if (!output_close(&output, ok, error))
        return EXIT_UNABLE;
    /* A closed pipe is no error, but nothing can be said for the cases that were left. */
    return summary_has_faults(&court.summary) ? EXIT_WRONG : ok ? EXIT_FINE : EXIT_UNABLE;
}

static bool check_usage(const Options *options, const Game *game, Error *error)
{
    if (options->file && options->arguments.count)
        return FAIL(error, "judge takes cases or --file, not both");
    if (!options->file && !options->arguments.count)
        return FAIL(error, "judge needs a case, such as '[[0,0],[1,1]]', or --file FILE");
    if (!options->file && (options->column || options->expect))
        return FAIL(error, "--column and --expect go with --file");
    if (game->kind == GAME_COINS && (options->given & (OPTION(BASE) | OPTION(MARKS))))
        return FAIL(error, "--base and --marks are for boards, not for %s", game->name);
    return output_check(options, "--output", options->output, error);
}

static Exit judge(const Options *options, Error *error)
{
    const Game *game = options_one_game(options, error);
    if (!game || !check_usage(options, game, error))
        return EXIT_UNABLE;
    ReaderOptions settings = {.game = game,
                              .file = options->file,
                              .arguments = options->arguments.items,
                              .argument_count = options->arguments.count,
                              .has_base = options->given & OPTION(BASE),
                              .base = options->base,
                              .marks = options->marks,
                              .column = options->column,
                              .expect = options->expect};
    Progress progress = terminal_progress("reading");
    Reader *reader = reader_open(&settings, &progress, error);
    if (!reader)
        return EXIT_UNABLE;
    if (*reader_statement(reader))
        terminal_say("%s", reader_statement(reader));
    Exit status = judge_all(options, game, reader, error);
    reader_close(reader);
    return status;
}

const Command command_judge = {
    .name = "judge",
    .summary = "result, value and best moves of games, boards or coin pairs",
    .arguments = "[CASE...]",
    .description =
        "Gives each case's result, its value under perfect play and its best moves, or says why "
        "it is invalid. A case is a game ([[0,0],[1,1]], 0 4, a1 b2), a board (XO.X..O..) or a "
        "coin pair (2,7). A file may be lines of text, drawn grids, CSV, TSV, ARFF, JSON or JSON "
        "Lines; how it was read is stated on standard error.",
    .examples = "everyply judge '[[0,0],[1,1]]'\n"
                "everyply judge --game 4x4k3 XO../..../..../....\n"
                "everyply judge --game coins 2,7\n"
                "everyply judge --file endgames.csv --expect class",
    .options = OPTION(GAME) | OPTION(FILE) | OPTION(BASE) | OPTION(MARKS) | OPTION(COLUMN) |
               OPTION(EXPECT) | OPTION(DEEP) | OPTION(MEMORY) | OPTION(JOBS) | OPTION(PORTABLE) |
               OPTION(FORMAT) | OPTION(OUTPUT),
    .formats = FORMAT(JSON) | FORMAT(CSV),
    .run = judge,
};
