#include "config.h"

#include <locale.h>
#include <signal.h>
#include <time.h>

#include "src/base/printable.h"
#include "src/cli/commands.h"
#include "src/cli/output.h"

/* The same input must give the same bytes, wherever it is read. */
static void fix_environment(void)
{
    setenv("TZ", "UTC0", 1); /* zip stores local times */
    tzset();
    setlocale(LC_CTYPE, "C.UTF-8"); /* libarchive converts member names into the locale */
    signal(SIGXFSZ, SIG_IGN);       /* a size limit is then an error like a full disk */
}

/* Without the output file, so that a report does not depend on where it is written. */
static const char *spell_command_line(struct request *request, char *const *words)
{
    struct strbuf text = {0};
    strbuf_add(&text, "ibtriage");
    for (; *words; words++) {
        struct span word = span_of(*words);
        size_t offset = (uintptr_t)request->output_path - (uintptr_t)word.start;
        bool precedes_path = words[1] && words[1] == request->output_path;
        if (precedes_path || offset <= span_length(word)) {
            /* Other letters may stand before it, as in "-vo". */
            word.end = precedes_path ? word.end : word.start + offset;
            if (span_length(word) <= 2 || span_starts_with(word, "--"))
                continue;
            word.end--;
        }
        strbuf_format(&text, span_find(word, " ") ? " '%s'" : " %s",
                      printable_copy(&request->arena, word));
    }
    return strbuf_finish(&text, &request->arena);
}

/* Complains and fails on a usage error. */
static bool take_operands(struct request *request)
{
    const struct command *command = request->command;
    char *const *arguments = request->arguments;
    unsigned piped = request->filter_capture && strcmp(request->filter_capture, "-") == 0;
    unsigned count = 0;
    for (; arguments[count]; count++)
        piped += strcmp(arguments[count], "-") == 0;
    if (count <= command->subject_count || count > command->most_operands)
        return !complain("usage: ibtriage %s [OPTION]... %s\nTry 'ibtriage %s --help'.",
                         command->name, command->operands, command->name);
    arguments += command->subject_count;
    if (command->joins_captures)
        *ARRAY_PUSH(request->operands) = (struct operand){arguments[0], arguments + 1};
    for (; !command->joins_captures && *arguments; arguments++)
        ARRAY_PUSH(request->operands)->path = *arguments;
    return piped < 2 || !complain("standard input can be only one of the captures");
}

static int run_command(struct request *request, int argc, char **argv)
{
    const struct command *command = request->command;
    /* getopt reorders them. */
    char **words = arena_copy(&request->arena, (void *)argv, (argc + 1) * sizeof *argv);
    if (!options_parse(request, argc, argv))
        return STATUS_TROUBLE;
    if (request->wants_help) {
        help_write(output_open(&request->output, NULL), command);
        return EXIT_SUCCESS;
    }
    request->report.command_line = spell_command_line(request, words);
    bool is_listing = command->bit == FOR_SHOW && request_wants_listing(request);
    const char *formats = is_listing ? TABLE_FORMATS : command->formats;
    if (!take_operands(request) || !output_spares_inputs(request, request->output_path) ||
        (formats && !output_choose_format(request, formats)))
        return STATUS_TROUBLE;
    return command->run(request);
}

int main(int argc, char **argv)
{
    fix_environment();
    memory_keep_freed_blocks();
    if (argc < 2) {
        help_write(stderr, NULL);
        return STATUS_TROUBLE;
    }
    const char *word = argv[1];
    SCOPED(request) request = {.command = command_named(word),
                               .analysis = analysis_options_usual(),
                               .reading = {.quotas = quotas_usual(), .zones = &request.zones}};
    int status = EXIT_SUCCESS;
    if (request.command)
        status = run_command(&request, argc - 1, argv + 1);
    else if (strcmp(word, "--version") == 0 || strcmp(word, "-V") == 0)
        fputs(PACKAGE_STRING "\n", output_begin(&request));
    else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        help_write(output_begin(&request), argc > 2 ? command_named(argv[2]) : NULL);
    else
        status = complain("'%s' is not a command\nTry 'ibtriage --help'.", word);
    status = output_finish(&request) ? status : STATUS_TROUBLE;
    return status;
}
