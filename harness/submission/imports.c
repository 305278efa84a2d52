/* Following a file's imports, includes and strings to the files that they name. */
#include <string.h>
#include <unistd.h>

#include "harness/submission/names.h"
#include "harness/submission/reading.h"

typedef struct {
    char text[256];
} ModuleName;

/* Joins a relative path to a folder, and takes out each . and .. in it. */
static ScratchPath joined(const char *folder, const char *name, const char *ending)
{
    ScratchPath path;
    TEXT_SET(path.text, "%s", folder);
    for (int length = 0; *(name += strspn(name, "/")); name += length) {
        length = (int)strcspn(name, "/");
        if (length == 2 && strncmp(name, "..", 2) == 0 && *path.text)
            path = folder_of(path.text);
        else if (length > 1 || *name != '.')
            TEXT_APPEND(path.text, "/%.*s", length, name);
    }
    TEXT_APPEND(path.text, "%s", ending);
    return path;
}

bool reading_add_search(Reading *reading, const char *folder, Error *error)
{
    ProjectFile *found = NULL;
    if (!reading_add_folder(reading, folder, &found, error))
        return false;
    FOR_EACH (earlier, &reading->file->search)
        found = *earlier == found ? NULL : found;
    return !found || LIST_ADD(&reading->file->search, found, error);
}

static bool add_data(Reading *reading, const char *path, Error *error)
{
    ProjectFile *found = NULL;
    if (!survey_file(reading->survey, path, &found, error))
        return false;
    return !found || path_is_within(reading->file->path, path) ||
           ((found->kind != FILE_FOLDER || found->listed ||
             survey_walk(reading->survey, found, error)) &&
            LIST_ADD(&reading->file->data, found, error));
}

/* A header brings the source that is named like it, which may define only variables or operators.
 */
bool reading_add_import(Reading *reading, ProjectFile *imported, Error *error)
{
    const Language *language = reading->file->language;
    bool ok = LIST_ADD(&reading->file->imports, imported, error) &&
              LIST_ADD(&reading->queue, imported, error);
    if (imported->language || !name_is(imported->name, NAME_OF_HEADER))
        return ok;
    imported->language = language;
    imported->is_header = true;
    for (const char *const *ending = language->extensions; ok && *ending; ending++) {
        ScratchPath path;
        ProjectFile *source = NULL;
        TEXT_SET(path.text, "%.*s%s", (int)(strrchr(imported->path, '.') - imported->path),
                 imported->path, *ending);
        ok = survey_file(reading->survey, path.text, &source, error) &&
             (!source || (LIST_ADD(&imported->links, source, error) &&
                          LIST_ADD(&reading->queue, source, error)));
    }
    return ok;
}

/* Sets `found` if the name, with one of the language's endings, is that of a file in the folder. */
static bool import_from(Reading *reading, const char *folder, const char *name, bool *found,
                        Error *error)
{
    const ProjectSyntax *syntax = &reading->file->language->project;
    for (const char *const *ending = syntax->endings; *ending; ending++) {
        ScratchPath path = joined(folder, name, *ending);
        ProjectFile *file = NULL;
        if (!survey_file(reading->survey, path.text, &file, error))
            return false;
        bool is_folder = file && (file->kind == FILE_FOLDER || file->kind == FILE_GENERATED);
        if (!file || file == reading->file || is_folder != syntax->imports_folders)
            continue;
        *found = true;
        return is_folder ? reading_add_search(reading, path.text, error)
                         : reading_add_import(reading, file, error);
    }
    return true;
}

/* Looks in the file's folder, and then in those above it, while it is in a package or within the
 * project. */
static bool import_module(Reading *reading, const char *name, bool *found, Error *error)
{
    const ProjectSyntax *syntax = &reading->file->language->project;
    const char *package = reading->file->package;
    ScratchPath folder = folder_of(reading->file->path);
    for (bool has_climbed = false;; has_climbed = true) {
        bool here = false;
        if (!import_from(reading, folder.text, name, &here, error))
            return false;
        *found |= here;
        if (here)
            return !has_climbed || syntax->imports_folders ||
                   reading_add_search(reading, folder.text, error);
        package = package && *package ? strchr(package + 1, '.') : NULL;
        bool is_package =
            package || (syntax->package_marker &&
                        access(joined(folder.text, syntax->package_marker, "").text, F_OK) == 0);
        if (*name == '.' || !*folder.text || !(is_package || reading_climb(reading, &folder)))
            return true;
        folder = is_package ? folder_of(folder.text) : folder;
    }
}

/* Reads a name such as `a.b` or `..a`, from `*at` on, onto the end of a path. Each package on the
 * way to a module is imported too. */
