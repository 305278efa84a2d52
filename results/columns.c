#include "results/columns.h"

#include <stdlib.h>

#include "core/game/spelling.h"

_Static_assert(offsetof(Verification, game) == 0 && offsetof(Analysis, game) == 0,
               "COLUMN_INPUT finds the game at the start of its record");

#define ROW RunHeader
const Column run_columns[] = {
    COLUMN("id", NONZERO, id),
    COLUMN("label", TEXT, label),
    COLUMN("command", TEXT, command),
    COLUMN("problems", TEXT, problems),
    COLUMN("started", TEXT, started),
    COLUMN("seed", INTEGER, seed),
    COLUMN("quick", BOOLEAN, quick),
    COLUMN("cpu", TEXT, machine.cpu),
    COLUMN("cpus", INTEGER, machine.cpus),
    COLUMN("vectors", TEXT, machine.vectors),
    COLUMN("system", TEXT, machine.system),
    COLUMN("compiler", TEXT, machine.compiler),
    COLUMN("flags", TEXT, machine.flags),
    COLUMN("version", TEXT, machine.version),
    COLUMN("sqlite_version", TEXT, machine.sqlite_version),
    COLUMN("benchmark_version", TEXT, machine.benchmark_version),
    {0},
};
#undef ROW

#define ROW Verification
const Column verification_columns[] = {
    COLUMN("game", GAME, game),
    COLUMN("problem", TEXT, problem),
    COLUMN("strategy", TEXT, strategy),
    NAMED_COLUMN("status", NAME, status, status_names),
    NAMED_COLUMN("method", NAME, method, method_names),
    COLUMN("cases", COUNT, cases),
    COLUMN("checks", INTEGER, checks),
    COLUMN("failures", COUNT, failures),
    COLUMN("reason", TEXT, reason),
    COLUMN("input", INPUT, counterexample),
    COLUMN("expected", TEXT, expected),
    COLUMN("actual", TEXT, actual),
    COLUMN("entry", TEXT, entry),
    COLUMN("submission", TEXT, submission),
    NAMED_COLUMN("finding", NAME, finding, finding_names),
    COLUMN("options", ARGUMENTS, options),
    COLUMN("sides", SIDES, sides),
    {0},
};
#undef ROW

#define ROW Timing
const Column timing_columns[] = {
    COLUMN("game", GAME, game),
    COLUMN("strategy", TEXT, strategy),
    NAMED_COLUMN("workload", NAME, workload, workload_names),
    NAMED_COLUMN("order", NAME, order, order_names),
    COLUMN("max", NONZERO, max),
    COLUMN("timer", TEXT, timer),
    COLUMN("ns", REAL, ns),
    COLUMN("ns_low", REAL, ns_low),
    COLUMN("ns_high", REAL, ns_high),
    COLUMN("ns_min", REAL, ns_min),
    COLUMN("rank", NONZERO, rank),
    COLUMN("ratio", OPTIONAL_REAL, ratio.median),
    COLUMN("ratio_low", OPTIONAL_REAL, ratio.low),
    COLUMN("ratio_high", OPTIONAL_REAL, ratio.high),
    {0},
};
#undef ROW

json_t *json_text(const char *text)
{
    if (!*text)
        return json_null();
    char *valid = text_valid(text);
    json_t *string = valid ? json_string(valid) : NULL;
    free(valid);
    return string;
}

json_t *json_count(Count count)
{
    return count == UNCOUNTED ? json_null() : json_string(count_text(count).text);
}

json_t *json_nonzero(int64_t value)
{
    return value ? json_integer(value) : json_null();
}

static json_t *json_arguments(const Arguments *arguments)
{
    json_t *words = arguments->size ? json_array() : json_null();
    FOR_EACH_ARGUMENT (word, arguments)
        words = json_with(words, json_text(word));
    return words;
}

static int64_t get_integer(const void *field, size_t size)
{
    return size == sizeof(int) ? *(const int *)field : *(const int64_t *)field;
}

static json_t *column_value(const Column *column, const void *row)
{
    const void *field = (const char *)row + column->offset;
    switch (column->type) {
    case COLUMN_BOOLEAN: return json_boolean(*(const bool *)field);
    case COLUMN_INTEGER: return json_integer(get_integer(field, column->size));
    case COLUMN_NONZERO: return json_nonzero(get_integer(field, column->size));
    case COLUMN_REAL: return json_real(*(const double *)field);
    case COLUMN_OPTIONAL_REAL:
        return *(const double *)field > 0 ? json_real(*(const double *)field) : json_null();
    case COLUMN_COUNT: return json_count(*(const Count *)field);
    case COLUMN_NAME: return json_text(column->names[*(const int *)field]);
    case COLUMN_GAME: return json_text(((const Game *)field)->name);
    case COLUMN_ARGUMENTS: return json_arguments(field);
    case COLUMN_SIDES: return json_sides(field);
    case COLUMN_INPUT: return json_text(input_spell(((const Game *)row)->shape, field).text);
    case COLUMN_TEXT: break;
    }
    return json_text(field);
}

json_t *json_with_key(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *json_with(json_t *array, json_t *element)
{
    if (json_array_append_new(array, element) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *json_flattened(json_t *object)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value) {
        if (!json_is_array(value))
            continue;
        char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(EXACT_DIGITS));
        object = json_with_key(object, key, text ? json_string(text) : NULL);
        free(text);
        if (!object)
            break;
    }
    return object;
}

json_t *row_object(const Column *columns, const void *row)
{
    json_t *object = json_object();
    for (const Column *column = columns; column->name; column++)
        object = json_with_key(object, column->name, column_value(column, row));
    return object;
}
