#include "reader/format/format.h"

static bool append(RowCase *found, Span part)
{
    char *end = found->joined + span_length(found->text);
    if (span_length(part) > (size_t)(found->joined + sizeof found->joined - end))
        return false;
    found->text.end = mempcpy(end, part.start, span_length(part));
    return true;
}

/* A field that has parts of its own, as "0,0" does, is put in brackets to keep them together. */
static bool join(const Layout *layout, const Row *row, RowCase *found)
{
    size_t last = layout->columns[layout->count - 1];
    size_t more = layout->open_ended && row->field_count > last ? row->field_count - last - 1 : 0;
    size_t count = (size_t)layout->count;
    found->text = (Span){found->joined, found->joined};
    for (size_t i = 0; i < count + more; i++) {
        size_t column = i < count ? layout->columns[i] : last + 1 + i - count;
        Span field = row_field(row, (int)column);
        Span inside = span_trim(field);
        bool wrap = span_length(inside) > 1 && span_has(inside, ",;|/ \t\n") &&
                    !span_unwrap(field, &inside) && !is_padding(field);

        /* A short row is a short game, but not a board whose last cells are empty. */
        if (column >= row->field_count && column == last)
            break;
        if (!append(found, span_of(i ? "," : "")) || !append(found, span_of(wrap ? "(" : "")) ||
            !append(found, field) || !append(found, span_of(wrap ? ")" : "")))
            return false;
    }
    return true;
}

static bool is_separator(char byte)
{
    return byte == ' ' || byte == '\t' || byte == ',' || byte == ';';
}

/* Cuts a word off the end of the text, if it ends in one and has more before it. */
static bool cut_word(Span *text, Span *cut)
{
    const char *end = text->end;
    while (end > text->start && is_separator(end[-1]))
        end--;
    const char *start = end;
    while (start > text->start && (is_letter(start[-1]) || is_quote(start[-1])))
        start--;
    if (start == end || start == text->start || !is_separator(start[-1]))
        return false;
    *cut = (Span){start, end};
    text->end = start - 1;
    return true;
}

static bool read_whole_row(const Layout *layout, const Notation *notation, const Row *row,
                           Span *text, ParsedCase *parsed)
{
    enum { MAX_WORDS = 3 };
    Span inside;
    *text = row->text;
    if (layout->drops_field && row_width(row) > 1) {
        /* "0,3,1,4,2" below "0,3,1,4,2,A" lacks its label, and must not lose a move instead. */
        if (!layout->drops_score && !label_results(row_field(row, LAST_COLUMN)) &&
            case_parse(notation, *text, parsed))
            return true;
        text->end = row->last_separator;
    } else if (row_width(row) == 1 && span_first(*text) == '"' && !span_unwrap(*text, &inside)) {
        *text = row->fields[0];
    }

    /* A last word such as "B" may be a mark or a label, so it is cut only if the row is no case
     * with it. An earlier word is cut only if it begins the label, as X does in "...,X wins". In
     * "...,b,true" the b is a cell too many. */
    bool cutting = layout->drops_words && row->field_count > 0;
    Span shorter = *text;
    Span word;
    for (int cuts = 0; cutting && cuts < MAX_WORDS && cut_word(&shorter, &word); cuts++) {
        bool closed = cuts == 0 && !span_is_empty(shorter) && is_closer(shorter.end[-1]);
        bool may_belong =
            !closed && (notation->has_marks || span_has_only(word, "XOBExobe\"'") ||
                        span_length(word) == 1 || is_padding(word) || is_symbol(notation, word));
        if (may_belong && case_parse(notation, *text, parsed))
            return true;
        if (may_belong && cuts > 0 && !label_results((Span){word.start, row->text.end}))
            break;
        *text = shorter;
    }
    if (case_parse(notation, *text, parsed))
        return true;
    *text = row->text;
    return false;
}

/* Without a header, a row of another width is refused: its case may be in other columns, as when
 * one row lacks the number that the others start with. */
static bool is_shifted(const Layout *layout, const Notation *notation, const Row *row)
{
    size_t next = layout->columns[layout->count - 1] + 1U;
    if (!layout->width || layout->open_ended || row->field_count == layout->width ||
        row_width(row) == layout->width)
        return false;
    return layout->count > 1 ||
           (next < row_width(row) && is_case_part(notation, row->fields[next]));
}

bool layout_read(const Layout *layout, const Notation *notation, const Row *row, RowCase *found)
{
    ParsedCase *parsed = &found->parsed;
    found->text = row->text;
    if (row->fault)
        return case_refuse(parsed, row->fault);
    if (layout->count == 0 || row->field_count == 0)
        return read_whole_row(layout, notation, row, &found->text, parsed);
    if (is_shifted(layout, notation, row))
        return case_refuse(parsed, "the row does not have as many fields as the others");
    if (layout->count == 1 && !layout->open_ended)
        found->text = row_field(row, layout->columns[0]);
    else if (!join(layout, row, found))
        return case_refuse(parsed, "too long to be a case");
    bool read = case_parse(notation, found->text, parsed);
    if (!read && span_has_only(found->text, ", "))
        found->text = row->text;
    return read;
}

void annotated_read(const Reader *reader, const Layout *layout, const Row *row, RowCase *found)
{
    const Annotations *annotations = &reader->annotations;
    if (!layout_read(layout, &reader->notation, row, found))
        return;
    found->parsed.turn = annotations->turn == NO_COLUMN
                             ? annotations->fixed_turn
                             : side_read(&reader->notation, row_field(row, annotations->turn));
    if (row->starter)
        found->parsed.starter = row->starter == 'X' ? SYMBOL_X : SYMBOL_O;
}

