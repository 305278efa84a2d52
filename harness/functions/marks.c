/* Proposing how a program writes X, O and an empty cell.
 *
 * The empty cell matters both ways. The wrong one makes a right function fail, and numbered cells
 * hide the commonest fault, an empty line that ends the search. So a live board settles it, or else
 * a constant such as EMPTY. Only without those are the usual few proposed. */
#include <ctype.h>
#include <string.h>

#include "harness/answers/values.h"
#include "harness/functions/internal.h"

#define EMPTY_WORDS "empty blank none free nobody"

/* The kinds of value that a cell can hold. An enum's cells hold none of these. */
enum { CHARACTERS = 1, STRINGS = 2, NUMBERS = 4, TEXT = CHARACTERS | STRINGS };

typedef struct {
    const Outline *outline;
    int cell_type;
    unsigned kinds;
    MarkChoices *marks;
} MarkSearch;

static void add_empty(MarkChoices *marks, const char *empty)
{
    if (empty && marks->empty_count < (int)LENGTH(marks->empties))
        marks->empties[marks->empty_count++] = short_text("%s", empty);
}

static void add_pair(MarkChoices *marks, ShortText x, ShortText o)
{
    if (marks->pair_count < (int)LENGTH(marks->pairs) && *x.text && *o.text) {
        marks->pairs[marks->pair_count][0] = x;
        marks->pairs[marks->pair_count++][1] = o;
    }
}

/* Returns a literal of the cells' type, as short as --marks allows. */
static ShortText spell_text(const MarkSearch *search, const char *text)
{
    if (search->kinds == STRINGS || (*text && text[1]))
        return short_text("\"%s\"", text);
    return short_text(isdigit(*text) || *text == ',' ? "'%s'" : "%s", text);
}

static ShortText spell_numbered(const MarkSearch *search, bool as_text, int first)
{
    const char *const *around = search->outline->syntax->calls->digit[search->kinds == STRINGS];
    return short_text("%s{cell}+%d%s", as_text ? around[0] : "", first, as_text ? around[1] : "");
}

/* Where types are declared, a constant is a member of the cells' own enum. */
static bool is_constant(const MarkSearch *search, int name)
{
    const Outline *outline = search->outline;
    const Variable *variable = variable_named(outline, name);
    int brace = token_at(outline, name)->parent;
    if (!outline->syntax->typed)
        return variable && variable->name == name && token_at(outline, name)->function == NONE &&
               !name_has(outline, name, "win score count cells board");
    return !search->kinds && is_word(outline, name - 1, "{ ,") &&
           find_word(outline, brace - 3, brace, "enum") != NONE &&
           (same_word(outline, brace - 1, search->cell_type) ||
            same_word(outline, skip_brackets(outline, brace), search->cell_type));
}

/* Finds the first constant from `start` on that has one of the words, or that has none of them. */
static int find_constant(const MarkSearch *search, int start, const char *words, bool has_one)
{
    for (int at = MAX(0, start); (size_t)at < search->outline->tokens.count; at++)
        if (is_constant(search, at) &&
            has_word(word_at(search->outline, at).text, words) == has_one)
            return at;
    return NONE;
}

static int owner_of_constant(const MarkSearch *search, int name)
{
    const Variable *variable = variable_named(search->outline, name);
    if (search->outline->syntax->typed)
        return *search->outline->syntax->calls->scope ? search->cell_type : NONE;
    return variable ? variable->owner : NONE;
}

/* A name of one letter is put in brackets, or --marks would take it for that letter. */
static ShortText spell_constant(const MarkSearch *search, int name)
{
    const Outline *outline = search->outline;
    int owner = owner_of_constant(search, name);
    ShortText text =
        short_text("%s%s%s", type_name(outline, owner).text,
                   owner == NONE ? "" : outline->syntax->calls->scope, word_at(outline, name).text);
    return name == NONE ? (ShortText){""} : short_text(text.text[1] ? "%s" : "(%s)", text.text);
}

static bool has_text(const Outline *outline, const char *text)
{
    return find_word(outline, 0, (int)outline->tokens.count,
                     short_text("'%s' \"%s\"", text, text).text) != NONE;
}

