#include "reader/format/format.h"

void columns_append(Error *error, const Container *container)
{
    enum { SHOWN = 15 };
    size_t count = (size_t)container->named;
    for (size_t i = 0; i < MIN(count, SHOWN); i++)
        TEXT_APPEND(error->message, "%s%.40s", i == 0 ? "; it has " : list_joint(i, count, " and "),
                    container->columns[i].name);
    if (count > SHOWN)
        TEXT_APPEND(error->message, " and %zu more", count - SHOWN);
}

int column_with_role(const Container *container, unsigned roles)
{
    for (int i = 0; i < container->named; i++)
        if (container->columns[i].roles & roles)
            return i;
    return NO_COLUMN;
}

/* The number of columns that have the name, and the first of them. */
static int count_named(const Container *container, Span name, bool by_leaf, int *column)
{
    int count = 0;
    for (int i = container->named; i-- > 0;) {
        Span candidate = span_of(container->columns[i].name);
        if (span_equals(by_leaf ? name_leaf(candidate) : candidate, name)) {
            *column = i;
            count++;
        }
    }
    return count;
}

bool column_find(const Container *container, const char *option, Span name, int *column,
                 Error *error)
{
    const char *file = container->source.name;
    int known = container->named;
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
    if (span_integer(name, &number) && number >= 1 && number <= (known ? known : MAX_FIELDS)) {
        *column = (int)number - 1;
        return true;
    }
    if (number > MAX_FIELDS)
        return FAIL(error, "%s: column %.*s is past the limit of %d columns", option,
                    SPAN_SHOWN(name), MAX_FIELDS);
    error_set(error, "%s: %s has no column '%.*s'%s", option, file, SPAN_SHOWN(name),
              known ? "" : "; it has no header, so give the column's number from 1");
    columns_append(error, container);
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
    Span from = span_of(text);
    if (span_length(from) > 1 && *--from.end == '-') {
        int column = 0;
        bool found = column_find(container, option, from, &column, error);
        *layout = (Layout){.count = column > 0, .columns = {(uint8_t)column}, .open_ended = true};
        return found;
    }
    for (Span rest = span_of(text);
         add_columns(container, option, span_take_until(&rest, ","), layout, error);)
        if (!span_skip(&rest, ","))
            return true;
    return false;
}

LayoutName column_name(const Container *container, int column)
{
    const char *given = container->columns[column].name;
    LayoutName name;
    TEXT_SET(name.text, "%s", *given ? given : short_text("%d", column + 1).text);
    return name;
}

LayoutName layout_name(const Container *container, const Layout *layout)
{
    LayoutName name = {""};
    const uint8_t *columns = layout->columns;
    int last = layout->count - 1;
    LayoutName first = column_name(container, columns[0]);
    bool range = last > 1;
    for (int i = 1; i <= last; i++)
        range &= columns[i] == columns[0] + i;
    if (layout->open_ended || layout->count == 0) {
        TEXT_SET(name.text, "%d-", columns[0] + 1);
    } else if (range && !strchr(first.text, '-')) {
        TEXT_SET(name.text, "%s-%s", first.text, column_name(container, columns[last]).text);
    } else if (range) {
        TEXT_SET(name.text, "%d-%d", columns[0] + 1, columns[last] + 1);
    } else {
        for (int i = 0; i <= last; i++)
            TEXT_APPEND(name.text, "%s%s", i ? "," : "", column_name(container, columns[i]).text);
    }
    return name;
}
