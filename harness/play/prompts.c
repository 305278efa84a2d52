/* Suggesting what to type at a prompt. This only orders the search, but the first bot that is found
 * is the one that is judged, so the hardest level comes first. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "harness/play/console.h"

const char *const player_names[2] = {"Ann", "Bob"};

/* These are costs. A step that is all but certain has the first. */
#define LIKELY 0.3
#define POSSIBLE 1.5
#define UNLIKELY 3.5

/* Tells whether a word of the text starts with one of the stems, which have spaces between them. */
static bool mentions(const char *text, const char *stems)
{
    for (size_t length = 0; *(stems += strspn(stems, " ")); stems += length) {
        length = strcspn(stems, " ");
        for (const char *at = text; *at; at++)
            if ((at == text || !isalpha((unsigned char)at[-1])) &&
                strncasecmp(at, stems, length) == 0)
                return true;
    }
    return false;
}

#define ROWS "row line linha ligne fila zeile riga"
#define DETOURS                                                                                    \
    "quit exit leave help rule instruction credit about load score stat "                          \
    "setting option online network host join watch"
#define OPPONENTS                                                                                  \
    "comput bot ai cpu machine single multi friend human two solo first start begin player"

static int word_length(const char *text)
{
    int length = 0;
    while (isalnum((unsigned char)text[length]))
        length++;
    return length;
}

enum { EASY = 1, MEDIUM, HARD, EXPERT, PERFECT };

/* Returns the hardest level of play that the text names, or 0. */
static int level_named(const char *text)
{
    static const char *const stems[] = {[EASY] = "easy random noob novice beginner dumb",
                                        [MEDIUM] = "medium normal intermediate",
                                        [HARD] = "hard smart advanced",
                                        [EXPERT] = "expert master",
                                        [PERFECT] =
                                            "impossible unbeat invincible perfect minimax insane"};
    int level = PERFECT;
    while (level && !mentions(text, stems[level]))
        level--;
    return level;
}

/* An option may name a level itself, be the initial of one that its line names, or be yes or no to
 * one. Otherwise `meaning`, which is what the line says about it, tells. */
static int level_chosen(const char *option, const char *meaning, const char *line)
{
    int asked = level_named(line);
    if (asked && mentions(line, "y/n yes/no") && strchr("yYnN", *option))
        return strchr("yY", *option) ? asked : asked < HARD ? HARD : EASY;
    char plain[sizeof(WordsLine)] = "";
    for (const char *at = line; *at; at++)
        plain[strlen(plain)] = (char)(strchr("([<>])", *at) ? '\0' : *at);
    bool starts_item = *plain == *option && word_length(plain) == 1;
    for (const char *at = plain; !starts_item && *at; at += MAX(word_length(at), 1)) {
        int level = level_named(short_text("%.*s", word_length(at), at).text);
        if (level && strncasecmp(at, option, strlen(option)) == 0)
            return level;
    }
    return level_named(option) ? level_named(option) : level_named(meaning);
}

static void suggest(Suggestions *suggestions, const char *text, Answer answer)
{
    TEXT_SET(answer.line.text, "%s;", text);
    for (Answer *old = suggestions->items; old < suggestions->items + suggestions->count; old++)
        if (strcmp(old->line.text, answer.line.text) == 0) {
            old->cost = answer.is_offered ? MIN(answer.cost, old->cost) : old->cost;
            old->level = old->level ? old->level : answer.level;
            return;
        }
    if (suggestions->count < (int)LENGTH(suggestions->items))
        suggestions->items[suggestions->count++] = answer;
}

/* An option is a digit, a letter or a word that is set off: "2", "b)", "[T]wo", "y/n", "'hard'". */
static bool is_option(const char *line, const char *word, int length)
{
    char before = (char)(word > line ? word[-1] : ' ');
    char after = word[length];
    bool is_set_off = (strchr("([<'\"/", before) && after && strchr(")]>'\"/,", after)) ||
                      after == '/' || before == '/';
    bool is_beside_or = strncasecmp(word + length, " or ", 4) == 0 ||
                        (word - line >= 4 && strncasecmp(word - 4, " or ", 4) == 0);
    if (length > 1 || (before == '\'' && word - line > 1 && isalpha((unsigned char)word[-2])))
        return length > 1 && length <= 12 && (is_set_off || is_beside_or);
    bool starts_item = word == line && after && strchr(".):", after);
    return is_set_off || is_beside_or || starts_item || isdigit((unsigned char)*word) ||
           (isupper((unsigned char)*word) && !strchr("AI", *word));
}

