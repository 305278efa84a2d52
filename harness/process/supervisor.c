/* The supervisor is a hidden command of this program that stands between everyply and a child. It
 * adopts whatever the child leaves running and watches the memory of them all. It kills them when
 * the child ends, when it gets SIGTERM, and when everyply dies, even by SIGKILL. */

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/list.h"
#include "harness/process/internal.h"
#include "harness/process/worker.h"

enum { REPORT_FD = 6 };

/* These are the places of the supervisor's arguments. One that does not apply is empty. */
enum { PARENT, MEMORY, DIRECTORY, PRIVATE_FOLDER, TERMINAL, COMMAND };

static bool add_all(Strings *list, const char *const *strings, Error *error)
{
    for (; strings && *strings; strings++)
        if (!LIST_ADD(list, *strings, error))
            return false;
    return true;
}

/* Google Benchmark obeys BENCHMARK_* whatever flags it is given, and some values make it exit.
 * XDG_* name folders in the user's own HOME. */
static bool is_withheld(const Child *child, const char *variable, const Strings *replacements)
{
    size_t name = strcspn(variable, "=") + 1;
    FOR_EACH (replacement, replacements)
        if (strncmp(variable, *replacement, name) == 0)
            return true;
    return text_skip(&variable, "BENCHMARK_") || (child->confined && text_skip(&variable, "XDG_"));
}

/* Returns 0, or an errno. Every source descriptor is above REPORT_FD, so none is overwritten. */
static int spawn(const Child *child, const SupervisorPipes *pipes, const Strings *argv,
                 const Strings *variables, pid_t *supervisor)
{
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause)
        return cause;
    bool standard = child->standard_streams;
    const int copies[][2] = {{pipes->output, STDOUT_FILENO},
                             {pipes->output, STDERR_FILENO},
                             {pipes->requests, standard ? STDIN_FILENO : REQUEST_FD},
                             {pipes->replies, standard ? STDOUT_FILENO : REPLY_FD},
                             {pipes->report, REPORT_FD},
                             {child->page ? child->page->descriptor : -1, PAGE_FD}};
    cause = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (size_t i = 0; !cause && i < LENGTH(copies); i++)
        if (copies[i][0] >= 0)
            cause = posix_spawn_file_actions_adddup2(&actions, copies[i][0], copies[i][1]);
    if (!cause)
        cause = posix_spawn(supervisor, SELF_PATH, &actions, NULL, (char *const *)argv->items,
                            (char *const *)variables->items);
    (void)posix_spawn_file_actions_destroy(&actions);
    return cause;
}

bool supervisor_start(const Child *child, const SupervisorPipes *pipes, pid_t *supervisor,
                      Error *error)
{
    if (!proc_is_ours())
        return FAIL(error, "cannot limit other programs, since /proc is missing or belongs to "
                           "another PID namespace; mount this one's on /proc");
    ShortText parent = short_text("%d", (int)getpid());
    ShortText memory = short_text("%" PRIu64, child->limits.memory);
    const char *folder = child->confined ? child->confined->path : "";
    const char *const own[] = {"everyply",   WORKER_FLAG,
                               "supervisor", parent.text,
                               memory.text,  child->directory ? child->directory : "",
                               folder,       child->terminal ? child->terminal : "",
                               NULL};
    ScratchPath home;
    ScratchPath temporary;
    TEXT_SET(home.text, "HOME=%s/" PRIVATE_HOME, folder);
    TEXT_SET(temporary.text, "TMPDIR=%s/" PRIVATE_TMPDIR, folder);
    Strings argv = {0};
    Strings variables = {0};
    bool ok = add_all(&argv, own, error) && add_all(&argv, child->argv, error) &&
              LIST_ADD(&argv, NULL, error) && add_all(&variables, child->variables, error) &&
              (!child->confined ||
               add_all(&variables, (const char *[]){home.text, temporary.text, NULL}, error));
    for (char **variable = environ; ok && *variable; variable++)
        ok = is_withheld(child, *variable, &variables) || LIST_ADD(&variables, *variable, error);
    ok = ok && LIST_ADD(&variables, NULL, error);
    if (ok && (errno = spawn(child, pipes, &argv, &variables, supervisor)))
        ok = FAIL_ERRNO(error, "cannot start a process for %s", child->argv[0]);
    free(argv.items);
    free(variables.items);
    return ok;
}

