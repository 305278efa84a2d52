/* A private copy of a submission, in which its code is confined.
 *
 * Each file lies at its full path below the folder `copy`, so that a relative path leads where it
 * does outside. Installed packages, and what is too large to copy, are links to the originals,
 * which Landlock lets be read and not changed; without Landlock they are left out. */
#pragma once

#include "harness/submission/survey.h"

/* A zeroed Workspace is closed. */
typedef struct {
    Scratch scratch;
    ProjectFiles files;
    size_t placed; /* how many files and folders a whole copy has */
} Workspace;

/* Nothing is copied yet. Call workspace_close in every case. */
bool workspace_open(Workspace *workspace, const ProjectFile *root, Error *error);
void workspace_close(Workspace *workspace);

/* Makes the copy like the original, and empties its HOME and TMPDIR. Only what was changed since
 * the last call is copied again. */
bool workspace_refresh(Workspace *workspace, Error *error);

/* Returns the place in the copy of an absolute path. */
ScratchPath workspace_path(const Workspace *workspace, const char *path);

/* Turns each path of the copy that is in the text back into the user's own. */
void workspace_restore_paths(const Workspace *workspace, char *text);
