/* The text of a file or a pipe, as UTF-8 with a line feed after every line, however it was saved.
 * It can be read more than once: what comes from a pipe is kept in a temporary file. */
#pragma once

#include <sys/types.h>

#include "core/base/progress.h"
#include "reader/span.h"

typedef enum { ENCODING_UTF8, ENCODING_UTF16LE, ENCODING_UTF16BE } Encoding;

typedef struct {
    const char *name; /* for messages */
    const Progress *progress;
    int descriptor, spool;
    bool drained;              /* the pipe has ended */
    off_t origin, size, place; /* of the file, or of the spool; `place` counts from `origin` */

    Encoding encoding;
    uint32_t surrogate; /* the first half of a UTF-16 pair, or 0 */
    bool after_return, ended;
    char last; /* the last byte of text so far */

    char *text;
    size_t start, end, capacity;
} TextSource;

/* "-" is standard input. Call source_close in every case. */
bool source_open(TextSource *source, const char *path, Error *error);
void source_close(TextSource *source);

/* Goes back to the start. Reading reports to `progress`, which may be NULL. */
void source_rewind(TextSource *source, const Progress *progress);

/* The text ahead: more than `wanted` bytes of it, or all that is left. It lasts until the next
 * call. */
bool source_peek(TextSource *source, size_t wanted, Span *text, Error *error);

/* Moves on to a place within the text that was peeked at. */
void source_advance(TextSource *source, const char *place);
