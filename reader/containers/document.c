/* A document is walked down through its collections: arrays of cases or of objects, and the objects
 * that lead to those. Each member of a collection that is not one itself is a row. */
#include "reader/containers/syntax.h"

#include <inttypes.h>

#include "core/base/count.h"

typedef struct {
    Container *container;
    const char *counted; /* The line of the container's row is the one that this is on. */
    Span whole;          /* empty within a line of JSON Lines, whose source reports the progress */
    Span labels[2]; /* of the result and the value, beside the list of moves that is being walked */
} Walk;

static bool is_one_value(Span line)
{
    return json_take(&line, 0, &(Span){0}) == SCAN_FINE && span_is_empty(span_trim(line));
}

bool is_document(Span start, bool whole)
{
    json_skip_space(&start);
    Span first = span_trim(span_first_line(start));
    if (span_first(first) != '[' && span_first(first) != '{')
        return false;
    Span below = {first.end, start.end};
    json_skip_space(&below);
    ScanStatus status = json_take(&start, 0, &(Span){0});
    if (status == SCAN_TOO_DEEP || span_length(first) > MAX_LINE_LENGTH)
        return true;
    if (span_closer(first))
        return whole && span_is_empty(below) && is_one_value(first);

    /* The first line is left open. Either the document goes on or was cut short, or that line is
     * one bad case, as "[[0,0],[1,1]" is. */
    return status == SCAN_FINE || span_length(first) == 1 ||
           (span_is_empty(span_trim(start)) && span_has(first, "\"")) ||
           (!span_is_empty(below) && !is_one_value(span_first_line(below)) &&
            strchr("[{,", first.end[-1]));
}

static Span text_of(Container *container, Span value)
{
    return value_text(value, container->scratch, sizeof container->scratch);
}

static bool is_case(Container *container, Span value)
{
    ParsedCase parsed;
    return *value.start != '{' &&
           case_parse(container->notation, text_of(container, value), &parsed);
}

/* Whether the value looks like a row and a column. [[0,1],[1,2,0],[2,0]] is one game with a
 * malformed move, and must not fall apart into three games of cells. */
static bool is_move(const Container *container, Span value)
{
    WrittenMoves written;
    Shape shape = container->notation->game->shape;
    return container->notation->game->kind == GAME_BOARD && *value.start == '[' &&
           !moves_read(container->notation, value, &written) && written.style == STYLE_CELLS &&
           written.count > 0 && written.count <= 3 && written.numbers[0] <= shape.rows &&
           written.numbers[written.count - 1] <= shape.columns;
}

/* Whether the value is an array whose first member starts with `opener`. */
static bool is_array_of(char opener, Span value)
{
    return span_first(value) == '[' &&
           span_first(span_trim((Span){value.start + 1, value.end})) == opener;
}

static bool array_is_collection(Container *container, Span array)
{
    if (is_case(container, array))
        return false;
    bool has_case = false;
    bool only_moves = true;
    for (Members members = json_enter(array, 0); json_next(&members);) {
        Span value = members.value;
        if (*value.start == '{' || is_array_of('{', value))
            return true;
        if (*value.start != '[' && !is_quote(*value.start))
            continue;
        has_case |= is_case(container, value);
        only_moves &= is_move(container, value);
        if (has_case && !only_moves)
            return true;
    }
    return false;
}

static bool is_key(Span key, const char *name)
{
    char buffer[MAX_NAME];
    return span_is(key_text(key, buffer), name);
}

/* The value of a member. Its start is NULL if the name is, or if the object lacks it. */
static Span member_value(Span object, const char *name)
{
    for (Members members = json_members('{', object); name && json_next(&members);)
        if (is_key(members.key, name))
            return members.value;
    return (Span){0};
}

/* Whether the object holds rows under names of their own, as {"a": {"id": 1}, "b": {"id": 2}} does:
 * its members are all objects that start with the same key. */
