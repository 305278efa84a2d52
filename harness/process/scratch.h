/* A private temporary folder. */
#pragma once

#include <limits.h>

#include "core/base/error.h"

/* A zeroed Scratch is closed. */
typedef struct {
    char path[PATH_MAX / 2]; /* absolute, and short enough to leave room for names within it */
} Scratch;

/* Makes the folder under $TMPDIR, or under /tmp if that is not set. */
bool scratch_open(Scratch *scratch, Error *error);

/* Removes the folder with all that is in it. */
void scratch_close(Scratch *scratch);

typedef struct {
    char text[PATH_MAX];
} ScratchPath;

ScratchPath scratch_path(const Scratch *scratch, const char *name);

/* Tells whether the file system that holds `path` forbids running or loading machine code. */
bool is_mounted_noexec(const char *path);

/* Writes a file, making the folders in its name. */
bool scratch_write(const Scratch *scratch, const char *name, const void *bytes, size_t size,
                   Error *error);
