/* Reading an argument as one submission or as a class. A folder's heads are the entries that could
 * each be someone's work, and that no other entry needs. Several heads make a class, unless they
 * are few and something shows that they belong together. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "harness/submission/names.h"
#include "harness/submission/submission.h"

enum { MOST_HEADS_OF_A_PROJECT = 3 };

/* One entry of a folder, with all that is within it. */
typedef struct FolderEntry {
    ProjectFile *file;
    bool has_sources; /* in any language */
    bool has_work;    /* something to check, or to tell that it cannot be */
    bool has_own_language, solves;
    int needed_by; /* how many other entries need it */
    const struct FolderEntry *last_needed_by;
    bool taken; /* by a submission */
} FolderEntry;

typedef struct {
    Intake *intake;
    const ProjectFile *folder;
    ScratchPath path; /* as the user would write it, with a slash at its end */
    LIST(FolderEntry) entries;
} FolderReading;

/* What is given twice by the same path is checked once. So is a plugin by any path, since its rows
 * are named after its strategies. */
static bool add(Intake *intake, const char *path, ProjectFile *root, Error *error)
{
    bool is_plugin = root->kind == FILE_PLUGIN;
    if (strlen(path) >= NAME_SIZE)
        return FAIL(error, "a submission's path may have up to %d bytes: %.200s...", NAME_SIZE - 1,
                    path);
    if (root->given && (is_plugin || strcmp(root->given, path) == 0))
        return true;
    Submissions *list = is_plugin ? &intake->plugins : &intake->submissions;
    return (root->given = survey_keep(&intake->survey, path, error)) &&
           LIST_ADD(list, ((Submission){.path = root->given, .root = root}), error);
}

static ScratchPath path_of(const FolderReading *reading, const ProjectFile *file)
{
    ScratchPath path = reading->path;
    TEXT_APPEND(path.text, "%s", file->path + strlen(reading->folder->path) + 1);
    return path;
}

static int compare_names(const void *name, const void *entry)
{
    return strcmp(name, ((const FolderEntry *)entry)->file->name);
}

/* Returns the entry that a file lies in, or NULL. */
static FolderEntry *entry_of(const FolderReading *reading, const ProjectFile *file)
{
    if (!path_is_within(file->path, reading->folder->path) || file == reading->folder)
        return NULL;
    ScratchPath name;
    const char *rest = file->path + strlen(reading->folder->path) + 1;
    TEXT_SET(name.text, "%.*s", (int)strcspn(rest, "/"), rest);
    return bsearch(name.text, reading->entries.items, reading->entries.count, sizeof(FolderEntry),
                   compare_names);
}

static void note_needs(FolderReading *reading, const FolderEntry *entry, const ProjectFiles *needs)
{
    FOR_EACH (file, needs) {
        FolderEntry *other = entry_of(reading, *file);
        if (other && other != entry && other->last_needed_by != entry) {
            other->last_needed_by = entry;
            other->needed_by++;
        }
    }
}

static bool note_file(FolderReading *reading, FolderEntry *entry, ProjectFile *file, Error *error)
{
    note_needs(reading, entry, &file->imports);
    note_needs(reading, entry, &file->links);
    /* A library that lies deeper in a project is more likely its own than a plugin. */
    if (file->kind == FILE_PLUGIN)
        return (file != entry->file && !file->language) ||
               add(reading->intake, path_of(reading, file).text, file, error);
    entry->has_sources |= file->language || file->has_script || file->kind == FILE_FOREIGN;
    entry->has_own_language |= file->language || file->has_script;
    entry->solves |= file->solves != NULL;
    entry->has_work |= file->solves || file->has_checks || file->reads_input || file->is_named ||
                       file->unreadable || file->too_large || file->has_script ||
                       file->kind == FILE_FOREIGN;
    return true;
}

