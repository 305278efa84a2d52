/* Choosing the functions of a program to check on a problem, and which of them get a row. */
#include <stdlib.h>
#include <string.h>

#include "harness/answers/values.h"
#include "harness/functions/internal.h"

/* Each candidate takes time in proportion to the file, so only so many are tried. */
enum { MOST_TRIED = 50 };

typedef LIST(Examined) Findings;

/* `check_tie` has another job, but `check_win_or_tie` has this one too. */
static bool name_suits(const Outline *outline, const Function *function, const Problem *problem)
{
    int name = function->name;
    bool has_two_jobs =
        name_has(outline, name, "or and") && name_has(outline, name, problem->sure_name_parts);
    return has_two_jobs || (name_has(outline, name, problem->name_parts) &&
                            !name_has(outline, name, problem->other_name_parts));
}

/* Such as `x_wins`, `can_win` and `announce_winner` are no win checks. */
static bool has_other_job(const Subject *subject, const Function *function)
{
    return !subject->problem->chooses_moves &&
           has_word(word_at(subject->outline, function->name).text,
                    "x o human user player " COMPUTER_WORDS
                    " can could would will announce declare handle text message count score"
                    " line lines straight across down cross");
}

static bool suits_other_problem(const Subject *subject, const Function *function)
{
    for (const Problem *const *problem = problems; *problem; problem++)
        if ((*problem)->check && name_suits(subject->outline, function, *problem))
            return !name_suits(subject->outline, function, subject->problem);
    return false;
}

/* A search that the user names would take minutes to show that it is no win check. */
static bool is_named_bot(const Subject *subject, const Function *function)
{
    return !subject->problem->chooses_moves && !subject->settings->hints.problem &&
           (subject->settings->sides || (function && suits_other_problem(subject, function)));
}

/* In Connect Four, `winning_move` is the commonest name of all for the win check. */
static bool checks_four(const Subject *subject, const Function *function)
{
    ShortText name = word_at(subject->outline, function->name);
    return has_word(name.text, "winning four") &&
           has_only_words(name.text, "is has are check winning move four in a row connected") &&
           (subject->game->gravity || seems_connect4(subject, 0));
}

/* A vague name, such as `evaluate`, is a last resort. LeetCode 348's `move` is a win check. */
static bool is_candidate(const Subject *subject, const Function *function, bool is_last_resort)
{
    const Outline *outline = subject->outline;
    const Problem *problem = subject->problem;
    const char *entry = subject->settings->hints.entry;
    int name = function->name;
    if (entry)
        return !is_named_bot(subject, function) &&
               (token_is(token_at(outline, name)->text, entry) ||
                strcmp(entry_name(outline, function).text, entry) == 0);
    if (is_last_resort)
        return name_has(outline, name, problem->weak_name_parts) &&
               !name_has(outline, name, problem->other_name_parts) &&
               !name_suits(outline, function, problem) && !suits_other_problem(subject, function);
    return !same_word(outline, name, function->owner) &&
           (name_suits(outline, function, problem) ||
            (!problem->chooses_moves &&
             (is_word(outline, name, "move ticTacToeMove") || checks_four(subject, function))));
}

static bool has_verdict(const Examined *examined)
{
    return examined->row.verification.status != STATUS_SKIPPED;
}

static bool calls(Outline *outline, const Examined *caller, const Examined *callee)
{
    reach_only(outline, caller->function);
    return caller != callee && callee->function->reached;
}

/* `check_straight` may leave the diagonals to the `check_win` that calls it. */
static bool is_helper(Outline *outline, const Findings *all, const Examined *examined)
{
    FOR_EACH (other, all) {
        bool is_right = !status_is_fault(other->row.verification.status);
        if (has_verdict(other) && (is_right || !examined->is_plain) &&
            calls(outline, other, examined))
            return true;
    }
    return false;
}

static int likelihood(const Subject *subject, const Examined *examined)
{
    bool makes_sense = examined->row.verification.finding == FINDING_SEEMS_WRONG &&
                       !has_other_job(subject, examined->function);
    return 2 * (examined->is_plain || makes_sense) + examined->was_called;
}

/* One right win check must not hide another that could not be checked, unless one calls the other.
 * With no verdict at all, the likeliest function says why. */
static bool deserves_row(const Subject *subject, const Findings *all, const Examined *examined)
{
    enum { CALLED = 1, LIKELY = 2 };
    Outline *outline = subject->outline;
    bool is_bot = subject->problem->chooses_moves;
    int own = likelihood(subject, examined);
    if (has_verdict(examined))
        return !status_is_fault(examined->row.verification.status) || !examined->misses_wins ||
               !is_helper(outline, all, examined);
    FOR_EACH (other, all) {
        int rival = likelihood(subject, other);
        if (has_verdict(other)
                ? is_bot || own < LIKELY + CALLED || calls(outline, other, examined) ||
                      calls(outline, examined, other)
                : rival > own || (rival == own && other < examined))
            return false;
    }
    return own >= (is_bot ? LIKELY : CALLED);
}

