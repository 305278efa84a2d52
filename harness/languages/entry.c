#include "harness/languages/entry.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 64 };

/* A place where a name is declared or called as a function. */
typedef struct {
    Token name, parameters, owner;
    bool outermost; /* it is certainly a definition, and within no braces */
} Mention;

typedef LIST(Mention) Mentions;

bool entry_is_name(const char *text)
{
    Token token = token_first(text);
    return token_is_name(token) && token_is(token, text) && token.length < ENTRY_SIZE;
}

static bool is_same(Token a, Token b)
{
    return a.length == b.length && memcmp(a.start, b.start, (size_t)a.length) == 0;
}

static bool is_arrow(Token token)
{
    return strncmp(token.start, "=>", 2) == 0;
}

/* Tells whether an expression is `function ...`, `lambda ...`, `(a, b) => ...` or `a => ...`. */
static bool starts_function(Token token)
{
    if (token_is(token, "function") || token_is(token, "lambda") || token_is(token, "func"))
        return true;
    const char *close = token_is(token, "(") ? strchr(token.start, ')') : NULL;
    return is_arrow(close ? token_first(close + 1) : token_next(token));
}

static bool list_mentions(const SourceFile *source, Mentions *mentions, Error *error)
{
    Token owners[DEEPEST] = {0}; /* by depth, the class that each open brace belongs to */
    Token opening = {0};
    Token previous = {"", 0};
    unsigned depth = 0;
    for (Token token = token_first(source->code); token.length;
         previous = token, token = token_next(token)) {
        Token next = token_next(token);
        if (token_is(token, "class") || token_is(token, "struct"))
            opening = next;
        if (token_is(token, "{"))
            owners[++depth % DEEPEST] = opening;
        if (strchr("{;(", *token.start))
            opening = (Token){0};
        depth -= depth > 0 && token_is(token, "}");

        bool assigned = token_is(next, "=") && starts_function(token_next(next));
        bool is_class = token_is(previous, "class") || token_is(previous, "new") ||
                        is_same(token, owners[depth % DEEPEST]);
        if (!token_is_name(token) || is_class || !(assigned || token_is(next, "(")))
            continue;
        bool defined = assigned || token_is(previous, "def") || token_is(previous, "func") ||
                       token_is(previous, "function");
        Mention mention = {token, next, owners[depth % DEEPEST],
                           defined && depth == 0 && !token_is(token, "main")};
        if (token.length < ENTRY_SIZE && !LIST_ADD(mentions, mention, error))
            return false;
    }
    return true;
}

/* Compares names without case or underscores, so that ticTacToe and best_move are found too. */
static bool resembles(Token token, const char *name)
{
    for (const char *at = token.start; at < token.start + token.length; at++)
        if (*at != '_' && tolower((unsigned char)*at) != tolower((unsigned char)*name++))
            return false;
    return *name == '\0';
}

static const Problem *problem_from_name(Token name)
{
    for (size_t i = 0; problems[i]; i++)
        for (const char *const *usual = problems[i]->functions; *usual; usual++)
            if (resembles(name, *usual))
                return problems[i];
    return NULL;
}

/* Returns the problem whose parameter names are the first to have all appeared, or NULL. */
static const Problem *problem_from_parameters(Token first)
{
    const Problem *found = NULL;
    const char *end = first.start + strcspn(first.start, "){");
    for (size_t i = 0; problems[i]; i++) {
        const char *const *name = problems[i]->parameters;
        for (Token token = first; *name && token.start < end; token = token_next(token)) {
            if (token_is(token, *name) && !*++name) {
                found = problems[i];
                end = token.start;
            }
        }
    }
    return found;
}

/* Finds the function with a usual name, if there is one. Functions of two problems are an error. */
static bool find_usual(const Mentions *mentions, const Hints *hints, bool exact,
                       const Mention **found, Error *error)
{
    for (size_t i = 0; problems[i]; i++) {
        if (hints->problem && hints->problem != problems[i])
            continue;
        const Mention *rival = *found;
        for (const char *const *usual = problems[i]->functions; *usual; usual++) {
            FOR_EACH (mention, mentions) {
                if (!(exact ? token_is : resembles)(mention->name, *usual))
                    continue;
                if (rival)
                    return FAIL(error,
                                "it has both %.*s and %.*s; choose with --entry or --problem",
                                rival->name.length, rival->name.start, mention->name.length,
                                mention->name.start);
                *found = *found ? *found : mention;
            }
        }
    }
    return true;
}

static const Mention *find_only(const Mentions *mentions)
{
    const Mention *found = NULL;
    FOR_EACH (mention, mentions) {
        if (mention->outermost && found)
            return NULL;
        if (mention->outermost)
            found = mention;
    }
    return found;
}

static const Mention *choose(const Mentions *mentions, const Hints *hints, Error *error)
{
    if (hints->entry) {
        FOR_EACH (mention, mentions)
            if (token_is(mention->name, hints->entry))
                return mention;
        error_set(error, "it has no function %s", hints->entry);
        return NULL;
    }
    const Mention *found = NULL;
    if (!find_usual(mentions, hints, true, &found, error) ||
        (!found && !find_usual(mentions, hints, false, &found, error)))
        return NULL;
    if (found || (found = find_only(mentions)))
        return found;
    const char *names[32] = {0};
    size_t count = 0;
    for (size_t i = 0; problems[i]; i++)
        for (const char *const *usual = problems[i]->functions; *usual; usual++)
            if ((!hints->problem || hints->problem == problems[i]) && count + 1 < LENGTH(names))
                names[count++] = *usual;
    error_set(error, "it has no function named ");
    text_append_choices(error->message, sizeof error->message, names);
    TEXT_APPEND(error->message, "; name the one to call with --entry");
    return NULL;
}

bool entry_find(const SourceFile *source, const Hints *hints, Entry *entry, Error *error)
{
    *entry = (Entry){.problem = hints->problem};
    Mentions mentions = {0};
    const Mention *found =
        list_mentions(source, &mentions, error) ? choose(&mentions, hints, error) : NULL;
    bool ok = found;
    if (found) {
        TEXT_SET(entry->name, "%.*s", found->name.length, found->name.start);
        FOR_EACH (mention, &mentions) /* a call of a method may come before the method */
            if (!*entry->owner && mention->owner.length && is_same(mention->name, found->name))
                TEXT_SET(entry->owner, "%.*s", mention->owner.length, mention->owner.start);
        if (!entry->problem)
            entry->problem = problem_from_name(found->name);
        if (!entry->problem)
            entry->problem = problem_from_parameters(found->parameters);
        ok = entry->problem ||
             FAIL(error, "the name %s does not tell which problem it solves; give --problem",
                  entry->name);
    }
    free(mentions.items);
    return ok;
}
