#include "src/cli/help.h"

#include "src/cli/commands.h"
#include "src/cli/options.h"
#include "src/report/database/database.h"
#include "src/report/writers/page.h"

static void write_item(FILE *out, unsigned hang, const char *label, const char *text)
{
    page_paragraph(&(struct page){out, false}, (struct margin){*label ? 2 : 0, hang}, STYLE_PLAIN,
                   label, STYLE_PLAIN, text);
}

/* `command` may be NULL. */
static void write_common(FILE *out, const struct command *command)
{
    bool reads_input = !command || !(command->bit & (FOR_HISTORY | FOR_CHECK));
    fprintf(
        out,
        "\nA capture is an archive, a directory, %s.\nExit status: %s. The manual: man ibtriage\n",
        reads_input ? "one file, or - for standard input" : "or one file",
        command && command->statuses ? command->statuses
                                     : "0 clean, 1 faults, 2 inconclusive or error");
}

void help_program(FILE *out)
{
    fputs("Usage: ibtriage COMMAND [OPTION]... CAPTURE...\n\n"
          "Says what broke in an InfiniBand fabric, from the dumps that a customer "
          "sent.\n\nCommands:\n",
          out);
    for (size_t i = 0; command_at(i); i++)
        write_item(out, 12, command_at(i)->name, command_at(i)->summary);
    fputs("\nExamples:\n  ibtriage diff before.tgz after.tgz\n  ibtriage show after.tgz\n  "
          "ibtriage diff --help\n  ibtriage --version\n",
          out);
    write_common(out, NULL);
}

static void write_options(FILE *out, const struct command *command)
{
    struct strbuf label = {0};
    for (size_t i = 0; option_at(i); i++) {
        const struct option_info *option = option_at(i);
        if (!(option->commands & command->bit))
            continue;
        strbuf_truncate(&label, 0);
        if (option->letter)
            strbuf_format(&label, "-%c, ", option->letter);
        strbuf_format(&label, "--%s", option->name);
        if (option->argument)
            strbuf_format(&label, *option->argument == '[' ? "[=%s" : " %s",
                          option->argument + (*option->argument == '['));
        write_item(out, 29, strbuf_text(&label), option->help);
    }
    strbuf_release(&label);
}

void help_command(FILE *out, const struct command *command)
{
    fprintf(out, "Usage: ibtriage %s [OPTION]... %s\n\n", command->name, command->operands);
    write_item(out, 0, "", command->description);
    if (command->formats)
        fprintf(out, "\nFormats: %s\n", command->formats);
    for (size_t i = 0; command->bit == FOR_QUERY && question_at(i); i++) {
        fputs(i ? "" : "\nQuestions:\n", out);
        write_item(out, 14, question_at(i)->name, question_at(i)->summary);
    }
    fputs("\nOptions:\n", out);
    write_options(out, command);
    fprintf(out, "\nExamples:\n%s", command->examples);
    if (command->bit & (FOR_DIFF | FOR_SHOW))
        fputs("\nThe classes of findings: man ibtriage-findings\n", out);
    write_common(out, command);
}
