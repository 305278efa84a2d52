/* Writing a line that calls a function on a board, from its signature and the variables that it
 * reads. A function with a parameter of unknown use gets none. */
#include <string.h>

#include "harness/answers/values.h"
#include "harness/functions/internal.h"

#define LOCAL "the_board"

/* Spells the board's type around `name`. A pointer to the cells becomes an array. */
static ShortText board_declaration(const Signature *signature, const char *name)
{
    const Outline *outline = signature->outline;
    Declaration board = signature->board;
    ShortText text = {""};
    for (int at = board.start; at < board.end; at++) {
        bool pointer = is_word(outline, at, "*") && at + 1 == board.name;
        bool is_spaced = is_name(outline, at) && (*text.text && is_name(outline, at - 1));
        if (at == board.name)
            TEXT_APPEND(text.text, "%s%s%s", *name ? " " : "", name,
                        is_word(outline, at - 1, "*") ? "[]" : "");
        else if (!pointer && !is_word(outline, at, MODIFIERS " & ( )"))
            TEXT_APPEND(text.text, "%s%s", is_spaced ? " " : "",
                        (is_word(outline, at - 1, ". :") ? word_at : type_name)(outline, at).text);
    }
    return text;
}

/* Returns the placeholder for a parameter or a variable, if its name says that it holds a mark. */
static const char *mark_held(const Signature *signature, int name, Style style)
{
    ShortText word = word_at(signature->outline, name);
    if (signature->is_bot && has_word(word.text, HUMAN_WORDS))
        return "{opponent}";
    if (has_word(word.text, "current curr cur turn active next"))
        return style.turn_has_passed ? "{opponent}" : "{player}";
    bool is_own = has_word(word.text, "mark letter symbol " COMPUTER_WORDS);
    return strcmp(word.text, "player") == 0 || (signature->is_bot && is_own) ? "{player}" : NULL;
}

/* Returns false if some parameter is of unknown use. */
static bool append_arguments(const Signature *signature, Style style, const char *board, Form *form)
{
    const Outline *outline = signature->outline;
    int moves = 0;
    for (int i = 0; i < signature->count; i++)
        moves +=
            i != signature->board_parameter && is_move_name(outline, signature->parameters[i].name);
    for (int i = 0, seen = 0, players = 0; i < signature->count; i++) {
        int name = signature->parameters[i].name;
        const char *text = mark_held(signature, name, style);
        if (i == signature->board_parameter && signature->variable)
            text = is_word(outline, name - 1, "*") ? "&" OBJECT : OBJECT;
        else if (i == signature->board_parameter)
            text = board;
        else if (name_has(outline, name, "count moves"))
            text = "{ply}";
        else if (is_move_name(outline, name) && moves > 1)
            text = seen++ == style.column_first ? "{row}" : "{column}";
        else if (is_move_name(outline, name) && style.column)
            text = style.column;
        else if (is_move_name(outline, name) && token_at(outline, name)->text.length > 1)
            text = style.column_first && !outline->syntax->typed ? "[{row}, {column}]" : "{cell}";
        else if (name_has(outline, name, "size dim len") || is_word(outline, name, "n N"))
            text = "{size}";
        else if (name_has(outline, name, "depth alpha beta max level diff mode") || players > 1)
            return false;
        else if (players++ && !text)
            text = "{opponent}";
        TEXT_APPEND(form->call, "%s%s", i ? ", " : "(", text ? text : "{player}");
    }
    TEXT_APPEND(form->call, signature->count ? ")" : "()");
    return !signature->is_bot || !moves;
}

/* Sets each variable that holds the turn or counts the moves, and notes one that may be left wrong.
 * A bot's mark may be a field that its constructor is given. */
