#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/list.h"
#include "core/base/text.h"
#include "embedded/harness.h"
#include "harness/languages/languages.h"
#include "harness/process/pty.h"

/* These packages are imported for a file that seems to use them. Go refuses an unused import, and
 * `list.Len` may belong to a variable, so the adaptation also uses one member of each. */
static const char *const packages[] = {"bufio.NewReader",
                                       "bytes.Equal",
                                       "cmp.Less[int]",
                                       "container/heap.Init",
                                       "container/list.New",
                                       "errors.New",
                                       "fmt.Sprint",
                                       "maps.Clone[map[int]int]",
                                       "math.Abs",
                                       "math/big.NewInt",
                                       "math/bits.Len",
                                       "math/rand.Int",
                                       "os.Exit",
                                       "reflect.DeepEqual",
                                       "regexp.Compile",
                                       "slices.Max[[]int]",
                                       "sort.Ints",
                                       "strconv.Itoa",
                                       "strings.Join",
                                       "sync.NewCond",
                                       "time.Now",
                                       "unicode.IsUpper"};

static bool needs_import(const SourceFile *source, const char *name)
{
    const char *body = NULL; /* The imports come before this. */
    bool is_used = false;
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        const char *after = token.start + token.length;
        is_used |= token_is(token, name) && *after == '.' && isupper((unsigned char)after[1]);
        if (!body && (token_is(token, "func") || token_is(token, "var") ||
                      token_is(token, "const") || token_is(token, "type")))
            body = source->text + (token.start - source->code);
    }
    ShortText quoted = short_text("%s\"", name);
    for (const char *at = source->text; body && (at = strstr(at + 1, quoted.text)) && at < body;)
        is_used &= !strchr("\"/", at[-1]);
    return is_used;
}

/* A call such as max(1, 2) is a constant, which no function of ours can be. So if every argument is
 * a plain number, the call is cut down to the argument that it would return. */
static void fold_constant(SourceFile *source, Token name)
{
    Token best = {"", 0};
    uint64_t extreme = 0;
    Token token = token_next(name);
    for (; token_is(token, best.length ? "," : "("); token = token_next(token)) {
        token = token_next(token);
        const char *end = token.start;
        uint64_t number = 0;
        if (!text_read_number(&end, &number) || end != token.start + token.length ||
            (*token.start == '0' && token.length > 1))
            return;
        if (!best.length || (number > extreme) == token_is(name, "max")) {
            best = token;
            extreme = number;
        }
    }
    if (best.length && token_is(token, ")")) {
        char *start = source_erase(source, name, token);
        memcpy(start + (best.start - name.start), best.start, (size_t)best.length);
    }
}

/* Go has had min and max built in since 1.21. For an older one, this returns whether the file needs
 * the function to be supplied. */
static bool prepare_extreme(SourceFile *source, const char *name)
{
    Token before = {"", 0};
    for (Token token = token_first(source->code); token.length;
         token = token_next(token_closing(token))) {
        if (token_is(token, name) &&
            (token_is(before, "func") || token_is(before, "var") || token_is(before, "const")))
            return false; /* The file defines its own. */
        before = token;
    }
    bool called = false;
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        if (token_is(token, name) && token_is(token_next(token), "(") && !token_is(before, ".")) {
            called = true;
            if (!strstr(source->code, short_text("%s := func", name).text))
                fold_constant(source, token);
        }
        before = token;
    }
    return called;
}

static void supply_extreme(const char *name, char beats, FILE *out)
{
    fprintf(out,
            "func %s[T everyplyOrdered](best T, rest ...T) T { for _, next := range rest "
            "{ if next %c best { best = next } }; return best }\n",
            name, beats);
}

static void adapt(SourceFile *source, Version version, FILE *out)
{
    bool needs_min = version < VERSION(1, 21) && prepare_extreme(source, "min");
    bool needs_max = version < VERSION(1, 21) && prepare_extreme(source, "max");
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
        const char *path = packages[i];
        const char *member = strchr(path, '/') ? strchr(path, '/') + 1 : path;
        if (needs_import(source, short_text("%.*s", (int)strcspn(member, "."), member).text)) {
            fprintf(out, "import \"%.*s\"; ", (int)strcspn(path, "."), path);
            TEXT_APPEND(uses, "var _ = %s\n", member);
        }
    }
    fprintf(out, "/*line :1:1*/%s\n//line " END_MARK ":1\n%s", source->text, uses);
    if (needs_min)
        supply_extreme("min", '<', out);
    if (needs_max)
        supply_extreme("max", '>', out);
}

/* Go must build for this machine, whatever the user has set for other work. GOPATH is a list, so
 * it cannot name a folder whose path has a colon; nothing is ever read from it or put in it. */
