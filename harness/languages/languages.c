#include "harness/languages/languages.h"

#include <string.h>
#include <strings.h>

#include "core/base/list.h"
#include "core/base/text.h"

#define LANGUAGES(X)                                                                               \
    X(c)                                                                                           \
    X(cpp)                                                                                         \
    X(python)                                                                                      \
    X(go)                                                                                          \
    X(javascript)                                                                                  \
    X(java)                                                                                        \
    X(rust)                                                                                        \
    X(typescript)

#define DECLARE(name) extern const Language language_##name;
#define ADDRESS(name) &language_##name,

LANGUAGES(DECLARE)
static const Language *const languages[] = {LANGUAGES(ADDRESS)};

const Language *language_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < LENGTH(languages); i++)
        for (const char *const *extension = languages[i]->extensions; *extension; extension++)
            if (strcasecmp(dot, *extension) == 0)
                return languages[i];
    return NULL;
}

void languages_append_extensions(char *buffer, size_t size)
{
    const char *extensions[LENGTH(languages) + 1] = {0};
    for (size_t i = 0; i < LENGTH(languages); i++)
        extensions[i] = languages[i]->extensions[0];
    text_append_choices(buffer, size, extensions);
}

void languages_append_names(char *buffer, size_t size, bool for_programs)
{
    const char *names[LENGTH(languages) + 1] = {0};
    for (size_t i = 0, count = 0; i < LENGTH(languages); i++)
        if (!for_programs || languages[i]->program)
            names[count++] = languages[i]->name;
    text_append_choices(buffer, size, names);
}
