#include "harness/play/page/tab.h"

#include <stdlib.h>
#include <string.h>

#include "harness/problems/problem.h"

enum { WIDTH = 1200, HEIGHT = 900, QUOTED_LINES = 12, QUOTED_BYTES = 72 };

/* This runs first in every frame. WebRTC does not go by requests, so no page is given it. */
static const char prelude[] = "delete window.RTCPeerConnection;"
                              "delete window.webkitRTCPeerConnection;"
                              "if (parent === top && parent !== window &&"
                              "    location.href !== 'about:blank') top.adopt(window);";

static bool command(const Tab *tab, const char *method, json_t *parameters, json_t **result,
                    Error *error)
{
    return browser_call(tab->browser, tab->session.text, method, parameters, result,
                        &tab->seats->progress, error);
}

/* Runs a command that makes something, and keeps the name that it is given. */
static bool create(const Tab *tab, const char *method, json_t *parameters, const char *key,
                   ShortText *name, Error *error)
{
    json_t *result = NULL;
    bool ok = command(tab, method, parameters, &result, error);
    *name = short_text("%s", text_of(result, key));
    json_decref(result);
    return ok;
}

/* A context has its own storage and its own process. */
static bool attach(Tab *tab, Error *error)
{
    ShortText target;
    return create(tab, "Target.createBrowserContext", NULL, "browserContextId", &tab->context,
                  error) &&
           create(
               tab, "Target.createTarget",
               json_pack("{s:s, s:s}", "url", "about:blank", "browserContextId", tab->context.text),
               "targetId", &target, error) &&
           create(tab, "Target.attachToTarget",
                  json_pack("{s:s, s:b}", "targetId", target.text, "flatten", true), "sessionId",
                  &tab->session, error) &&
           command(tab, "Emulation.setDeviceMetricsOverride",
                   json_pack("{s:i, s:i, s:i, s:b}", "width", WIDTH, "height", HEIGHT,
                             "deviceScaleFactor", 1, "mobile", false),
                   NULL, error) &&
           command(tab, "Page.enable", NULL, NULL, error) &&
           command(tab, "Page.addScriptToEvaluateOnNewDocument",
                   json_pack("{s:s}", "source", prelude), NULL, error) &&
           command(tab, "Page.navigate", json_pack("{s:s}", "url", DRIVER_ADDRESS "driver.html"),
                   NULL, error) &&
           command(tab, "Performance.enable", NULL, NULL, error);
}

/* Reads the time that the tab has computed. Chromium answers this even while a script runs. */
static bool measure(const Tab *tab, double *seconds, Error *error)
{
    json_t *result = NULL;
    bool ok = command(tab, "Performance.getMetrics", NULL, &result, error);
    size_t index = 0;
    json_t *metric = NULL;
    json_array_foreach (json_object_get(result, "metrics"), index, metric)
        if (strcmp(text_of(metric, "name"), "ProcessTime") == 0)
            *seconds = json_number_value(json_object_get(metric, "value"));
    json_decref(result);
    return ok;
}

static double seconds(const Player *player)
{
    const Tab *tab = (const Tab *)player;
    double open_seconds = 0;
    if (*tab->session.text)
        (void)measure(tab, &open_seconds, &(Error){0}); /* The next call meets any failure. */
    return tab->closed_seconds + open_seconds;
}

void tab_close(Tab *tab)
{
    tab->closed_seconds = seconds(&tab->player);
    *tab->session.text = '\0';
    if (*tab->context.text)
        (void)command(tab, "Target.disposeBrowserContext",
                      json_pack("{s:s}", "browserContextId", tab->context.text), NULL, &(Error){0});
    *tab->context.text = '\0';
}

/* The reply is NULL if the page hangs. Only the time in which it computes counts against it, so a
 * busy machine is no hang. */
static bool await_reply(const Tab *tab, int id, json_t **reply, Error *error)
{
    const double period = 0.5;
    double at_first = 0;
    double when_last_busy = 0;
    for (int idle_periods = 0; idle_periods * period < BROWSER_PATIENCE; idle_periods++) {
        double now = 0;
        if (!browser_receive(tab->browser, tab->session.text, id, period, reply,
                             &tab->seats->progress, error) ||
            (!*reply && !measure(tab, &now, error)))
            return false;
        at_first = at_first > 0 ? at_first : now;
        if (*reply || now - at_first > tab->seats->reply_seconds)
            return true;
        if (now - when_last_busy > period) {
            when_last_busy = now;
            idle_periods = 0;
        }
    }
    return FAIL(error, "it never finishes loading");
}

static void break_down(Tab *tab, bool has_crashed, View *view)
{
    view->fault = FINDING_LIMIT;
    view->stopped = true;
    if (has_crashed)
        TEXT_SET(view->trouble, "it crashes its tab, as happens when it runs out of memory");
    else
        TEXT_SET(view->trouble, "it hangs: a script runs for %g s" TIMEOUT_ADVICE,
                 tab->seats->reply_seconds);
    tab_close(tab);
}

