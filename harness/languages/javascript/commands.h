/* What JavaScript and TypeScript share, which is all but their names. */
#pragma once

#include "harness/languages/languages.h"

extern const Toolchain node_toolchain;
extern const NewerFeature node_features[];

#define NODE_LANGUAGE(source)                                                                      \
    .toolchain = &node_toolchain,                                                                  \
    .syntax = {.keyword = "function", .assigned = true, .regex_literals = true},                   \
    .version_command = {"node", "--version"}, .newer_features = node_features,                     \
    .files = {{"driver.cjs", embedded_driver_js}, {"esbuild.cjs", embedded_esbuild_js}},           \
    .run = {"node",       "--max-old-space-size={heap}",                                           \
            "driver.cjs", "{mode}",                                                                \
            "{argument}", "{entry}",                                                               \
            "{folder}",   source},                                                                 \
    .last_words = "FATAL ERROR:", .timer = "Node's process.hrtime"
