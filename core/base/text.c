#include "core/base/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

ShortText short_text(const char *format, ...)
{
    ShortText result = {""};
    va_list arguments;
    va_start(arguments, format);
    text_append_list(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

void text_append(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_append_list(buffer, size, format, arguments);
    va_end(arguments);
}

void text_append_list(char *buffer, size_t size, const char *format, va_list arguments)
{
    size_t used = strlen(buffer);
    int wanted = vsnprintf(buffer + used, size - used, format, arguments);
    if (wanted < 0) {
        buffer[used] = '\0';
    } else if ((size_t)wanted >= size - used && size > 1) {
        size_t last = size - 2;
        while (last > used && (buffer[last] & 0xC0) == 0x80) /* It continues a character. */
            last--;
        if (!text_character_size(buffer + last))
            buffer[last] = '\0';
    }
}

Character character_at(const char *text, size_t most)
{
    int32_t code = 0;
    ssize_t size = utf8proc_iterate((const uint8_t *)text, (ssize_t)most, &code);
    return size > 0 ? (Character){code, (size_t)size} : (Character){NO_CHARACTER, 1};
}

int character_width(Character character)
{
    return utf8proc_charwidth(character.code);
}

ShortText character_spell(int32_t code)
{
    ShortText text = {""};
    (void)utf8proc_encode_char(code, (uint8_t *)text.text);
    return text;
}

size_t text_character_size(const char *text)
{
    Character character = character_at(text, LONGEST_CHARACTER);
    return character.code > 0 ? character.size : 0;
}

bool text_is_utf8(const char *text, size_t size)
{
    Character character = {0};
    for (size_t at = 0; at < size && character.code != NO_CHARACTER; at += character.size)
        character = character_at(text + at, size - at);
    return character.code != NO_CHARACTER;
}

char *text_valid(const char *text)
{
    char *copy = strdup(text);
    for (char *at = copy; at && *at; at += text_character_size(at))
        if (!text_character_size(at))
            *at = '?';
    return copy;
}

int text_find(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

bool text_has_any(const char *text, const char *const *phrases)
{
    while (text && *phrases && !strstr(text, *phrases))
        phrases++;
    return text && *phrases;
}

const char *list_joint(size_t index, size_t count, const char *last)
{
    return index == 0 ? "" : index + 1 < count ? ", " : last;
}

void text_append_choices(char *buffer, size_t size, const char *const *names)
{
    size_t count = 0;
    while (names[count])
        count++;
    for (size_t i = 0; i < count; i++)
        text_append(buffer, size, "%s%s", list_joint(i, count, " or "), names[i]);
}

bool text_read_number(const char **cursor, uint64_t *number)
{
    const char *at = *cursor;
    uint64_t value = 0;
    for (; *at >= '0' && *at <= '9'; at++)
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, (uint64_t)(*at - '0'), &value))
            return false;
    if (at == *cursor)
        return false;
    *cursor = at;
    *number = value;
    return true;
}

bool text_skip(const char **cursor, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncasecmp(*cursor, prefix, length) != 0)
        return false;
    *cursor += length;
    return true;
}

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
