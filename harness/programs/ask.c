/* Putting queries to a function of a board, to check it or to time it.
 *
 * An ordinary program's driver takes the number of a form as its argument, and speaks a variant of
 * the protocol in driver_run.h. It writes "=" once it has loaded the program, and then answers each
 * query at once, as Answers has them. A query is the numbers that form.c lists, each written as the
 * character so far after '0'. To the line "#" it replies with the nanoseconds that it takes to
 * answer all the queries so far again. */
#include <stdlib.h>
#include <string.h>

#include "harness/programs/internal.h"
#include "harness/solution/driver_run.h"

enum { TIMED_PASSES = 3, HOPELESS_BREAKDOWNS = 200 };

typedef struct {
    DriverRun run; /* Its count includes any "#" after the queries. */
    const Asked *asked;
    Shape shape;
    const Queries *queries;
    Answers *answers;
    size_t breakdowns;
    bool ok;
    Error *error;
} Asking;

static Request request_for(void *context, uint64_t index)
{
    const Query *query = &((Asking *)context)->queries->items[index];
    return request_from(&(Input){.kind = INPUT_BOARD, .board = query_board(query)});
}

static char *put_json(void *context, uint64_t index, char *at)
{
    const Asking *asking = context;
    Input input = {.kind = INPUT_BOARD, .board = query_board(&asking->queries->items[index])};
    char *end = stpcpy(stpcpy(stpcpy(at, "["), input_spell(asking->shape, &input).text), "]\n");
    while ((at = strchr(at, '.')))
        *at = ' ';
    return end;
}

static char *put_numbers(void *context, uint64_t index, char *at)
{
    const Asking *asking = context;
    if (index >= asking->queries->count)
        return stpcpy(at, "#\n");
    const Query *query = &asking->queries->items[index];
    const Moves *moves = &query->moves;
    Position board = query_board(query);
    bool each_move = asking->asked->form->layout == LAYOUT_MOVES;
    *at++ = (char)('1' + (each_move ? query->first : query->player));
    *at++ = (char)('0' + moves->cells[each_move ? 0 : MAX(0, moves->length - 1)]);
    *at++ = (char)('0' + (each_move ? moves->length - 1 : 0));
    *at++ = (char)('0' + moves->length);
    for (int ply = moves->length - 1; each_move && ply > 0; ply--)
        *at++ = (char)('0' + moves->cells[ply]);
    for (int cell = 0; !each_move && cell < shape_cells(asking->shape); cell++)
        *at++ = (char)('0' + has_cell(board.marks[0], cell) + 2 * has_cell(board.marks[1], cell));
    return stpcpy(at, "\n");
}

static void keep_answer(void *context, uint64_t index, const char *answer)
{
    Asking *asking = context;
    asking->breakdowns += is_breakdown(answer);
    asking->ok = asking->ok && answers_add(asking->answers, answer, asking->error);
    asking->run.enough = index >= HOPELESS_BREAKDOWNS && asking->breakdowns > index;
}

/* The first query without an answer is told how the process ended. The rest are told less. */
static bool fill_in(Asking *asking)
{
    const DriverRun *run = &asking->run;
    const Solution *solution = asking->asked->solution;
    bool skipped = solution->verification.status == STATUS_SKIPPED;
    bool unloaded = asking->asked->form && !run->loaded;
    char trouble[sizeof run->fault + 1];
    TEXT_SET(trouble, "%c%s", skipped || unloaded ? '?' : '!',
             skipped ? solution->verification.reason : run->fault);
    if (!run->complete && asking->answers->starts.count == run->count)
        answers_free(asking->answers); /* It wrote too many lines, so none can be trusted. */
    for (; asking->ok && asking->answers->starts.count < run->count; TEXT_SET(trouble, "!"))
        asking->ok = answers_add(asking->answers, trouble, asking->error);
    return asking->ok;
}

static bool ask_lines(Asking *asking, size_t count, double patience)
{
    const Asked *asked = asking->asked;
    Solution *solution = asked->solution;
    ShortText number = short_text("%d", asked->number);
    asking->ok = true;
    asking->run = (DriverRun){.count = count,
                              .batch = 1,
                              .context = asking,
                              .ask = request_for,
                              .put = asked->form          ? put_numbers
                                     : solution->language ? NULL
                                                          : put_json,
                              .mode = asked->form ? number.text : NULL,
                              .mark = keep_answer};
    double usual_seconds = solution->limits.seconds;
    solution->limits.seconds *= MIN(patience, asked->longest_patience);
    bool ok = driver_run(&asking->run, solution, asked->progress, asking->error);
    solution->limits.seconds = usual_seconds;
    return ok && fill_in(asking);
}

static bool ask_queries(const BoardFunction *function, const Queries *queries, double patience,
                        Answers *answers, Error *error)
{
    Asking asking = {.asked = function->context,
                     .shape = function->game.shape,
                     .queries = queries,
                     .answers = answers,
                     .error = error};
    return ask_lines(&asking, queries->count, patience);
}

BoardFunction function_asked(Asked *asked, const ProgramSettings *settings, const Game *game)
{
    /* The limits of a LeetCode-style bot have been raised already, since it is graded too. */
    bool is_fixed = settings->timeout_given || (asked->solution->language && !asked->form);
    asked->longest_patience = is_fixed ? 1 : SEARCH_PATIENCE;
    return (BoardFunction){.game = *game,
                           .starters = settings->starters,
                           .sides = settings->sides,
                           .seed = asked->solution->seed,
                           .marks = {"X", "O"},
                           .ask = ask_queries,
                           .context = asked};
}

bool program_build_timed(const Solution *solution, ProgramRow *row, const Progress *progress,
                         Error *error)
{
    const Verification *verdict = &row->verification;
    return (verdict->status != STATUS_PASS && verdict->status != STATUS_UNPROVED) ||
           !*row->form.call || row->form.layout == LAYOUT_MOVES ||
           problem_named(verdict->problem)->chooses_moves ||
           runner_build(&row->runner, solution, &row->form, 1, verdict->game.shape, true, progress,
                        error);
}

bool program_time(const ProgramRow *row, const Queries *queries, Sample *sample,
                  const Progress *progress, Error *error)
{
    Solution runner = row->runner;
    Answers answers = {0};
    Asking asking = {.asked = &(Asked){&runner, &row->form, 0, 1, progress},
                     .shape = row->verification.game.shape,
                     .queries = queries,
                     .answers = &answers,
                     .error = error};
    bool ok = ask_lines(&asking, queries->count + TIMED_PASSES, 1);
    double times[TIMED_PASSES] = {0};
    for (size_t pass = 0; ok && pass < TIMED_PASSES; pass++)
        times[pass] =
            strtod(answer_at(&answers, queries->count + pass), NULL) / (double)queries->count;
    qsort(times, TIMED_PASSES, sizeof *times, doubles_ascending);
    *sample = (Sample){times[0], times[TIMED_PASSES / 2]};
    answers_free(&answers);
    return ok;
}
