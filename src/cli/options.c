/* The one table of options, which the parser and --help both read. */
#include "src/base/printable.h"
#include "src/cli/commands.h"
#include "src/wording/phrases.h"

static void *field_of(const struct given_option *given)
{
    return (char *)given->request + given->option->detail;
}

static const char *set_switch(const struct given_option *given)
{
    *(bool *)field_of(given) = true;
    return NULL;
}

static const char *set_text(const struct given_option *given)
{
    *(const char **)field_of(given) = given->value;
    return *given->value ? NULL : "something that is not empty";
}

static const char *set_printable(const struct given_option *given)
{
    const char *text = printable_name(&given->request->arena, span_of(given->value));
    return set_text(&(struct given_option){given->request, given->option, text});
}

/* The place of the word among `names`, or that of the NULL that ends them. */
static unsigned find_word(const char *const *names, struct span word)
{
    unsigned index = 0;
    while (names[index] && !span_equals(word, names[index]))
        index++;
    return index;
}

static const char *set_color(const struct given_option *given)
{
    static const char *const names[] = {"auto", "always", "never", NULL};
    given->request->color = find_word(names, span_of(given->value ? given->value : "always"));
    return names[given->request->color] ? NULL : "auto, always or never";
}

static const char *set_fail_on(const struct given_option *given)
{
    bool is_valid = severity_from_name(span_of(given->value), &given->request->analysis.fail_on);
    return is_valid ? NULL : "info, warning or critical";
}

static const char *add_flags(const struct given_option *given, const char *const *names,
                             unsigned *flags)
{
    struct arena *arena = &given->request->arena;
    struct span rest = span_of(given->value);
    do {
        unsigned index = find_word(names, span_take_field(&rest, ','));
        if (!names[index])
            return arena_format(arena, "some of: %s", phrase_flags(arena, names, UINT32_MAX));
        *flags |= 1U << index;
    } while (!span_is_empty(rest));
    return NULL;
}

static const char *set_require(const struct given_option *given)
{
    return add_flags(given, evidence_kind_names, &given->request->analysis.required);
}

static const char *set_diffcheck(const struct given_option *given)
{
    if (given->request->analysis.checks == CHECK_ALL)
        given->request->analysis.checks = 0;
    return add_flags(given, check_names, &given->request->analysis.checks);
}

static const char *add_event_file(const struct given_option *given)
{
    *ARRAY_PUSH(given->request->event_files) = given->value;
    return *given->value ? NULL : "something that is not empty";
}

static bool read_time(const struct request *request, struct span text, struct timestamp *time)
{
    if (!timestamp_take_iso(&text, time) || !span_is_empty(span_trim(text)))
        return false;
    zone_apply(zone_for_source(&request->zones, NULL), time);
    time->basis = TIME_FROM_OPTION;
    return true;
}

static const char *set_time(const struct given_option *given)
{
    return read_time(given->request, span_of(given->value), field_of(given))
               ? NULL
               : "a time such as '2026-12-14 06:40' or 2026-12-14T07:40:00+01:00";
}

static const char *add_mark(const struct given_option *given)
{
    struct span text = span_of(given->value);
    struct timestamp time;
    if (!read_time(given->request, span_take_field(&text, '='), &time) || span_is_empty(text))
        return "TIME=TEXT, as in '2026-12-14 02:30=benchmark restarted'";
    *ARRAY_PUSH(given->request->workload.marks) =
        (struct mark){time.utc, printable_name(&given->request->arena, text)};
    return NULL;
}

static const char *add_zone(const struct given_option *given)
{
    struct arena *arena = &given->request->arena;
    const char *value = given->value;
    const char *equals = strrchr(value, '=');
    struct zone_rule rule = {equals ? arena_text(arena, value, (size_t)(equals - value)) : NULL,
                             zone_load(arena, equals ? equals + 1 : value)};
    *ARRAY_PUSH(given->request->zones) = rule;
    return rule.zone ? NULL
                     : "a zone such as Europe/Berlin, or an offset such as +05:30, with or without "
                       "SOURCE= before it";
}

static const char *set_date_order(const struct given_option *given)
{
    bool is_day_first = strcmp(given->value, "dmy") == 0;
    given->request->reading.date_order = is_day_first ? DATE_DAY_FIRST : DATE_MONTH_FIRST;
    return is_day_first || strcmp(given->value, "mdy") == 0 ? NULL : "dmy or mdy";
}

static const char *set_guid(const struct given_option *given)
{
    bool is_hex = span_to_hex(span_of(given->value), &given->request->filter.guid);
    return is_hex && given->request->filter.guid ? NULL : "a GUID such as 0x0002c90300bb0100";
}

