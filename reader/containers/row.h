/* What every container yields: a row of text that should hold one case. */
#pragma once

#include "core/base/error.h"
#include "reader/span.h"

/* The fuzzer lowers this: ASan is slow to allocate a megabyte for every input. */
#ifndef LINE_LENGTH_BITS
#define LINE_LENGTH_BITS 20
#endif

enum {
    MAX_LINE_LENGTH = 1 << LINE_LENGTH_BITS, /* bytes */
    MAX_DOCUMENT_SIZE = 64 << 20,            /* bytes of JSON that is not a value to a line */
    MAX_NESTING = 32,                        /* of JSON arrays and objects */
    MAX_FIELDS = 256,
};

typedef struct {
    uint64_t line;
    Span text;         /* all of it, as written */
    const char *fault; /* why it cannot be trusted, or NULL */

    /* Without their quotes. There are none if the row is a case and nothing else, as a grid is. */
    size_t field_count;
    Span fields[MAX_FIELDS];
    const char *last_separator; /* in `text`: where the part before the last field ends */
} Row;

/* Returns false to stop: with the error set, or with its message empty if nothing is wrong. */
typedef bool RowVisitor(void *context, const Row *row, Error *error);

/* Empty if the row has no such field. */
static inline Span row_field(const Row *row, size_t index)
{
    return index < row->field_count ? row->fields[index] : span_of("");
}
