/* Putting queries to a function of a board, to check it or to time it.
 *
 * An ordinary program's driver speaks a variant of the protocol in driver_run.h. It writes "=" once
 * it has loaded the program, or else why it could not, as Answers has a breakdown. A query is the
 * number of a form and then the numbers that form.c lists, each written as the character so far
 * after '0'. The driver answers each at once. If it can watch the board, it adds that as it was
 * before the call and after it, each after a tab. To the line "#" it replies with the nanoseconds
 * that it takes to answer all the queries so far again. */
#include <stdlib.h>
#include <string.h>

#include "harness/answers/values.h"
#include "harness/bots/bot.h"
#include "harness/functions/internal.h"
#include "harness/solution/driver_run.h"

enum { TIMED_PASSES = 3, HOPELESS_BREAKDOWNS = 200 };

/* Every probe is answered at once, so one that takes this share of the time limit has hung. */
static const double PROBE_PATIENCE = 0.2;

/* One process, which is asked `lines` lines for each of some forms, from the callee's own on. */
typedef struct {
    Callee callee;
    int forms;
    Shape shape;
    const Queries *queries;
    Answers *answers; /* one for each form */
    Error *error;
    bool is_trial;
    size_t lines; /* Any after the queries are "#". */
    DriverRun run;
    size_t breakdowns;
    bool ok;
} QueryRun;

static Request request_for(void *context, uint64_t index)
{
    const Query *query = &((QueryRun *)context)->queries->items[index];
    return request_from(&(Input){.kind = INPUT_BOARD, .board = query_board(query)});
}

static char *put_json(void *context, uint64_t index, char *at)
{
    const QueryRun *state = context;
    Input input = {.kind = INPUT_BOARD, .board = query_board(&state->queries->items[index])};
    char *end = stpcpy(stpcpy(stpcpy(at, "["), input_spell(state->shape, &input).text), "]\n");
    while ((at = strchr(at, '.')))
        *at = ' ';
    return end;
}

static char *put_numbers(void *context, uint64_t index, char *at)
{
    const QueryRun *state = context;
    if (index % state->lines >= state->queries->count)
        return stpcpy(at, "#\n");
    int form = state->callee.number + (int)(index / state->lines);
    const Query *query = &state->queries->items[index % state->lines];
    const Moves *moves = &query->moves;
    Position board = query_board(query);
    BoardLayout layout = state->callee.forms[form].layout;
    CellOrder order = form_order(&state->callee.forms[form]);
    Shape shape = state->shape;
    bool each_move = layout == LAYOUT_MOVES;
    if (layout == LAYOUT_BITS)
        board = (Position){{board.marks[query->player], 0}};
    *at++ = (char)('0' + form);
    *at++ = (char)('1' + (each_move ? query->first : query->player));
    *at++ = (char)('0' + cell_turned(order, shape,
                                     moves->cells[each_move ? 0 : MAX(0, moves->length - 1)]));
    *at++ = (char)('0' + (each_move ? moves->length - 1 : 0));
    *at++ = (char)('0' + moves->length);
    for (int ply = moves->length - 1; each_move && ply > 0; ply--)
        *at++ = (char)('0' + cell_turned(order, shape, moves->cells[ply]));
    for (int place = 0; !each_move && place < shape_cells(shape); place++) {
        int cell = cell_at_place(order, shape, place);
        *at++ = (char)('0' + has_cell(board.marks[0], cell) + 2 * has_cell(board.marks[1], cell));
    }
    return stpcpy(at, "\n");
}

/* The board before a call shows the values of the marks. Returns false if it is no plain board. */
static bool learn_marks(const QueryRun *state, const char *before, uint64_t index, Answers *answers)
{
    const Query *query = &state->queries->items[index % state->lines];
    CellOrder order =
        form_order(&state->callee.forms[state->callee.number + (int)(index / state->lines)]);
    Values values;
    values_read(before, &values);
    int next = values.count - (order.is_stacked ? query->moves.length : shape_cells(state->shape));
    if (next != 0 && next != 1)
        return false;
    answers->base = next || text_skip(&before, "{\"1\":");
    Position board = query_board(query);
    for (int place = 0; place < shape_cells(state->shape); place++) {
        int cell = cell_at_place(order, state->shape, place);
        int mark = has_cell(board.marks[0], cell) ? 0 : 2 - has_cell(board.marks[1], cell);
        if (mark < 2 || !order.is_stacked)
            answers->marks[mark] = values.items[next++];
    }
    return true;
}

