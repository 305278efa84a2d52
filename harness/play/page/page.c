/* Checking a page: finding its ways in, having each judged, and gathering the rows. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "harness/answers/values.h"
#include "harness/play/modes.h"
#include "harness/play/page/tab.h"

#define LACKING                                                                                    \
    "it needs something that is not in its project, and everyply fetches nothing; save a copy "    \
    "there, and point the page at that:"

typedef struct {
    const PlayRequest *request;
    const PlaySettings *settings;
    Verifications *rows;
    Screenshots *screenshots;
    Seats seats;
    Tab tabs[MOST_TABS];

    json_t *found;             /* the results of search.js; NULL if the page broke down at once */
    const json_t *ways[MODES]; /* those of them that were confirmed */
    View breakdown;            /* a hang or a crash, which ends the search */
    ModeVerdicts verdicts;
} PageSitting;

static const char *text_of(const json_t *object, const char *key)
{
    return text_in(json_object_get(object, key));
}

/* A page may use all of its project. One that is given alone has its folder, or the one above if it
 * points there. Built output is the top of its own site. */
static Site site_of(const PlayRequest *request)
{
    const ProjectFile *page = request->origin.file;
    ScratchPath folder = folder_of(page->path);
    ScratchPath root = page->points_up && *folder.text ? folder_of(folder.text) : folder;
    if (request->root->kind == FILE_FOLDER)
        TEXT_SET(root.text, "%s", request->root->path);
    Site site = {0};
    if (!realpath(folder.text, site.folder.text) || !realpath(root.text, site.root.text) ||
        !path_is_within(site.folder.text, site.root.text))
        site.root = site.folder;
    site.is_alone = request->root->kind != FILE_FOLDER;
    site.top = page_is_built(page) ? site.folder : site.root;
    return site;
}

static bool search(PageSitting *sitting, const Site *site, Error *error)
{
    const PlaySettings *settings = sitting->settings;
    const Game *rules = sitting->request->rules;
    Tab *tab = sitting->tabs;
    View *view = &sitting->breakdown;
    json_t *result = NULL;
    tab->most_seconds = reply_seconds(sitting->request, true);
    bool ok = tab_call(
        tab, "beginSearch",
        json_pack("[{s:i, s:i, s:i, s:b}, s, i, s?, s?]", "rows", rules->shape.rows, "columns",
                  rules->shape.columns, "k", rules->shape.k, "gravity", rules->gravity,
                  site_address(site, sitting->request->origin.file->name).text,
                  page_seed(sitting->request->grading.seed), settings->before, settings->cells),
        &result, view, error);
    for (bool goes_on = true; ok && goes_on && !view->fault;) {
        ok = tab_call(tab, "advanceSearch", json_array(), &result, view, error);
        if (result) {
            json_decref(sitting->found);
            sitting->found = result;
        }
        goes_on = json_is_true(json_object_get(result, "goesOn"));
    }
    return ok;
}

static Match match_for(PageSitting *sitting, const json_t *way)
{
    Match match = {.game = *sitting->request->rules,
                   .seats = &sitting->seats,
                   .seed = sitting->request->grading.seed,
                   .has_bot = json_is_true(json_object_get(way, "hasBot")),
                   .has_no_prompts = true,
                   .exhaustive = sitting->settings->deep,
                   .unhurried = sitting->settings->deep};
    for (size_t i = 0; i < 2; i++) {
        match.marks[i] =
            short_text("%s", text_in(json_array_get(json_object_get(way, "markNames"), i)));
        match.names[i] = json_string_value(json_array_get(json_object_get(way, "names"), i));
    }
    for (int seat = 0; seat < sitting->seats.count; seat++) {
        sitting->tabs[seat].way = way;
        sitting->tabs[seat].most_seconds = reply_seconds(sitting->request, match.has_bot);
    }
    return match;
}

/* The best ways come first. */
static bool confirm_ways(PageSitting *sitting, Error *error)
{
    size_t index = 0;
    json_t *way = NULL;
    json_array_foreach (json_object_get(sitting->found, "ways"), index, way) {
        Match match = match_for(sitting, way);
        int mode = mode_of(match.has_bot, json_is_true(json_object_get(way, "botStarts")));
        Confirmation confirmation = {0};
        if (!sitting->ways[mode] && !match_confirm(&match, &confirmation, error))
            return false;
        if (confirmation.is_confirmed)
            sitting->ways[mode] = way;
    }
    return true;
}

static bool add_screenshot(PageSitting *sitting, const Verdict *verdict, Error *error)
{
    Screenshots *list = sitting->screenshots;
    if (!list_reserve(&list->items, &list->capacity, list->count + 1, sizeof *list->items, error))
        return false;
    Screenshot *screenshot = &list->items[list->count];
    screenshot_begin(screenshot, &verdict->row);
    bool ok = tab_photograph(sitting->tabs, &verdict->shown, screenshot, error);
    list->count += *screenshot->webp != '\0';
    return ok;
}

