#include "harness/play/page/site.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "embedded/harness.h"
#include "harness/submission/names.h"
#include "harness/submission/survey.h"

enum { LARGEST_SERVED = 32 << 20, FOUND = 200, NOT_FOUND = 404 };

static const struct {
    const char *name, *text;
} driver_files[] = {
    {"driver.html", "<!DOCTYPE html><meta charset=utf-8>"},
    {"board.js", embedded_board_js},
    {"clock.js", embedded_clock_js},
    {"hand.js", embedded_hand_js},
    {"hooks.js", embedded_hooks_js},
    {"pace.js", embedded_pace_js},
    {"player.js", embedded_player_js},
    {"round.js", embedded_round_js},
    {"search.js", embedded_search_js},
    {"sight.js", embedded_sight_js},
    {"visit.js", embedded_visit_js},
};

/* Chromium tells the other kinds of file by their contents. */
static const char *media_type(const char *name)
{
    static const struct {
        const char *extensions[3], *type;
    } types[] = {{{"html", "htm"}, "text/html"}, {{"js", "mjs"}, "text/javascript"},
                 {{"css"}, "text/css"},          {{"svg"}, "image/svg+xml"},
                 {{"json"}, "application/json"}, {{"wasm"}, "application/wasm"}};
    for (size_t i = 0; i < LENGTH(types); i++)
        if (has_extension(name, types[i].extensions))
            return types[i].type;
    return "application/octet-stream";
}

static json_t *base64(const unsigned char *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = (size + 2) / 3 * 4;
    char *text = malloc(length + 1);
    if (!text)
        return NULL;
    memset(text, '=', length);
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        size_t byte = bit / 8;
        unsigned pair = (unsigned)bytes[byte] << 8 | (byte + 1 < size ? bytes[byte + 1] : 0);
        text[bit / 6] = digits[pair >> (10 - bit % 8) & 63];
    }
    json_t *string = json_stringn_nocheck(text, length);
    free(text);
    return string;
}

static json_t *file_body(Site *site, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > LARGEST_SERVED)
        return NULL;
    size_t size = (size_t)status.st_size;
    FILE *file = fopen(path, "rbe");
    unsigned char *bytes = malloc(size + 1);
    json_t *body =
        file && bytes && fread(bytes, 1, size, file) == size ? base64(bytes, size) : NULL;
    static const char *const locks[] = {"pointer-events-none", "pe-none"};
    for (size_t i = 0; body && i < LENGTH(locks); i++)
        site->locks_by_class |= memmem(bytes, size, locks[i], strlen(locks[i])) != NULL;
    free(bytes);
    if (file)
        (void)fclose(file); /* It was only read. */
    return body;
}

/* Takes the part of an address that follows the origin. */
static ScratchPath decoded_path(const char *address)
{
    ScratchPath path = {""};
    for (const char *at = address; *at && !strchr("?#", *at); at++) {
        bool is_escape = *at == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2]);
        long byte = is_escape ? strtol(short_text("%.2s", at + 1).text, NULL, 16) : *at;
        TEXT_APPEND(path.text, "%c", (char)byte);
        at += is_escape ? 2 : 0;
    }
    if (path.text[strlen(path.text) - 1] == '/')
        TEXT_APPEND(path.text, "index.html");
    return path;
}

/* A router may know the front page only as "/". */
ScratchPath site_address(const Site *site, const char *name)
{
    ScratchPath path;
    TEXT_SET(path.text, "%s/%s", site->folder.text + strlen(site->top.text),
             strcmp(name, "index.html") == 0 ? "" : name);
    ScratchPath address = {SITE_ORIGIN};
    for (const char *at = path.text; *at; at++)
        TEXT_APPEND(address.text, strchr("%?#\\", *at) || *at & 0x80 ? "%%%02X" : "%c",
                    (uint8_t)*at);
    return address;
}

