/* Where results go: standard output, or a file that is replaced only once the new one is whole. */
#pragma once

#include <limits.h>

#include "results/render/text_writer.h"

/* It must not move while it is open. */
typedef struct {
    TextWriter writer; /* `writer.out` is the stream; ferror says that a write has failed */
    int descriptor;
    int cause; /* the errno of the first write that failed */
    const char *path;
    char target[PATH_MAX], temporary[PATH_MAX];
    bool unnamed; /* The file is yet to be linked at `temporary`. */
} Output;

/* Fails if `path` is an existing source file, script or binary. That is what an option is given
 * when its file name is forgotten, as in `verify --write-tests *.py`. */
bool output_check_not_code(const char *option, const char *path, Error *error);

/* Whether two names, of files that need not exist yet, mean the same one. */
bool same_file(const char *a, const char *b);

bool output_open(Output *output, const char *path, Error *error);

/* Fails after Ctrl-C or a failed write. output_close puts the cause in place of its message. */
bool output_may_go_on(const TextWriter *writer, Error *error);

/* `whole` says whether all was written as meant; if not, the old file stays, the error is kept and
 * the result is false. A reader that has closed the pipe is no error, whatever `whole` says. */
bool output_close(Output *output, bool whole, Error *error);