static bool is_object_of_rows(Span object)
{
    Span key = {0};
    int count = 0;
    for (Members members = json_members('{', object); json_next(&members); count++) {
        Members inner = json_members('{', members.value);
        if (!json_next(&inner) || (count > 0 && !span_equals(inner.key, key)))
            return false;
        key = inner.key;
    }
    return count > 1;
}

/* The board of a key such as "('X........', 4)", which is a state and an action; else the key. */
static Span key_state(Span key)
{
    Span inside;
    Span state;
    const char *comma =
        span_unwrap(key, &inside) ? memrchr(inside.start, ',', span_length(inside)) : NULL;
    return comma && span_unwrap((Span){inside.start, comma}, &state) && span_length(state) > 2
               ? (Span){inside.start, comma}
               : key;
}

/* Whether the keys are cases, as in {"X........": 0.5}. The first of them may be damaged. */
static bool is_keyed_by_case(const Container *container, Span object)
{
    Members members = json_members('{', object);
    for (int i = 0; i < 2 && json_next(&members); i++) {
        char buffer[MAX_NAME];
        ParsedCase parsed;
        if (name_roles(members.key))
            return false;
        if (case_parse(container->notation, key_state(key_text(members.key, buffer)), &parsed) &&
            (parsed.is_board || parsed.is_pair))
            return true;
    }
    return false;
}

/* Whether the object is pandas' split table, {"columns": ["id", "board"], "data": [[1, ...], ...]},
 * unless --column takes its data for one case. */
static bool is_split_table(const Container *container, Span object)
{
    const char *wanted = container->options->column;
    Span data = member_value(object, "data");
    return span_first(member_value(object, "columns")) == '[' &&
           (is_array_of('[', data) || span_is(data, "[]")) &&
           !(wanted && span_is(span_of(wanted), "data"));
}

/* Whether the object is a table as pandas writes it, {"board": {"0": ..., "1": ...}, ...}. The same
 * shape may be rows with a key for each cell, {"0": {"0": "X", ...}, ...}, so the outer keys must
 * be known names, or hold cases, or be those of a board's cells, unless the inner ones are too
 * many. If both number the cells, the table `is_square`. Arrays are columns if some list cases and
 * others do not: {"boards": [...], "moves": [4, 0]}. */
static bool is_table_by_column(Container *container, Span object, bool *is_square)
{
    const Game *game = container->notation->game;
    struct {
        int all, cells, numbers, cases, lists, collections;
    } count = {0};
    int length = 0;
    bool named = false;
    for (Members columns = json_members('{', object); json_next(&columns); count.all++) {
        bool is_list = *columns.value.start == '[';
        bool is_alone = count.all == 0 && span_first(span_trim(columns.rest)) == '}';
        if (is_list ? is_alone : *columns.value.start != '{')
            return false;
        int rows_seen = 0;
        for (Members rows = json_enter(columns.value, 0); json_next(&rows); rows_seen++) {
            if (*rows.value.start == '{' || !(is_list || span_integer(rows.key, &(int64_t){0})))
                return false;
            count.cases +=
                !rows_seen && is_clearly_case(container->notation, text_of(container, rows.value));
        }
        if (!rows_seen || (count.all > 0 && rows_seen != length))
            return false;
        length = rows_seen;
        ColumnFamily family = name_family(game, columns.key);
        named |= name_roles(columns.key) || *family.stem.text == '(';
        count.cells += *family.stem.text && !(name_roles(span_of(family.stem.text)) & ROLE_CASE);
        count.numbers += *family.stem.text == '#';
        count.lists += is_list;
        count.collections += is_list && array_is_collection(container, columns.value);
    }
    if (!count.all || count.all > MAX_FIELDS || count.lists)
        return count.all <= MAX_FIELDS && count.lists == count.all && count.collections &&
               count.collections < count.all && !is_split_table(container, object);
    if (named || count.cases)
        return named || count.all == 1 || count.cases < count.all || count.numbers < count.all;
    int width = case_width(game);
    bool has_cells = count.cells >= width && count.numbers <= width + 1;
    *is_square = has_cells && count.numbers == count.all && length >= width && length <= width + 1;
    return has_cells || length > width + 1;
}

