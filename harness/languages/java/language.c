#include <string.h>

#include "embedded/harness.h"
#include "harness/languages/java/commands.h"
#include "harness/process/pty.h"

/* A file that is not in a package needs no `public`, and without it may have any name. */
static void drop_public(SourceFile *source)
{
    for (Token token = token_first(source->code); token.length;
         token = token_next(token_closing(token)))
        if (token_is(token, "public"))
            (void)source_erase(source, token, token);
}

static void allow_any_name(SourceFile *source, Version version, FILE *out)
{
    (void)version;
    if (!token_is(token_first(source->code), "package"))
        drop_public(source);
    fputs(source->text, out);
}

/* A solution leaves its package. Nothing can seed a `new Random()` from outside, so each is given a
 * seed from Math.random. */
static void adapt(SourceFile *source, Version version, FILE *out)
{
    (void)version;
    static const Replacement seeded[] = {
        {"new Random()", "new Random(Double.doubleToLongBits(Math.random()))"},
        {"new java.util.Random()", "new java.util.Random(Double.doubleToLongBits(Math.random()))"},
        {0}};
    Token first = token_first(source->code);
    if (token_is(first, "package"))
        (void)source_erase(source, first, token_first(first.start + strcspn(first.start, ";")));
    drop_public(source);
    write_replaced(source, has_phrase(source->code, "class Random[!A-Za-z0-9_]") ? NULL : seeded,
                   out);
}

/* A compact source file has its `main` outside any class. */
static Version version_needed(const SourceFile *source)
{
    for (Token token = token_first(source->code); token.length;
         token = token_next(token_closing(token))) {
        if (token_is(token, "static") && token_is(token_next(token), "void"))
            return 0; /* A stray brace has closed its class. */
        if (token_is(token, "void") && token_is(token_next(token), "main"))
            return VERSION(25, 0);
    }
    return 0;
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

/* Strings are joined without invokedynamic, whose first use would add a third to each game. */
static const Language console = {.toolchain = &java_toolchain,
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
              {"variable IO\n", SINCE(25, 0)},
              {"unnamed variables", SINCE(22, 0)},
              {"preview feature|method reversed()|method clamp(", SINCE(21, 0)},
              {"method getFirst()|method addFirst(|method removeFirst()", SINCE(21, 0)},
              {"method getLast()|method addLast(|method removeLast()", SINCE(21, 0)},
              {"method toList()", SINCE(16, 0)}},
    .version_needed = version_needed,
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
