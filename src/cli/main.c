#include "config.h"

#include <locale.h>
#include <signal.h>
#include <time.h>

#include "src/cli/anonymizing.h"
#include "src/cli/commands.h"
#include "src/cli/help.h"
#include "src/cli/options.h"
#include "src/cli/output.h"
#include "src/report/writers/table.h"

/* The same input must give the same bytes, wherever it is read. */
static void fix_environment(void)
{
    setenv("TZ", "UTC0", 1); /* zip stores local times */
    tzset();
    setlocale(LC_CTYPE, "C.UTF-8"); /* libarchive converts member names into the locale */
    signal(SIGXFSZ, SIG_IGN);       /* a size limit is then an error like a full disk */
}

static int finish_printing(void)
{
    struct output output;
    return output_open(&output, NULL) && output_close(&output) ? EXIT_SUCCESS : STATUS_TROUBLE;
}

static const struct command *find_command(const char *name)
{
    for (size_t i = 0; command_at(i); i++) {
        if (strcmp(command_at(i)->name, name) == 0)
            return command_at(i);
    }
    return NULL;
}

static unsigned count_standard_inputs(const struct request *request)
{
    unsigned count = request->filter_capture && strcmp(request->filter_capture, "-") == 0;
    for (unsigned i = 0; i < request->operand_count; i++)
        count += strcmp(request->operands[i], "-") == 0;
    return count;
}

static int run_request(struct request *request, int argc, char **argv)
{
    const struct command *command = request->command;
    if (!options_parse(request, argc, argv))
        return STATUS_TROUBLE;
    if (request->wants_help) {
        help_command(stdout, command);
        return finish_printing();
    }
    if (request->operand_count < command->fewest_operands ||
        request->operand_count > command->most_operands)
        return complain("usage: ibtriage %s [OPTION]... %s\nTry 'ibtriage %s --help'.",
                        command->name, command->operands, command->name);
    if (count_standard_inputs(request) > 1)
        return complain("standard input can be only one of the captures");
    const char *formats = command->bit == FOR_SHOW && request_wants_listing(request)
                              ? TABLE_FORMATS
                              : command->formats;
    if (!output_spares_inputs(request) || (formats && !output_choose_format(request, formats)))
        return STATUS_TROUBLE;
    int status = command->run(request);
    bool is_written = !request->output.stream ||
                      (output_close(&request->output) && anonymizing_write_table(request));
    return is_written ? status : STATUS_TROUBLE;
}

int main(int argc, char **argv)
{
    fix_environment();
    memory_keep_freed_blocks();
    if (argc < 2) {
        help_program(stderr);
        return STATUS_TROUBLE;
    }
    if (strcmp(argv[1], "--version") == 0 || strcmp(argv[1], "-V") == 0) {
        puts(PACKAGE_STRING);
        return finish_printing();
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        if (argc > 2 && find_command(argv[2]))
            help_command(stdout, find_command(argv[2]));
        else
            help_program(stdout);
        return finish_printing();
    }
    struct request request = {.command = find_command(argv[1])};
    if (!request.command)
        return complain("'%s' is not a command\nTry 'ibtriage --help'.", argv[1]);
    int status = run_request(&request, argc - 1, argv + 1);
    request_release(&request);
    return status;
}
