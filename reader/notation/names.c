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
               "count", "total", "points", "age", "year", "legalmoves", "validmoves",
               "availablemoves", "legalactions")},
        {ROLE_OTHER | ROLE_LINES,
         WORDS("winline", "winlines", "winningline", "winninglines", "winpatterns", "winconditions",
               "wincombos", "winningcombos", "winningcombinations")},
        {ROLE_OTHER | ROLE_TURN,
         WORDS("tomove", "toplay", "next", "sidetomove", "playertomove", "nextplayer", "nextturn",
               "currentplayer", "currentturn", "playerturn", "whoseturn", "nexttomove")},
        {ROLE_OTHER | ROLE_TURN | ROLE_COUNTER, WORDS("turn")},
        {ROLE_OTHER | ROLE_PLAYER, WORDS("player", "side", "mover", "mark", "symbol")},
        {ROLE_OTHER | ROLE_GAME, WORDS("gameid", "gameno", "gamenum", "gamenumber", "episode",
                                       "episodeid", "match", "matchid")},
        {ROLE_OTHER | ROLE_COUNTER,
         WORDS("ply", "step", "no", "moveno", "movenum", "movenumber", "moveindex", "turnnumber")},
        {ROLE_OTHER | ROLE_VALIDITY, WORDS("valid", "isvalid", "legal", "islegal")},
        {ROLE_STARTER, WORDS("first", "starter", "started", "firstplayer", "startingplayer")},
        {ROLE_PLACE | ROLE_ROW, WORDS("row")},
        {ROLE_PLACE | ROLE_COLUMN, WORDS("col", "column")},
        {ROLE_PLACE | ROLE_CELL, WORDS("cell")},
        {ROLE_CELL, WORDS("square", "action", "pos")},
        {ROLE_MOVE | ROLE_COUNTER, WORDS("move")},
    };
    name = name_leaf(name);
    ShortText letters = letters_of(name);
    for (size_t i = 0; i < LENGTH(names) && *letters.text && !span_has(name, DIGITS); i++)
        if (text_find(names[i].words, letters.text) >= 0)
            return names[i].roles;
    return 0;
}

bool name_is_other(const Game *game, Span name)
{
    return name_roles(name) & (ROLE_OTHER | (game->kind == GAME_BOARD ? ROLE_PLACE : 0));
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

/* The cell of tic-tac-toe that "tl" or "topleftsquare" names, or -1. */
static int place_of(const char *letters)
{
    static const char *const rows[] = {"top", "upper",  "t",     "middle", "mid",
                                       "m",   "bottom", "lower", "b"};
    const char *const *columns =
        WORDS("left", "l", "middle", "mid", "centre", "center", "m", "c", "right", "r");
    for (int row = 0; row < 9; row++) {
        for (const char *const *column = columns; *column; column++) {
            const char *rest = letters;
            if (text_skip(&rest, rows[row]) && text_skip(&rest, *column) &&
                text_find(WORDS("", "square", "cell"), rest) >= 0)
                return row / 3 * 3 + (**column == 'l' ? 0 : **column == 'r' ? 2 : 1);
        }
    }
    return text_find(WORDS("centre", "center"), letters) >= 0 ? 4 : -1;
}

ColumnFamily name_family(const Game *game, Span name)
{
    enum { MAX_RANK = 1000000000 };
    ShortText leaf = letters_of(name_leaf(name));
    int coin = text_find(WORDS("x", "y"), leaf.text);
    if (game->kind == GAME_COINS && coin >= 0 && !span_has(name_leaf(name), DIGITS))
        return (ColumnFamily){{"(coins)"}, .rank = coin};
    if (!span_has(name, DIGITS)) {
        int place = game->kind == GAME_BOARD ? place_of(leaf.text) : -1;
        return place < 0 ? (ColumnFamily){0} : (ColumnFamily){{"(places)"}, .rank = place};
    }
    ColumnFamily family = {.stem = short_text("%.50s#", letters_of(name).text)};
    family.are_moves =
        game->kind == GAME_BOARD &&
        text_find(WORDS("move#", "moves#", "m#", "ply#", "turn#", "step#"), family.stem.text) >= 0;
    for (const char *at = name.start; at < name.end && family.rank < MAX_RANK; at++)
        if (is_digit(*at))
            family.rank = 10 * family.rank + (*at - '0');
    return family;
}