static bool add_played(PageSitting *sitting, Verdict *verdict, const json_t *way, const Site *site,
                       Error *error)
{
    Verification *row = &verdict->row;
    if (!row->status)
        return true;
    row->options.size = 0;
    if (*text_of(way, "beforeOption"))
        arguments_add_option(&row->options, "--before", text_of(way, "beforeOption"));
    arguments_add_option(&row->options, "--cells", text_of(way, "cells"));
    if (verdict->used_chance ||
        (json_is_true(json_object_get(way, "hasBot")) && !is_tictactoe(&row->game)))
        arguments_add_option(&row->options, "--seed",
                             short_text("%" PRIu64, sitting->request->grading.seed).text);
    if (*site->missing)
        TEXT_APPEND(row->reason, "\nit was played without these, which are not in its project:%s",
                    site->missing);
    sitting->tabs->way = way;
    bool can_be_shown = status_is_fault(row->status) && row->finding != FINDING_LIMIT;
    return (!can_be_shown || add_screenshot(sitting, verdict, error)) &&
           LIST_ADD(sitting->rows, *row, error);
}

/* A board whose clicks throw may never show its marks, so the judge cannot play it. */
static bool repeat_exception(PageSitting *sitting, const json_t *way, int mode, Error *error)
{
    Player *player = &sitting->tabs->player;
    bool is_for_game = mode == TWO_PLAYERS;
    Verdict *verdict = is_for_game ? &sitting->verdicts.game : &sitting->verdicts.bots[mode];
    const json_t *clicks = json_object_get(way, "clicks");
    View view;
    sitting->tabs->way = sitting->ways[mode] = way;
    bool ok = player->start(player, sitting->request->grading.seed, &view, error);
    for (size_t i = 0; ok && !view.fault && i < json_array_size(clicks); i++)
        ok = player->choose(player, (int)json_integer_value(json_array_get(clicks, i)), &view,
                            error);
    if (!ok || !view.fault)
        return ok;
    player->describe(player, &verdict->shown);
    verdict->used_chance = view.used_chance;
    verdict->row =
        played_row(sitting->request, is_for_game && sitting->request->game ? "game" : "unbeatable");
    verdict->row.counterexample = (Input){.kind = INPUT_MOVES, .moves = verdict->shown.choices};
    verification_settle(&verdict->row, view.fault);
    TEXT_SET(verdict->row.reason, "%s%s", view.trouble, verdict->shown.text);
    return true;
}

/* A game for two must not hide a bot that broke down while it was being looked for. */
static bool add_broken_bot(PageSitting *sitting, const json_t *broken, Error *error)
{
    const PlayRequest *request = sitting->request;
    if (!request->bot || sitting->ways[BOT_SECOND] || sitting->ways[BOT_FIRST])
        return true;
    if (has_word(text_of(broken, "beforeOption"),
                 "computer computador bot ai ia cpu pc single solo"))
        return repeat_exception(sitting, broken, BOT_SECOND, error);
    if (!sitting->breakdown.fault)
        return true;
    Verification row = played_row(request, "unbeatable");
    verification_settle(&row, sitting->breakdown.fault);
    TEXT_SET(row.reason, "after one choice from its menus, %s", sitting->breakdown.trouble);
    return LIST_ADD(sitting->rows, row, error);
}

static bool explain_no_way_in(const PageSitting *sitting, const Site *site, Error *error)
{
    const char *exception = text_of(sitting->found, "exception");
    const json_t *lines = json_object_get(sitting->found, "screen");
    Evidence evidence = {0};
    Finding finding = FINDING_NO_WAY_IN;
    const char *reason = "it was not played, since no board was found on which clicks put two "
                         "marks; if there is one, give it with --before and --cells";
    if (sitting->settings->cells)
        reason = "it was not played, since --cells does not match a board on which clicks put "
                 "two marks";
    if (*site->missing) {
        finding = FINDING_MACHINE;
        reason = LACKING;
        TEXT_SET(evidence.text, "%s", site->missing);
    } else if (!sitting->found) {
        finding = sitting->breakdown.fault;
        reason = sitting->breakdown.trouble;
    } else if (*exception) {
        finding = FINDING_CRASH;
        reason = exception;
    }
    if (json_array_size(lines))
        TEXT_APPEND(evidence.text, "\nthe page says:");
    append_quoted(&evidence, lines);
    return add_unplayed(sitting->request, finding, reason, evidence.text, sitting->rows, error);
}

