#include "core/strategies/lines.h"

#include "core/base/list.h"

const Runs *runs_plan(const everyply_host *host)
{
    Runs *runs = host->allocate(host, sizeof *runs);
    if (!runs)
        return NULL;
    Direction directions[4];
    directions_find(host, directions);
    for (int i = 0; i < 4; i++)
        runs->starts[i] = directions[i].starts;
    for (int length = 1; length < host->k; runs->steps++) {
        int more = MIN(length, host->k - length);
        for (int i = 0; i < 4; i++)
            runs->shifts[i][runs->steps] = (uint64_t)more * (uint64_t)directions[i].stride;
        length += more;
    }
    return runs;
}
