#include "src/cli/output.h"

#include "src/base/printable.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool lies_inside(const char *path, const char *directory)
{
    char *real_path = realpath(path, NULL);
    char *real_directory = realpath(directory, NULL);
    size_t length = real_directory ? strlen(real_directory) : 0;
    bool is_inside = real_path && real_directory &&
                     strncmp(real_path, real_directory, length) == 0 &&
                     (real_path[length] == '/' || length == 1);
    free(real_path);
    free(real_directory);
    return is_inside;
}

static bool spares(const char *output_path, const struct stat *output, const char *input_path)
{
    struct stat input;
    if (!input_path || (strcmp(input_path, "-") == 0 ? fstat(STDIN_FILENO, &input)
                                                     : stat(input_path, &input)) != 0)
        return true;
    if (!is_same_file(output, &input) &&
        !(S_ISDIR(input.st_mode) && lies_inside(output_path, input_path)))
        return true;
    complain("%s: %s an input, and inputs are never changed; write somewhere else", output_path,
             S_ISDIR(input.st_mode) ? "lies inside" : "is");
    return false;
}

bool output_spares_inputs(const struct request *request)
{
    const char *path = request->output_path;
    struct stat output;
    if (!path || stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return true;
    bool is_safe = spares(path, &output, request->name_map_path) &&
                   spares(path, &output, request->jobs_path) &&
                   spares(path, &output, request->filter_capture) &&
                   spares(path, &output, request->key_path) &&
                   spares(path, &output, request->policy_path) &&
                   spares(path, &output, request->plan_path);
    for (uint32_t i = 0; is_safe && i < request->event_files.count; i++)
        is_safe = spares(path, &output, request->event_files.items[i]);
    for (unsigned i = 0; is_safe && i < request->operand_count; i++)
        is_safe = spares(path, &output, request->operands[i]);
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

static void forget_names(struct output *output)
{
    atomic_store(&unfinished, NULL);
    free(output->temporary);
    free(output->target);
}

static bool fail(struct output *output)
{
    complain("%s: cannot be written: %s", output->name, strerror(errno ? errno : EIO));
    if (output->temporary)
        unlink(output->temporary);
    forget_names(output);
    return false;
}

static FILE *open_temporary(struct output *output, const struct stat *old)
{
    /* Through a link, it is the file that is replaced and not the link. */
    output->target = old ? realpath(output->name, NULL) : strdup(output->name);
    if (!output->target || asprintf(&output->temporary, "%s.XXXXXX", output->target) < 0)
        return NULL;
    int descriptor = create_unfinished(output->temporary);
    if (descriptor < 0) {
        *output->temporary = '\0';
        return NULL;
    }
    mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, old ? old->st_mode & 0777 : 0666 & ~mask);
    return fdopen(descriptor, "w");
}

bool output_open(struct output *output, const char *path)
{
    if (!path || strcmp(path, "-") == 0) {
        *output = (struct output){.stream = stdout, .name = "standard output"};
        return true;
    }
    *output = (struct output){.name = path};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    output->stream = exists && !S_ISREG(old.st_mode) ? fopen(path, "we")
                                                     : open_temporary(output, exists ? &old : NULL);
    return output->stream || fail(output);
}

bool output_open_private(struct output *output, const char *path)
{
    *output = (struct output){.name = path};
    mode_t mask = umask(077);
    output->stream = open_temporary(output, NULL);
    umask(mask);
    return output->stream || fail(output);
}

bool output_close(struct output *output)
{
    bool is_written = fflush(output->stream) == 0 && !output->has_failed && !ferror(output->stream);
    if (output->temporary)
        is_written = is_written && fsync(fileno(output->stream)) == 0;
    int cause = errno;
    if (output->stream != stdout && fclose(output->stream) != 0)
        return fail(output);
    errno = cause;
    if (!is_written || (output->temporary && rename(output->temporary, output->target) != 0))
        return fail(output);
    forget_names(output);
    return true;
}

FILE *output_begin(struct request *request)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if (!output_open(&request->output, request->output_path))
        return NULL;
    request->report.color = request->color != COLOR_AUTO
                                ? request->color == COLOR_ALWAYS
                                : isatty(fileno(request->output.stream)) &&
                                      !(refusal && *refusal) &&
                                      !(terminal && strcmp(terminal, "dumb") == 0);
    return request->output.stream;
}
