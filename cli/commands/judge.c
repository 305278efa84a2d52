#include "enumerate/judge.h"

#include <stdlib.h>
#include <unistd.h>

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
    const Options *options;
    Judge judge, trial; /* The reader uses the second to compare its readings. */
    CaseWriter case_writer;
    bool drawn;
    Summary total; /* of several files */
} JudgeState;

static bool write_judgement(void *context, Judgement *judgement, Error *error)
{
    JudgeState *state = context;
    CaseWriter *case_writer = &state->case_writer;
    bool first = state->judge.summary.cases == 1;
    if (case_writer->file)
        summary_add(&state->total, case_writer->game, judgement);
    terminal_clear();
    if (state->drawn) {
        write_text(case_writer->writer, STYLE_PLAIN, "%s", first ? "" : "\n");
        judgement_print(case_writer->writer, case_writer->game, judgement);
    } else if (case_writer->format == FORMAT_TEXT) {
        judgement_print_line(case_writer->writer, case_writer->game, judgement, first);
    } else if (!case_writer_add_judgement(case_writer, judgement, error)) {
        return false;
    }
    return output_may_go_on(case_writer->writer, error);
}

/* With JSON or CSV a summary goes to standard error, so that a program can read the results. */
static void print_summary(const JudgeState *state, const char *title, const Summary *summary,
                          const char *place)
{
    const TextWriter *writer = state->case_writer.writer;
    SummaryText sentences = summary_text(state->judge.game, summary, title, place);
    if (state->options->format == FORMAT_TEXT) {
        write_text(writer, STYLE_PLAIN, "\n");
        write_paragraph(writer, STYLE_PLAIN, "", sentences.text);
    } else if (fflush(writer->out) == 0) {
        terminal_say("%s", sentences.text);
    }
}

/* Without a file, the reader reads the arguments. */
static Reader *open_reader(JudgeState *state, const char *file, Error *error)
{
    const Options *options = state->options;
    const Game *game = state->judge.game;
    state->trial = (Judge){.game = game,
                           .evaluator = state->judge.evaluator,
                           .progress = terminal_progress("reading"),
                           .wants_mistakes = options->mistakes,
                           .omits_moves = true};
    ReaderOptions settings = {.game = game,
                              .has_game = options->given & OPTION(GAME),
                              .has_order = options->given & OPTION(ORDER),
                              .order = (BoardOrder)options->order,
                              .header = options->header,
                              .group = options->group,
                              .file = file,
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
                              .context = &state->trial};
    return reader_open(&settings, &state->trial.progress, error);
}

/* A file that is refused is reported at once and is no failure here, so the next has its turn. */
static bool judge_file(JudgeState *state, JudgedFile *file, Error *error)
{
    const Strings *names = &state->options->files;
    const TextWriter *writer = state->case_writer.writer;
    const char *title = state->case_writer.file = names->count > 1 ? file->name : NULL;
    if (title && state->options->format == FORMAT_TEXT)
        write_text(writer, STYLE_BOLD, "%s%s:\n", title == *names->items ? "" : "\n", title);
    (void)fflush(writer->out);
    Error cause = {""};
    Reader *reader = open_reader(state, file->name, &cause);
    if (!reader) {
        bool named = !title || strstr(cause.message, title);
        error_set(&file->refusal, "%s%s%s", named ? "" : title, named ? "" : ": ", cause.message);
        /* A refusal is a paragraph for a person, and one line in a log. */
        if (!terminal_interrupted() && isatty(STDERR_FILENO))
            terminal_say("everyply: %s", file->refusal.message);
        else if (!terminal_interrupted())
            terminal_complain(&file->refusal);
        return output_may_go_on(writer, error);
    }
    if (*reader_statement(reader))
        terminal_say("%s", reader_statement(reader));
    Progress progress = terminal_progress("judging");
    state->judge.progress = progress_part(&progress, "solving", 0, 1);
    state->judge.summary = (Summary){0};
    bool ok = reader_each(reader, judge_case, &state->judge, &progress, error) &&
              judge_flush(&state->judge, error);
    reader_close(reader);
    file->summary = state->judge.summary;
    if (ok && title)
        print_summary(state, title, &file->summary, "line");
    return ok;
}

