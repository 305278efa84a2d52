/* Reading source files to learn what each is and what it needs. An import is followed by its path.
 * A language that is linked also needs the one nearby file that defines each name it uses. */
#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "harness/submission/names.h"
#include "harness/submission/reading.h"

/* A name that is defined in or below a folder. `file` is NULL if several files define it. */
typedef struct {
    ProjectFile *file;
    char key[];
} Definition;

static int by_key(const void *a, const void *b)
{
    return strcmp(((const Definition *)a)->key, ((const Definition *)b)->key);
}

/* Returns the entry for a name in a folder. If there is none, it makes one for `file`, or returns
 * NULL if that is NULL too. */
static Definition *look_up(Survey *survey, const char *folder, const char *name, ProjectFile *file)
{
    size_t size = strlen(folder) + strlen(name) + 2;
    Definition *wanted = malloc(sizeof *wanted + size);
    if (!wanted)
        return NULL;
    wanted->file = file;
    (void)snprintf(wanted->key, size, "%s %s", folder, name);
    Definition **found = file ? tsearch(wanted, &survey->by_definition, by_key)
                              : tfind(wanted, &survey->by_definition, by_key);
    Definition *entry = found ? *found : NULL;
    if (entry != wanted)
        free(wanted);
    return entry;
}

bool reading_climb(const Reading *reading, ScratchPath *folder)
{
    bool is_below =
        path_is_within(folder->text, reading->top) && strcmp(folder->text, reading->top) != 0;
    if (is_below)
        *folder = folder_of(folder->text);
    return is_below;
}

static bool define(const Reading *reading, ProjectFile *file, const char *name, Error *error)
{
    ScratchPath folder = folder_of(file->path);
    do {
        Definition *definition = look_up(reading->survey, folder.text, name, file);
        if (!definition)
            return FAIL(error, "out of memory");
        definition->file = definition->file == file ? file : NULL;
    } while (reading_climb(reading, &folder));
    return true;
}

bool reading_want(Reading *reading, const char *name, Error *error)
{
    const char *copy = survey_keep(reading->survey, name, error);
    return copy && LIST_ADD(&reading->file->wants, copy, error);
}

/* A method goes by its class too, which its declaration and its definition both tell. */
static bool note_functions(Reading *reading, Error *error)
{
    const Outline *outline = reading->outline;
    ProjectFile *file = reading->file;
    bool ok = true;
    FOR_EACH (function, &outline->functions)
        if (ok && !file->has_main && !file->solves && !file->is_header &&
            token_at(outline, function->name)->parent == NONE)
            ok = define(reading, file,
                        qualified_name(outline, function->owner, ".", function->name).text, error);
    for (int at = 0; ok && (size_t)at < outline->tokens.count; at++) {
        const OutlineToken *token = token_at(outline, at);
        const Scope *scope = token->scope == NONE ? NULL : &outline->scopes.items[token->scope];
        int owner = scope && scope->kind == SCOPE_CLASS ? scope->name : NONE;
        if (is_name(outline, at) && is_word(outline, at + 1, "(") &&
            !is_word(outline, at - 1, ".") && (owner != NONE || !function_named(outline, at)))
            ok = reading_want(reading, qualified_name(outline, owner, ".", at).text, error);
    }
    return ok;
}

/* A file that stands by itself lends only the class that it is named after. */
static bool note_classes(Reading *reading, Error *error)
{
    const Outline *outline = reading->outline;
    ProjectFile *file = reading->file;
    bool *is_own = allocate(outline->tokens.count, sizeof *is_own, error);
    bool ok = is_own;
    FOR_EACH (scope, &outline->scopes) {
        if (!ok || scope->kind != SCOPE_CLASS || scope->name == NONE ||
            !is_name(outline, scope->name))
            continue;
        const char *rest = file->name;
        is_own[token_at(outline, scope->name)->first] = true;
        if (scope->parent == NONE && !file->solves &&
            (!file->has_main ||
             (text_skip(&rest, word_at(outline, scope->name).text) && *rest == '.')))
            ok = define(reading, file, word_at(outline, scope->name).text, error);
    }
    for (int at = 0; ok && (size_t)at < outline->tokens.count; at++)
        if (token_at(outline, at)->first == at && is_name(outline, at) && !is_own[at])
            ok = reading_want(reading, word_at(outline, at).text, error);
    free(is_own);
    return ok;
}

bool reading_add_folder(Reading *reading, const char *path, ProjectFile **folder, Error *error)
{
    if (!survey_file(reading->survey, path, folder, error) ||
        (*folder && !survey_list(reading->survey, *folder, error)))
        return false;
    if (!*folder || (*folder)->read)
        return true;
    (*folder)->read = true;
    FOR_EACH (entry, &(*folder)->entries)
        if ((*entry)->kind == FILE_SOURCE && (*entry)->language->project.links &&
            !(*entry)->left_out && !LIST_ADD(&reading->queue, *entry, error))
            return false;
    return true;
}

