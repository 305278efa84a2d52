#include "results/render/html/figures.h"

#include <math.h>

#include "core/base/list.h"

enum { TICKS_A_DECADE = 3 };

double tick_value(int tick)
{
    static const double steps[TICKS_A_DECADE] = {1, 2, 5};
    int decade = (int)floor((double)tick / TICKS_A_DECADE);
    return steps[tick - decade * TICKS_A_DECADE] * pow(10, decade);
}

void scale_include(Scale *scale, double ns)
{
    int below = TICKS_A_DECADE * (int)floor(log10(ns));
    while (tick_value(below + 1) < ns)
        below++;
    bool empty = scale->first == scale->last;
    scale->first = empty ? below : MIN(scale->first, below);
    scale->last = empty ? below + 1 : MAX(scale->last, below + 1);
}

double scale_place(Scale scale, double ns)
{
    double low = tick_value(scale.first);
    return log(ns / low) / log(tick_value(scale.last) / low);
}

ShortText tick_label(int tick)
{
    double ns = tick_value(tick);
    return ns >= 1e6   ? short_text("%gM", ns / 1e6)
           : ns >= 1e3 ? short_text("%gk", ns / 1e3)
                       : short_text("%g", ns);
}

const char *tick_style(Scale scale, int tick)
{
    int decades = (scale.last - scale.first) / TICKS_A_DECADE;
    if (tick % TICKS_A_DECADE == 0 || decades < 3)
        return "major";
    return decades < 5 ? "minor" : NULL;
}
