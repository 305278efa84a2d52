/* Finding the processes that descend from this one, in /proc. Most kernels list the children of
 * each thread, but that is an option (CONFIG_PROC_CHILDREN). Without it, every process on the
 * machine is asked for its parent. A process that ends meanwhile is simply not counted. */
#include "harness/process/internal.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/list.h"
#include "core/base/text.h"

typedef LIST(pid_t) Processes;

/* Returns a numeric field of /proc/PID/stat, counted from 1 as proc(5) does, or 0. The second field
 * is the program's name in brackets, which may itself hold brackets and spaces. */
static uint64_t stat_field(pid_t process, int field)
{
    char text[1024] = "";
    FILE *file = fopen(short_text("/proc/%d/stat", (int)process).text, "re");
    if (!file)
        return 0;
    const char *at = fread(text, 1, sizeof text - 1, file) ? strrchr(text, ')') : NULL;
    (void)fclose(file);
    for (int passed = 2; at && passed < field; passed++)
        at = strchr(at + 1, ' ');
    return at ? strtoull(at, NULL, 10) : 0;
}

/* If memory is short a process is left out, and the next look may do better. */
static void add_children(Processes *list, pid_t parent)
{
    enum { PARENT_FIELD = 4 };
    bool are_listed = access("/proc/thread-self/children", R_OK) == 0;
    ShortText lists = short_text("/proc/%d/task/*/children", (int)parent);
    glob_t found;
    if (glob(are_listed ? lists.text : "/proc/[0-9]*", GLOB_NOSORT, NULL, &found) != 0)
        return;
    Error ignored;
    char *number = NULL;
    size_t capacity = 0;
    for (char **path = found.gl_pathv; *path; path++) {
        pid_t process = (pid_t)strtol(*path + strlen("/proc/"), NULL, 10);
        if (!are_listed && (pid_t)stat_field(process, PARENT_FIELD) == parent)
            (void)LIST_ADD(list, process, &ignored);
        FILE *file = are_listed ? fopen(*path, "re") : NULL;
        while (file && getdelim(&number, &capacity, ' ', file) > 1)
            (void)LIST_ADD(list, (pid_t)strtol(number, NULL, 10), &ignored);
        if (file)
            (void)fclose(file);
    }
    free(number);
    globfree(&found);
}

static Processes descendants_of(pid_t process)
{
    Processes list = {0};
    add_children(&list, process);
    for (size_t i = 0; i < list.count; i++)
        add_children(&list, list.items[i]);
    return list;
}

Family process_family(pid_t process)
{
    Family family = {1, {process}};
    Processes descendants = descendants_of(process);
    FOR_EACH (member, &descendants)
        if (family.count < LENGTH(family.members))
            family.members[family.count++] = *member;
    free(descendants.items);
    return family;
}

double process_seconds(pid_t process, bool of_children)
{
    enum { USER_FIELD = 14, CHILDREN_USER_FIELD = 16 }; /* The system's time follows each. */
    int field = of_children ? CHILDREN_USER_FIELD : USER_FIELD;
    return (double)(stat_field(process, field) + stat_field(process, field + 1)) /
           (double)sysconf(_SC_CLK_TCK);
}

bool proc_is_ours(void)
{
    char name[16] = "";
    return readlink("/proc/self", name, sizeof name - 1) > 0 && strtol(name, NULL, 10) == getpid();
}

uint64_t descendants_memory(void)
{
    enum { RESIDENT_PAGES_FIELD = 24 };
    Processes descendants = descendants_of(getpid());
    uint64_t pages = 0;
    FOR_EACH (process, &descendants)
        pages += stat_field(*process, RESIDENT_PAGES_FIELD);
    free(descendants.items);
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

bool children_kill(void)
{
    Processes children = {0};
    add_children(&children, getpid());
    bool any = false;
    FOR_EACH (child, &children)
        any |= kill(*child, SIGKILL) == 0;
    free(children.items);
    return any;
}
