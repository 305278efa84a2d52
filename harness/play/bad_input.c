/* Typing what is no move, at the first prompt and after a move. The game must then go on.
 *
 * Programs differ in what they ask for next: after a bad row some want the row again and some its
 * column, and some first wait for Enter. So each case has several sequels. One right is enough,
 * unless another loses the turn: two bad lines would lose it twice, which looks right. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "harness/play/console.h"

/* A cell may have two parts. If it has one, FIRST_PAST_THE_END is further past the end. */
typedef enum {
    LETTERS,
    EMPTY_LINE,
    FIRST_PAST_THE_END,
    LAST_PAST_THE_END,
    BEFORE_THE_START,
    NEGATIVE,
    BAD_KINDS
} BadKind;

static const char *kind_name(const WayIn *way, BadKind kind)
{
    return kind == LETTERS      ? "a letter"
           : kind == EMPTY_LINE ? "an empty line"
           : way->game->gravity ? "a column off the board"
                                : "a cell off the board";
}

typedef enum { NEXT_MOVE, ENTER_FIRST, AFTER_ONE_LINE, LAST_LINE_AGAIN, SEQUELS } Sequel;

typedef struct {
    Finding finding;
    bool was_tried, loses_turn;
    char fault[sizeof(View){0}.trouble];
    Evidence evidence;
} Reaction;

typedef struct {
    const Match *match;
    const WayIn *way;
    Reaction outcomes[2 * BAD_KINDS]; /* each kind at the first prompt, and then after a move */
} Trial;

/* Returns the least or the greatest number at a place of the cells' texts. Where two are joined, as
 * in 11, each is one digit. */
static int extreme(const WayIn *way, size_t place, int sign)
{
    const char *first = way->cells->text;
    int digits = place < strlen(first) && isdigit((unsigned char)first[place + 1]) ? 1 : 2;
    int found = -sign * MAX_CELLS;
    for (int choice = 0; choice < choice_count(way->game); choice++) {
        const char *text = way->cells[choice].text;
        int number =
            (int)strtol(short_text("%.*s", digits, text + MIN(place, strlen(text))).text, NULL, 10);
        found = (number - found) * sign > 0 ? number : found;
    }
    return found;
}

static bool has_one_part(const WayIn *way)
{
    return way->cells->text[1] == ';' && !way->cells->text[2];
}

/* Many games offer -1, or the number beside their cells, to quit or to go back to a menu. */
static bool may_quit(const WayIn *way, BadKind kind)
{
    return kind >= BEFORE_THE_START || (kind == LAST_PAST_THE_END && has_one_part(way));
}

/* Spoils the text of a cell. Nothing comes before an A, and nobody types B-1. */
static Typing spoil(const WayIn *way, int cell, BadKind kind)
{
    Typing bad = {""};
    const char *text = way->cells[cell % choice_count(way->game)].text;
    bool is_joined = isalnum((unsigned char)text[1]);
    for (size_t place = 0; text[place] && kind != EMPTY_LINE; place++) {
        bool is_kept = kind == FIRST_PAST_THE_END
                           ? place > 0
                           : kind == LAST_PAST_THE_END && place + 2 < strlen(text);
        int below = kind == NEGATIVE ? -1 : extreme(way, place, -1) - 1;
        if (is_kept || !isalnum((unsigned char)text[place]))
            TEXT_APPEND(bad.text, "%c", text[place]);
        else if (kind == LETTERS || !isdigit((unsigned char)text[place]))
            TEXT_APPEND(bad.text, "%c", isupper((unsigned char)text[place]) ? 'Z' : 'z');
        else if (kind >= BEFORE_THE_START && !(is_joined && below < 0))
            TEXT_APPEND(bad.text, "%d", below);
        else
            TEXT_APPEND(bad.text, "%d",
                        extreme(way, place, 1) +
                            (kind == FIRST_PAST_THE_END && has_one_part(way) ? 2 : 1));
    }
    if (kind == EMPTY_LINE)
        TEXT_SET(bad.text, ";");
    return bad;
}

static void blame(const View *view, const char *fault, Reaction *reaction)
{
    reaction->finding = view->fault ? view->fault : fault ? FINDING_BAD_INPUT : FINDING_NONE;
    TEXT_SET(reaction->fault, "%s", view->fault || !fault ? view->trouble : fault);
}

/* The next move must get the mark that was due, and no other cell may but for a bot's reply. */
static void judge_sequel(const Trial *trial, const View *view, Position before, int cell,
                         BadKind kind, Reaction *reaction)
{
    int due = !trial->match->has_bot && before.marks[0];
    bool is_right = view->board.marks[due] == (before.marks[due] | cell_bit(cell)) &&
                    position_ply(view->board) <= position_ply(before) + 1 + trial->match->has_bot;
    bool has_quit = may_quit(trial->way, kind) && same_board(before, view->board);
    reaction->loses_turn = !view->fault && view->board.marks[due] == before.marks[due] &&
                           view->board.marks[!due] == (before.marks[!due] | cell_bit(cell));
    const char *fault = reaction->loses_turn ? "the turn is lost" : "the next move goes wrong";
    blame(view, is_right || has_quit ? NULL : fault, reaction);
}

