#include "src/cli/output.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/printable.h"

static bool lies_inside(const char *path, const char *directory)
{
    char real_path[PATH_MAX];
    char real_directory[PATH_MAX];
    if (!realpath(path, real_path) || !realpath(directory, real_directory))
        return false;
    size_t length = strlen(real_directory);
    return strncmp(real_path, real_directory, length) == 0 &&
           (real_path[length] == '/' || length == 1);
}

static bool spares(const char *output_path, const struct stat *output, const char *input_path)
{
    struct stat input;
    if (!input_path || (strcmp(input_path, "-") == 0 ? fstat(STDIN_FILENO, &input)
                                                     : stat(input_path, &input)) != 0)
        return true;
    bool is_input = S_ISDIR(input.st_mode)
                        ? lies_inside(output_path, input_path)
                        : output->st_dev == input.st_dev && output->st_ino == input.st_ino;
    return !is_input ||
           !complain("%s: %s an input, and inputs are never changed; write somewhere else",
                     output_path, S_ISDIR(input.st_mode) ? "lies inside" : "is");
}

bool output_spares_inputs(const struct request *request, const char *path)
{
    const char *named[] = {request->name_map_path, request->jobs_path,   request->filter_capture,
                           request->key_path,      request->policy_path, request->plan_path};
    struct stat output;
    if (!path || stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return true;
    bool is_safe = true;
    for (size_t i = 0; is_safe && i < COUNT_OF(named); i++)
        is_safe = spares(path, &output, named[i]);
    for (uint32_t i = 0; is_safe && i < request->event_files.count; i++)
        is_safe = spares(path, &output, request->event_files.items[i]);
    for (char *const *argument = request->arguments; is_safe && *argument; argument++)
        is_safe = spares(path, &output, *argument);
    return is_safe;
}

static bool is_ending_of(const char *ending, const char *format)
{
    static const char *const others[][2] = {
        {"htm", "html"},        {"xml", "junit"},   {"gv", "dot"},           {"db", "sqlite"},
        {"prom", "prometheus"}, {"md", "markdown"}, {"net", "ibnetdiscover"}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (strcasecmp(ending, others[i][0]) == 0 && strcmp(format, others[i][1]) == 0)
            return true;
    }
    return strcasecmp(ending, format) == 0;
}

bool output_choose_format(struct request *request, const char *formats)
{
    const char *dot = request->output_path ? strrchr(request->output_path, '.') : NULL;
    const char *wanted = request->format_name;
    for (struct span rest = span_of(formats); !span_is_empty(rest); request->format++) {
        const char *name = printable_copy(&request->arena, span_take_field(&rest, ','));
        if (wanted ? strcmp(wanted, name) == 0 : dot && is_ending_of(dot + 1, name))
            return true;
    }
    request->format = 0;
    return !wanted ||
           !complain("--format: '%s' is not valid; expected one of: %s", wanted, formats);
}

/* One file is written at a time. */
static _Atomic(char *) unfinished;

static void remove_unfinished(int number)
{
    char *path = atomic_load(&unfinished);
    if (path)
        unlink(path);
    signal(number, SIG_DFL);
    raise(number);
}

/* Returns mkstemp's descriptor. An interrupt removes the file, unless the caller's shell ignores
 * it. */
static int create_unfinished(char *template)
{
    static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t held;
    sigset_t usual;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        sigaddset(&held, interrupts[i]);
        if (signal(interrupts[i], remove_unfinished) == SIG_IGN)
            signal(interrupts[i], SIG_IGN);
    }
    pthread_sigmask(SIG_BLOCK, &held, &usual);
    int descriptor = mkstemp(template);
    atomic_store(&unfinished, descriptor < 0 ? NULL : template);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return descriptor;
}

/* Returns NULL, as the stream is gone. */
static FILE *fail(struct output *output)
{
    complain("%s: cannot be written: %s", output->name, strerror(errno ? errno : EIO));
    if (atomic_exchange(&unfinished, NULL))
        unlink(output->temporary);
    return NULL;
}

/* Opens a file that will take the place of `target`. */
static FILE *open_temporary(struct output *output, const char *target, mode_t mode)
{
    snprintf(output->target, sizeof output->target, "%s", target);
    snprintf(output->temporary, sizeof output->temporary, "%s.XXXXXX", output->target);
    int descriptor = create_unfinished(output->temporary);
    if (descriptor < 0)
        return fail(output);
    fchmod(descriptor, mode);
    return output->stream = must_have(fdopen(descriptor, "w"));
}

FILE *output_open(struct output *output, const char *path)
{
    if (!path || strcmp(path, "-") == 0) {
        *output = (struct output){.stream = stdout, .name = "standard output"};
        return stdout;
    }
    *output = (struct output){.name = path};
    struct stat old;
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return open_temporary(output, path, 0666 & ~mask);
    }
    /* Through a link, it is the file that is replaced and not the link. */
    char real[PATH_MAX];
    if (S_ISREG(old.st_mode))
        return realpath(path, real) ? open_temporary(output, real, old.st_mode & 0777)
                                    : fail(output);
    output->stream = fopen(path, "we");
    return output->stream ? output->stream : fail(output);
}

bool output_close(struct output *output)
{
    bool is_written = fflush(output->stream) == 0 && !output->has_failed && !ferror(output->stream);
    if (*output->temporary)
        is_written = is_written && fsync(fileno(output->stream)) == 0;
    int cause = errno;
    if (output->stream != stdout && fclose(output->stream) != 0)
        return fail(output);
    errno = cause;
    if (!is_written || (*output->temporary && rename(output->temporary, output->target) != 0))
        return fail(output);
    atomic_store(&unfinished, NULL);
    return true;
}

FILE *output_begin(struct request *request)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    FILE *out = output_open(&request->output, request->output_path);
    bool shows_color = out && isatty(fileno(out)) && !(refusal && *refusal) &&
                       !(terminal && strcmp(terminal, "dumb") == 0);
    request->report.color =
        request->color == COLOR_AUTO ? shows_color : request->color == COLOR_ALWAYS;
    return out;
}

bool output_finish(struct request *request)
{
    if (!request->output.stream)
        return true;
    if (!output_close(&request->output))
        return false;
    struct stat status;
    if (!request->pseudonyms.table.count || !request->output_path ||
        stat(request->output_path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    struct output map = {.name = arena_format(&request->arena, "%s.map", request->output_path)};
    /* It is for its owner's eyes only. */
    if (!output_spares_inputs(request, map.name) || !open_temporary(&map, map.name, 0600))
        return false;
    fputs("# pseudonym\toriginal. Keep this file: do not send it.\n", map.stream);
    ARRAY_EACH (const struct pseudonym, entry, request->pseudonyms.table)
        fprintf(map.stream, "%s\t%s\n", entry->replacement, entry->original);
    return output_close(&map);
}