/* Gives the text of a string, and tells whether it could be an empty cell, as "-" could. */
static bool read_empty_text(const MarkSearch *search, int at, ShortText *text)
{
    Token token = token_at(search->outline, at)->text;
    *text = short_text("%.*s", MAX(0, token.length - 2), token.start + 1);
    bool is_character = *token.start == '\'' && token.length == 3;
    return is_string(search->outline, at) && (search->kinds & STRINGS || is_character) &&
           (!text->text[strspn(text->text, " -_.*#?")] ||
            has_only_words(text->text, "e b 0 empty blank"));
}

/* The file's own letters and constants are sure. The rest are what programs usually have. */
static void propose_pairs(const MarkSearch *search, int empty)
{
    static const char *const letters[][2] = {{"X", "O"}, {"x", "o"}, {"X", "0"}};
    static const char *const sides[][2] = {
        {X_WORDS, O_WORDS}, {HUMAN_WORDS " player", COMPUTER_WORDS}, {"1 one", "2 two"}};
    const Outline *outline = search->outline;
    MarkChoices *marks = search->marks;
    for (int i = 0; i < 2 && search->kinds & TEXT; i++)
        if (has_text(outline, letters[i][0]) && has_text(outline, letters[i][1]))
            add_pair(marks, spell_text(search, letters[i][0]), spell_text(search, letters[i][1]));
    bool has_letters = marks->pair_count;
    for (size_t i = 0; i < LENGTH(sides); i++)
        add_pair(marks, spell_constant(search, find_constant(search, 0, sides[i][0], true)),
                 spell_constant(search, find_constant(search, 0, sides[i][1], true)));
    /* The other members of the cells' enum are the players, whatever they are called. */
    int family = search->kinds ? owner_of_constant(search, empty) : 0;
    int first = family == NONE ? NONE : find_constant(search, family, EMPTY_WORDS, false);
    add_pair(marks, spell_constant(search, first),
             spell_constant(search, find_constant(search, first + 1, EMPTY_WORDS, false)));
    marks->sure_pairs = marks->pair_count;
    for (size_t i = 0; i < LENGTH(letters) && !has_letters && search->kinds & TEXT; i++)
        add_pair(marks, spell_text(search, letters[i][0]), spell_text(search, letters[i][1]));
    for (int i = 0; i < 3 && search->kinds & NUMBERS; i++)
        add_pair(marks, short_text("1"), short_text("%d", (const int[]){2, -1, 0}[i]));
}

/* Discs that fall are known by their colours. A program may name only one of the usual two, as in
 * `cell == 'R' ? 1 : 2`. */
static void propose_colours(const MarkSearch *search, bool one_will_do)
{
    enum { USUAL = 3 };
    static const char *const colours[][2] = {{"R", "Y"},       {"red", "yellow"}, {"Red", "Yellow"},
                                             {"r", "y"},       {"R", "B"},        {"r", "b"},
                                             {"red", "black"}, {"red", "blue"}};
    for (size_t i = 0; i < LENGTH(colours) && search->kinds & TEXT; i++) {
        const char *const *pair = colours[i];
        int named = has_text(search->outline, pair[0]) + has_text(search->outline, pair[1]);
        if (named >= (one_will_do && i < USUAL ? 1 : 2) && (!pair[0][1] || search->kinds & STRINGS))
            add_pair(search->marks, spell_text(search, pair[0]), spell_text(search, pair[1]));
    }
}

/* In `cells[0] == "cross"`, a player is a word. */
static void propose_words(const MarkSearch *search)
{
    const Outline *outline = search->outline;
    int first = NONE;
    FOR_EACH_REACHED (at, outline) {
        ShortText text;
        if (!is_string(outline, at) || !is_word(outline, at - 2, "=") ||
            read_empty_text(search, at, &text) || same_word(outline, at, first))
            continue;
        if (first != NONE) {
            add_pair(search->marks, word_at(outline, first), word_at(outline, at));
            return;
        }
        first = at;
    }
}