/* The supervisor inherits the children of each process that it kills, so it repeats until none
 * is left. */
static void kill_all(pid_t child)
{
    (void)kill(-child, SIGKILL); /* the group may be gone already */
    for (pid_t ended = 0; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;)
        if (ended == 0 && (!children_kill() || wait(NULL) < 0))
            return;
}

static void send_report(SupervisorReport outcome)
{
    if (write(REPORT_FD, &outcome, sizeof outcome) != sizeof outcome)
        _exit(EXIT_FAILURE); /* nobody is left to tell */
}

static void exec_child(char **arguments)
{
    const char *directory = arguments[DIRECTORY];
    const char *folder = arguments[PRIVATE_FOLDER];
    sigset_t none;
    const struct rlimit no_core = {0, 0};
    if (setsid() >= 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && sigemptyset(&none) == 0 &&
        sigprocmask(SIG_SETMASK, &none, NULL) == 0 && signal(SIGPIPE, SIG_DFL) != SIG_ERR &&
        setrlimit(RLIMIT_CORE, &no_core) == 0 && (!*directory || chdir(directory) == 0) &&
        (!*folder || confine(folder, arguments[TERMINAL])))
        execvp(arguments[COMMAND], arguments + COMMAND);
    send_report((SupervisorReport){ENDING_NOT_STARTED, errno}); /* only the first report is read */
    _exit(EXIT_FAILURE);
}

/* SIGHUP says that the thread which started the supervisor has ended. Others may live on. */
static SupervisorReport watch(pid_t parent, pid_t child, uint64_t memory, const sigset_t *signals)
{
    const double shortest_pause = 0.02;
    for (double seconds = shortest_pause;;) {
        const struct timespec pause = {.tv_nsec = (long)(seconds * 1e9)};
        int arrived = sigtimedwait(signals, NULL, memory ? &pause : NULL);
        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
            if (ended == child)
                return WIFEXITED(status) ? (SupervisorReport){ENDING_EXITED, WEXITSTATUS(status)}
                                         : (SupervisorReport){ENDING_SIGNALLED, WTERMSIG(status)};
        if (arrived == SIGTERM || getppid() != parent)
            return (SupervisorReport){ENDING_STOPPED, 0};
        double started = clock_seconds();
        if (memory && descendants_memory() > memory)
            return (SupervisorReport){ENDING_TOO_MUCH_MEMORY, 0};
        /* Measuring is slow on a machine with thousands of processes, so it is done less often
         * there. */
        seconds = MIN(MAX(20 * (clock_seconds() - started), shortest_pause), 0.5);
    }
}

bool supervisor_main(char **arguments, Error *error)
{
    for (int place = 0; place <= COMMAND; place++)
        if (!arguments[place])
            return FAIL(error, "the supervisor is for everyply's own use");

    /* In a session of its own the supervisor is spared Ctrl-C, and lives to clean up. */
    sigset_t signals;
    if (sigemptyset(&signals) || sigaddset(&signals, SIGCHLD) || sigaddset(&signals, SIGTERM) ||
        sigaddset(&signals, SIGHUP) || sigprocmask(SIG_BLOCK, &signals, NULL) || setsid() < 0 ||
        prctl(PR_SET_CHILD_SUBREAPER, 1) || prctl(PR_SET_PDEATHSIG, SIGHUP) ||
        fcntl(REPORT_FD, F_SETFD, FD_CLOEXEC))
        return FAIL_ERRNO(error, "cannot watch over %s", arguments[COMMAND]);
    pid_t parent = getppid();
    if (parent != strtol(arguments[PARENT], NULL, 10))
        return true; /* everyply died before its death could be signalled */

    pid_t child = fork();
    if (child < 0)
        return FAIL_ERRNO(error, "cannot start %s", arguments[COMMAND]);
    if (child == 0)
        exec_child(arguments);
    SupervisorReport outcome =
        watch(parent, child, strtoull(arguments[MEMORY], NULL, 10), &signals);
    kill_all(child);
    send_report(outcome);
    return true;
}
