/* Filling in a language's commands for one solution, and running them. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/random.h"
#include "harness/solution/solution.h"

typedef LIST(char *) Words;

typedef struct {
    const Solution *solution;
    const char *mode;
    char folder[PATH_MAX], callee[4 * ENTRY_SIZE], entry[2 * ENTRY_SIZE + 1];
    Words argv, variables;
} Launch;

/* A garbage collector that is not told of the limit lets garbage pile up past it. The runtime
 * itself needs some of the limit, for its code, its stacks and the collector's tables. */
static uint64_t heap_megabytes(const Limits *limits)
{
    enum { RUNTIME_MEGABYTES = 96, LEAST_MEGABYTES = 48 };
    uint64_t whole = limits->memory >> 20;
    uint64_t reserved = MIN(RUNTIME_MEGABYTES + whole / 16, whole / 2);
    return MAX(whole - reserved, LEAST_MEGABYTES);
}

static void expand(const Launch *launch, const char *pattern, ScratchPath *result)
{
    static const char *const arguments[] = {
        [INPUT_MOVES] = "move_list", [INPUT_BOARD] = "board", [INPUT_PAIR] = "pair"};
    static const char *const answers[] = {
        [ANSWER_STRING] = "string", [ANSWER_TRUTH] = "truth", [ANSWER_NUMBER] = "number"};
    const Solution *solution = launch->solution;
    const Problem *problem = solution->entry.problem;
    ShortText heap = short_text("%" PRIu64, heap_megabytes(&solution->limits));
    *result->text = '\0';
    PATTERN_APPEND(result->text, pattern, {"{argument}", arguments[problem->argument]},
                   {"{answer}", answers[problem->answer]}, {"{entry}", launch->entry},
                   {"{callee}", launch->callee}, {"{mode}", launch->mode}, {"{heap}", heap.text},
                   {"{folder}", launch->folder}, {"{scratch}", solution->scratch.path});
}

static bool add_word(const Launch *launch, Words *words, const char *pattern, Error *error)
{
    ScratchPath expanded;
    expand(launch, pattern, &expanded);
    char *copy = strdup(expanded.text);
    if (copy && LIST_ADD(words, copy, error))
        return true;
    free(copy);
    return FAIL(error, "out of memory");
}

static bool add_words(const Launch *launch, Words *words, const char *const *patterns, Error *error)
{
    for (; *patterns; patterns++)
        if (!add_word(launch, words, *patterns, error))
            return false;
    return LIST_ADD(words, NULL, error);
}

static void free_words(Words *words)
{
    FOR_EACH (text, words)
        free(*text);
    free(words->items);
}

/* Whether the compiler can use the cache that it would choose, or make it. Without one, Go would
 * refuse to work; with a new one every time, it would compile its standard library every time. */
static bool has_cache(const Language *language)
{
    const char *chosen = getenv(language->cache_variable);
    const char *caches = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    char path[PATH_MAX] = "";
    if (chosen && *chosen)
        TEXT_SET(path, "%s", chosen);
    else if (caches && *caches)
        TEXT_SET(path, "%s/%s", caches, language->cache_folder);
    else if (home && *home && access(home, F_OK) == 0)
        TEXT_SET(path, "%s/.cache/%s", home, language->cache_folder);
    while (*path == '/' && access(path, F_OK) != 0 && errno == ENOENT)
        *strrchr(path, '/') = '\0';
    return *path == '/' && access(path, W_OK | X_OK) == 0;
}

static void name_function(Launch *launch)
{
    const Entry *entry = &launch->solution->entry;
    const char *const *around = launch->solution->language->around_class;
    TEXT_SET(launch->entry, "%s%s%s", entry->is_final ? entry->owner : "",
             entry->is_final ? "." : "", entry->name);
    bool wrapped = entry->is_method && *around;
    TEXT_SET(launch->callee, "%s", wrapped ? around[0] : "");
    for (const char *at = entry->owner; *at; at++)
        TEXT_APPEND(launch->callee, "%.*s", *at == '.' ? 2 : 1, *at == '.' ? "::" : at);
    TEXT_APPEND(launch->callee, "%s%s",
                wrapped         ? around[1]
                : *entry->owner ? "::"
                                : "",
                entry->name);
}

