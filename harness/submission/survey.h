/* The files that a command line leads to: what each is, and which others it needs. Each file is
 * read once, however many submissions it belongs to. Nothing is run. */
#pragma once

#include "harness/languages/entry.h"
#include "harness/languages/languages.h"

/* A submission that passes one of these limits is refused. So is a source file that is larger than
 * LARGEST_SOURCE. */
enum { MOST_FILES = 20000, MOST_SOURCE_BYTES = 32 << 20, DEEPEST_FOLDER = 64 };

typedef enum {
    FILE_FOLDER,
    FILE_DATA,
    FILE_SOURCE,
    FILE_FOREIGN, /* source in a language that only --exec can run */
    FILE_PLUGIN,
    FILE_PAGE,
    FILE_GENERATED, /* a folder of packages or output, which is not searched */
} FileKind;

typedef struct ProjectFile ProjectFile;
typedef LIST(ProjectFile *) ProjectFiles;

struct ProjectFile {
    const char *path;  /* absolute */
    const char *given; /* its path as a submission or a plugin, if it is one */
    const char *name;
    FileKind kind;
    uint64_t size;
    bool left_out; /* It may be imported, but is not checked: a test or a library, say. */

    /* These are for a folder. */
    ProjectFiles entries;
    bool listed, too_large;
    bool has_marker;         /* It holds something that is found at the top of a project. */
    ProjectFile *built_page; /* the front page of a generated folder, or NULL */

    /* These are for a page, whose `imports` are the scripts and pages that it names. */
    bool has_script;
    bool points_up; /* It names something in the folder above its own. */

    /* The rest is for a source file. A header has the language of the first file to include it. */
    const Language *language;
    bool read, is_header;
    bool unreadable;
    const Problem *solves; /* NULL unless it is written for LeetCode */
    bool has_main, reads_input, mentions_chance;
    bool has_checks; /* It has a function that is named like a win check or a bot. */
    bool is_named;   /* It defines a function that --entry or --call names. */
    bool is_needed;  /* Some file that is not left out imports or links it. */
    bool is_of_page; /* A page loads it, so it is no console game. */
    const char *package, *main_class; /* as in "app.ui." and "Main", or NULL */

    ProjectFiles imports; /* what it imports or includes */
    ProjectFiles links;   /* what must be compiled with it */
    ProjectFiles data;    /* other files and folders that its strings name */
    ProjectFiles search;  /* folders, besides its own, from which its imports start */
    Strings wants;        /* names that it uses and does not define, until they are linked */
};

typedef struct {
    Hints hints;
    const char *call; /* the value of --call, or NULL */

    ProjectFiles files;
    Strings texts;
    void *by_path, *by_definition; /* trees, as in tsearch */
} Survey;

/* Returns a copy that lasts as long as the survey, or NULL. */
const char *survey_keep(Survey *survey, const char *text, Error *error);

/* Sets `file` to what is at an absolute path, or to NULL if that is neither a file nor a folder. */
bool survey_file(Survey *survey, const char *path, ProjectFile **file, Error *error);

/* Fills in a folder's entries, in order of name. */
bool survey_list(Survey *survey, ProjectFile *folder, Error *error);

/* Does that to any depth. A folder that passes the limits becomes `too_large`. */
bool survey_walk(Survey *survey, ProjectFile *folder, Error *error);

void survey_free(Survey *survey);

/* needs.c: reads the sources among `files`, and all that they need. Nothing is looked for above the
 * folder `top`, unless the file itself points there. */
bool survey_read(Survey *survey, const ProjectFiles *files, const char *top, Error *error);

/* Which ways to go from a file to others. */
enum { VIA_ENTRIES = 1, VIA_IMPORTS = 2, VIA_LINKS = 4, VIA_DATA = 8 };
enum { VIA_CODE = VIA_IMPORTS | VIA_LINKS, VIA_ALL = VIA_ENTRIES | VIA_CODE | VIA_DATA };

/* Lists a file and then, once each, those that it leads to. Free the list's items in every case. */
bool files_reached(const ProjectFile *start, unsigned ways, ProjectFiles *reached, Error *error);

/* Tells whether a path is that of the folder, or of something within it. */
bool path_is_within(const char *path, const char *folder);

/* Built output lies in a generated folder, which is not read with the sources. */
static inline bool page_is_built(const ProjectFile *page)
{
    return !page->read;
}

static inline ScratchPath folder_of(const char *path)
{
    ScratchPath folder;
    TEXT_SET(folder.text, "%.*s", (int)(strrchr(path, '/') - path), path);
    return folder;
}
