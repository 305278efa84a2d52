/* The tokens of an outline: reading them, linking each to its kin, and asking about them. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "harness/languages/outline.h"

static const OutlineToken no_token = {{"", 0}, NONE, NONE, NONE, NONE, NONE,  NONE,
                                      NONE,    NONE, NONE, 0,    0,    false, false};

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

int line_at(const Outline *outline, int index)
{
    return token_at(outline, index)->line;
}

bool is_reached(const Outline *outline, int index)
{
    int function = token_at(outline, index)->function;
    return function != NONE && outline->functions.items[function].reached;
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

bool is_string(const Outline *outline, int index)
{
    Token token = token_at(outline, index)->text;
    return token.length > 1 && strchr("\"'`", *token.start);
}

bool is_assignment(const Outline *outline, int index)
{
    const char *at = token_at(outline, index)->text.start;
    return index > 0 && *at == '=' && at[1] != '=' && at[1] != '>' && !strchr("=!<>", at[-1]);
}

int find_word(const Outline *outline, int start, int end, const char *words)
{
    for (int at = start; at < end && (size_t)at < outline->tokens.count; at++)
        if (is_word(outline, at, words))
            return at;
    return NONE;
}

/* A block that is never closed runs to the end, so that its functions are found and compiled. */
int skip_brackets(const Outline *outline, int index)
{
    const OutlineToken *token = token_at(outline, index);
    if (token->partner == NONE && token->text.length && *token->text.start == '{')
        return (int)outline->tokens.count;
    return MAX(index, token->partner) + 1;
}

int statement_end(const Outline *outline, int index)
{
    return MAX(token_at(outline, index)->end, index + 1);
}

Function *function_named(const Outline *outline, int index)
{
    int number = token_at(outline, token_at(outline, index)->first)->named;
    return number == NONE ? NULL : &outline->functions.items[number];
}

Function *next_namesake(const Outline *outline, const Function *function)
{
    return function->namesake == NONE ? NULL : &outline->functions.items[function->namesake];
}

const Variable *variable_named(const Outline *outline, int index)
{
    int number = token_at(outline, token_at(outline, index)->first)->variable;
    return number == NONE ? NULL : &outline->variables.items[number];
}

/* The source's code has one quote for each string, so a string is read from its text. Only short
 * ones matter, so an escaped quote may cut it short. */
static Token token_in_text(const SourceFile *source, Token token)
{
    const char *start = source->text + (token.start - source->code);
    const char *close = *token.start == '"' ? strchr(start + 1, *start) : NULL;
    return (Token){start, close ? (int)(close + 1 - start) : token.length};
}

static bool split(Outline *outline, Error *error)
{
    const char *code = outline->source->code;
    const char *done = code;
    int open = NONE;
    int indent = 0;
    int number = 1;
    for (Token next = token_first(code); next.length; next = token_next(next)) {
        OutlineToken token = no_token;
        const char *line = memrchr(done, '\n', (size_t)(next.start - done));
        token.text = token_in_text(outline->source, next);
        for (const char *at = done; at < next.start; at++)
            number += outline->source->text[at - code] == '\n';
        token.line = number;
        token.starts_line = line || done == code;
        token.indent = indent =
            token.starts_line ? (int)(next.start - (line ? line + 1 : code)) : indent;
        int index = (int)outline->tokens.count;
        const char *pair = strchr(")(][}{", *next.start);
        bool closes = strchr(")]}", *next.start);
        outline->is_unbalanced |= closes && *token_at(outline, open)->text.start != pair[1];
        if (closes && open != NONE) {
            token.partner = open;
            outline->tokens.items[open].partner = index;
            open = outline->tokens.items[open].parent;
        }
        token.parent = open;
        open = strchr("([{", *next.start) ? index : open;
        if (!LIST_ADD(&outline->tokens, token, error))
            return false;
        done = next.start + next.length;
    }
    outline->is_unbalanced |= open != NONE;
    return true;
}

static bool ends_statement(const Outline *outline, int at)
{
    return !token_at(outline, at)->text.length || is_word(outline, at, "; ) ] }") ||
           (token_at(outline, at)->starts_line && !is_word(outline, at - 1, "= > & | ? : + .") &&
            !is_word(outline, at, "& | ? : + . {"));
}

static void find_statement_ends(Outline *outline)
{
    for (int at = (int)outline->tokens.count; at-- > 0;) {
        int next = skip_brackets(outline, at);
        outline->tokens.items[at].end =
            ends_statement(outline, next) ? next : token_at(outline, next)->end;
    }
}

/* A hash table, by Fowler, Noll and Vo's function, holds one more than the number of the latest
 * token with each text. */
static bool link_same_words(Outline *outline, Error *error)
{
    size_t size = 2 * outline->tokens.count + 1;
    int *latest = allocate(size, sizeof *latest, error);
    for (int at = 0; latest && (size_t)at < outline->tokens.count; at++) {
        OutlineToken *token = &outline->tokens.items[at];
        uint32_t hash = 2166136261U;
        for (int i = 0; i < token->text.length; i++)
            hash = (hash ^ (unsigned char)token->text.start[i]) * 16777619U;
        size_t slot = hash % size;
        while (latest[slot] && !same_word(outline, latest[slot] - 1, at))
            slot = (slot + 1) % size;
        token->first = latest[slot] ? token_at(outline, latest[slot] - 1)->first : at;
        if (latest[slot])
            outline->tokens.items[latest[slot] - 1].again = at;
        latest[slot] = at + 1;
    }
    bool ok = latest;
    free(latest);
    return ok;
}

bool outline_read_tokens(Outline *outline, Error *error)
{
    if (!split(outline, error))
        return false;
    find_statement_ends(outline);
    return link_same_words(outline, error);
}
