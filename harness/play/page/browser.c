#include "harness/play/page/browser.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/list.h"

/* Chromium's processes share most of their pages, and the supervisor counts those for each. */
#define BROWSER_BYTES (UINT64_C(4) << 30)

const char *browser_command(void)
{
    static const char *const names[] = {"chromium", "chromium-browser", "google-chrome",
                                        "google-chrome-stable"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        for (const char *folder = getenv("PATH"); folder && *folder;) {
            int length = (int)strcspn(folder, ":");
            ScratchPath path;
            TEXT_SET(path.text, "%.*s/%s", length, folder, names[i]);
            if (access(path.text, X_OK) == 0)
                return names[i];
            folder += length + (folder[length] == ':');
        }
    }
    return NULL;
}

/* Returns when a wait should next pause, to report its progress. */
static struct timespec next_pause(void)
{
    enum { SECOND = 1000000000, PERIOD = SECOND / 20 };
    struct timespec now;
    (void)clock_gettime(CLOCK_REALTIME, &now);
    long later = now.tv_nsec + PERIOD;
    return (struct timespec){now.tv_sec + later / SECOND, later % SECOND};
}

/* The lock must be held. A message that cannot be sent shows by Chromium's end, or its silence. */
static void write_command(Browser *browser, int id, const char *session, const char *method,
                          json_t *parameters)
{
    json_t *command = json_pack("{s:i, s:s*, s:s, s:o*}", "id", id, "sessionId",
                                *session ? session : NULL, "method", method, "params", parameters);
    char *text = json_dumps(command, JSON_COMPACT);
    if (text)
        (void)dprintf(child_requests(browser->chromium), "%s%c", text, '\0');
    free(text);
    json_decref(command);
}

int browser_send(Browser *browser, const char *session, const char *method, json_t *parameters)
{
    (void)pthread_mutex_lock(&browser->lock);
    int id = ++browser->last_id;
    write_command(browser, id, session, method, parameters);
    (void)pthread_mutex_unlock(&browser->lock);
    return id;
}

/* A command with the id 0 is one whose reply nobody waits for. */
static void take_message(Browser *browser, json_t *message)
{
    int id = (int)json_integer_value(json_object_get(message, "id"));
    const char *event = json_string_value(json_object_get(message, "method"));
    const char *session = json_string_value(json_object_get(message, "sessionId"));
    (void)pthread_mutex_lock(&browser->lock);
    if (event && strcmp(event, "Fetch.requestPaused") == 0)
        write_command(browser, 0, "", "Fetch.fulfillRequest",
                      site_answer(&browser->site, json_object_get(message, "params")));
    if (event && session && strcmp(event, "Inspector.targetCrashed") == 0)
        (void)json_object_set(browser->replies, session, message);
    if (id)
        (void)json_object_set(browser->replies, short_text("%d", id).text, message);
    json_decref(message);
    (void)pthread_cond_broadcast(&browser->changed);
    (void)pthread_mutex_unlock(&browser->lock);
}

static void *read_messages(void *context)
{
    Browser *browser = context;
    FILE *pipe = fdopen(fcntl(child_replies(browser->chromium), F_DUPFD_CLOEXEC, 0), "r");
    char *text = NULL;
    for (size_t capacity = 0; pipe && getdelim(&text, &capacity, '\0', pipe) > 0;)
        take_message(browser, json_loads(text, JSON_ALLOW_NUL, NULL));
    free(text);
    if (pipe)
        (void)fclose(pipe); /* It was only read. */
    browser->is_running = false;
    return NULL;
}

bool browser_receive(Browser *browser, const char *session, int id, double seconds, json_t **result,
                     const Progress *progress, Error *error)
{
    ShortText key = short_text("%d", id);
    double deadline = clock_seconds() + seconds;
    json_t *reply = NULL;
    bool ok = true;
    (void)pthread_mutex_lock(&browser->lock);
    while (ok && !(reply = json_object_get(browser->replies, key.text)) &&
           clock_seconds() < deadline) {
        struct timespec pause = next_pause();
        (void)pthread_cond_timedwait(&browser->changed, &browser->lock, &pause);
        ok = progress_report(progress, 0, error) &&
             (browser->is_running || FAIL(error, "Chromium stopped")) &&
             (!json_object_get(browser->replies, session) || FAIL(error, "its tab crashed"));
    }
    const char *complaint = NULL;
    if (json_unpack(reply, "{s:{s:s}}", "error", "message", &complaint) == 0)
        ok = FAIL(error, "Chromium says: %.200s", complaint);
    *result = json_incref(json_object_get(reply, "result"));
    (void)json_object_del(browser->replies, key.text);
    (void)pthread_mutex_unlock(&browser->lock);
    return ok;
}

