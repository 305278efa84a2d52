#include "bench/machine.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#include "build_info.h"
#include "core/base/cpu.h"
#include "everyply/strategy.h"

/* The first value of a field of /proc/cpuinfo, or nothing. */
static ShortText cpu_field(const char *name)
{
    ShortText value = {""};
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file)
        return value;
    char line[256];
    while (!*value.text && fgets(line, sizeof line, file)) {
        const char *at = line;
        if (!text_skip(&at, name))
            continue;
        at += strspn(at, " \t");
        if (text_skip(&at, ": "))
            value = short_text("%.*s", (int)strcspn(at, "\n"), at);
    }
    (void)fclose(file);
    return value;
}

Machine machine_describe(unsigned cpu)
{
    Machine machine = {.cpus = cpu_count(),
                       .compiler = BUILD_COMPILER,
                       .flags = BUILD_FLAGS,
                       .version = BUILD_VERSION,
                       .benchmark_version = BUILD_BENCHMARK_VERSION};
    TEXT_SET(machine.vectors, "%s", cpu & EVERYPLY_CPU_AVX2 ? "avx2" : "portable");

    /* Virtual machines give whole generations of CPU one name, so add the model's number. */
    ShortText name = cpu_field("model name");
    ShortText family = cpu_field("cpu family");
    TEXT_SET(machine.cpu, "%s", *name.text ? name.text : "unknown");
    if (*family.text)
        TEXT_APPEND(machine.cpu, " (family %s, model %s)", family.text, cpu_field("model").text);

    struct utsname system;
    if (uname(&system) == 0)
        TEXT_SET(machine.system, "%s %s %s", system.sysname, system.release, system.machine);
    return machine;
}
