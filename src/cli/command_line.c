/* Reads a command line by the table of options, through getopt. */
#include <getopt.h>

#include "src/base/printable.h"
#include "src/cli/commands.h"

/* getopt's code for a long option is this and its place in the table. */
enum { FIRST_LONG_CODE = 256 };

/* Another command's long options are listed too, or --node would pass for --node-name-map. The
 * caller frees them. */
static struct option *list_for_getopt(const struct command *command, struct strbuf *letters)
{
    ARRAY(struct option) longs = {0};
    const struct option_info *option;
    strbuf_add(letters, ":");
    for (int i = 0; (option = option_at((size_t)i)); i++) {
        int takes = option_value_is_optional(option) ? optional_argument : required_argument;
        *ARRAY_PUSH(longs) = (struct option){option->name, option->argument ? takes : no_argument,
                                             NULL, FIRST_LONG_CODE + i};
        if (option->letter && option->commands & command->bit)
            strbuf_format(letters, "%c%s", option->letter, option->argument ? ":" : "");
    }
    ARRAY_PUSH(longs)->name = NULL;
    return longs.items;
}

/* NULL, with a complaint, for what is no option of the command. */
static const struct option_info *find_option(struct request *request, int code, const char *word)
{
    const struct option_info *option;
    for (size_t i = 0; (option = option_at(i)); i++) {
        if (code != option->letter && code != FIRST_LONG_CODE + (int)i)
            continue;
        if (option->commands & request->command->bit)
            return option;
        word = arena_format(&request->arena, "--%s", option->name);
    }
    if (code == '?' && optopt && optopt < FIRST_LONG_CODE)
        word = arena_format(&request->arena, "-%c", optopt);
    complain("%s %s\nTry 'ibtriage %s --help'.", word,
             code == ':' ? "needs a value" : "is not an option here", request->command->name);
    return NULL;
}

static bool apply_option(const struct given_option *given)
{
    const char *expected = given->option->apply(given);
    return !expected || !complain("--%s: '%s' is not valid; expected %s", given->option->name,
                                  given->value, expected);
}

static bool take_options(struct request *request, int argc, char **argv)
{
    SCOPED(strbuf) letters = {0};
    AUTO_FREE struct option *longs = list_for_getopt(request->command, &letters);
    AUTO_FREE ARRAY(struct given_option) need_zones = {0};
    for (int code; (code = getopt_long(argc, argv, strbuf_text(&letters), longs, NULL)) != -1;) {
        const struct option_info *option = find_option(request, code, argv[optind - 1]);
        struct given_option given = {request, option, optarg};
        /* getopt takes an optional value only after "=", but people write "--color never" too. */
        if (option && option_value_is_optional(option) && !optarg && optind < argc &&
            !option->apply(&(struct given_option){request, option, argv[optind]}))
            optind++;
        else if (option && option_needs_zones(option))
            *ARRAY_PUSH(need_zones) = given;
        else if (!option || !apply_option(&given))
            return false;
    }
    ARRAY_EACH (const struct given_option, given, need_zones) {
        if (!apply_option(given))
            return false;
    }
    return true;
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

bool command_line_read(struct request *request, int argc, char **argv)
{
    /* getopt reorders them. */
    char **words = arena_copy(&request->arena, (void *)argv, (argc + 1) * sizeof *argv);
    if (!take_options(request, argc, argv))
        return false;
    request->filter.since = request->analysis.since = request->since.utc;
    request->filter.until = request->until.utc;
    request->arguments = argv + optind;
    request->report.command_line = spell_command_line(request, words);
    return request->wants_help || take_operands(request);
}
