#include "reader/containers/syntax.h"

/* The start of a file shows what kind of container it is, and names its columns. */
static bool read_start(Container *container, const Progress *progress, Error *error)
{
    TextInput *source = &container->source;
    text_input_rewind(source, progress);
    if (!text_input_fill(source, MAX_LINE_LENGTH, error))
        return false;
    Span start = source->ahead;
    if (source->ended && span_is_empty(span_trim(start)))
        return FAIL(error, "%s is empty", source->name);
    if (span_has(span_first_line(start), (const char[]){ZERO_BYTE, '\0'}))
        return FAIL(error,
                    "%s is not UTF-8 text, but binary or in another encoding. Unpack an archive, "
                    "and save a workbook as CSV; for UTF-16 without a byte-order mark, use "
                    "iconv -f UTF-16LE -t UTF-8",
                    source->name);
    if (is_arff(start))
        return arff_read_heading(container, start, error);
    if (!is_document(start, source->ended))
        return heading_read(container, start, error);
    container->kind = CONTAINER_DOCUMENT;
    return true;
}

bool container_open(Container *container, const Notation *notation, const ReaderOptions *options,
                    const Progress *progress, Error *error)
{
    container->kind = options->file ? CONTAINER_LINES : CONTAINER_ARGUMENTS;
    container->notation = notation;
    container->options = options;
    container->source.name = "the arguments";
    return !options->file || (text_input_open(&container->source, options->file, progress, error) &&
                              read_start(container, progress, error));
}

void container_blame_encoding(Container *container, Error *error)
{
    Span line;
    text_input_rewind(&container->source, NULL);
    if (!container->source.text || !text_input_fill(&container->source, 0, &(Error){""}))
        return;
    for (int number = 1; span_take_line(&container->source.ahead, &line); number++)
        if (!text_is_utf8(line.start, span_length(line))) {
            TEXT_APPEND(error->message, ". Line %d " NOT_UTF8, number);
            return;
        }
}

/* Each argument is a case, except that a shell splits the pair `2 7` into two arguments. */
static bool arguments_each(Container *container, Error *error)
{
    const char *const *arguments = container->options->arguments;
    size_t count = container->options->argument_count;
    Row *row = &container->row;
    for (size_t i = 0; i < count; i++) {
        row->line = i + 1;
        TEXT_SET(container->scratch, "%s", arguments[i]);
        if (container->notation->game->kind == GAME_COINS && i + 1 < count &&
            is_half_pair(span_of(arguments[i])) && is_half_pair(span_of(arguments[i + 1])))
            TEXT_APPEND(container->scratch, " %s", arguments[++i]);
        numpy_scalars_unwrap(container->scratch);
        row->text = span_of(container->scratch);
        if (!container_give(container, error))
            return false;
    }
    return true;
}

Column *container_add_column(Container *container, Span name)
{
    container->is_too_wide |= container->named == MAX_FIELDS;
    container->named += container->named < MAX_FIELDS;
    Column *column = &container->columns[container->named - 1];
    TEXT_SET(column->name, "%.*s", (int)span_length(name), name.start);
    column->roles = name_roles(name);
    return column;
}

bool container_give(Container *container, Error *error)
{
    if (container->is_too_wide)
        return FAIL(error, "%s has more than the limit of %d columns or keys",
                    container->source.name, MAX_FIELDS);
    return container->visit(container->context, &container->row, error);
}

bool container_each(Container *container, RowVisitor *visit, void *context,
                    const Progress *progress, Error *error)
{
    text_input_rewind(&container->source, progress);
    container->comments = container->notes = (LineSet){0};
    container->row.list = 0;
    container->in_wanted = container->in_other_list = false;
    container->visit = visit;
    container->context = context;
    RowSource *source = container->kind == CONTAINER_ARGUMENTS  ? arguments_each
                        : container->kind == CONTAINER_DOCUMENT ? document_each
                                                                : lines_each;
    return container->is_log ? log_each(container, source, error) : source(container, error);
}
