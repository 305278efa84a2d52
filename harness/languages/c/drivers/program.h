/* This is read before an ordinary program in C or C++, and by program_main.c. The program's own
 * names share this scope; hence the prefix. */
#pragma once

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The linker gives the driver the name `main`. The program's own is dropped unless it is run. */
int everyply_own_main(int count, char **arguments) __asm__("__real_main") __attribute__((weak));
extern int (*everyply_main_to_run)(int count, char **arguments);
extern int everyply_is_timing;

void everyply_call(int everyply_form, int *everyply);
int everyply_next(int *query);
void everyply_put(const char *text);
void everyply_put_text(const char *text);
void everyply_put_character(char character);
void everyply_put_number(long number);
void everyply_put_real(double number);

/* Writes a struct or an array as the numbers in it. Nine or ten bytes are a board of characters. */
void everyply_put_members(const void *bytes, size_t size);

#define EVERYPLY_RESET(name)                                                                       \
    {                                                                                              \
        static __typeof__(name) everyply_first;                                                    \
        static int everyply_calls;                                                                 \
        (name) = everyply_first = everyply_calls++ ? everyply_first : (name);                      \
    }

/* A reply has the answer first, and so the boards are written to a buffer of their own. */
void everyply_switch_buffers(void);

/* Leaves junk on the stack, where the variables of the next function to be called will lie. */
void everyply_litter(void);

#define EVERYPLY_WATCH(name)                                                                       \
    if (!everyply_is_timing) {                                                                     \
        everyply_switch_buffers();                                                                 \
        everyply_put("\t");                                                                        \
        EVERYPLY_SAY(name);                                                                        \
        everyply_switch_buffers();                                                                 \
        everyply_litter();                                                                         \
    }

#define setBoard(name, ...)                                                                        \
    {                                                                                              \
        __typeof__(name) everyply_board = __VA_ARGS__;                                             \
        EVERYPLY_MOVE(name, everyply_board);                                                       \
    }

#ifndef __cplusplus

#define EVERYPLY_MOVE(to, from) memcpy(&(to), &(from), sizeof(from))

/* The compiler's classes of type: those from 9 on are floats, structs and unions. The `kind` is 1
 * for text, 2 for a truth value, and the size of an element for floats or doubles in an array. */
void everyply_put_value(const void *value, size_t size, int type_class, size_t array_size,
                        int kind);

#define EVERYPLY_SAY(...)                                                                            \
    ({                                                                                               \
        __auto_type everyply_value = (__VA_ARGS__);                                                  \
        int everyply_is_array =                                                                      \
            !__builtin_types_compatible_p(__typeof__(everyply_value), __typeof__(__VA_ARGS__));      \
        everyply_put_value(&everyply_value, sizeof everyply_value,                                 \
                           __builtin_classify_type(everyply_value),                                \
                           everyply_is_array ? sizeof(__VA_ARGS__) : 0,                            \
                           _Generic(everyply_value, char : 1, char * : 1, const char * : 1,        \
                                    _Bool : 2, float * : sizeof(float), double * : sizeof(double), \
                                    default : 0)); \
    })

#elif !defined(EVERYPLY_DRIVER) /* The driver compiles much sooner without this. */

#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#define EVERYPLY_MOVE std::swap

template <typename Value> void everyply_say(const Value &value);

template <typename Range>
auto everyply_say_parts(const Range &range, int /*preferred*/)
    -> decltype(std::begin(range), void())
{
    const char *gap = "";
    everyply_put("[");
    for (const auto &part : range) {
        everyply_put(std::exchange(gap, ","));
        everyply_say(part);
    }
    everyply_put("]");
}

template <typename First, typename Second>
void everyply_say_parts(const std::pair<First, Second> &pair, int /*preferred*/)
{
    everyply_put("[");
    everyply_say(pair.first);
    everyply_put(",");
    everyply_say(pair.second);
    everyply_put("]");
}

template <typename Value>
void everyply_say_parts(const std::optional<Value> &value, int /*preferred*/)
{
    value ? everyply_say(*value) : everyply_put("null");
}

template <typename Value> void everyply_say_parts(const Value &value, long /*otherwise*/)
{
    everyply_put_members(&value, sizeof value);
}

template <typename Value> void everyply_say(const Value &value)
{
    if constexpr (std::is_same_v<Value, char>)
        everyply_put_character(value);
    else if constexpr (std::is_same_v<Value, bool>)
        everyply_put(value ? "true" : "false");
    else if constexpr (std::is_floating_point_v<Value>)
        everyply_put_real(value);
    else if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>)
        everyply_put_number(static_cast<long>(value));
    else if constexpr (std::is_convertible_v<Value, std::string> && !std::is_array_v<Value>)
        everyply_put_text(std::string(value).c_str());
    else if constexpr (std::is_pointer_v<Value>)
        everyply_put_members(value, 2 * sizeof(int));
    else
        everyply_say_parts(value, 0);
}

#define EVERYPLY_SAY(...) everyply_say(__VA_ARGS__)

#endif
