/* Every option's name, kind of value and help, in one table. */
#pragma once

#include "cli/options.h"

typedef enum {
    VALUE_NONE,   /* sets a bool */
    VALUE_TEXT,   /* sets a const char * */
    VALUE_WHOLE,  /* sets an int or a uint64_t, from `least` to `most` */
    VALUE_NUMBER, /* sets a double, above 0 and up to `most` */
    VALUE_BYTES,  /* sets a uint64_t */
    VALUE_CHOICE, /* sets an enum, from `choices` */
    VALUE_GAME,
    VALUE_NAMES,
} ValueKind;

typedef struct {
    const char *name, *value, *help;
    ValueKind kind;
    size_t offset, size; /* of its member of Options */
    uint64_t least, most;
    const char *const *choices;
} OptionSpec;

extern const OptionSpec option_table[OPTION_COUNT];

/* Appends the values that a VALUE_CHOICE option may have in this command, as "a, b or c". */
void option_append_choices(char *buffer, size_t size, const Command *command, OptionId id);
bool option_allows(const Command *command, OptionId id, int choice);
