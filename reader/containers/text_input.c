#include "reader/containers/container.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/count.h"

enum { CHUNK = 1 << 15 };

/* Copies all of a pipe's bytes to a nameless file, which becomes the source's file. */
static bool spool(TextInput *source, FILE *pipe, Error *error)
{
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    folder = folder && *folder ? folder : "/tmp";
    TEXT_SET(path, "%s/everyply-XXXXXX", folder);
    int descriptor = mkstemp(path);
    source->file = descriptor >= 0 && unlink(path) == 0 ? fdopen(descriptor, "w+") : NULL;
    if (!source->file)
        return FAIL_ERRNO(error, "cannot keep a copy of %s in %s", source->name, folder);
    char chunk[CHUNK];
    for (ssize_t size; (size = read(fileno(pipe), chunk, CHUNK)) != 0;) {
        if (size < 0)
            return FAIL_ERRNO(error, "cannot read %s", source->name);
        if ((source->size += size) > MAX_PIPED_SIZE)
            return FAIL(error, "%s is longer than the limit of %s for a pipe; a file has no limit",
                        source->name, bytes_text(MAX_PIPED_SIZE).text);
        if (fwrite(chunk, (size_t)size, 1, source->file) != 1 || fflush(source->file) != 0)
            return FAIL_ERRNO(error, "cannot keep a temporary copy of %s", source->name);
        if (!progress_report(source->progress, 0, error))
            return false;
    }
    return true;
}

static bool read_byte_order_mark(TextInput *source, Error *error)
{
    char start[3] = "";
    size_t size = (size_t)MIN(source->size - source->origin, 3);
    if (pread(fileno(source->file), start, size, source->origin) < 0)
        return FAIL_ERRNO(error, "cannot read %s", source->name);
    bool little = memcmp(start, "\xFF\xFE", 2) == 0;
    source->is_utf16 = little || memcmp(start, "\xFE\xFF", 2) == 0;
    source->origin += source->is_utf16 ? 2 : memcmp(start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (!source->is_utf16)
        return true;
    source->converter = iconv_open("UTF-8", little ? "UTF-16LE" : "UTF-16BE");
    source->is_utf16 = (intptr_t)source->converter != -1;
    return source->is_utf16 || FAIL_ERRNO(error, "cannot convert %s from UTF-16", source->name);
}

bool text_input_open(TextInput *source, const char *path, const Progress *progress, Error *error)
{
    bool standard = strcmp(path, "-") == 0;
    *source = (TextInput){.name = standard ? "standard input" : path, .progress = progress};
    source->file = standard ? fdopen(dup(STDIN_FILENO), "r") : fopen(path, "r");
    struct stat status;
    if (!source->file || fstat(fileno(source->file), &status) != 0)
        return FAIL_ERRNO(error, "cannot read %s", source->name);
    if (S_ISDIR(status.st_mode))
        return FAIL(error, "%s is a folder, not a file of cases", source->name);
    if (!S_ISREG(status.st_mode) || status.st_size == 0) {
        FILE *pipe = source->file;
        bool copied = spool(source, pipe, error);
        (void)fclose(pipe);
        return copied && read_byte_order_mark(source, error);
    }
    source->origin = MAX(lseek(fileno(source->file), 0, SEEK_CUR), 0);
    source->size = MAX(status.st_size, source->origin);
    return read_byte_order_mark(source, error);
}

void text_input_close(TextInput *source)
{
    if (source->file)
        (void)fclose(source->file);
    if (source->is_utf16)
        (void)iconv_close(source->converter);
    free(source->text);
}

void text_input_rewind(TextInput *source, const Progress *progress)
{
    source->progress = progress;
    source->place = source->origin;
    source->ahead = (Span){source->text, source->text};
    source->ended = false;
}

/* Appends the next chunk as UTF-8. A character that the chunk splits is left for the next. */
static bool read_chunk(TextInput *source, Error *error)
{
    char chunk[CHUNK];
    char *in = chunk;
    char *out = (char *)source->ahead.end;
    size_t size = (size_t)MIN(source->size - source->place, CHUNK);
    ssize_t got = pread(fileno(source->file), source->is_utf16 ? in : out, size, source->place);
    if (got < 0)
        return FAIL_ERRNO(error, "cannot read %s", source->name);
    if ((size_t)got < size)
        return FAIL(error, "%s shrank while it was being read", source->name);
    source->ended = source->place + got == source->size;
    size_t left = source->is_utf16 ? size : 0;
    if (!source->is_utf16)
        out += size;
    else if (iconv(source->converter, &in, &left, &out, &(size_t){2 * CHUNK}) == SIZE_MAX &&
             (errno != EINVAL || source->ended))
        return FAIL(error, "%s starts as UTF-16 but is damaged; save it as UTF-8", source->name);
    source->place += (off_t)(size - left);
    source->ahead.end = out;
    return progress_report(source->progress, (double)source->place / (double)MAX(source->size, 1),
                           error);
}

/* Terminates the text, with a line feed for each line ending. A carriage return at the very end is
 * kept, since a line feed may follow it. */
static void unify_line_endings(char *text, char *end)
{
    for (char *zero = text; (zero = memchr(zero, '\0', (size_t)(end - zero)));)
        *zero = ZERO_BYTE;
    *end = '\0';
    char *out = strchrnul(text, '\r');
    for (const char *at = out; at < end; at++)
        if (at[0] != '\r' || at[1] != '\n')
            *out++ = (char)(at[0] == '\r' && at[1] ? '\n' : at[0]);
    *out = '\0';
}

/* The end of the text so far is tidied again with the new chunk, in case that completes it. */
static bool extend(TextInput *source, Error *error)
{
    size_t length = span_length(source->ahead);
    size_t start = (size_t)(source->ahead.start - source->text);
    if (start > length) { /* so that no byte is moved more than about once */
        memmove(source->text, source->ahead.start, length);
        start = 0;
    }
    if (!list_reserve(&source->text, &source->capacity, start + length + 2 * CHUNK, 1, error))
        return false;
    char *text = source->text + start + length - MIN(length, MAX_NUMPY_SCALAR);
    source->ahead = (Span){source->text + start, source->text + start + length};
    if (!read_chunk(source, error))
        return false;
    char *end = (char *)source->ahead.end;
    if (source->ended && end > text && end[-1] != '\n')
        *end++ = '\n';
    unify_line_endings(text, end);
    numpy_scalars_unwrap(text);
    source->ahead.end = text + strlen(text);
    return true;
}

bool text_input_fill(TextInput *source, size_t wanted, Error *error)
{
    while (!source->ended && span_length(source->ahead) <= wanted + strlen("\r"))
        if (!extend(source, error))
            return false;
    return true;
}
