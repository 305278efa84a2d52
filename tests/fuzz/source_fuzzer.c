/* Fuzzes what reads users' source files: the finder of LeetCode's functions, and the outline and
 * guesses for ordinary programs. Nothing is compiled or run. The input's length picks a language.
 */
#include <stdlib.h>
#include <string.h>

#include "harness/functions/internal.h"

static void guess_every_form(Outline *outline)
{
    FOR_EACH (function, &outline->functions) {
        if (function->name >= function->end)
            abort();
        reach_only(outline, function);
        for (int is_bot = 0; is_bot < 2; is_bot++) {
            static Proposals proposals;
            ProgramSettings settings = {.layout = LAYOUT_UNKNOWN};
            Game game = outline->tokens.count % 2 ? game_connect4() : game_tictactoe();
            Subject subject = {
                .outline = outline, .settings = &settings, .game = &game, .function = function};
            Signature signature;
            proposals = (Proposals){0};
            if (signature_read(&signature, outline, function, is_bot))
                propose_forms(&subject, &signature, &(BlankBoard){.layout = LAYOUT_UNKNOWN},
                              &proposals);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const names[] = {".c", ".cpp", ".py", ".go", ".js", ".java", ".rs"};
    const Language *language = language_of(names[size % LENGTH(names)]);
    char *text = strndup((const char *)bytes, size);
    SourceFile source = {0};
    Outline outline = {0};
    Error error;
    if (text && source_from_text(&source, text, &language->syntax, &error) &&
        outline_read(&outline, &source, &error)) {
        Entry entry;
        (void)entry_find(&outline, &(Hints){0}, false, &entry, &error);
        if (language->syntax.calls)
            guess_every_form(&outline);
    }
    outline_free(&outline);
    source_free(&source);
    free(text);
    return 0;
}
