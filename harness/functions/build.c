/* Building a program together with some forms of one call. */
#include <stdlib.h>
#include <string.h>

#include "harness/functions/internal.h"

/* A main that uses its arguments, a file, a window or its surroundings might fail for want of them.
 */
static bool can_run_main(const Outline *outline)
{
    FOR_EACH (function, &outline->functions) {
        int last = skip_brackets(outline, function->parameters) - 2;
        while (is_word(outline, last, "[ ]"))
            last--;
        if (is_word(outline, function->name, "main") && !is_word(outline, last, "( void") &&
            find_word(outline, function->body, function->end, word_at(outline, last).text) != NONE)
            return false;
    }
    return find_word(outline, 0, (int)outline->tokens.count,
                     "fopen ifstream getenv File ProcessBuilder exec console swing awt javafx") ==
           NONE;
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
            !is_word(outline, name - 2, "const constexpr final extern") &&
            is_word(outline, name + 1, "= ; ,") && variable_change(outline, variable) >= ASSIGNED)
            PATTERN_APPEND(resets, outline->syntax->calls->reset,
                           {"{name}", qualified_name(outline, variable->owner,
                                                     outline->syntax->calls->scope, name)
                                          .text});
    }
    fputs(resets, out);
}

static bool write_program(Solution *runner, const Solution *solution, const Build *build,
                          Error *error)
{
    const Language *language = solution->language;
    const ProgramSyntax *syntax = language->syntax.calls;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return FAIL_ERRNO(error, "cannot copy %s", solution->origin.given);
    Outline outline = {0};
    bool ok = !language->syntax.typed || outline_read(&outline, &solution->source, error);
    char start[1024] = "";
    PATTERN_APPEND(start, syntax->forms[0],
                   {"{runs_main}", !build->without_main && can_run_main(&outline) ? "1" : "0"});
    if (build->forms->layout == LAYOUT_MOVES && syntax->leetcode_prelude)
        fputs(syntax->leetcode_prelude, out);
    write_replaced(&solution->source, language->console->replacements, out);
    fprintf(out, "\n%s\n", start);
    write_resets(out, &outline);
    for (int number = 0; number < build->count; number++)
        form_write(out, syntax, &build->forms[number], build->shape, number);
    fprintf(out, "%s\n", syntax->forms[1]);
    bool written = !ferror(out);
    ok = ((fclose(out) == 0 && written) || FAIL(error, "out of memory")) && ok &&
         source_from_text(&runner->source, text, &language->syntax, error);
    outline_free(&outline);
    free(text);
    return ok;
}

/* If the game needs a library, as for its graphics, its functions may do without its main. */
bool runner_build(Solution *runner, const Solution *solution, Build build, const Progress *progress,
                  Error *error)
{
    const ProgramSyntax *syntax = solution->language->syntax.calls;
    bool is_plain = build.compile && *build.compile;
    *runner = (Solution){.origin = solution->origin,
                         .language = &syntax->runner,
                         .limits = solution->limits,
                         .seed = solution->seed,
                         .bots = solution->bots,
                         .unsanitized = is_plain ? "it was not asked for" : NULL,
                         .entry.problem = problems[0]};
    if (!write_program(runner, solution, &build, error) ||
        !solution_build_with(runner, is_plain ? build.compile : syntax->runner.compile, progress,
                             error))
        return false;
    if (build.without_main || !strstr(runner->verification.reason, "undefined reference"))
        return true;
    solution_close(runner);
    build.without_main = true;
    return runner_build(runner, solution, build, progress, error);
}
