#include "harness/languages/source.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/count.h"

enum { LARGEST_SOURCE = 16 << 20 };

/* The end of the string that opens at `at`. A quote that is not closed on its line is something
 * else: a digit separator, or part of a regular expression. */
static char *string_end(char *at, bool scripted)
{
    const char triple[] = {*at, *at, *at, '\0'};
    size_t quotes = (scripted || *at == '"') && strncmp(at, triple, 3) == 0 ? 3 : 1;
    bool one_line = quotes == 1 && *at != '`';
    for (char *end = at + quotes; *end && !(one_line && *end == '\n'); end++) {
        if (strncmp(end, triple, quotes) == 0)
            return end + quotes;
        end += *end == '\\' && end[1];
    }
    return at;
}

/* Returns the end of the comment or string at `at`, or `at` if there is none. */
static char *comment_or_string_end(char *at, bool scripted)
{
    if (scripted ? *at == '#' : strncmp(at, "//", 2) == 0)
        return at + strcspn(at, "\n");
    if (!scripted && strncmp(at, "/*", 2) == 0) {
        char *end = strstr(at + 2, "*/");
        return end ? end + 2 : strchr(at, '\0');
    }
    return strchr("\"'`", *at) ? string_end(at, scripted) : at;
}

static void blank_comments_and_strings(char *code, bool scripted)
{
    for (char *at = code; *at;) {
        char *end = comment_or_string_end(at, scripted);
        memset(at, ' ', (size_t)(end - at));
        at = end > at ? end : at + 1;
    }
}

static bool read_bytes(const char *path, char *bytes, Error *error)
{
    FILE *file = fopen(path, "rbe");
    size_t size = file ? fread(bytes, 1, LARGEST_SOURCE + 1, file) : 0;
    bool ok = (file && !ferror(file)) || FAIL_ERRNO(error, "it cannot be read");
    if (file)
        (void)fclose(file);
    if (ok && size > LARGEST_SOURCE)
        return FAIL(error, "it is larger than %s", bytes_text(LARGEST_SOURCE).text);
    return ok && (!memchr(bytes, '\0', size) || FAIL(error, "it is not text; save it as UTF-8"));
}

bool source_read(SourceFile *source, const char *path, bool scripted, Error *error)
{
    *source = (SourceFile){0};
    char *bytes = allocate(LARGEST_SOURCE + 1, 1, error);
    bool ok = bytes && read_bytes(path, bytes, error);
    if (ok) {
        const char *text = bytes;
        (void)text_skip(&text, "\xEF\xBB\xBF");
        source->text = text_valid(text);
        source->code = text_valid(text);
        ok = (source->text && source->code) || FAIL(error, "out of memory");
    }
    if (ok)
        blank_comments_and_strings(source->code, scripted);
    free(bytes);
    return ok;
}

void source_free(SourceFile *source)
{
    free(source->text);
    free(source->code);
    *source = (SourceFile){0};
}

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (unsigned char)byte > 127;
}

Token token_first(const char *code)
{
    Token token = {code + strspn(code, " \t\r\n\f\v"), 0};
    while (is_name_byte(token.start[token.length]))
        token.length++;
    if (token.length == 0 && *token.start)
        token.length = 1;
    return token;
}

Token token_next(Token token)
{
    return token_first(token.start + token.length);
}

bool token_is(Token token, const char *text)
{
    return strlen(text) == (size_t)token.length &&
           strncmp(token.start, text, (size_t)token.length) == 0;
}

bool token_is_name(Token token)
{
    return is_name_byte(*token.start) && !isdigit((unsigned char)*token.start);
}

char *source_erase(SourceFile *source, Token first, Token last)
{
    char *start = source->text + (first.start - source->code);
    for (char *at = start; at < start + (last.start - first.start) + last.length; at++)
        if (*at != '\n')
            *at = ' ';
    return start;
}