static void keep_answer(void *context, uint64_t index, const char *reply)
{
    enum { BOARDS_TO_LEARN_FROM = 32 };
    QueryRun *state = context;
    Answers *answers = &state->answers[index / state->lines];
    char line[LONGEST_LINE];
    TEXT_SET(line, "%s", reply);
    char *after = state->callee.forms ? line : NULL;
    (void)strsep(&after, "\t");
    const char *before = strsep(&after, "\t");
    bool is_changed = after && strcmp(before, after) != 0;
    if (after && (is_changed || index % state->lines < BOARDS_TO_LEARN_FROM))
        is_changed &= learn_marks(state, before, index, answers);
    state->breakdowns += is_breakdown(line);
    state->ok = state->ok && answers_add(answers, line, is_changed ? after : "", state->error);
    state->run.enough =
        !state->is_trial && index >= HOPELESS_BREAKDOWNS && state->breakdowns > index;
}

/* A program that crashes before it waits is at fault. One that takes too long may not be. */
static void settle_unloaded(QueryRun *state)
{
    const DriverRun *run = &state->run;
    const char *message = state->answers->starts.count ? answer_at(state->answers, 0) : NULL;
    Finding finding = message ? FINDING_CRASH : run->finding;
    if (finding == FINDING_LIMIT || (message && *message != '!'))
        finding = message && strstr(message, "install") ? FINDING_MACHINE : FINDING_UNCLEAR_CALL;
    solution_settle(state->callee.solution, finding, message ? message + 1 : run->fault);
    answers_free(state->answers);
}

/* The first query without an answer is told how the process ended. The rest are told less. */
static bool fill_in(QueryRun *state, Answers *answers)
{
    const DriverRun *run = &state->run;
    const Verification *verdict = &state->callee.solution->verification;
    char trouble[sizeof run->fault + 1];
    bool never_ran = state->callee.forms ? verdict->status : verdict->status == STATUS_SKIPPED;
    TEXT_SET(trouble, "%c%s", never_ran ? '?' : '!', never_ran ? verdict->reason : run->fault);
    if (answers->starts.count < state->lines) {
        answers->ending = never_ran ? verdict->finding : run->finding;
        answers->first_lacking = answers->starts.count;
    }
    for (bool first = true; state->ok && answers->starts.count < state->lines; first = false)
        state->ok = answers_add(answers, first ? trouble : "!", "", state->error);
    return state->ok;
}

/* Unless a watched board shows otherwise, the marks are as they are written. */
static void begin_answers(QueryRun *state)
{
    for (int form = 0; form < state->forms; form++) {
        const Form *forms = state->callee.forms;
        answers_free(&state->answers[form]);
        state->answers[form].base =
            forms && forms[state->callee.number + form].layout == LAYOUT_FROM_1;
        for (int i = 0; i < 3; i++) {
            json_t *mark = value_parse(forms ? forms[state->callee.number + form].marks[i]
                                             : short_text("%c", "XO "[i]).text);
            state->answers[form].marks[i] = value_spelling(mark);
            json_decref(mark);
        }
    }
}

static bool run_driver(QueryRun *state, double patience)
{
    const Callee *callee = &state->callee;
    Solution *solution = callee->solution;
    begin_answers(state);
    state->ok = true;
    state->run = (DriverRun){.count = state->lines * (size_t)state->forms,
                             .batch = 1,
                             .context = state,
                             .ask = request_for,
                             .put = callee->forms        ? put_numbers
                                    : solution->language ? NULL
                                                         : put_json,
                             .mode = !callee->forms    ? NULL
                                     : state->is_trial ? "0"
                                                       : "1",
                             .mark = keep_answer};
    double usual_seconds = solution->limits.seconds;
    solution->limits.seconds *= MIN(patience, callee->longest_patience);
    bool ok = (callee->forms && !solution_is_unsettled(solution)) ||
              driver_run(&state->run, solution, callee->progress, state->error);
    solution->limits.seconds = usual_seconds;
    return ok && state->ok;
}

/* A form that ends the process costs only its own answers, since the next gets a fresh one. */
static bool ask_lines(QueryRun *state, double patience)
{
    Solution *solution = state->callee.solution;
    while (state->forms > 0) {
        if (!run_driver(state, patience))
            return false;
        bool is_unloaded =
            state->callee.forms && !state->run.loaded && solution_is_unsettled(solution);
        if (state->callee.forms && solution_is_sanitized(solution) &&
            (solution->sanitizers_hindered ||
             (is_unloaded && state->run.finding == FINDING_CRASH))) {
            if (!solution_rebuild_unsanitized(solution, state->callee.progress, state->error))
                return false;
            continue;
        }
        if (is_unloaded)
            settle_unloaded(state);
        if (!state->run.complete && state->answers[state->forms - 1].starts.count == state->lines)
            answers_free(state->answers); /* It wrote too many lines, so none can be trusted. */
        for (bool is_whole = true; is_whole && state->forms > 0; state->answers++) {
            is_whole = state->answers->starts.count == state->lines;
            if (!fill_in(state, state->answers))
                return false;
            state->forms--;
            state->callee.number++;
        }
    }
    return true;
}

bool ask_each_form(const Callee *callee, int count, Shape shape, const Queries *queries,
                   Answers *answers, Error *error)
{
    QueryRun state = {
        *callee, count, shape, queries, answers, error, .is_trial = true, .lines = queries->count};
    return ask_lines(&state, PROBE_PATIENCE);
}

