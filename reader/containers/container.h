/* Containers: the files and argument lists that cases come in. They find rows and the names of
 * columns, and leave what the rows say to the notations. */
#pragma once

#include "core/judgement.h"
#include "reader/containers/row.h"
#include "reader/containers/source.h"
#include "reader/notation.h"

typedef enum {
    CONTAINER_ARGUMENTS,
    CONTAINER_LINES, /* each punctuated in its own way, or a JSON object; or grids */
    CONTAINER_TABLE, /* CSV, TSV or ARFF, under the names of its columns */
    CONTAINER_DOCUMENT,
} ContainerKind;

typedef struct {
    ContainerKind kind;
    const Notation *notation;
    const char *wanted; /* the column or key that the user has named, or NULL */
    const char *const *arguments;
    size_t argument_count;
    TextSource source;

    uint64_t preamble; /* the number of lines before the first row */
    char separator;    /* of a table */
    bool spaced;       /* a space follows each separator */
    bool numeric_grids;
    bool wanted_is_list; /* it names an array of cases, or the only column */
    LIST(char *) names;  /* of the columns; JSON's keys are added as they are met */

    /* The lines that are neither rows nor blank, so that they can be owned up to. */
    uint64_t header_line;
    LineSet titles, comments;

    Row row;
    char scratch[MAX_LINE_LENGTH];
} Container;

/* Each gives NULL on failure. What they are handed must outlast the container. */
Container *container_of_file(const Notation *notation, const char *path, const char *wanted,
                             const Progress *progress, Error *error);
Container *container_of_arguments(const Notation *notation, const char *const *arguments,
                                  size_t count, Error *error);
void container_close(Container *container);

/* What its rows are numbered by. */
static inline const char *container_place(const Container *container)
{
    return container->kind == CONTAINER_ARGUMENTS ? "argument" : "line";
}

/* For the readers of each kind. */
bool container_add_name(Container *container, Span name, Error *error);

/* Visits every row, from the first. */
bool container_each(Container *container, RowVisitor *visit, void *context,
                    const Progress *progress, Error *error);