#define GO_DEFAULTS                                                                                \
    "GOENV=off", "GOOS=", "GOARCH=", "GOAMD64=", "GOARM64=", "GOFLAGS=", "GOEXPERIMENT=",          \
        "GO111MODULE=", "GOPATH=/nonexistent", "GOPROXY=off", "GOTOOLCHAIN=local", "GOWORK=off"

/* Go refuses to work without a cache, and with a new one it compiles its standard library again.
 * So it keeps its usual one, if that can be written or made. */
static const char *choose_cache(void)
{
    static const char *const places[][2] = {
        {"GOCACHE", ""}, {"XDG_CACHE_HOME", "/go-build"}, {"HOME", "/.cache/go-build"}};
    char path[PATH_MAX] = "";
    for (size_t i = 0; !*path && i < LENGTH(places); i++) {
        const char *folder = getenv(places[i][0]);
        if (folder && *folder)
            TEXT_SET(path, "%s%s", folder, places[i][1]);
    }
    while (*path == '/' && access(path, F_OK) != 0 && errno == ENOENT)
        *strrchr(path, '/') = '\0';
    return *path == '/' && access(path, W_OK | X_OK) == 0 ? NULL : "GOCACHE={scratch}/cache";
}

static const Toolchain toolchain = {.package = "golang-go",
                                    .native = true,
                                    .control_name = "control.go",
                                    .control_text = "package main\nfunc main() {}\n",
                                    .compile_control = {"go", "build", "control.go"}};

static const Replacement replacements[] = {
    {"time.Sleep(", "func(time.Duration) {}("},
    {"time.Now().U", "time.Unix(everyplyRand.Int63n(1<<32), 0).U"},
    {0}};

/* Each file of a whole program gets imports after its package clause, and seeds the generator. */
static void seed_generator(SourceFile *source, Version version, FILE *out)
{
    (void)version;
    Token name = token_next(token_first(source->code));
    int clause = (int)(name.start - source->code) + name.length;
    fprintf(
        out,
        "%.*s; import (everyplyOS \"os\"; everyplyRand \"math/rand\"; everyplyText \"strconv\")%s\n"
        "func init() { seed, _ := everyplyText.ParseInt(everyplyOS.Getenv(\"EVERYPLY_SEED\"), 10, "
        "64); everyplyRand.Seed(seed) }\n",
        clause, source->text, source->text + clause);
}

static const Language console = {
    .toolchain = &toolchain,
    .replacements = replacements,
    .adapt = seed_generator,
    .variables = {GO_DEFAULTS, "GOTMPDIR={scratch}", "?GOMODCACHE={home}/go/pkg/mod",
                  "GOMAXPROCS=2", "GODEBUG=randseednop=0"},
    .choose_variable = choose_cache,
    .compile = {"go", "build", "-o", "{scratch}/game", "{file}", "{sources}"},
    .run = {STARTER, "{scratch}/game"}};

const Language language_go = {
    .name = "Go",
    .extensions = {".go"},
    .toolchain = &toolchain,
    .syntax = {.keyword = "func",
               .assigned = true,
               .raw_backticks = true,
               .receivers = true,
               .bracket_generics = true,
               .bare_results = true},
    .project = {.path_words = "import",
                .endings = {""},
                .imports_folders = true,
                .inherited = {"go.mod", "go.sum"},
                .links = LINKS_FOLDER,
                .has_main_function = true,
                .input_signs = {"Scan", "Stdin"}},
    .around_class = {"new(", ")."},
    .call = "package main\nfunc main() { everyplyServe({callee}) }\n",
    .adapt = adapt,
    .adapts_to_version = true,
    .version_command = {"go", "version"},
    .usual_version = VERSION(1, 23),
    .lacks = {{"provides package github.com/emirpasic/gods", .library = "gods"},
              {"package cmp is not in|package maps is not in|package slices is not in",
               SINCE(1, 21)},
              {"undefined: clear|m[ia][nx](*) * constant", SINCE(1, 21)},
              {"cannot range over *type int)|cannot range over *int constant)", SINCE(1, 22)},
              {"package math/rand/v2 is not in", SINCE(1, 22)},
              {"package unique is not in|package iter is not in", SINCE(1, 23)},
              {"undefined: maps.|undefined: slices.", SINCE(1, 23)}},
    .unseeded = "\"math/rand/v2\"|\"crypto/rand\"|\"hash/maphash\"|Seed(*time.|NewSource(*time.",
    .files = {{"driver.go", embedded_driver_go}},
    .variables = {GO_DEFAULTS, "GOTMPDIR={scratch}", "GOMEMLIMIT={heap}MiB",
                  "GODEBUG=randseednop=0" /* From Go 1.24 on, rand.Seed needs this. */},
    .choose_variable = choose_cache,
    .compile = {"go", "build", "-o", "solution", "driver.go", "everyply_solution.go",
                "everyply_call.go"},
    .run = {"{scratch}/solution", "{mode}", "{argument} {answer}"},
    .console = &console,
    .last_words = "fatal error:",
    .timer = "Go's time.Now",
};