bool chosen_move_read(const Reader *reader, const Row *row, RowCase *found, WrittenMoves *move)
{
    const Layout *layout = &reader->annotations.move;
    found->text = span_trim(row_field(row, layout->columns[0]));
    bool read = (layout->count == 1 || is_padding(found->text) || join(layout, row, found)) &&
                move_read(&reader->notation, found->text, move);
    if (!read)
        *move = (WrittenMoves){.style = STYLE_CELLS, .count = 1, .numbers = {OFF_BOARD}};
    return read;
}

bool same_columns(const Layout *a, const Layout *b)
{
    return a->count == b->count && memcmp(a->columns, b->columns, (size_t)a->count) == 0;
}

void columns_append(char *buffer, size_t size, const Container *container)
{
    enum { SHOWN = 15 };
    size_t count = container->names.count;
    for (size_t i = 0; i < MIN(count, SHOWN); i++)
        text_append(buffer, size, "%s%.40s", i == 0 ? "; it has " : list_joint(i, count, " and "),
                    container->names.items[i]);
    if (count > SHOWN)
        text_append(buffer, size, " and %zu more", count - SHOWN);
}

int column_with_role(const Container *container, unsigned roles)
{
    for (size_t i = 0; i < container->names.count; i++)
        if (name_roles(span_of(container->names.items[i])) & roles)
            return (int)i;
    return NO_COLUMN;
}

/* The number of columns that have the name, and the first of them. */
static int count_named(const Container *container, Span name, bool by_leaf, int *column)
{
    int count = 0;
    for (size_t i = container->names.count; i-- > 0;) {
        Span candidate = span_of(container->names.items[i]);
        if (span_equals(by_leaf ? name_leaf(candidate) : candidate, name)) {
            *column = (int)i;
            count++;
        }
    }
    return count;
}

bool column_find(const Container *container, const char *option, Span name, int *column,
                 Error *error)
{
    const char *file = container->source.name;
    size_t known = container->names.count;
    int64_t number = 0;
    name = span_trim(name);
    int count = count_named(container, name, false, column);
    if (count == 0)
        count = count_named(container, name, true, column);
    if (count > 1)
        return FAIL(error, "%s: %s has %d columns named '%.*s'; give its number from 1", option,
                    file, count, SPAN_SHOWN(name));
    if (count == 1)
        return true;
    if (span_integer(name, &number) && number >= 1 &&
        (uint64_t)number <= (known ? known : MAX_FIELDS)) {
        *column = (int)number - 1;
        return true;
    }
    if (number > MAX_FIELDS)
        return FAIL(error, "%s: column %.*s is past the limit of %d columns", option,
                    SPAN_SHOWN(name), MAX_FIELDS);
    error_set(error, "%s: %s has no column '%.*s'%s", option, file, SPAN_SHOWN(name),
              known ? "" : "; it has no header, so give the column's number from 1");
    columns_append(error->message, sizeof error->message, container);
    return false;
}

static bool add_columns(const Container *container, const char *option, Span item, Layout *layout,
                        Error *error)
{
    int first = 0;
    int last = 0;
    const char *dash = memchr(item.start, '-', span_length(item));
    Error unwanted;
    if (column_find(container, option, item, &first, error))
        last = first;
    else if (!dash || !column_find(container, "", (Span){item.start, dash}, &first, &unwanted) ||
             !column_find(container, "", (Span){dash + 1, item.end}, &last, &unwanted))
        return false;
    *error->message = '\0';
    for (int column = first;; column += first < last ? 1 : -1) {
        if (layout->count == MAX_CELLS)
            return FAIL(error, "%s takes up to %d columns", option, MAX_CELLS);
        layout->columns[layout->count++] = (uint8_t)column;
        if (column == last)
            return true;
    }
}

bool layout_parse(const Container *container, const char *option, const char *text, Layout *layout,
                  Error *error)
{
    *layout = (Layout){0};
    if (count_named(container, span_of(text), false, &(int){0}))
        return add_columns(container, option, span_of(text), layout, error);
    for (;; text++) {
        Span item = {text, text + strcspn(text, ",")};
        if (!add_columns(container, option, item, layout, error))
            return false;
        text = item.end;
        if (!*text)
            return true;
    }
}

LayoutName column_name(const Container *container, int column)
{
    bool named = (size_t)column < container->names.count && *container->names.items[column];
    LayoutName name;
    TEXT_SET(name.text, "%s",
             named ? container->names.items[column] : short_text("%d", column + 1).text);
    return name;
}

LayoutName layout_name(const Container *container, const Layout *layout)
{
    LayoutName name = {""};
    const uint8_t *columns = layout->columns;
    int last = layout->count - 1;
    bool range = last > 1;
    for (int i = 1; i <= last; i++)
        range &= columns[i] == columns[0] + i;
    if (range && !strchr(column_name(container, columns[0]).text, '-')) {
        TEXT_SET(name.text, "%s-%s", column_name(container, columns[0]).text,
                 column_name(container, columns[last]).text);
    } else if (range) {
        TEXT_SET(name.text, "%d-%d", columns[0] + 1, columns[last] + 1);
    } else {
        for (int i = 0; i <= last; i++)
            TEXT_APPEND(name.text, "%s%s", i ? "," : "", column_name(container, columns[i]).text);
    }
    return name;
}