bool is_drawing(const char *line)
{
    int letters = 0;
    for (const char *at = line; *at; at++)
        letters += word_length(at) > 1;
    return letters == 0 && !strchr(line, '/') && !strchr(line, '?') && !strchr(line, ':');
}

/* What is said of an option runs from it to the next, unless that is nothing, as in "hard (3)". */
static void suggest_from_line(Suggestions *suggestions, const char *line, double extra)
{
    const char *options[LENGTH(suggestions->items) + 1];
    size_t count = 0;
    for (const char *at = line; *at && count + 1 < LENGTH(options); at += MAX(word_length(at), 1))
        if (word_length(at) && is_option(line, at, word_length(at)))
            options[count++] = at;
    options[count] = strchr(line, '\0');
    bool follows =
        count && options[count] - options[count - 1] <= 4 && word_length(options[count - 1]) == 1;
    for (size_t i = 0; i < count; i++) {
        const char *start = !follows ? options[i] : i ? options[i - 1] : line;
        ShortText meaning = short_text("%.*s", (int)(options[i + !follows] - start), start);
        const char *option = options[i];
        ShortText text = short_text("%.*s", word_length(option), option);
        suggest(suggestions, text.text,
                (Answer){.cost = extra + (mentions(meaning.text, DETOURS) ? 2 * UNLIKELY : LIKELY),
                         .is_offered = true,
                         .level = level_chosen(text.text, meaning.text, line)});
        for (char digit = *option; isdigit((unsigned char)digit) && option[1] == '-' &&
                                   isdigit((unsigned char)option[2]) && digit < option[2];
             digit++)
            suggest(suggestions, short_text("%c", digit).text,
                    (Answer){.cost = LIKELY + extra, .is_offered = true});
    }
}

/* Lines further from the prompt count for less, unless they are the items of a menu. */
static void suggest_offered(Suggestions *suggestions, const char *words, int *drawn_lines)
{
    for (WordsLine taken; take_line(&words, &taken);) {
        const char *line = taken.text;
        bool is_near = !strchr(words, '\n');
        const char *first = line;
        while (*first && !isalnum((unsigned char)*first))
            first++;
        bool is_item = word_length(first) == 1 || mentions(line, "press type enter");
        *drawn_lines += is_drawing(line);
        if (!is_drawing(line))
            suggest_from_line(suggestions, line, is_near || is_item ? 0 : POSSIBLE);
    }
}

/* Only the first of several alike is cheap, so that the search goes deep before it goes wide. A
 * choice of opponent is worth going back for. Of a word and its initial, the initial is safer. */
static void spread_costs(Suggestions *suggestions, const char *words)
{
    bool is_level = mentions(words, "level difficult");
    double step = mentions(words, OPPONENTS) && !is_level && !mentions(words, "symbol mark letter")
                      ? LIKELY
                      : POSSIBLE / 2;
    int hardest = HARD;
    for (int i = 0; i < suggestions->count; i++)
        hardest = MAX(hardest, suggestions->items[i].level);
    for (int i = 0; i < suggestions->count; i++) {
        Answer *answer = &suggestions->items[i];
        if (answer->level == hardest)
            answer->cost -= LIKELY / (double)strlen(answer->line.text);
        else if (answer->level)
            answer->cost += POSSIBLE + LIKELY * (hardest - answer->level);
        else
            answer->cost += step * (is_level ? (suggestions->count - 1 - i) / 4.0 : i);
    }
}

/* Returns the number that a question about the size of the game calls for, or 0. */
static int size_asked(Shape shape, const char *question)
{
    bool asks_count = strcasestr(question, "how many") || strcasestr(question, "number of");
    if (mentions(question, "win connect") && (asks_count || mentions(question, "length")) &&
        !mentions(question, "player round game match"))
        return shape.k;
    if (mentions(question, "width columns"))
        return shape.columns;
    return mentions(question, "height rows size dimension") ? shape.rows : 0;
}

