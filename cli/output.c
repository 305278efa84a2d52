#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/terminal.h"
#include "harness/process/scratch.h"
#include "harness/submission/names.h"

typedef struct {
    char text[PATH_MAX];
} Path;

/* Returns the absolute name of a file, following links. The file need not exist yet, but if its
 * folder does not, the name is empty and errno is set. */
static Path resolve(const char *path)
{
    Path resolved;
    if (realpath(path, resolved.text))
        return resolved;
    Path folder;
    Path name;
    TEXT_SET(folder.text, "%s", path);
    TEXT_SET(name.text, "%s", path);
    if (!realpath(dirname(folder.text), resolved.text))
        return (Path){""};
    TEXT_APPEND(resolved.text, "/%s", basename(name.text));
    return resolved;
}

bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
    return strcmp(resolve(a).text, resolve(b).text) == 0;
}

/* A special file is a device or a pipe. It cannot be replaced, so it is written in place. */
static bool is_special(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

static bool starts_with(const char *path, const char *magic)
{
    char start[16] = "";
    FILE *file = fopen(path, "rbe");
    bool read = file && fread(start, strlen(magic), 1, file) == 1;
    if (file)
        (void)fclose(file);
    return read && memcmp(start, magic, strlen(magic)) == 0;
}

static bool is_database(const char *path)
{
    return starts_with(path, "SQLite format 3");
}

/* Headers and compiled files are not sources to grade, but must not be overwritten either. */
static bool has_code_extension(const char *path)
{
    static const char *const others[] = {"class", "h",  "hh",   "hpp", "hxx",
                                         "jar",   "so", "wasm", NULL};
    return has_source_extension(path) || has_extension(path, others);
}

bool output_check_not_code(const char *option, const char *path, Error *error)
{
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    if (has_code_extension(path) || has_code_extension(resolve(path).text) ||
        starts_with(path, "#!") || starts_with(path, "\177ELF"))
        return FAIL(error,
                    "%s %s would overwrite a program or its source; a file name may have been left "
                    "out after %s",
                    option, path, option);
    return true;
}

/* Tells whether any word of a shell command names the file, as in `sh 'my script' <games.txt`. */
static bool is_mentioned(const char *command, const char *path)
{
    for (const char *at = command; *at;) {
        bool quoted = *at == '\'' || *at == '"';
        const char quote[] = {*at, '\0'};
        at += quoted;
        size_t length = strcspn(at, quoted ? quote : " \t\n'\";|&<>()");
        Path name;
        TEXT_SET(name.text, "%.*s", (int)length, at);
        if (length > 0 && same_file(path, name.text))
            return true;
        at += length + (at[length] && (quoted || length == 0));
    }
    return false;
}

static bool is_input(const Options *options, const char *path)
{
    FOR_EACH (command, &options->exec)
        if (is_mentioned(*command, path))
            return true;
    FOR_EACH (input, &options->files)
        if (same_file(path, strcmp(*input, "-") == 0 ? "/dev/stdin" : *input))
            return true;
    return false;
}

static bool check_path(const Options *options, const char *option, const char *path, Error *error)
{
    if (!path || is_special(path))
        return true;
    if (!output_check_not_code(option, path, error))
        return false;
    Path resolved = resolve(path);
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        return FAIL(error, "%s %s is a folder", option, path);
    if (!*resolved.text || (exists && access(path, W_OK) != 0) ||
        access(dirname(resolved.text), W_OK) != 0)
        return FAIL_ERRNO(error, "cannot write %s", path);
    Path journal;
    TEXT_SET(journal.text, "%s-journal", options->db);
    if (same_file(path, options->db) || same_file(path, journal.text) || is_database(path))
        return FAIL(error, "%s %s would overwrite a database", option, path);
    if (is_input(options, path))
        return FAIL(error, "%s %s would overwrite an input", option, path);
    if (path != options->output && options->output && same_file(path, options->output))
        return FAIL(error, "%s and --output both name %s", option, path);
    return true;
}

bool options_check_outputs(const Options *options, Error *error)
{
    return check_path(options, "--output", options->output, error) &&
           check_path(options, "--write-tests", options->write_tests, error) &&
           check_path(options, "--report", options->report, error);
}

/* The stream writes through this function because stdio forgets why a write failed. */
static ssize_t write_all(void *cookie, const char *bytes, size_t size)
{
    Output *output = cookie;
    terminal_clear();
    for (size_t done = 0; done < size && !output->cause;) {
        ssize_t written = write(output->descriptor, bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        if (written < 0 || (done < size && terminal_interrupted()))
            output->cause = written < 0 ? errno : EINTR;
    }
    return output->cause ? 0 : (ssize_t)size;
}

/* The new file has no name until it is whole, so that not even a kill leaves it behind. Some file
 * systems, such as NFS, cannot make such a file. */
static int open_temporary(Output *output)
{
    Path target = resolve(output->path);
    if (!*target.text)
        return -1;
    TEXT_SET(output->target, "%s", target.text);
    const char *folder = dirname(target.text);
    TEXT_SET(output->temporary, "%s/.everyply-%d-%.0f", folder, (int)getpid(),
             1e6 * clock_seconds());
    int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    output->unnamed = descriptor >= 0;
    if (!output->unnamed)
        descriptor = open(output->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    struct stat old;
    if (descriptor >= 0 && stat(output->target, &old) == 0)
        (void)fchmod(descriptor, old.st_mode & 0777); /* some file systems have no modes */
    return descriptor;
}

/* A file that standard output or error already goes to, perhaps by >>, must not be replaced. */
static int open_for(Output *output, const char *path)
{
    if (same_file(path, "/dev/stdout"))
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (same_file(path, "/dev/stderr"))
        return fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    return is_special(path) ? open(path, O_WRONLY | O_CLOEXEC) : open_temporary(output);
}

bool output_open(Output *output, const char *path, Error *error)
{
    *output = (Output){.path = path, .descriptor = STDOUT_FILENO};
    /* The run may have made its database here since the check, through a dangling link. */
    if (path && !is_special(path) && is_database(path))
        return FAIL(error, "writing %s would overwrite a database", path);
    if (path)
        output->descriptor = open_for(output, path);
    if (output->descriptor < 0)
        return FAIL_ERRNO(error, "cannot write %s", path);
    output->writer.colour = !path && terminal_has_colour(STDOUT_FILENO);
    output->writer.out = fopencookie(output, "w", (cookie_io_functions_t){.write = write_all});
    return output->writer.out ||
           output_close(output, FAIL_ERRNO(error, "cannot open the output"), error);
}

bool output_may_go_on(const TextWriter *writer, Error *error)
{
    return !(terminal_interrupted() || ferror_unlocked(writer->out)) || FAIL(error, "stopped");
}

static void note_failure(Output *output, bool failed)
{
    if (failed && !output->cause)
        output->cause = errno;
}

bool output_close(Output *output, bool whole, Error *error)
{
    bool replacing = *output->temporary;
    note_failure(output, output->writer.out && fclose(output->writer.out) != 0);
    note_failure(output, replacing && whole && fsync(output->descriptor) != 0);
    note_failure(output, output->unnamed && whole && !output->cause &&
                             !name_open_file(output->descriptor, output->temporary));
    note_failure(output, output->path && close(output->descriptor) != 0);
    if (replacing) {
        bool keep = whole && !output->cause;
        note_failure(output, keep && rename(output->temporary, output->target) != 0);
        if (!keep || output->cause)
            (void)unlink(output->temporary);
    }
    if (output->cause == EPIPE) {
        *error->message = '\0';
        return true;
    }
    errno = output->cause;
    if (output->cause)
        return FAIL_ERRNO(error, "cannot write %s", output->path ? output->path : "the output");
    return whole;
}
