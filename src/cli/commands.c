#include "src/cli/commands.h"

#include "src/report/database/database.h"
#include "src/report/writers/page.h"

static const struct command commands[] = {
    {
        .name = "diff",
        .operands = "BEFORE [AFTER]",
        .summary = "what changed between two captures",
        .description = "Compares two captures by GUID, and reports what broke, why, and what to do "
                       "next. With one capture, compares the oldest and the newest run inside it.",
        .formats = REPORT_FORMATS,
        .examples = "  ibtriage diff before.tgz after.tgz\n  ibnetdiscover | ibtriage diff "
                    "known-good.txt -\n"
                    "  ibtriage diff --fail-on critical -o report.json before/ after/\n"
                    "  ibtriage diff --policy site.policy -o junit.xml baseline.graphml today.tgz\n"
                    "  ibtriage diff --diffcheck width,speed old.cache iblinkinfo.txt\n",
        .bit = FOR_DIFF,
        .most_operands = 2,
        .run = command_diff,
    },
    {
        .name = "show",
        .operands = "CAPTURE...",
        .summary = "one capture: its faults, its inventory, and what was not checked",
        .description = "Judges one capture alone, and says what it holds; or lists its nodes and "
                       "ports. Several operands are the parts of one capture. A list is text, "
                       "json, csv or markdown.",
        .formats = REPORT_FORMATS,
        .examples = "  ibtriage show sosreport-node7.tar.xz\n"
                    "  ibtriage show --plan cabling.csv after.tgz\n"
                    "  ibtriage show --down --filterdownports before.tgz after.tgz\n"
                    "  ibtriage show --run 1 --format json /var/tmp/ibdiagnet2\n",
        .bit = FOR_SHOW,
        .most_operands = UINT8_MAX,
        .joins_captures = true,
        .run = command_show,
    },
    {
        .name = "query",
        .operands = "QUESTION CAPTURE...",
        .summary = "a question about the inventory, by name or in SQL",
        .description = "Loads the capture into an SQLite database in memory, and answers QUESTION: "
                       "one of those below, or a SELECT statement. The manual lists the tables.",
        .formats = TABLE_FORMATS,
        .examples = "  ibtriage query leaves after.tgz\n"
                    "  ibtriage query \"select * from links where speed != 'NDR'\" after.tgz\n",
        .statuses = "0, or 2 for a partial capture or an error",
        .bit = FOR_QUERY,
        .subject_count = 1,
        .most_operands = UINT8_MAX,
        .joins_captures = true,
        .run = command_query,
    },
    {
        .name = "events",
        .operands = "CAPTURE...",
        .summary = "the timeline of UFM's and OpenSM's events",
        .description = "Prints what the event sources cover, the interruptions, and the noisiest "
                       "links. It needs no topology, and uses one for names if it is there.",
        .formats = "text, json, csv",
        .examples =
            "  ibtriage events ufm-sysdump.tgz\n"
            "  ibtriage events --timezone Europe/Berlin --since '2026-12-14 02:00' event.log\n"
            "  ibtriage events --raw --node '^leaf03' --type 328,329 after.tgz\n",
        .statuses = "0, or 2 if no events could be read, or no capture has one of --hosts",
        .bit = FOR_EVENTS,
        .most_operands = UINT8_MAX,
        .run = command_events,
    },
    {
        .name = "explain",
        .operands = "WHAT CAPTURE...",
        .summary = "everything known of one GUID, port, name, LID or job",
        .description = "Prints what each capture knows of WHAT: a GUID, a name, name:port, a panel "
                       "label, or lid:N. For job:ID, with --jobs, it lists the faults that could "
                       "affect that job.",
        .formats = "text, json, markdown",
        .examples = "  ibtriage explain leaf03:39 before.tgz after.tgz\n"
                    "  ibtriage explain gpu017 after.tgz\n"
                    "  ibtriage explain lid:97 after.tgz\n"
                    "  ibtriage explain --jobs sacct.txt job:4711 captures/*.tar.gz\n",
        .statuses = "0, or 2 if WHAT is unknown or ambiguous",
        .bit = FOR_EXPLAIN,
        .subject_count = 1,
        .most_operands = UINT32_MAX,
        .run = command_explain,
    },
    {
        .name = "path",
        .operands = "FROM TO CAPTURE",
        .summary = "the route between two ports, hop by hop",
        .description = "Follows the capture's forwarding tables between two names, GUIDs or LIDs, "
                       "and prints each link with its rate, state, errors and findings. Without "
                       "tables it shows the shortest paths.",
        .formats = "text, json",
        .examples = "  ibtriage path gpu001 gpu017 after.tgz\n"
                    "  ibtriage path 'gpu001 mlx5_2' lid:97 after.tgz\n",
        .statuses = "0 if a packet arrives, 1 if not, 2 if the capture cannot tell",
        .bit = FOR_PATH,
        .subject_count = 2,
        .most_operands = 3,
        .run = command_path,
    },
    {
        .name = "history",
        .operands = "CAPTURE...",
        .summary = "many captures: when each link broke, and when it was repaired",
        .description =
            "Orders the captures by time, and compares each with the one before, as diff does. "
            "Shows the state and rate over time of each link that ever changed.",
        .formats = "text, json, html, prometheus",
        .examples = "  ibtriage history captures/*.tar.gz\n"
                    "  ibtriage history -o history.html captures/*.tar.gz\n",
        .bit = FOR_HISTORY,
        .most_operands = UINT32_MAX,
        .run = command_history,
    },
    {
        .name = "export",
        .operands = "CAPTURE",
        .summary = "the graph: a baseline to keep in git, or input for other tools",
        .description = "Writes the nodes and links of each subnet of one capture. GraphML is the "
                       "baseline format, which ibtriage reads as a capture.",
        .formats = "graphml, json, csv, dot, ibnetdiscover, sqlite",
        .examples = "  ibtriage export -o baseline.graphml known-good.tgz\n"
                    "  ibtriage export --format dot after.tgz | dot -Tsvg > fabric.svg\n",
        .statuses = "0, or 2 for a partial capture or an error",
        .bit = FOR_EXPORT,
        .most_operands = 1,
        .run = command_export,
    },
    {
        .name = "check",
        .operands = "DIRECTORY",
        .summary = "a tree of cases, each compared with its expected findings",
        .description = "A case is a directory with the captures before and after, or with one "
                       "named capture, and with the file expected.ids.",
        .formats = "text, tap, junit, json",
        .examples = "  ibtriage check cases\n"
                    "  ibtriage check -o junit.xml cases\n"
                    "  ibtriage check --update cases\n",
        .statuses = "0 as expected, 1 different, 2 a case could not run",
        .bit = FOR_CHECK,
        .most_operands = 1,
        .run = command_check,
    },
    {
        .name = "pack",
        .operands = "CAPTURE...",
        .summary = "an escalation bundle that is safe to send",
        .description = "Writes a .tar.gz with the reports, the sources that were used, and a "
                       "manifest. The reports compare the first capture with the last. Management "
                       "keys are blanked. ibtriage reads a pack as a capture.",
        .examples =
            "  ibtriage pack before.tgz after.tgz --case 4711 -o case.tar.gz\n"
            "  ibtriage pack --anonymize --key-file site.key before.tgz after.tgz -o case.tar.gz\n",
        .statuses = "0 whatever the verdict, or 2 for an error",
        .bit = FOR_PACK,
        .most_operands = UINT32_MAX,
        .run = command_pack,
    },
};

