#include "harness/process/scratch.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include "core/base/text.h"

static bool cannot(const char *action, const char *path, Error *error)
{
    return FAIL(error, "cannot %s %s: %s; set TMPDIR to a writable folder with room", action, path,
                strerror(errno));
}

bool scratch_open(Scratch *scratch, Error *error)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent)
        parent = "/tmp";
    char absolute[PATH_MAX];
    bool found = realpath(parent, absolute);
    TEXT_SET(scratch->path, "%s/everyply-XXXXXX", found ? absolute : "");
    if (found && mkdtemp(scratch->path))
        return true;
    *scratch->path = '\0';
    return cannot("make a temporary folder in", parent, error);
}

/* Links are removed, never followed. Nothing more can be done about a file that will not go. */
void scratch_close(Scratch *scratch)
{
    if (!*scratch->path)
        return;
    FTS *tree = fts_open((char *const[]){scratch->path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *entry = NULL; tree && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_D)
            (void)chmod(entry->fts_path, S_IRWXU); /* a user's program may have locked it */
        else
            (void)remove(entry->fts_path);
    }
    if (tree)
        (void)fts_close(tree);
    *scratch->path = '\0';
}

ScratchPath scratch_path(const Scratch *scratch, const char *name)
{
    ScratchPath path;
    TEXT_SET(path.text, "%s/%s", scratch->path, name);
    return path;
}

bool is_mounted_noexec(const char *path)
{
    struct statvfs system;
    return statvfs(path, &system) == 0 && (system.f_flag & ST_NOEXEC);
}

bool scratch_write(const Scratch *scratch, const char *name, const void *bytes, size_t size,
                   Error *error)
{
    ScratchPath path = scratch_path(scratch, name);
    for (char *slash = path.text + strlen(scratch->path); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path.text, S_IRWXU) != 0 && errno != EEXIST)
            return cannot("make", path.text, error);
        *slash = '/';
    }
    FILE *file = fopen(path.text, "wbe");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) != 0)
        written = false;
    return written || cannot("write", path.text, error);
}
