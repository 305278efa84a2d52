#include "reader/notation/notation.h"

enum { NO_TWIN = -1, FULL_WIDTH_SHIFT = 0xFEE0 };

/* The first range that fits is meant. NUL stands for a character that has no width. */
static const struct {
    int32_t first, last;
    char twin;
} twins[] = {
    {0x00A0, 0x00A0, ' '}, {0x00B7, 0x00B7, '.'},  {0x2002, 0x200A, ' '}, {0x200B, 0x200F, '\0'},
    {0x2010, 0x2015, '-'}, {0x2018, 0x2019, '\''}, {0x201C, 0x201E, '"'}, {0x202F, 0x202F, ' '},
    {0x2212, 0x2212, '-'}, {0x2500, 0x2501, '-'},  {0x2502, 0x2503, '|'}, {0x2550, 0x2550, '='},
    {0x2551, 0x2551, '|'}, {0x2504, 0x257F, '+'},  {0x3000, 0x3000, ' '}, {0xFEFF, 0xFEFF, '\0'},
};

static int twin_of(int32_t code)
{
    if (code >= '!' + FULL_WIDTH_SHIFT && code <= '~' + FULL_WIDTH_SHIFT)
        return code - FULL_WIDTH_SHIFT;
    for (size_t i = 0; i < LENGTH(twins); i++)
        if (code >= twins[i].first && code <= twins[i].last)
            return twins[i].twin;
    return NO_TWIN;
}

Span typography_undo(Span text, char *buffer)
{
    unsigned bits = 0;
    for (const char *at = text.start; at < text.end; at++)
        bits |= (unsigned char)*at;
    if (bits < 0x80)
        return text;
    char *out = buffer;
    while (!span_is_empty(text)) {
        Character character = character_at(text.start, span_length(text));
        int twin = twin_of(character.code);
        if (twin == NO_TWIN)
            out = mempcpy(out, text.start, character.size);
        else if (twin)
            *out++ = (char)twin;
        text.start += character.size;
    }
    return (Span){buffer, out};
}

/* Takes a scalar such as np.int64(1), if the text starts with one. */
static bool take_numpy_scalar(Span *text, Span *value)
{
    Span rest = {text->start, text->start + MIN(span_length(*text), MAX_NUMPY_SCALAR)};
    if (!span_skip(&rest, "np.") ||
        !span_is_any(span_take_word(&rest), WORDS("int", "uint", "float", "str", "bytes")))
        return false;
    span_skip_all(&rest, DIGITS "_");
    const char *closer = span_first(rest) == '(' ? span_closer(span_first_line(rest)) : NULL;
    if (!closer)
        return false;
    *value = (Span){rest.start + 1, closer};
    text->start = closer + 1;
    return true;
}

void numpy_scalars_unwrap(char *text)
{
    char *out = strstr(text, "np.");
    if (!out)
        return;
    for (Span rest = span_of(out), value; !span_is_empty(rest);)
        if (take_numpy_scalar(&rest, &value))
            out = (char *)memmove(out, value.start, span_length(value)) + span_length(value);
        else
            *out++ = *rest.start++;
    *out = '\0';
}