static bool import_dotted(Reading *reading, int *at, ModuleName *name, Error *error)
{
    const Outline *outline = reading->outline;
    for (; is_word(outline, *at, "."); ++*at)
        TEXT_APPEND(name->text, *name->text ? "../" : "./");
    bool ok = true;
    bool found = false;
    for (bool more = true; ok && more && is_name(outline, *at) && !is_word(outline, *at, "import");
         *at += 1 + more) {
        TEXT_APPEND(name->text, "%s/", word_at(outline, *at).text);
        ok = import_module(reading, name->text, &found, error);
        more = is_word(outline, *at + 1, ".");
    }
    return ok;
}

/* Knows `import a.b as c, d`, `from .a import (b, c)`, `import static a.B.*;` and `mod a;`. */
static bool import_names(Reading *reading, int at, Error *error)
{
    const Outline *outline = reading->outline;
    ModuleName package = {""};
    bool is_from = is_word(outline, at, "from");
    at += 1 + is_word(outline, at + 1, "static");
    if (is_from && !import_dotted(reading, &at, &package, error))
        return false;
    if (is_from)
        at += 1 + is_word(outline, at + 1, "(");
    for (bool more = true; more; at++) {
        ModuleName name = package;
        if (!import_dotted(reading, &at, &name, error))
            return false;
        at += is_word(outline, at, "as") ? 2 : 0;
        more = is_word(outline, at, ",");
    }
    return true;
}

/* TypeScript imports help.ts as "./help.js", and Go writes its module's name before a folder. */
static bool import_quoted(Reading *reading, ModuleName name, Error *error)
{
    bool found = false;
    bool ok = import_module(reading, name.text, &found, error);
    if (reading->file->language->project.imports_folders) {
        for (const char *rest = name.text; ok && !found && (rest = strchr(rest, '/')); rest++)
            ok = import_module(reading, rest + 1, &found, error);
        return ok;
    }
    const char *last = strrchr(name.text, '/');
    if (ok && !found && name_is(name.text, NAME_OF_HEADER))
        return reading_want(reading, last ? last + 1 : name.text, error);
    char *dot = strrchr(name.text, '.');
    if (!ok || found || !dot || dot < last || dot == name.text)
        return ok;
    *dot = '\0';
    return import_module(reading, name.text, &found, error);
}

static bool follow_string(Reading *reading, int at, Error *error)
{
    const Outline *outline = reading->outline;
    Token token = token_at(outline, at)->text;
    ModuleName name;
    TEXT_SET(name.text, "%.*s", token.length - 2, token.start + 1);
    const char *words = reading->file->language->project.path_words;
    int bracket = token_at(outline, at)->parent;
    if (*name.text == '/' || !name.text[strspn(name.text, "./")])
        return true;
    if (words && (is_word(outline, at - 1, words) ||
                  (is_word(outline, bracket, "(") && is_word(outline, bracket - 1, words))))
        return import_quoted(reading, name, error);
    /* A file that is yet to be written needs its folder. */
    ScratchPath path = joined(folder_of(reading->file->path).text, name.text, "");
    bool is_new = *path.text && strchr(name.text, '/') && access(path.text, F_OK) != 0;
    return add_data(reading, is_new ? folder_of(path.text).text : path.text, error);
}

/* As in `package app.ui;`. */
static bool read_package(const Reading *reading, Error *error)
{
    const Outline *outline = reading->outline;
    ModuleName name = {""};
    for (int at = 1; is_word(outline, 0, "package") && is_word(outline, at + 1, ". ;") &&
                     !is_word(outline, at - 1, ";");
         at += 2)
        TEXT_APPEND(name.text, "%s.", word_at(outline, at).text);
    return !*name.text || (reading->file->package = survey_keep(reading->survey, name.text, error));
}

bool reading_follow_imports(Reading *reading, Error *error)
{
    const Outline *outline = reading->outline;
    const ProjectSyntax *syntax = &reading->file->language->project;
    bool ok = read_package(reading, error);
    for (int at = 0; ok && (size_t)at < outline->tokens.count; at++) {
        bool starts_statement =
            token_at(outline, at)->starts_line || is_word(outline, at - 1, "; : pub");
        if (is_string(outline, at))
            ok = follow_string(reading, at, error);
        else if (syntax->name_words && starts_statement && is_word(outline, at, syntax->name_words))
            ok = import_names(reading, at, error);
        else if (is_word(outline, at, "include") && is_word(outline, at + 1, "<") &&
                 is_word(outline, at + 3, "."))
            ok = reading_want(reading, qualified_name(outline, at + 2, ".", at + 4).text, error);
    }
    /* What the runtime looks for in every folder above the file, such as node_modules. */
    for (ScratchPath folder = folder_of(reading->file->path); ok && *folder.text;
         folder = folder_of(folder.text))
        for (const char *const *name = syntax->inherited; ok && *name; name++)
            ok = add_data(reading, joined(folder.text, *name, "").text, error);
    return ok;
}
