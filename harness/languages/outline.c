/* Finding the scopes, functions and variables of a file, in one pass over its tokens. No rule looks
 * more than LONGEST_HEADING steps ahead, where a step passes over a pair of brackets. */
#include "harness/languages/outline.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_HEADING = 32, DEEPEST_INDENT = 256 };

static bool is_arrow(const Outline *outline, int at)
{
    return strncmp(token_at(outline, at)->text.start, "=>", 2) == 0;
}

/* Steps past a list of type parameters, such as <T> in Rust or [T any] in Go. */
static int after_generics(const Outline *outline, int at)
{
    if (is_word(outline, at, "[") && outline->syntax->bracket_generics)
        return skip_brackets(outline, at);
    int end = at;
    for (int angles = 0; end < at + LONGEST_HEADING && (angles || is_word(outline, end, "<"));
         end++)
        angles += is_word(outline, end, "<") - is_word(outline, end, ">");
    return end;
}

/* Returns the first of the words from `at` on, outside brackets and within a heading's length. */
static int find_in_heading(const Outline *outline, int at, const char *words)
{
    for (int steps = 0; steps < LONGEST_HEADING; steps++, at = skip_brackets(outline, at))
        if (is_word(outline, at, words))
            return at;
    return NONE;
}

/* Each level of nesting looks at a token once more, which is why their number is limited. */
static int indented_block_end(const Outline *outline, int header)
{
    int indent = token_at(outline, header)->indent;
    int end = header + 1;
    while (indent < DEEPEST_INDENT && token_at(outline, end)->text.length &&
           !is_word(outline, end, ") ] }") &&
           (!token_at(outline, end)->starts_line || token_at(outline, end)->indent > indent ||
            is_word(outline, end - 1, "\\")))
        end = skip_brackets(outline, end);
    return end;
}

/* Returns the brace or arrow that opens a body, past such things as `const`, `throws` or a type. */
static int body_after(const Outline *outline, int index)
{
    for (int at = index, gap = 0; gap < LONGEST_HEADING; at = skip_brackets(outline, at), gap++) {
        bool is_type = is_word(outline, at - 1, ": | <"); /* as in `f(): { mark: string } {` */
        if ((is_word(outline, at, "{") && !is_type) || is_arrow(outline, at))
            return at;
        bool follows = at > index || outline->syntax->bare_results ||
                       is_word(outline, at, ": - const throws noexcept override final try where");
        if (!follows || is_word(outline, at, "; ) } ="))
            break;
    }
    return NONE;
}

/* Returns where the value starts in `name = value`, `name: value` or `const name: T = value`. */
static int assigned_value(const Outline *outline, int name)
{
    int sign = name + 1;
    if (is_word(outline, sign, ":") && is_word(outline, name - 1, "const let var")) {
        sign = find_in_heading(outline, sign, "= ;");
        sign = is_arrow(outline, sign) ? find_in_heading(outline, sign + 1, "= ;") : sign;
        return is_assignment(outline, sign) ? sign + 1 : NONE;
    }
    bool is_property = is_word(outline, sign, ":") && !outline->syntax->indented;
    return outline->syntax->assigned && (is_property || is_assignment(outline, sign)) ? sign + 1
                                                                                      : NONE;
}

/* Knows `T f(T a) {`, `fn f<T>(a: T) {`, `f = function (a) {`, `f: (a) => ...` and `f = a => ...`.
 */
static bool read_braced_function(const Outline *outline, int name, Function *function)
{
    const Syntax *syntax = outline->syntax;
    int value = assigned_value(outline, name);
    bool has_keyword =
        syntax->keyword &&
        (is_word(outline, name - 1, syntax->keyword) ||
         is_word(outline, token_at(outline, name - 1)->partner - 1, syntax->keyword));
    bool needs_keyword = syntax->keyword && !syntax->bare_methods;
    if (is_word(outline, name, "if for while switch catch function func return synchronized try") ||
        (value == NONE &&
         (is_word(outline, name - 1, syntax->bare_methods ? "new . ?" : "new record . , ?") ||
          (needs_keyword && !has_keyword))))
        return false;
    if (is_word(outline, value, "function") && is_name(outline, value + 1) &&
        is_word(outline, name, "exports"))
        return false; /* It goes by its own name. */
    int open = value != NONE ? value : has_keyword ? after_generics(outline, name + 1) : name + 1;
    for (int words = 0; value != NONE && words < 3; words++)
        open += is_word(outline, open, "async function func") ||
                (is_word(outline, open - 1, "function") && is_name(outline, open));
    int body = body_after(outline, skip_brackets(outline, open));
    bool arrow = is_arrow(outline, body);
    if (body == NONE ||
        !(is_word(outline, open, "(") || (value != NONE && arrow && body == open + 1)))
        return false;
    body += 2 * arrow;
    int end =
        is_word(outline, body, "{") ? skip_brackets(outline, body) : statement_end(outline, body);
    *function = (Function){.name = name, .parameters = open, .body = body, .end = end};
    return true;
}

