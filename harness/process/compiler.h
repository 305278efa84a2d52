/* The one way to compile users' code, for plugins and for solutions in every language. It tells a
 * fault in the code from trouble with the machine, which must never be reported as a verdict. */
#pragma once

#include "core/base/progress.h"
#include "core/records.h"
#include "harness/process/child.h"

/* C and C++ get the flags of the built-in strategies, so that the timings compare. The build
 * defines ALIGNMENT_FLAG. */
#define OPTIMISED "-O3", ALIGNMENT_FLAG
#define SHARED_LIBRARY "-shared", "-fPIC"

/* Each of these flags is dropped or replaced where the compiler cannot honour it. */
#define STATIC_CXX_LIBRARY "-static-libstdc++"
#define CXX_STANDARD "-std=gnu++2b" /* C++23, by the name that older compilers know too */
#define COMMON_HEADERS "-DEVERYPLY_COMMON_HEADERS" /* This is for C++'s driver. */
#define RUST_EDITION "--edition=2021"
#define PLAIN_EXTERN "--cfg=plain_extern" /* This is for Rust's driver, before edition 2024. */
#define SANITIZERS "-fsanitize=address,undefined"
#define JUNK_IN_LOCALS "-ftrivial-auto-var-init=pattern"
#define UNSET_READS "-Wuninitialized" /* This takes the place of -w, and needs -O1 or more. */

/* A toolchain's control is a small, right program. When users' code does not compile, the control
 * is tried: if that fails too, the code is not to blame. */
typedef struct {
    const char *package; /* the Debian package that provides the toolchain */
    bool native;         /* it makes machine code, which TMPDIR must allow to run */
    const char *control_name, *control_text;
    const char *compile_control[6];
} Toolchain;

extern const Toolchain c_toolchain;

typedef struct {
    const Toolchain *toolchain;
    const Scratch *scratch; /* where the compiler writes */
    bool unsanitized;       /* SANITIZERS is left out; compiler_run sets this if they are missing */

    /* The result is FINDING_NONE if the code compiled, FINDING_DOES_NOT_COMPILE if the code is at
     * fault, or FINDING_MACHINE, whose reason names the cure. */
    Finding finding;
    char reason[sizeof(Verification){0}.reason];
    char warnings[sizeof(Ending){0}.tail]; /* the end of what it printed, if the code compiled */
} Compilation;

/* Says why a program did not start, and which package has it. `toolchain` may be NULL. */
Error explain_absence(const Toolchain *toolchain, const char *program, const Ending *ending);

/* This gives the compiler its limits. */
bool compiler_run(Compilation *compilation, Child compiler, const Progress *progress, Error *error);
