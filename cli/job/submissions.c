#include "cli/job/internal.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/output.h"
#include "cli/terminal.h"

/* A source file that is given by two paths gets a row for each. A plugin is loaded only once, since
 * its rows are named after its strategies. */
static bool add_file(const char *path, Strings *list, bool plugin, Error *error)
{
    if (strlen(path) >= NAME_SIZE)
        return FAIL(error, "a solution's path may have up to %d bytes: %.200s...", NAME_SIZE - 1,
                    path);
    FOR_EACH (earlier, list)
        if (strcmp(*earlier, path) == 0 || (plugin && same_file(*earlier, path)))
            return true;
    size_t size = strlen(path) + 1;
    char *copy = allocate(size, 1, error);
    if (copy && LIST_ADD(list, memcpy(copy, path, size), error))
        return true;
    free(copy);
    return false;
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

typedef struct {
    Submissions *found;
    size_t taken;
    char passed_over[256];
    size_t passed_over_count;
} FolderSearch;

static bool is_clutter(const char *name)
{
    return *name == '.' || strcmp(name, "__pycache__") == 0 || strcmp(name, "__MACOSX") == 0 ||
           strcmp(name, "node_modules") == 0;
}

static bool consider(FolderSearch *search, FTS *tree, FTSENT *entry, Error *error)
{
    enum { MOST_NAMED = 3 };
    const char *path = entry->fts_path;
    bool named = entry->fts_level == FTS_ROOTLEVEL;
    if (!named && is_clutter(entry->fts_name))
        return fts_set(tree, entry, FTS_SKIP) == 0 || FAIL_ERRNO(error, "cannot read %s", path);
    errno = entry->fts_errno;
    if (errno || (named && access(path, R_OK) != 0))
        return FAIL_ERRNO(error, "cannot read %s", path);
    if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP || entry->fts_info == FTS_DC)
        return true;
    bool regular = entry->fts_info == FTS_F;
    if (named && !regular)
        return FAIL(error, "%s is neither a file nor a folder", path);
    bool plugin = regular && plugin_recognise(path);
    Submissions *found = search->found;
    Strings *list = plugin                       ? &found->plugins
                    : named || language_of(path) ? &found->sources
                    : has_source_extension(path) ? &found->foreign
                                                 : NULL;
    if (regular && list) {
        search->taken++;
        return add_file(path, list, plugin, error);
    }
    if (search->passed_over_count++ < MOST_NAMED)
        TEXT_APPEND(search->passed_over, "%s%s", *search->passed_over ? ", " : "", entry->fts_name);
    else if (search->passed_over_count == MOST_NAMED + 1)
        TEXT_APPEND(search->passed_over, ", ...");
    return true;
}

static bool search_argument(const char *path, Submissions *found, Error *error)
{
    FTS *tree = fts_open((char *const[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!tree)
        return FAIL_ERRNO(error, "cannot read %s", path);
    FolderSearch search = {.found = found};
    bool ok = true;
    for (FTSENT *entry = NULL; ok && (errno = 0, entry = fts_read(tree));)
        ok = consider(&search, tree, entry, error);
    ok = ok && (!errno || FAIL_ERRNO(error, "cannot read %s", path));
    (void)fts_close(tree);
    if (ok && search.passed_over_count)
        terminal_say("Passed over %zu file%s in no known language: %s", search.passed_over_count,
                     plural(search.passed_over_count), search.passed_over);
    return ok && (search.taken || FAIL(error, "there are no solutions in %s", path));
}

static bool holds_file(const Strings *list, const char *path)
{
    FOR_EACH (file, list)
        if (same_file(*file, path))
            return true;
    return false;
}

/* A file that the command line names is graded, whoever imports it. */
static bool leave_out_modules(Strings *sources, const Strings *arguments, const char *entry,
                              Error *error)
{
    bool *is_module = allocate(sources->count + 1, sizeof *is_module, error);
    bool ok = is_module && imports_find_modules(sources, entry, is_module, error);
    size_t kept = 0;
    for (size_t i = 0; i < sources->count; i++) {
        const char *path = sources->items[i];
        if (ok && is_module[i] && !holds_file(arguments, path)) {
            terminal_say(
                "Passed over %s, a module that another file imports. To grade it, name it.", path);
            free((char *)path);
        } else {
            sources->items[kept++] = path;
        }
    }
    sources->count = kept;
    free(is_module);
    return ok;
}

bool submissions_find(const Strings *arguments, const char *entry, Submissions *found, Error *error)
{
    *found = (Submissions){0};
    FOR_EACH (argument, arguments)
        if (!search_argument(*argument, found, error))
            return false;
    return leave_out_modules(&found->sources, arguments, entry, error);
}

bool submissions_skip_foreign(const Submissions *found, const Problem *problem, Verifications *rows,
                              Error *error)
{
    problem = problem ? problem : problems[0];
    Verification row = {
        .game = problem->game(),
        .status = STATUS_SKIPPED,
        .method = METHOD_WALK,
        .reason = "everyply cannot run this language itself; give --exec a command that runs it"};
    TEXT_SET(row.problem, "%s", problem->name);
    FOR_EACH (path, &found->foreign) {
        TEXT_SET(row.strategy, "%s", *path);
        if (!LIST_ADD(rows, row, error))
            return false;
    }
    return true;
}

bool submissions_check_output(const Submissions *found, const char *option, const char *path,
                              Error *error)
{
    return !path || !(holds_file(&found->plugins, path) || holds_file(&found->sources, path)) ||
           FAIL(error, "%s %s would overwrite an input", option, path);
}

static void free_strings(Strings *list)
{
    FOR_EACH (string, list)
        free((char *)*string);
    free(list->items);
}

void submissions_free(Submissions *found)
{
    free_strings(&found->plugins);
    free_strings(&found->sources);
    free_strings(&found->foreign);
}
