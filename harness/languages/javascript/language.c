/* JavaScript and TypeScript differ only in name: esbuild removes types without checking them. */
#include "embedded/harness.h"
#include "harness/languages/languages.h"
#include "harness/process/pty.h"

static const Toolchain toolchain = {.package = "nodejs",
                                    .control_name = "control.js",
                                    .control_text = "\n",
                                    .compile_control = {"node", "control.js"}};

/* Reading extra certificates would double the time of each game. */
static const Language console = {
    .toolchain = &toolchain,
    .files = {{"game.cjs", embedded_game_js}, {"random.cjs", embedded_random_js}},
    .variables = {"NODE_EXTRA_CA_CERTS="},
    .compile = {"node", "{scratch}/game.cjs", "build", "{file}"},
    .run = {STARTER, "node", "--enable-source-maps", "--max-old-space-size={heap}",
            "{scratch}/game.cjs", "start", "{file}"}};

extern const ProgramSyntax javascript_program;

#define NODE_LANGUAGE                                                                              \
    .toolchain = &toolchain,                                                                       \
    .syntax = {.calls = &javascript_program,                                                       \
               .keyword = "function",                                                              \
               .bare_methods = true,                                                               \
               .assigned = true,                                                                   \
               .regex_literals = true},                                                            \
    .project = {.path_words = "import from require",                                               \
                .endings = {"", ".js", ".ts", ".jsx", ".tsx", ".mts", ".cts", ".json",             \
                            "/index.js", "/index.ts"},                                             \
                .inherited = {"node_modules", "package.json"},                                     \
                .main_sign = "require.main",                                                       \
                .input_signs = {"readline", "stdin", "'prompt", "\"prompt", "inquirer"}},          \
    .driver_finds = true, .version_command = {"node", "--version"},                                \
    .lacks = {{"ReferenceError: _ is not defined|Cannot find module 'lodash",                      \
               .library = "lodash"},                                                               \
              {"Queue is not defined|Cannot find module '@datastructures-js",                      \
               .library = "datastructures-js"},                                                    \
              {".at is not a", SINCE(16, 6)},                                                      \
              {"structuredClone is not", SINCE(17, 0)},                                            \
              {".findLast is not a", SINCE(18, 0)},                                                \
              {".toSorted is not a|.toReversed is not a|.toSpliced is not a|.with is not a",       \
               SINCE(20, 0)},                                                                      \
              {".groupBy is not a", SINCE(21, 0)},                                                 \
              {".isSu*setOf is not a|.intersection is not a|.union is not a", SINCE(22, 0)}},      \
    .unseeded = "crypto.|\"crypto\"|\"node:crypto\"|getRandomValues",                              \
    .variables = {"NODE_EXTRA_CA_CERTS="},                                                         \
    .files = {{"driver.cjs", embedded_driver_js},                                                  \
              {"esbuild.cjs", embedded_esbuild_js},                                                \
              {"random.cjs", embedded_random_js}},                                                 \
    .run = {"node",                                                                                \
            "--max-old-space-size={heap}",                                                         \
            "{scratch}/driver.cjs",                                                                \
            "{mode}",                                                                              \
            "{argument}",                                                                          \
            "{entry}",                                                                             \
            "{folder}"},                                                                           \
    .check = {"esbuild", "{file}", "--loader:.js=jsx", "--log-level=error",                        \
              "--outfile={scratch}/checked.js"},                                                   \
    .console = &console, .last_words = "FATAL ERROR:", .timer = "Node's process.hrtime"

const Language language_javascript = {
    .name = "JavaScript", .extensions = {".js", ".cjs", ".mjs", ".jsx"}, NODE_LANGUAGE};
const Language language_typescript = {
    .name = "TypeScript", .extensions = {".ts", ".tsx", ".cts", ".mts"}, NODE_LANGUAGE};
