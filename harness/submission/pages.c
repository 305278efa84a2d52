/* Reading a web page to learn what it needs. */
#include <stdlib.h>
#include <string.h>

#include "harness/submission/reading.h"

/* Adds the file that an attribute's value names, if it is a script or another page. */
static bool follow(Reading *reading, ProjectFile *page, const char *value, Error *error)
{
    ScratchPath path = folder_of(page->path);
    char real[PATH_MAX];
    ProjectFile *file = NULL;
    value += strspn(value, "\"' ");
    page->points_up |= strncmp(value, "../", strlen("../")) == 0;
    TEXT_APPEND(path.text, "/%.*s", (int)strcspn(value, "\"'?#>\n"), value);
    if (!realpath(path.text, real) || !path_is_within(real, reading->top))
        return true;
    if (!survey_file(reading->survey, real, &file, error))
        return false;
    bool is_needed = file && file != page && (file->language || file->kind == FILE_PAGE);
    if (is_needed)
        file->is_of_page = true;
    return !is_needed ||
           (LIST_ADD(&page->imports, file, error) && LIST_ADD(&reading->queue, file, error));
}

/* A page that names its generator is a manual or a report, such as everyply's own. */
bool reading_add_page(Reading *reading, ProjectFile *page, Error *error)
{
    FILE *file = page->size <= LARGEST_SOURCE ? fopen(page->path, "re") : NULL;
    char *text = NULL;
    bool ok = true;
    if (file && getdelim(&text, &(size_t){0}, '\0', file) > 0) {
        page->left_out |= strcasestr(text, "name=\"generator\"") != NULL;
        page->has_script = strcasestr(text, "<script") || strcasestr(text, "onclick");
        static const char *const attributes[] = {"src=", "href="};
        for (size_t i = 0; i < LENGTH(attributes); i++)
            for (const char *at = text; ok && (at = strcasestr(at, attributes[i]));)
                ok = follow(reading, page, at += strlen(attributes[i]), error);
    }
    free(text);
    if (file)
        (void)fclose(file); /* It was only read. */
    return ok;
}
