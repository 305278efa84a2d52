#include "results/trend.h"

#include <stdlib.h>

void trends_free(Trends *trends)
{
    FOR_EACH (trend, trends)
        free(trend->series.items);
    free(trends->items);
    *trends = (Trends){0};
}
