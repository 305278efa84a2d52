#include "embedded/harness.h"
#include "harness/languages/java/commands.h"
#include "harness/languages/program_syntax.h"

/* Tells whether a `final` declares an array, or a field that a constructor sets. */
static bool may_be_board(Token token)
{
    while (token.length && !strchr("=;[({", *token.start))
        token = token_next(token);
    return token_is(token, "[") || token_is(token, ";");
}

/* Opens up private members and constant arrays, so that a call can set them. A public class would
 * dictate the file's name. */
static void open_members(SourceFile *source, Version version, FILE *out)
{
    (void)version;
    int depth = 0;
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        depth += token_is(token, "{") - token_is(token, "}");
        if (token_is(token, "private") || (token_is(token, "public") && depth == 0) ||
            (token_is(token, "final") && may_be_board(token)))
            (void)source_erase(source, token, token);
    }
    fputs(source->text, out);
}

const ProgramSyntax java_program = {
    .list = {"{", "}"},
    .string = {"new String(new char[] {", "})"},
    .choice = TERNARY_CHOICE,
    .row = {"/", ""},
    .digit = {{"(char)('0'+", ")"}, {"\"\"+(", ")"}},
    .scope = ".",
    .copy = "new String({value})",
    .null = "null",
    .assign = "{name} = new {type} {value}; ",
    .object = "{type} {name} = newInstance({type}.class); ",
    .each_move = "{type} {name} = new {type}({size}); {name}.move(",
    .reset = "{name} = first(\"{name}\", {name});",
    .watch = "watch({name});",
    .leetcode_prelude = "import java.util.*; ",
    .forms = {"class EveryplyForms extends everyply.ProgramDriver { public boolean runsMain() { "
              "return {runs_main} > 0; } public Object call(int everyply_form, int[] everyply) "
              "throws Throwable { Object everyply_answer = null;",
              "return everyply_answer; } }"},
    .form =
        "if (everyply_form == {number}) { {statements} do { {move} everyply_answer = {answer}; } "
        "while (next(everyply)); {watch} }\n",
    .runner = {.name = "Java",
               .extensions = {".java"},
               .toolchain = &java_toolchain,
               .adapt = open_members,
               .files = {{"ProgramDriver.java", embedded_ProgramDriver_java},
                         {"Chance.java", embedded_Chance_java}},
               .compile = {JAVAC, ".", "ProgramDriver.java", "Chance.java",
                           "everyply_solution.java", "{sources}"},
               .run = {JAVA, "-Djava.awt.headless=true", "everyply.ProgramDriver", "{package}",
                       "{main}"},
               .timer = "Java's System.nanoTime"},
};