static bool play_case(const Trial *trial, Console *console, size_t index, Sequel sequel,
                      Reaction *reaction, Error *error)
{
    Player *player = &console->player;
    BadKind kind = (BadKind)(index % BAD_KINDS);
    const Game *game = trial->way->game;
    View view;
    *reaction = (Reaction){0};
    if (!player->start(player, trial->match->seed, &view, error) ||
        (index >= BAD_KINDS &&
         !player->choose(player, has_cell(position_taken(view.board), 5) ? 7 : 5, &view, error)))
        return false;
    if (view.stopped || view.fault ||
        !legal_moves(game, view.board)) /* That is for the problem `game` to report. */
        return true;
    reaction->was_tried = true;
    Position before = view.board;
    /* In the first row, a column past the end may run on into the next row unnoticed. */
    int cell = nth_cell(legal_moves(game, before), 0);
    Typing bad = spoil(trial->way, cell, kind);
    const char *move = trial->way->cells[cell % choice_count(game)].text;
    if (index >= BAD_KINDS && !strchr(move, ';')[1] && !sequel) {
        Typing once = bad; /* Some programs check the first entry, and trust the second. */
        TEXT_APPEND(bad.text, "%s", may_quit(trial->way, kind) ? "" : once.text);
    }
    if (sequel == AFTER_ONE_LINE)
        strchr(bad.text, ';')[1] = '\0';
    if (sequel == ENTER_FIRST)
        TEXT_APPEND(bad.text, ";");
    if (sequel == LAST_LINE_AGAIN)
        move = strchr(move, ';') + 1;
    if (!console_type(console, bad.text, &view, error))
        return false;
    const char *ending = view.stopped && !may_quit(trial->way, kind) ? "the program ends" : NULL;
    blame(&view, same_board(before, view.board) ? ending : "the board changes", reaction);
    if (!reaction->finding && !view.stopped) {
        if (!console_type(console, move, &view, error))
            return false;
        judge_sequel(trial, &view, before, cell, kind, reaction);
    }
    player->describe(player, &reaction->evidence);
    return true;
}

static bool try_case(void *context, size_t index, Player *player, Error *error)
{
    Trial *trial = context;
    Reaction *first = &trial->outcomes[index];
    bool has_two_lines = strchr(trial->way->cells->text, ';')[1];
    if (!play_case(trial, (Console *)player, index, NEXT_MOVE, first, error))
        return false;
    for (Sequel sequel = ENTER_FIRST;
         sequel < (has_two_lines ? SEQUELS : AFTER_ONE_LINE) && !first->loses_turn &&
         finding_status(first->finding) != STATUS_ERROR;
         sequel++) {
        Reaction other;
        if (sequel == AFTER_ONE_LINE ? index % BAD_KINDS == LAST_PAST_THE_END : !first->finding)
            continue;
        if (!play_case(trial, (Console *)player, index, sequel, &other, error))
            return false;
        if (other.was_tried && (!other.finding || other.loses_turn))
            *first = other;
    }
    return true;
}

bool bad_input_judge(const Match *match, const WayIn *way, Verification *row, Error *error)
{
    Trial trial = {.match = match, .way = way};
    if (!seats_share(match->seats, LENGTH(trial.outcomes), try_case, &trial, 0, error))
        return false;
    const Reaction *shown = NULL;
    for (size_t i = 0; i < LENGTH(trial.outcomes); i++) {
        const Reaction *reaction = &trial.outcomes[i];
        ShortText when = short_text("after %s, ", kind_name(way, (BadKind)(i % BAD_KINDS)));
        row->cases = row->checks += reaction->was_tried;
        row->failures += reaction->finding != FINDING_NONE;
        if (reaction->finding && !strstr(row->reason, when.text))
            TEXT_APPEND(row->reason, "%s%s%s", shown ? "\nalso, " : "", when.text, reaction->fault);
        shown = shown || !reaction->finding ? shown : reaction;
    }
    bool is_whole = row->checks == LENGTH(trial.outcomes);
    verification_settle(row, shown ? shown->finding : is_whole ? FINDING_NONE : FINDING_NO_WAY_IN);
    if (shown)
        TEXT_APPEND(row->reason, "%s", shown->evidence.text);
    else if (is_whole)
        TEXT_SET(row->reason,
                 "a letter, an empty line and %s are each refused, and the game goes on",
                 kind_name(way, NEGATIVE));
    else
        TEXT_SET(row->reason,
                 "it was not fully tried, since the game breaks down before any bad input");
    return true;
}
