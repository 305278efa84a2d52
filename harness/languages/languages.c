#include "harness/languages/languages.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "core/base/list.h"
#include "core/base/text.h"

extern const Language language_c, language_cpp, language_python, language_go, language_javascript,
    language_java, language_rust, language_typescript;

static const Language *const languages[] = {&language_c,    &language_cpp,        &language_python,
                                            &language_go,   &language_javascript, &language_java,
                                            &language_rust, &language_typescript};

static bool matches(const char *text, const char *before, const char *phrases)
{
    for (int length = 0; *phrases; phrases += length + (phrases[length] == '|')) {
        length = (int)strcspn(phrases, "|");
        if ((*before || *phrases == *text) &&
            fnmatch(short_text("%s%.*s*", before, length, phrases).text, text, 0) == 0)
            return true;
    }
    return false;
}

bool has_phrase(const char *text, const char *phrases)
{
    return matches(text, "*", phrases);
}

bool starts_with_phrase(const char *text, const char *phrases)
{
    return matches(text, "", phrases);
}

void pattern_append(char *buffer, size_t size, const char *pattern, const Placeholder *list)
{
    while (*pattern) {
        const Placeholder *found = list;
        while (found->name && !text_skip(&pattern, found->name))
            found++;
        int plain = found->name ? 0 : 1 + (int)strcspn(pattern + 1, "{");
        text_append(buffer, size, "%s%.*s", found->text ? found->text : "", plain, pattern);
        pattern += plain;
    }
}

/* Returns how much of the code is the text, with any spaces before its brackets; or 0. */
static size_t match_length(const char *code, const char *text)
{
    const char *at = code;
    for (; *text; text++) {
        at += at > code && strchr("()", *text) ? strspn(at, " ") : 0;
        if (*at++ != *text)
            return 0;
    }
    return (size_t)(at - code);
}

void write_replaced(const SourceFile *source, const Replacement *replacements, FILE *out)
{
    for (size_t at = 0; source->text[at];) {
        const Replacement *found = replacements;
        size_t length = 0;
        while (found && found->from && !(length = match_length(source->code + at, found->from)))
            found++;
        fprintf(out, "%.*s", length ? (int)strlen(found->to) : 1,
                length ? found->to : source->text + at);
        at += MAX(length, 1);
    }
}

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
        if (!for_programs || languages[i]->syntax.calls)
            names[count++] = languages[i]->name;
    text_append_choices(buffer, size, names);
}
