#include "cli/help.h"

#include "bench/machine.h"
#include "cli/option_table.h"
#include "results/store/store.h"

void help_program(const Pen *pen, const Command *const *commands)
{
    pen_paragraph(
        pen, INK_PLAIN, "",
        "everyply tries every case of small games, to tell whether a solver is right, how "
        "fast it is, and who wins with perfect play.");
    pen_print(pen, INK_PLAIN, "\nUsage: everyply COMMAND [OPTIONS]\n\nCommands:\n");
    for (; *commands; commands++)
        pen_paragraph(pen, INK_PLAIN, word("  %-11s", (*commands)->name).text,
                      (*commands)->summary);
    pen_print(pen, INK_PLAIN,
              "\nStart with `everyply run`. `everyply COMMAND --help` has options and examples.\n");
}

void help_command(const Pen *pen, const Command *command)
{
    pen_print(pen, INK_PLAIN, "Usage: everyply %s [OPTIONS]%s%s\n\n", command->name,
              command->arguments ? " " : "", command->arguments ? command->arguments : "");
    pen_paragraph(pen, INK_PLAIN, "", command->description);
    pen_print(pen, INK_PLAIN, "\nOptions:\n");
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const OptionSpec *spec = &option_table[id];
        if (!(command->options >> id & 1))
            continue;
        char help[512];
        TEXT_SET(help, "%s%s", spec->help, spec->choices ? ": " : "");
        if (spec->choices)
            option_append_choices(help, sizeof help, command, id);
        Word usage = word("--%s %s", spec->name, spec->value ? spec->value : "");
        pen_paragraph(pen, INK_PLAIN, word("  %-21s", usage.text).text, help);
    }
    pen_print(pen, INK_PLAIN, "\nExamples:\n");
    pen_paragraph(pen, INK_PLAIN, "  ", command->examples);
}

void help_version(const Pen *pen)
{
    Machine machine = machine_describe(0);
    pen_print(pen, INK_PLAIN, "everyply %s\nSQLite %s\nGoogle Benchmark %s\n", machine.version,
              store_sqlite_version(), machine.benchmark_version);
}
