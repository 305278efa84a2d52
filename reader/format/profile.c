#include "reader/format/format.h"

enum { SAMPLED_ROWS = 1000 };

typedef struct {
    const Container *container;
    Profile *profile;
} Profiler;

static void add_field(const Notation *notation, ColumnProfile *column, Span field)
{
    char plain[MAX_CASE_LENGTH];
    int64_t number = 0;
    if (span_is_empty(span_trim(field)))
        return;
    column->filled++;
    if (span_length(field) > sizeof plain)
        return;
    field = typography_undo(field, plain);
    column->cases += is_clearly_case(notation, field);
    column->parts += is_case_part(notation, field);
    if (span_integer(field, &number)) {
        column->numerals += span_length(span_trim(field)) >= 3 && !span_has(field, ".");
        column->steps += column->numbers++ > 0 && number - 1 == column->last_number;
        column->last_number = number;
    }
    if (notation->game->kind == GAME_BOARD) {
        column->symbols += symbol_read(notation, field, &(Symbol){0});
        column->board_rows += board_row_read(notation, field, &(WrittenBoard){0});
    }
}

static bool is_case_in(const Notation *notation, const Row *row, Layout layout)
{
    CaseText text;
    ParsedCase parsed;
    return layout_read(&layout, notation, row, &text, &parsed);
}

static bool counts_up(const Row *row)
{
    int64_t first = 0;
    int64_t number = 0;
    bool counts =
        row->field_count > 2 && span_integer(row->fields[0], &first) && (first == 0 || first == 1);
    for (size_t i = 1; counts && i < row->field_count; i++)
        counts = span_integer(row->fields[i], &number) && number == first + (int64_t)i;
    return counts;
}

static bool add_row(void *context, const Row *row, Error *error)
{
    const Profiler *sampler = context;
    const Notation *notation = sampler->container->notation;
    Profile *profile = sampler->profile;
    size_t width = row_width(row);
    if (profile->rows == 0 && counts_up(row))
        profile->counting_line = row->line;
    profile->has_lists |= row->list > 0;
    profile->has_gathered_rows |= sampler->container->is_log && span_has(row->text, " ");
    profile->bare += row->field_count == 0;
    profile->most_width = MAX(profile->most_width, row->field_count);
    if (++profile->widths[width] > profile->widths[profile->usual_width])
        profile->usual_width = width;
    for (size_t i = 0; i < width; i++)
        add_field(notation, &profile->columns[i], row->fields[i]);

    bool whole = is_case_in(notation, row, (Layout){0});
    profile->cases += whole;
    profile->cases_with_words += !whole && is_case_in(notation, row, (Layout){.drops_words = true});
    profile->cases_with_field += is_case_in(notation, row, (Layout){.drops_field = true});
    *error->message = '\0';
    return ++profile->rows < SAMPLED_ROWS;
}

bool profile_take(Container *container, Profile *profile, const Progress *progress, Error *error)
{
    *profile = (Profile){0};
    Profiler sampler = {container, profile};
    return container_each(container, add_row, &sampler, progress, error) || !*error->message;
}
