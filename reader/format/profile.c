#include "reader/format/format.h"

enum { SAMPLED_ROWS = 1000 };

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
        column->symbols += is_symbol(notation, field);
        column->board_rows += board_row_read(notation, field, &(WrittenBoard){0});
    }
}

static bool is_case_in(const Notation *notation, const Row *row, Layout layout)
{
    RowCase found;
    return layout_read(&layout, notation, row, &found);
}

static bool add_row(void *context, const Row *row, Error *error)
{
    Profile *profile = context;
    const Notation *notation = profile->notation;
    size_t width = row_width(row);
    if (profile->rows == 0 && row->field_count > 2 &&
        (row_counts_up(row, 0, 0) || row_counts_up(row, 0, 1)))
        profile->counting_line = row->line;
    profile->has_lists |= row->list > 0;
    profile->like_connect4 += suggests_connect4(notation, row);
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
    *profile = (Profile){.notation = container->notation};
    return container_each(container, add_row, profile, progress, error) || !*error->message;
}
