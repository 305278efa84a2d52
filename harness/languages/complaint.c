/* Reading what a compiler said about a solution that was built together with its driver. */
#include <ctype.h>
#include <string.h>

#include "core/base/text.h"
#include "harness/languages/languages.h"

typedef struct {
    char text[512];
} MessageLine;

static MessageLine take_line(const char **text)
{
    MessageLine line;
    size_t length = strcspn(*text, "\n");
    TEXT_SET(line.text, "%.*s", (int)length, *text);
    *text += length + ((*text)[length] == '\n');
    return line;
}

/* Tells whether a line starts with the name of one of the driver's files. */
static bool is_about_driver(const Language *language, const char *line)
{
    (void)text_skip(&line, "./");
    for (const DriverFile *file = language->files; file->name; file++)
        if (text_skip(&line, file->name))
            return true;
    return text_skip(&line, CALL_STEM) || text_skip(&line, END_MARK);
}

/* Tells whether a line has the form FILE:LINE and is more than the context of an error. */
static bool is_error(const char *line)
{
    const char *colon = line + strcspn(line, ": ");
    return *colon == ':' && isdigit((unsigned char)colon[1]) &&
           !has_phrase(line, " note: | warning: |required ");
}

bool complaint_filter(const Language *language, const char *complaint, char *buffer, size_t size)
{
    text_append(buffer, size, "%s", take_line(&complaint).text);
    bool blamed = false;   /* an error in the user's code has been seen */
    bool dropping = false; /* an indented line goes with the line above it */
    size_t shift = 0;      /* the last line lost this many columns, so a caret under it must too */
    while (*complaint) {
        MessageLine line = take_line(&complaint);
        const char *text = line.text;
        const char *undefined = strstr(text, "undefined reference");
        bool ours = is_about_driver(language, text);
        if (ours && !blamed && is_error(text) && !undefined) {
            if (!strstr(text, END_MARK))
                return false;
            text_append(buffer, size, "\nthe file ends within a block or a declaration");
            return true;
        }
        blamed |= is_error(text);
        dropping = ours || (strstr(text, "everyply_") && !strstr(text, STAGED_STEM)) ||
                   has_phrase(text, "In file included from|        from |<command-line>:") ||
                   (dropping && *text == ' ');
        text += strspn(text, " ") >= shift ? shift : 0;
        shift = language->prelude && text_skip(&text, language->prelude) ? strlen(language->prelude)
                                                                         : 0;
        if (undefined || !dropping)
            text_append(buffer, size, "\n%s", undefined ? undefined : text);
    }
    return true;
}
