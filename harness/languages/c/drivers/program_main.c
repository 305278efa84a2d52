/* The driver for an ordinary program in C or C++; harness/functions/ask.c has its protocol. It is
 * valid in both languages. The program's own main runs first, and the calls are made where it first
 * reads input, or ends. */
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#define EVERYPLY_DRIVER
#include "everyply_program.h"
#include "pauses.h"

/* After PLAYING_SECONDS, a main that has not waited is taken to be playing by itself. */
enum { REQUEST_FD = 3, REPLY_FD = 4, LONGEST_QUERY = 72, BUFFER_SIZE = 2048, PLAYING_SECONDS = 2 };

typedef int Query[LONGEST_QUERY];

static char answer[BUFFER_SIZE], boards[BUFFER_SIZE];
static char *buffer = answer;
int everyply_is_timing; /* While it is set, nothing is spelled. */

void everyply_switch_buffers(void)
{
    buffer = buffer == answer ? boards : answer;
}

void everyply_put(const char *text)
{
    if (!everyply_is_timing)
        strncat(buffer, text, BUFFER_SIZE - 1 - strlen(buffer));
}

void everyply_put_text(const char *text)
{
    everyply_put("\"");
    for (; !everyply_is_timing && *text; text++) {
        const char letter[] = {*text, '\0'};
        everyply_put(strchr("\"\\\n\r\t\033", *text) ? " " : letter);
    }
    everyply_put("\"");
}

void everyply_put_character(char character)
{
    const char text[] = {character, '\0'};
    if (character < ' ' || character > '~')
        everyply_put_number(character);
    else
        everyply_put_text(text);
}

void everyply_put_real(double number)
{
    if (!everyply_is_timing)
        snprintf(buffer + strlen(buffer), BUFFER_SIZE - strlen(buffer), "%.15g", number);
}

void everyply_put_number(long number)
{
    everyply_put_real((double)number);
}

/* The size behind a pointer is not known, so to read past it is no fault of the program's. */
__attribute__((no_sanitize("address"))) void everyply_put_members(const void *bytes, size_t size)
{
    size_t width = size % sizeof(int) ? 1 : sizeof(int);
    for (size_t at = 0; bytes && at < size; at += width) {
        everyply_put(at ? "," : "[");
        if (width == 1)
            everyply_put_character(((const char *)bytes)[at]);
        else
            everyply_put_number(((const int *)bytes)[at / width]);
    }
    everyply_put(bytes ? "]" : "null");
}

static double real_at(const void *bytes, size_t size)
{
    return size == sizeof(float) ? *(const float *)bytes : *(const double *)bytes;
}

static void put_reals(const char *bytes, size_t size, size_t width)
{
    for (size_t at = 0; at < size; at += width) {
        everyply_put(at ? "," : "[");
        everyply_put_real(real_at(bytes + at, width));
    }
    everyply_put("]");
}

void everyply_put_value(const void *value, size_t size, int type_class, size_t array_size, int kind)
{
    enum { POINTER_CLASS = 5, REAL_CLASS = 8, RECORD_CLASS = 12, TEXT = 1, TRUTH = 2 };
    const char *target = type_class == POINTER_CLASS ? *(const char *const *)value : NULL;
    if (target && kind == TEXT && !array_size)
        everyply_put_text(target);
    else if (target && array_size && kind > TRUTH)
        put_reals(target, array_size, (size_t)kind);
    else if (type_class == POINTER_CLASS)
        everyply_put_members(target, array_size ? array_size : 2 * sizeof(int));
    else if (kind == TEXT)
        everyply_put_character(*(const char *)value);
    else if (kind == TRUTH)
        everyply_put(*(const char *)value ? "true" : "false");
    else if (type_class == REAL_CLASS)
        everyply_put_real(real_at(value, size));
    else if (type_class == RECORD_CLASS)
        everyply_put_members(value, size);
    else
        everyply_put_number(size == 1   ? *(const int8_t *)value
                            : size == 2 ? *(const int16_t *)value
                            : size == 4 ? *(const int32_t *)value
                                        : *(const int64_t *)value);
}

