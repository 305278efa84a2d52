/* A user's source file, and as much of its syntax as all the languages share. */
#pragma once

#include <stdio.h>

#include "core/base/error.h"

typedef struct {
    char *text; /* valid UTF-8, without a byte order mark */
    char *code; /* the same, with spaces for its comments and strings */
} SourceFile;

/* `scripted`: comments start with # and strings may be in triple quotes, as in Python. The error
 * does not name the file. Call source_free in every case. */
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

/* Adaptations for the languages that cannot take a file as LeetCode does. Each writes what the
 * compiler is to get, with every line of the user's at its own number. */
typedef void Adaptation(SourceFile *source, const char *entry, FILE *out);
Adaptation adapt_go, adapt_java;
