/* Choosing which of a submission's programs and pages is its game, and having that played. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "harness/submission/checker.h"

/* If a project has more programs that read input, or more pages, the rest are not played. */
enum { MOST_PLAYED = 4 };

static bool wants(const CheckSettings *settings, const char *problem)
{
    return !settings->problems || has_cell(settings->problems, text_find(problem_names, problem));
}

bool must_play(const CheckSettings *settings)
{
    return settings->play.before || settings->play.cells ||
           (settings->problems && (wants(settings, "game") || wants(settings, "input")));
}

/* Options that name a function are about that alone, and so is timing. */
static bool may_play(const CheckSettings *settings)
{
    const ProgramSettings *program = &settings->program;
    bool is_for_function = program->call || program->marks || program->layout != LAYOUT_UNKNOWN ||
                           program->hints.entry || program->answers || program->sides ||
                           settings->timed;
    return must_play(settings) || (wants(settings, "unbeatable") && !is_for_function);
}

static bool play(Checker *checker, const ProjectFile *file, bool has_rivals, Error *error)
{
    const CheckSettings *settings = checker->settings;
    PlayRequest request = {checker->rules,
                           origin_of(checker, file),
                           checker->submission->root,
                           settings->grading,
                           wants(settings, "game"),
                           wants(settings, "input"),
                           wants(settings, "unbeatable"),
                           has_rivals,
                           settings->program.timeout_given};
    Verifications verdicts = {0};
    bool ok = file && file->kind == FILE_PAGE
                  ? play_page(&request, &settings->play, &verdicts, &checker->check->screenshots,
                              checker->progress, error)
                  : play_program(&request, &settings->play, &verdicts, checker->progress, error);
    FOR_EACH (verdict, &verdicts) {
        complete_options(checker, file, verdict);
        ok = ok && LIST_ADD(&checker->played,
                            ((ProgramRow){.verification = *verdict, .is_played = true}), error);
    }
    free(verdicts.items);
    return ok;
}

static bool has_played(const Checker *checker)
{
    FOR_EACH (row, &checker->played)
        if (has_verdict(row))
            return true;
    return false;
}

/* Programs are looked for in this order. The `main` of a file that another imports may only be a
 * demonstration, and not every way of reaching another file can be followed. */
typedef enum { STANDS_ALONE, IS_IMPORTED, READS_ELSEWHERE, RANKS } GameRank;

static bool rank_as_game(const Checker *checker, const ProjectFile *file, const ProjectFiles *all,
                         GameRank *rank, Error *error)
{
    const Submission *submission = checker->submission;
    bool is_script = !file->language->project.has_main_function;
    bool is_given = file == submission->root || file == submission->only;
    bool is_given_another =
        !is_given && (submission->only || submission->root->kind != FILE_FOLDER);
    bool starts = file->has_main || (is_script && (is_given || !file->is_needed));
    *rank = RANKS;
    if (!starts || is_given_another || file->solves || file->unreadable ||
        (file->is_of_page && !is_given))
        return true;
    FOR_EACH (other, all)
        if ((*other)->reads_input && (*other)->language == file->language && !is_script)
            *rank = READS_ELSEWHERE;
    ProjectFiles needed;
    bool ok = files_reached(file, VIA_CODE, &needed, error);
    FOR_EACH (other, &needed)
        if ((*other)->reads_input || (is_given && must_play(checker->settings)))
            *rank = file->is_needed ? IS_IMPORTED : STANDS_ALONE;
    free(needed.items);
    return ok;
}