/* Whether the array is a table without names, as [["X........", "Pending"], ...] is. Its first row
 * is then a case among lesser values, or the cells of one and a label. */
static bool is_table_of_values(Container *container, Span array)
{
    Members rows = json_members('[', array);
    if (!is_array_of('[', array) || !json_next(&rows))
        return false;
    int count = 0;
    int cases = 0;
    for (Members values = json_enter(rows.value, 0); json_next(&values); count++) {
        Span text = text_of(container, values.value);
        bool whole = is_clearly_case(container->notation, text) && !name_is_square(text) &&
                     !is_move(container, values.value);
        if (!whole && is_opener(*values.value.start))
            return false;
        cases += whole;
    }
    return cases ? cases == 1 && !is_case(container, rows.value)
                 : count == case_width(container->notation->game) + 1;
}

/* Whether the member is the moves of one game, with an object for each. */
static bool is_list_of_moves(const Members *member)
{
    return is_array_of('{', member->value) && span_is_any(member->key, KEYS_OF_MOVES);
}

static bool is_named_case(Container *container, const Members *member)
{
    return (name_roles(member->key) & ROLE_CASE) &&
           is_clearly_case(container->notation, text_of(container, member->value));
}

/* Whether the member is a case under a name of its own, as in {"first": [[0,0]], "second":
 * [[1,1]]}. */
static bool is_case_under_own_name(Container *container, const Members *member)
{
    for (Members inner = json_members('{', member->value); json_next(&inner);)
        if (is_named_case(container, &inner))
            return true;
    return *member->value.start != '{' && !is_move(container, member->value) &&
           (!span_is(member->value, "[]") || span_is_any(member->key, KEYS_OF_MOVES)) &&
           !name_is_square(text_of(container, member->value)) &&
           !name_is_other(container->notation->game, member->key) &&
           is_clearly_case(container->notation, text_of(container, member->value));
}

/* Whether a whole document consists of such cases. Deeper in a document, {"before": ..., "after":
 * ...} is one row with two columns. */
static bool is_object_of_cases(Container *container, Span value)
{
    int cases = 0;
    int count = 0;
    for (Members members = json_members('{', value); json_next(&members); count++) {
        if (container->options->column || (name_roles(members.key) & ROLE_CASE) ||
            name_is_other(container->notation->game, members.key))
            return false;
        cases += is_case_under_own_name(container, &members);
    }
    return cases > 1 && 2 * cases > count;
}

static bool is_collection(Container *container, Span value)
{
    if (*value.start != '{')
        return *value.start == '[' && array_is_collection(container, value);
    if (is_keyed_by_case(container, value))
        return true;
    const char *wanted = container->in_wanted ? NULL : container->options->column;
    bool leads_to_one = false;
    bool has_columns = false;
    for (Members members = json_enter(value, 0); json_next(&members);) {
        bool inner = is_collection(container, members.value);
        bool named = wanted ? is_key(members.key, wanted) : is_named_case(container, &members);
        if (named && !inner)
            return false;
        leads_to_one |= inner;
        has_columns |= span_is(members.key, "columns");
    }
    return leads_to_one || (has_columns && is_split_table(container, value)) ||
           is_object_of_rows(value);
}

static void row_begin(Container *container, Span text)
{
    row_reset(&container->row, text);
    memset(container->seen, 0, sizeof container->seen);
    container->scratch_end = container->scratch;
}

