#include "core/base/list.h"

#include <stdlib.h>
#include <string.h>

bool list_reserve(void *items, size_t *capacity, size_t count, size_t item_size, Error *error)
{
    if (count <= *capacity)
        return true;
    size_t wanted = MAX(count, 2 * *capacity);
    void *array = NULL;
    memcpy(&array, items, sizeof array);
    array = reallocarray(array, wanted, item_size);
    if (!array)
        return FAIL(error, "out of memory: could not grow a list to %zu items", wanted);
    memcpy(items, &array, sizeof array);
    *capacity = wanted;
    return true;
}

int doubles_ascending(const void *a, const void *b)
{
    double x = *(const double *)a;
    double y = *(const double *)b;
    return (x > y) - (x < y);
}