static bool read_function(const Outline *outline, int name, Function *function)
{
    if (!outline->syntax->indented)
        return read_braced_function(outline, name, function);
    if (!is_word(outline, name - 1, outline->syntax->keyword))
        return false;
    *function = (Function){.name = name,
                           .parameters = name + 1,
                           .body = skip_brackets(outline, name + 1),
                           .end = indented_block_end(outline, name)};
    return true;
}

/* Tells whether the statement makes a function from another, as `f = g` and `f = cache(g)` do, and
 * `f = g(board)` does not. */
static bool is_alias(const Outline *outline, int name)
{
    int value = token_at(outline, name)->function == NONE ? assigned_value(outline, name) : NONE;
    int end = value == NONE ? NONE : MIN(statement_end(outline, value), value + LONGEST_HEADING);
    for (int at = value; at < end; at++)
        if (is_word(outline, at, "lambda function func") || is_arrow(outline, at) ||
            (function_named(outline, at) && !is_word(outline, at + 1, "(")))
            return true;
    return false;
}

/* Reads the heading of a class, a namespace or a named object. `open` is where its scope starts. */
static bool read_heading(const Outline *outline, int at, Scope *scope, int *open)
{
    int name = is_name(outline, at + 1) ? at + 1 : NONE;
    if (outline->syntax->indented) {
        *open = at + 1;
        *scope = (Scope){.kind = SCOPE_CLASS, .name = name};
        scope->end = is_word(outline, at, "class") ? indented_block_end(outline, at) : NONE;
        return scope->end != NONE;
    }
    if (is_name(outline, at) && is_assignment(outline, at + 1)) {
        *open = at + 2;
        *scope = (Scope){.kind = SCOPE_OBJECT, .name = at};
    } else if (is_word(outline, at,
                       "class struct interface record enum trait impl namespace mod extern")) {
        *open = find_in_heading(outline, at + 1,
                                is_word(outline, at, "record") ? "{ ; =" : "{ ; = ( )");
        *scope = (Scope){.kind = is_word(outline, at, "namespace mod extern") ? SCOPE_NAMESPACE
                                                                              : SCOPE_CLASS,
                         .name = name};
    } else {
        return false;
    }
    scope->end = skip_brackets(outline, *open);
    /* The type comes last in `impl Game for crate::Solution {` and in `typedef struct {...} Game`.
     */
    for (int part = at + 1; is_word(outline, at, "impl") && part < *open;
         part = after_generics(outline, part + 1))
        scope->name = is_name(outline, part) ? part : scope->name;
    if (is_word(outline, at, "struct") && name == NONE)
        scope->name = scope->end;
    return is_word(outline, *open, "{");
}

/* Returns the name of the class or object that a name belongs to. */
static int owner_of(const Outline *outline, int name)
{
    const OutlineToken *token = token_at(outline, name);
    if (is_word(outline, name - 1, ":") && is_word(outline, name - 2, ":"))
        return name - 3;
    if (is_word(outline, name - 2, "prototype"))
        return name - 4;
    if (outline->syntax->receivers && is_word(outline, name - 1, ")"))
        return name - 2;
    if (token->function != NONE && is_word(outline, name - 2, "this self")) {
        const Function *function = &outline->functions.items[token->function];
        return function->owner == NONE ? function->name : function->owner;
    }
    const Scope *scope = token->scope == NONE ? NULL : &outline->scopes.items[token->scope];
    bool is_member =
        scope && (scope->kind == SCOPE_CLASS || scope->kind == SCOPE_OBJECT) &&
        (outline->syntax->indented || skip_brackets(outline, token->parent) == scope->end);
    return is_member ? scope->name : NONE;
}

static bool add_function(Outline *outline, Function function, Error *error)
{
    OutlineToken *first = &outline->tokens.items[token_at(outline, function.name)->first];
    outline->tokens.items[function.name].defines = true;
    function.owner = owner_of(outline, function.name);
    function.namesake = first->named;
    first->named = (int)outline->functions.count;
    return LIST_ADD(&outline->functions, function, error);
}

