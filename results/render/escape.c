#include "results/render/escape.h"

#include <string.h>

#include "core/base/list.h"

bool escape_is_hidden(Character character)
{
    /* These are the C0 and C1 codes, the line and paragraph separators, and the marks, embeddings,
     * overrides and isolates that set the direction of text. XML forbids the last two. */
    static const int32_t ranges[][2] = {{NO_CHARACTER, 0x1F}, {0x7F, 0x9F},     {0x61C, 0x61C},
                                        {0x200E, 0x200F},     {0x2028, 0x202E}, {0x2066, 0x2069},
                                        {0xFFFE, 0xFFFF}};
    for (size_t i = 0; i < LENGTH(ranges); i++)
        if (character.code >= ranges[i][0] && character.code <= ranges[i][1])
            return true;
    return false;
}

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
    Character character = character_at(text, LONGEST_CHARACTER);
    *size = character.size;
    return escape_is_hidden(character) ? "?" : NULL;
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
