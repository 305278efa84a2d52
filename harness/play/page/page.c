/* Checking a page: finding its ways in, having each judged, and gathering the rows. */
#include <stdlib.h>
#include <string.h>

#include "harness/answers/values.h"
#include "harness/play/page/tab.h"
#include "harness/play/sitting.h"

#define LACKING                                                                                    \
    "it needs something that is not in its project, and everyply fetches nothing; save a copy "    \
    "there, and point the page at that:"

typedef struct {
    Sitting sitting;
    Screenshots *screenshots;
    Site site;
    Tab tabs[MOST_TABS];

    json_t *found;             /* the results of search.js; NULL if the page broke down at once */
    const json_t *ways[MODES]; /* those of them that were confirmed */
    View breakdown;            /* a hang or a crash, which ends the search */
} PageSitting;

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

static bool search(PageSitting *page, Error *error)
{
    const PlayRequest *request = page->sitting.request;
    const PlaySettings *settings = page->sitting.settings;
    Match match = sitting_match(&page->sitting, true);
    Shape shape = match.game.shape;
    json_t *result = NULL;
    bool ok =
        tab_call(page->tabs, "beginSearch",
                 json_pack("[{s:i, s:i, s:i, s:b}, s, i, s?, s?]", "rows", shape.rows, "columns",
                           shape.columns, "k", shape.k, "gravity", match.game.gravity,
                           site_address(&page->site, request->origin.file->name).text,
                           small_seed(match.seed), settings->before, settings->cells),
                 &result, &page->breakdown, error);
    for (bool goes_on = result; ok && goes_on; goes_on = flag_of(result, "goesOn")) {
        ok = tab_call(page->tabs, "advanceSearch", json_array(), &result, &page->breakdown, error);
        if (result) {
            json_decref(page->found);
            page->found = result;
        }
    }
    return ok;
}

static Match use_way(PageSitting *page, const json_t *way)
{
    Match match = sitting_match(&page->sitting, flag_of(way, "hasBot"));
    match.has_no_prompts = true;
    for (size_t i = 0; i < 2; i++) {
        match.marks[i] =
            short_text("%s", text_in(json_array_get(json_object_get(way, "markNames"), i)));
        match.names[i] = json_string_value(json_array_get(json_object_get(way, "names"), i));
    }
    if (*text_of(way, "beforeOption"))
        arguments_add_option(&match.options, "--before", text_of(way, "beforeOption"));
    arguments_add_option(&match.options, "--cells", text_of(way, "cells"));
    for (int seat = 0; seat < match.seats->count; seat++)
        page->tabs[seat].way = way;
    return match;
}

/* The best ways come first. */
static bool judge_modes(PageSitting *page, Error *error)
{
    size_t index = 0;
    json_t *way = NULL;
    for (int mode = 0; mode < MODES; mode++) {
        json_array_foreach (json_object_get(page->found, "ways"), index, way) {
            if (page->ways[mode] ||
                mode != mode_of(flag_of(way, "hasBot"), flag_of(way, "botStarts")))
                continue;
            Match match = use_way(page, way);
            Confirmation confirmation;
            if (!match_confirm(&match, &confirmation, error) ||
                (confirmation.is_confirmed && !sitting_judge(&page->sitting, &match, mode, error)))
                return false;
            page->ways[mode] = confirmation.is_confirmed ? way : NULL;
        }
    }
    return true;
}

static bool add_played(PageSitting *page, Verdict *verdict, Error *error)
{
    Verification *row = &verdict->row;
    Screenshots *list = page->screenshots;
    if (*page->site.missing)
        TEXT_APPEND(row->reason, "\nit was played without these, which are not in its project:%s",
                    page->site.missing);
    if (status_is_fault(row->status) && row->finding != FINDING_LIMIT) {
        if (!list_reserve(&list->items, &list->capacity, list->count + 1, sizeof(Screenshot),
                          error))
            return false;
        Screenshot *screenshot = &list->items[list->count];
        screenshot_begin(screenshot, row);
        page->tabs->way = page->ways[verdict->mode];
        if (!tab_photograph(page->tabs, &verdict->shown, screenshot, error))
            return false;
        list->count += *screenshot->webp != '\0';
    }
    return sitting_add(&page->sitting, verdict, error);
}

