#include "core/base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/text.h"

void error_set(Error *error, const char *format, ...)
{
    Error fresh = {""}; /* the arguments may quote the message that this one replaces */
    va_list arguments;
    va_start(arguments, format);
    text_append_list(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void error_set_errno(Error *error, const char *format, ...)
{
    const char *cause = strerror(errno);
    Error what = {""};
    va_list arguments;
    va_start(arguments, format);
    text_append_list(what.message, sizeof what.message, format, arguments);
    va_end(arguments);
    error_set(error, "%.900s: %s", what.message, cause);
}

void *allocate(size_t count, size_t size, Error *error)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        error_set(error, "out of memory: could not get %zu times %zu bytes", count, size);
    return memory;
}
