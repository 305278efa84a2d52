#include "harness/solution/driver_run.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    STARTUP_SECONDS = 60,     /* for a runtime, before it loads the user's code */
    LONGEST_REQUEST = 512,    /* with its line breaks */
    LONGEST_ANSWER = 1 << 20, /* past this, it is a flood */
};

typedef struct {
    DriverRun *run;
    Solution *solution;
    const volatile DriverPage *page;
    double started;
    uint64_t answered;
    uint64_t allowed; /* the cases that may be sent before the next pause */
    char in_error; /* if not 0, the mark of the driver's message, which is the rest of the stream */
    size_t length; /* of the line so far, of which `line` holds the start */
    char line[LONGEST_LINE];
} DriverExchange;

static char *put_request(const DriverExchange *exchange, uint64_t index, char *at)
{
    const DriverRun *run = exchange->run;
    if (run->put)
        return run->put(run->context, index, at);
    const Problem *problem = exchange->solution->entry.problem;
    Request request = run->ask(run->context, index);
    if (!exchange->solution->language) {
        /* A pair is spelled as the list of its two arguments already. */
        bool one_argument = problem->argument != INPUT_PAIR;
        at = stpcpy(stpcpy(at, one_argument ? "[" : ""), request_spell(problem, &request).text);
        return stpcpy(at, one_argument ? "]\n" : "\n");
    }
    uint64_t period = run->period ? run->period : run->count;
    uint64_t place = index % period + 1;
    bool ends_batch = place % (run->batch ? run->batch : BATCH_CASES) == 0 || place == period;
    return stpcpy(stpcpy(at, request.text), ends_batch ? "\n\n" : "\n");
}

static size_t send_requests(void *context, uint8_t *buffer, size_t capacity)
{
    DriverExchange *exchange = context;
    DriverRun *run = exchange->run;
    if (run->asked == exchange->allowed && run->asked < run->count)
        return SEND_LATER;
    size_t size = 0;
    while (run->asked < exchange->allowed && size + LONGEST_REQUEST <= capacity)
        size =
            (size_t)(put_request(exchange, run->asked++, (char *)buffer + size) - (char *)buffer);
    return size;
}

static bool is_right_kind(const Problem *problem, const char *answer)
{
    if (problem->answer == ANSWER_NUMBER)
        return isdigit((unsigned char)answer[*answer == '-']);
    return problem->answer == ANSWER_STRING ? *answer == '"' : answer_read(problem, answer) >= 0;
}

static bool take_line(DriverExchange *exchange)
{
    DriverRun *run = exchange->run;
    char *line = exchange->line;
    char *end = line + MIN(exchange->length, sizeof exchange->line - 1);
    while (end > line && isspace((unsigned char)end[-1]))
        end--;
    *end = '\0';
    exchange->length = 0;
    bool from_driver = exchange->solution->language;
    bool is_first = exchange->answered == 0;
    bool has_messages = from_driver && !run->put;
    if (exchange->in_error || (has_messages && *line && strchr(is_first ? "!?%&" : "!", *line))) {
        TEXT_APPEND(run->fault, "%s%s", exchange->in_error && *line ? "\n" : "",
                    line + !exchange->in_error);
        if (!exchange->in_error)
            exchange->in_error = *line;
    } else if (from_driver && is_first && *line == '=') {
        TEXT_SET(exchange->solution->verification.entry, "%s", line + 1);
        run->loaded = true;
    } else if (run->clock && *line == '#') {
        run->clock(run->context, strtod(line + 1, NULL));
    } else if (exchange->answered == run->asked) {
        TEXT_SET(run->fault, "it wrote more lines than it was given cases; anything but "
                             "answers must go to standard error");
        return false;
    } else {
        run->right_kind = run->right_kind || is_right_kind(exchange->solution->entry.problem, line);
        run->mark(run->context, exchange->answered++, line + strspn(line, " \t"));
    }
    return !run->enough;
}

