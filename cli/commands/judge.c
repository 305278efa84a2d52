#include "enumerate/judge.h"
#include "cli/output.h"
#include "cli/settings.h"
#include "cli/terminal.h"
#include "reader/reader.h"
#include "results/export/case_writer.h"
#include "results/report/report.h"

/* More arguments than this are listed as a file's cases are, not drawn. */
enum { MOST_DRAWN = 8 };

#define FOR_BOARDS                                                                                 \
    (OPTION(BASE) | OPTION(MARKS) | OPTION(FIRST) | OPTION(TURN) | OPTION(MOVE) |                  \
     OPTION(MISTAKES) | OPTION(NO_MOVES))

typedef struct {
    Judge judge;
    bool drawn;
    CaseWriter case_writer;
} JudgeState;

static bool write_judgement(void *context, Judgement *judgement, Error *error)
{
    JudgeState *state = context;
    CaseWriter *case_writer = &state->case_writer;
    terminal_clear();
    if (state->drawn) {
        if (state->judge.summary.cases > 1)
            write_text(case_writer->writer, STYLE_PLAIN, "\n");
        judgement_print(case_writer->writer, case_writer->game, judgement);
    } else if (case_writer->format == FORMAT_TEXT) {
        judgement_print_line(case_writer->writer, case_writer->game, judgement,
                             case_writer->count++ == 0);
    } else if (!case_writer_add_judgement(case_writer, judgement, error)) {
        return false;
    }
    return output_may_go_on(case_writer->writer, error);
}

/* With JSON or CSV the summary goes to standard error, so that a program can read the results. */
static void print_summary(const Options *options, const JudgeState *state)
{
    const CaseWriter *case_writer = &state->case_writer;
    if (state->drawn || (!options->file && case_writer->format != FORMAT_TEXT))
        return;
    SummaryText summary =
        summary_text(case_writer->game, &state->judge.summary, options->file ? "line" : "argument");
    if (case_writer->format == FORMAT_TEXT) {
        write_text(case_writer->writer, STYLE_PLAIN, "\n");
        write_paragraph(case_writer->writer, STYLE_PLAIN, "", summary.text);
    } else if (fflush(case_writer->writer->out) == 0) {
        terminal_say("%s", summary.text);
    }
}

static Exit judge_all(const Options *options, const Game *game, Evaluator *evaluator,
                      Reader *reader, Error *error)
{
    Output output;
    if (!output_open(&output, options->output, error))
        return EXIT_UNABLE;
    Progress progress = terminal_progress("judging");
    JudgeState state = {
        .judge = {.game = game,
                  .evaluator = evaluator,
                  .progress = progress_part(&progress, "solving", 0, 1),
                  .in_batches = game->gravity && options->jobs > 1,
                  .wants_mistakes = options->mistakes,
                  .omits_moves = options->no_moves,
                  .visit = write_judgement,
                  .context = &state},
        .drawn = options->format == FORMAT_TEXT && !options->file &&
                 options->arguments.count <= MOST_DRAWN,
        .case_writer = {.writer = &output.writer, .game = game, .format = options->format}};
    bool ok = reader_each(reader, judge_case, &state.judge, &progress, error) &&
              judge_flush(&state.judge, error) && case_writer_end(&state.case_writer, error);
    if (ok)
        print_summary(options, &state);
    judge_close(&state.judge);
    if (!output_close(&output, ok, error))
        return EXIT_UNABLE;
    /* A closed pipe is no error, but it leaves cases unjudged, so the status cannot be EXIT_FINE.
     */
    return summary_has_faults(&state.judge.summary) ? EXIT_WRONG : ok ? EXIT_FINE : EXIT_UNABLE;
}

