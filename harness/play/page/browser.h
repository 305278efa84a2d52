/* Headless Chromium, driven through its DevTools pipe: JSON messages that each end with a zero.
 *
 * One browser serves every page of a run, one page at a time. That bounds its memory, and lets a
 * page that breaks it harm no other. The threads that play that page may all call it at once. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "harness/play/page/site.h"
#include "harness/process/child.h"

typedef struct Browser {
    pthread_mutex_t turn; /* It is held for as long as a page is played. */
    Scratch profile;
    Connection *chromium; /* NULL until a page needs it */
    pthread_t reader;
    atomic_bool is_running;

    pthread_mutex_t lock; /* This guards the rest, and the writing of messages. */
    pthread_cond_t changed;
    Site site;
    json_t *replies; /* those that have not been taken, by id; and news of a crash, by session */
    int last_id;
} Browser;

#define BROWSER_CLOSED                                                                             \
    {                                                                                              \
        .turn = PTHREAD_MUTEX_INITIALIZER, .lock = PTHREAD_MUTEX_INITIALIZER,                      \
        .changed = PTHREAD_COND_INITIALIZER                                                        \
    }

enum { MOST_TABS = 8 };

/* Returns the name under which Chromium is on PATH, or NULL. */
const char *browser_command(void);

/* Waits until no other page is being played. Call browser_release if this succeeds. */
bool browser_take(Browser *browser, const Progress *progress, Error *error);
void browser_release(Browser *browser);

/* Starts Chromium unless it is running, and has it serve the site. `memory` is for each tab. */
bool browser_serve(Browser *browser, const Site *site, uint64_t memory, const Progress *progress,
                   Error *error);

bool browser_tab_has_crashed(Browser *browser, const char *session);

/* Returns the site, with what it has been asked for in vain. */
Site browser_site(Browser *browser);

void browser_close(Browser *browser);

/* Sends a command, to a tab's session or with "" to the browser. It releases `parameters`, and
 * returns the command's id. */
int browser_send(Browser *browser, const char *session, const char *method, json_t *parameters);

/* Waits for a command's result, which is NULL if it has not come after `seconds`. This fails if the
 * command, its tab or Chromium does. */
bool browser_receive(Browser *browser, const char *session, int id, double seconds, json_t **result,
                     const Progress *progress, Error *error);

/* Does both, for a command that the page cannot delay. `result` may be NULL. */
bool browser_call(Browser *browser, const char *session, const char *method, json_t *parameters,
                  json_t **result, const Progress *progress, Error *error);

/* A browser that does nothing for this long is stuck, however busy the machine. */
enum { BROWSER_PATIENCE = 120 };