static bool play_programs(Checker *checker, const ProjectFiles *files, Error *error)
{
    const ProjectFile *games[MOST_PLAYED];
    size_t count = 0;
    GameRank best = READS_ELSEWHERE;
    bool ok = true;
    for (size_t i = 0; ok && i < files->count && (best != STANDS_ALONE || count < MOST_PLAYED);
         i++) {
        GameRank rank = RANKS;
        ok = rank_as_game(checker, files->items[i], files, &rank, error);
        count = rank < best ? 0 : count;
        best = MIN(rank, best);
        if (rank == best && count < MOST_PLAYED)
            games[count++] = files->items[i];
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = play(checker, games[i], count > 1, error);
    return ok;
}

/* Built output is likeliest, and then a front page. Among equals the nearest comes first. */
typedef enum { IS_BUILT, IS_FRONT, HAS_SCRIPT, PAGE_RANKS } PageRank;

static PageRank rank_of(const ProjectFile *file)
{
    if (file->left_out)
        return PAGE_RANKS;
    if (file->built_page)
        return IS_BUILT;
    if (file->kind != FILE_PAGE || !(file->has_script || file->imports.count))
        return PAGE_RANKS;
    return strcmp(file->name, "index.html") == 0 ? IS_FRONT : HAS_SCRIPT;
}

static bool builds_page(const ProjectFile *manifest)
{
    static const char *const makers[] = {"react-dom", "vue",  "svelte", "@angular/core", "preact",
                                         "solid-js",  "vite", "parcel", "webpack"};
    json_t *package = json_load_file(manifest->path, 0, NULL);
    bool has_maker = false;
    for (size_t i = 0; i < LENGTH(makers); i++)
        has_maker |= json_object_get(json_object_get(package, "dependencies"), makers[i]) ||
                     json_object_get(json_object_get(package, "devDependencies"), makers[i]);
    bool builds = has_maker && json_object_get(json_object_get(package, "scripts"), "build");
    json_decref(package);
    return builds;
}

static bool add_unbuilt(Checker *checker, const ProjectFile *manifest, Error *error)
{
    Error why;
    error_set(&why,
              "its page is played once it is built into dist, build or out, and everyply installs "
              "nothing; run this in %s:\n  npm install && npm run build",
              folder_of(submission_file_name(checker->submission, manifest).text).text);
    const Problem *problem =
        problem_named(wants(checker->settings, "game") ? "game" : "unbeatable");
    ProgramRow row = skipped_row(checker, manifest, problem, FINDING_MACHINE, why.message);
    row.verification.game = *checker->rules;
    row.is_played = true;
    return LIST_ADD(&checker->played, row, error);
}

/* Pages are tried until one can be played, since the first may lead to the rest. If none can, only
 * the first says why, unless the project has yet to be built. */
static bool play_pages(Checker *checker, Error *error)
{
    const Submission *submission = checker->submission;
    const ProjectFile *root = submission->only ? submission->only : submission->root;
    const ProjectFile *pages[MOST_PLAYED] = {root};
    size_t count = root->kind == FILE_PAGE;
    ProjectFiles files = {0};
    bool ok = root->kind != FILE_FOLDER || files_reached(root, VIA_ENTRIES, &files, error);
    for (PageRank rank = 0; rank < PAGE_RANKS; rank++)
        FOR_EACH (file, &files)
            if (rank_of(*file) == rank && count < MOST_PLAYED)
                pages[count++] = rank == IS_BUILT ? (*file)->built_page : *file;
    free(files.items);
    bool is_built = count && page_is_built(*pages);
    const ProjectFile *manifest = NULL;
    FOR_EACH (file, &checker->check->workspace.files)
        if (!is_built && !manifest && !(*file)->left_out &&
            strcmp((*file)->name, "package.json") == 0 && builds_page(*file))
            manifest = *file;
    ProgramRows *played = &checker->played;
    size_t kept = played->count + !manifest;
    for (size_t i = 0; ok && i < count; i++) {
        size_t before = played->count;
        ok = play(checker, pages[i], count > 1, error);
        if (has_played(checker) || played->count == before)
            break;
        played->count = MIN(played->count, kept);
    }
    return ok && (!manifest || has_played(checker) || add_unbuilt(checker, manifest, error));
}

static bool play_project(Checker *checker, const ProjectFiles *files, Error *error)
{
    const CheckSettings *settings = checker->settings;
    bool is_clicked = cells_are_selector(settings->play.cells);
    bool may_be_page = (is_clicked || !settings->play.cells) &&
                       (wants(settings, "game") || wants(settings, "unbeatable"));
    return (is_clicked || play_programs(checker, files, error)) &&
           (!may_be_page || has_played(checker) || play_pages(checker, error));
}

/* A program plays one game, so the first that gets a verdict stands for all that were asked for. */
bool play_games(Checker *checker, const ProjectFiles *files, Error *error)
{
    const CheckSettings *settings = checker->settings;
    if (!(files ? may_play(settings) : must_play(settings)))
        return true;
    bool ok = true;
    FOR_EACH (game, settings->program.games) {
        if (!ok || has_played(checker) || !play_suits(&settings->play, game))
            continue;
        checker->rules = game;
        checker->played.count = 0;
        ok = files ? play_project(checker, files, error) : play(checker, NULL, false, error);
    }
    if (checker->rules || !must_play(settings))
        return ok;
    return FAIL(error, "%s",
                settings->play.cells ? CELLS_ADVICE
                                     : "a game is played only on a board with at least three rows, "
                                       "three columns and three in a row, and not as misère");
}