static bool study_entry(FolderReading *reading, FolderEntry *entry, Error *error)
{
    ProjectFiles within;
    bool ok = files_reached(entry->file, VIA_ENTRIES, &within, error);
    FOR_EACH (file, &within)
        ok = ok && ((*file)->left_out || note_file(reading, entry, *file, error));
    free(within.items);
    return ok;
}

static bool is_folder(const FolderEntry *entry)
{
    return entry->file->kind == FILE_FOLDER;
}

static bool is_students_folder(const FolderEntry *entry)
{
    return is_folder(entry) && !entry->file->left_out && !name_is(entry->file->name, NAME_OF_PART);
}

typedef struct {
    size_t count;
    size_t folders, marked; /* those that are folders, and those with a project's marker */
    size_t parts;           /* the folders with a name such as `src` */
    bool any_solves, any_own_language;
    bool share_work, has_readme;
    bool has_top; /* A build file, or a file named like `main`, lies loose in the folder. */
    bool has_front_page;
} Heads;

/* Where no loose file has work, a folder of sources is a head even if it has none either. */
static Heads count_heads(const FolderReading *reading)
{
    bool only_folders = true;
    FOR_EACH (entry, &reading->entries)
        only_folders &= !entry->has_work || is_students_folder(entry);
    Heads heads = {0};
    FOR_EACH (entry, &reading->entries) {
        heads.share_work |= entry->has_work && entry->needed_by > 1;
        heads.has_readme |= strncasecmp(entry->file->name, "README", strlen("README")) == 0;
        heads.has_top |= !is_folder(entry) && name_is(entry->file->name, NAME_OF_TOP);
        heads.has_front_page |= strcmp(entry->file->name, "index.html") == 0;
        bool is_loose_solution = entry->solves && !is_folder(entry);
        bool counts =
            entry->has_work || (only_folders && entry->has_sources && is_students_folder(entry));
        if (!counts || (entry->needed_by && !is_loose_solution))
            continue;
        heads.count++;
        heads.folders += is_folder(entry);
        heads.marked += entry->file->has_marker;
        heads.any_solves |= entry->solves;
        heads.any_own_language |= entry->has_own_language;
        heads.parts += is_folder(entry) && !is_students_folder(entry);
    }
    return heads;
}

static bool is_class(const FolderReading *reading, Heads heads)
{
    if (heads.count < 2 || (!heads.folders && !heads.any_own_language))
        return false;
    if (heads.any_solves)
        return true;
    if (heads.has_top && heads.count <= MOST_HEADS_OF_A_PROJECT)
        return false;
    if (heads.has_front_page && heads.marked <= 1)
        return false;
    if (heads.marked > 1 || heads.folders - heads.parts > MOST_HEADS_OF_A_PROJECT)
        return true;
    bool has_marker =
        (reading->folder->has_marker || heads.has_readme) && heads.folders < heads.count;
    if (heads.parts || (has_marker && !heads.folders && heads.share_work))
        return false;
    return heads.count > MOST_HEADS_OF_A_PROJECT || !(has_marker || heads.share_work);
}

static bool take(FolderReading *reading, FolderEntry *entry, Error *error)
{
    ProjectFiles needed;
    bool ok = files_reached(entry->file, VIA_ENTRIES | VIA_CODE, &needed, error);
    FOR_EACH (file, &needed) {
        FolderEntry *other = entry_of(reading, *file);
        if (other)
            other->taken = true;
    }
    free(needed.items);
    return ok && add(reading->intake, path_of(reading, entry->file).text, entry->file, error);
}

/* A student who handed in nothing that runs still gets a row. So do files that need each other. */
static bool add_class(FolderReading *reading, Heads heads, Error *error)
{
    bool ok = true;
    FOR_EACH (entry, &reading->entries) {
        bool is_handed_in = is_folder(entry)
                                ? is_students_folder(entry) && (entry->has_sources || heads.folders)
                                : entry->has_sources || name_is(entry->file->name, NAME_OF_ARCHIVE);
        if ((entry->solves && !is_folder(entry)) ||
            (!entry->needed_by && (entry->has_work || is_handed_in)))
            ok = ok && take(reading, entry, error);
    }
    FOR_EACH (entry, &reading->entries)
        ok = ok && (entry->taken || !entry->has_work || take(reading, entry, error));
    return ok;
}