/* A board whose clicks throw may never show its marks, so the judge cannot play it. */
static bool repeat_exception(PageSitting *page, const json_t *way, int mode, Error *error)
{
    Player *player = &page->tabs->player;
    Match match = use_way(page, way);
    const json_t *clicks = json_object_get(way, "clicks");
    View view;
    bool ok = player->start(player, match.seed, &view, error);
    for (size_t i = 0; ok && !view.fault && i < json_array_size(clicks); i++)
        ok = player->choose(player, (int)json_integer_value(json_array_get(clicks, i)), &view,
                            error);
    if (!ok || !view.fault)
        return ok;
    bool is_for_game = mode == TWO_PLAYERS && page->sitting.request->game;
    Verdict *verdict = &page->sitting.verdicts[mode];
    *verdict = sitting_verdict(&page->sitting, &match, mode, is_for_game ? "game" : "unbeatable");
    page->ways[mode] = way;
    player->describe(player, &verdict->shown);
    verdict->needs_seed = view.used_chance;
    verdict->row.counterexample = (Input){.kind = INPUT_MOVES, .moves = verdict->shown.choices};
    verification_settle(&verdict->row, view.fault);
    TEXT_SET(verdict->row.reason, "%s%s", view.trouble, verdict->shown.text);
    return true;
}

/* A game for two must not hide a bot that broke down while it was being looked for. */
static bool judge_breakdown(PageSitting *page, Error *error)
{
    Sitting *sitting = &page->sitting;
    const json_t *broken = json_object_get(page->found, "broken");
    if (page->ways[BOT_SECOND] || page->ways[BOT_FIRST])
        return true;
    if (!page->ways[TWO_PLAYERS])
        return !json_is_object(broken) ||
               reads_as_connect4(sitting->request, text_of(page->found, "name")) ||
               repeat_exception(page, broken, TWO_PLAYERS, error);
    if (sitting->request->bot && has_word(text_of(broken, "beforeOption"),
                                          "computer computador bot ai ia cpu pc single solo"))
        return repeat_exception(page, broken, BOT_SECOND, error);
    if (sitting->request->bot && page->breakdown.fault) {
        Verdict *verdict = &sitting->verdicts[BOT_SECOND];
        *verdict = sitting_verdict(sitting, &(Match){0}, BOT_SECOND, "unbeatable");
        verification_settle(&verdict->row, page->breakdown.fault);
        TEXT_SET(verdict->row.reason, "after one choice from its menus, %s",
                 page->breakdown.trouble);
    }
    return true;
}

static bool explain_no_way_in(const PageSitting *page, Error *error)
{
    const Sitting *sitting = &page->sitting;
    const char *exception = text_of(page->found, "exception");
    const json_t *lines = json_object_get(page->found, "screen");
    Evidence evidence = {0};
    TEXT_SET(evidence.text, "%s%s", page->site.missing,
             json_array_size(lines) ? "\nthe page says:" : "");
    append_quoted(&evidence, lines);
    if (reads_as_connect4(sitting->request, text_of(page->found, "name")))
        return sitting_add_unplayed(sitting, FINDING_NO_WAY_IN, CONNECT4_ADVICE, "", error);
    if (*page->site.missing)
        return sitting_add_unplayed(sitting, FINDING_MACHINE, LACKING, evidence.text, error);
    if (!page->found)
        return sitting_add_unplayed(sitting, page->breakdown.fault, page->breakdown.trouble, "",
                                    error);
    if (*exception)
        return sitting_add_unplayed(sitting, FINDING_CRASH, exception, evidence.text, error);
    const char *reason =
        sitting->settings->cells
            ? "it was not played, since --cells does not match a board on which clicks put two "
              "marks"
            : "it was not played, since no board was found on which clicks put two "
              "marks; if there is one, give it with --before and --cells";
    return sitting_add_unplayed(sitting, FINDING_NO_WAY_IN, reason, evidence.text, error);
}

