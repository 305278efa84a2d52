#include "harness/plugin/plugin.h"

#include <dlfcn.h>
#include <stddef.h>

/* The descriptor as it was first released. Read a later member only if `size` reaches it. */
#define FIRST_DESCRIPTOR_SIZE (offsetof(everyply_strategy, prepare) + sizeof(void (*)(void)))

static bool check_descriptor(const everyply_strategy *const *list, int index, Error *error)
{
    const everyply_strategy *strategy = list[index];
    if (strategy->size < FIRST_DESCRIPTOR_SIZE)
        return FAIL(error, "strategy %d has `size` %zu; set it to sizeof(everyply_strategy)",
                    index + 1, strategy->size);
    const char *name = strategy->name;
    if (!name || !*name || strlen(name) >= STRATEGY_NAME_SIZE || strchr(name, ','))
        return FAIL(error, "strategy %d needs a name of 1 to %d bytes, without a comma", index + 1,
                    STRATEGY_NAME_SIZE - 1);
    if (is_built_in(name))
        return FAIL(error, "the name '%s' is a built-in one; choose another", name);
    for (int earlier = 0; earlier < index; earlier++)
        if (strcmp(list[earlier]->name, name) == 0)
            return FAIL(error, "two strategies are named '%s'", name);
    if (!strategy->prepare)
        return FAIL(error, "strategy '%s' has no `prepare`", name);
    return true;
}

static bool check_list(const everyply_strategy *const *list, Error *error)
{
    if (!list || !*list)
        return FAIL(error, "everyply_strategies() gave no strategies");
    for (int index = 0; list[index]; index++) {
        if (index == MAX_PLUGIN_STRATEGIES)
            return FAIL(error, "a plugin may have %d strategies; end the list with NULL", index);
        if (!check_descriptor(list, index, error))
            return false;
    }
    return true;
}

const everyply_strategy *const *library_load(const char *path, Error *error)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "everyply_strategies") : NULL;
    if (!symbol) {
        error_set(error, "not a plugin: %s",
                  library ? "it does not define everyply_strategies()" : dlerror());
        return NULL;
    }
    const everyply_strategy *const *(*strategies)(void) = NULL;
    memcpy(&strategies, &symbol, sizeof strategies); /* ISO C has no cast between the two */
    const everyply_strategy *const *list = strategies();
    return check_list(list, error) ? list : NULL;
}
