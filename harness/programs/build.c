/* Building a program together with some forms of one call. */
#include <string.h>

#include "harness/programs/internal.h"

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
        if (is_global &&
            is_word(outline, name - 1, "int char bool boolean short long string String") &&
            !is_word(outline, name - 2, "const constexpr") && is_word(outline, name + 1, "= ; ,") &&
            variable_changes(outline, variable) && variable_use(outline, variable) != NONE)
            PATTERN_APPEND(
                resets, outline->syntax->reset,
                {"{name}",
                 qualified_name(outline, variable->owner, outline->syntax->scope, name).text});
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
    size_t size = 0;
    FILE *out = open_memstream(&runner->source.text, &size);
    if (!out)
        return FAIL_ERRNO(error, "cannot copy %s", solution->given);
    bool ok = write_program(out, solution, forms, count, shape, error);
    bool written = !ferror(out);
    return ((fclose(out) == 0 && written) || FAIL(error, "out of memory")) && ok &&
           solution_build_with(runner,
                               timed && *syntax->compile_timed ? syntax->compile_timed
                                                               : syntax->runner.compile,
                               progress, error);
}
