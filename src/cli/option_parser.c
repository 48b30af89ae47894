/* Reads a command line by the table of options, through getopt. */
#include <getopt.h>

#include "src/base/printable.h"
#include "src/cli/option_values.h"

enum { FIRST_LONG_CODE = 256 };

/* Another command's long options are listed too, or --node would pass for --node-name-map. */
static void list_for_getopt(const struct command *command, struct option *longs,
                            struct strbuf *letters)
{
    strbuf_add(letters, ":");
    for (size_t i = 0; option_at(i); i++) {
        const struct option_info *option = option_at(i);
        int takes =
            option->argument && *option->argument == '[' ? optional_argument : required_argument;
        *longs++ = (struct option){option->name, option->argument ? takes : no_argument, NULL,
                                   FIRST_LONG_CODE + (int)i};
        if (option->letter && option->commands & command->bit)
            strbuf_format(letters, "%c%s", option->letter, option->argument ? ":" : "");
    }
}

static const struct option_info *option_for_code(int code)
{
    for (size_t i = 0; option_at(i); i++) {
        if (code == option_at(i)->letter || code == FIRST_LONG_CODE + (int)i)
            return option_at(i);
    }
    return NULL;
}

struct given_option {
    const struct option_info *option;
    const char *value;
};

static bool apply_option(struct request *request, struct given_option given)
{
    const char *expected = given.option->apply(request, given.option, given.value);
    if (expected)
        complain("--%s: '%s' is not valid; expected %s", given.option->name, given.value, expected);
    return !expected;
}

/* Without an option in the result, it has complained. */
static struct given_option take_option(struct request *request, int code, int argc, char **argv)
{
    const struct option_info *option = option_for_code(code);
    if (option && !(option->commands & request->command->bit)) {
        complain("--%s is not an option here\nTry 'ibtriage %s --help'.", option->name,
                 request->command->name);
        return (struct given_option){0};
    }
    if (!option) {
        const char *word = code == '?' && optopt && optopt < FIRST_LONG_CODE
                               ? arena_format(&request->arena, "-%c", optopt)
                               : argv[optind - 1];
        complain(code == ':' ? "%s needs a value\nTry 'ibtriage %s --help'."
                             : "%s is not an option here\nTry 'ibtriage %s --help'.",
                 word, request->command->name);
        return (struct given_option){0};
    }
    const char *value = optarg;
    /* getopt takes an optional value only after "=", but people write "--color never" too. */
    if (option->apply == set_color && !value && optind < argc &&
        !set_color(request, option, argv[optind]))
        value = argv[optind++];
    return (struct given_option){option, value};
}

/* Without the output file, so that a report does not depend on where it is written. */
static const char *spell_command_line(struct request *request, const text_array *words)
{
    struct strbuf text = {0};
    strbuf_add(&text, "ibtriage");
    for (uint32_t i = 0; i < words->count; i++) {
        struct span word = span_of(words->items[i]);
        size_t offset = (uintptr_t)request->output_path - (uintptr_t)word.start;
        bool precedes_path = i + 1 < words->count && words->items[i + 1] == request->output_path;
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

bool options_parse(struct request *request, int argc, char **argv)
{
    struct option longs[OPTIONS_MAX + 1] = {{0}};
    struct strbuf letters = {0};
    list_for_getopt(request->command, longs, &letters);
    text_array words = {0}; /* getopt reorders them */
    for (int i = 0; i < argc; i++)
        *ARRAY_PUSH(words) = argv[i];
    request->analysis = analysis_options_usual();
    request->reading.quotas = quotas_usual();
    ARRAY(struct given_option) need_zones = {0};
    bool is_valid = true;
    for (int code;
         is_valid && (code = getopt_long(argc, argv, strbuf_text(&letters), longs, NULL)) != -1;) {
        struct given_option given = take_option(request, code, argc, argv);
        if (given.option && (given.option->apply == set_time || given.option->apply == add_mark))
            *ARRAY_PUSH(need_zones) = given;
        else
            is_valid = given.option && apply_option(request, given);
    }
    for (uint32_t i = 0; is_valid && i < need_zones.count; i++)
        is_valid = apply_option(request, need_zones.items[i]);
    free(need_zones.items);
    request->report.command_line = spell_command_line(request, &words);
    free(words.items);
    request->filter.since = request->analysis.since = request->since.utc;
    request->filter.until = request->until.utc;
    request->filter.guid = request->guid;
    strbuf_release(&letters);
    request->operands = argv + optind;
    request->operand_count = (unsigned)(argc - optind);
    return is_valid;
}
