/* Finding what the cases that a solution gets wrong have in common. */
#include <string.h>

#include "harness/problems/internal.h"

enum { TRAITS = 64 };

/* These are the cells of each line. In octal, each digit is a row, with the top row last. */
static const Marks line_marks[LINES] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
static const char *const line_names[LINES] = {
    "the top row",       "the middle row",   "the bottom row",    "the left column",
    "the middle column", "the right column", "the main diagonal", "the anti-diagonal"};

unsigned lines_in(Marks marks)
{
    unsigned lines = 0;
    for (int line = 0; line < LINES; line++)
        lines |= (unsigned)!(line_marks[line] & ~marks) << line;
    return lines;
}

void note_lines(TraitNotes *notes, unsigned lines, const char *lead)
{
    for (int line = 0; line < LINES; line++)
        NOTE(notes, lines >> line & 1, "%s on %s", lead, line_names[line]);
    NOTE(notes, lines & ROWS, "%s on a row", lead);
    NOTE(notes, lines & COLUMNS, "%s on a column", lead);
    NOTE(notes, lines & DIAGONALS, "%s on a diagonal", lead);
}

static Traits traits_of(const Diagnosis *diagnosis, const TestCase *test, ShortText *phrases)
{
    TraitNotes notes = {.phrases = phrases};
    Input input = request_input(diagnosis->problem, &test->request);
    diagnosis->problem->note_traits(&notes, &input, test);
    return notes.traits;
}

void diagnosis_begin(Diagnosis *diagnosis, const Problem *problem)
{
    *diagnosis = (Diagnosis){.problem = problem, .shared = problem->note_traits ? ~(Traits)0 : 0};
}

void diagnosis_add(Diagnosis *diagnosis, const TestCase *failure)
{
    diagnosis->failures++;
    if (diagnosis->shared)
        diagnosis->shared &= traits_of(diagnosis, failure, NULL);
}

/* How the shared traits are spread over all the cases, right and wrong. */
typedef struct {
    Traits universal;       /* the traits that every case has */
    Traits implied[TRAITS]; /* for each trait, the traits that always come with it */
    uint64_t alike;         /* the number of cases that have every shared trait */
} TraitSpread;

static bool measure_spread(const Diagnosis *diagnosis, TestCases *tests, TraitSpread *spread,
                           const Progress *progress, Error *error)
{
    *spread = (TraitSpread){.universal = diagnosis->shared};
    memset(spread->implied, 0xFF, sizeof spread->implied);
    for (uint64_t index = 0; index < tests->count; index++) {
        if (index % 65536 == 0 &&
            !progress_report(progress, (double)index / (double)tests->count, error))
            return false;
        TestCase test = test_cases_at(tests, index);
        Traits traits = traits_of(diagnosis, &test, NULL) & diagnosis->shared;
        spread->universal &= traits;
        spread->alike += traits == diagnosis->shared;
        FOR_EACH_CELL (trait, traits)
            spread->implied[trait] &= traits;
    }
    return true;
}

bool diagnosis_append(const Diagnosis *diagnosis, TestCases *tests, char *buffer, size_t size,
                      const Progress *progress, Error *error)
{
    if (diagnosis->failures < 2 || !diagnosis->shared)
        return true;
    TraitSpread spread;
    if (!measure_spread(diagnosis, tests, &spread, progress, error))
        return false;
    Traits telling = diagnosis->shared & ~spread.universal;
    FOR_EACH_CELL (trait, telling)
        if (has_cell(telling, trait))
            telling &= ~spread.implied[trait] | cell_bit(trait);

    ShortText phrases[TRAITS];
    TestCase any = test_cases_at(tests, 0);
    (void)traits_of(diagnosis, &any, phrases);
    FOR_EACH_CELL (trait, telling) {
        const char *lead = trait == first_cell(telling) ? "\nall "
                           : telling >> trait > 1       ? ", "
                                                        : " and ";
        text_append(buffer, size, "%s%s", lead, phrases[trait].text);
    }
    if (telling && spread.alike == diagnosis->failures)
        text_append(buffer, size, ", and it is wrong on every such case");
    return true;
}