/* The function's own literals come first. Numbered cells come last, and unless the file has the
 * digits for them they serve only to cast doubt on a fault. */
static void propose_usual_empties(const MarkSearch *search)
{
    const Outline *outline = search->outline;
    const char *null = search->kinds & STRINGS ? outline->syntax->calls->null : NULL;
    MarkChoices *marks = search->marks;
    bool knows_empty = !outline->syntax->typed && reaches_word(outline, "null");
    bool has_digits = has_text(outline, "9");
    for (int at = 0; (size_t)at < outline->tokens.count; at++) {
        ShortText text;
        bool is_named = name_has(outline, at - 1 - is_assignment(outline, at - 1), "empty blank");
        if ((is_named || is_reached(outline, at)) && read_empty_text(search, at, &text)) {
            add_empty(marks, spell_text(search, text.text).text);
            knows_empty |=
                is_named || is_word(outline, at - 2, "= !") || is_word(outline, at + 1, "in not");
        }
        has_digits |= is_word(outline, at, "'0' '1'") &&
                      (is_word(outline, at - 1, "+") || is_word(outline, at + 1, "+"));
    }
    add_empty(marks, null && reaches_word(outline, null) ? null : NULL);
    add_empty(marks, search->kinds & TEXT ? spell_text(search, " ").text : NULL);
    add_empty(marks, search->kinds != STRINGS ? "0" : NULL);
    add_empty(marks, null);
    add_empty(marks, search->kinds & NUMBERS ? "-1" : NULL);
    marks->sure_empties = has_digits ? (int)LENGTH(marks->empties) : marks->empty_count;
    if (has_digits || !knows_empty)
        add_empty(marks, spell_numbered(search, true, 1).text);
}

static unsigned cell_kinds(const Signature *signature)
{
    const Outline *outline = signature->outline;
    int type = signature->cell_type;
    if (type == NONE)
        return TEXT | NUMBERS;
    if (is_word(outline, type, "int short long byte unsigned signed Integer uint8_t int8_t"))
        return CHARACTERS | NUMBERS;
    if (signature->is_in_strings || is_word(outline, type, "char Character"))
        return CHARACTERS;
    return is_word(outline, type, "string String") ? STRINGS : 0;
}

void propose_marks(const Signature *signature, const BlankBoard *blank, bool has_colours,
                   MarkChoices *marks)
{
    const Outline *outline = signature->outline;
    const char *null = outline->syntax->calls->null;
    const char *seen = blank->empty.text;
    MarkSearch search = {outline, signature->cell_type, cell_kinds(signature), marks};
    int constant = find_constant(&search, 0, EMPTY_WORDS, true);
    bool is_seen = blank->layout != LAYOUT_UNKNOWN && search.kinds;
    marks->sure_empties = LENGTH(marks->empties);
    /* A member of an enum is seen as its name. */
    if (constant != NONE && (!is_seen || token_is(token_at(outline, constant)->text, seen))) {
        add_empty(marks, spell_constant(&search, constant).text);
    } else if (!search.kinds) {
        add_empty(marks, null ? null : "0");
    } else if (is_seen && blank->is_numbered) {
        add_empty(marks, spell_numbered(&search, blank->is_text, *seen != '0').text);
    } else if (is_seen && blank->is_text) {
        add_empty(marks, spell_text(&search, seen).text);
    } else {
        /* Where types are declared, a new array holds zeros or nulls until the program fills it. */
        add_empty(marks, !is_seen ? NULL : strcmp(seen, "null") == 0 ? null : seen);
        if (!is_seen || (outline->syntax->typed && has_only_words(seen, "0 null")))
            propose_usual_empties(&search);
    }
    if (has_colours && (!is_seen || blank->is_text || strcmp(seen, "0") != 0))
        propose_colours(&search, false);
    propose_pairs(&search, constant);
    if (has_colours) {
        propose_colours(&search, true);
        add_pair(marks, spell_constant(&search, find_constant(&search, 0, "red", true)),
                 spell_constant(&search, find_constant(&search, 0, "yellow black blue", true)));
    }
    if (!marks->sure_pairs && search.kinds & STRINGS)
        propose_words(&search);
}
