/* Building a program with its forms, and putting queries to it.
 *
 * A program's driver reads from descriptor 3 and writes to 4, a line at a time. Its argument is the
 * number of the form to call. It writes "ready" once it has loaded the program, and then an answer
 * to each query, as Answers has them. A query is the numbers that form.c lists, each written as the
 * character so far after '0'. To the line "#" it replies with the nanoseconds that it takes to
 * answer all the queries so far again.
 *
 * A user's command gets a board as JSON on its standard input, and writes no "ready". */
#include <stdlib.h>
#include <string.h>

#include "core/game/spelling.h"
#include "harness/programs/internal.h"

enum { LOADING_SECONDS = 60, LONGEST_QUERY = 512, TIMED_PASSES = 3, HOPELESS_BREAKDOWNS = 200 };

/* Marks the functions that the call or a variable's first value needs, and each constructor that
 * does not start a game. */
static void reach_from_call(Outline *outline, const char *call)
{
    FOR_EACH (function, &outline->functions) {
        outline_reach_only(outline, function);
        for (Token token = token_first(call); token.length; token = token_next(token))
            function->needed |= token_is(token, word_at(outline, function->name).text);
        if (same_word(outline, function->name, function->owner))
            function->needed = !reaches_word(outline, READS_INPUT);
    }
    outline_reach_only(outline, NULL);
    FOR_EACH (function, &outline->functions) {
        function->reached |= function->needed;
        if (function->needed)
            outline_reach(outline, function->body, function->end);
    }
    FOR_EACH (variable, &outline->variables)
        if (is_assignment(outline, variable->name + 1))
            outline_reach(outline, variable->name, statement_end(outline, variable->name));
}

/* Opens up private members and constant arrays, so that a call can set them. */
static const char *replacement(const Outline *outline, int at)
{
    if (is_word(outline, at, "private protected"))
        return is_word(outline, at + 1, ":") ? "public" : "";
    if (is_word(outline, at, "class") && *outline->syntax->scope == ':' &&
        !is_word(outline, at - 1, "enum < ,"))
        return "struct";
    int end = find_word(outline, at, at + 12, "= ;");
    if (is_word(outline, at, "final") &&
        (is_word(outline, end, ";") || find_word(outline, at, end, "[") != NONE))
        return "";
    if (token_at(outline, at)->parent == NONE && *outline->syntax->scope == '.')
        return is_word(outline, at, "public") ? "" : NULL;
    return NULL;
}

/* Only the functions that the call needs are compiled, so the rest may use anything. Every line of
 * the program keeps its number. */
static void write_compiled_program(FILE *out, const Outline *outline, const char *text)
{
    for (int at = 0; (size_t)at < outline->tokens.count; at++) {
        const OutlineToken *token = token_at(outline, at);
        const char *instead = replacement(outline, at);
        int last = at;
        FOR_EACH (function, &outline->functions) {
            if (function->body == at && !function->reached && token->partner != NONE &&
                token_at(outline, function->name)->function == NONE) {
                instead = same_word(outline, function->name, function->owner)
                              ? "{}"
                              : outline->syntax->unused_body;
                last = token->partner;
            }
        }
        if (at == 0 && is_word(outline, at, "package")) {
            instead = "";
            last = MAX(at, find_word(outline, at, at + 64, ";"));
        }
        if (!instead)
            continue;
        fprintf(out, "%.*s%s", (int)(token->text.start - text), text, instead);
        Token end = token_at(outline, last)->text;
        for (text = token->text.start; text < end.start + end.length; text++)
            fputs(*text == '\n' ? "\n" : "", out);
        at = last;
    }
    fputs(text, out);
}

/* A game's own flags and counters are put back before each call, as if the program had just begun.
 * An interpreter's driver finds them by itself. */
static void write_resets(FILE *out, const Outline *outline)
{
    char resets[4096] = "";
    FOR_EACH (variable, &outline->variables) {
        int name = variable->name;
        bool is_global = variable->owner == NONE || is_word(outline, name - 2, "static");
        if (is_global && is_word(outline, name - 1, "int char bool boolean short long") &&
            !is_word(outline, name - 2, "const constexpr") && is_word(outline, name + 1, "= ; ,") &&
            variable_changes(outline, variable) && variable_use(outline, variable) != NONE)
            pattern_append(
                resets, sizeof resets, outline->syntax->reset,
                (const char *[]){short_text("%s%s%s", word_at(outline, variable->owner).text,
                                            variable->owner == NONE ? "" : outline->syntax->scope,
                                            word_at(outline, name).text)
                                     .text});
    }
    fputs(resets, out);
}

