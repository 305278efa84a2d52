#include "core/base/count.h"

#include "core/base/list.h"

static ShortText digits(Count count, bool grouped)
{
    char buffer[sizeof(ShortText)];
    char *first = buffer + sizeof buffer;
    *--first = '\0';
    for (int place = 0; place == 0 || count > 0; place++, count /= 10) {
        if (grouped && place > 0 && place % 3 == 0)
            *--first = ',';
        *--first = (char)('0' + (int)(count % 10));
    }
    return short_text("%s", first);
}

ShortText count_text(Count count)
{
    return digits(count, false);
}

ShortText count_grouped(Count count)
{
    return digits(count, true);
}

bool count_parse(const char *text, Count *count)
{
    *count = 0;
    do {
        Count digit = (Count)(*text - '0');
        if (digit > 9 || *count > (~(Count)0 - digit) / 10)
            return false;
        *count = *count * 10 + digit;
    } while (*++text);
    return true;
}

Count factorial(int n)
{
    Count product = 1;
    for (unsigned factor = 2; factor <= (unsigned)n; factor++)
        product *= factor;
    return product;
}

typedef struct {
    const char *name;
    double size, from; /* the unit serves amounts of `from` or more */
} Unit;

static ShortText in_units(double amount, const Unit *units, size_t count)
{
    const Unit *unit = &units[count - 1];
    while (unit > units && amount < unit->from)
        unit--;
    amount /= unit->size;
    if (amount >= 1e4)
        return short_text("%s %s", count_grouped((Count)amount).text, unit->name);
    return short_text("%.*f %s", amount < 9.95 && unit > units, amount, unit->name);
}

ShortText duration_text(double seconds)
{
    static const Unit units[] = {{"s", 1, 0},
                                 {"min", 60, 100},
                                 {"hours", 3600, 6000},
                                 {"days", 86400, 2 * 86400},
                                 {"years", 31557600, 2 * 31557600}};
    return in_units(seconds, units, LENGTH(units));
}

ShortText bytes_text(double bytes)
{
    static const Unit units[] = {{"bytes", 1, 0},
                                 {"KB", 0x1p10, 0x1p10},
                                 {"MB", 0x1p20, 0x1p20},
                                 {"GB", 0x1p30, 0x1p30},
                                 {"TB", 0x1p40, 0x1p40}};
    return in_units(bytes, units, LENGTH(units));
}