bool tab_call(Tab *tab, const char *function, json_t *arguments, json_t **result, View *view,
              Error *error)
{
    char *list = json_dumps(arguments, JSON_COMPACT);
    json_decref(arguments);
    json_t *expression = json_sprintf("import('./player.js').then((m) => m.call(m.%s, %s))",
                                      function, list ? list : "[]");
    free(list);
    json_t *parameters = json_pack("{s:o, s:b, s:b}", "expression", expression, "awaitPromise",
                                   true, "returnByValue", true);
    *result = NULL;
    *view = (View){.board = view->board};
    if (!*tab->session.text && !attach(tab, error)) {
        json_decref(parameters);
        return false;
    }
    json_t *reply = NULL;
    int id = browser_send(tab->browser, tab->session.text, "Runtime.evaluate", parameters);
    if (!await_reply(tab, id, &reply, error) &&
        !browser_tab_has_crashed(tab->browser, tab->session.text))
        return false;
    if (!reply) {
        break_down(tab, browser_tab_has_crashed(tab->browser, tab->session.text), view);
        return true;
    }
    const char *obstacle = "the driver could not be run in it";
    (void)json_unpack(reply, "{s:{s:{s?O, s?s}}}", "result", "value", "result", result, "obstacle",
                      &obstacle);
    bool ok = *result || FAIL(error, "%.500s", obstacle);
    json_decref(reply);
    return ok;
}

void append_quoted(Evidence *evidence, const json_t *lines)
{
    for (size_t i = 0; i < MIN(json_array_size(lines), QUOTED_LINES); i++) {
        char line[QUOTED_BYTES + 1];
        TEXT_SET(line, "%s", text_in(json_array_get(lines, i)));
        TEXT_APPEND(evidence->text, "\n  %s", line);
    }
}

/* Lines that do not fit are left out whole. */
static void add_words(View *view, const char *prefix, const json_t *lines, size_t room)
{
    size_t index = 0;
    json_t *line = NULL;
    json_array_foreach (lines, index, line)
        if (strlen(view->words) + json_string_length(line) + strlen(prefix) + 1 < room)
            TEXT_APPEND(view->words, "%s%s\n", prefix, text_in(line));
}

static bool look(Tab *tab, const char *function, json_t *arguments, View *view, Error *error)
{
    json_t *seen = NULL;
    *tab->game.text = '\0';
    if (!tab_call(tab, function, arguments, &seen, view, error))
        return false;
    if (!seen)
        return true;
    view->board = (Position){{0, 0}};
    size_t cell = 0;
    json_t *mark = NULL;
    json_array_foreach (json_object_get(seen, "board"), cell, mark)
        if (cell < (size_t)shape_cells(tab->rules->shape) && json_integer_value(mark) >= 0)
            view->board.marks[json_integer_value(mark) > 0] |= cell_bit((int)cell);
    add_words(view, "", json_object_get(seen, "lines"), sizeof view->words * 3 / 4);
    add_words(view, SIGN, json_object_get(seen, "signs"), sizeof view->words);
    view->stopped = flag_of(seen, "stopped");
    view->used_chance = flag_of(seen, "usedChance");
    TEXT_SET(view->trouble, "%s", text_of(seen, "exception"));
    view->fault = *view->trouble ? FINDING_CRASH : FINDING_NONE;
    append_quoted(&tab->game, json_object_get(seen, "screen"));
    json_decref(seen);
    return true;
}

static bool start(Player *player, uint64_t seed, View *view, Error *error)
{
    Tab *tab = (Tab *)player;
    tab->game = (Evidence){.seed = seed};
    *view = (View){0};
    return look(tab, "start", json_pack("[o, i]", json_deep_copy(tab->way), small_seed(seed)), view,
                error);
}

static bool choose(Player *player, int cell, View *view, Error *error)
{
    Tab *tab = (Tab *)player;
    Moves *choices = &tab->game.choices;
    if (cell < 0 || cell >= shape_cells(tab->rules->shape) ||
        choices->length == (int)LENGTH(choices->cells))
        return FAIL(error, "it has tampered with the driver");
    choices->cells[choices->length++] = (uint8_t)cell;
    evidence_add_key(&tab->game, short_text("%d", cell % choice_count(tab->rules) + 1).text);
    return look(tab, "choose", json_pack("[i]", cell), view, error);
}

static void describe(const Player *player, Evidence *evidence)
{
    const Tab *tab = (const Tab *)player;
    const json_t *before = json_object_get(tab->way, "before");
    *evidence = tab->game;
    *evidence->text = '\0';
    if (json_array_size(before))
        TEXT_APPEND(evidence->text, "\nbefore the game, click or fill in:");
    append_quoted(evidence, before);
    if (*evidence->keys)
        TEXT_APPEND(evidence->text, "\nclick these %s:\n %s",
                    tab->rules->gravity ? "columns, counting from 1"
                                        : "cells, counting from 1 row by row",
                    evidence->keys);
    if (*tab->game.text)
        TEXT_APPEND(evidence->text, "\nthe page then says:%s", tab->game.text);
}

void tab_open(Tab *tab, const Game *rules, Browser *browser, Seats *seats)
{
    *tab = (Tab){.player = {start, choose, describe, seconds},
                 .rules = rules,
                 .browser = browser,
                 .seats = seats};
    seats->players[seats->count++] = &tab->player;
}

bool tab_photograph(Tab *tab, const Evidence *game, Screenshot *screenshot, Error *error)
{
    json_t *cells = json_array();
    for (int i = 0; i < game->choices.length; i++)
        (void)json_array_append_new(cells, json_integer(game->choices.cells[i]));
    json_t *area = NULL;
    json_t *result = NULL;
    bool ok =
        tab_call(tab, "pose",
                 json_pack("[o, i, o]", json_deep_copy(tab->way), small_seed(game->seed), cells),
                 &area, &(View){0}, error) &&
        (!area ||
         command(tab, "Page.captureScreenshot",
                 json_pack("{s:s, s:i, s:o}", "format", "webp", "quality", 60, "clip", area),
                 &result, error));
    if (strlen(text_of(result, "data")) < sizeof screenshot->webp)
        TEXT_SET(screenshot->webp, "%s", text_of(result, "data"));
    json_decref(result);
    return ok;
}