static bool write_program(FILE *out, const Solution *solution, const Form *forms, int count,
                          Shape shape, Error *error)
{
    const ProgramSyntax *syntax = solution->language->program;
    Outline outline = {0};
    bool ok =
        !syntax->typed || outline_read(&outline, &solution->source, solution->language, error);
    if (ok && syntax->typed)
        reach_from_call(&outline, forms->call);
    if (forms->layout == LAYOUT_MOVES && syntax->leetcode_prelude)
        fputs(syntax->leetcode_prelude, out);
    write_compiled_program(out, &outline, solution->source.text);
    fprintf(out, "\n%s\n", syntax->forms[0]);
    write_resets(out, &outline);
    for (int number = 0; number < count; number++)
        form_write(out, syntax, &forms[number], shape, number);
    fprintf(out, "%s\n", syntax->forms[1]);
    outline_free(&outline);
    return ok;
}

bool runner_build(Solution *runner, const Solution *solution, const Form *forms, int count,
                  Shape shape, bool timed, const Progress *progress, Error *error)
{
    const ProgramSyntax *syntax = solution->language->program;
    *runner = (Solution){.given = solution->given,
                         .language = &syntax->runner,
                         .limits = solution->limits,
                         .seed = solution->seed,
                         .entry.problem = problems[0]};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return FAIL_ERRNO(error, "cannot copy %s", solution->given);
    bool ok = write_program(out, solution, forms, count, shape, error);
    bool written = !ferror(out);
    ok = ((fclose(out) == 0 && written) || FAIL(error, "out of memory")) && ok &&
         scratch_open(&runner->scratch, error) &&
         scratch_write(&runner->scratch,
                       short_text(STAGED_STEM "%s", *syntax->runner.extensions).text, text, size,
                       error);
    free(text);
    for (const DriverFile *file = syntax->runner.files; ok && file->name; file++)
        ok = scratch_write(&runner->scratch, file->name, file->text, strlen(file->text), error);
    if (ok && !timed && *syntax->compile_checked) {
        ok = solution_compile(runner, syntax->compile_checked, progress, error);
        if (!strstr(runner->verification.reason, "san"))
            return ok;
        runner->verification.status = STATUS_UNCHECKED; /* The sanitizers are not installed. */
    }
    return ok && (!*syntax->runner.compile ||
                  solution_compile(runner, syntax->runner.compile, progress, error));
}

typedef struct {
    const Asked *asked;
    Shape shape;
    const Queries *queries;
    size_t lines, sent, breakdowns; /* `lines` counts the queries and any "#" after them. */
    Answers *answers;
    bool ready, ok;
    Error *error;
    size_t length;
    char line[512];
} QueryExchange;

static char *put_query(const QueryExchange *exchange, const Query *query, char *at)
{
    const Form *form = exchange->asked->form;
    Position board = query_board(query);
    if (!form) {
        Input input = {.kind = INPUT_BOARD, .board = board};
        char *start = stpcpy(at, "[");
        at = stpcpy(stpcpy(start, input_spell(exchange->shape, &input).text), "]\n");
        for (char *dot = start; (dot = strchr(dot, '.'));)
            *dot = ' ';
        return at;
    }
    const Moves *moves = &query->moves;
    bool each_move = form->layout == LAYOUT_MOVES;
    *at++ = (char)('1' + (each_move ? query->first : query->player));
    *at++ = (char)('0' + moves->cells[each_move ? 0 : MAX(0, moves->length - 1)]);
    *at++ = (char)('0' + (each_move ? moves->length - 1 : 0));
    *at++ = (char)('0' + moves->length);
    for (int ply = moves->length - 1; each_move && ply > 0; ply--)
        *at++ = (char)('0' + moves->cells[ply]);
    for (int cell = 0; !each_move && cell < shape_cells(exchange->shape); cell++)
        *at++ = (char)('0' + has_cell(board.marks[0], cell) + 2 * has_cell(board.marks[1], cell));
    return stpcpy(at, "\n");
}

static size_t send_queries(void *context, uint8_t *buffer, size_t capacity)
{
    QueryExchange *exchange = context;
    char *at = (char *)buffer;
    for (; exchange->sent < exchange->lines && at + LONGEST_QUERY < (char *)buffer + capacity;
         exchange->sent++)
        at = exchange->sent < exchange->queries->count
                 ? put_query(exchange, &exchange->queries->items[exchange->sent], at)
                 : stpcpy(at, "#\n");
    return (size_t)(at - (char *)buffer);
}

static bool take_answer(QueryExchange *exchange)
{
    char *line = exchange->line;
    line[exchange->length] = '\0';
    line[strcspn(line, "\r")] = '\0';
    exchange->length = 0;
    if (!exchange->ready && strcmp(line, "ready") == 0)
        return exchange->ready = true;
    bool bare_mark = !exchange->asked->form && strspn(line, "XO") == 1 && !line[1];
    ShortText quoted = short_text("\"%.1s\"", line);
    exchange->breakdowns += is_breakdown(line);
    exchange->ok = answers_add(exchange->answers, bare_mark ? quoted.text : line, exchange->error);
    size_t count = exchange->answers->starts.count;
    return exchange->ok && exchange->ready && count <= exchange->lines &&
           (count < HOPELESS_BREAKDOWNS || exchange->breakdowns < count);
}

