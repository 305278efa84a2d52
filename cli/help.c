#include "cli/command.h"

#include "harness/languages/languages.h"
#include "harness/process/machine.h"
#include "results/store/store.h"

void help_program(const TextWriter *writer, const Command *const *commands)
{
    write_paragraph(
        writer, STYLE_PLAIN, "",
        "everyply tries every case of small games, such as tic-tac-toe and Connect Four, to tell "
        "whether a program is right, how fast it is, and who wins with perfect play.");
    write_text(writer, STYLE_PLAIN, "\nUsage: everyply COMMAND [OPTIONS]\n\nCommands:\n");
    for (; *commands; commands++)
        write_paragraph(writer, STYLE_PLAIN, short_text("  %-11s", (*commands)->name).text,
                        (*commands)->summary);
    write_text(
        writer, STYLE_PLAIN,
        "\nStart with `everyply run`. `everyply COMMAND --help` has options and examples.\n");
}

static void explain_solutions(const TextWriter *writer)
{
    char text[720] =
        "\nA SOLUTION is a source file, a web page, a plugin, a project's folder, or a "
        "class's folder of those. A console game or a LeetCode file may be in ";
    languages_append_names(text, sizeof text, false);
    TEXT_APPEND(text, ". A program's win checks and bots are also found and called, in ");
    languages_append_names(text, sizeof text, true);
    TEXT_APPEND(text, ". A page is played in Chromium.");
    write_paragraph(writer, STYLE_PLAIN, "", text);
}

void help_command(const TextWriter *writer, const Command *command)
{
    write_text(writer, STYLE_PLAIN, "Usage: everyply %s [OPTIONS]%s%s\n\n", command->name,
               command->arguments ? " " : "", command->arguments ? command->arguments : "");
    write_paragraph(writer, STYLE_PLAIN, "", command->description);
    if (command->options & OPTION(EXEC))
        explain_solutions(writer);
    write_text(writer, STYLE_PLAIN, "\nOptions:\n");
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const OptionSpec *spec = &option_table[id];
        if (!(command->options >> id & 1))
            continue;
        char help[512];
        TEXT_SET(help, "%s%s", spec->help, spec->choices ? ": " : "");
        if (spec->choices)
            option_append_choices(help, sizeof help, command, id);
        ShortText usage = short_text("--%s %s", spec->name, spec->value ? spec->value : "");
        write_paragraph(writer, STYLE_PLAIN, short_text("  %-21s", usage.text).text, help);
    }
    write_text(writer, STYLE_PLAIN, "\nExamples:\n");
    write_paragraph(writer, STYLE_PLAIN, "  ", command->examples);
}

void help_version(const TextWriter *writer)
{
    Machine machine = machine_describe(0);
    write_text(writer, STYLE_PLAIN, "everyply %s\nSQLite %s\nGoogle Benchmark %s\n",
               machine.version, store_sqlite_version(), machine.benchmark_version);
}