/* A page that was made on Windows or macOS may have a file's name in another case. */
static bool find_in_any_case(const char *folder, const char *path, char real[PATH_MAX])
{
    ScratchPath pattern = {""};
    for (const char *at = folder; *at; at++)
        TEXT_APPEND(pattern.text, "\\%c", *at);
    for (const char *at = path; *at; at++)
        TEXT_APPEND(pattern.text, isalpha((uint8_t)*at) ? "[%c%c]" : "\\%c", tolower((uint8_t)*at),
                    toupper((uint8_t)*at));
    glob_t found = {0};
    bool is_there = glob(pattern.text, 0, NULL, &found) == 0 && realpath(*found.gl_pathv, real);
    globfree(&found);
    return is_there;
}

/* Neither a link nor ".." leads out of `root`, and hidden files are not served. */
static json_t *body_within(Site *site, const char *root, const char *folder, const char *path)
{
    ScratchPath joined;
    char real[PATH_MAX];
    TEXT_SET(joined.text, "%s%s", folder, path);
    bool may_serve = (realpath(joined.text, real) || find_in_any_case(folder, path, real)) &&
                     path_is_within(real, root) && !strstr(real + strlen(root), "/.");
    return may_serve ? file_body(site, real) : NULL;
}

/* A page may have been made for the top of a site, or for a folder such as /tic-tac-toe/. */
static json_t *project_body(Site *site, const char *root, const char *path)
{
    const char *const folders[] = {site->top.text, site->root.text, site->folder.text};
    json_t *body = NULL;
    for (size_t i = 0; !body && i < LENGTH(folders); i++)
        body = body_within(site, root, folders[i], path);
    if (!body && strchr(path + 1, '/'))
        body = body_within(site, root, site->folder.text, strchr(path + 1, '/'));
    return body;
}

static json_t *driver_body(const char *name)
{
    for (size_t i = 0; i < LENGTH(driver_files); i++)
        if (strcmp(name, driver_files[i].name) == 0)
            return base64((const uint8_t *)driver_files[i].text, strlen(driver_files[i].text));
    return NULL;
}

static void note_missing(char *list, size_t size, const char *name)
{
    char line[sizeof(Site){0}.missing / 3];
    TEXT_SET(line, "\n  %.*s", (int)strcspn(name, "?"), name);
    if (!strstr(list, line) && strlen(list) + strlen(line) < size)
        text_append(list, size, "%s", line);
}

/* Sound and video are never needed, and would be sent again for each game. */
json_t *site_answer(Site *site, const json_t *paused)
{
    const char *id = "";
    const char *kind = "";
    const char *address = "";
    (void)json_unpack((json_t *)paused, "{s:s, s:s, s:{s:s}}", "requestId", &id, "resourceType",
                      &kind, "request", "url", &address);
    const char *rest = address;
    bool is_own = text_skip(&rest, SITE_ORIGIN) && *rest == '/';
    ScratchPath path = decoded_path(is_own ? rest : "/");
    bool is_data = strcmp(kind, "XHR") == 0 || strcmp(kind, "Fetch") == 0;
    bool is_style = strcmp(kind, "Stylesheet") == 0;
    bool is_script = strcmp(kind, "Script") == 0;
    /* The folder above a page that is given alone may be a home, so nothing in it is read as text.
     */
    bool is_kept_in = site->is_alone && !is_style && !is_script && strcmp(kind, "Image") != 0;
    const char *driver_file = address;
    json_t *body = NULL;
    if (text_skip(&driver_file, DRIVER_ADDRESS))
        body = driver_body(driver_file);
    else if (is_own && strcmp(kind, "Media") != 0)
        body = project_body(site, (is_kept_in ? &site->folder : &site->root)->text, path.text);
    if (!body && (is_data || is_script || is_style))
        note_missing(is_style ? site->missing_styles : site->missing, sizeof site->missing,
                     is_own ? path.text + 1 : address);
    return json_pack("{s:s, s:i, s:o, s:[{s:s, s:s}, {s:s, s:s}]}", "requestId", id, "responseCode",
                     body ? FOUND : NOT_FOUND, "body", body ? body : json_string("Cg=="),
                     "responseHeaders", "name", "Content-Type", "value",
                     body ? media_type(path.text) : "text/html", "name", "Cache-Control", "value",
                     "max-age=86400");
}