/* Ends the output with the summary of the only file, or the total of several. It is false if no
 * file was judged, so that an older output is kept. */
static bool conclude(JudgeState *state, const JudgedFile *files, size_t judged, Error *error)
{
    const Options *options = state->options;
    size_t count = options->files.count;
    if (count > 1) {
        if (!case_writer_end_files(&state->case_writer, files, count, &state->total, error))
            return false;
        ShortText title = judged < count
                              ? short_text("Total of %zu of the %zu files", judged, count)
                              : short_text("Total of %zu files", count);
        print_summary(state, title.text, &state->total, NULL);
    } else if (judged) {
        if (!case_writer_end(&state->case_writer, error))
            return false;
        if (count || (options->format == FORMAT_TEXT && !state->drawn))
            print_summary(state, NULL, &files->summary, count ? "line" : "argument");
    }
    return judged > 0;
}

static Exit judge_files(JudgeState *state, Error *error)
{
    const Strings *names = &state->options->files;
    size_t count = MAX(names->count, 1);
    Output output;
    if (!output_open(&output, state->options->output, error))
        return EXIT_UNABLE;
    state->case_writer.writer = &output.writer;
    JudgedFile *files = allocate(count, sizeof *files, error);
    size_t judged = 0;
    bool ok = files;
    bool faulty = false;
    for (size_t i = 0; ok && i < count; i++) {
        files[i].name = names->count ? names->items[i] : NULL;
        ok = judge_file(state, &files[i], error);
        judged += !*files[i].refusal.message;
        faulty |= summary_has_faults(&files[i].summary);
    }
    ok = ok && conclude(state, files, judged, error);
    free(files);
    state->case_writer.writer = NULL;
    if (!output_close(&output, ok, error))
        return EXIT_UNABLE;

    /* A closed pipe is no error, but like a refusal it leaves cases unjudged. */
    return faulty ? EXIT_WRONG : ok && judged == count ? EXIT_FINE : EXIT_UNABLE;
}

static bool check_usage(const Options *options, const Game *game, Error *error)
{
    if (options->files.count && options->arguments.count)
        return FAIL(error, "judge takes cases or --file, not both");
    if (!options->files.count && !options->arguments.count)
        return FAIL(error, "judge needs a case, such as '[[0,0],[1,1]]', or --file FILE");
    if (!options->files.count && (options->header || options->column || options->group ||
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
    EvaluateOptions settings = evaluating_settings(options);
    JudgeState state = {.options = options,
                        .judge = {.game = game,
                                  .evaluator = evaluator_open(game, &settings, error),
                                  .in_batches = game->gravity && options->jobs > 1,
                                  .wants_mistakes = options->mistakes,
                                  .omits_moves = options->no_moves,
                                  .visit = write_judgement,
                                  .context = &state},
                        .case_writer = {.game = game, .format = options->format},
                        .drawn = options->format == FORMAT_TEXT && !options->files.count &&
                                 options->arguments.count <= MOST_DRAWN};
    Exit status = state.judge.evaluator ? judge_files(&state, error) : EXIT_UNABLE;
    judge_close(&state.judge);
    evaluator_close(state.judge.evaluator);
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
                "everyply judge --file games/*.csv --mistakes",
    .options = OPTION(GAME) | OPTION(FILE) | FOR_BOARDS | OPTION(ORDER) | OPTION(HEADER) |
               OPTION(COLUMN) | OPTION(GROUP) | OPTION(EXPECT_VALUE) | OPTION(EXPECT) |
               OPTION(DEEP) | OPTION(MEMORY) | OPTION(JOBS) | OPTION(PORTABLE) | OPTION(FORMAT) |
               OPTION(OUTPUT),
    .formats = FORMAT(JSON) | FORMAT(CSV),
    .run = judge,
};