bool ask_once(const Subject *subject, const Form *forms, int count, Query query, Answers *answers,
              Error *error)
{
    if (!count)
        return true;
    Build build = {forms, count, .shape = subject->game->shape};
    Solution runner;
    Callee callee = {&runner, forms, 0, 1, subject->progress};
    bool ok = runner_build(&runner, subject->solution, build, subject->progress, error) &&
              ask_each_form(&callee, count, build.shape, &(Queries){&query, 1, 1}, answers, error);
    solution_close(&runner);
    return ok;
}

static bool ask_queries(const BoardFunction *function, const Queries *queries, double patience,
                        Answers *answers, Error *error)
{
    const Callee *callee = function->context;
    Shape shape = function->game.shape;
    QueryRun state = {*callee, 1, shape, queries, answers, error, .lines = queries->count};
    return ask_lines(&state, patience);
}

BoardFunction function_of(Callee *callee, const ProgramSettings *settings, const Game *game)
{
    /* The limits of a LeetCode-style bot have been raised already, since it is graded too. */
    bool is_leetcode = callee->solution->language && !callee->forms;
    callee->longest_patience = settings->timeout_given || is_leetcode ? 1 : SEARCH_PATIENCE;
    BoardFunction function = {.game = *game,
                              .starters = settings->starters,
                              .sides = settings->sides,
                              .seed = callee->solution->seed,
                              .bots = callee->solution->bots,
                              .progress = callee->progress,
                              .is_command = !callee->solution->language,
                              .answers = settings->answers,
                              .counts_from_0 = !callee->forms,
                              .answers_cells = is_leetcode,
                              .marks_name_sides = true,
                              .ask = ask_queries,
                              .context = callee};
    if (callee->forms)
        form_describe(&callee->forms[callee->number], &function);
    if (function.takes_each_move && !function.answers && has_word(function.name.text, "move") &&
        strcmp(callee->forms[callee->number].marks[1], "2") == 0)
        function.answers = "1,2,0,0"; /* LeetCode 348 says so. */
    return function;
}

bool program_check_directly(Solution *solution, const ProgramSettings *settings,
                            const Problem *problem, Verification *row, const Progress *progress,
                            Error *error)
{
    Callee callee = {.solution = solution, .progress = progress};
    BoardFunction function = function_of(&callee, settings, &row->game);
    function.mentions_chance = solution->language && solution_may_use_chance(solution);
    Verification falling = *row;
    if (!problem->check(&function, row, error))
        return false;
    if (!lacks_gravity(&row->game))
        return true;
    function.game = falling.game = game_connect4();
    if (status_is_fault(row->status) && !problem->check(&function, &falling, error))
        return false;
    suggest_gravity(row, status_is_fault(falling.status));
    return true;
}

bool program_probe(Solution *solution, const ProgramSettings *settings, BotHabits *habits,
                   const Progress *progress, Error *error)
{
    Callee callee = {.solution = solution, .progress = progress};
    Game standard = game_tictactoe();
    BoardFunction function = function_of(&callee, settings, &standard);
    Bot bot;
    bool ok = bot_begin(&bot, &function, error) && bot_probe(&bot, error);
    *habits = bot.habits;
    bot_close(&bot);
    return ok;
}

bool program_build_timed(const Solution *solution, ProgramRow *row, const Progress *progress,
                         Error *error)
{
    const Verification *verdict = &row->verification;
    if ((verdict->status != STATUS_PASS && verdict->status != STATUS_UNPROVED) ||
        !*row->form.call || row->form.layout == LAYOUT_MOVES ||
        problem_named(verdict->problem)->chooses_moves)
        return true;
    row->runner = allocate(1, sizeof *row->runner, error);
    Build build = {&row->form, 1, verdict->game.shape,
                   .compile = solution->language->syntax.calls->compile_timed};
    return row->runner && runner_build(row->runner, solution, build, progress, error);
}

bool program_time(const ProgramRow *row, const Queries *queries, Sample *sample,
                  const Progress *progress, Error *error)
{
    Solution runner = *row->runner;
    Answers answers = {0};
    Callee callee = {&runner, &row->form, 0, 1, progress};
    Shape shape = row->verification.game.shape;
    size_t lines = queries->count + TIMED_PASSES;
    QueryRun state = {callee, 1, shape, queries, &answers, error, .lines = lines};
    bool ok = ask_lines(&state, 1);
    double times[TIMED_PASSES] = {0};
    for (size_t pass = 0; ok && pass < TIMED_PASSES; pass++)
        times[pass] =
            strtod(answer_at(&answers, queries->count + pass), NULL) / (double)queries->count;
    qsort(times, TIMED_PASSES, sizeof *times, doubles_ascending);
    *sample = (Sample){times[0], times[TIMED_PASSES / 2]};
    answers_free(&answers);
    return ok;
}