static bool receive_answers(void *context, const uint8_t *bytes, size_t size)
{
    QueryExchange *exchange = context;
    for (const uint8_t *byte = bytes; byte < bytes + size; byte++) {
        if (*byte == '\n' && !take_answer(exchange))
            return false;
        if (*byte != '\n' && exchange->length < sizeof exchange->line - 1)
            exchange->line[exchange->length++] = (char)(*byte ? *byte : '?');
    }
    return true;
}

/* The first query without an answer is told how the process ended. The rest are told less. */
static bool fill_in(QueryExchange *exchange, const Ending *ending, const Limits *limits)
{
    const Solution *solution = exchange->asked->solution;
    Answers *answers = exchange->answers;
    char trouble[1024];
    TEXT_SET(trouble, "%cit %s%s%s", exchange->ready ? '!' : '?', ending_text(ending, limits).text,
             exchange->ready ? "" : " while loading",
             ending->kind == ENDING_TIMED_OUT ? "; --timeout allows more" : "");
    const char *report = strstr(ending->tail, "runtime error:");
    report = report ? report : strstr(ending->tail, "SUMMARY: ");
    while (report && report > ending->tail && report[-1] != '\n')
        report--;
    if (report)
        TEXT_APPEND(trouble, ":\n%.*s", (int)strcspn(report, "\n"), report);
    if (ending->kind == ENDING_NOT_STARTED)
        TEXT_SET(trouble, "?%s", solution->verification.reason);
    if (answers->starts.count > exchange->lines) {
        answers_free(answers);
        TEXT_SET(trouble, "!it wrote more lines than it was given cases; anything but answers "
                          "must go to standard error");
    }
    for (bool first = true; exchange->ok && answers->starts.count < exchange->lines; first = false)
        exchange->ok = answers_add(answers, first ? trouble : "!", exchange->error);
    return exchange->ok;
}

static bool exchange_lines(QueryExchange *exchange, double patience)
{
    const Asked *asked = exchange->asked;
    Solution *solution = asked->solution;
    exchange->ok = true;
    exchange->ready = !asked->form;
    Child child = {.limits = solution->limits,
                   .standard_streams = !asked->form,
                   .context = exchange,
                   .send = send_queries,
                   .receive = receive_answers};
    child.limits.seconds *= MIN(patience, asked->longest_patience);
    child.startup_seconds = asked->form ? MAX(LOADING_SECONDS, child.limits.seconds) : 0;
    const char *const shell[] = {"/bin/sh", "-c", solution->given, NULL};
    ShortText mode = short_text("%d", asked->number);
    Ending ending;
    return solution_launch(solution, asked->form ? solution->language->run : shell, mode.text,
                           &child, &ending, asked->progress, exchange->error) &&
           (!exchange->length || take_answer(exchange) || exchange->ok) &&
           fill_in(exchange, &ending, &child.limits);
}

bool runner_ask(const BoardFunction *function, const Queries *queries, double patience,
                Answers *answers, Error *error)
{
    QueryExchange exchange = {.asked = function->context,
                              .shape = function->game.shape,
                              .queries = queries,
                              .lines = queries->count,
                              .answers = answers,
                              .error = error};
    return exchange_lines(&exchange, patience);
}

bool program_build_timed(const Solution *solution, ProgramRow *row, const Progress *progress,
                         Error *error)
{
    const Verification *verdict = &row->verification;
    return (verdict->status != STATUS_PASS && verdict->status != STATUS_UNPROVED) ||
           !*row->form.call || row->form.layout == LAYOUT_MOVES ||
           !problem_named(verdict->problem)->any_board ||
           runner_build(&row->runner, solution, &row->form, 1, verdict->game.shape, true, progress,
                        error);
}

bool program_time(const ProgramRow *row, const Queries *queries, Sample *sample,
                  const Progress *progress, Error *error)
{
    Shape shape = row->verification.game.shape;
    Solution runner = row->runner;
    Answers answers = {0};
    Asked asked = {&runner, &row->form, 0, 1, progress};
    QueryExchange exchange = {.asked = &asked,
                              .shape = shape,
                              .queries = queries,
                              .lines = queries->count + TIMED_PASSES,
                              .answers = &answers,
                              .error = error};
    bool ok = exchange_lines(&exchange, 1);
    double times[TIMED_PASSES] = {0};
    for (size_t pass = 0; ok && pass < TIMED_PASSES; pass++)
        times[pass] =
            strtod(answer_at(&answers, queries->count + pass), NULL) / (double)queries->count;
    qsort(times, TIMED_PASSES, sizeof *times, doubles_ascending);
    *sample = (Sample){times[0], times[TIMED_PASSES / 2]};
    answers_free(&answers);
    return ok;
}
