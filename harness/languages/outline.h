/* The outline of a source file in any of the languages: its tokens, scopes, functions and
 * variables. It takes time in proportion to the file. It is only good enough to propose what to
 * call: where it errs, the compiler or the runtime has the last word.
 *
 * Places are the numbers of tokens. Lists of words have spaces between them. */
#pragma once

#include "core/base/text.h"
#include "harness/languages/source.h"

enum { NONE = -9 }; /* It is no token's number, even after a small step either way. */

typedef struct {
    Token text;   /* A string is one token, with its quotes. */
    int partner;  /* the matching bracket */
    int parent;   /* the bracket that it lies within */
    int scope;    /* the innermost scope that it lies within */
    int function; /* the innermost function that it lies within */
    int end;      /* where a statement that starts here would end */
    int first;    /* the first token with the same text */
    int again;    /* the next token with the same text */
    int named;    /* in a first token: the last function of that name */
    int variable; /* in a first token: the variable of that name */
    int line, indent;
    bool starts_line;
    bool defines; /* It is the name in the heading of a function. */
} OutlineToken;

typedef enum { SCOPE_NAMESPACE, SCOPE_CLASS, SCOPE_OBJECT, SCOPE_FUNCTION } ScopeKind;

typedef struct {
    ScopeKind kind;
    int name; /* NONE if it has none */
    int end, parent;
    int function; /* the function that it is, or lies within */
} Scope;

typedef struct {
    int name, parameters, body, end; /* An alias has only a name; the rest is NONE. */
    int owner;                       /* the name of its class or object */
    int namesake;                    /* the function of the same name before it */
    bool reached;                    /* This is for whoever follows the calls. */
} Function;

typedef struct {
    int name, owner;
} Variable;

typedef struct {
    const SourceFile *source;
    const Syntax *syntax;
    LIST(OutlineToken) tokens;
    LIST(Scope) scopes;
    LIST(Function) functions, aliases; /* An alias is as in `solve = cache(search)`. */
    LIST(Variable) variables;          /* those that outlive a call */
    bool is_unbalanced; /* Its brackets do not match, so the lists above cannot be trusted. */
} Outline;

/* The source must outlive the outline. Call outline_free whether or not this succeeds. */
bool outline_read(Outline *outline, const SourceFile *source, Error *error);
void outline_free(Outline *outline);

/* tokens.c. These take any number, and find an empty token outside the file. */

bool outline_read_tokens(Outline *outline, Error *error);

const OutlineToken *token_at(const Outline *outline, int index);
ShortText word_at(const Outline *outline, int index);
int line_at(const Outline *outline, int index);
ShortText qualified_name(const Outline *outline, int owner, const char *scope, int name);
bool is_word(const Outline *outline, int index, const char *words);
bool is_reached(const Outline *outline, int index); /* Its function is marked so. */
bool is_name(const Outline *outline, int index);
bool is_string(const Outline *outline, int index);
bool is_assignment(const Outline *outline, int index);
bool same_word(const Outline *outline, int a, int b);
bool name_has(const Outline *outline, int index, const char *parts);
int find_word(const Outline *outline, int start, int end, const char *words);
int skip_brackets(const Outline *outline, int index);
int statement_end(const Outline *outline, int index);

/* These find what has the same name as a token, or return NULL. */
Function *function_named(const Outline *outline, int index);
Function *next_namesake(const Outline *outline, const Function *function);
const Variable *variable_named(const Outline *outline, int index);

/* Declares `at`, each token that has the same text as the one at `index`. */
#define FOR_EACH_MENTION(at, outline, index)                                                       \
    for (int at = token_at(outline, index)->first; (at) != NONE;                                   \
         (at) = token_at(outline, at)->again)
