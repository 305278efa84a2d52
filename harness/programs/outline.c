/* Outlining a program: its functions, classes and variables, and which of them a function needs.
 * This is only good enough to propose calls. Where it errs, the call makes no sense or does not
 * compile, and is dropped. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "harness/programs/internal.h"

enum { DEEPEST = 256, MOST_TOKENS = 50000 };

static const OutlineToken no_token = {{"", 0}, NONE, NONE, NONE, 0, false};

const OutlineToken *token_at(const Outline *outline, int index)
{
    return index >= 0 && (size_t)index < outline->tokens.count ? &outline->tokens.items[index]
                                                               : &no_token;
}

bool is_word(const Outline *outline, int index, const char *words)
{
    Token token = token_at(outline, index)->text;
    for (size_t length = 0; *(words += strspn(words, " ")); words += length) {
        length = strcspn(words, " ");
        if (length == (size_t)token.length && strncmp(words, token.start, length) == 0)
            return true;
    }
    return false;
}

bool same_word(const Outline *outline, int a, int b)
{
    return tokens_equal(token_at(outline, a)->text, token_at(outline, b)->text);
}

ShortText word_at(const Outline *outline, int index)
{
    Token token = token_at(outline, index)->text;
    return short_text("%.*s", token.length, token.start);
}

ShortText qualified_name(const Outline *outline, int owner, const char *scope, int name)
{
    return short_text("%s%s%s", word_at(outline, owner).text, owner == NONE ? "" : scope,
                      word_at(outline, name).text);
}

bool name_has(const Outline *outline, int index, const char *parts)
{
    ShortText name = word_at(outline, index);
    for (size_t length = 0; *(parts += strspn(parts, " ")); parts += length) {
        length = strcspn(parts, " ");
        for (const char *at = name.text; *at; at++) {
            /* A short part must start a word, or "ai" would be found in "main". "win" and "won"
             * need not, for the sake of `checkwin` and `haswon`. */
            bool starts = at == name.text || !isalpha(at[-1]) || (isupper(*at) && islower(at[-1]));
            if (strncasecmp(at, parts, length) == 0 && (starts || length > 3 || *parts == 'w'))
                return true;
        }
    }
    return false;
}

bool is_name(const Outline *outline, int index)
{
    return token_is_name(token_at(outline, index)->text);
}

bool is_assignment(const Outline *outline, int index)
{
    const char *at = token_at(outline, index)->text.start;
    return *at == '=' && at[1] != '=' && at[1] != '>' && !strchr("=!<>", at[-1]);
}

/* The source's code has one quote for each string, so a string is read from its text. Only short
 * ones matter, so an escaped quote may cut it short. */
static Token token_in_text(const SourceFile *source, Token token)
{
    const char *start = source->text + (token.start - source->code);
    const char *close = *token.start == '"' ? strchr(start + 1, *start) : NULL;
    return (Token){start, close ? (int)(close + 1 - start) : token.length};
}

static bool read_tokens(Outline *outline, const SourceFile *source, Error *error)
{
    int open[DEEPEST] = {NONE};
    int depth = 0;
    const char *done = source->code;
    for (Token next = token_first(done); next.length && outline->tokens.count < MOST_TOKENS;
         next = token_next(next)) {
        OutlineToken token = {token_in_text(source, next), NONE, open[depth], NONE, 0, false};
        const char *line = memrchr(done, '\n', (size_t)(next.start - done));
        token.starts_line = line || done == source->code;
        token.indent = line ? (int)(next.start - line) - 1 : 0;
        int index = (int)outline->tokens.count;
        if (strchr(")]}", *token.text.start) && depth > 0) {
            token.partner = open[depth--];
            token.parent = open[depth];
            outline->tokens.items[token.partner].partner = index;
        } else if (strchr("([{", *token.text.start) && depth + 1 < DEEPEST) {
            open[++depth] = index;
        }
        if (!LIST_ADD(&outline->tokens, token, error))
            return false;
        done = next.start + next.length;
    }
    return true;
}

int skip_brackets(const Outline *outline, int index)
{
    return MAX(index, token_at(outline, index)->partner) + 1;
}

int statement_end(const Outline *outline, int index)
{
    int end = skip_brackets(outline, index);
    while (token_at(outline, end)->text.length && !is_word(outline, end, "; ) ] }") &&
           (!token_at(outline, end)->starts_line || is_word(outline, end - 1, "= > & | ? : + .") ||
            is_word(outline, end, "& | ? : + . {")))
        end = skip_brackets(outline, end);
    return end;
}