static bool receive_answers(void *context, const uint8_t *bytes, size_t size)
{
    DriverExchange *exchange = context;
    for (const uint8_t *byte = bytes; byte < bytes + size; byte++) {
        if (*byte == '\n') {
            if (!take_line(exchange))
                return false;
        } else if (exchange->length++ < sizeof exchange->line - 1) {
            exchange->line[exchange->length - 1] = (char)(*byte ? *byte : '?');
        }
    }
    const DriverRun *run = exchange->run;
    if (exchange->answered == exchange->allowed && exchange->answered < run->count)
        exchange->allowed += run->paused(run->context, exchange->answered);
    if (exchange->length > LONGEST_ANSWER)
        TEXT_SET(exchange->run->fault, "it wrote more than %s without ending the line",
                 bytes_text(LONGEST_ANSWER).text);
    return exchange->length <= LONGEST_ANSWER;
}

static double share_done(void *context)
{
    DriverExchange *exchange = context;
    if (exchange->page->step < STEP_FIRST_CASE)
        exchange->started = clock_seconds();
    return (double)exchange->answered / (double)exchange->run->count;
}

static bool conclude(DriverExchange *exchange, Solution *solution, const Ending *ending,
                     const Progress *progress, Error *error)
{
    DriverRun *run = exchange->run;
    if (exchange->length > 0 && ending->kind == ENDING_EXITED)
        (void)take_line(exchange); /* If the line is refused, `fault` says why. */
    run->seconds = clock_seconds() - exchange->started;
    run->complete = exchange->answered == run->count && !*run->fault;
    run->hit_limit = ending->kind != ENDING_EXITED && ending->kind != ENDING_SIGNALLED;
    run->finding = exchange->in_error == '&' ? FINDING_DOES_NOT_COMPILE : ending_finding(ending);
    DriverPage page = *exchange->page;
    if (run->put || !solution->language)
        page.step = run->loaded || !solution->language ? STEP_FIRST_CASE + exchange->answered
                                                       : STEP_LOADING;
    /* The user's code may have written over the page, so the step is not taken on trust. */
    if (!run->complete && ending->kind != ENDING_STOPPED &&
        page.step - STEP_FIRST_CASE < run->asked)
        run->crashed_case = page.step - STEP_FIRST_CASE;
    if (run->complete && !solution->language && !ended_well(ending))
        run->late_fault = ending_text(ending, &solution->limits);
    if (exchange->in_error == '?')
        solution_settle_other_form(solution, run->fault);
    if (exchange->in_error == '%')
        solution_settle(solution, FINDING_MACHINE, run->fault);
    return run->complete || *run->fault ||
           driver_explain(run, solution, ending, &page, progress, error);
}

bool driver_run(DriverRun *run, Solution *solution, const Progress *progress, Error *error)
{
    SharedPage page;
    if (!shared_page_open(&page, error))
        return false;
    const Language *language = solution->language;
    run->crashed_case = NO_CASE;
    solution->processes++;
    DriverExchange exchange = {.run = run, .solution = solution, .page = page.memory};
    exchange.allowed = run->paused ? run->paused(run->context, 0) : run->count;
    Child child = {.limits = solution->limits,
                   .startup_seconds = language ? MAX(STARTUP_SECONDS, solution->limits.seconds) : 0,
                   .page = language ? &page : NULL,
                   .standard_streams = !language,
                   .context = &exchange,
                   .send = send_requests,
                   .receive = receive_answers,
                   .done = share_done};
    if (run->clock)
        child.limits.seconds += solution->seconds; /* a timed batch shows no sign of life */
    const char *const shell[] = {"/bin/sh", "-c", solution->origin.given, NULL};
    const char *mode = run->mode ? run->mode : run->clock ? "time" : "verify";
    Ending ending;
    bool ok = solution_launch(solution, language ? language->run : shell, mode, &child, &ending,
                              progress, error) &&
              conclude(&exchange, solution, &ending, progress, error);
    shared_page_close(&page);
    return ok;
}
