/* Which functions a call may run, and what they do with the program's variables. */
#include <string.h>

#include "harness/functions/internal.h"

/* A call by name may reach every function of that name. No game's calls are nested deeper than
 * DEEPEST, and a chain of thousands would overflow the stack. */
static void reach_within(Outline *outline, int start, int end, int depth)
{
    enum { DEEPEST = 200 };
    for (int at = start; at < end && depth < DEEPEST; at++) {
        Function *named = function_named(outline, at);
        if (is_word(outline, at, "self") && is_word(outline, at + 1, "["))
            named = function_named(
                outline, find_word(outline, 0, (int)outline->tokens.count, "__getitem__"));
        if (!named || named->reached || !(is_word(outline, at + 1, "( ) , [") || at == named->name))
            continue;
        for (Function *function = named; function; function = next_namesake(outline, function))
            function->reached = true;
        for (Function *function = named; function; function = next_namesake(outline, function))
            reach_within(outline, function->body, function->end, depth + 1);
    }
}

void reach_only(Outline *outline, const Function *function)
{
    FOR_EACH (other, &outline->functions)
        other->reached = false;
    if (function) {
        reach_within(outline, function->body, function->end, 0);
        outline->functions.items[function - outline->functions.items].reached = true;
    }
}

int next_reached(const Outline *outline, int index)
{
    for (index++; (size_t)index < outline->tokens.count; index++)
        if (is_reached(outline, index))
            return index;
    return NONE;
}

bool reaches_word(const Outline *outline, const char *words)
{
    FOR_EACH_REACHED (at, outline)
        if (is_word(outline, at, words))
            return true;
    return false;
}

bool is_shared(const Outline *outline, int use)
{
    if (is_word(outline, use - 1, ". >"))
        return true;
    const Function *function = &outline->functions.items[token_at(outline, use)->function];
    bool global = find_word(outline, function->body, function->end, "global nonlocal") != NONE;
    for (int at = function->parameters; at < function->end; at++) {
        int parent = token_at(outline, at)->parent;
        bool declared =
            at < function->body || is_word(outline, at - 1, "let const var for") ||
            is_word(outline, parent - 1, "let const") ||
            (outline->syntax->indented
                 ? !global && (is_assignment(outline, at + 1) ||
                               (is_word(outline, at - 3, "for") && is_word(outline, at - 1, ",")))
                 : is_name(outline, at - 1) &&
                       !is_word(outline, at - 1, "return else of in case typeof and or not"));
        if (declared && same_word(outline, at, use) && !is_word(outline, at - 1, "."))
            return false;
    }
    return true;
}

bool is_read(const Outline *outline, const Variable *variable)
{
    FOR_EACH_MENTION (at, outline, variable->name)
        if (at != variable->name && is_reached(outline, at) && !is_assignment(outline, at + 1) &&
            is_shared(outline, at))
            return true;
    return false;
}

bool is_tested(const Outline *outline, const char *name)
{
    bool any = false;
    FOR_EACH_MENTION (at, outline, find_word(outline, 0, (int)outline->tokens.count, name)) {
        int before = at - 1;
        int after = skip_brackets(outline, at + 1);
        while (is_word(outline, before, "."))
            before -= 2;
        before -= is_word(outline, before, "(");
        bool is_whole = is_word(outline, after, ")")
                            ? !is_word(outline, after + 1, "= ! . in is not")
                            : is_word(outline, after, ": & | and or");
        if (!is_word(outline, at + 1, "("))
            continue;
        if (is_word(outline, after, "! in not"))
            return false;
        any |= is_word(outline, before, "if elif while not !") && is_whole;
    }
    return any;
}

static bool tests_length(const Outline *outline, int at)
{
    return is_word(outline, at, ".") && is_word(outline, at + 1, "length") &&
           (is_word(outline, at + 2, "> = ! & ?") ||
            is_word(outline, token_at(outline, at)->parent - 1, "if"));
}

bool is_length_tested(const Outline *outline, const char *name)
{
    bool any = false;
    FOR_EACH_MENTION (at, outline, find_word(outline, 0, (int)outline->tokens.count, name)) {
        any |= tests_length(outline, skip_brackets(outline, at + 1));
        FOR_EACH_MENTION (use, outline, is_assignment(outline, at - 1) ? at - 2 : NONE)
            any |= tests_length(outline, use + 1);
    }
    return any;
}

/* A list that is filled outside every function is a table, and is whole once it has loaded. */
Change variable_change(const Outline *outline, const Variable *variable)
{
    Change change = UNCHANGED;
    FOR_EACH_MENTION (at, outline, variable->name) {
        int after = at + 1;
        while (is_word(outline, after, "["))
            after = skip_brackets(outline, after);
        const char *sign = token_at(outline, after)->text.start;
        bool is_step = *sign && strchr("+-*^", *sign) && (sign[1] == '=' || sign[1] == *sign);
        bool is_definition =
            !is_word(outline, after + 2, "(") && token_at(outline, at)->function == NONE &&
            (variable->owner != NONE ||
             (token_at(outline, at)->starts_line && !token_at(outline, at)->indent));
        bool is_set =
            at != variable->name && !is_definition && (is_step || is_assignment(outline, after));
        if (is_set && after == at + 1)
            change = MAX(change, is_step && *sign == '+' ? COUNTED_UP : ASSIGNED);
        else if (token_at(outline, at)->function != NONE && !is_reached(outline, at) &&
                 (is_set ||
                  is_word(
                      outline, at + 2,
                      "append extend insert update push push_back add addAll put remove splice")))
            change = MAX(change, ITEMS_CHANGED);
    }
    return change;
}