static int indented_block_end(const Outline *outline, int header)
{
    while (!token_at(outline, header)->starts_line)
        header--;
    int end = header + 1;
    while (token_at(outline, end)->text.length &&
           (!token_at(outline, end)->starts_line ||
            token_at(outline, end)->indent > token_at(outline, header)->indent))
        end = skip_brackets(outline, end);
    return end;
}

/* Returns the brace that opens a body, past such things as `const`, `throws` or a type. */
static int body_after(const Outline *outline, int index)
{
    enum { LONGEST_GAP = 24 };
    for (int at = index, gap = 0; gap < LONGEST_GAP; at = skip_brackets(outline, at), gap++) {
        bool is_type = is_word(outline, at - 1, ": | <"); /* as in `f(): { mark: string } {` */
        if ((is_word(outline, at, "{") && !is_type) ||
            strncmp(token_at(outline, at)->text.start, "=>", 2) == 0)
            return at;
        bool follows = at > index || is_word(outline, at, ": const throws noexcept override");
        if (!follows || is_word(outline, at, "; ) } ="))
            break;
    }
    return NONE;
}

/* Knows `def f(a):`, `T f(T a) {`, `f = function (a) {`, `f: (a) => ...` and `f = a => ...`. */
static bool read_function(const Outline *outline, int name, Function *function)
{
    int open = name + 1;
    if (outline->indented) {
        *function =
            (Function){.name = name, .parameters = open, .body = skip_brackets(outline, open)};
        function->end = is_word(outline, name - 1, "def") ? indented_block_end(outline, name) : 0;
        return function->end;
    }
    bool assigned = is_assignment(outline, open) || is_word(outline, open, ":");
    if (is_word(outline, name, "if for while switch catch function return synchronized try") ||
        (!assigned && is_word(outline, name - 1, "new . , ?")))
        return false;
    open += assigned;
    while (assigned && (is_word(outline, open, "async function") ||
                        (is_word(outline, open - 1, "function") && is_name(outline, open))))
        open++;
    int body = body_after(outline, skip_brackets(outline, open));
    bool arrow = is_word(outline, body, "=");
    if (body == NONE || !(is_word(outline, open, "(") || (assigned && arrow && body == open + 1)))
        return false;
    body += 2 * arrow;
    int end =
        is_word(outline, body, "{") ? skip_brackets(outline, body) : statement_end(outline, body);
    *function = (Function){.name = name, .parameters = open, .body = body, .end = end};
    return true;
}

/* Returns the name of the class, or of the object in braces, that a token lies directly within. */
static int class_around(const Outline *outline, int index)
{
    if (outline->indented) {
        for (int at = index; at >= 0; at--)
            if (is_word(outline, at, "class") && indented_block_end(outline, at) > index)
                return at + 1;
        return NONE;
    }
    int brace = token_at(outline, index)->parent;
    if (!is_word(outline, brace, "{"))
        return NONE;
    if (is_assignment(outline, brace - 1) && is_name(outline, brace - 2))
        return brace - 2;
    for (int at = brace - 1; at >= 0 && !is_word(outline, at, "; { } )"); at--)
        if (is_word(outline, at, "class struct"))
            return at + 1 < brace ? at + 1 : skip_brackets(outline, brace);
    return NONE;
}

static int owner_of(const Outline *outline, int name)
{
    int enclosing = token_at(outline, name)->function;
    if (is_word(outline, name - 1, ":") && is_word(outline, name - 2, ":"))
        return name - 3;
    if (is_word(outline, name - 2, "prototype"))
        return name - 4;
    if (enclosing != NONE && is_word(outline, name - 2, "this self")) {
        const Function *function = &outline->functions.items[enclosing];
        return function->owner == NONE ? function->name : function->owner;
    }
    return class_around(outline, name);
}

