#include "harness/process/machine.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#include "build_info.h"
#include "everyply/strategy.h"

/* Returns the values that a field of /proc/cpuinfo has, each once. There are several where a chip
 * mixes kinds of core. */
static ShortText cpu_field(const char *root, const char *name)
{
    ShortText values = {""};
    char path[PATH_MAX];
    TEXT_SET(path, "%s/proc/cpuinfo", root);
    FILE *file = fopen(path, "re");
    if (!file)
        return values;
    for (char line[256]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        const char *at = line;
        if (!text_skip(&at, name))
            continue;
        at += strspn(at, " \t");
        if (text_skip(&at, ": ") && !strstr(values.text, at))
            TEXT_APPEND(values.text, "%s%s", *values.text ? " + " : "", at);
    }
    (void)fclose(file);
    return values;
}

void machine_name_cpu(Machine *machine, const char *root)
{
    /* x86 has the first of these fields, POWER the second and RISC-V the third. Arm has none. */
    const char *const fields[] = {"model name", "cpu", "uarch", NULL};
    ShortText name = {""};
    for (const char *const *field = fields; *field && !*name.text; field++)
        name = cpu_field(root, *field);
    ShortText family = cpu_field(root, "cpu family");
    ShortText part = cpu_field(root, "CPU part");
    TEXT_SET(machine->cpu, "%s", *name.text ? name.text : *part.text ? "Arm" : "unknown");

    /* Virtual machines give whole generations of CPU one name, so the model's numbers follow. */
    if (*family.text)
        TEXT_APPEND(machine->cpu, " (family %s, model %s)", family.text,
                    cpu_field(root, "model").text);
    else if (*part.text)
        TEXT_APPEND(machine->cpu, " (implementer %s, part %s)",
                    cpu_field(root, "CPU implementer").text, part.text);
}

Machine machine_describe(unsigned cpu)
{
    Machine machine = {.cpus = usable_cpus(""),
                       .compiler = BUILD_COMPILER,
                       .flags = BUILD_FLAGS,
                       .version = BUILD_VERSION,
                       .benchmark_version = BUILD_BENCHMARK_VERSION};
    TEXT_SET(machine.vectors, "%s", cpu & EVERYPLY_CPU_AVX2 ? "avx2" : "portable");
    machine_name_cpu(&machine, "");

    struct utsname system;
    if (uname(&system) == 0)
        TEXT_SET(machine.system, "%s %s %s", system.sysname, system.release, system.machine);
    return machine;
}
