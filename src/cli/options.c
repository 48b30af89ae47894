#include "src/cli/options.h"

#include <getopt.h>

#include "src/base/printable.h"
#include "src/cli/option_values.h"

#define FIELD(name) offsetof(struct request, name)

enum {
    FOR_PAIRS = FOR_DIFF | FOR_PACK,
    FOR_REPORTS = FOR_PAIRS | FOR_SHOW,
    FOR_TIMELINES = FOR_PAIRS | FOR_EVENTS,
    FOR_VERDICTS = FOR_REPORTS | FOR_CHECK,
    FOR_ALL = 0xffff,
    FOR_EVENT_READERS = FOR_REPORTS | FOR_EVENTS | FOR_EXPLAIN,
    FIRST_LONG_CODE = 256
};

static const struct option_info options[] = {
    {"format", 0, "FORMAT", FOR_ALL,
     "the format to write; by default, the one that -o's file ending names", set_text,
     FIELD(format_name)},
    {"output", 'o', "FILE", FOR_ALL,
     "write to FILE, which is replaced only once the output is complete", set_text,
     FIELD(output_path)},
    {"verbose", 'v', NULL, FOR_ALL, "leave nothing out", set_switch, FIELD(report.verbose)},
    {"color", 0, "[WHEN]", FOR_ALL, "auto (on a terminal, unless NO_COLOR is set), always or never",
     set_color, 0},
    {"title", 0, "TEXT", FOR_REPORTS | FOR_HISTORY, "the heading of a Markdown or HTML report",
     set_printable, FIELD(report.title)},
    {"case", 0, "TEXT", FOR_REPORTS, "a case number to add to that heading", set_printable,
     FIELD(report.case_name)},
    {"anonymize", 0, NULL, FOR_REPORTS | FOR_EXPORT,
     "replace GUIDs, names, serials and paths with pseudonyms", set_switch, FIELD(anonymize)},
    {"key-file", 0, "FILE", FOR_REPORTS | FOR_EXPORT,
     "keep the pseudonyms stable with the key in FILE, which is made if need be", set_text,
     FIELD(key_path)},
    {"volatile", 0, NULL, FOR_EXPORT, "also write the time, LIDs, uptimes and counters", set_switch,
     FIELD(wants_volatile_facts)},
    {"update", 0, NULL, FOR_CHECK, "rewrite the expectations, and show what changed", set_switch,
     FIELD(wants_update)},
    {"policy", 0, "FILE", FOR_VERDICTS | FOR_EXPORT | FOR_EXPLAIN | FOR_EVENTS,
     "waivers, severities, rates, thresholds, hosts and racks; see ibtriage-policy(5)", set_text,
     FIELD(policy_path)},
    {"today", 0, "DATE", FOR_VERDICTS, "let waivers expire as on DATE, and not by the clock",
     set_time, FIELD(today)},
    {"plan", 0, "FILE", FOR_SHOW, "hold the capture against the cabling in a CSV or .topo file",
     set_text, FIELD(plan_path)},
    {"fail-on", 0, "SEVERITY", FOR_VERDICTS,
     "exit with 1 from info, warning (the default) or critical", set_fail_on, 0},
    {"require", 0, "LIST", FOR_VERDICTS, "be inconclusive without these: state,counters,events",
     set_require, 0},
    {"diffcheck", 0, "LIST", FOR_DIFF, "compare only these: port,state,lid,nodedesc,width,speed",
     set_diffcheck, 0},
    {"before-time", 0, "TIME", FOR_PAIRS, "when BEFORE was taken, as in '2026-12-11 16:00'",
     set_time, FIELD(times[BEFORE])},
    {"after-time", 0, "TIME", FOR_PAIRS, "when AFTER was taken", set_time, FIELD(times[AFTER])},
    {"before-run", 0, "N", FOR_PAIRS, "take run N of BEFORE, where it holds several", set_run,
     BEFORE},
    {"after-run", 0, "N", FOR_PAIRS, "take run N of AFTER", set_run, AFTER},
    {"run", 0, "N", FOR_SHOW | FOR_EXPLAIN | FOR_EXPORT,
     "take run N, where the capture holds several", set_run, 0},
    {"events", 0, "FILE", FOR_EVENT_READERS, "also read this export of UFM or OpenSM; repeatable",
     add_text, FIELD(event_files)},
    {"timezone", 0, "ZONE", FOR_ALL,
     "the zone of times that state none; SOURCE=ZONE sets it for one source", add_zone, 0},
    {"date-order", 0, "ORDER", FOR_ALL, "dmy or mdy, for a CSV whose dates leave that open",
     set_date_order, 0},
    {"mark", 0, "TIME=TEXT", FOR_TIMELINES, "put a moment on the timeline; repeatable", add_mark,
     0},
    {"jobs", 0, "FILE", FOR_TIMELINES,
     "name the jobs that were running, from the output of sacct -P", set_text, FIELD(jobs_path)},
    {"raw", 0, NULL, FOR_EVENTS, "list single events in place of interruptions", set_switch,
     FIELD(report.raw)},
    {"since", 0, "TIME", FOR_EVENTS, "only events from TIME on", set_time, FIELD(since)},
    {"until", 0, "TIME", FOR_EVENTS, "only events up to TIME", set_time, FIELD(until)},
    {"list", 0, NULL, FOR_SHOW, "list the nodes", set_switch, FIELD(listing.nodes)},
    {"ports", 0, NULL, FOR_SHOW, "list the ports, with their physical and logical states",
     set_switch, FIELD(listing.ports)},
    {"down", 0, NULL, FOR_SHOW, "list the ports that are down", set_switch, FIELD(listing.down)},
    {"filterdownports", 0, "CAPTURE", FOR_SHOW, "leave out ports that were down in CAPTURE too",
     set_text, FIELD(filter_capture)},
    {"grouping", 0, NULL, FOR_SHOW, "list the switches by chassis", set_switch,
     FIELD(listing.grouping)},
    {"switches-only", 0, NULL, FOR_SHOW, "list only switches", set_switch,
     FIELD(listing.switches_only)},
    {"cas-only", 0, NULL, FOR_SHOW, "list only adapters", set_switch, FIELD(listing.adapters_only)},
    {"routers-only", 0, NULL, FOR_SHOW, "list only routers", set_switch,
     FIELD(listing.routers_only)},
    {"hops", 0, "N", FOR_SHOW, "with --guid, also list the nodes within N hops", set_hops, 0},
    {"guid", 0, "GUID", FOR_EVENTS | FOR_SHOW, "only this switch or adapter", set_guid, 0},
    {"node", 0, "PATTERN", FOR_EVENTS, "only nodes whose name matches this regular expression",
     set_node, 0},
    {"type", 0, "LIST", FOR_EVENTS, "only these of UFM's type numbers, as in 328,329", add_types,
     0},
    {"severity", 0, "LEVEL", FOR_EVENTS, "only from info, warning, minor or critical upward",
     set_severity, 0},
    {"node-name-map", 0, "FILE", FOR_ALL, "name nodes from FILE, as infiniband-diags does",
     set_text, FIELD(name_map_path)},
    {"max-depth", 0, "N", FOR_ALL, "limit on nested archives and compression", set_limit,
     LIMIT_DEPTH},
    {"max-members", 0, "N", FOR_ALL, "limit on the files in a capture", set_limit, LIMIT_MEMBERS},
    {"max-bytes", 0, "SIZE", FOR_ALL, "limit on a capture's expanded size", set_limit, LIMIT_BYTES},
    {"max-line", 0, "SIZE", FOR_ALL, "limit on the length of a line", set_limit, LIMIT_LINE},
    {"max-nodes", 0, "N", FOR_ALL, "limit on the nodes of all scans in a capture", set_limit,
     LIMIT_NODES},
    {"max-events", 0, "N", FOR_ALL, "limit on the events in a capture", set_limit, LIMIT_EVENTS},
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
static const char *spell_command_line(struct request *request, int argc, char **argv)
{
    struct strbuf text = {0};
    strbuf_add(&text, "ibtriage");
    for (int i = 0; i < argc; i++) {
        bool names_output = strncmp(argv[i], "-o", 2) == 0 || strncmp(argv[i], "--output", 8) == 0;
        if (!names_output)
            strbuf_format(&text, strchr(argv[i], ' ') ? " '%s'" : " %s",
                          printable_copy(&request->arena, span_of(argv[i])));
        i += strcmp(argv[i], "-o") == 0 || strcmp(argv[i], "--output") == 0;
    }
    return strbuf_finish(&text, &request->arena);
}

bool options_parse(struct request *request, int argc, char **argv)
{
    struct option longs[COUNT_OF(options) + 1] = {{0}};
    struct strbuf letters = {0};
    list_for_getopt(request->command, longs, &letters);
    request->report.command_line = spell_command_line(request, argc, argv);
    request->analysis = analysis_options_usual();
    request->reading.limits = limits_usual();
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
    request->analysis.workload = &request->workload;
    request->filter.since = request->since.utc;
    request->filter.until = request->until.utc;
    request->filter.guid = request->guid;
    strbuf_release(&letters);
    request->operands = argv + optind;
    request->operand_count = (unsigned)(argc - optind);
    return is_valid;
}