const Variable *variable_named(const Outline *outline, int index)
{
    FOR_EACH (variable, &outline->variables)
        if (same_word(outline, variable->name, index))
            return variable;
    return NULL;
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
    if (keyword || (outline->indented && token->starts_line))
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

bool outline_read(Outline *outline, const SourceFile *source, const Language *language,
                  Error *error)
{
    *outline = (Outline){.syntax = language->program, .indented = language->syntax.indented};
    bool ok = read_tokens(outline, source, error);
    int count = (int)outline->tokens.count;
    for (int i = 0; ok && i < count; i++) {
        Function function;
        if (!is_name(outline, i) || !read_function(outline, i, &function))
            continue;
        function.owner = owner_of(outline, i);
        for (int inner = function.parameters; inner < MIN(function.end, count); inner++)
            outline->tokens.items[inner].function = (int)outline->functions.count;
        ok = LIST_ADD(&outline->functions, function, error);
    }
    for (int i = 0; ok && i < count; i++) {
        bool is_function = false;
        FOR_EACH (function, &outline->functions)
            is_function |= function->name == i;
        if (is_name(outline, i) && !is_function && declares_variable(outline, i) &&
            !variable_named(outline, i))
            ok = LIST_ADD(&outline->variables, ((Variable){i, owner_of(outline, i)}), error);
    }
    return ok;
}

void outline_free(Outline *outline)
{
    free(outline->tokens.items);
    free(outline->functions.items);
    free(outline->variables.items);
}

void outline_reach(Outline *outline, int start, int end)
{
    for (int at = start; at < end; at++) {
        FOR_EACH (function, &outline->functions) {
            if (!function->reached && same_word(outline, at, function->name) &&
                (at == function->name || is_word(outline, at + 1, "( ) ,"))) {
                function->reached = true;
                outline_reach(outline, function->body, function->end);
            }
        }
    }
}

void outline_reach_only(Outline *outline, const Function *function)
{
    FOR_EACH (other, &outline->functions)
        other->reached = other == function;
    if (function)
        outline_reach(outline, function->body, function->end);
}

int next_reached(const Outline *outline, int index)
{
    for (index++; (size_t)index < outline->tokens.count; index++) {
        int function = token_at(outline, index)->function;
        if (function != NONE && outline->functions.items[function].reached)
            return index;
    }
    return NONE;
}

bool reaches_word(const Outline *outline, const char *words)
{
    FOR_EACH_REACHED (at, outline)
        if (is_word(outline, at, words))
            return true;
    return false;
}

int find_word(const Outline *outline, int start, int end, const char *words)
{
    for (int at = start; at < end && (size_t)at < outline->tokens.count; at++)
        if (is_word(outline, at, words))
            return at;
    return NONE;
}

bool is_shared(const Outline *outline, int use)
{
    if (is_word(outline, use - 1, ". >"))
        return true;
    const Function *function = &outline->functions.items[token_at(outline, use)->function];
    bool global = find_word(outline, function->body, function->end, "global nonlocal") != NONE;
    for (int at = function->parameters; at < function->end; at++) {
        int parent = token_at(outline, at)->parent;
        bool declared =
            at < function->body || is_word(outline, at - 1, "let const var for") ||
            is_word(outline, parent - 1, "let const") ||
            (outline->indented
                 ? !global && (is_assignment(outline, at + 1) ||
                               (is_word(outline, at - 3, "for") && is_word(outline, at - 1, ",")))
                 : is_name(outline, at - 1) &&
                       !is_word(outline, at - 1, "return else of in case typeof and or not"));
        if (declared && same_word(outline, at, use) && !is_word(outline, at - 1, "."))
            return false;
    }
    return true;
}

int variable_use(const Outline *outline, const Variable *variable)
{
    FOR_EACH_REACHED (at, outline)
        if (at != variable->name && same_word(outline, at, variable->name) &&
            !is_assignment(outline, at + 1) && is_shared(outline, at))
            return at;
    return NONE;
}

bool game_fills(const Outline *outline, const Variable *variable)
{
    for (int at = 0; (size_t)at < outline->tokens.count; at++) {
        if (at == variable->name || !same_word(outline, at, variable->name))
            continue;
        int after = at + 1;
        while (is_word(outline, after, "["))
            after = skip_brackets(outline, after);
        if (next_reached(outline, at - 1) != at &&
            ((after > at + 1 && is_assignment(outline, after)) ||
             is_word(outline, at + 2, "append push push_back add remove splice")))
            return true;
    }
    return false;
}

bool variable_changes(const Outline *outline, const Variable *variable)
{
    int name = variable->name;
    if (is_word(outline, name - 1, "[") ||
        (!outline->indented && is_word(outline, name + 1, "; ,")))
        return true;
    for (int at = 0; (size_t)at < outline->tokens.count; at++) {
        const char *next = token_at(outline, at + 1)->text.start;
        bool stepped = (*next && strchr("+-*^", *next) && (next[1] == '=' || next[1] == *next)) ||
                       (is_word(outline, at - 1, "+ -") && same_word(outline, at - 1, at - 2));
        if (at != name && same_word(outline, at, name) &&
            (stepped || is_assignment(outline, at + 1)))
            return true;
    }
    return false;
}