static bool note_links(Reading *reading, Error *error)
{
    Linking linking = reading->file->language->project.links;
    ProjectFile *folder = NULL;
    return linking == LINKS_NOTHING ||
           (reading_add_folder(reading, folder_of(reading->file->path).text, &folder, error) &&
            (linking != LINKS_FUNCTIONS || note_functions(reading, error)) &&
            (linking != LINKS_CLASSES || note_classes(reading, error)));
}

/* Generated code has very long lines, and a library opens with a banner that minifiers keep. */
static bool is_library(const SourceFile *source)
{
    enum { LEAST_BYTES = 8000, LONGEST_MEAN_LINE = 300, BANNER_BYTES = 500 };
    size_t size = strlen(source->text);
    size_t lines = 1;
    for (const char *at = source->text; (at = strchr(at, '\n')); at++)
        lines++;
    return size > LEAST_BYTES &&
           (size / lines > LONGEST_MEAN_LINE || strncmp(source->text, "/*!", 3) == 0 ||
            memmem(source->text, BANNER_BYTES, "@license", strlen("@license")));
}

/* A word counts where a name, or a part of one in camel case, starts: `rand` is in `Math.random`
 * and `nextRandom`, but not in `operand`. Rust's hashed collections have a random order. */
static bool mentions_chance(const char *text)
{
    static const char *const words[] = {"rand",    "srand",        "drand",   "lrand",
                                        "urandom", "shuffle",      "choice(", "sample(",
                                        "secrets", "collections::"};
    for (size_t i = 0; i < LENGTH(words); i++)
        for (const char *at = text; (at = strcasestr(at, words[i])); at++)
            if (at == text || !isalpha((unsigned char)at[-1]) || isupper((unsigned char)*at))
                return true;
    return false;
}

static bool is_mentioned(const Outline *outline, int name, const char *code)
{
    for (Token token = token_first(code ? code : ""); token.length; token = token_next(token))
        if (tokens_equal(token, token_at(outline, name)->text))
            return true;
    return false;
}

static bool describe(const Reading *reading, Error *error)
{
    const Outline *outline = reading->outline;
    Survey *survey = reading->survey;
    ProjectFile *file = reading->file;
    const ProjectSyntax *syntax = &file->language->project;
    Entry entry;
    Error ignored;
    bool found = entry_find(outline, &survey->hints, file->language->driver_finds, &entry,
                            &ignored) == ENTRY_FOUND;
    /* An ordinary program may have a best_move(board) too. */
    if (entry_is_leetcode(outline, found ? &entry : NULL) &&
        !(found && entry.problem->check && strcmp(entry.owner, "Solution") != 0))
        file->solves = found ? entry.problem : problems[0];
    file->reads_input = text_has_any(outline->source->text, syntax->input_signs);
    file->mentions_chance = mentions_chance(outline->source->text);
    file->has_main = syntax->main_sign && strstr(outline->source->text, syntax->main_sign);
    FOR_EACH (function, &outline->functions) {
        for (const Problem *const *problem = problems; *problem; problem++)
            file->has_checks |=
                (*problem)->check && name_has(outline, function->name, (*problem)->sure_name_parts);
        file->is_named |= is_mentioned(outline, function->name, survey->hints.entry) ||
                          is_mentioned(outline, function->name, survey->call);
        if (syntax->has_main_function && !file->main_class &&
            is_word(outline, function->name, "main") &&
            !(file->main_class =
                  survey_keep(survey, word_at(outline, function->owner).text, error)))
            return false;
    }
    file->has_main |= file->main_class != NULL;
    if (file->main_class && *file->main_class)
        return true;
    ScratchPath stem; /* The class of a compact source file is named after the file. */
    TEXT_SET(stem.text, "%.*s", (int)strcspn(file->name, "."), file->name);
    return (file->main_class = survey_keep(survey, stem.text, error));
}

static bool read_file(Reading *reading, ProjectFile *file, Error *error)
{
    if (file->read || !(file->language || file->kind == FILE_PAGE))
        return true;
    file->read = true;
    if (!file->language)
        return reading_add_page(reading, file, error);
    SourceFile source;
    Outline outline = {0};
    Error why;
    reading->file = file;
    reading->outline = &outline;
    file->unreadable = !source_read(&source, file->path, &file->language->syntax, &why);
    bool ok =
        file->unreadable || (outline_read(&outline, &source, error) && describe(reading, error) &&
                             reading_follow_imports(reading, error) && note_links(reading, error));
    file->left_out |= !file->unreadable && !file->solves && is_library(&source);
    reading->outline = NULL;
    outline_free(&outline);
    source_free(&source);
    return ok;
}