static Span *row_set(Container *container, int column, Span value)
{
    Row *row = &container->row;
    if (container->seen[column])
        row->fault = "the object has a key twice";
    container->seen[column] = true;
    while (row->field_count <= column)
        row->fields[row->field_count++] = span_of("");
    char *buffer = container->scratch_end;
    Span text = value_text(value, buffer, (size_t)(container->scratch + MAX_LINE_LENGTH - buffer));
    container->scratch_end += text.start == buffer ? span_length(text) : 0;
    row->fields[column] = text;
    return &row->fields[column];
}

static Span *row_add(Container *container, Span name, Span value)
{
    int column = 0;
    name.end = name.start + MIN(span_length(name), MAX_NAME - 1);
    while (column < container->named && !span_is(name, container->columns[column].name))
        column++;
    if (column == container->named)
        column = (int)(container_add_column(container, name) - container->columns);
    return row_set(container, column, value);
}

/* An object is a row whose columns are its keys. Nested keys are named like "input.board", and the
 * first `prefix` bytes of `path` name the object. */
static void row_add_members(Container *container, Members *members, char path[MAX_NAME],
                            size_t prefix)
{
    for (char buffer[MAX_NAME]; json_next(members);) {
        Span key = key_text(members->key, buffer);
        char *end = mempcpy(path + prefix, key.start, MIN(span_length(key), MAX_NAME - 1 - prefix));
        if (*members->value.start != '{' || end == path + MAX_NAME - 1) {
            row_add(container, (Span){path, end}, members->value);
            continue;
        }
        *end++ = '.';
        Members inner = json_enter(members->value, members->depth);
        row_add_members(container, &inner, path, (size_t)(end - path));
    }
}

static uint64_t line_at(Walk *walk, const char *place)
{
    walk->container->row.line += span_count((Span){walk->counted, place}, "\n");
    walk->counted = place;
    return walk->container->row.line;
}

static bool fail_malformed(Walk *walk, ScanStatus status, Span rest, Error *error)
{
    const char *name = walk->container->source.name;
    if (status == SCAN_TOO_DEEP)
        return FAIL(error, "line %" PRIu64 " of %s is nested deeper than the limit of %d levels",
                    line_at(walk, rest.start), name, MAX_NESTING);
    if (span_is_empty(span_trim(rest)))
        return FAIL(error, "%s is not valid JSON: it ends too soon", name);
    return FAIL(error, "%s is not valid JSON at line %" PRIu64, name, line_at(walk, rest.start));
}

static bool give_row(Walk *walk, const char *place, Error *error)
{
    Span whole = walk->whole;
    line_at(walk, place);
    return (!whole.start ||
            progress_report(walk->container->source.progress,
                            (double)(place - whole.start) / (double)span_length(whole), error)) &&
           container_give(walk->container, error);
}

/* Malformed JSON, which only a line of JSON Lines can be, is the row's fault and no error. */
static bool visit_row(Walk *walk, Span value, Error *error)
{
    Container *container = walk->container;
    const char *labels[] = {container->options->expect, container->options->expect_value};
    row_begin(container, text_of(container, value));
    if (*value.start != '{')
        return give_row(walk, value.start, error);
    Members members = json_enter(value, 0);
    row_add_members(container, &members, (char[MAX_NAME]){""}, 0);
    if (members.status == SCAN_TOO_DEEP)
        return fail_malformed(walk, members.status, value, error);
    if (members.status != SCAN_FINE || !span_has_only(members.rest, " \t,"))
        container->row.fault = "the line is not one JSON object";
    for (size_t i = 0; i < LENGTH(labels); i++) {
        memset(container->seen, 0, sizeof container->seen); /* A game's label replaces a move's. */
        if (walk->labels[i].start)
            row_add(container, span_of(labels[i]), walk->labels[i]);
    }
    return give_row(walk, value.start, error);
}

/* A key's value is the column "value", or several. The values of moves, as in {"X........": {"4":
 * 0.5}}, make no columns. */
