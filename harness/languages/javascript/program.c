#include "embedded/harness.h"
#include "harness/languages/program_syntax.h"

static const Toolchain toolchain = {.package = "nodejs"};

/* This serves TypeScript too, since the driver has esbuild remove the types. */
const ProgramSyntax javascript_program = {
    .list = {"[", "]"},
    .string = {"[", "].join('')"},
    .choice = TERNARY_CHOICE,
    .row = {"/", "|0"},
    .cut = {".slice(0,", ")"},
    .digit = {{"String(", ")"}},
    .scope = ".",
    .lists_are_true = true,
    .null = "null",
    .assign = "{name} = {value}; ",
    .object = "{name} = newInstance({type}); ",
    .each_move = "{name} = new {type}({size}); {name}.move(",
    .forms = {FORMS_MARKER, ""},
    .form = "{statements}\n{move}\n{answer}\n",
    .runner = {.name = "JavaScript",
               .extensions = {".js"},
               .toolchain = &toolchain,
               .files = {{"everyply_program.cjs", embedded_program_js},
                         {"random.cjs", embedded_random_js}},
               .run = {"node", "--max-old-space-size={heap}", "{scratch}/everyply_program.cjs",
                       "{folder}"},
               .timer = "Node's process.hrtime"},
};