bool solution_write_call(const Solution *solution, Error *error)
{
    const Language *language = solution->language;
    if (!language->call)
        return true;
    Launch launch = {.solution = solution, .mode = ""};
    name_function(&launch);
    ScratchPath text;
    expand(&launch, language->call, &text);
    return scratch_write(&solution->scratch, short_text(CALL_STEM "%s", *language->extensions).text,
                         text.text, strlen(text.text), error);
}

static bool prepare(Launch *launch, const char *const *words, Error *error)
{
    const Solution *solution = launch->solution;
    const Language *language = solution->language;
    Random random = random_stream(solution->seed, solution->processes);
    ShortText seed = short_text("EVERYPLY_SEED=%" PRIu64, random_next(&random) >> 33);
    bool ok = add_word(launch, &launch->variables, "TMPDIR={scratch}", error) &&
              add_word(launch, &launch->variables, seed.text, error);
    if (!language)
        return ok && LIST_ADD(&launch->variables, NULL, error);
    if (realpath(solution->given, launch->folder))
        strrchr(launch->folder, '/')[1] = '\0';
    else
        TEXT_SET(launch->folder, "."); /* the file has gone, but its copy will do */
    name_function(launch);
    if (ok && language->cache_variable && !has_cache(language))
        ok = add_word(launch, &launch->variables,
                      short_text("%s={scratch}/cache", language->cache_variable).text, error);
    return ok && add_words(launch, &launch->variables, language->variables, error) &&
           add_words(launch, &launch->argv, words, error);
}

static void note_absence(Solution *solution, const char *program, const Ending *ending)
{
    const Language *language = solution->language;
    char reason[256];
    if (language && ending->code == ENOENT && !strchr(program, '/'))
        TEXT_SET(reason, "%s needs `%s`, which was not found; install the package %s",
                 language->name, program, language->toolchain->package);
    else
        TEXT_SET(reason, "%s %s", program, ending_text(ending, &solution->limits).text);
    solution_settle(solution, STATUS_SKIPPED, reason);
}

bool solution_launch(Solution *solution, const char *const *words, const char *mode,
                     const Child *child, Ending *ending, const Progress *progress, Error *error)
{
    Launch launch = {.solution = solution, .mode = mode};
    bool ok = prepare(&launch, words, error);
    Child launched = *child;
    launched.argv = solution->language ? (const char *const *)launch.argv.items : words;
    launched.variables = (const char *const *)launch.variables.items;
    launched.directory = solution->language ? solution->scratch.path : NULL;
    ok = ok && child_run(&launched, ending, progress, error);
    if (ok && ending->kind == ENDING_NOT_STARTED)
        note_absence(solution, words[0], ending);
    free_words(&launch.argv);
    free_words(&launch.variables);
    return ok;
}

static void settle_compilation(Solution *solution, const Compilation *compilation)
{
    char reason[sizeof compilation->reason] = "";
    if (compilation->status != STATUS_ERROR)
        solution_settle(solution, compilation->status, compilation->reason);
    else if (complaint_filter(solution->language, compilation->reason, reason, sizeof reason))
        solution_settle(solution, STATUS_ERROR, reason);
    else if (*solution->language->around_class)
        solution_settle_other_form(solution,
                                   strstr(compilation->reason, " private") ? "it is private" : "");
    else /* This driver names nothing of the user's, so the fault is the compiler's. */
        solution_settle(solution, STATUS_SKIPPED, "the compiler is too old for everyply's driver");
}

bool solution_compile(Solution *solution, const char *const *words, const Progress *progress,
                      Error *error)
{
    Launch launch = {.solution = solution, .mode = ""};
    /* Messages are recognised in English, and with plain quotation marks. */
    bool ok =
        add_word(&launch, &launch.variables, "LC_ALL=C", error) && prepare(&launch, words, error);
    Compilation compilation = {.toolchain = solution->language->toolchain,
                               .scratch = &solution->scratch,
                               .argv = (const char *const *)launch.argv.items,
                               .variables = (const char *const *)launch.variables.items,
                               .directory = solution->scratch.path,
                               .unsanitized = solution->unsanitized};
    ok = ok && compiler_run(&compilation, progress, error);
    if (compilation.unsanitized && !solution->unsanitized)
        solution->unsanitized = "the compiler has no address and undefined-behaviour sanitizers";
    if (ok && compilation.status != STATUS_UNCHECKED)
        settle_compilation(solution, &compilation);
    free_words(&launch.argv);
    free_words(&launch.variables);
    return ok;
}
