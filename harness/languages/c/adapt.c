/* Changes to a solution in C or C++.
 *
 * A compiler cannot tell whether each element of an array is set before it is read, and its own
 * junk is always the same, so it passes for an empty cell. So `char board[3][3];` is followed by a
 * call that fills the array with junk that differs from case to case. So is a plain `struct`. */
#include "harness/languages/c/commands.h"
#include "harness/languages/outline.h"

/* Tells whether a token names a local array or object that is declared with no first value. The
 * compiler can tell for itself whether a single number is set. */
static bool is_unset(const Outline *outline, int at)
{
    enum { LONGEST_DECLARATION = 100 };
    static const char numbers[] = "char short int long signed unsigned bool float double size_t";
    int block = token_at(outline, at)->parent;
    int after = at + 1;
    if (!is_name(outline, at) || !is_word(outline, block, "{") ||
        !is_word(outline, block - 1, ") else do const"))
        return false;
    while (is_word(outline, after, "["))
        after = skip_brackets(outline, after);
    if (!is_word(outline, after, ", ;"))
        return false;
    int first = at;
    while (at - first < LONGEST_DECLARATION && first - 1 > block &&
           !is_word(outline, first - 1, "; }"))
        first--;
    if (find_word(outline, first, at, "static extern typedef register const") != NONE)
        return false;
    if (is_word(outline, first, numbers))
        return after > at + 1 &&
               (is_word(outline, at - 1, numbers) || is_word(outline, at - 1, ","));
    int type =
        first + (is_word(outline, first, "std") ? 3 : is_word(outline, first, "struct enum"));
    if (is_word(outline, type, "array") && is_word(outline, type + 1, "<"))
        return is_word(outline, at - 1, ">");
    bool is_whole = after > at + 1 || is_word(outline, first, "struct");
    FOR_EACH (scope, &outline->scopes)
        is_whole |= scope->kind == SCOPE_CLASS && same_word(outline, scope->name, type);
    return is_whole && at == type + 1 && is_name(outline, type) &&
           !is_word(outline, type, "return else do delete new throw sizeof co_return co_yield");
}

/* Code that may run while it is compiled cannot call for junk. */
static bool may_be_constant(const Outline *outline, int at)
{
    int function = token_at(outline, at)->function;
    if (function == NONE)
        return true;
    int word = outline->functions.items[function].name;
    while (word > 0 && !is_word(outline, word, "; { } constexpr consteval"))
        word--;
    return is_word(outline, word, "constexpr consteval");
}

/* The driver renames `main`, and under another name it needs a type. */
static bool is_untyped_main(const Outline *outline, int at)
{
    return is_word(outline, at, "main") && is_word(outline, at + 1, "(") &&
           token_at(outline, at)->parent == NONE &&
           (at == 0 || is_word(outline, at - 1, "; } >") || is_string(outline, at - 1));
}

void native_adapt(SourceFile *source, Version version, FILE *out)
{
    (void)version;
    Outline outline;
    Error ignored; /* Without an outline, the file is used as it is. */
    bool outlined = outline_read(&outline, source, &ignored);
    const char *rest = source->text;
    int unfilled = NONE; /* the first such array in this statement */
    for (int at = 0; outlined && (size_t)at < outline.tokens.count; at++) {
        const char *start = token_at(&outline, at)->text.start;
        if (unfilled == NONE && is_unset(&outline, at) && !may_be_constant(&outline, at))
            unfilled = at;
        if (is_untyped_main(&outline, at)) {
            fprintf(out, "%.*sint ", (int)(start - rest), rest);
            rest = start;
        } else if (unfilled != NONE && *start == ';') {
            fprintf(out, "%.*s", (int)(start + 1 - rest), rest);
            rest = start + 1;
            for (int name = unfilled; name < at; name = skip_brackets(&outline, name))
                if (is_unset(&outline, name))
                    fprintf(out, " EVERYPLY_JUNK(%s);", word_at(&outline, name).text);
            unfilled = NONE;
        }
    }
    fputs(rest, out);
    outline_free(&outline);
}

void native_append_hint(const SourceFile *source, char *buffer, size_t size)
{
    Outline outline;
    Error ignored;
    bool may_be_unset = outline_read(&outline, source, &ignored) &&
                        find_word(&outline, 0, INT_MAX, "memset") == NONE;
    for (int at = 0; may_be_unset && (size_t)at < outline.tokens.count; at++) {
        bool is_array = is_word(&outline, at + 1, "[") && is_unset(&outline, at);
        if (is_array || is_word(&outline, at, "malloc")) {
            text_append(
                buffer, size,
                "\nif it relies on zeros %s %s (line %d), %s: new memory is filled with junk",
                is_array ? "in" : "from", word_at(&outline, at).text, line_at(&outline, at),
                is_array ? "give it a first value" : "use calloc");
            break;
        }
    }
    outline_free(&outline);
}