static const char *set_node(const struct given_option *given)
{
    const char *error = NULL;
    pattern_destroy(given->request->filter.node);
    given->request->filter.node = pattern_compile(given->value, &given->request->arena, &error);
    return error ? arena_format(&given->request->arena, "a regular expression (%s)", error) : NULL;
}

static const char *set_hosts(const struct given_option *given)
{
    struct request *request = given->request;
    const char *list = printable_name(&request->arena, span_of(given->value));
    return request_set_hosts(request, list) ? NULL : "a hostlist such as gpu[001-004,007],login1";
}

static const char *add_types(const struct given_option *given)
{
    struct span rest = span_of(given->value);
    do {
        uint64_t type;
        if (!span_to_decimal(span_take_field(&rest, ','), UINT16_MAX, &type))
            return "UFM's type numbers, such as 328,329";
        *ARRAY_PUSH(given->request->filter.types) = (uint32_t)type;
    } while (!span_is_empty(rest));
    return NULL;
}

static const char *set_severity(const struct given_option *given)
{
    enum event_severity *least = &given->request->filter.least_severity;
    bool is_valid = event_severity_from_name(span_of(given->value), least);
    return is_valid ? NULL : "info, warning, minor or critical";
}

static const char *set_run(const struct given_option *given)
{
    uint64_t number;
    if (!span_to_decimal(span_of(given->value), UINT32_MAX, &number) || !number)
        return "the number of a run, as ibtriage show lists them";
    given->request->runs[given->option->detail] = (unsigned)number;
    return NULL;
}

static const char *set_hops(const struct given_option *given)
{
    uint64_t hops = 0;
    bool is_valid = span_to_decimal(span_of(given->value), ROUTE_HOPS_MAX, &hops);
    given->request->listing.hops = (unsigned)hops;
    return is_valid ? NULL : "a number from 0 to 64";
}

static const char *set_limit(const struct given_option *given)
{
    static const char *const units[] = {"", "K", "M", "G", "T"};
    struct span text = span_of(given->value);
    uint64_t number;
    /* Each level of nesting takes stack. */
    uint64_t most = given->option->detail == QUOTA_DEPTH ? 100 : UINT64_MAX / 2;
    bool has_number = span_take_decimal(&text, most, &number) && number > 0;
    for (unsigned i = 0; has_number && i < COUNT_OF(units); i++) {
        if (span_equals_nocase(text, units[i]) && number <= most >> 10 * i) {
            given->request->reading.quotas.most[given->option->detail] = number << 10 * i;
            return NULL;
        }
    }
    return given->option->detail == QUOTA_DEPTH
               ? "a number from 1 to 100"
               : "a positive number, which may end in K, M, G or T";
}

#define FIELD(name) offsetof(struct request, name)

enum {
    FOR_PAIRS = FOR_DIFF | FOR_PACK,
    FOR_REPORTS = FOR_PAIRS | FOR_SHOW,
    FOR_TIMELINES = FOR_PAIRS | FOR_EVENTS | FOR_HISTORY,
    FOR_VERDICTS = FOR_REPORTS | FOR_CHECK | FOR_HISTORY,
    FOR_ALL = 0xffff,
    FOR_EVENT_READERS = FOR_REPORTS | FOR_HISTORY | FOR_EVENTS | FOR_EXPLAIN | FOR_PATH | FOR_QUERY
};

