/* Judging what a program says at the end of a game.
 *
 * Its announcement is whatever it shows then and never while a game goes on. Announcements must
 * tell wins from draws, which needs no language. A few words of common languages are read besides,
 * but only to catch a line that plainly names the wrong result. */
#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "harness/play/judge.h"

/* The kinds of entry in the chatter. In a line's outline each number, or list of them, is a #. */
typedef enum { AS_SHOWN = 'S', AS_OUTLINE = 'O', AS_PROMPT = 'P', AS_TURN = 'T' } EntryKind;

static WordsLine outline_of(WordsLine line)
{
    char *to = line.text;
    bool in_number = false;
    for (const char *at = line.text; *at; at++) {
        bool is_digit = isdigit((unsigned char)at[in_number ? strspn(at, ", ") : 0]);
        if (!is_digit || !in_number)
            *to++ = (char)(is_digit ? '#' : *at);
        in_number = is_digit;
    }
    *to = '\0';
    return line;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* Returns whether the entry is there. With `adds` it is, unless memory has run out. */
static bool look_up(Series *series, EntryKind kind, const char *text, bool adds)
{
    char key[sizeof(WordsLine) + 1];
    TEXT_SET(key, "%c%s", (char)kind, text);
    (void)pthread_mutex_lock(&series->lock);
    bool found = tfind(key, &series->chatter, by_text);
    char *copy = found || !adds ? NULL : strdup(key);
    if (copy && !(found = tsearch(copy, &series->chatter, by_text)))
        free(copy);
    (void)pthread_mutex_unlock(&series->lock);
    return found;
}

/* Tells whether a line was shown while some game went on, or with AS_OUTLINE one like it. */
static bool is_chatter(Series *series, EntryKind kind, WordsLine line)
{
    return look_up(series, kind, (kind == AS_SHOWN ? line : outline_of(line)).text, false);
}

/* A line's words, in lower case and without those that only join others. */
typedef struct {
    int count;
    ShortText items[24];
} Words;

static bool is_one_of(const char *word, const char *list)
{
    return *word && strstr(list, short_text(" %s ", word).text);
}

/* "Player 2" is one word, so that any other digit is a score or a count. */
static Words words_of(const char *line)
{
    static const char separators[] = " !\"'()*,-.:;<=>?[]_`|~";
    Words words = {0};
    bool after_player = false;
    for (int length = 0;
         *(line += strspn(line, separators)) && words.count < (int)LENGTH(words.items);
         line += length) {
        length = (int)strcspn(line, separators);
        ShortText word =
            short_text("%s%.*s", after_player && length == 1 && strchr("12", *line) ? "player" : "",
                       length, line);
        for (char *at = word.text; *at; at++)
            *at = (char)tolower((unsigned char)*at);
        after_player = strcmp(word.text, "player") == 0;
        if (!is_one_of(word.text, " player has have is are the s a ha hat es "))
            words.items[words.count++] = word;
    }
    return words;
}

static bool has_word(const Words *words, const char *list)
{
    for (int i = 0; i < words->count; i++)
        if (is_one_of(words->items[i].text, list))
            return true;
    return false;
}

static bool has_number(const Words *words)
{
    for (int i = 0; i < words->count; i++)
        if (isdigit((unsigned char)*words->items[i].text))
            return true;
    return false;
}

#define WINNER_WORDS " winner victor ganador vencedor gagnant gewinner "
#define WIN_WORDS                                                                                  \
    WINNER_WORDS "win wins won gana ganó ganado venceu ganhou gagne gagné gewinnt gewonnen "
#define LOSS_WORDS " lose loses lost "
#define DRAW_WORDS " draw drawn tie tied stalemate cat cats empate empatou velha nul unentschieden "

/* The words of a prompt, or of a line about a turn, are noted with the side that then moved. */
bool chatter_add(Series *series, const char *words, int mover, Error *error)
{
    bool has_prompts = !series->match->has_no_prompts;
    bool ok = *words || !has_prompts || look_up(series, AS_PROMPT, "", true);
    for (WordsLine line; ok && take_line(&words, &line);) {
        bool is_prompt = !*words && has_prompts;
        ok = look_up(series, AS_SHOWN, line.text, true) &&
             look_up(series, AS_OUTLINE, outline_of(line).text, true) &&
             (!is_prompt || look_up(series, AS_PROMPT, outline_of(line).text, true));
        Words named = is_prompt || strcasestr(line.text, "turn") ? words_of(line.text) : (Words){0};
        for (int i = 0; ok && i < named.count; i++)
            ok =
                look_up(series, AS_TURN, short_text("%d%s", mover, named.items[i].text).text, true);
    }
    return ok || FAIL(error, "out of memory");
}

static bool has_prompt(Series *series, const char *words)
{
    WordsLine prompt;
    TEXT_SET(prompt.text, "%s", prompt_of(words));
    return is_chatter(series, AS_PROMPT, prompt);
}

/* An announcement is known by a hash of its lines, which is 0 if it has none. Its outline leaves
 * out the signs, and the lines that differ only in their numbers from those of a game that goes on.
 */
enum { IN_OUTLINE, IN_FULL };

typedef struct {
    PlayedGame *game;
    uint64_t said[2];
    bool has_sign;
    int winner;    /* the side, or against a bot 1 if that has won; -1 for a draw */
    bool is_early; /* It is a win with cells to spare, which cannot be mistaken for a full board. */
} GameEnding;

typedef struct {
    const Match *match;
    Series *series;
    LIST(GameEnding) endings;
    bool names_in_order; /* A name that no prompt explains is that of the side with its number. */
    int detail;          /* IN_OUTLINE, unless only numbers or signs tell wins from draws */
} Endings;

static uint64_t hash_on(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = (hash + (unsigned char)*text) * 0x100000001B3U;
    return hash;
}

static void read_ending(const Endings *all, GameEnding *ending)
{
    const char *words = ending->game->last.words;
    for (WordsLine line; take_line(&words, &line);) {
        if (is_chatter(all->series, AS_SHOWN, line))
            continue;
        ending->said[IN_FULL] = hash_on(ending->said[IN_FULL], line.text);
        if (*line.text == *SIGN)
            ending->has_sign = true;
        else if (!is_chatter(all->series, AS_OUTLINE, line))
            ending->said[IN_OUTLINE] = hash_on(ending->said[IN_OUTLINE], outline_of(line).text);
    }
}

/* Where there are no prompts, a choice that changes nothing at all was not being asked for. A
 * certain draw may have ended before the last cell even if the next game was asking for a move. */
void find_true_end(Series *series, PlayedGame *game)
{
    Moves earlier = game->moves;
    earlier.length = game->moves_before;
    bool was_dead = is_dead(series->match->game.shape, moves_position(&earlier));
    bool may_be_over = game->result != OUTCOME_PENDING || game->finding == FINDING_EARLY_END;
    if (!game->last_undrawn || !may_be_over)
        return;
    if (series->match->has_no_prompts ? *game->last.words
                                      : has_prompt(series, game->before_last.words)) {
        if (was_dead)
            TEXT_APPEND(game->last.words, "\n%s", game->before_last.words);
        return;
    }
    game->moves = earlier;
    game->tried.length = game->tried_before;
    game->last = game->before_last;
    game->result = was_dead ? OUTCOME_DRAW : OUTCOME_PENDING;
    game_set_fault(game, was_dead ? FINDING_NONE : FINDING_EARLY_END,
                   "the game ends although nobody has won");
}

/* A set of endings has a bit for draws, and one for each side's early wins. */
enum { DRAWS = 1, EARLY_WINS = 6 };

static bool is_among(const GameEnding *ending, unsigned kinds)
{
    return (ending->winner < 0 || ending->is_early) && has_cell(kinds, ending->winner + 1);
}

static double share_saying(const Endings *all, unsigned kinds, int detail, uint64_t said)
{
    double count = 0;
    double saying = 0;
    FOR_EACH (ending, &all->endings) {
        count += is_among(ending, kinds);
        saying += is_among(ending, kinds) && ending->said[detail] == said;
    }
    return saying / MAX(count, 1);
}

static double share_showing(const Endings *all, unsigned kinds, const char *line)
{
    double count = 0;
    double showing = 0;
    FOR_EACH (ending, &all->endings) {
        count += is_among(ending, kinds);
        showing += is_among(ending, kinds) && strstr(ending->game->last.words, line);
    }
    return showing / MAX(count, 1);
}

/* A sign that draws share with wins on the last move, and with no other wins, says only that the
 * board is full. That is the last step of a progress bar, however it is drawn, and so is chatter.
 */
static bool note_progress(const Endings *all, const GameEnding *ending, Error *error)
{
    const char *words = ending->winner >= 0 && !ending->is_early ? ending->game->last.words : "";
    for (WordsLine line; take_line(&words, &line);)
        if (*line.text == *SIGN && !is_chatter(all->series, AS_SHOWN, line) &&
            share_showing(all, DRAWS, line.text) > 0 && share_showing(all, EARLY_WINS, "") > 0 &&
            share_showing(all, EARLY_WINS, line.text) == 0 &&
            !look_up(all->series, AS_SHOWN, line.text, true))
            return FAIL(error, "out of memory");
    return true;
}

/* Returns what more than half of them say, or 0. This is Boyer and Moore's majority vote. */
static uint64_t usual_saying(const Endings *all, unsigned kinds, int detail)
{
    uint64_t leader = 0;
    int lead = 0;
    FOR_EACH (ending, &all->endings) {
        if (!is_among(ending, kinds))
            continue;
        leader = lead ? leader : ending->said[detail];
        lead += ending->said[detail] == leader ? 1 : -1;
    }
    return share_saying(all, kinds, detail, leader) > 0.5 ? leader : 0;
}

static int choose_detail(const Endings *all)
{
    bool wins_are_silent = share_saying(all, EARLY_WINS, IN_OUTLINE, 0) > 0.5;
    uint64_t draw = usual_saying(all, DRAWS, IN_OUTLINE);
    return wins_are_silent || (draw && share_saying(all, EARLY_WINS, IN_OUTLINE, draw) > 0.5)
               ? IN_FULL
               : IN_OUTLINE;
}

/* Returns the side that a word stands for, or -1. Whose a name is shows in the prompts. */
static int side_named(const Endings *all, const PlayedGame *game, const char *word)
{
    const Match *match = all->match;
    for (int mark = 0; mark < 2; mark++)
        if (strcasecmp(word, match->marks[mark].text) == 0)
            return mark ^ game->first_mark;
    if (match->has_bot && is_one_of(word, " computer bot ai cpu "))
        return !game->bot_starts;
    if (match->has_bot)
        return strcmp(word, "you") == 0 || (!match->names[1] && match->names[0] &&
                                            strcasecmp(word, match->names[0]) == 0)
                   ? game->bot_starts
                   : -1;
    int number = is_one_of(word, " player1 player2 ") ? strcmp(word, "player2") == 0 : -1;
    for (int i = 0; i < 2; i++)
        number = match->names[i] && strcasecmp(word, match->names[i]) == 0 ? i : number;
    bool first = look_up(all->series, AS_TURN, short_text("0%s", word).text, false);
    bool second = look_up(all->series, AS_TURN, short_text("1%s", word).text, false);
    if ((number >= 0 || is_one_of(word, " red yellow blue black ")) && first != second)
        return second;
    return all->names_in_order ? number : -1;
}

/* In Portuguese, "o" also means "the". */
static bool is_article(const Words *words, int index)
{
    return strcmp(words->items[index].text, "o") == 0 && index + 1 < words->count &&
           has_word(words, " vencedor ");
}

/* "Player 2, you win" is said to that player, who may be a bot. */
static bool is_address(const Endings *all, const PlayedGame *game, const Words *words, int index)
{
    const char *before = index ? words->items[index - 1].text : "";
    return strcmp(words->items[index].text, "you") == 0 &&
           (is_one_of(before, " player1 player2 ") || side_named(all, game, before) >= 0);
}

/* Returns the one side that stands next to a word for winning, or the other of one that stands
 * before a word for losing. Otherwise it returns -1. */
static int winner_named(const Endings *all, const PlayedGame *game, const Words *words)
{
    unsigned sides = 0;
    for (int i = 0; i < words->count; i++) {
        const char *next = i + 1 < words->count ? words->items[i + 1].text : "";
        bool wins = (i > 0 && is_one_of(words->items[i - 1].text, WINNER_WORDS)) ||
                    is_one_of(next, WIN_WORDS);
        bool loses = is_one_of(next, LOSS_WORDS);
        int side = (wins || loses) && !is_article(words, i) && !is_address(all, game, words, i)
                       ? side_named(all, game, words->items[i].text)
                       : -1;
        sides |= side < 0 ? 0 : 1U << (side ^ loses);
    }
    return mark_count(sides) == 1 && !has_number(words) ? first_cell(sides) : -1;
}

static void blame_draw(PlayedGame *game)
{
    game_set_fault(game, FINDING_WRONG_RESULT, "a draw is announced as a win is");
}

static void blame_win(const Endings *all, PlayedGame *game, const char *how)
{
    game_set_fault(game, FINDING_WRONG_RESULT, "a win for %s is %s",
                   side_name(all->match, game, game->result == OUTCOME_B).text, how);
}

/* Returns the side whose score a line such as "X: 1" gives as its first point, or -1. On a terminal
 * that line may be a prompt and the move that was typed. */
static int side_scoring(const Endings *all, const PlayedGame *game, const Words *words)
{
    int count = words->count - has_word(words, " score points wins ");
    bool is_score = all->match->has_no_prompts && count == 2 &&
                    strcmp(words->items[words->count - 1].text, "1") == 0;
    for (int i = 0; is_score && i < words->count; i++)
        if (side_named(all, game, words->items[i].text) >= 0)
            return side_named(all, game, words->items[i].text);
    return -1;
}

/* A line that speaks of a draw may be a hint, or the head of a table of scores, unless it is usual
 * in draws alone. */
static void read_words(const Endings *all, PlayedGame *game)
{
    const char *text = game->last.words;
    for (WordsLine line; !game->finding && take_line(&text, &line);) {
        Words words = words_of(line.text);
        int scorer = is_chatter(all->series, AS_SHOWN, line) ? -1 : side_scoring(all, game, &words);
        if (scorer >= 0 && game->result == outcome_win(!scorer))
            blame_win(all, game, "scored for the other side");
        if (is_chatter(all->series, AS_OUTLINE, line))
            continue;
        int named = winner_named(all, game, &words);
        if (game->result == OUTCOME_DRAW && named >= 0 &&
            !has_word(&words, DRAW_WORDS " not no nor "))
            blame_draw(game);
        else if (game->result != OUTCOME_DRAW && named >= 0 && outcome_win(named) != game->result)
            blame_win(all, game, "given to the other side");
        else if (game->result != OUTCOME_DRAW && has_word(&words, DRAW_WORDS) &&
                 !has_word(&words, WIN_WORDS " not no ") && !has_number(&words) &&
                 share_showing(all, DRAWS, line.text) > 0.5 &&
                 share_showing(all, EARLY_WINS, line.text) <= 0.5)
            blame_win(all, game, "called a draw");
    }
}

/* What a win and a draw both say belongs to the wins, unless hardly any early win says it. */
static void compare_with_draws(const Endings *all, const GameEnding *ending)
{
    uint64_t said = ending->said[all->detail];
    double of_draws = share_saying(all, DRAWS, all->detail, said);
    bool is_for_wins = 4 * share_saying(all, EARLY_WINS, all->detail, said) >= of_draws;
    if (ending->winner < 0 && is_for_wins)
        blame_draw(ending->game);
    else if (ending->winner >= 0 && !is_for_wins)
        blame_win(all, ending->game, "announced as a draw is");
}

static void judge_silent_ending(const Endings *all, PlayedGame *game)
{
    bool asks_again = !game->stopped && has_prompt(all->series, game->last.words);
    game_set_fault(game, asks_again ? FINDING_MISSED_END : FINDING_WRONG_RESULT,
                   "%s is not announced%s", game->result == OUTCOME_DRAW ? "a draw" : "a win",
                   asks_again ? ", and it asks for another move" : "");
}

/* Nothing may show which name is whose. But if taking them in order makes some wins right and
 * others wrong, then so would the other order, and the program is at fault either way. */
static bool names_contradict(const Endings *all)
{
    Endings ordered = *all;
    ordered.names_in_order = true;
    bool some_right = false;
    bool some_wrong = false;
    FOR_EACH (ending, &all->endings) {
        const char *text = ending->game->last.words;
        for (WordsLine line; ending->winner >= 0 && take_line(&text, &line);) {
            Words words = words_of(line.text);
            int named = winner_named(&ordered, ending->game, &words);
            if (named == winner_named(all, ending->game, &words) ||
                is_chatter(all->series, AS_OUTLINE, line))
                continue;
            some_right |= named == ending->winner;
            some_wrong |= named == !ending->winner;
        }
    }
    return some_right && some_wrong;
}

bool endings_judge(Series *series, Error *error)
{
    Endings all = {.match = series->match, .series = series};
    bool ok = true;
    bool same_starter = true;
    FOR_EACH (game, &series->games) {
        find_true_end(series, game);
        if (game->result == OUTCOME_PENDING)
            continue;
        int winner =
            game->result == OUTCOME_DRAW ? -1 : (game->result == OUTCOME_B) ^ game->bot_starts;
        bool is_early = winner >= 0 && game->moves.length < shape_cells(series->match->game.shape);
        ok = ok &&
             LIST_ADD(&all.endings,
                      ((GameEnding){.game = game, .winner = winner, .is_early = is_early}), error);
        same_starter &= ok && game->first_mark == all.endings.items->game->first_mark &&
                        game->bot_starts == all.endings.items->game->bot_starts;
    }
    FOR_EACH (ending, &all.endings)
        ok = ok && note_progress(&all, ending, error);
    FOR_EACH (ending, &all.endings)
        read_ending(&all, ending);
    all.detail = choose_detail(&all);
    all.names_in_order = same_starter && names_contradict(&all);
    uint64_t usual[2] = {usual_saying(&all, 2, IN_FULL), usual_saying(&all, 4, IN_FULL)};
    bool names_winner = same_starter && usual[0] && usual[1] && usual[0] != usual[1];
    FOR_EACH (ending, &all.endings) {
        read_words(&all, ending->game);
        if (ending->game->finding || (ending->has_sign && !ending->said[all.detail]))
            continue;
        if (!ending->said[all.detail])
            judge_silent_ending(&all, ending->game);
        else if (names_winner && ending->winner >= 0 &&
                 ending->said[IN_FULL] == usual[!ending->winner])
            blame_win(&all, ending->game, "given to the other side");
        else
            compare_with_draws(&all, ending);
    }
    free(all.endings.items);
    return ok;
}
