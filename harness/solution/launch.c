/* Filling in a language's commands for one solution, and running them. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/random.h"
#include "harness/solution/solution.h"

typedef struct {
    const Solution *solution;
    const char *mode;
    ScratchPath file, folder, back;
    ProjectFiles sources, search;
    LIST(char *) words; /* the variables and then the arguments, each list ending with NULL */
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

static bool keep_word(Launch *launch, const char *word, Error *error)
{
    char *copy = strdup(word);
    if (copy && LIST_ADD(&launch->words, copy, error))
        return true;
    free(copy);
    return FAIL(error, "out of memory");
}

/* `each` is the path that {sources} or {search} stands for this time. */
static bool add_word(Launch *launch, const char *pattern, const char *each, Error *error)
{
    static const char *const arguments[] = {
        [INPUT_MOVES] = "move_list", [INPUT_BOARD] = "board", [INPUT_PAIR] = "pair"};
    static const char *const answers[] = {
        [ANSWER_STRING] = "string", [ANSWER_TRUTH] = "truth", [ANSWER_NUMBER] = "number"};
    const Solution *solution = launch->solution;
    const Entry *entry = &solution->entry;
    const ProjectFile *file = solution->origin.file;
    EntryLabel lookup;
    TEXT_SET(lookup.text, "%s%s%s", entry->is_final ? entry->owner : "", entry->is_final ? "." : "",
             entry->name);
    ScratchPath word = {""};
    PATTERN_APPEND(
        word.text, pattern, {"{argument}", arguments[entry->problem->argument]},
        {"{answer}", answers[entry->problem->answer]}, {"{entry}", lookup.text},
        {"{callee}", entry_callee(entry, solution->language->around_class).text},
        {"{mode}", launch->mode},
        {"{heap}", short_text("%" PRIu64, heap_megabytes(&solution->limits)).text},
        {"{folder}", launch->folder.text}, {"{file}", launch->file.text},
        {"{back}", launch->back.text}, {"{package}", file->package}, {"{main}", file->main_class},
        {"{private}", solution->origin.workspace->scratch.path}, {"{home}", getenv("HOME")},
        {"{sources}", each}, {"{search}", each}, {"{scratch}", solution->scratch.path});
    return keep_word(launch, word.text, error);
}

static bool add_words(Launch *launch, const char *const *patterns, Error *error)
{
    const Workspace *workspace = launch->solution->origin.workspace;
    bool ok = true;
    for (; *patterns; patterns++) {
        const char *word = *patterns;
        const ProjectFiles *files = strstr(word, "{sources}")  ? &launch->sources
                                    : strstr(word, "{search}") ? &launch->search
                                                               : NULL;
        if (text_skip(&word, "?") && getenv(short_text("%.*s", (int)strcspn(word, "="), word).text))
            continue;
        for (size_t i = 0; ok && files && i < files->count; i++)
            ok = add_word(launch, word, workspace_path(workspace, files->items[i]->path).text,
                          error);
        ok = ok && (files || add_word(launch, word, "", error));
    }
    return ok && LIST_ADD(&launch->words, NULL, error);
}

static bool holds(const ProjectFiles *files, const ProjectFile *file)
{
    FOR_EACH (other, files)
        if (*other == file)
            return true;
    return false;
}

/* A source that is included must not be linked as well. */
static bool list_sources(Launch *launch, Error *error)
{
    const ProjectFile *own = launch->solution->origin.file;
    ProjectFiles needed;
    ProjectFiles included = {0};
    bool ok = files_reached(own, VIA_CODE, &needed, error);
    FOR_EACH (file, &needed) {
        FOR_EACH (import, &(*file)->imports)
            ok = ok && ((*import)->is_header || !own->language->project.links ||
                        LIST_ADD(&included, *import, error));
        FOR_EACH (folder, &(*file)->search)
            ok = ok &&
                 (holds(&launch->search, *folder) || LIST_ADD(&launch->search, *folder, error));
    }
    bool may_have_main = own->language->project.links == LINKS_CLASSES;
    FOR_EACH (file, &needed)
        if (*file != own && (*file)->language && !(*file)->is_header &&
            (may_have_main || !(*file)->has_main) && !holds(&included, *file) && !(*file)->left_out)
            ok = ok && LIST_ADD(&launch->sources, *file, error);
    free(needed.items);
    free(included.items);
    return ok;
}

static bool find_places(Launch *launch, Error *error)
{
    const Solution *solution = launch->solution;
    Workspace *workspace = solution->origin.workspace;
    launch->file = workspace_path(workspace, solution->origin.file->path);
    launch->folder = folder_of(launch->file.text);
    /* All scratch folders lie in the one that holds the workspace. */
    size_t shared = strlen(folder_of(workspace->scratch.path).text);
    for (const char *at = launch->folder.text + shared; (at = strchr(at, '/')); at++)
        TEXT_APPEND(launch->back.text, "../");
    TEXT_APPEND(launch->back.text, "%s", solution->scratch.path + shared + 1);
    TEXT_APPEND(launch->folder.text, "/");
    return list_sources(launch, error);
}

/* Fills in the child's arguments, variables, folder and confinement. The user's code gets the
 * TMPDIR of its confinement, which a compiler and a command do not have. */
