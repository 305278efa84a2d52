#include <string.h>

#include "core/base/text.h"
#include "embedded/harness.h"
#include "harness/languages/languages.h"
#include "harness/process/pty.h"

static bool defines(const SourceFile *source, Token name)
{
    static const char *const keywords[] = {"mod",  "const", "static", "fn",
                                           "enum", "type",  "struct", NULL};
    for (Token token = token_first(source->code); token.length;
         token = token_next(token_closing(token)))
        for (const char *const *keyword = keywords; *keyword; keyword++)
            if (token_is(token, *keyword) && tokens_equal(token_next(token), name))
                return true;
    return false;
}

/* Tells whether a token starts a path from the crate's root to something that the file defines. */
static bool starts_own_path(const SourceFile *source, Token token)
{
    const char *rest = token.start;
    return text_skip(&rest, "crate::") && defines(source, token_first(rest));
}

/* The driver includes the file in a module, where these cannot stand: the crate's own attributes
 * and comments, and an import of Solution from elsewhere in the author's crate. A path from the
 * root to the file's own names must go through that module. */
static void adapt(SourceFile *source, Version version, FILE *out)
{
    (void)version;
    for (Token token = token_first(source->code); token.length;
         token = token_next(token_closing(token))) {
        Token next = token_next(token);
        if (token_is(token, "#") && token_is(next, "!"))
            (void)source_erase(source, token, token_closing(token_next(next)));
        if (token_is(token, "use") && (token_is(next, "crate") || token_is(next, "super")) &&
            !starts_own_path(source, next)) {
            while (next.length && !token_is(next, ";"))
                next = token_next(next);
            (void)source_erase(source, token, next);
        }
    }
    for (char *line = source->text; *line; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\n");
        if (strncmp(line, "//!", 3) == 0 || strncmp(line, "/*!", 3) == 0)
            line[2] = ' ';
    }
    const char *rest = source->text;
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        if (starts_own_path(source, token)) {
            const char *end = source->text + (token.start - source->code) + token.length;
            fprintf(out, "%.*s::solution", (int)(end - rest), rest);
            rest = end;
        }
    }
    fputs(rest, out);
}

static const Toolchain toolchain = {.package = "rustc",
                                    .native = true,
                                    .control_name = "control.rs",
                                    .control_text = "fn main() {}\n",
                                    .compile_control = {"rustc", "--edition=2021", "control.rs"}};

#define LINK_SEEDED "-Clink-arg={scratch}/seeded.c"
#define WRAP_SYSCALL "-Clink-arg=-Wl,--wrap=syscall,--export-dynamic-symbol=getrandom"

/* Cargo builds from the crates that it has fetched before, and runs their build scripts. A program
 * is built as `cargo run` would build it, so an overflow is a panic. */
static const Language cargo = {
    .toolchain = &(const Toolchain){.package = "cargo",
                                    .native = true,
                                    .control_name = "control.rs",
                                    .control_text = "fn main() {}\n",
                                    .compile_control = {"rustc", "control.rs"}},
    .files = {{"seeded.c", embedded_seeded_c}},
    .variables = {"?CARGO_HOME={home}/.cargo", "?RUSTUP_HOME={home}/.rustup",
                  ("CARGO_ENCODED_RUSTFLAGS=--cap-lints=allow\x1F" LINK_SEEDED
                   "\x1F" WRAP_SYSCALL)},
    .runs_users_code = true,
    .compile =
        {"sh", "-c",
         "cargo build --quiet --offline --message-format=short --target-dir \"$0\" && "
         "find \"$0/debug\" -maxdepth 1 -type f -perm -u+x -exec cp {} \"$0/game\" ';' -quit",
         "{scratch}"},
    .run = {STARTER_WITHOUT_SLEEP, "{scratch}/game"}};

static const Language console = {
    .toolchain = &toolchain,
    .managed = &cargo,
    .manifest = "Cargo.toml",
    .files = {{"seeded.c", embedded_seeded_c}},
    .variables = {"RUSTUP_AUTO_INSTALL=0"},
    .compile = {"rustc", RUST_EDITION, "--cap-lints=allow", "--error-format=short",
                "--crate-name=game", LINK_SEEDED, WRAP_SYSCALL, "-o", "{scratch}/game", "{file}"},
    .run = {STARTER_WITHOUT_SLEEP, "{scratch}/game"}};

const Language language_rust = {
    .name = "Rust",
    .extensions = {".rs"},
    .toolchain = &toolchain,
    .syntax = {.keyword = "fn", .lifetimes = true},
    .project = {.name_words = "mod",
                .endings = {".rs", "/mod.rs"},
                .has_main_function = true,
                .input_signs = {"stdin", "read_line", "read!", "event::read"}},
    .around_class = {"", "::"},
    .call = "pub fn everyply_main() { crate::everyply::serve({callee}) }\n",
    .adapt = adapt,
    .version_command = {"rustc", "--version"},
    .lacks = {{"unresolved import `rand|module `rand`|crate `rand`", .library = "the rand crate"},
              {"unresolved import `regex|module `regex`|crate `regex`",
               .library = "the regex crate"},
              {"import `itertools|module `itertools`|crate `itertools`",
               .library = "the itertools crate"},
              {"`let...else`", SINCE(1, 65)},
              {"is_some_with|`is_some_and`", SINCE(1, 70)},
              {"`is_none_or`", SINCE(1, 82)},
              {"`is_multiple_of`", SINCE(1, 87)},
              {"E0658", SINCE(1, 88)} /* A newer library function is named as unstable. */},
    .unseeded = "rand::|fastrand::|getrandom|RandomState|SystemTime",
    .files = {{"driver.rs", embedded_driver_rs}},
    .compile = {"rustc", RUST_EDITION, PLAIN_EXTERN, "-O", "-Cstrip=debuginfo", "--cap-lints=allow",
                "--error-format=short", "--cfg={argument}", "-o", "solution", "driver.rs"},
    .run = {"{scratch}/solution", "{mode}"},
    .console = &console,
    .last_words = "fatal runtime error:",
    .timer = "Rust's Instant",
};