static void set_variables(const Signature *signature, Style style, Form *form, int *unset)
{
    const Outline *outline = signature->outline;
    FOR_EACH (variable, &outline->variables) {
        int name = variable->name;
        if (variable == signature->variable || variable == signature->result ||
            !is_read(outline, variable) || same_word(outline, name, signature->board.name) ||
            has_word(word_at(outline, name).text, "i j k winner over gameover running"))
            continue;
        Change change = variable_change(outline, variable);
        bool is_field = needs_object(outline, name, variable->owner);
        bool is_given = signature->is_bot && is_field && same_word(outline, name, name + 2);
        bool may_be_mark = outline->syntax->typed
                               ? same_word(outline, name - 1, signature->cell_type)
                               : !is_word(outline, name + 2, "true false True False [");
        const char *value = NULL;
        if (change == COUNTED_UP && name_has(outline, name, "count move turn round num"))
            value = "{ply}";
        else if (may_be_mark &&
                 (change == ASSIGNED || is_given || name_has(outline, name, "current")))
            value = mark_held(signature, name, style);
        if (value && (!is_field || signature->holder != NONE))
            TEXT_APPEND(form->call, "%s = %s; ", member_name(outline, name, variable->owner).text,
                        value);
        if (change && (!value || change == COUNTED_UP))
            *unset = name;
    }
}

bool write_call(const Signature *signature, Style style, const char *board, Form *form, int *unset)
{
    const Outline *outline = signature->outline;
    const ProgramSyntax *syntax = outline->syntax->calls;
    const Variable *result = signature->result;
    ShortText name = short_text(LOCAL);
    if (signature->holder != NONE)
        PATTERN_APPEND(form->call, syntax->object, {"{name}", OBJECT},
                       {"{type}", type_name(outline, signature->holder).text});
    if (signature->variable) {
        name = member_name(outline, signature->board.name, signature->variable->owner);
        PATTERN_APPEND(form->call, syntax->assign, {"{name}", name.text}, {"{value}", board},
                       {"{type}", board_declaration(signature, "").text});
    } else if (outline->syntax->typed || style.answers_board) {
        TEXT_APPEND(form->call, "%s = %s; ",
                    outline->syntax->typed ? board_declaration(signature, LOCAL).text : LOCAL,
                    board);
        board = LOCAL;
    }
    set_variables(signature, style, form, unset);
    TEXT_APPEND(form->call, "%s",
                member_name(outline, signature->function->name, signature->function->owner).text);
    bool ok = append_arguments(signature, style, board, form);
    if (style.answers_board || result)
        TEXT_APPEND(form->call, "; %s",
                    (result ? member_name(outline, result->name, result->owner) : name).text);
    return ok && (signature->returns || style.answers_board || result);
}

bool write_each_move(const Signature *signature, Form *form)
{
    const Outline *outline = signature->outline;
    int owner = signature->function->owner;
    PATTERN_APPEND(form->call, outline->syntax->calls->each_move, {"{name}", OBJECT},
                   {"{type}", word_at(outline, owner).text});
    TEXT_APPEND(form->call, "{row}, {column}, {player})");
    return is_word(outline, signature->function->name, owner == NONE ? "ticTacToeMove" : "move") &&
           signature->count == 3 + (owner == NONE) && !signature->is_bot;
}

/* The method that makes a move is the first of the class that takes just a row and a column, or
 * with gravity just a column. */
bool write_played_call(const Signature *signature, bool gravity, Form *form)
{
    const Outline *outline = signature->outline;
    const Function *getter = signature->function;
    if (signature->is_bot || signature->count || !signature->returns ||
        !needs_object(outline, getter->name, getter->owner))
        return false;
    FOR_EACH (method, &outline->functions) {
        Signature mover;
        (void)signature_read(&mover, outline, method, false);
        if (!same_word(outline, method->owner, getter->owner) || mover.count != 2 - gravity ||
            !name_has(outline, method->name, "play move turn mark place put drop") ||
            name_has(outline, method->name, "is can get valid legal") ||
            !is_move_name(outline, mover.parameters[0].name) ||
            !is_move_name(outline, mover.parameters[mover.count - 1].name))
            continue;
        PATTERN_APPEND(form->call, outline->syntax->calls->object, {"{name}", OBJECT},
                       {"{type}", type_name(outline, getter->owner).text});
        TEXT_APPEND(form->call, OBJECT ".%s(%s{column}); " OBJECT ".%s()",
                    word_at(outline, method->name).text, gravity ? "" : "{row}, ",
                    word_at(outline, getter->name).text);
        return true;
    }
    return false;
}