static bool walk_keys(Walk *walk, Span object, Error *error)
{
    walk->container->keyed = true;
    for (Members members = json_members('{', object); json_next(&members);) {
        Span key = {members.key.start - 1, members.key.end + 1};
        row_begin(walk->container, key);
        Span *state = row_add(walk->container, span_of("key"), key);
        *state = key_state(*state);
        Members inner = json_enter(members.value, 0);
        Members first = inner;
        if (*members.value.start != '{')
            row_add(walk->container, span_of("value"), members.value);
        else if (json_next(&first) && !span_has(first.key, DIGITS))
            row_add_members(walk->container, &inner, (char[MAX_NAME]){""}, 0);
        if (!give_row(walk, key.start, error))
            return false;
    }
    return true;
}

static bool walk_table_by_column(Walk *walk, Span object, Error *error)
{
    Span names[MAX_FIELDS];
    Members columns[MAX_FIELDS];
    size_t count = 0;
    for (Members members = json_members('{', object); json_next(&members); count++) {
        names[count] = members.key;
        columns[count] = json_enter(members.value, 0);
    }
    for (char buffer[MAX_NAME]; count > 0 && json_next(columns);) {
        row_begin(walk->container, columns->value);
        for (size_t i = 0; i < count; i++) {
            if ((i > 0 && !json_next(&columns[i])) || !span_equals(columns[i].key, columns->key))
                walk->container->row.fault = "the columns do not list their rows in the same order";
            row_add(walk->container, key_text(names[i], buffer), columns[i].value);
        }
        if (!give_row(walk, columns->value.start, error))
            return false;
    }
    return true;
}

/* Each row is an array, whose values `columns` names unless it is empty. The index makes a column
 * only if it holds text, as when the rows are indexed by their boards. */
static bool walk_table_by_row(Walk *walk, Span data, Span columns, Span labels, Error *error)
{
    Container *container = walk->container;
    ParsedCase parsed;
    if (is_array_of('0', columns) && case_parse(container->notation, data, &parsed) &&
        parsed.is_board && parsed.board.in_rows)
        return visit_row(walk, data, error); /* The whole table is one board. */
    Members index = json_enter(is_array_of('"', labels) ? labels : span_of("[]"), 0);
    for (Members rows = json_enter(data, 0); json_next(&rows);) {
        row_begin(container, rows.value);
        Members names = json_members('[', columns);
        Members values = json_members('[', rows.value);
        bool fits = true;
        for (char buffer[MAX_NAME]; fits && json_next(&names) && (fits = json_next(&values));)
            row_add(container, value_text(names.value, buffer, MAX_NAME), values.value);
        for (int i = 0; !columns.start && i < MAX_FIELDS && json_next(&values); i++)
            row_set(container, i, values.value);
        if (!fits || (columns.start && json_next(&values)))
            container->row.fault = "the row does not have a value for each column";
        if (json_next(&index))
            row_add(container, span_of("index"), index.value);
        if (!give_row(walk, rows.value.start, error))
            return false;
    }
    return true;
}

/* Numbers under an unknown key are cases only if all the lists are alike, as "train" and "test"
 * are. Says whether the list is such a one. */
static bool note_list(Container *container, const Members *member)
{
    enum { SURE = 1, UNKNOWN = 2, OTHER = 4 };
    unsigned roles = name_roles(member->key);
    bool sure = (roles & ROLE_CASE) || span_is_any(member->key, KEYS_OF_MOVES) ||
                span_has(member->value, "XOxo");
    container->list_forms |= sure ? SURE : roles == ROLE_OTHER ? OTHER : UNKNOWN;
    if (!sure)
        container->other_list = short_text("%.*s", SPAN_SHOWN(member->key));
    return !sure;
}