/* A scope is added at its heading, and is noted in the token that opens it. */
static bool add_scope(Outline *outline, Scope scope, int open, Error *error)
{
    outline->tokens.items[open].scope = (int)outline->scopes.count;
    return LIST_ADD(&outline->scopes, scope, error);
}

static bool read_definition(Outline *outline, int at, Error *error)
{
    Function function;
    Scope scope;
    int open = NONE;
    if (read_function(outline, at, &function))
        return !token_at(outline, function.parameters)->text.length ||
               (add_scope(
                    outline,
                    (Scope){SCOPE_FUNCTION, at, function.end, NONE, (int)outline->functions.count},
                    function.parameters, error) &&
                add_function(outline, function, error));
    if (read_heading(outline, at, &scope, &open))
        return !token_at(outline, open)->text.length || add_scope(outline, scope, open, error);
    Function alias = {at, NONE, NONE, NONE, owner_of(outline, at), NONE, false};
    return !is_alias(outline, at) || LIST_ADD(&outline->aliases, alias, error);
}

static bool read_definitions(Outline *outline, Error *error)
{
    int current = NONE;
    for (int at = 0; (size_t)at < outline->tokens.count; at++) {
        OutlineToken *token = &outline->tokens.items[at];
        Scope *scopes = outline->scopes.items;
        while (current != NONE && scopes[current].end <= at)
            current = scopes[current].parent;
        if (token->scope != NONE) {
            Scope *opened = &scopes[token->scope];
            opened->parent = current;
            if (opened->kind != SCOPE_FUNCTION)
                opened->function = current == NONE ? NONE : scopes[current].function;
            current = token->scope;
        }
        token->scope = current;
        token->function = current == NONE ? NONE : scopes[current].function;
        if (is_name(outline, at) && !read_definition(outline, at, error))
            return false;
    }
    return true;
}

static bool has_inner_function(const Outline *outline, int function)
{
    return (size_t)function + 1 < outline->functions.count &&
           outline->functions.items[function + 1].name < outline->functions.items[function].end;
}

/* A variable outlives a call: it is global, a field, or shared by the functions within another. */
static bool declares_variable(const Outline *outline, int name)
{
    const OutlineToken *token = token_at(outline, name);
    if (is_word(outline, name - 1, "."))
        return is_word(outline, name - 2, "this self") && is_assignment(outline, name + 1);
    bool keyword = is_word(outline, name - 1, "let const var") ||
                   (is_word(outline, name - 1, "[") && is_word(outline, name - 2, "let const"));
    if (token->function != NONE)
        return is_word(outline, name - 1, "global") ||
               (keyword && !outline->syntax->typed && has_inner_function(outline, token->function));
    if (keyword || (outline->syntax->indented && token->starts_line))
        return keyword ? !outline->syntax->typed
                       : token->parent == NONE && is_word(outline, name + 1, "= : ,");
    if (is_word(outline, token->parent, "( ["))
        return false;
    if (!outline->syntax->typed)
        return is_word(outline, name + 1, "= :") && !is_word(outline, name - 1, ": |");
    return is_word(outline, name + 1, "= ; , [ {") && !is_word(outline, token->parent - 1, "=") &&
           !(is_word(outline, name + 2, "]") && is_name(outline, name + 3)) &&
           !is_word(outline, name - 1, "class struct enum new namespace extends implements") &&
           (is_name(outline, name - 1) || is_word(outline, name - 1, "* & > ] ,"));
}

static bool read_variables(Outline *outline, Error *error)
{
    for (int at = 0; (size_t)at < outline->tokens.count; at++) {
        if (!is_name(outline, at) || variable_named(outline, at) ||
            token_at(outline, at)->defines || !declares_variable(outline, at))
            continue;
        outline->tokens.items[token_at(outline, at)->first].variable =
            (int)outline->variables.count;
        if (!LIST_ADD(&outline->variables, ((Variable){at, owner_of(outline, at)}), error))
            return false;
    }
    return true;
}

bool outline_read(Outline *outline, const SourceFile *source, Error *error)
{
    *outline = (Outline){.source = source, .syntax = source->syntax};
    return outline_read_tokens(outline, error) && read_definitions(outline, error) &&
           read_variables(outline, error);
}

void outline_free(Outline *outline)
{
    free(outline->tokens.items);
    free(outline->scopes.items);
    free(outline->functions.items);
    free(outline->aliases.items);
    free(outline->variables.items);
}