const struct command *command_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i].name, name) == 0)
            return &commands[i];
    }
    return NULL;
}

static void write_item(FILE *out, unsigned hang, const char *label, const char *text)
{
    page_paragraph(&(struct page){out, false}, (struct margin){*label ? 2 : 0, hang}, STYLE_PLAIN,
                   label, STYLE_PLAIN, text);
}

static void describe_program(FILE *out)
{
    fputs("Usage: ibtriage COMMAND [OPTION]... CAPTURE...\n\n"
          "Says what broke in an InfiniBand fabric, from the dumps that a customer sent.\n\n"
          "Commands:\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        write_item(out, 12, commands[i].name, commands[i].summary);
    fputs("\nExamples:\n  ibtriage diff before.tgz after.tgz\n  ibtriage show after.tgz\n"
          "  ibtriage diff --help\n  ibtriage --version\n",
          out);
}

static void describe_option(FILE *out, const struct option_info *option)
{
    SCOPED(strbuf) label = {0};
    if (option->letter)
        strbuf_format(&label, "-%c, ", option->letter);
    strbuf_format(&label, "--%s", option->name);
    if (option_value_is_optional(option))
        strbuf_format(&label, "[=%s", option->argument + 1);
    else if (option->argument)
        strbuf_format(&label, " %s", option->argument);
    write_item(out, 29, strbuf_text(&label), option->help);
}

static void describe_command(FILE *out, const struct command *command)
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
    for (size_t i = 0; option_at(i); i++) {
        if (option_at(i)->commands & command->bit)
            describe_option(out, option_at(i));
    }
    fprintf(out, "\nExamples:\n%s", command->examples);
    if (command->bit & (FOR_DIFF | FOR_SHOW))
        fputs("\nThe classes of findings: man ibtriage-findings\n", out);
}

void help_write(FILE *out, const struct command *command)
{
    bool reads_input = !command || !(command->bit & (FOR_HISTORY | FOR_CHECK));
    const char *statuses = command ? command->statuses : NULL;
    if (command)
        describe_command(out, command);
    else
        describe_program(out);
    fprintf(out, "\nA capture is an archive, a directory, %s.\n",
            reads_input ? "one file, or - for standard input" : "or one file");
    fprintf(out, "Exit status: %s. The manual: man ibtriage\n",
            statuses ? statuses : "0 clean, 1 faults, 2 inconclusive or error");
}
