#include "config.h"

#include <locale.h>
#include <signal.h>
#include <time.h>

#include "src/cli/commands.h"

/* The same input must give the same bytes, wherever it is read. */
static void fix_environment(void)
{
    setenv("TZ", "UTC0", 1); /* zip stores local times */
    tzset();
    setlocale(LC_CTYPE, "C.UTF-8"); /* libarchive converts member names into the locale */
    signal(SIGXFSZ, SIG_IGN);       /* a size limit is then an error like a full disk */
}

static int run_command(struct request *request, int argc, char **argv)
{
    const struct command *command = request->command;
    if (!command_line_read(request, argc, argv))
        return STATUS_TROUBLE;
    if (request->wants_help) {
        help_write(output_open(&request->output, NULL), command);
        return EXIT_SUCCESS;
    }
    bool is_listing = command->bit == FOR_SHOW && request_wants_listing(request);
    const char *formats = is_listing ? TABLE_FORMATS : command->formats;
    if (!output_spares_inputs(request, request->output_path) ||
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
    return output_finish(&request) ? status : STATUS_TROUBLE;
}
