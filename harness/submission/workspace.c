#include "harness/submission/workspace.h"

#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/process/child.h"
#include "harness/submission/names.h"

#define COPY "copy"

enum { LARGEST_COPIED = 32 << 20, MOST_COPIED_BYTES = 256 << 20 };
enum { LARGEST_OUTPUT_COPIED = 1 << 20, MOST_OUTPUT_COPIED = 256 };

bool workspace_open(Workspace *workspace, const ProjectFile *root, Error *error)
{
    *workspace = (Workspace){0};
    return files_reached(root, VIA_ALL, &workspace->files, error) &&
           scratch_open(&workspace->scratch, NULL, error);
}

void workspace_close(Workspace *workspace)
{
    scratch_close(&workspace->scratch);
    free(workspace->files.items);
    workspace->files = (ProjectFiles){0};
}

ScratchPath workspace_path(const Workspace *workspace, const char *path)
{
    ScratchPath place = scratch_path(&workspace->scratch, COPY);
    TEXT_APPEND(place.text, "%s", path);
    return place;
}

/* A copied file gets a time in the past that is made from its path. So one that has since been
 * written, made or renamed shows by its time alone. */
static time_t stamp_of(const char *path)
{
    uint32_t sum = 0;
    for (; *path; path++)
        sum = 31 * sum + (unsigned char)*path;
    return 1000000000 + sum % 500000000;
}

/* Stamps each file and folder, or else removes each that is not as it was stamped. Returns how many
 * are left. Links are not followed, since they lead to the user's own files. */
static size_t sweep(const Workspace *workspace, bool stamps)
{
    ScratchPath roots[] = {workspace_path(workspace, ""),
                           scratch_path(&workspace->scratch, PRIVATE_HOME),
                           scratch_path(&workspace->scratch, PRIVATE_TMPDIR)};
    FTS *tree =
        fts_open((char *const[]){roots[0].text, stamps ? NULL : roots[1].text, roots[2].text, NULL},
                 FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    size_t intact = 0;
    for (FTSENT *entry = NULL; tree && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_D || entry->fts_level == FTS_ROOTLEVEL)
            continue;
        const struct timespec stamp = {.tv_sec = stamp_of(entry->fts_path)};
        if (stamps)
            intact += utimensat(AT_FDCWD, entry->fts_path, (struct timespec[]){stamp, stamp},
                                AT_SYMLINK_NOFOLLOW) == 0;
        else if (entry->fts_info != FTS_NS && entry->fts_statp->st_mtime == stamp.tv_sec)
            intact++;
        else
            (void)remove(entry->fts_path); /* A folder that still holds something stays. */
    }
    if (tree)
        (void)fts_close(tree);
    return intact;
}

/* A file that cannot be read is left out: the program could not have read it either. */
static bool copy_file(const char *from, const char *to, Error *error)
{
    int source = open(from, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (source < 0)
        return true;
    int target = fstat(source, &status) ? -1
                                        : open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                               S_IRUSR | S_IWUSR | (status.st_mode & S_IXUSR));
    ssize_t sent = target < 0 ? -1 : 1;
    for (off_t done = 0; sent > 0 && done < status.st_size; done += sent)
        sent = sendfile(target, source, NULL, (size_t)(status.st_size - done));
    bool ok = sent >= 0 || scratch_fail("write", to, error);
    (void)close(source);
    if (target >= 0 && close(target) != 0 && ok)
        ok = scratch_fail("write", to, error);
    return ok;
}

typedef enum { AS_FOLDER, AS_COPY, AS_LINK } Placing;

static bool place(const Workspace *workspace, const char *original, Placing how, Error *error)
{
    ScratchPath path = workspace_path(workspace, original);
    struct stat status;
    if (lstat(path.text, &status) == 0 || (how == AS_LINK && !can_confine()))
        return true;
    ScratchPath name;
    TEXT_SET(name.text, COPY "%s%s", original, how == AS_FOLDER ? "/" : "");
    if (!scratch_make_folders(&workspace->scratch, name.text, error))
        return false;
    if (how == AS_LINK)
        return symlink(original, path.text) == 0 || scratch_fail("make", path.text, error);
    return how == AS_FOLDER || copy_file(original, path.text, error);
}

/* A program may keep its own files in a folder such as `out`, but a build may have filled it. So
 * its first small files are copied, and the rest are linked. */
static bool place_output(const Workspace *workspace, const char *folder, Error *error)
{
    FTS *tree = fts_open((char *const[]){(char *)folder, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    bool ok = true;
    int count = 0;
    for (FTSENT *entry = NULL; ok && tree && count < MOST_FILES && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DP)
            continue;
        bool is_small =
            entry->fts_info == FTS_F && entry->fts_statp->st_size <= LARGEST_OUTPUT_COPIED;
        Placing how = entry->fts_info == FTS_D ? AS_FOLDER : is_small ? AS_COPY : AS_LINK;
        if (++count > MOST_OUTPUT_COPIED && fts_set(tree, entry, FTS_SKIP) == 0)
            how = AS_LINK;
        ok = place(workspace, entry->fts_path, how, error);
    }
    if (tree)
        (void)fts_close(tree);
    return ok;
}

/* Something that is imported from within a generated folder is reached through that folder's link,
 * which must therefore be made first. */
static bool place_all(const Workspace *workspace, Error *error)
{
    bool ok = true;
    FOR_EACH (file, &workspace->files)
        if (ok && (*file)->kind == FILE_GENERATED)
            ok = name_is((*file)->name, NAME_OF_OUTPUT)
                     ? place_output(workspace, (*file)->path, error)
                     : place(workspace, (*file)->path, AS_LINK, error);
    uint64_t bytes = 0;
    FOR_EACH (item, &workspace->files) {
        const ProjectFile *file = *item;
        bool is_large =
            !file->language && (file->size > LARGEST_COPIED || bytes > MOST_COPIED_BYTES);
        bytes += is_large ? 0 : file->size;
        Placing how = file->kind == FILE_FOLDER ? AS_FOLDER : is_large ? AS_LINK : AS_COPY;
        ok = ok && (file->kind == FILE_GENERATED || place(workspace, file->path, how, error));
    }
    return ok;
}

bool workspace_refresh(Workspace *workspace, Error *error)
{
    if (!scratch_make_folders(&workspace->scratch, PRIVATE_HOME "/../" PRIVATE_TMPDIR "/", error))
        return false;
    if (sweep(workspace, false) == workspace->placed && workspace->placed)
        return true;
    bool ok = place_all(workspace, error);
    workspace->placed = ok ? sweep(workspace, true) : 0;
    return ok;
}

static void erase_all(char *text, const char *part)
{
    size_t length = strlen(part);
    for (char *at = text; (at = strstr(at, part));)
        memmove(at, at + length, strlen(at + length) + 1);
}

void workspace_restore_paths(const Workspace *workspace, char *text)
{
    char current[PATH_MAX];
    if (getcwd(current, sizeof current)) {
        TEXT_APPEND(current, "/");
        erase_all(text, workspace_path(workspace, current).text);
    }
    erase_all(text, workspace_path(workspace, "").text);
}
