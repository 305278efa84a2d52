/* What the name of a file or a folder says about it. */
#pragma once

#include <stdbool.h>

/* The list has no dots, and ends with NULL. Case does not matter. */
bool has_extension(const char *path, const char *const *extensions);

/* Whether it is a program's source, in any common language. */
bool has_source_extension(const char *path);

typedef enum {
    NAME_OF_HEADER,
    NAME_OF_PAGE,
    NAME_OF_ARCHIVE,
    NAME_OF_CLUTTER,        /* Hidden files, and what tools leave behind. */
    NAME_OF_PACKAGES,       /* A folder of installed packages. */
    NAME_OF_OUTPUT,         /* A folder that a build, or the program itself, writes to. */
    NAME_OF_UNCHECKED_FILE, /* Tests, settings, scripts and other people's code. */
    NAME_OF_UNCHECKED_FOLDER,
    NAME_OF_PART,   /* A folder that projects have and that no student is named after. */
    NAME_OF_TOP,    /* A file that ties a project together. */
    NAME_OF_MARKER, /* What is found at the top of a project, such as `.git`. */
} NameKind;

/* This takes a name without its folder. */
bool name_is(const char *name, NameKind kind);
