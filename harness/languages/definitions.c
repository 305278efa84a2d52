/* Listing the functions that a file defines. The scan enters namespaces and classes and steps over
 * every other bracket, so that it never sees a call or a local name within a function. */
#include <limits.h>
#include <string.h>

#include "core/base/text.h"
#include "harness/languages/source.h"

enum { DEEPEST = 16 };

typedef enum { SCOPE_NONE, SCOPE_NAMESPACE, SCOPE_CLASS, SCOPE_EXPORTS, SCOPE_BODY } ScopeKind;

typedef struct {
    ScopeKind kind;
    Token name;
    ptrdiff_t indent;
} Scope;

typedef struct {
    const SourceFile *source;
    Definitions *found;
    Scope scopes[DEEPEST + 1]; /* the first is the file itself */
    int depth;
    Scope opening;   /* what the next brace will open */
    Token before[3]; /* the tokens before the current one, nearest first */
} Scan;

static bool is_any(Token token, const char *const *words)
{
    while (*words && !token_is(token, *words))
        words++;
    return *words;
}

#define IS_ANY(token, ...) is_any(token, (const char *const[]){__VA_ARGS__, NULL})

static bool is_arrow(Token token)
{
    return strncmp(token.start, "=>", 2) == 0;
}

static void count_parameters(Definition *definition)
{
    Token token = token_next(definition->parameters);
    const char *end = token_closing(definition->parameters).start;
    bool starting = !(token_is(token, "void") && token_next(token).start == end);
    int optional = 0;
    for (int angles = 0; token.start < end; token = token_next(token)) {
        if (starting && (token_is(token, "*") || token_is(token, "."))) { /* *args or ...rest */
            definition->fewest = definition->most - optional;
            definition->most = INT_MAX;
            return;
        }
        definition->most += starting && !token_is(token, "/");
        angles += token_is(token, "<") - (angles > 0 && token_is(token, ">"));
        optional += (token_is(token, "=") && !is_arrow(token)) || token_is(token, "?");
        starting = angles == 0 && token_is(token, ",");
        token = token_closing(token);
    }
    definition->fewest = definition->most - optional;
}

/* `type` is the class that a method names itself, as in Solution::tictactoe, if it does. */
static bool add(Scan *scan, Token name, Token parameters, Token type, Error *error)
{
    const Scope *scope = &scan->scopes[scan->depth];
    Definition definition = {.name = name,
                             .parameters = parameters,
                             .is_method = type.length || scope->kind == SCOPE_CLASS};
    if (name.length >= ENTRY_SIZE || scope->kind == SCOPE_BODY ||
        tokens_equal(name, type.length                  ? type
                           : scope->kind == SCOPE_CLASS ? scope->name
                                                        : type))
        return true;
    for (int i = 1; i <= scan->depth + 1; i++) {
        Token part = i <= scan->depth ? scan->scopes[i].name : type;
        if (part.length)
            TEXT_APPEND(definition.owner, "%s%.*s", *definition.owner ? "." : "", part.length,
                        part.start);
    }
    if (token_is(parameters, "("))
        count_parameters(&definition);
    else
        definition.most = INT_MAX;
    /* The first parameter of a Python method is the object, unless the method is static. */
    definition.fewest -= definition.is_method && scan->source->syntax->indented;
    return LIST_ADD(scan->found, definition, error);
}

/* Steps past a list of type parameters, such as <T> in Rust or [T any] in Go. */
static Token after_generics(Token token)
{
    if (token_is(token, "["))
        return token_next(token_closing(token));
    for (int angles = 0; token.length && (angles || token_is(token, "<"));
         token = token_next(token))
        angles += token_is(token, "<") - token_is(token, ">");
    return token;
}

/* If `value` is a function written out, this returns where its parameters start. */
static Token literal_parameters(Token value)
{
    Token next = token_next(value);
    if (token_is(value, "lambda"))
        return next;
    if (IS_ANY(value, "function", "func"))
        return token_is_name(next) ? token_next(next) : next;
    Token after = token_next(token_closing(value));
    bool typed = token_is(value, "(") && token_is(after, ":"); /* (x: number): string => */
    return typed || is_arrow(after) ? value : (Token){"", 0};
}

/* Tells whether the rest of the line makes a function from another, as `solve` and `cache(solve)`
 * do and `solve(board)` does not. */
static bool passes_function(const Scan *scan, Token value)
{
    const char *end = value.start + strcspn(value.start, "\n;");
    for (; value.length && value.start < end; value = token_next(value)) {
        if (literal_parameters(value).length)
            return true;
        FOR_EACH (definition, scan->found)
            if (tokens_equal(definition->name, value) && !token_is(token_next(value), "("))
                return true;
    }
    return false;
}

/* This reads `name = value`, `name: Type = value`, `exports.name = value`,
 * `Class.prototype.name = value`, and `name: value` among a module's exports. */
static bool read_assignment(Scan *scan, Token name, Error *error)
{
    Token sign = token_next(name);
    bool is_property = scan->scopes[scan->depth].kind == SCOPE_EXPORTS && token_is(sign, ":");
    if (token_is(sign, ":") && IS_ANY(scan->before[0], "const", "let", "var"))
        while (sign.length && !token_is(sign, ";") && (!token_is(sign, "=") || is_arrow(sign)))
            sign = token_next(token_closing(sign));
    if (!is_property && (!token_is(sign, "=") || is_arrow(sign) || sign.start[1] == '='))
        return true;
    Token type = {"", 0};
    if (token_is(scan->before[0], ".") && !IS_ANY(scan->before[1], "exports", "module")) {
        if (!token_is(scan->before[1], "prototype"))
            return true;
        type = scan->before[2];
    }
    Token value = token_next(sign);
    Token parameters = literal_parameters(value);
    bool has_own_name = token_is(value, "function") && token_is_name(token_next(value));
    if (token_is(name, "exports") && has_own_name)
        name = token_next(value);
    return !(parameters.length || passes_function(scan, value)) ||
           add(scan, name, parameters, type, error);
}

