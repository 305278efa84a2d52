#include <ctype.h>
#include <string.h>

#include "core/base/list.h"
#include "core/base/text.h"
#include "harness/languages/source.h"

/* Turns the text from one token to the end of another into spaces, and returns where it starts. */
static char *erase(SourceFile *source, Token first, Token last)
{
    char *start = source->text + (first.start - source->code);
    for (char *at = start; at < start + (last.start - first.start) + last.length; at++)
        if (*at != '\n')
            *at = ' ';
    return start;
}

/* A member of each package is named as well, since Go refuses an import that is not used, and what
 * looked like a use may be a variable's. */
static const struct {
    const char *path, *member;
} go_packages[] = {
    {"bufio", "NewReader"},     {"bytes", "Equal"},        {"cmp", "Less[int]"},
    {"container/heap", "Init"}, {"container/list", "New"}, {"errors", "New"},
    {"fmt", "Sprint"},          {"math", "Abs"},           {"math/big", "NewInt"},
    {"math/bits", "Len"},       {"math/rand", "Int"},      {"os", "Exit"},
    {"reflect", "DeepEqual"},   {"regexp", "Compile"},     {"slices", "Max[[]int]"},
    {"sort", "Ints"},           {"strconv", "Itoa"},       {"strings", "Join"},
    {"sync", "NewCond"},        {"time", "Now"},           {"unicode", "IsUpper"},
};

static bool go_imports(const SourceFile *source, const char *name)
{
    Token token = token_first(source->code);
    while (token.length && !token_is(token, "func") && !token_is(token, "var") &&
           !token_is(token, "const") && !token_is(token, "type"))
        token = token_next(token);
    size_t header = (size_t)(token.start - source->code);
    ShortText quoted = short_text("%s\"", name);
    for (const char *at = source->text; (at = strstr(at + 1, quoted.text));)
        if (at < source->text + header && strchr("\"/", at[-1]))
            return true;
    return false;
}

static bool go_lacks(const SourceFile *source, const char *name)
{
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        const char *after = token.start + token.length;
        if (token_is(token, name) && *after == '.' && isupper((unsigned char)after[1]))
            return !go_imports(source, name);
    }
    return false;
}

/* LeetCode's Go has min and max built in, which came with Go 1.21. */
static void supply_go_extreme(const SourceFile *source, const char *name, char beats, FILE *out)
{
    bool called = false;
    int depth = 0;
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        depth += token_is(token, "{") - token_is(token, "}");
        if (depth == 0 && token_is(token, name))
            return; /* the file has its own */
        called |= token_is(token, name) && token_is(token_next(token), "(");
    }
    if (called)
        fprintf(out,
                "func %s[T everyplyOrdered](best T, rest ...T) T { for _, next := range rest "
                "{ if next %c best { best = next } }; return best }\n",
                name, beats);
}

void adapt_go(SourceFile *source, const char *entry, FILE *out)
{
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        Token next = token_next(token);
        if (token_is(token, "package"))
            (void)erase(source, token, token_is(token_next(next), ";") ? token_next(next) : next);
        if (token_is(token, "func") && token_is(next, "main"))
            *erase(source, next, next) = '_';
    }
    char uses[1024] = "";
    fputs("package main; ", out);
    for (size_t i = 0; i < LENGTH(go_packages); i++) {
        const char *path = go_packages[i].path;
        const char *name = strchr(path, '/') ? strchr(path, '/') + 1 : path;
        if (go_lacks(source, name)) {
            fprintf(out, "import \"%s\"; ", path);
            TEXT_APPEND(uses, "var _ = %s.%s\n", name, go_packages[i].member);
        }
    }
    fprintf(out, "/*line :1:1*/%s\n%sfunc main() { everyplyServe(%s) }\n", source->text, uses,
            entry);
    supply_go_extreme(source, "min", '<', out);
    supply_go_extreme(source, "max", '>', out);
}

/* A public class would have to be in a file of its own name, and a package in a folder. */
void adapt_java(SourceFile *source, const char *entry, FILE *out)
{
    (void)entry;
    int depth = 0;
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        depth += token_is(token, "{") - token_is(token, "}");
        Token last = token;
        while (token_is(token, "package") && last.length && !token_is(last, ";"))
            last = token_next(last);
        if (depth == 0 && (token_is(token, "public") || token_is(token, "package")))
            (void)erase(source, token, last);
    }
    fprintf(out,
            "import java.io.*; import java.math.*; import java.util.*; "
            "import java.util.concurrent.*; import java.util.function.*; "
            "import java.util.concurrent.atomic.*; import java.util.regex.*; "
            "import java.util.stream.*; %s",
            source->text);
}
