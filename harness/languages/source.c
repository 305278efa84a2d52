#include "harness/languages/source.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/count.h"

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (unsigned char)byte > 127;
}

/* Returns the end of the string that opens at `at`. A quote that is not closed on its line, such as
 * the one in 1'000, opens no string. */
static char *string_end(char *at, const Syntax *syntax)
{
    if (syntax->lifetimes && *at == '\'' && at[1] != '\\' &&
        at[1 + text_character_size(at + 1)] != *at)
        return at;
    const char triple[] = {*at, *at, *at, '\0'};
    size_t quotes = (syntax->indented || *at == '"') && strncmp(at, triple, 3) == 0 ? 3 : 1;
    bool one_line = quotes == 1 && *at != '`' && !syntax->lifetimes;
    bool escapes = *at != '`' || !syntax->raw_backticks;
    for (char *end = at + quotes; *end && !(one_line && *end == '\n'); end++) {
        if (strncmp(end, triple, quotes) == 0)
            return end + quotes;
        end += escapes && *end == '\\' && end[1];
    }
    return at;
}

static char *regex_end(char *at)
{
    bool in_class = false;
    for (char *end = at + 1; *end && *end != '\n'; end++) {
        if (*end == '/' && !in_class)
            return end + 1;
        in_class = *end == '[' || (in_class && *end != ']');
        end += *end == '\\' && end[1];
    }
    return at;
}

/* Returns the end of the comment, string or regular expression at `at`, or `at` if there is none.
 * `last` is the last byte of code before it: a slash that follows a value is a division. */
static char *skipped_end(char *at, const Syntax *syntax, const char *start, const char *last)
{
    if (syntax->indented ? *at == '#' : strncmp(at, "//", 2) == 0)
        return at + strcspn(at, "\n");
    if (!syntax->indented && strncmp(at, "/*", 2) == 0) {
        char *end = strstr(at + 2, "*/");
        return end ? end + 2 : strchr(at, '\0');
    }
    if (*at == '/' && syntax->regex_literals &&
        (strchr("=(,:;[{!&|?>", *last) ||
         (last - start >= 5 && strncmp(last - 5, "return", 6) == 0)))
        return regex_end(at);
    return strchr("\"'`", *at) ? string_end(at, syntax) : at;
}

static void blank_comments_and_strings(char *code, const Syntax *syntax)
{
    const char *last = code;
    for (char *at = code; *at;) {
        char *end = skipped_end(at, syntax, code, last);
        bool is_comment = end > at && (*at == '#' || (*at == '/' && strchr("/*", at[1])));
        memset(at, ' ', (size_t)(end - at));
        if (end > at && !is_comment)
            *at = '"';
        if (!isspace((unsigned char)*at))
            last = at;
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

bool source_from_text(SourceFile *source, const char *text, const Syntax *syntax, Error *error)
{
    (void)text_skip(&text, "\xEF\xBB\xBF");
    *source = (SourceFile){syntax, text_valid(text), text_valid(text)};
    if (!source->text || !source->code)
        return FAIL(error, "out of memory");
    blank_comments_and_strings(source->code, syntax);
    return true;
}

/* Compilers need time and memory in the square of the depth. */
static bool check_depth(const char *code, Error *error)
{
    enum { DEEPEST_BRACKETS = 1000 };
    for (int depth = 0; *(code += strcspn(code, "([{}])")); code++)
        if ((depth += strchr("([{", *code) ? 1 : -1) > DEEPEST_BRACKETS)
            return FAIL(error, "its brackets are nested more than %d deep", DEEPEST_BRACKETS);
    return true;
}

bool source_read(SourceFile *source, const char *path, const Syntax *syntax, Error *error)
{
    *source = (SourceFile){0};
    char *bytes = allocate(LARGEST_SOURCE + 1, 1, error);
    bool ok = bytes && read_bytes(path, bytes, error) &&
              source_from_text(source, bytes, syntax, error) && check_depth(source->code, error);
    free(bytes);
    return ok;
}

void source_free(SourceFile *source)
{
    free(source->text);
    free(source->code);
    *source = (SourceFile){0};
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

bool tokens_equal(Token a, Token b)
{
    return a.length == b.length && (!a.length || memcmp(a.start, b.start, (size_t)a.length) == 0);
}

Token token_closing(Token open)
{
    Token token = open;
    for (int depth = 0; token.length; token = token_next(token)) {
        depth += !!strchr("([{", *token.start) - !!strchr(")]}", *token.start);
        if (depth <= 0)
            break;
    }
    return token;
}

char *source_erase(SourceFile *source, Token first, Token last)
{
    char *start = source->text + (first.start - source->code);
    for (char *at = start; at < start + (last.start - first.start) + last.length; at++)
        if (*at != '\n')
            *at = ' ';
    return start;
}