void suggest_answers(const Game *game, const char *words, const Typing *before,
                     Suggestions *suggestions)
{
    static const char *const usual[] = {"1", "y", "", "X", "2", "O", "3"};
    const char *prompt = prompt_of(words);
    const char *earlier =
        prompt > words ? memrchr(words, '\n', (size_t)(prompt - 1 - words)) : NULL;
    const char *question = word_length(prompt + strspn(prompt, "([")) > 1 ? prompt
                           : earlier                                      ? earlier + 1
                                                                          : words;
    const char *name = player_names[strstr(before->text, player_names[0]) != NULL];
    *suggestions = (Suggestions){0};
    int drawn_lines = 0;
    bool asks_name = mentions(question, "name nom nick");
    int size = size_asked(game->shape, question);
    const Answer offered = {.cost = LIKELY, .is_offered = true};
    if (asks_name)
        suggest(suggestions, name, offered);
    else if (size)
        suggest(suggestions, short_text("%d", size).text, offered);
    else if (mentions(question, "press hit") && strcasestr(question, "enter"))
        suggest(suggestions, "", offered);
    if (!asks_name && (!size || is_tictactoe(game)))
        suggest_offered(suggestions, words, &drawn_lines);
    spread_costs(suggestions, words);
    bool asks_move = mentions(question, ROWS " move turn pos col cell square spot place coord slot "
                                             "box field space tile location index 8 9") &&
                     !asks_name && !strcasestr(question, "y/n");
    bool has_offers = suggestions->count;
    suggestions->move_cost = asks_move                                       ? 0
                             : drawn_lines >= game->shape.rows && !asks_name ? LIKELY * 2
                             : has_offers                                    ? UNLIKELY
                                                                             : POSSIBLE / 2;
    double guess = has_offers ? UNLIKELY : POSSIBLE;
    suggest(suggestions, name, (Answer){.cost = guess});
    for (size_t i = 0; i < LENGTH(usual); i++)
        suggest(suggestions, usual[i], (Answer){.cost = guess + LIKELY * (double)i});
    for (int i = 0; asks_move && i < suggestions->count; i++)
        suggestions->items[i].cost += POSSIBLE;
}

/* A key has a line of words for each row, as in "q | w | e", all of them different. */
static void read_key(Shape shape, const char *words, Typing *cells)
{
    static const char separators[] = " |[](),:+";
    int count = 0;
    for (WordsLine line; count < shape_cells(shape) && take_line(&words, &line);) {
        int found = 0;
        char *rest = NULL;
        for (const char *word = strtok_r(line.text, separators, &rest); word;
             word = strtok_r(NULL, separators, &rest))
            if (isalnum((unsigned char)*word) && found++ < shape.columns)
                TEXT_SET(cells[count + found - 1].text, "%s;", word);
        count = found == shape.columns ? count + found : found ? 0 : count;
    }
    if (count < shape_cells(shape) || strcmp(cells[0].text, cells[1].text) == 0 ||
        strcmp(cells[0].text, "1;") == 0)
        *cells->text = '\0';
}

/* A notation has one part or two, and gives what each counts from. Counting from 1 comes before
 * counting from 0, since Python takes a 0 that has become -1. "key" stands for the program's own.
 */
static const char *const notations[] = {"1",   "0",    "1 1",  "0 0", "1;1", "0;0", "1,1", "0,0",
                                        "A1",  "a1",   "11",   "00",  "key", "1A",  "1a",  "A;1",
                                        "1;A", "a;1",  "1;a",  "A 1", "a 1", "1 A", "A0",  "a0",
                                        "0a",  "1, 1", "0, 0", "1-1", "a",   "A"};

/* Z is kept for a letter that is no move. */
static ShortText count_from(char first, int index)
{
    return isdigit((unsigned char)first) ? short_text("%d", first - '0' + index)
                                         : short_text("%c", first + MIN(index, 'Y' - 'A'));
}

/* A prompt that speaks of a row or a column alone wants two lines, and one that speaks of both
 * wants them on one. Those ways come first. Returns NULL past the last. */
static const char *notation_ranked(const Game *game, int rank, const char *words)
{
    int parts = mentions(prompt_of(words), ROWS) + mentions(prompt_of(words), "col");
    for (int fitting = 1; fitting >= 0; fitting--) {
        for (size_t i = 0; i < LENGTH(notations); i++) {
            const char *notation = notations[i];
            bool has_two = notation[1] && strcmp(notation, "key") != 0;
            if ((!parts || (has_two && (notation[1] == ';') == (parts == 1))) == fitting &&
                !(game->gravity && notation[1]) && rank-- == 0)
                return notation;
        }
    }
    return NULL;
}

bool suggest_cells(const Game *game, int rank, const char *words, Typing *cells)
{
    const char *notation = notation_ranked(game, rank, words);
    if (!notation)
        return false;
    if (strcmp(notation, "key") == 0) {
        read_key(game->shape, words, cells);
        return true;
    }
    int last = (int)strlen(notation) - 1;
    for (int cell = 0; cell < choice_count(game); cell++) {
        if (last)
            TEXT_SET(cells[cell].text, "%s%.*s%s;",
                     count_from(*notation, cell / game->shape.columns).text, last - 1, notation + 1,
                     count_from(notation[last], cell % game->shape.columns).text);
        else
            TEXT_SET(cells[cell].text, "%s;", count_from(*notation, cell).text);
    }
    return true;
}
