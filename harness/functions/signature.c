/* Reading a function's signature: its parameters, where it finds the board, and where it leaves
 * its answer. */
#include <stdlib.h>

#include "harness/answers/values.h"
#include "harness/functions/internal.h"

static int list_end(const Outline *outline, int at, int end)
{
    for (int angles = 0; at < end && (angles > 0 || !is_word(outline, at, ","));
         at = skip_brackets(outline, at))
        angles += is_word(outline, at, "<") - is_word(outline, at, ">");
    return at;
}

/* Leaves out `self`, `void`, and any parameter but the player that has a default. */
static bool read_parameters(Signature *signature)
{
    const Outline *outline = signature->outline;
    int open = signature->function->parameters;
    bool bare = !is_word(outline, open, "(");
    int close = bare ? open + 1 : token_at(outline, open)->partner;
    for (int start = open + !bare, end = 0; start < close; start = end + 1) {
        end = list_end(outline, start, close);
        int name = start;
        for (int at = start; outline->syntax->typed && at < end; at = skip_brackets(outline, at))
            name = is_name(outline, at) ? at : name;
        if (is_word(outline, name, "self cls void") ||
            (signature->count && find_word(outline, start, end, "=") != NONE &&
             !name_has(outline, name, "player mark symbol")))
            continue;
        if (signature->count == MOST_PARAMETERS || !is_name(outline, name))
            return false;
        signature->parameters[signature->count++] = (Declaration){start, name, end};
    }
    return true;
}

Declaration declaration_of(const Outline *outline, int name)
{
    Declaration declaration = {name, name, name + 1};
    while (declaration.start > 0 && !token_at(outline, declaration.start)->starts_line &&
           !is_word(outline, declaration.start - 1, "; { }"))
        declaration.start--;
    while (is_word(outline, declaration.end, "["))
        declaration.end = skip_brackets(outline, declaration.end);
    return declaration;
}

/* Returns the `typedef` or `using` of an array type that a declaration names, or else itself. */
static Declaration without_alias(const Outline *outline, Declaration declaration)
{
    for (int type = declaration.start; type < declaration.name; type++) {
        int at = token_at(outline, type)->first; /* An alias is declared before it is used. */
        if (is_word(outline, at - 1, "using") && is_word(outline, at + 1, "="))
            return (Declaration){at + 2, statement_end(outline, at), statement_end(outline, at)};
        if (is_word(outline, type, MODIFIERS) || !is_word(outline, at + 1, "[ ;"))
            continue;
        Declaration alias = declaration_of(outline, at);
        if (is_word(outline, alias.start, "typedef") && is_word(outline, alias.end, ";"))
            return alias;
    }
    return declaration;
}

int dimensions(const Outline *outline, Declaration declaration)
{
    int count = 0;
    declaration = without_alias(outline, declaration);
    for (int at = declaration.start; at < declaration.end; at = skip_brackets(outline, at))
        count += is_word(outline, at, "[ vector array") ||
                 (is_word(outline, at, "*") && at == declaration.name - 1) ||
                 (is_word(outline, at, "*") && is_word(outline, at + 1, "*"));
    return count;
}

/* Reads a bound of `board[6][COLUMNS]`, which is a number or a constant, or else returns 0. */
int declared_bound(const Outline *outline, Declaration declaration, int dimension)
{
    declaration = without_alias(outline, declaration);
    int open = dimension ? skip_brackets(outline, declaration.name + 1) : declaration.name + 1;
    if (!is_word(outline, open, "[") || !is_word(outline, open + 2, "]"))
        return 0;
    int at = open + 1;
    FOR_EACH_MENTION (use, outline, is_name(outline, at) ? at : NONE) {
        int value = use + 1 + is_assignment(outline, use + 1);
        if ((value > use + 1 || is_word(outline, use - 1, "define")) &&
            !is_word(outline, value + 1, "+ - *"))
            at = value;
    }
    return (int)MIN(strtoul(word_at(outline, at).text, NULL, 10), (unsigned long)MAX_CELLS);
}

static bool is_subscripted(const Outline *outline, int name, int times)
{
    FOR_EACH_MENTION (at, outline, name)
        if (is_reached(outline, at) && is_word(outline, at + 1, "[") &&
            (times == 1 || is_word(outline, skip_brackets(outline, at + 1), "[")))
            return true;
    return false;
}

static int board_likeness(const Outline *outline, int name)
{
    return 2 * is_subscripted(outline, name, 1) + 2 * name_has(outline, name, "board") +
           name_has(outline, name, BOARD_NAME_PARTS);
}

static const Variable *find_board_variable(const Outline *outline)
{
    const Variable *best = NULL;
    FOR_EACH (variable, &outline->variables) {
        int name = variable->name;
        if (is_read(outline, variable) &&
            !name_has(outline, name, "win line comb cond pattern size score over") &&
            (!outline->syntax->typed || dimensions(outline, declaration_of(outline, name))) &&
            board_likeness(outline, name) > (best ? board_likeness(outline, best->name) : 0))
            best = variable;
    }
    return best;
}

