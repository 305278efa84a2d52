#include "harness/submission/survey.h"

#include <dirent.h>
#include <glob.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/plugin/plugin.h"
#include "harness/submission/names.h"

static int by_path(const void *a, const void *b)
{
    return strcmp(((const ProjectFile *)a)->path, ((const ProjectFile *)b)->path);
}

static bool holds(const char *folder, const char *name)
{
    ScratchPath path;
    TEXT_SET(path.text, "%s/%s", folder, name);
    return access(path.text, F_OK) == 0;
}

static FileKind kind_of(const ProjectFile *file, bool is_folder)
{
    if (is_folder)
        return name_is(file->name, NAME_OF_PACKAGES) || name_is(file->name, NAME_OF_OUTPUT) ||
                       holds(file->path, "pyvenv.cfg") || holds(file->path, "conda-meta")
                   ? FILE_GENERATED
                   : FILE_FOLDER;
    if (plugin_recognise(file->path))
        return FILE_PLUGIN;
    if (name_is(file->name, NAME_OF_PAGE))
        return FILE_PAGE;
    if (language_of(file->name))
        return FILE_SOURCE;
    return has_source_extension(file->name) ? FILE_FOREIGN : FILE_DATA;
}

const char *survey_keep(Survey *survey, const char *text, Error *error)
{
    char *copy = allocate(strlen(text) + 1, 1, error);
    if (copy && LIST_ADD(&survey->texts, copy, error))
        return memcpy(copy, text, strlen(text) + 1);
    free(copy);
    return NULL;
}

