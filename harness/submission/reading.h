/* What needs.c, imports.c and pages.c share while they read sources. */
#pragma once

#include "harness/submission/survey.h"

typedef struct {
    Survey *survey;
    const char *top;
    ProjectFiles queue; /* A file may be here twice, but is read once. */

    ProjectFile *file; /* the one being read */
    const Outline *outline;
} Reading;

/* Lists a folder, and queues the sources in it that may be linked. `folder` is NULL if there is
 * none at that path. */
bool reading_add_folder(Reading *reading, const char *path, ProjectFile **folder, Error *error);

/* Each of these adds to the file being read. A name that it wants is looked for once every file
 * has been read. */
bool reading_want(Reading *reading, const char *name, Error *error);
bool reading_add_import(Reading *reading, ProjectFile *imported, Error *error);
bool reading_add_search(Reading *reading, const char *folder, Error *error);
bool reading_follow_imports(Reading *reading, Error *error);

/* Steps to the folder above, unless that would leave `top`. */
bool reading_climb(const Reading *reading, ScratchPath *folder);

/* pages.c: reads a page, and queues the scripts and pages that it names. */
bool reading_add_page(Reading *reading, ProjectFile *page, Error *error);
