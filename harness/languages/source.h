/* A user's source file, and as much of its syntax as all the languages share. */
#pragma once

#include "core/base/error.h"
#include "core/base/list.h"

/* These are the ways in which a language's syntax departs from that of C. */
typedef struct {
    const char *keyword;   /* the word before a function's name, or NULL if its type goes there */
    bool indented;         /* blocks are indented, and comments start with # */
    bool typed;            /* each variable is declared with its type */
    bool bare_methods;     /* a method is defined without the keyword */
    bool assigned;         /* a function may be defined by assigning it to a name */
    bool regex_literals;   /* a slash may open a regular expression */
    bool raw_backticks;    /* a backslash means nothing between backticks */
    bool lifetimes;        /* an apostrophe may start a name, and any string may span lines */
    bool receivers;        /* a method names its type in parentheses, before its own name */
    bool bracket_generics; /* type parameters are in square brackets */
    bool bare_results;     /* the type of a result follows the parameters, with no sign before it */
    bool size_parameters;  /* each array that is passed is followed by its sizes */

    const struct ProgramSyntax *calls; /* NULL unless its ordinary programs can be checked too */
} Syntax;

typedef struct {
    const Syntax *syntax;
    char *text; /* valid UTF-8, without a byte order mark */
    char *code; /* the same, with comments blanked, and each string blanked but for one " */
} SourceFile;

enum { LARGEST_SOURCE = 2 << 20 };

/* An error from these does not name the file. Call source_free whether or not they succeed. */
bool source_read(SourceFile *source, const char *path, const Syntax *syntax, Error *error);
bool source_from_text(SourceFile *source, const char *text, const Syntax *syntax, Error *error);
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
bool tokens_equal(Token a, Token b);

/* Returns the bracket that closes the one at `open`, or the end of the code. */
Token token_closing(Token open);

/* Turns the text from one token to the end of another into spaces, and returns where it starts. */
char *source_erase(SourceFile *source, Token first, Token last);
