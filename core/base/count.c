#include "core/base/count.h"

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