bool browser_call(Browser *browser, const char *session, const char *method, json_t *parameters,
                  json_t **result, const Progress *progress, Error *error)
{
    json_t *received = NULL;
    int id = browser_send(browser, session, method, parameters);
    bool ok = browser_receive(browser, session, id, BROWSER_PATIENCE, &received, progress, error) &&
              (received || FAIL(error, "Chromium does not answer"));
    if (result)
        *result = received;
    else
        json_decref(received);
    return ok;
}

void browser_close(Browser *browser)
{
    if (browser->chromium) {
        child_kill(browser->chromium);
        (void)pthread_join(browser->reader, NULL);
        child_stop(browser->chromium, &(Ending){0});
    }
    browser->chromium = NULL;
    json_decref(browser->replies);
    browser->replies = NULL;
    scratch_close(&browser->profile);
}

/* No name resolves, not even an address, so that a socket or a prefetch goes nowhere either. */
#define OFFLINE_FLAGS                                                                              \
    "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--disable-quic",                \
        "--webrtc-ip-handling-policy=disable_non_proxied_udp", "--disable-background-networking",  \
        "--disable-component-update", "--disable-sync", "--disable-crash-reporter"

static const char unused_features[] =
    "--disable-features=RenderDocument,BackForwardCache,SpareRendererForSitePerProcess,Translate,"
    "OptimizationHints,InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup";

/* Each game loads the page anew, and these spare the browser much of that work. */
#define THRIFTY_FLAGS                                                                              \
    "--disable-gpu", "--in-process-gpu", "--disable-software-rasterizer", "--disable-extensions",  \
        "--enable-features=NetworkServiceInProcess2", unused_features

/* Nobody reads its log, which would fill the pipe. */
#define SILENTLY "/bin/sh", "-c", "exec \"$0\" \"$@\" >/dev/null 2>&1"

/* Chromium is not confined, since Landlock would keep it from setting up its own sandbox. It
 * refuses to give root one. */
static bool start(Browser *browser, uint64_t memory, Error *error)
{
    ShortText heap = short_text("--js-flags=--max-old-space-size=%" PRIu64, memory >> 20);
    const char *const argv[] = {SILENTLY,
                                browser_command(),
                                "--headless",
                                "--remote-debugging-pipe",
                                "--user-data-dir=profile",
                                "--no-first-run",
                                "--mute-audio",
                                "--lang=en-US",
                                OFFLINE_FLAGS,
                                THRIFTY_FLAGS,
                                heap.text,
                                geteuid() == 0 ? "--no-sandbox" : NULL,
                                NULL};
    /* These are relative because the path of a socket, which goes in TMPDIR, must be short. */
    const char *const variables[] = {"HOME=.", "TMPDIR=.", "XDG_CONFIG_HOME=.", "XDG_CACHE_HOME=.",
                                     NULL};
    Child child = {.argv = argv,
                   .variables = variables,
                   .directory = browser->profile.path,
                   .limits.memory = BROWSER_BYTES + memory};
    if (!scratch_open(&browser->profile, NULL, error) ||
        !(browser->chromium = child_start(&child, error)))
        return false;
    browser->replies = json_object();
    (void)fcntl(child_requests(browser->chromium), F_SETFL, 0); /* Both pipes are to block. */
    (void)fcntl(child_replies(browser->chromium), F_SETFL, 0);
    browser->is_running = true;
    if (pthread_create(&browser->reader, NULL, read_messages, browser) == 0)
        return true;
    child_stop(browser->chromium, &(Ending){0});
    browser->chromium = NULL;
    browser->is_running = false;
    return FAIL(error, "cannot start a thread");
}

bool browser_tab_has_crashed(Browser *browser, const char *session)
{
    (void)pthread_mutex_lock(&browser->lock);
    bool has_crashed = json_object_get(browser->replies, session);
    (void)pthread_mutex_unlock(&browser->lock);
    return has_crashed;
}

bool browser_serve(Browser *browser, const Site *site, uint64_t memory, const Progress *progress,
                   Error *error)
{
    (void)pthread_mutex_lock(&browser->lock);
    browser->site = *site;
    (void)json_object_clear(browser->replies);
    (void)pthread_mutex_unlock(&browser->lock);
    if (browser->is_running)
        return true;
    browser_close(browser);
    if (start(browser, memory, error) &&
        browser_call(browser, "", "Fetch.enable", NULL, NULL, progress, error))
        return true;
    browser_close(browser);
    TEXT_APPEND(error->message, " as it started; see whether `%s --headless` runs here",
                browser_command());
    return false;
}

Site browser_site(Browser *browser)
{
    (void)pthread_mutex_lock(&browser->lock);
    Site site = browser->site;
    (void)pthread_mutex_unlock(&browser->lock);
    return site;
}

bool browser_take(Browser *browser, const Progress *progress, Error *error)
{
    for (;;) {
        struct timespec pause = next_pause();
        if (pthread_mutex_timedlock(&browser->turn, &pause) == 0)
            return true;
        if (!progress_report(progress, 0, error))
            return false;
    }
}

void browser_release(Browser *browser)
{
    (void)pthread_mutex_unlock(&browser->turn);
}
