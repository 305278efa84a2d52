#include "results/verdict.h"

const char *const standing_names[] = {"pass", "partial", "fail", "error", "skipped"};

/* How a headline speaks of each problem, in its order. `absent` is for the parts that a whole
 * program is expected to have. */
static const struct {
    const char *problem, *subject, *right, *wrong, *absent;
} topics[] = {
    {BOARD_PROBLEM, "solution", "right", "wrong", NULL},
    {COIN_PROBLEM, "coin solver", "right", "wrong", NULL},
    {"valid", "validity check", "right", "wrong", NULL},
    {"winner", "win check", "right", "wrong", "no win check found"},
    {"bestmove", "best moves", "right", "wrong", NULL},
    {"unbeatable", "bot", "unbeatable", "at fault", "no bot found"},
    {"game", "game", "right", "wrong", "the game itself was not played"},
    {"input", "bad input", "refused", "mishandled", NULL},
};

bool next_submission(const Verifications *all, SubmissionRows *rows)
{
    size_t first = rows->count ? (size_t)(rows->items - all->items) + rows->count : 0;
    while (first < all->count && !*all->items[first].submission)
        first++;
    size_t end = first;
    while (end < all->count &&
           strcmp(all->items[end].submission, all->items[first].submission) == 0)
        end++;
    *rows =
        (SubmissionRows){.items = end > first ? &all->items[first] : NULL, .count = end - first};
    return rows->count;
}

/* Such a row is about the submission as a whole, whichever problem it names. */
static bool is_about_no_problem(const Verification *row)
{
    return row->finding == FINDING_NOTHING_TO_CHECK || row->finding == FINDING_OTHER_LANGUAGE ||
           row->finding == FINDING_UNREADABLE || row->finding == FINDING_TOO_LARGE;
}

/* A NULL problem stands for all of them. Returns NULL if there is no row. */
static const Verification *worst_row(SubmissionRows rows, const char *problem)
{
    static const int gravity[] = {[STATUS_PASS] = 1,
                                  [STATUS_UNPROVED] = 2,
                                  [STATUS_SKIPPED] = 3,
                                  [STATUS_ERROR] = 4,
                                  [STATUS_FAIL] = 5};
    const Verification *worst = NULL;
    FOR_EACH (row, &rows)
        if (*row->submission &&
            (!problem || (strcmp(row->problem, problem) == 0 && !is_about_no_problem(row))) &&
            (!worst || gravity[row->status] > gravity[worst->status]))
            worst = row;
    return worst;
}

Status submission_status(SubmissionRows rows, const char *problem)
{
    const Verification *worst = worst_row(rows, problem);
    return worst ? worst->status : STATUS_UNCHECKED;
}

/* A LeetCode solution or a command is its one function, but a program is more than its parts. */
static bool is_program(SubmissionRows rows)
{
    bool is_command = strcmp(rows.items->options.text, "--exec") == 0;
    for (size_t i = 0; !is_command && i < LENGTH(topics); i++)
        if (topics[i].absent && worst_row(rows, topics[i].problem))
            return true;
    return worst_row(rows, "input");
}

Standing submission_standing(SubmissionRows rows)
{
    Status worst = submission_status(rows, NULL);
    bool checked = false;
    FOR_EACH (row, &rows)
        checked |= row->status != STATUS_SKIPPED;
    if (status_is_fault(worst))
        return worst == STATUS_FAIL ? STANDING_FAILED : STANDING_BROKE;
    if (!checked)
        return STANDING_SKIPPED;
    bool whole = !is_program(rows) || worst_row(rows, "game");
    return worst == STATUS_PASS && whole ? STANDING_PASSED : STANDING_PARTIAL;
}

static bool was_asked_for(const RunHeader *run, const char *problem)
{
    char asked[sizeof run->problems + 2];
    TEXT_SET(asked, ",%s,", run->problems);
    return !*run->problems || strstr(asked, short_text(",%s,", problem).text);
}

static ShortText topic_text(size_t topic, const Verification *worst)
{
    const char *subject = topics[topic].subject;
    if (worst->finding == FINDING_DOES_NOT_COMPILE)
        return short_text("it does not compile");
    if (worst->finding == FINDING_BEATEN)
        return short_text("%s can be beaten", subject);
    if (worst->finding == FINDING_OUT_OF_TIME)
        return short_text("%s took too long to check", subject);
    if (worst->finding == FINDING_UNKNOWN_ANSWERS)
        return short_text("%s consistent, but its answers need --answers", subject);
    if (worst->finding == FINDING_CHANCE)
        return short_text("%s had no fault, but may use chance", subject);
    if (worst->finding == FINDING_UNINITIALISED)
        return short_text("%s may read a variable that has no value", subject);
    switch (worst->status) {
    case STATUS_PASS: return short_text("%s %s", subject, topics[topic].right);
    case STATUS_UNPROVED: return short_text("%s had no fault in a sample", subject);
    case STATUS_FAIL: return short_text("%s %s", subject, topics[topic].wrong);
    case STATUS_ERROR:
        return short_text(strcmp(worst->problem, "input") == 0 ? "%s breaks it" : "%s broke down",
                          subject);
    default: return short_text("%s could not be checked", subject);
    }
}

/* Faults come first, since they are the answer. */
Sentence submission_headline(const RunHeader *run, SubmissionRows rows)
{
    Sentence headline = {""};
    for (size_t topic = 0; topic < LENGTH(topics); topic++) {
        const Verification *worst = worst_row(rows, topics[topic].problem);
        if (worst && status_is_fault(worst->status))
            TEXT_APPEND(headline.text, "%s%s", *headline.text ? "; " : "",
                        topic_text(topic, worst).text);
    }
    bool expects_parts =
        is_program(rows) && worst_row(rows, NULL)->finding != FINDING_DOES_NOT_COMPILE;
    for (size_t topic = 0; topic < LENGTH(topics); topic++) {
        const char *joint = *headline.text ? "; " : "";
        const char *problem = topics[topic].problem;
        const Verification *worst = worst_row(rows, problem);
        if (worst && status_is_fault(worst->status))
            continue;
        if (worst)
            TEXT_APPEND(headline.text, "%s%s", joint, topic_text(topic, worst).text);
        else if (expects_parts && topics[topic].absent && was_asked_for(run, problem))
            TEXT_APPEND(headline.text, "%s%s", joint, topics[topic].absent);
        else if (expects_parts && topics[topic].absent)
            TEXT_APPEND(headline.text, "%s%s not checked", joint, topics[topic].subject);
    }
    if (!*headline.text)
        TEXT_SET(headline.text, "nothing was checked");
    return headline;
}

Sentence row_name(const Verification *row)
{
    Sentence name = {""};
    const char *file = row->strategy;
    if (text_skip(&file, row->submission) && *file)
        TEXT_SET(name.text, "%s: ", file + (*file == '/'));
    TEXT_APPEND(name.text, "%s",
                *row->entry                ? row->entry
                : is_about_no_problem(row) ? "submission"
                                           : row->problem);
    Game usual = game_tictactoe();
    if (row->game.kind == GAME_BOARD && !game_equal(&row->game, &usual))
        TEXT_APPEND(name.text, " on %s", row->game.name);
    return name;
}

ProblemColumns problem_columns(const Verifications *all)
{
    _Static_assert(LENGTH(topics) < LENGTH((ProblemColumns){0}.names), "each topic has room");
    ProblemColumns columns = {0};
    size_t count = 0;
    for (size_t topic = 0; topic < LENGTH(topics); topic++)
        if (worst_row(*all, topics[topic].problem))
            columns.names[count++] = topics[topic].problem;
    return columns;
}