/* In `best_move(game)`, the parameter is an object if the function asks for its members. */
static bool holds_board(const Outline *outline, int name, const Variable *variable)
{
    FOR_EACH_MENTION (at, outline, name) {
        int member = at + (is_word(outline, at + 1, "-") ? 3 : 2);
        if (variable && variable->owner != NONE && is_reached(outline, at) &&
            is_word(outline, member - 1, ". >") &&
            (same_word(outline, member, variable->name) || function_named(outline, member)))
            return true;
    }
    return false;
}

bool is_move_name(const Outline *outline, int name)
{
    return is_word(outline, name,
                   "r c i j x y row col column cell square index idx pos position") ||
           has_word(word_at(outline, name).text, "row col column move last index");
}

/* With nothing else to go by, the first parameter is the board. */
static bool find_board(Signature *signature)
{
    const Outline *outline = signature->outline;
    const Variable *variable = find_board_variable(outline);
    int most = 0;
    for (int i = 0; i < signature->count; i++) {
        Declaration parameter = signature->parameters[i];
        if (holds_board(outline, parameter.name, variable)) {
            signature->board_parameter = i;
            most = 0;
            break;
        }
        int likeness =
            outline->syntax->typed
                ? dimensions(outline, parameter) + name_has(outline, parameter.name, "board")
            : is_move_name(outline, parameter.name) ? 0
                                                    : board_likeness(outline, parameter.name);
        if (likeness > most || (!variable && i == 0)) {
            most = likeness;
            signature->board_parameter = i;
            signature->board = parameter;
        }
    }
    if (variable && !most) {
        signature->variable = variable;
        signature->board = declaration_of(outline, variable->name);
    }
    return variable || signature->count;
}

/* An object literal, a static member and a class attribute are reached through the owner's name. */
bool needs_object(const Outline *outline, int name, int owner)
{
    Declaration declaration = declaration_of(outline, name);
    return owner != NONE && !is_assignment(outline, owner + 1) &&
           find_word(outline, declaration.start, name, "static") == NONE &&
           !is_word(outline, name - 2, "staticmethod classmethod");
}

ShortText type_name(const Outline *outline, int name)
{
    const Scope *scopes = outline->scopes.items;
    ShortText text = word_at(outline, name);
    FOR_EACH (scope, &outline->scopes) {
        const Scope *outer = scope->parent == NONE ? NULL : &scopes[scope->parent];
        if (outline->syntax->typed && scope->kind == SCOPE_CLASS &&
            same_word(outline, scope->name, name) && outer && outer->name != NONE &&
            outer->kind != SCOPE_FUNCTION && *outline->syntax->calls->scope)
            return short_text("%s%s%s", word_at(outline, outer->name).text,
                              outline->syntax->calls->scope, text.text);
    }
    return text;
}

ShortText member_name(const Outline *outline, int name, int owner)
{
    return needs_object(outline, name, owner)
               ? short_text(OBJECT ".%s", word_at(outline, name).text)
               : qualified_name(outline, owner, outline->syntax->calls->scope, name);
}

static bool returns_value(const Outline *outline, const Function *function)
{
    for (int at = function->body; at < function->end; at++)
        if (is_word(outline, at, "return") && !is_word(outline, at + 1, "; }") &&
            !token_at(outline, at + 1)->starts_line &&
            token_at(outline, at)->function == function - outline->functions.items)
            return true;
    return !outline->syntax->indented && !is_word(outline, function->body, "{");
}

/* Of the variables that the function sets, `winner` says more than `game_over` does. */
static const Variable *find_result(const Outline *outline)
{
    static const char *const names[] = {"winner won result", "over ended finished running active"};
    for (size_t i = 0; i < LENGTH(names); i++)
        FOR_EACH_REACHED (at, outline)
            if (is_assignment(outline, at + 1) && name_has(outline, at, names[i]) &&
                variable_named(outline, at) && is_shared(outline, at))
                return variable_named(outline, at);
    return NULL;
}

bool signature_read(Signature *signature, const Outline *outline, const Function *function,
                    bool is_bot)
{
    *signature = (Signature){.outline = outline,
                             .function = function,
                             .is_bot = is_bot,
                             .returns = returns_value(outline, function),
                             .board_parameter = NONE,
                             .board = {NONE, NONE, NONE},
                             .cell_type = NONE,
                             .holder = NONE};
    if (!read_parameters(signature) || !find_board(signature))
        return false;
    signature->result = is_bot || signature->returns ? NULL : find_result(outline);
    Declaration type = without_alias(outline, signature->board);
    for (int at = type.name; outline->syntax->typed && at-- > type.start;)
        if (is_name(outline, at) &&
            !is_word(outline, at, MODIFIERS " typedef std vector array enum struct"))
            signature->cell_type = at;
    int depth = dimensions(outline, signature->board);
    signature->is_in_strings =
        is_word(outline, signature->cell_type, "string String") &&
        (!depth || (depth == 1 && (is_subscripted(outline, signature->board.name, 2) ||
                                   reaches_word(outline, "charAt join"))));
    const Variable *variable = signature->variable;
    if (needs_object(outline, function->name, function->owner))
        signature->holder = function->owner;
    else if (variable && needs_object(outline, variable->name, variable->owner))
        signature->holder = variable->owner;
    return true;
}
