#include "embedded/harness.h"
#include "harness/languages/javascript/commands.h"
#include "harness/process/pty.h"

const Toolchain node_toolchain = {.package = "nodejs",
                                  .control_name = "control.js",
                                  .control_text = "\n",
                                  .compile_control = {"node", "control.js"}};

/* Reading extra certificates would double the time of each game. */
const Language node_console = {
    .name = "JavaScript",
    .extensions = {".js"},
    .toolchain = &node_toolchain,
    .files = {{"game.cjs", embedded_game_js}, {"random.cjs", embedded_random_js}},
    .variables = {"NODE_EXTRA_CA_CERTS="},
    .compile = {"node", "{scratch}/game.cjs", "build", "{file}"},
    .run = {STARTER, "node", "--enable-source-maps", "--max-old-space-size={heap}",
            "{scratch}/game.cjs", "start", "{file}"}};

const Language language_javascript = {
    .name = "JavaScript",
    .extensions = {".js", ".cjs", ".mjs", ".jsx"},
    NODE_LANGUAGE("everyply_solution.js"),
};
