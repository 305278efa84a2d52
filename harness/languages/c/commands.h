/* The files and the words of commands that C and C++ share. */
#pragma once

#include "harness/languages/languages.h"

#define NATIVE_FLAGS                                                                               \
    OPTIMISED, "-w", "-iquote", "{folder}", "-DEVERYPLY_{argument}", "-DEVERYPLY_{answer}",        \
        "-DEVERYPLY_CALLEE={callee}"
#define AS_PROGRAM "everyply_native.c", "-g1", "-no-pie", "-o", "solution", "-lm"
#define AS_LIBRARY SHARED_LIBRARY, "-fvisibility=hidden", "-o", "solution.so", "-lm"
#define NATIVE_FILES                                                                               \
    {"everyply_native.h", embedded_native_h},                                                      \
    {                                                                                              \
        "everyply_native.c", embedded_native_c                                                     \
    }
