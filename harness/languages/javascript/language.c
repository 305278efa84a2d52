#include "embedded/harness.h"
#include "harness/languages/languages.h"

static const Toolchain toolchain = {.package = "nodejs"};

const Language language_javascript = {
    .name = "JavaScript",
    .extensions = {".js", ".cjs", ".mjs"},
    .toolchain = &toolchain,
    .files = {{"driver.cjs", embedded_driver_js}},
    .run = {"node", "--max-old-space-size={heap}", "driver.cjs", "{mode}", "{argument}", "{entry}",
            "{folder}"},
    .last_words = "FATAL ERROR:",
    .timer = "Node's process.hrtime",
};