bool survey_file(Survey *survey, const char *path, ProjectFile **file, Error *error)
{
    ProjectFile **known = tfind(&(ProjectFile){.path = path}, &survey->by_path, by_path);
    struct stat status;
    *file = known ? *known : NULL;
    if (known || stat(*path ? path : "/", &status) != 0 ||
        !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return true;
    ProjectFile *added = allocate(1, sizeof *added, error);
    if (!added || !LIST_ADD(&survey->files, added, error)) {
        free(added);
        return false;
    }
    added->path = survey_keep(survey, path, error);
    if (!added->path || !tsearch(added, &survey->by_path, by_path))
        return FAIL(error, "out of memory");
    added->name = *path ? strrchr(added->path, '/') + 1 : "";
    added->kind = kind_of(added, S_ISDIR(status.st_mode));
    added->size = (uint64_t)status.st_size;
    added->left_out = name_is(added->name, S_ISDIR(status.st_mode) ? NAME_OF_UNCHECKED_FOLDER
                                                                   : NAME_OF_UNCHECKED_FILE);
    added->language = S_ISDIR(status.st_mode) ? NULL : language_of(added->name);
    *file = added;
    return true;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Such a link would lead round and round. */
static bool links_upwards(const char *path, const char *folder)
{
    char target[PATH_MAX];
    char own[PATH_MAX];
    return realpath(path, target) && realpath(folder, own) &&
           (!target[1] || path_is_within(own, target));
}

static bool find_built_page(Survey *survey, ProjectFile *folder, Error *error)
{
    if (text_find((const char *const[]){"dist", "build", "out", NULL}, folder->name) < 0)
        return true;
    ScratchPath pattern = {""};
    for (const char *at = folder->path; *at; at++)
        TEXT_APPEND(pattern.text, strchr("*?[{\\", *at) ? "\\%c" : "%c", *at);
    TEXT_APPEND(pattern.text, "{,/*/browser}/index.html"); /* The second is Angular's. */
    glob_t found;
    if (glob(pattern.text, GLOB_BRACE, NULL, &found) != 0)
        return true;
    bool ok = survey_file(survey, *found.gl_pathv, &folder->built_page, error);
    globfree(&found);
    return ok;
}

static bool add_entry(Survey *survey, ProjectFile *folder, const struct dirent *entry, Error *error)
{
    ScratchPath path;
    TEXT_SET(path.text, "%s/%s", folder->path, entry->d_name);
    folder->has_marker |= name_is(entry->d_name, NAME_OF_MARKER);
    ProjectFile *file = NULL;
    if (name_is(entry->d_name, NAME_OF_CLUTTER) ||
        (entry->d_type == DT_LNK && links_upwards(path.text, folder->path)))
        return true;
    return survey_file(survey, path.text, &file, error) &&
           (!file || (LIST_ADD(&folder->entries, file, error) &&
                      (file->kind != FILE_GENERATED || find_built_page(survey, file, error))));
}

bool survey_list(Survey *survey, ProjectFile *folder, Error *error)
{
    if (folder->listed)
        return true;
    folder->listed = true;
    struct dirent **entries = NULL;
    int count = scandir(*folder->path ? folder->path : "/", &entries, NULL, by_name);
    folder->too_large = count > MOST_FILES + 2; /* The two are . and .. */
    folder->unreadable = count < 0;
    bool ok = true;
    for (int i = 0; i < count; i++) {
        ok = ok && (folder->too_large || add_entry(survey, folder, entries[i], error));
        free(entries[i]);
    }
    free(entries);
    return ok;
}

typedef struct {
    size_t files;
    uint64_t source_bytes;
    bool too_large;
} Tally;

static bool walk(Survey *survey, ProjectFile *folder, int depth, Tally *tally, Error *error)
{
    bool ok = survey_list(survey, folder, error);
    tally->too_large |= folder->too_large || depth > DEEPEST_FOLDER;
    FOR_EACH (entry, &folder->entries) {
        ProjectFile *file = *entry;
        file->left_out |= folder->left_out;
        if (file->kind == FILE_SOURCE && !file->left_out && file->size <= LARGEST_SOURCE)
            tally->source_bytes += file->size;
        tally->too_large |= ++tally->files > MOST_FILES || tally->source_bytes > MOST_SOURCE_BYTES;
        if (ok && !tally->too_large && file->kind == FILE_FOLDER)
            ok = walk(survey, file, depth + 1, tally, error);
    }
    return ok;
}

bool survey_walk(Survey *survey, ProjectFile *folder, Error *error)
{
    Tally tally = {0};
    bool ok = walk(survey, folder, 0, &tally, error);
    folder->too_large = tally.too_large;
    return ok;
}

static void keep(void *node)
{
    (void)node;
}

void survey_free(Survey *survey)
{
    FOR_EACH (item, &survey->files) {
        ProjectFile *file = *item;
        void *const owned[] = {file->entries.items, file->imports.items, file->links.items,
                               file->data.items,    file->search.items,  file->wants.items};
        for (size_t i = 0; i < LENGTH(owned); i++)
            free(owned[i]);
        free(file);
    }
    FOR_EACH (text, &survey->texts)
        free((char *)*text);
    free(survey->texts.items);
    free(survey->files.items);
    tdestroy(survey->by_path, keep);
    tdestroy(survey->by_definition, free);
}

static bool add_unseen(const ProjectFiles *files, void **seen, ProjectFiles *reached, Error *error)
{
    FOR_EACH (file, files)
        if (!tfind(*file, seen, by_path) &&
            !((tsearch(*file, seen, by_path) || FAIL(error, "out of memory")) &&
              LIST_ADD(reached, *file, error)))
            return false;
    return true;
}

/* The list is its own queue. A folder that is too large leads nowhere. */
bool files_reached(const ProjectFile *start, unsigned ways, ProjectFiles *reached, Error *error)
{
    *reached = (ProjectFiles){0};
    void *seen = NULL;
    bool ok = add_unseen(&(ProjectFiles){(ProjectFile *[]){(ProjectFile *)start}, 1, 1}, &seen,
                         reached, error);
    for (size_t i = 0; ok && i < reached->count; i++) {
        const ProjectFile *file = reached->items[i];
        const ProjectFiles *lists[] = {&file->entries, &file->imports, &file->links, &file->data};
        FOR_EACH_CELL (way, file->too_large ? 0 : ways)
            ok = ok && add_unseen(lists[way], &seen, reached, error);
    }
    tdestroy(seen, keep);
    return ok;
}

bool path_is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}
