/* What C and C++ share in calling an ordinary program. */
#pragma once

#include "embedded/harness.h"
#include "harness/languages/program_syntax.h"

/* A program from Windows finds these headers, and its pauses and cleared screens do nothing. */
#define PROGRAM_FILES                                                                              \
    {"everyply_program.h", embedded_program_h}, {"everyply_main.c", embedded_program_main_c},      \
        {"conio.h", embedded_console_h}, {"windows.h", embedded_console_h},                        \
        {"Windows.h", embedded_console_h}, {"stdafx.h", ""},
#define PROGRAM_FLAGS                                                                              \
    "-w", "-I.", "-iquote", "{folder}", "-include", "everyply_program.h", "everyply_main.c", "-o", \
        "solution", "-lm", "-Wl,--wrap=system,--wrap=sleep,--wrap=usleep"
#define PROGRAM_CHECKS "-g1", SANITIZERS, "-fno-sanitize-recover=all"

#define NATIVE_SYNTAX                                                                              \
    .typed = true, .list = {"{", "}"}, .choice = TERNARY_CHOICE, .row = {"/", ""},                 \
    .unused_body = "{}", .reset = "EVERYPLY_RESET({name})",                                        \
    .forms = {"void everyply_call(int everyply_form, int *everyply) {\n#line 1 \"--call\"", "}"},  \
    .form = "if (everyply_form == {number}) { {statements} do EVERYPLY_SAY({answer}); "            \
            "while (everyply_next(everyply)); }\n"
#define NATIVE_RUNNER                                                                              \
    .files = {PROGRAM_FILES},                                                                      \
    .variables = {"ASAN_OPTIONS=detect_leaks=0:abort_on_error=1:print_legend=0",                   \
                  "UBSAN_OPTIONS=abort_on_error=1"},                                               \
    .run = {"./solution", "{mode}"}, .timer = "C's clock_gettime"
