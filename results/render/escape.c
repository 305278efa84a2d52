#include "results/render/escape.h"

#include <string.h>

#include "core/base/list.h"
#include "core/base/text.h"

/* Returns the replacement for the character at `text`, or NULL if it needs none. */
static const char *replacement(Escapes escapes, const char *text, size_t *size)
{
    unsigned char lead = (unsigned char)*text;
    if (lead < 0x80) {
        *size = 1;
        if (escapes[lead] || (lead >= ' ' && lead != 0x7F))
            return escapes[lead];
        return lead == '\t' ? " " : "?";
    }
    size_t whole = text_character_size(text);
    *size = MAX(whole, 1);
    return !whole || (lead == 0xC2 && (unsigned char)text[1] < 0xA0) ? "?" : NULL;
}

void escape_write_until(FILE *out, Escapes escapes, const char *text, const char *end)
{
    const char *unwritten = text;
    for (size_t size = 0; text < end; text += size) {
        const char *instead = replacement(escapes, text, &size);
        if (instead) {
            fwrite(unwritten, 1, (size_t)(text - unwritten), out);
            fputs(instead, out);
            unwritten = text + size;
        }
    }
    fwrite(unwritten, 1, (size_t)(text - unwritten), out);
}

void escape_write(FILE *out, Escapes escapes, const char *text)
{
    escape_write_until(out, escapes, text, strchr(text, '\0'));
}
