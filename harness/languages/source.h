/* A user's source file, and as much of its syntax as all the languages share. */
#pragma once

#include "core/base/error.h"

typedef struct {
    char *text; /* valid UTF-8, without a byte order mark */
    char *code; /* the same, with spaces for its comments and strings */
} SourceFile;

/* If `scripted` is set, comments start with # and any string may be in triple quotes. The error
 * does not name the file. Call source_free whether or not this succeeds. */
bool source_read(SourceFile *source, const char *path, bool scripted, Error *error);
void source_free(SourceFile *source);

/* A name, a number or one character of punctuation. Its length is 0 at the end. */
typedef struct {
    const char *start;
    int length;
} Token;

Token token_first(const char *code);
Token token_next(Token token);
bool token_is(Token token, const char *text);
bool token_is_name(Token token);

/* Turns the text from one token to the end of another into spaces, and returns where it starts. */
char *source_erase(SourceFile *source, Token first, Token last);
