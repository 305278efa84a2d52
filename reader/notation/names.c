#include "reader/notation/notation.h"

Span name_leaf(Span name)
{
    const char *dot = span_is_empty(name) ? NULL : memrchr(name.start, '.', span_length(name));
    return dot ? (Span){dot + 1, name.end} : name;
}

/* Keeps only the letters, in lower case, so that "Best Moves" and "best_moves" are one name. */
static ShortText letters_of(Span name)
{
    ShortText letters = {""};
    size_t length = 0;
    for (const char *at = name.start; at < name.end && length + 1 < sizeof letters.text; at++)
        if (is_letter(*at))
            letters.text[length++] = (char)(*at | ' ');
    return letters;
}

static bool is_among(Span name, const char *const *words)
{
    name = name_leaf(name);
    return !span_has(name, DIGITS) && text_find(words, letters_of(name).text) >= 0;
}

unsigned name_roles(Span name)
{
    const struct {
        unsigned roles;
        const char *const *words;
    } names[] = {
        {ROLE_CASE, WORDS("input", "case", "moves", "movelist", "games", "sequence", "board",
                          "boards", "boardstate", "state", "grid", "cells", "pair", "coins")},
        {ROLE_CASE | ROLE_GAME, WORDS("game")},
        {ROLE_CASE | ROLE_CELL, WORDS("position")},
        {ROLE_OTHER,
         WORDS("id", "index", "line", "label", "class", "target", "expected", "result", "winner",
               "outcome", "value", "score", "scores", "reward", "rewards", "done", "wins", "draws",
               "losses", "epoch", "length", "date", "time", "timestamp", "bestmove", "bestmoves",
               "nextmove", "grundy", "winningtakes", "endsin", "loss", "epsilon", "accuracy",
               "count", "total", "points", "age", "year")},
        {ROLE_OTHER | ROLE_TURN,
         WORDS("tomove", "toplay", "next", "sidetomove", "playertomove", "nextplayer", "nextturn",
               "currentplayer", "currentturn", "playerturn", "whoseturn")},
        {ROLE_OTHER | ROLE_TURN | ROLE_COUNTER, WORDS("turn")},
        {ROLE_OTHER | ROLE_PLAYER, WORDS("player", "side", "mover", "mark", "symbol")},
        {ROLE_OTHER | ROLE_GAME, WORDS("gameid", "gameno", "gamenum", "gamenumber", "episode",
                                       "episodeid", "match", "matchid")},
        {ROLE_OTHER | ROLE_COUNTER,
         WORDS("ply", "step", "no", "moveno", "movenum", "movenumber", "moveindex", "turnnumber")},
        {ROLE_OTHER | ROLE_VALIDITY, WORDS("valid", "isvalid", "legal", "islegal")},
        {ROLE_ROW, WORDS("row")},
        {ROLE_COLUMN, WORDS("col", "column")},
        {ROLE_CELL, WORDS("cell", "square", "action", "pos")},
        {ROLE_MOVE | ROLE_COUNTER, WORDS("move")},
    };
    name = name_leaf(name);
    ShortText letters = letters_of(name);
    for (size_t i = 0; i < LENGTH(names) && *letters.text && !span_has(name, DIGITS); i++)
        if (text_find(names[i].words, letters.text) >= 0)
            return names[i].roles;
    return 0;
}

bool name_means_case(Span name)
{
    return name_roles(name) & ROLE_CASE;
}

bool name_is_other(const Game *game, Span name)
{
    return (name_roles(name) & ROLE_OTHER) ||
           (game->kind == GAME_BOARD && is_among(name, WORDS("row", "col", "column", "cell")));
}

bool name_allows_move(Span name)
{
    ShortText letters = letters_of(name);

    /* Under "row1,col1,row2,col2" or "x1,y1,x2,y2", each column holds half a move. */
    return !(name_roles(span_of(letters.text)) & (ROLE_OTHER | ROLE_ROW)) &&
           text_find(WORDS("r", "y", "moverow", "movey"), letters.text) < 0 &&
           !(name_roles(name) & ROLE_CELL);
}

bool name_is_square(Span name)
{
    return span_length(name) >= 2 && is_letter(*name.start) &&
           span_has_only((Span){name.start + 1, name.end}, DIGITS);
}

/* The cell of tic-tac-toe that "TL" or "top-left-square" names, or -1. */
static int place_of(Span name)
{
    static const char *const rows[][4] = {
        {"top", "upper", "t"}, {"middle", "mid", "m"}, {"bottom", "lower", "b"}};
    static const char *const columns[][8] = {
        {"left", "l"}, {"middle", "mid", "centre", "center", "m", "c"}, {"right", "r"}};
    ShortText letters = letters_of(name);
    if (text_find(WORDS("centre", "center"), letters.text) >= 0)
        return 4;
    for (int cell = 0; cell < 9; cell++) {
        for (const char *const *row = rows[cell / 3]; *row; row++) {
            for (const char *const *column = columns[cell % 3]; *column; column++) {
                const char *rest = letters.text;
                if (text_skip(&rest, *row) && text_skip(&rest, *column) &&
                    text_find(WORDS("", "square", "cell"), rest) >= 0)
                    return cell;
            }
        }
    }
    return -1;
}

ColumnFamily name_family(const Game *game, Span name)
{
    enum { MAX_RANK = 1000000000 };
    if (game->kind == GAME_COINS && is_among(name, WORDS("x", "y")))
        return (ColumnFamily){{"(coins)"}, is_among(name, WORDS("y"))};
    if (!span_has(name, DIGITS)) {
        int place = game->kind == GAME_BOARD ? place_of(name_leaf(name)) : -1;
        return place < 0 ? (ColumnFamily){0} : (ColumnFamily){{"(places)"}, place};
    }
    ColumnFamily family = {short_text("%.50s#", letters_of(name).text), 0};
    for (const char *at = name.start; at < name.end && family.rank < MAX_RANK; at++)
        if (is_digit(*at))
            family.rank = 10 * family.rank + (*at - '0');
    return family;
}

bool stem_means_moves(const ShortText *stem)
{
    return text_find(WORDS("move#", "moves#", "m#", "ply#", "turn#", "step#"), stem->text) >= 0;
}