/* Each entry has limits of its own, so that one student cannot stop a class from being read. */
static bool study_folder(FolderReading *reading, ProjectFile *folder, Error *error)
{
    Survey *survey = &reading->intake->survey;
    bool ok = true;
    FOR_EACH (entry, &folder->entries)
        ok = ok && ((*entry)->kind != FILE_FOLDER || survey_walk(survey, *entry, error)) &&
             LIST_ADD(&reading->entries, ((FolderEntry){.file = *entry}), error);
    ProjectFiles all = {0};
    ok = ok && files_reached(folder, VIA_ENTRIES, &all, error) &&
         survey_read(survey, &all, folder->path, error);
    free(all.items);
    FOR_EACH (entry, &reading->entries)
        ok = ok && study_entry(reading, entry, error);
    return ok;
}

static void tell_left_out(const FolderReading *reading, Error *how)
{
    enum { MOST_NAMED = 4 };
    size_t count = 0;
    FOR_EACH (entry, &reading->entries) {
        const ProjectFile *file = entry->file;
        bool is_code = file->kind != FILE_DATA && file->kind != FILE_PAGE;
        if ((file->kind == FILE_GENERATED ? !file->built_page : file->left_out && is_code) &&
            count++ < MOST_NAMED)
            TEXT_APPEND(how->message, "%s%.60s", count == 1 ? " Left out: " : ", ", file->name);
    }
    TEXT_APPEND(how->message, "%s", count > MOST_NAMED ? " and more." : count ? "." : "");
}

static bool add_folder(Intake *intake, const char *argument, ProjectFile *named, Error *how,
                       Error *error)
{
    ProjectFile *folder = named;
    ScratchPath path;
    TEXT_SET(path.text, "%s", argument);
    for (size_t length = strlen(path.text); length > 1 && path.text[length - 1] == '/';)
        path.text[--length] = '\0';
    /* An unpacked archive is often a folder that holds nothing but another. */
    bool ok = true;
    while ((ok = survey_list(&intake->survey, folder, error)) && !folder->has_marker &&
           folder->entries.count == 1 && (*folder->entries.items)->kind == FILE_FOLDER) {
        folder = *folder->entries.items;
        folder->left_out = false;
    }
    FolderReading reading = {.intake = intake, .folder = folder};
    TEXT_SET(reading.path.text, "%s%s/", path.text, folder->path + strlen(named->path));
    size_t plugins = intake->plugins.count;
    size_t before = intake->submissions.count;
    ok = ok && study_folder(&reading, folder, error);
    Heads heads = count_heads(&reading);
    if (!intake->source && is_class(&reading, heads)) {
        ok = ok && add_class(&reading, heads, error);
        error_set(how, "Read %.400s as a class of %zu submissions.", path.text,
                  intake->submissions.count - before);
    } else if (heads.count || intake->plugins.count == plugins) {
        ok = ok && survey_walk(&intake->survey, named, error) &&
             add(intake, path.text, named, error);
        error_set(how, "Read %.400s as one project.", path.text);
        if (heads.count > 1 && !intake->source)
            TEXT_APPEND(how->message, " If it is a class, give %.400s* instead.",
                        reading.path.text);
    }
    tell_left_out(&reading, how);
    free(reading.entries.items);
    return ok;
}