static bool walk_collection(Walk *walk, Span value, bool all_rows, Error *error)
{
    Container *container = walk->container;
    const ReaderOptions *options = container->options;
    if (is_keyed_by_case(container, value))
        return walk_keys(walk, value, error);
    if (is_split_table(container, value))
        return walk_table_by_row(walk, member_value(value, "data"), member_value(value, "columns"),
                                 member_value(value, "index"), error);
    all_rows = all_rows || *value.start == '[' || is_object_of_rows(value);
    const char *wanted = container->in_wanted ? NULL : options->column;
    bool only_wanted = !all_rows && member_value(value, wanted).start;
    container->wanted_is_list |= only_wanted;
    container->in_wanted |= only_wanted;
    for (Members members = json_enter(value, 0); json_next(&members);) {
        /* pandas' table is {"schema": {"fields": [...]}, "data": [...]}. */
        bool is_schema =
            span_is(members.key, "schema") && member_value(members.value, "fields").start;
        bool bare = !all_rows && !span_has(members.value, "{");
        if (only_wanted ? !is_key(members.key, wanted)
                        : is_schema || (bare && (wanted || (name_roles(members.key) & ROLE_LINES))))
            continue;
        bool moves = is_list_of_moves(&members);
        bool inner = is_collection(container, members.value);
        if (!inner && !all_rows && (wanted || !is_case_under_own_name(container, &members)))
            continue;
        container->row.list += moves || (*value.start == '[' && is_array_of('{', members.value));
        for (size_t i = 0; moves && i < LENGTH(walk->labels); i++)
            walk->labels[i] = member_value(value, i ? options->expect_value : options->expect);
        if (bare && !only_wanted)
            container->in_other_list = note_list(container, &members);
        if (inner ? !walk_collection(walk, members.value, false, error)
                  : !visit_row(walk, members.value, error))
            return false;
        container->in_other_list &= !bare;
        if (moves)
            walk->labels[0] = walk->labels[1] = (Span){0};
    }
    container->in_wanted &= !only_wanted;
    return true;
}

static bool walk_document(Walk *walk, Span value, Error *error)
{
    Container *container = walk->container;
    bool is_square = false;
    if (!is_keyed_by_case(container, value) && is_table_by_column(container, value, &is_square))
        return is_square ? FAIL(error, "the table's cases may be its numbered rows or its numbered "
                                       "columns: save it with orient='records'")
                         : walk_table_by_column(walk, value, error);
    if (is_table_of_values(container, value))
        return walk_table_by_row(walk, value, (Span){0}, (Span){0}, error);
    bool all_rows = is_object_of_cases(container, value);
    return all_rows || is_collection(container, value)
               ? walk_collection(walk, value, all_rows, error)
               : visit_row(walk, value, error);
}

bool object_line_each(Container *container, Span line, Error *error)
{
    line = span_trim(line);
    Walk walk = {container, .counted = line.start};
    if (memchr(line.start + 1, '{', span_length(line) - 1) && is_one_value(line))
        for (Members members = json_enter(line, 0); json_next(&members);)
            if (is_list_of_moves(&members))
                return is_collection(container, line) ? walk_collection(&walk, line, false, error)
                                                      : visit_row(&walk, line, error);
    return visit_row(&walk, line, error);
}

/* Programs such as jq write one document after another. */
bool document_each(Container *container, Error *error)
{
    TextInput *source = &container->source;
    if (!text_input_fill(source, MAX_DOCUMENT_SIZE, error))
        return false;
    Span rest = source->ahead;
    if (span_length(rest) > MAX_DOCUMENT_SIZE)
        return FAIL(error,
                    "%s is a JSON document larger than the limit of %s; JSON Lines and CSV "
                    "have no such limit",
                    source->name, bytes_text(MAX_DOCUMENT_SIZE).text);
    Walk walk = {container, .counted = rest.start, .whole = rest};
    container->row.line = 1;
    for (json_skip_space(&rest); !span_is_empty(rest); json_skip_space(&rest)) {
        Span value;
        ScanStatus status = json_take(&rest, 0, &value);
        if (status != SCAN_FINE)
            return fail_malformed(&walk, status, rest, error);
        if (!walk_document(&walk, value, error))
            return false;
    }
    return true;
}
