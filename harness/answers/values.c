#include "harness/answers/values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/list.h"

json_t *value_parse(const char *text)
{
    static const char *const python[] = {"None", "True", "False", NULL};
    static const char *const json[] = {"null", "true", "false"};
    int constant = text_find(python, text);
    json_t *value = json_loads(constant < 0 ? text : json[constant], JSON_DECODE_ANY, NULL);
    size_t length = strlen(text);
    size_t quotes = length > 1 && *text == '\'' && text[length - 1] == '\'';
    return value ? value : json_stringn_nocheck(text + quotes, length - 2 * quotes);
}

ShortText value_spelling(const json_t *value)
{
    if (json_is_string(value))
        return short_text("%s", json_string_value(value));
    char *spelled = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    ShortText text = short_text("%s", spelled ? spelled : "null");
    free(spelled);
    return text;
}

static bool is_code_of(const char *number, const char *character)
{
    return *character >= ' ' && !character[1] && isdigit((unsigned char)*number) &&
           strtol(number, NULL, 10) == *character;
}

bool same_value(const char *a, const char *b)
{
    return strcmp(a, b) == 0 || is_code_of(a, b) || is_code_of(b, a);
}

static void add_values(json_t *value, Values *values)
{
    const char *key = NULL;
    size_t place = 0;
    json_t *part = NULL;
    json_array_foreach (value, place, part)
        add_values(part, values);
    json_object_foreach (value, key, part)
        add_values(part, values);
    if (!json_is_array(value) && !json_is_object(value) &&
        values->count < (int)LENGTH(values->items))
        values->items[values->count++] = value_spelling(value);
}

void values_read(const char *text, Values *values)
{
    json_t *value = value_parse(text);
    values->count = 0;
    add_values(value, values);
    json_decref(value);
}

static size_t word_length(const unsigned char *word)
{
    size_t length = 1;
    for (; isalnum(word[length]) && !isdigit(word[length]) == !isdigit(*word); length++)
        if (isupper(word[length]) && (islower(word[length - 1]) || islower(word[length + 1])))
            break;
    return length;
}

/* Counts the words of a text that are not among some, and those that are. */
static void count_words(const char *text, const char *words, int counts[2])
{
    for (size_t length = 0; *text; text += length) {
        length = isalnum((unsigned char)*text) ? word_length((const unsigned char *)text) : 1;
        bool is_listed = false;
        for (const char *word = words; *word; word += strspn(word, " ")) {
            size_t listed = strcspn(word, " ");
            is_listed |= listed == length && strncasecmp(word, text, length) == 0;
            word += listed;
        }
        counts[is_listed] += !ispunct((unsigned char)*text) && !isspace((unsigned char)*text);
    }
}

bool has_word(const char *text, const char *words)
{
    int counts[2] = {0};
    count_words(text, words, counts);
    return counts[true];
}

bool has_only_words(const char *text, const char *words)
{
    int counts[2] = {0};
    count_words(text, words, counts);
    return counts[true] && !counts[false];
}