static bool add_file(Intake *intake, const char *argument, ProjectFile *file, Error *error)
{
    if (name_is(basename(argument), NAME_OF_ARCHIVE))
        return FAIL(error, "%.800s is an archive; unpack it, and give its folder", argument);
    if (file->kind != FILE_PLUGIN && file->kind != FILE_PAGE &&
        !(file->language = language_of(argument))) {
        error_set(error, "%.800s is in no known language; use --exec, or end its name in ",
                  argument);
        languages_append_extensions(error->message, sizeof error->message);
        return false;
    }
    /* It was asked for by name. */
    file->left_out &= file->read && !name_is(file->name, NAME_OF_UNCHECKED_FILE);
    return survey_read(&intake->survey, &(ProjectFiles){&file, 1, 1}, folder_of(file->path).text,
                       error) &&
           add(intake, argument, file, error);
}

/* A file that is given by itself is its own source. */
static bool choose_source(Intake *intake, Submission *submission, Error *error)
{
    ScratchPath path;
    ProjectFile *file = (ProjectFile *)submission->root;
    char real[PATH_MAX];
    bool is_project = file->kind == FILE_FOLDER;
    TEXT_SET(path.text, "%s/%s", is_project ? file->path : folder_of(file->path).text,
             intake->source);
    if (*intake->source == '/')
        TEXT_SET(path.text, "%s", intake->source);
    bool exists = realpath(path.text, real);
    if (exists &&
        !survey_file(&intake->survey, strstr(path.text, "/.") ? real : path.text, &file, error))
        return false;
    submission->only = file;
    return (file && (file->kind == FILE_PAGE || (file->language && file->read))) ||
           FAIL(error, "%.400s has no source file %.400s", submission->path, intake->source);
}

bool intake_add(Intake *intake, const char *argument, Error *how, Error *error)
{
    char real[PATH_MAX];
    ProjectFile *file = NULL;
    *how->message = '\0';
    if (!realpath(argument, real) || access(real, R_OK) != 0)
        return FAIL_ERRNO(error, "cannot read %s", argument);
    if (!survey_file(&intake->survey, real[1] ? real : "", &file, error))
        return false;
    if (!file)
        return FAIL(error, "%s is neither a file nor a folder", argument);
    if (file->kind == FILE_GENERATED || file->kind == FILE_FOLDER) {
        file->kind = FILE_FOLDER;
        file->left_out = false;
    }
    size_t first = intake->submissions.count;
    bool ok = file->kind == FILE_FOLDER ? add_folder(intake, argument, file, how, error)
                                        : add_file(intake, argument, file, error);
    return ok && (!intake->source || intake->submissions.count == first ||
                  choose_source(intake, &intake->submissions.items[first], error));
}

/* A command is its submission's name. */
bool intake_add_command(Intake *intake, const char *command, Error *error)
{
    if (strlen(command) >= NAME_SIZE)
        return FAIL(error, "--exec may have up to %d bytes; put the rest in a script",
                    NAME_SIZE - 1);
    FOR_EACH (earlier, &intake->submissions)
        if (strcmp(earlier->path, command) == 0)
            return FAIL(error, "'%.700s' is given twice", command);
    return LIST_ADD(&intake->submissions, (Submission){.path = command}, error);
}

void intake_free(Intake *intake)
{
    free(intake->submissions.items);
    free(intake->plugins.items);
    survey_free(&intake->survey);
}

const char *submission_source_name(const Submission *submission, const ProjectFile *file)
{
    ScratchPath folder = folder_of(submission->root->path);
    const char *base = submission->root->kind == FILE_FOLDER ? submission->root->path : folder.text;
    return file->path + (path_is_within(file->path, base) ? strlen(base) + 1 : 0);
}

ScratchPath submission_file_name(const Submission *submission, const ProjectFile *file)
{
    ScratchPath name;
    TEXT_SET(name.text, "%s", submission->path);
    if (!file || file == submission->root)
        return name;
    const char *source = submission_source_name(submission, file);
    if (submission->root->kind == FILE_FOLDER)
        TEXT_APPEND(name.text, "/");
    char *slash = strrchr(name.text, '/');
    *(slash && *source != '/' ? slash + 1 : name.text) = '\0';
    TEXT_APPEND(name.text, "%s", source);
    return name;
}
