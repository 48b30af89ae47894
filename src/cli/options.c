#include "src/cli/options.h"

#include <getopt.h>

#include "src/analysis/phrases.h"

#define FIELD(name) offsetof(struct request, name)

enum { FOR_REPORTS = FOR_DIFF | FOR_SHOW, FOR_ALL = 0xffff, FIRST_LONG_CODE = 256 };

static const char *set_switch(struct request *request, const struct option_info *option,
                              const char *value)
{
    (void)value;
    *(bool *)((char *)request + option->detail) = true;
    return NULL;
}

static const char *set_text(struct request *request, const struct option_info *option,
                            const char *value)
{
    memcpy((char *)request + option->detail, &value, sizeof value);
    return *value ? NULL : "something that is not empty";
}

static const char *set_color(struct request *request, const struct option_info *option,
                             const char *value)
{
    static const char *const names[] = {"auto", "always", "never"};
    (void)option;
    for (unsigned i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(value ? value : "always", names[i]) == 0) {
            request->color = i;
            return NULL;
        }
    }
    return "auto, always or never";
}

static const char *set_fail_on(struct request *request, const struct option_info *option,
                               const char *value)
{
    (void)option;
    return severity_from_name(span_of(value), &request->analysis.fail_on)
               ? NULL
               : "info, warning or critical";
}

static const char *read_flags(struct request *request, const char *const *names, const char *value,
                              unsigned *flags)
{
    struct span rest = span_of(value);
    do {
        struct span word = span_take_field(&rest, ',');
        unsigned i = 0;
        while (names[i] && !span_equals(word, names[i]))
            i++;
        if (!names[i])
            return arena_format(&request->arena, "some of: %s",
                                phrase_flags(&request->arena, names, UINT32_MAX));
        *flags |= 1U << i;
    } while (!span_is_empty(rest));
    return NULL;
}

static const char *set_require(struct request *request, const struct option_info *option,
                               const char *value)
{
    (void)option;
    return read_flags(request, evidence_kind_names, value, &request->analysis.required);
}

static const char *set_diffcheck(struct request *request, const struct option_info *option,
                                 const char *value)
{
    (void)option;
    if (request->analysis.checks == CHECK_ALL)
        request->analysis.checks = 0;
    return read_flags(request, check_names, value, &request->analysis.checks);
}

static const char *set_time(struct request *request, const struct option_info *option,
                            const char *value)
{
    struct span text = span_of(value);
    struct timestamp *time = &request->times[option->detail];
    if (!timestamp_take_iso(&text, time) || !span_is_empty(span_trim(text)))
        return "a time such as '2026-12-14 06:40' or 2026-12-14T07:40:00+01:00";
    time->basis = TIME_FROM_OPTION;
    return NULL;
}

static const char *set_run(struct request *request, const struct option_info *option,
                           const char *value)
{
    uint64_t number;
    if (!span_to_decimal(span_of(value), UINT32_MAX, &number) || !number)
        return "the number of a run, as ibtriage show lists them";
    request->runs[option->detail] = (unsigned)number;
    return NULL;
}

static const char *set_limit(struct request *request, const struct option_info *option,
                             const char *value)
{
    static const char *const units[] = {"", "K", "M", "G", "T"};
    struct span text = span_of(value);
    uint64_t number;
    /* Each level of nesting takes stack. */
    uint64_t most = option->detail == LIMIT_DEPTH ? 100 : UINT64_MAX / 2;
    bool has_number = span_take_decimal(&text, most, &number) && number > 0;
    for (unsigned i = 0; has_number && i < COUNT_OF(units); i++) {
        if (span_equals_nocase(text, units[i]) && number <= most >> 10 * i) {
            request->reading.limits.most[option->detail] = number << 10 * i;
            return NULL;
        }
    }
    return option->detail == LIMIT_DEPTH ? "a number from 1 to 100"
                                         : "a positive number, which may end in K, M, G or T";
}