static const struct option_info options[] = {
    {"format", 0, "FORMAT", FOR_ALL & ~FOR_PACK,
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
    {"anonymize", 0, NULL, FOR_REPORTS | FOR_EXPORT | FOR_QUERY,
     "replace GUIDs, names, serials and paths with pseudonyms", set_switch, FIELD(anonymize)},
    {"key-file", 0, "FILE", FOR_REPORTS | FOR_EXPORT | FOR_QUERY,
     "keep the pseudonyms stable with the key in FILE, which is created if it is missing", set_text,
     FIELD(key_path)},
    {"volatile", 0, NULL, FOR_EXPORT, "also write the time, LIDs, uptimes and counters", set_switch,
     FIELD(wants_volatile_facts)},
    {"update", 0, NULL, FOR_CHECK, "rewrite the expectations, and show what changed", set_switch,
     FIELD(wants_update)},
    {"policy", 0, "FILE",
     FOR_VERDICTS | FOR_EXPORT | FOR_EXPLAIN | FOR_EVENTS | FOR_PATH | FOR_QUERY,
     "waivers, severities, rates, thresholds, hosts and racks; see ibtriage-policy(5)", set_text,
     FIELD(policy_path)},
    {"today", 0, "DATE", FOR_VERDICTS, "let waivers expire as on DATE, and not by the clock",
     set_time, FIELD(today)},
    {"plan", 0, "FILE", FOR_SHOW | FOR_DIFF | FOR_HISTORY | FOR_QUERY,
     "compare the capture with the cabling in a CSV or .topo file", set_text, FIELD(plan_path)},
    {"fail-on", 0, "SEVERITY", FOR_VERDICTS,
     "the lowest severity that gives exit status 1: info, warning (the default) or critical",
     set_fail_on, 0},
    {"require", 0, "LIST", FOR_VERDICTS,
     "evidence that a clean verdict needs: state,counters,events,speeds", set_require, 0},
    {"diffcheck", 0, "LIST", FOR_DIFF, "compare only these: port,state,lid,nodedesc,width,speed",
     set_diffcheck, 0},
    {"before-time", 0, "TIME", FOR_PAIRS, "when BEFORE was taken, as in '2026-12-11 16:00'",
     set_time, FIELD(times[BEFORE])},
    {"after-time", 0, "TIME", FOR_PAIRS, "when AFTER was taken", set_time, FIELD(times[AFTER])},
    {"before-run", 0, "N", FOR_PAIRS, "take run N of BEFORE, where it holds several", set_run,
     BEFORE},
    {"after-run", 0, "N", FOR_PAIRS, "take run N of AFTER", set_run, AFTER},
    {"run", 0, "N", FOR_SHOW | FOR_EXPLAIN | FOR_EXPORT | FOR_PATH | FOR_QUERY,
     "take run N, where the capture holds several", set_run, 0},
    {"events", 0, "FILE", FOR_EVENT_READERS, "also read this export of UFM or OpenSM; repeatable",
     add_event_file, 0},
    {"timezone", 0, "ZONE", FOR_ALL,
     "the zone of times that state none; SOURCE=ZONE sets it for one source", add_zone, 0},
    {"date-order", 0, "ORDER", FOR_ALL, "dmy or mdy, for a CSV whose dates can be read both ways",
     set_date_order, 0},
    {"mark", 0, "TIME=TEXT", FOR_TIMELINES, "put a moment on the timeline; repeatable", add_mark,
     0},
    {"hosts", 0, "HOSTLIST", FOR_DIFF | FOR_SHOW | FOR_EVENTS | FOR_HISTORY,
     "keep only what can affect these hosts, as in gpu[001-016]", set_hosts, 0},
    {"jobs", 0, "FILE", FOR_TIMELINES | FOR_EXPLAIN,
     "name the jobs that were running, from the output of sacct -P", set_text, FIELD(jobs_path)},
    {"raw", 0, NULL, FOR_EVENTS, "list single events in place of interruptions", set_switch,
     FIELD(report.raw)},
    {"since", 0, "TIME", FOR_EVENTS | FOR_SHOW, "only events from TIME on", set_time, FIELD(since)},
    {"until", 0, "TIME", FOR_EVENTS, "only events up to TIME", set_time, FIELD(until)},
    {"list", 0, NULL, FOR_SHOW, "list the nodes", set_switch, FIELD(listing.nodes)},
    {"ports", 0, NULL, FOR_SHOW, "list the ports, with their physical and logical states",
     set_switch, FIELD(listing.ports)},
    {"down", 0, NULL, FOR_SHOW, "list the ports that are down", set_switch, FIELD(listing.down)},
    {"errors", 0, NULL, FOR_SHOW, "rank the ports by their error counters, with congestion apart",
     set_switch, FIELD(listing.errors)},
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
     QUOTA_DEPTH},
    {"max-members", 0, "N", FOR_ALL, "limit on the files in a capture", set_limit, QUOTA_MEMBERS},
    {"max-bytes", 0, "SIZE", FOR_ALL, "limit on a capture's expanded size", set_limit, QUOTA_BYTES},
    {"max-line", 0, "SIZE", FOR_ALL, "limit on the length of a line", set_limit, QUOTA_LINE},
    {"max-nodes", 0, "N", FOR_ALL, "limit on the nodes of all scans in a capture", set_limit,
     QUOTA_NODES},
    {"max-events", 0, "N", FOR_ALL, "limit on the events in a capture", set_limit, QUOTA_EVENTS},
    {"max-readings", 0, "N", FOR_ALL, "limit on the counters, states and log lines in a capture",
     set_limit, QUOTA_READINGS},
    {"help", 'h', NULL, FOR_ALL, "print this help", set_switch, FIELD(wants_help)},
};

const struct option_info *option_at(size_t index)
{
    return index < COUNT_OF(options) ? &options[index] : NULL;
}

bool option_needs_zones(const struct option_info *option)
{
    return option->apply == set_time || option->apply == add_mark;
}