static bool check_usage(const Options *options, const Game *game, Error *error)
{
    if (options->file && options->arguments.count)
        return FAIL(error, "judge takes cases or --file, not both");
    if (!options->file && !options->arguments.count)
        return FAIL(error, "judge needs a case, such as '[[0,0],[1,1]]', or --file FILE");
    if (!options->file && (options->header || options->column || options->group ||
                           options->expect || options->expect_value || options->move))
        return FAIL(
            error,
            "--header, --column, --group, --expect, --expect-value and --move go with --file");
    if ((options->given & OPTION(ORDER)) && !game->gravity)
        return FAIL(error, "--order is for boards with gravity, such as --game connect4");
    if (options->move && options->mistakes)
        return FAIL(error, "judge takes --move, for positions, or --mistakes, for games, not both");
    if (game->kind == GAME_COINS && (options->given & FOR_BOARDS))
        return FAIL(error,
                    "--base, --marks, --first, --turn, --move, --mistakes and --no-moves are for "
                    "boards, not for %s",
                    game->name);
    return true;
}

static Exit judge(const Options *options, Error *error)
{
    const Game *game = options_one_game(options, error);
    if (!game || !check_usage(options, game, error))
        return EXIT_UNABLE;
    EvaluateOptions evaluating = evaluating_settings(options);
    Judge trial = {.game = game,
                   .evaluator = evaluator_open(game, &evaluating, error),
                   .progress = terminal_progress("reading"),
                   .wants_mistakes = options->mistakes,
                   .omits_moves = true};
    ReaderOptions settings = {.game = game,
                              .has_game = options->given & OPTION(GAME),
                              .has_order = options->given & OPTION(ORDER),
                              .order = (BoardOrder)options->order,
                              .header = options->header,
                              .group = options->group,
                              .file = options->file,
                              .arguments = options->arguments.items,
                              .argument_count = options->arguments.count,
                              .has_base = options->given & OPTION(BASE),
                              .base = options->base,
                              .marks = options->marks,
                              .column = options->column,
                              .has_first = options->given & OPTION(FIRST),
                              .first = options->first,
                              .turn = options->turn,
                              .expect = options->expect,
                              .expect_value = options->expect_value,
                              .move = options->move,
                              .needs_games = options->mistakes,
                              .describe = judge_describe,
                              .context = &trial};
    Reader *reader = trial.evaluator ? reader_open(&settings, &trial.progress, error) : NULL;
    if (reader && *reader_statement(reader))
        terminal_say("%s", reader_statement(reader));
    Exit status = reader ? judge_all(options, game, trial.evaluator, reader, error) : EXIT_UNABLE;
    reader_close(reader);
    evaluator_close(trial.evaluator);
    return status;
}

const Command command_judge = {
    .name = "judge",
    .summary = "result, value and best moves of games, boards or coin pairs",
    .arguments = "[CASE...]",
    .description =
        "Gives each case's result, its value under perfect play and its best moves, or says why "
        "it is invalid. A case is a game ([[0,0],[1,1]], 0 4, a1 b2; with gravity, its columns: "
        "4453), a board (XO.X..O..) or a "
        "coin pair (2,7). A file may be lines of text, drawn grids, CSV, TSV, ARFF, JSON or JSON "
        "Lines; how it was read is stated on standard error.",
    .examples = "everyply judge '[[0,0],[1,1]]'\n"
                "everyply judge --game 4x4k3 XO../..../..../....\n"
                "everyply judge --game coins 2,7\n"
                "everyply judge --game connect4 44444326555\n"
                "everyply judge --game connect4 --file scores.txt --expect-value 2 --no-moves\n"
                "everyply judge --file endgames.csv --expect class\n"
                "everyply judge --file choices.csv --turn player --move action\n"
                "everyply judge --file games.csv --mistakes",
    .options = OPTION(GAME) | OPTION(FILE) | FOR_BOARDS | OPTION(ORDER) | OPTION(HEADER) |
               OPTION(COLUMN) | OPTION(GROUP) | OPTION(EXPECT_VALUE) | OPTION(EXPECT) |
               OPTION(DEEP) | OPTION(MEMORY) | OPTION(JOBS) | OPTION(PORTABLE) | OPTION(FORMAT) |
               OPTION(OUTPUT),
    .formats = FORMAT(JSON) | FORMAT(CSV),
    .run = judge,
};