/* Tells whether a body follows a parameter list, perhaps after `const` or a return type. */
static bool has_body(Token parameters)
{
    Token token = token_next(token_closing(parameters));
    while (token.length && !strchr("{};=(", *token.start))
        token = token_next(token);
    return token_is(token, "{");
}

/* Tells whether a semicolon ends the heading, as in a trait's method or a TypeScript overload. */
static bool is_declaration(Token parameters)
{
    Token token = token_next(token_closing(parameters));
    while (token.length && !strchr("{};", *token.start))
        token = token_next(token_closing(token));
    return token_is(token, ";");
}

static bool read_name(Scan *scan, Token name, Error *error)
{
    const Syntax *syntax = scan->source->syntax;
    const Token *before = scan->before;
    ScopeKind kind = scan->scopes[scan->depth].kind;
    Token type = {"", 0};
    Token next = token_next(name);
    if (syntax->keyword && token_is(name, syntax->keyword)) {
        if (token_is(before[0], "="))
            return true;
        if (syntax->receivers && token_is(next, "("))
            for (Token close = token_closing(next); next.start <= close.start && next.length;
                 next = token_next(next))
                type = token_is_name(next) ? next : type;
        Token parameters = after_generics(token_next(next));
        return !token_is_name(next) || (!syntax->indented && is_declaration(parameters)) ||
               add(scan, next, parameters, type, error);
    }
    bool needs_no_keyword = !syntax->keyword || (!syntax->indented && syntax->assigned &&
                                                 (kind == SCOPE_CLASS || kind == SCOPE_EXPORTS));
    if (needs_no_keyword && token_is(next, "(") && has_body(next) &&
        !IS_ANY(before[0], "new", "record", "function")) {
        bool qualified = token_is(before[0], ":") && before[1].length && before[0].start[-1] == ':';
        return add(scan, name, next, qualified ? before[1] : type, error);
    }
    return !syntax->assigned || read_assignment(scan, name, error);
}

/* Notes what the next brace will open, if this token tells. */
static void read_heading(Scan *scan, Token token)
{
    Token next = token_next(token);
    Token name = token_is_name(next) ? next : (Token){"", 0};
    if (IS_ANY(token, "class", "struct", "interface", "record", "enum", "trait") && name.length) {
        scan->opening = (Scope){SCOPE_CLASS, name, 0};
    } else if (token_is(token, "impl")) { /* The type comes last: impl Game for crate::Solution. */
        for (; next.length && !strchr("{;", *next.start); next = after_generics(token_next(next)))
            name = token_is_name(next) ? next : name;
        scan->opening = (Scope){SCOPE_CLASS, name, 0};
    } else if (IS_ANY(token, "namespace", "mod", "extern")) {
        while (name.length && strncmp(name.start + name.length, "::", 2) == 0)
            name.length += 2 + token_first(name.start + name.length + 2).length;
        scan->opening = (Scope){SCOPE_NAMESPACE, name, 0};
    } else if (token_is(token, "=") && token_is(scan->before[0], "exports")) {
        scan->opening = (Scope){.kind = SCOPE_EXPORTS};
    } else if (strchr(";=(", *token.start) && !token_is(scan->before[1], "record")) {
        scan->opening.kind = SCOPE_NONE;
    }
}

/* Both of these follow the scopes, and return the last token that they have dealt with. */
static Token follow_braces(Scan *scan, Token token)
{
    read_heading(scan, token);
    bool enters = token_is(token, "{") && scan->opening.kind && scan->depth < DEEPEST;
    if (enters)
        scan->scopes[++scan->depth] = scan->opening;
    if (token_is(token, "{"))
        scan->opening.kind = SCOPE_NONE;
    scan->depth -= scan->depth > 0 && token_is(token, "}");
    return enters ? token : token_closing(token);
}

static ptrdiff_t indent_of(const Scan *scan, Token token)
{
    const char *start = token.start;
    while (start > scan->source->code && start[-1] != '\n')
        start--;
    return (ptrdiff_t)strspn(start, " \t");
}

static Token follow_indents(Scan *scan, Token token)
{
    if (IS_ANY(token, "class", "def") && scan->depth < DEEPEST) {
        bool is_open = token_is(token, "class") && scan->scopes[scan->depth].kind != SCOPE_BODY;
        scan->scopes[++scan->depth] =
            (Scope){is_open ? SCOPE_CLASS : SCOPE_BODY, token_next(token), indent_of(scan, token)};
    }
    Token last = token_closing(token);
    Token next = token_next(last);
    if (!token_is(last, "\\") && memchr(last.start, '\n', (size_t)(next.start - last.start)))
        while (scan->depth > 0 && scan->scopes[scan->depth].indent >= indent_of(scan, next))
            scan->depth--;
    return last;
}

bool source_definitions(const SourceFile *source, Definitions *definitions, Error *error)
{
    *definitions = (Definitions){0};
    Scan scan = {.source = source, .found = definitions, .before = {{"", 0}, {"", 0}, {"", 0}}};
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        if (token_is_name(token) && !read_name(&scan, token, error))
            return false;
        token = (source->syntax->indented ? follow_indents : follow_braces)(&scan, token);
        /* The separators of a path, as in Solution::f or A.prototype.f, do not push names out. */
        bool after_separator = IS_ANY(scan.before[0], ".", ":");
        if (!after_separator) {
            scan.before[2] = scan.before[1];
            scan.before[1] = scan.before[0];
        }
        scan.before[0] = token;
    }
    return true;
}
