#include "harness/solution/driver_run.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    STARTUP_SECONDS = 60,     /* for a runtime, before it loads the user's code */
    LONGEST_REQUEST = 64,     /* with its line breaks */
    LONGEST_ANSWER = 1 << 20, /* past this, it is a flood */
};

typedef struct {
    Sitting *sitting;
    const Solution *solution;
    const volatile Trail *trail;
    double started;
    uint64_t answered;
    bool excusing; /* the rest of the stream is the driver's excuse */
    size_t length; /* of the line so far, of which `line` holds the start */
    char line[256];
} Exchange;

static char *put_request(const Exchange *exchange, uint64_t index, char *at)
{
    const Sitting *sitting = exchange->sitting;
    Problem problem = exchange->solution->entry.problem;
    Request request = sitting->ask(sitting->context, index);
    if (!exchange->solution->language) {
        /* A pair is spelled as the list of its two arguments already. */
        bool one_argument = problem != PROBLEM_COINS;
        at = stpcpy(stpcpy(at, one_argument ? "[" : ""), request_spell(problem, &request).text);
        return stpcpy(at, one_argument ? "]\n" : "\n");
    }
    uint64_t period = sitting->period ? sitting->period : sitting->count;
    uint64_t place = index % period + 1;
    bool ends_batch = place % BATCH_CASES == 0 || place == period;
    return stpcpy(stpcpy(at, request.text), ends_batch ? "\n\n" : "\n");
}

static size_t send_requests(void *context, uint8_t *buffer, size_t capacity)
{
    Exchange *exchange = context;
    Sitting *sitting = exchange->sitting;
    size_t size = 0;
    while (sitting->asked < sitting->count && size + LONGEST_REQUEST <= capacity)
        size = (size_t)(put_request(exchange, sitting->asked++, (char *)buffer + size) -
                        (char *)buffer);
    return size;
}

static bool take_line(Exchange *exchange)
{
    Sitting *sitting = exchange->sitting;
    char *line = exchange->line;
    char *end = line + MIN(exchange->length, sizeof exchange->line - 1);
    while (end > line && isspace((unsigned char)end[-1]))
        end--;
    *end = '\0';
    exchange->length = 0;
    bool from_driver = exchange->solution->language;
    if (exchange->excusing || (from_driver && *line == '!')) {
        TEXT_APPEND(sitting->trouble, "%s\n", line + !exchange->excusing);
        exchange->excusing = true;
    } else if (sitting->clock && *line == '#') {
        sitting->clock(sitting->context, strtod(line + 1, NULL));
    } else if (exchange->answered == sitting->asked) {
        TEXT_SET(sitting->trouble, "it wrote more lines than it was given cases; anything but "
                                   "answers must go to standard error");
        return false;
    } else {
        sitting->mark(sitting->context, exchange->answered++, line + strspn(line, " \t"));
    }
    return true;
}

static bool receive_answers(void *context, const uint8_t *bytes, size_t size)
{
    Exchange *exchange = context;
    for (const uint8_t *byte = bytes; byte < bytes + size; byte++) {
        if (*byte == '\n') {
            if (!take_line(exchange))
                return false;
        } else if (exchange->length++ < sizeof exchange->line - 1) {
            exchange->line[exchange->length - 1] = (char)(*byte ? *byte : '?');
        }
    }
    if (exchange->length > LONGEST_ANSWER)
        TEXT_SET(exchange->sitting->trouble, "it wrote more than %s without ending the line",
                 bytes_text(LONGEST_ANSWER).text);
    return exchange->length <= LONGEST_ANSWER;
}

static double share_done(void *context)
{
    Exchange *exchange = context;
    if (exchange->trail->step < STEP_FIRST_CASE)
        exchange->started = clock_seconds();
    return (double)exchange->answered / (double)exchange->sitting->count;
}

/* The user's code may have written over the page, so the step is not taken on trust. */
static uint64_t find_culprit(const Exchange *exchange)
{
    uint64_t index =
        exchange->solution->language ? exchange->trail->step - STEP_FIRST_CASE : exchange->answered;
    return index < exchange->sitting->asked ? index : NO_CASE;
}

static bool conclude(Exchange *exchange, Solution *solution, const Ending *ending,
                     const Progress *progress, Error *error)
{
    Sitting *sitting = exchange->sitting;
    if (exchange->length > 0 && ending->kind == ENDING_EXITED)
        (void)take_line(exchange); /* a refusal shows in `trouble` */
    sitting->seconds = clock_seconds() - exchange->started;
    sitting->complete = exchange->answered == sitting->count && !*sitting->trouble;
    sitting->ran_away = ending->kind != ENDING_EXITED && ending->kind != ENDING_SIGNALLED;
    if (!sitting->complete && ending->kind != ENDING_STOPPED)
        sitting->culprit = find_culprit(exchange);
    if (sitting->complete || *sitting->trouble)
        return true;
    Trail trail = *exchange->trail;
    return sitting_explain(sitting, solution, ending, &trail, progress, error);
}

bool sitting_hold(Sitting *sitting, Solution *solution, const Progress *progress, Error *error)
{
    SharedPage page;
    if (!shared_page_open(&page, error))
        return false;
    const Language *language = solution->language;
    sitting->culprit = NO_CASE;
    Exchange exchange = {.sitting = sitting, .solution = solution, .trail = page.memory};
    Child child = {.limits = solution->limits,
                   .startup_seconds = language ? MAX(STARTUP_SECONDS, solution->limits.seconds) : 0,
                   .page = language ? &page : NULL,
                   .standard_streams = !language,
                   .context = &exchange,
                   .send = send_requests,
                   .receive = receive_answers,
                   .done = share_done};
    if (sitting->clock)
        child.limits.seconds += solution->seconds; /* a timed batch shows no sign of life */
    const char *const shell[] = {"/bin/sh", "-c", solution->given, NULL};
    Ending ending;
    bool ok =
        solution_launch(solution, language ? language->run : shell,
                        sitting->clock ? "time" : "verify", &child, &ending, progress, error) &&
        conclude(&exchange, solution, &ending, progress, error);
    shared_page_close(&page);
    return ok;
}

typedef struct {
    Problem problem;
    const Question *questions;
    bool right;
} Attempt;

static Request ask_listed(void *context, uint64_t index)
{
    const Attempt *attempt = context;
    return attempt->questions[index].request;
}

static void mark_listed(void *context, uint64_t index, const char *answer)
{
    Attempt *attempt = context;
    if (!question_accepts(&attempt->questions[index], answer_read(attempt->problem, answer)))
        attempt->right = false;
}

bool sitting_try(Solution *solution, const Question *questions, size_t count, bool *right,
                 const Progress *progress, Error *error)
{
    Attempt attempt = {solution->entry.problem, questions, true};
    Sitting sitting = {.count = count, .context = &attempt, .ask = ask_listed, .mark = mark_listed};
    bool ok = sitting_hold(&sitting, solution, progress, error);
    *right = attempt.right && sitting.complete;
    return ok;
}