static bool add_row(const Subject *subject, const Examined *examined, ProgramRows *rows,
                    Error *error)
{
    ProgramRow row = examined->row;
    Verification *verdict = &row.verification;
    row.is_uncalled = !examined->was_called;
    verdict->game = *subject->game;
    TEXT_SET(verdict->strategy, "%s", subject->solution->origin.given);
    TEXT_SET(verdict->problem, "%s", subject->problem->name);
    TEXT_SET(verdict->entry, "%s", entry_name(subject->outline, examined->function).text);
    if (*row.form.call)
        form_add_options(&row.form, &verdict->options);
    return LIST_ADD(rows, row, error);
}

/* The user's own call stands for the last function that it names outside any brackets. */
static bool check_given_call(Subject subject, ProgramRows *rows, Error *error)
{
    const Outline *outline = subject.outline;
    int depth = 0;
    for (Token token = token_first(subject.settings->call); token.length;
         token = token_next(token)) {
        depth += token_is(token, "(") - token_is(token, ")");
        FOR_EACH (function, &outline->functions)
            if (tokens_equal(token, token_at(outline, function->name)->text) &&
                token_is(token_next(token), "(") && (!depth || !subject.function))
                subject.function = function;
    }
    subject.is_plain = true;
    Examined examined;
    return is_named_bot(&subject, subject.function) ||
           (examine_function(&subject, &examined, error) &&
            add_row(&subject, &examined, rows, error));
}

/* A last resort may have another job, so it is never failed. `own` counts the file's functions. */
static bool examine_candidates(Subject subject, size_t own, bool is_last_resort, Findings *findings,
                               Error *error)
{
    const Outline *outline = subject.outline;
    for (size_t i = 0, tried = 0; i < own; i++) {
        subject.function = &outline->functions.items[i];
        int name = subject.function->name;
        if (!is_candidate(&subject, subject.function, is_last_resort))
            continue;
        subject.has_other_job =
            !subject.settings->hints.entry && has_other_job(&subject, subject.function);
        subject.is_plain =
            subject.settings->hints.entry ||
            (name_has(outline, name, subject.problem->sure_name_parts) && !subject.has_other_job);
        Examined examined = {.function = subject.function, .is_plain = true, .cannot_load = true};
        Verification *row = &examined.row.verification;
        if (++tried > MOST_TRIED) {
            verification_settle(row, FINDING_TOO_LARGE);
            TEXT_SET(row->reason,
                     "over %d of its functions are named as if they had this job; "
                     "choose one with --entry",
                     MOST_TRIED);
            examined.was_called = true;
            findings->count = is_last_resort ? findings->count : 0;
        } else if (!progress_report(subject.progress, 0, error) ||
                   !examine_function(&subject, &examined, error)) {
            return false;
        }
        bool is_kept =
            !is_last_resort || row->status == STATUS_PASS || row->status == STATUS_UNPROVED;
        if (is_kept && !LIST_ADD(findings, examined, error))
            return false;
        if (examined.cannot_load)
            break;
    }
    return true;
}

/* A class's fields and the cells' enum are often declared in a header, or in a class of their own.
 */
static bool outline_with_declarations(const Solution *solution, SourceFile *whole, Outline *outline,
                                      Error *error)
{
    const ProjectFile *file = solution->origin.file;
    bool has_headers = file->language->project.links != LINKS_CLASSES;
    char *text = strdup(solution->source.text);
    FOR_EACH (other, has_headers ? &file->imports : &file->links) {
        SourceFile source = {0};
        Error ignored;
        char *shorter = text;
        if (text && source_read(&source, (*other)->path, solution->source.syntax, &ignored) &&
            strlen(text) < LARGEST_SOURCE && (has_headers || strstr(source.code, "enum "))) {
            text = asprintf(&text, "%s\n%s", shorter, source.text) < 0 ? NULL : text;
            free(shorter);
        }
        source_free(&source);
    }
    bool ok = (text || FAIL(error, "out of memory")) &&
              source_from_text(whole, text, solution->source.syntax, error) &&
              outline_read(outline, whole, error);
    free(text);
    return ok;
}

bool program_check(const Solution *solution, Outline *outline, const ProgramSettings *settings,
                   const Problem *problem, const Game *game, ProgramRows *rows,
                   const Progress *progress, Error *error)
{
    SourceFile source = {0};
    Outline whole = {0};
    bool is_typed = outline->syntax->typed;
    Subject subject = {solution, is_typed ? &whole : outline, settings, problem,
                       game,     .progress = progress};
    Findings findings = {0};
    size_t own = outline->functions.count;
    bool ok = (!is_typed || outline_with_declarations(solution, &source, &whole, error)) &&
              (settings->call ? check_given_call(subject, rows, error)
                              : examine_candidates(subject, own, false, &findings, error));
    bool is_settled = settings->call || settings->hints.entry;
    FOR_EACH (examined, &findings)
        is_settled |= has_verdict(examined) || examined->cannot_load;
    ok = ok && (is_settled || examine_candidates(subject, own, true, &findings, error));
    FOR_EACH (examined, &findings)
        if (deserves_row(&subject, &findings, examined))
            ok = add_row(&subject, examined, rows, error) && ok;
    free(findings.items);
    outline_free(&whole);
    source_free(&source);
    return ok;
}
