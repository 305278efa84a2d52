/* The files and the words of commands that C and C++ share. */
#pragma once

#include "harness/languages/languages.h"

/* These are in adapt.c. */
Adaptation native_adapt;
void native_append_hint(const SourceFile *source, char *buffer, size_t size);

#define NATIVE_LANGUAGE                                                                            \
    .project = {.path_words = "include",                                                           \
                .endings = {""},                                                                   \
                .links = LINKS_FUNCTIONS,                                                          \
                .has_main_function = true,                                                         \
                .input_signs = {"scanf", "getc", "gets", "cin", "stdin", "getline", "read("}},     \
    .unseeded = NATIVE_UNSEEDED, .adapt = native_adapt, .append_hint = native_append_hint,         \
    .variables = {SANITIZER_OPTIONS}, .run = {"{scratch}/solution"}

/* Newer compilers make errors of these faults, which gnu11 on LeetCode only warns about. */
#define C_STANDARD                                                                                 \
    "-std=gnu11", "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",           \
        "-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types",                      \
        "-Wno-error=return-type", "-fpermissive"

/* An index past a container's size is caught even where it is within its capacity. */
#define CHECKED_CONTAINERS "-D_GLIBCXX_ASSERTIONS", "-D_GLIBCXX_SANITIZE_VECTOR"

#define NATIVE_UNSEEDED                                                                            \
    "random_device|getrandom|getentropy|arc4random|_rdrand|mt19937*time(|mt19937*now(|"            \
    "default_random_engine*time(|default_random_engine*now(|srand*now(|srand*clock(|srand*getpid("

#define INCLUDE_PATH "-iquote", "{folder}", "-idirafter{search}"

/* A program from Windows finds these headers. */
#define WINDOWS_HEADERS                                                                            \
    {"conio.h", embedded_console_h}, {"windows.h", embedded_console_h},                            \
        {"Windows.h", embedded_console_h},                                                         \
    {                                                                                              \
        "stdafx.h", ""                                                                             \
    }

/* These are for a program of the user's own, whether it is played or its functions are called. It
 * can go on after a sanitizer's finding, so the way to drive it can be found even if it always has
 * one. pauses.h has what the linker puts in place of its pauses. */
#define C_PROGRAM "cc", C_STANDARD, "-fcommon", "-fgnu89-inline"
#define CXX_PROGRAM                                                                                \
    "c++", CXX_STANDARD, "-fpermissive", "-includecstring", "-includelimits", "-includectime"
#define AS_ON_WINDOWS "-Dscanf_s=scanf", "-Dprintf_s=printf"
#define SKIP_PAUSES                                                                                \
    "-Wl,--wrap=system,--wrap=sleep,--wrap=usleep,--wrap=nanosleep,--wrap=time,--wrap=clock"
#define PROGRAM_CHECKS                                                                             \
    "-O1", "-g1", SANITIZERS, "-fsanitize-recover=all", "-static-libasan", "-static-libubsan",     \
        JUNK_IN_LOCALS, "-D_GLIBCXX_ASSERTIONS", "-no-pie"

/* In a game, a sanitizer's findings are written to a file. */
#define GAME_FLAGS                                                                                 \
    "-w", "-I{scratch}", INCLUDE_PATH, PROGRAM_CHECKS, AS_ON_WINDOWS, "{file}", "{sources}",       \
        "{scratch}/game.c", "-o", "{scratch}/game", "-lm", "-pthread", SKIP_PAUSES
#define GAME_RUNNER                                                                                \
    .files = {{"game.c", embedded_game_c},                                                         \
              {"starter.h", embedded_starter_h},                                                   \
              {"pauses.h", embedded_pauses_h},                                                     \
              WINDOWS_HEADERS},                                                                    \
    .variables = {"ASAN_OPTIONS=halt_on_error=0:detect_leaks=0:handle_abort=0:print_legend=0:"     \
                  "malloc_context_size=0:quarantine_size_mb=4:allocator_may_return_null=1:verify_" \
                  "asan_link_order=0:log_path='{private}/" SANITIZER_LOG "'",                      \
                  "UBSAN_OPTIONS=log_path='{private}/" SANITIZER_LOG "'"},                         \
    .run = {"{scratch}/game"}

#define NATIVE_FLAGS                                                                               \
    UNSET_READS, INCLUDE_PATH, "-DEVERYPLY_{argument}", "-DEVERYPLY_{answer}",                     \
        "-DEVERYPLY_CALLEE={callee}"
#define AS_PROGRAM                                                                                 \
    "-DEVERYPLY_VERIFYING", "everyply_native.c", "{sources}", "-O1", "-g1", SANITIZERS,            \
        "-fno-sanitize-recover=all", JUNK_IN_LOCALS, "-no-pie", "-o", "solution", "-lm"
#define AS_LIBRARY                                                                                 \
    "{sources}", OPTIMISED, SHARED_LIBRARY, "-fvisibility=hidden", "-o", "solution.so", "-lm"
#define NATIVE_FILES(name, text)                                                                   \
    .files = {{name, text},                                                                        \
              {"everyply_native.h", embedded_native_h},                                            \
              {"everyply_native.c", embedded_native_c}}

/* A sanitizer aborts, so that native.c can save the calls as for any crash. Leaks are ignored, as
 * on LeetCode. Freed memory is held back only briefly, since it counts against --memory. */
#define SANITIZER_OPTIONS                                                                          \
    "ASAN_OPTIONS=abort_on_error=1:symbolize=0:print_legend=0:detect_leaks=0:"                     \
    "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:allocator_may_return_null=1:" \
    "quarantine_size_mb=4:malloc_context_size=0:detect_stack_use_after_return=1:"                  \
    "detect_odr_violation=0:verify_asan_link_order=0",                                             \
        "UBSAN_OPTIONS=abort_on_error=1:symbolize=0", "LSAN_OPTIONS="