static bool prepare(Launch *launch, const char *const *words, bool confined, Child *child,
                    Error *error)
{
    const Solution *solution = launch->solution;
    const Language *language = solution->language;
    Random random = random_stream(solution->seed, solution->processes);
    ShortText seed = short_text("EVERYPLY_SEED=%" PRIu64, random_next(&random) >> 33);
    ScratchPath temporary;
    TEXT_SET(temporary.text, "TMPDIR=%s", solution->scratch.path);
    const char *chosen = language && language->choose_variable ? language->choose_variable() : NULL;
    bool ok =
        keep_word(launch, seed.text, error) &&
        (confined || keep_word(launch, temporary.text, error)) &&
        (!language || find_places(launch, error)) &&
        (!chosen || add_word(launch, chosen, "", error)) &&
        add_words(launch, language ? language->variables : (const char *const[]){NULL}, error);
    size_t variables = launch->words.count;
    ok = ok && (!language || add_words(launch, words, error));
    child->variables = (const char *const *)launch->words.items;
    child->argv = ok && language ? child->variables + variables : words;
    child->directory = language ? launch->folder.text : NULL;
    child->confined = confined ? &solution->origin.workspace->scratch : NULL;
    return ok;
}

static bool prepare_run(Launch *launch, const char *const *words, Child *child, Error *error)
{
    Workspace *workspace = launch->solution->origin.workspace;
    return prepare(launch, words, workspace, child, error) &&
           (!workspace || workspace_refresh(workspace, error));
}

static void launch_free(Launch *launch)
{
    FOR_EACH (word, &launch->words)
        free(*word);
    free(launch->words.items);
    free(launch->sources.items);
    free(launch->search.items);
}

bool solution_launch(Solution *solution, const char *const *words, const char *mode,
                     const Child *child, Ending *ending, const Progress *progress, Error *error)
{
    Launch launch = {.solution = solution, .mode = mode};
    Child launched = *child;
    bool ok = prepare_run(&launch, words, &launched, error) &&
              child_run(&launched, ending, progress, error);
    const Toolchain *toolchain = solution->language ? solution->language->toolchain : NULL;
    if (ok && ending->kind == ENDING_NOT_STARTED)
        solution_settle(solution, FINDING_MACHINE,
                        explain_absence(toolchain, *words, ending).message);
    launch_free(&launch);
    return ok;
}

Connection *solution_start(Solution *solution, const char *const *words, const Child *child,
                           Error *error)
{
    Launch launch = {.solution = solution, .mode = ""};
    Child launched = *child;
    bool ok =
        keep_word(&launch, "TERM=xterm", error) && prepare_run(&launch, words, &launched, error);
    Connection *connection = ok ? child_start(&launched, error) : NULL;
    launch_free(&launch);
    return connection;
}

static void settle_compilation(Solution *solution, const Compilation *compilation)
{
    char reason[sizeof compilation->reason] = "";
    if (compilation->finding != FINDING_DOES_NOT_COMPILE || solution->is_whole) {
        solution_settle(solution, compilation->finding, compilation->reason);
    } else if (complaint_filter(solution->language, compilation->reason, reason, sizeof reason)) {
        solution_settle(solution, FINDING_DOES_NOT_COMPILE, reason);
    } else if (solution->language->around_class[0]) {
        solution_settle_other_form(solution,
                                   strstr(compilation->reason, " private") ? "it is private" : "");
    } else { /* This driver names nothing of the user's, so the code may be right by itself. */
        TEXT_SET(reason, "together with everyply's driver, %s", compilation->reason);
        solution_settle(solution, FINDING_MACHINE, reason);
    }
}

/* A compiler gives these warnings after the others. Those about a library's headers are dropped. */
static void keep_unset_reads(Solution *solution, char *warnings)
{
    const char *folder = solution->origin.workspace->scratch.path;
    *solution->unset_reads = '\0';
    for (char *line = NULL; (line = strsep(&warnings, "\n"));) {
        const char *text = strstr(line, ": warning: ");
        const char *own = strstr(line, STAGED_STEM);
        if (text && strstr(text, "uninitialized]") &&
            ((own && own < text) || path_is_within(line, folder)) &&
            strlen(solution->unset_reads) + strlen(line) + 1 < sizeof solution->unset_reads)
            TEXT_APPEND(solution->unset_reads, "%s\n", line);
    }
}

bool solution_compile(Solution *solution, const char *const *words, const Progress *progress,
                      Error *error)
{
    /* A compiler gets the language's variables too, where {mode} may be a sanitizer's flag. */
    Launch launch = {.solution = solution, .mode = "0"};
    Compilation compilation = {.toolchain = solution->language->toolchain,
                               .scratch = &solution->scratch,
                               .unsanitized = solution->unsanitized};
    Child compiler = {0};
    /* Messages are recognised in English, and with plain quotation marks. */
    bool ok = keep_word(&launch, "LC_ALL=C", error) &&
              prepare(&launch, words, solution->language->runs_users_code, &compiler, error) &&
              (solution->is_whole || workspace_refresh(solution->origin.workspace, error));
    compiler.directory = solution->is_whole ? compiler.directory : solution->scratch.path;
    ok = ok && compiler_run(&compilation, compiler, progress, error);
    if (compilation.unsanitized && !solution->unsanitized)
        solution->unsanitized = "the compiler has no address and undefined-behaviour sanitizers";
    keep_unset_reads(solution, compilation.warnings);
    if (ok && compilation.finding)
        settle_compilation(solution, &compilation);
    launch_free(&launch);
    return ok;
}
