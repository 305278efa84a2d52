#include "embedded/harness.h"
#include "harness/languages/languages.h"

/* Adds LeetCode's imports, and removes `public` and `package` from the top level, since they would
 * dictate the file's name and folder. */
static void adapt(SourceFile *source, const char *entry, FILE *out)
{
    (void)entry;
    int depth = 0;
    for (Token token = token_first(source->code); token.length; token = token_next(token)) {
        depth += token_is(token, "{") - token_is(token, "}");
        Token last = token;
        while (token_is(token, "package") && last.length && !token_is(last, ";"))
            last = token_next(last);
        if (depth == 0 && (token_is(token, "public") || token_is(token, "package")))
            (void)source_erase(source, token, last);
    }
    fprintf(out,
            "import java.io.*; import java.math.*; import java.util.*; "
            "import java.util.concurrent.*; import java.util.function.*; "
            "import java.util.concurrent.atomic.*; import java.util.regex.*; "
            "import java.util.stream.*; %s",
            source->text);
}

/* Without these a JVM writes to /tmp whatever TMPDIR says, and sizes its heap by the machine. */
#define JVM_FLAGS                                                                                  \
    "-XX:-UsePerfData", "-Djava.io.tmpdir={scratch}", "-XX:+UseSerialGC", "-Xmn32m", "-Xmx{heap}m"

static const Toolchain toolchain = {
    .package = "default-jdk-headless",
    .control_name = "Control.java",
    .control_text = "class Control {}\n",
    .compile_control = {"javac", "-J-XX:-UsePerfData", "-J-XX:+UseSerialGC", "Control.java"}};

const Language language_java = {
    .name = "Java",
    .extensions = {".java"},
    .toolchain = &toolchain,
    .adapt = adapt,
    .files = {{"Driver.java", embedded_Driver_java}},
    .compile = {"javac", "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                "-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", ".", "-d", ".", "Driver.java",
                "everyply_solution.java"},
    .run = {"java", JVM_FLAGS, "--add-opens=java.base/java.lang=ALL-UNNAMED", "-cp", ".",
            "everyply.Driver", "{mode}", "{argument}", "{entry}"},
    .timer = "Java's System.nanoTime",
};