/* A page is not blamed for what may only follow from something that it lacks. */
static bool add_verdicts(PageSitting *page, Error *error)
{
    const Site *site = &page->site;
    Verdict *verdicts = page->sitting.verdicts;
    Status status = verdicts->row.status;
    Finding finding = verdicts->row.finding;
    bool has_thrown = status == STATUS_ERROR || *text_of(page->found, "exception");
    bool is_unlocked = site->locks_by_class && (*site->missing || *site->missing_styles) &&
                       (finding == FINDING_MISSED_END || finding == FINDING_OVERWRITTEN_CELL);
    char lacking[2 * sizeof site->missing];
    TEXT_SET(lacking, "%s%s", site->missing, is_unlocked ? site->missing_styles : "");
    if (is_unlocked || (*site->missing && has_thrown && status_is_fault(status)))
        return sitting_add_unplayed(&page->sitting, FINDING_MACHINE, LACKING, lacking, error);
    bool ok = true;
    for (Verdict *verdict = verdicts; ok && verdict < verdicts + MODES; verdict++)
        ok = (*site->missing && verdict->row.finding == FINDING_CRASH) ||
             add_played(page, verdict, error);
    return ok;
}

static bool sit(PageSitting *page, Error *error)
{
    Sitting *sitting = &page->sitting;
    Browser *browser = sitting->settings->browser;
    while (sitting->seats.count < MIN(sitting->settings->jobs + 1, MOST_TABS))
        tab_open(&page->tabs[sitting->seats.count], sitting->request->rules, browser,
                 &sitting->seats);
    page->site = site_of(sitting->request);
    if (!browser_serve(browser, &page->site, sitting->request->grading.limits.memory,
                       &sitting->seats.progress, error) ||
        !search(page, error) || !judge_modes(page, error) || !judge_breakdown(page, error))
        return false;
    page->site = browser_site(browser);
    bool was_played = page->ways[TWO_PLAYERS] || page->ways[BOT_SECOND] || page->ways[BOT_FIRST];
    return was_played ? add_verdicts(page, error) : explain_no_way_in(page, error);
}

/* Whatever else goes wrong, with the browser or the driver, leaves only this page unchecked. */
static bool sit_or_skip(PageSitting *page, const Progress *progress, Error *error)
{
    Browser *browser = page->sitting.settings->browser;
    if (!browser_command())
        return sitting_add_unplayed(&page->sitting, FINDING_MACHINE,
                                    "a page is played in Chromium; install the package chromium",
                                    "", error);
    if (!browser_take(browser, progress, error))
        return false;
    Error why;
    bool ok = sit(page, &why) ||
              (progress_report(progress, 1, error) &&
               sitting_add_unplayed(&page->sitting,
                                    browser->is_running ? FINDING_NO_WAY_IN : FINDING_MACHINE,
                                    "it was not played: ", why.message, error));
    for (int seat = 0; seat < page->sitting.seats.count; seat++)
        tab_close(&page->tabs[seat]);
    browser_release(browser);
    return ok;
}

bool play_page(const PlayRequest *request, const PlaySettings *settings, Verifications *rows,
               Screenshots *screenshots, const Progress *progress, Error *error)
{
    PageSitting *page = allocate(1, sizeof *page, error);
    if (!page)
        return false;
    sitting_begin(&page->sitting, request, settings, rows, progress);
    page->screenshots = screenshots;
    bool ok = sit_or_skip(page, progress, error);
    json_decref(page->found);
    free(page);
    return ok;
}
