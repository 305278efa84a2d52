#include <ctype.h>
#include <string.h>

#include "core/base/list.h"
#include "core/base/text.h"
#include "embedded/harness.h"
#include "harness/languages/languages.h"

/* These packages are imported for a file that seems to use them. Go refuses an unused import, and
 * `list.Len` may belong to a variable, so the adaptation also uses one member of each. */
static const struct {
    const char *path, *member;
} packages[] = {
    {"bufio", "NewReader"},     {"bytes", "Equal"},        {"cmp", "Less[int]"},
    {"container/heap", "Init"}, {"container/list", "New"}, {"errors", "New"},
    {"fmt", "Sprint"},          {"math", "Abs"},           {"math/big", "NewInt"},
    {"math/bits", "Len"},       {"math/rand", "Int"},      {"os", "Exit"},
    {"reflect", "DeepEqual"},   {"regexp", "Compile"},     {"slices", "Max[[]int]"},
    {"sort", "Ints"},           {"strconv", "Itoa"},       {"strings", "Join"},
    {"sync", "NewCond"},        {"time", "Now"},           {"unicode", "IsUpper"},
};

static bool is_imported(const SourceFile *source, const char *name)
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

static bool needs_import(const SourceFile *source, const char *name)
{
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        const char *after = token.start + token.length;
        if (token_is(token, name) && *after == '.' && isupper((unsigned char)after[1]))
            return !is_imported(source, name);
    }
    return false;
}

/* LeetCode's Go has min and max built in, which came with Go 1.21. */
static void supply_extreme(const SourceFile *source, const char *name, char beats, FILE *out)
{
    bool called = false;
    int depth = 0;
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        depth += token_is(token, "{") - token_is(token, "}");
        if (depth == 0 && token_is(token, name))
            return; /* The file defines its own. */
        called |= token_is(token, name) && token_is(token_next(token), "(");
    }
    if (called)
        fprintf(out,
                "func %s[T everyplyOrdered](best T, rest ...T) T { for _, next := range rest "
                "{ if next %c best { best = next } }; return best }\n",
                name, beats);
}

static void adapt(SourceFile *source, const char *entry, FILE *out)
{
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        Token next = token_next(token);
        if (token_is(token, "package"))
            (void)source_erase(source, token,
                               token_is(token_next(next), ";") ? token_next(next) : next);
        if (token_is(token, "func") && token_is(next, "main"))
            *source_erase(source, next, next) = '_';
    }
    char uses[1024] = "";
    fputs("package main; ", out);
    for (size_t i = 0; i < LENGTH(packages); i++) {
        const char *path = packages[i].path;
        const char *name = strchr(path, '/') ? strchr(path, '/') + 1 : path;
        if (needs_import(source, name)) {
            fprintf(out, "import \"%s\"; ", path);
            TEXT_APPEND(uses, "var _ = %s.%s\n", name, packages[i].member);
        }
    }
    fprintf(out, "/*line :1:1*/%s\n%sfunc main() { everyplyServe(%s) }\n", source->text, uses,
            entry);
    supply_extreme(source, "min", '<', out);
    supply_extreme(source, "max", '>', out);
}

/* Go must build for this machine, whatever the user has set for other work. GOPATH is a list, so
 * it cannot name a folder whose path has a colon; nothing is ever read from it or put in it. */
#define GO_DEFAULTS                                                                                \
    "GOENV=off", "GOOS=", "GOARCH=", "GOAMD64=", "GOARM64=", "GOFLAGS=", "GOEXPERIMENT=",          \
        "GO111MODULE=", "GOPATH=/nonexistent", "GOPROXY=off", "GOTOOLCHAIN=local", "GOWORK=off"

static const Toolchain toolchain = {.package = "golang-go",
                                    .native = true,
                                    .control_name = "control.go",
                                    .control_text = "package main\nfunc main() {}\n",
                                    .compile_control = {"go", "build", "control.go"}};

const Language language_go = {
    .name = "Go",
    .extensions = {".go"},
    .toolchain = &toolchain,
    .adapt = adapt,
    .files = {{"driver.go", embedded_driver_go}},
    .variables = {GO_DEFAULTS, "GOTMPDIR={scratch}", "GOMEMLIMIT={heap}MiB",
                  "GODEBUG=randseednop=0" /* From Go 1.24 on, rand.Seed needs this. */},
    .cache_variable = "GOCACHE",
    .cache_folder = "go-build",
    .compile = {"go", "build", "-o", "solution", "driver.go", "everyply_solution.go"},
    .run = {"./solution", "{mode}", "{argument} {answer}", "{problem}"},
    .last_words = "fatal error:",
    .timer = "Go's time.Now",
};