static const struct option_info options[] = {
    {"format", 0, "FORMAT", FOR_ALL,
     "the format to write; by default, the one that -o's file ending names", set_text,
     FIELD(format_name)},
    {"output", 'o', "FILE", FOR_ALL,
     "write to FILE, which is replaced only once the output is complete", set_text,
     FIELD(output_path)},
    {"verbose", 'v', NULL, FOR_REPORTS, "list every finding, moved LID and source", set_switch,
     FIELD(report.verbose)},
    {"color", 0, "[WHEN]", FOR_REPORTS,
     "auto (on a terminal, unless NO_COLOR is set), always or never", set_color, 0},
    {"fail-on", 0, "SEVERITY", FOR_REPORTS,
     "exit with 1 from info, warning (the default) or critical", set_fail_on, 0},
    {"require", 0, "LIST", FOR_REPORTS, "be inconclusive without these: state,counters,events",
     set_require, 0},
    {"diffcheck", 0, "LIST", FOR_DIFF, "compare only these: port,state,lid,nodedesc,width,speed",
     set_diffcheck, 0},
    {"before-time", 0, "TIME", FOR_DIFF, "when BEFORE was taken, as in '2026-12-11 16:00'",
     set_time, BEFORE},
    {"after-time", 0, "TIME", FOR_DIFF, "when AFTER was taken", set_time, AFTER},
    {"before-run", 0, "N", FOR_DIFF, "take run N of BEFORE, where it holds several", set_run,
     BEFORE},
    {"after-run", 0, "N", FOR_DIFF, "take run N of AFTER", set_run, AFTER},
    {"run", 0, "N", FOR_SHOW, "take run N, where the capture holds several", set_run, 0},
    {"node-name-map", 0, "FILE", FOR_ALL, "name nodes from FILE, as infiniband-diags does",
     set_text, FIELD(name_map_path)},
    {"max-depth", 0, "N", FOR_ALL, "limit on nested archives and compression", set_limit,
     LIMIT_DEPTH},
    {"max-members", 0, "N", FOR_ALL, "limit on the files in a capture", set_limit, LIMIT_MEMBERS},
    {"max-bytes", 0, "SIZE", FOR_ALL, "limit on a capture's expanded size", set_limit, LIMIT_BYTES},
    {"max-line", 0, "SIZE", FOR_ALL, "limit on the length of a line", set_limit, LIMIT_LINE},
    {"max-nodes", 0, "N", FOR_ALL, "limit on the nodes of all scans in a capture", set_limit,
     LIMIT_NODES},
    {"help", 'h', NULL, FOR_ALL, "print this help", set_switch, FIELD(wants_help)},
};

const struct option_info *option_at(size_t index)
{
    return index < COUNT_OF(options) ? &options[index] : NULL;
}

static void list_for_getopt(const struct command *command, struct option *longs,
                            struct strbuf *letters)
{
    strbuf_add(letters, ":");
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const struct option_info *option = &options[i];
        if (!(option->commands & command->bit))
            continue;
        int takes =
            option->argument && *option->argument == '[' ? optional_argument : required_argument;
        *longs++ = (struct option){option->name, option->argument ? takes : no_argument, NULL,
                                   FIRST_LONG_CODE + (int)i};
        if (option->letter)
            strbuf_format(letters, "%c%s", option->letter, option->argument ? ":" : "");
    }
}

static const struct option_info *option_for_code(int code)
{
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (code == options[i].letter || code == FIRST_LONG_CODE + (int)i)
            return &options[i];
    }
    return NULL;
}

static bool apply_option(struct request *request, int code, int argc, char **argv)
{
    const struct option_info *option = option_for_code(code);
    if (!option) {
        const char *word = code == '?' && optopt && optopt < FIRST_LONG_CODE
                               ? arena_format(&request->arena, "-%c", optopt)
                               : argv[optind - 1];
        complain(code == ':' ? "%s needs a value\nTry 'ibtriage %s --help'."
                             : "%s is not an option here\nTry 'ibtriage %s --help'.",
                 word, request->command->name);
        return false;
    }
    const char *value = optarg;
    /* getopt takes an optional value only after "=", but people write "--color never" too. */
    if (option->apply == set_color && !value && optind < argc &&
        !set_color(request, option, argv[optind]))
        value = argv[optind++];
    const char *expected = option->apply(request, option, value);
    if (expected)
        complain("--%s: '%s' is not valid; expected %s", option->name, value, expected);
    return !expected;
}

bool options_parse(struct request *request, int argc, char **argv)
{
    struct option longs[COUNT_OF(options) + 1] = {{0}};
    struct strbuf letters = {0};
    list_for_getopt(request->command, longs, &letters);
    request->analysis = analysis_options_usual();
    request->reading.limits = limits_usual();
    bool is_valid = true;
    for (int code;
         is_valid && (code = getopt_long(argc, argv, strbuf_text(&letters), longs, NULL)) != -1;)
        is_valid = apply_option(request, code, argc, argv);
    strbuf_release(&letters);
    request->operands = argv + optind;
    request->operand_count = (unsigned)(argc - optind);
    return is_valid;
}