/* Steps to the next move of a game that is given a move at a time. */
int everyply_next(int *query)
{
    if (!query[2])
        return 0;
    query[0] = 3 - query[0];
    query[1] = query[3 + query[2]--];
    *answer = '\0';
    return 1;
}

static unsigned junk;

__attribute__((noinline)) void everyply_litter(void)
{
#ifdef EVERYPLY_LITTERS /* In the other builds, the compiler fills the variables. */
    volatile unsigned stack[1024];
    for (size_t i = 0; i < sizeof stack / sizeof *stack; i++)
        stack[i] = junk;
#endif
}

/* Junk may look like a mark or a count, in each byte or each int. A query always gets the same. */
static void choose_junk(const char *line)
{
    static const unsigned char values[] = {0, 1, 2, 3, 0x7F, 0xFF, 'X', 'O'};
    unsigned hash = 0;
    while (*++line)
        hash = (hash + (unsigned char)*line) * 2654435761U;
    junk = values[hash >> 29] * (hash >> 28 & 1 ? 0x01010101U : 1);
}

static long nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000L + now.tv_nsec;
}

static void answer_query(const char *line)
{
    enum { MOST_TIMED = 1 << 17 };
    static Query queries[MOST_TIMED + 1];
    static size_t kept;
    *answer = *boards = '\0';
    if (*line == '#') {
        long start = nanoseconds();
        everyply_is_timing = 1;
        for (size_t i = 0; i < kept; i++)
            everyply_call(0, queries[i]);
        everyply_is_timing = 0;
        everyply_put_number(nanoseconds() - start);
        return;
    }
    for (size_t i = 1; line[i]; i++)
        queries[kept][i - 1] = line[i] - '0';
    choose_junk(line);
    everyply_litter();
    everyply_call(*line - '0', queries[kept]);
    kept += kept < MOST_TIMED;
}

/* The program comes here when it waits or exits, which it may do again during a call. */
static void serve(int cause)
{
    static FILE *requests;
    const struct itimerval never = {{0, 0}, {0, 0}};
    if (requests)
        _exit(dprintf(REPLY_FD, "?it %s\n", cause ? "waits for a player's input" : "exits") < 0);
    requests = fdopen(REQUEST_FD, "r");
    if (!requests || setitimer(ITIMER_VIRTUAL, &never, NULL) || dprintf(REPLY_FD, "=\n") < 0)
        _exit(EXIT_FAILURE);
    for (char line[LONGEST_QUERY]; fgets(line, sizeof line, requests);) {
        answer_query(line);
        if (dprintf(REPLY_FD, "%s%s\n", answer, boards) < 0)
            _exit(EXIT_FAILURE);
    }
    _exit(EXIT_SUCCESS);
}

/* However the program reads its standard input, the kernel raises SIGSYS instead. */
static int trap_waits(void)
{
    static struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_read, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, STDIN_FILENO, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    const struct itimerval patience = {{0, 0}, {PLAYING_SECONDS, 0}};
    static struct sigaction action;
    action.sa_handler = serve;
    action.sa_flags = SA_NODEFER;
    return !sigaction(SIGSYS, &action, NULL) && !sigaction(SIGVTALRM, &action, NULL) &&
           !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) &&
           !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) &&
           !setitimer(ITIMER_VIRTUAL, &patience, NULL);
}

void everyply_exit(void) __asm__("__wrap_exit");
void everyply_exit(void)
{
    serve(0);
}

int everyply_main(int count, char **arguments) __asm__("__wrap_main");
/* The program's own main may take no parameters, which is no fault. */
__attribute__((no_sanitize("undefined"))) int everyply_main(int count, char **arguments)
{
    const char *seed = getenv("EVERYPLY_SEED");
    srand(seed ? (unsigned)strtol(seed, NULL, 10) : 0U);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    if (trap_waits() && everyply_main_to_run)
        everyply_main_to_run(count, arguments);
    serve(0);
    return EXIT_FAILURE;
}
