#include "core/base/text.h"
#include "embedded/harness.h"
#include "harness/languages/java/commands.h"
#include "harness/process/pty.h"

/* Nothing can seed a `new Random()` from outside, so each is given a seed from Math.random. */
static void write_seeded(const SourceFile *source, FILE *out)
{
    const char *rest = source->text;
    bool own_class = false;
    for (Token token = token_first(source->code); token.length; token = token_next(token))
        own_class |= token_is(token, "class") && token_is(token_next(token), "Random");
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        const char *type = token_next(token).start;
        if (!token_is(token, "new") || (!text_skip(&type, "java.util.") && own_class))
            continue;
        Token name = token_first(type);
        Token open = token_next(name);
        if (token_is(name, "Random") && token_is(open, "(") && token_is(token_next(open), ")")) {
            const char *inside = source->text + (open.start - source->code) + 1;
            fprintf(out, "%.*sDouble.doubleToLongBits(Math.random())", (int)(inside - rest), rest);
            rest = inside;
        }
    }
    fputs(rest, out);
}

/* Removes `public` and `package` from the top level, since they would dictate the file's name and
 * folder. */
static void adapt(SourceFile *source, Version version, FILE *out)
{
    (void)version;
    int depth = 0;
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        depth += token_is(token, "{") - token_is(token, "}");
        Token last = token;
        while (token_is(token, "package") && last.length && !token_is(last, ";"))
            last = token_next(last);
        if (depth == 0 && (token_is(token, "public") || token_is(token, "package")))
            (void)source_erase(source, token, last);
    }
    write_seeded(source, out);
}

const Toolchain java_toolchain = {
    .package = "default-jdk-headless",
    .control_name = "Control.java",
    .control_text = "class Control {}\n",
    .compile_control = {"javac", "-J-XX:-UsePerfData", "-J-XX:+UseSerialGC", "Control.java"}};

const Replacement java_replacements[] = {
    {"Thread.sleep(", "Thread.sleep(true ? 0 : "},
    {"SECONDS.sleep(", "SECONDS.sleep(true ? 0 : "},
    {"Math.random()", "everyply.Chance.SEEDED.nextDouble()"},
    {"new Random()", "new Random(everyply.Chance.SEEDED.nextLong())"},
    {0}};

/* A file that is not in a package needs no `public`, and without it may have any name. */
static void allow_any_name(SourceFile *source, Version version, FILE *out)
{
    (void)version;
    Token first = token_first(source->code);
    for (Token token = first; token.length && !token_is(first, "package");
         token = token_next(token_closing(token)))
        if (token_is(token, "public"))
            (void)source_erase(source, token, token);
    fputs(source->text, out);
}

/* Strings are joined without invokedynamic, whose first use would add a third to each game. */
static const Language console = {.name = "Java",
                                 .extensions = {".java"},
                                 .toolchain = &java_toolchain,
                                 .files = {{"Chance.java", embedded_Chance_java}},
                                 .replacements = java_replacements,
                                 .adapt = allow_any_name,
                                 .compile = {JAVAC, "{scratch}", "-XDstringConcat=inline",
                                             "{scratch}/Chance.java", "{file}", "{sources}"},
                                 .run = {STARTER, JAVA, "-XX:TieredStopAtLevel=1",
                                         "-Djava.awt.headless=true", "-Dfile.encoding=UTF-8",
                                         "-Dsun.stdout.encoding=UTF-8", "-Dstdout.encoding=UTF-8",
                                         "{package}{main}"}};

extern const ProgramSyntax java_program;

const Language language_java = {
    .name = "Java",
    .extensions = {".java"},
    .toolchain = &java_toolchain,
    .syntax = {.calls = &java_program, .typed = true},
    .project = {.name_words = "import",
                .endings = {""},
                .imports_folders = true,
                .links = LINKS_CLASSES,
                .has_main_function = true,
                .input_signs = {"System.in", "System.console", "readln("}},
    .driver_finds = true,
    .prelude = "import java.io.*; import java.math.*; import java.util.*; "
               "import java.util.concurrent.*; import java.util.function.*; "
               "import java.util.concurrent.atomic.*; import java.util.regex.*; "
               "import java.util.stream.*; ",
    .adapt = adapt,
    .version_command = {"javac", "-version"},
    .usual_version = VERSION(21, 0),
    .lacks = {{"  class Pair\n|: class Pair\n|package javafx.util", .library = "JavaFX's Pair"},
              {"variable IO\n|\nvoid main(", VERSION(25, 0)},
              {"unnamed variables", VERSION(22, 0)},
              {"preview feature|method reversed()|method clamp(", VERSION(21, 0)},
              {"method getFirst()|method addFirst(|method removeFirst()", VERSION(21, 0)},
              {"method getLast()|method addLast(|method removeLast()", VERSION(21, 0)},
              {"method toList()", VERSION(16, 0)}},
    .unseeded = "SecureRandom|ThreadLocalRandom|SplittableRandom()|RandomGenerator.|randomUUID|"
                "Random(System.|setSeed(System.",
    .files = {{"Driver.java", embedded_Driver_java}},
    .compile = {JAVAC, ".", "Driver.java", "everyply_solution.java", "{sources}"},
    .run = {JAVA, "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/java.util=ALL-UNNAMED", "everyply.Driver", "{mode}",
            "{argument}", "{entry}"},
    .console = &console,
    .check = {JAVAC, "{scratch}", "{file}", "{sources}"},
    .timer = "Java's System.nanoTime",
};
