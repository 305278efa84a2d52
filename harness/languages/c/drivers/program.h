/* This is read before an ordinary program in C or C++, and before program_main.c. The program's own
 * names share this scope; hence the prefix. */
#pragma once

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define main everyply_unused_main

void everyply_call(int everyply_form, int *everyply);
int everyply_next(int *query);
void everyply_put(const char *text);
void everyply_put_text(const char *text, size_t length);
void everyply_put_number(long number);

/* Writes a struct or an array as the numbers in it. Nine or ten bytes are a board of characters. */
void everyply_put_members(const void *bytes, size_t size);

#define EVERYPLY_RESET(name)                                                                       \
    {                                                                                              \
        static __typeof__(name) everyply_first;                                                    \
        static int everyply_calls;                                                                 \
        (name) = everyply_first = everyply_calls++ ? everyply_first : (name);                      \
    }

#ifndef __cplusplus

/* The compiler's classes of type: those from 9 on are floats, structs and unions. */
void everyply_put_value(const void *value, size_t size, int type_class, size_t array_size,
                        int text);

#define EVERYPLY_SAY(...)                                                                          \
    ({                                                                                             \
        __auto_type everyply_value = (__VA_ARGS__);                                                \
        int everyply_is_array =                                                                    \
            !__builtin_types_compatible_p(__typeof__(everyply_value), __typeof__(__VA_ARGS__));    \
        everyply_put_value(                                                                        \
            &everyply_value, sizeof everyply_value, __builtin_classify_type(everyply_value),       \
            everyply_is_array ? sizeof(__VA_ARGS__) : 0,                                           \
            _Generic(everyply_value, char : 1, char * : 1, const char * : 1, default : 0));        \
    })

#else

#include <string>
#include <type_traits>
#include <utility>

template <typename Value> void everyply_say(const Value &value);

template <typename Range>
auto everyply_say_parts(const Range &range, int /*preferred*/)
    -> decltype(std::begin(range), void())
{
    everyply_put("[");
    for (const auto &part : range) {
        everyply_say(part);
        everyply_put(&part == &*std::rbegin(range) ? "" : ",");
    }
    everyply_put("]");
}

template <typename Value> void everyply_say_parts(const Value &value, long /*otherwise*/)
{
    everyply_put_members(&value, sizeof value);
}

template <typename Value> void everyply_say(const Value &value)
{
    if constexpr (std::is_same_v<Value, char>)
        everyply_put_text(&value, 1);
    else if constexpr (std::is_same_v<Value, bool>)
        everyply_put(value ? "true" : "false");
    else if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>)
        everyply_put_number(static_cast<long>(value));
    else if constexpr (std::is_convertible_v<Value, std::string> && !std::is_array_v<Value>)
        everyply_put_text(std::string(value).c_str(), std::string(value).size());
    else if constexpr (std::is_pointer_v<Value>)
        everyply_put_members(value, 2 * sizeof(int));
    else
        everyply_say_parts(value, 0);
}

#define EVERYPLY_SAY(...) everyply_say(__VA_ARGS__)

#endif