/* A page is not blamed for what may only follow from something that it lacks. */
static bool add_verdicts(PageSitting *sitting, const Site *site, Error *error)
{
    ModeVerdicts *verdicts = &sitting->verdicts;
    Status status = verdicts->game.row.status;
    bool has_thrown = status == STATUS_ERROR || *text_of(sitting->found, "exception");
    for (int mode = BOT_SECOND; mode < MODES; mode++)
        if (*site->missing && verdicts->bots[mode].row.finding == FINDING_CRASH &&
            status != STATUS_ERROR)
            verdicts->bots[mode].row.status = STATUS_UNCHECKED;
    Finding finding = verdicts->game.row.finding;
    bool is_unlocked = site->locks_by_class && (*site->missing || *site->missing_styles) &&
                       (finding == FINDING_MISSED_END || finding == FINDING_OVERWRITTEN_CELL);
    char lacking[2 * sizeof site->missing];
    TEXT_SET(lacking, "%s%s", site->missing, is_unlocked ? site->missing_styles : "");
    if (is_unlocked || (*site->missing && has_thrown && status_is_fault(status)))
        return add_unplayed(sitting->request, FINDING_MACHINE, LACKING, lacking, sitting->rows,
                            error);
    bool ok = add_played(sitting, &verdicts->game, sitting->ways[verdicts->game_mode], site, error);
    for (int mode = BOT_SECOND; ok && mode < MODES; mode++)
        ok = add_played(sitting, &verdicts->bots[mode], sitting->ways[mode], site, error);
    return ok;
}

static bool sit(PageSitting *sitting, Error *error)
{
    const PlayRequest *request = sitting->request;
    Site site = site_of(request);
    if (!browser_serve(sitting->settings->browser, &site, request->grading.limits.memory,
                       &sitting->seats.progress, error) ||
        !search(sitting, &site, error) || !confirm_ways(sitting, error))
        return false;
    bool was_played = false;
    for (int mode = 0; mode < MODES; mode++) {
        if (!sitting->ways[mode])
            continue;
        Match match = match_for(sitting, sitting->ways[mode]);
        if (!mode_judge(request, &match, mode, &sitting->verdicts, error))
            return false;
        was_played = true;
    }
    if (!was_played && reads_as_connect4(request, text_of(sitting->found, "name")))
        return add_unplayed(request, FINDING_NO_WAY_IN, CONNECT4_ADVICE, "", sitting->rows, error);
    const json_t *broken = json_object_get(sitting->found, "broken");
    if (was_played
            ? !add_broken_bot(sitting, broken, error)
            : json_is_object(broken) && !repeat_exception(sitting, broken, TWO_PLAYERS, error))
        return false;
    was_played |= sitting->verdicts.game.row.status != STATUS_UNCHECKED;
    site = browser_site(sitting->settings->browser);
    return was_played ? add_verdicts(sitting, &site, error)
                      : explain_no_way_in(sitting, &site, error);
}

/* Whatever else goes wrong, with the browser or the driver, leaves only this page unchecked. */
static bool sit_or_skip(PageSitting *sitting, const Progress *progress, Error *error)
{
    Error why;
    if (sit(sitting, &why))
        return true;
    bool is_of_browser = !browser_is_running(sitting->settings->browser);
    return progress_report(progress, 1, error) &&
           add_unplayed(sitting->request, is_of_browser ? FINDING_MACHINE : FINDING_NO_WAY_IN,
                        "it was not played: ", why.message, sitting->rows, error);
}

bool play_page(const PlayRequest *request, const PlaySettings *settings, Verifications *rows,
               Screenshots *screenshots, const Progress *progress, Error *error)
{
    if (!browser_command())
        return add_unplayed(request, FINDING_MACHINE,
                            "a page is played in Chromium; install the package chromium", "", rows,
                            error);
    PageSitting *sitting = allocate(1, sizeof *sitting, error);
    if (!sitting || !browser_take(settings->browser, progress, error)) {
        free(sitting);
        return false;
    }
    sitting->request = request;
    sitting->settings = settings;
    sitting->rows = rows;
    sitting->screenshots = screenshots;
    Seats *seats = &sitting->seats;
    seats_begin(seats, progress);
    for (; seats->count < MIN(settings->jobs + 1, MOST_TABS); seats->count++) {
        tab_open(&sitting->tabs[seats->count], request->rules, settings->browser, &seats->progress);
        seats->players[seats->count] = &sitting->tabs[seats->count].player;
    }
    bool ok = sit_or_skip(sitting, progress, error);
    for (int seat = 0; seat < seats->count; seat++)
        tab_close(&sitting->tabs[seat]);
    browser_release(settings->browser);
    json_decref(sitting->found);
    free(sitting);
    return ok;
}