/* The nearest definition is the one. A student's folder does not borrow from the next. */
static ProjectFile *find_definer(const Reading *reading, const ProjectFile *file, const char *name)
{
    ScratchPath folder = folder_of(file->path);
    const Definition *found = look_up(reading->survey, folder.text, name, NULL);
    FOR_EACH (other, &file->search)
        found = found ? found : look_up(reading->survey, (*other)->path, name, NULL);
    for (const char *left = strrchr(folder.text, '/'); !found && left;
         left = strrchr(folder.text, '/')) {
        bool may_leave = name_is(left + 1, NAME_OF_PART) ||
                         strcmp(folder_of(folder.text).text, reading->top) != 0;
        if (!may_leave || !reading_climb(reading, &folder))
            break;
        found = look_up(reading->survey, folder.text, name, NULL);
    }
    if (!found || !found->file || found->file == file)
        return NULL;
    const char *below = found->file->path + strlen(reading->top) + 1;
    /* A program that is more than one file shows it, by a header, an import or a package. */
    bool may_reach_down = file->has_main && (strcmp(found->file->name, name) == 0 ||
                                             file->imports.count || found->file->package);
    bool is_other_student =
        strcmp(folder.text, reading->top) == 0 && path_is_within(found->file->path, reading->top) &&
        strchr(below, '/') && !may_reach_down &&
        !name_is(short_text("%.*s", (int)strcspn(below, "/"), below).text, NAME_OF_PART);
    return is_other_student ? NULL : found->file;
}

/* A header that was not where its name leads is one for the compiler's search path. */
static bool link_wants(Reading *reading, ProjectFile *file, Error *error)
{
    bool ok = true;
    FOR_EACH (name, &file->wants) {
        ProjectFile *definer = ok ? find_definer(reading, file, *name) : NULL;
        if (definer && strcmp(definer->name, *name) == 0) {
            reading->file = file;
            ok = reading_add_search(reading, folder_of(definer->path).text, error) &&
                 reading_add_import(reading, definer, error);
        } else if (definer && definer->language->project.links == file->language->project.links) {
            ok = LIST_ADD(&file->links, definer, error);
        }
    }
    file->wants.count = 0;
    return ok;
}

/* In Go a program is all the files of its folder, and a package is imported by its folder. */
static bool link_folder(ProjectFile *file, const ProjectFile *folder, ProjectFiles *into,
                        Error *error)
{
    FOR_EACH (entry, &folder->entries)
        if ((*entry)->language == file->language && !(*entry)->has_main && !(*entry)->solves &&
            !(*entry)->left_out && !LIST_ADD(into, *entry, error))
            return false;
    return true;
}

static bool link_file(Reading *reading, ProjectFile *file, Error *error)
{
    bool ok = link_wants(reading, file, error);
    if (ok && file->language->project.links == LINKS_FOLDER && !file->solves &&
        !file->links.count) {
        ProjectFile *own = NULL;
        ok = !file->has_main ||
             (survey_file(reading->survey, folder_of(file->path).text, &own, error) &&
              link_folder(file, own, &file->links, error));
        FOR_EACH (folder, &file->search)
            ok = ok && link_folder(file, *folder, &file->imports, error);
    }
    FOR_EACH (other, &file->imports) {
        (*other)->is_needed |= !file->left_out;
        /* The `win_test.py` that a program imports is a part of it. */
        (*other)->left_out &=
            file->left_out || !(*other)->has_checks || !strcasestr((*other)->name, "test");
    }
    FOR_EACH (other, &file->links)
        (*other)->is_needed |= !file->left_out;
    return ok;
}

bool survey_read(Survey *survey, const ProjectFiles *files, const char *top, Error *error)
{
    Reading reading = {.survey = survey, .top = top};
    bool ok = true;
    FOR_EACH (file, files) {
        if ((*file)->kind == FILE_DATA && name_is((*file)->name, NAME_OF_HEADER))
            ok = ok && define(&reading, *file, (*file)->name, error);
        else if (!(*file)->left_out)
            ok = ok && LIST_ADD(&reading.queue, *file, error);
    }
    /* Linking may find more headers to read, so all that waits is read before each file is linked.
     */
    for (size_t read = 0, linked = 0; ok && linked < reading.queue.count; linked++) {
        for (; ok && read < reading.queue.count; read++)
            ok = read_file(&reading, reading.queue.items[read], error);
        ProjectFile *file = reading.queue.items[linked];
        ok = ok && (!file->language || link_file(&reading, file, error));
    }
    free(reading.queue.items);
    return ok;
}
