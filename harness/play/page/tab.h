/* A Player for a page in a tab of the browser. The files in driver/ do the clicking and looking. */
#pragma once

#include "harness/play/page/browser.h"
#include "harness/play/player.h"

/* It must not move while it is open. */
typedef struct {
    Player player;
    const Game *rules;
    Browser *browser;
    const Seats *seats;
    const json_t *way; /* as search.js finds it */

    ShortText context, session; /* Each is empty until the tab is needed. */
    double closed_seconds;      /* the time that it used before it was last closed */
    Evidence game;              /* the one being played; its text is what the page last said */
} Tab;

/* Makes the tab the next of the seats. */
void tab_open(Tab *tab, const Game *rules, Browser *browser, Seats *seats);
void tab_close(Tab *tab);

/* Calls a function of player.js with an array of arguments, which it releases. If the page hangs or
 * crashes, `view` gets that fault and `result` is NULL. This fails if the page cannot be driven. */
bool tab_call(Tab *tab, const char *function, json_t *arguments, json_t **result, View *view,
              Error *error);

/* Plays a game of the tab's way again, and photographs its end. The picture is left empty if the
 * page hangs. */
bool tab_photograph(Tab *tab, const Evidence *game, Screenshot *screenshot, Error *error);

/* A page can tamper with the driver's replies, so what should be text may not be. */
static inline const char *text_in(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

static inline const char *text_of(const json_t *object, const char *key)
{
    return text_in(json_object_get(object, key));
}

static inline bool flag_of(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

/* Appends a line for each of the strings, indented and cut to fit a terminal. */
void append_quoted(Evidence *evidence, const json_t *lines);
