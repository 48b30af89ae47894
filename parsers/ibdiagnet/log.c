/* ibdiagnet2.log, and what ibdiagnet prints. It has only the first five findings of a check.
 *
 *     -E- Link: leaf01/U1/P3<-->node03/U1/P1 - Unexpected actual link speed 5
 */
#include "parsers/tokens.h"

static const char opening[] = "^(?:-[EW]- \\S|-I- (?:Discovering|Fabric Discover|Stage +Warnings)|"
                              "Running (?:version|command): *\"?(?:IBDIAGNET|\\S*ibdiagnet))";
/* mlxlink, flint and their kin start their messages in the same way. */
static const char only_its_own[] =
    "(?i)ibdiag|Discover|finished with (?:errors|warnings)|<-->|/P\\d[\\d/]* - |/N[\\da-f]{16}|"
    "master subnet manager|lid=0x\\w+ (?:guid|dev)=";
/* A port's counters follow this line. The groups are its LID, GUID, number and name. */
static const char counted_port[] =
    "^lid=0x(\\w+)(?: guid=0x(\\w+))? dev=\\d+ (?:Port=(\\d+)|(\\S+))$";
static const char counter[] = "^(\\w+) *: (0x\\w+|\\d+)\\b";
static const char too_slow[] = "^Port (\\S+) lid=.* can not join";
static const char cannot_run[] = "^(?:Failed to (?:initialize|set port|open|bind)|IBDIAG: Failed "
                                 "to (?:set|bind)|A fatal error|Illegal argument|IBIS: )";
/* These only sum up, or tell of the run itself. */
static const char says_nothing[] =
    "(?i)Topology file is not|Suboptimal rate for group|threshold: 0C|finished with "
    "(?:errors|warnings)|skipp|will be (?:ignored|listed)|"
    "all other (?:errors|warnings)|^(?:errors|warnings) ?/|can be found in|deprecated|plugin";
static const char with_subject[] = "^(?:Link: )?([^\\s<]+/[^\\s<]+)(?: ?<--> ?\\S+)? - (.+)";
/* The groups are a node's GUID or else its name, and the port's number or label. */
static const char port_name[] = "^(?:S[\\da-f]{16}/N([\\da-f]{16})|(.+?)(?:/U1)?)"
                                "(?:/P(\\d+(?:/\\d+)*)|/B\\d+D.*|/N/A)?$";

struct state {
    struct reading counted; /* the port whose counters are being listed */
    bool is_ibdiagnet;
    bool has_ended; /* with its summary */
};

static void find_subject(struct section *section, struct span text, struct reading *reading)
{
    struct pattern *found = pattern_find(port_name, text);
    if (!found)
        return;
    struct span port = pattern_group(found, 3);
    struct span name = pattern_group(found, 2);
    struct span host = name;
    reading->is_of_switch = span_find(port, "/");
    if (reading->is_of_switch)
        reading->number = label_number_on_quantum2(port);
    else
        take_port_number(&port, &reading->number);
    if (span_to_hex(pattern_group(found, 1), &reading->guid)) {
        reading->is_of_node_guid = true;
    } else if (span_take_until(&name, '/', &host) && span_starts_with(name, "mlx")) {
        reading->name = section_text(section, host);
        reading->device = section_text(section, name);
    } else {
        reading->name = section_text(section, pattern_group(found, 2));
    }
}

static void read_finding(struct section *section, struct span line, bool is_error)
{
    struct reading reading = {.value.number = is_error ? TOOL_ERROR : TOOL_WARNING};
    struct pattern *found = pattern_find(with_subject, line);
    struct span subject = span_of("");
    if (found) {
        line = pattern_group(found, 2);
        subject = span_trim((struct span){pattern_group(found, 1).start, line.start - 2});
        find_subject(section, pattern_group(found, 1), &reading);
    } else if ((found = pattern_find(too_slow, line))) {
        subject = pattern_group(found, 1);
        line = span_of("too slow to join a multicast group");
        reading.value.number = TOOL_ERROR;
        find_subject(section, subject, &reading);
    }
    /* What stands before the first colon tells findings apart, so it must hold no measured value.
     */
    struct span detail = {span_find(line, " ("), line.end};
    SCOPED(strbuf) text = {0};
    strbuf_add_span(&text, detail.start ? (struct span){line.start, detail.start} : line);
    if (!span_is_empty(subject))
        strbuf_format(&text, ": %.*s", SPAN_ARGUMENTS(subject));
    if (detail.start)
        strbuf_format(&text, "%s%.*s", span_is_empty(subject) ? ":" : "", SPAN_ARGUMENTS(detail));
    section_add_text(section, reading, READING_TOOL_WARNING, strbuf_span(&text));
}

static bool read_counted_port(struct section *section, struct span line)
{
    struct reading *port = &((struct state *)section->state)->counted;
    struct pattern *found = pattern_find(counted_port, line);
    uint64_t lid;
    *port = (struct reading){0};
    if (!found || !span_to_hex(pattern_group(found, 1), &lid))
        return false;
    struct span number = pattern_group(found, 3);
    if (!take_port_number(&number, &port->number))
        find_subject(section, pattern_group(found, 4), port);
    span_to_hex(pattern_group(found, 2), &port->guid);
    port->lid = lid_from_number(lid);
    return true;
}

static enum line_verdict read_counter(struct section *section, struct span line)
{
    struct reading reading = ((const struct state *)section->state)->counted;
    struct pattern *found = reading.lid ? pattern_find(counter, line) : NULL;
    if (!found)
        return LINE_FOREIGN;
    reading.kind = (uint8_t)counter_from_name(pattern_group(found, 1));
    section_add_counter(section, reading,
                        strtoull(section_text(section, pattern_group(found, 2)), NULL, 0));
    return LINE_READ;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    if ((span_peek(line) == '-' || span_peek(line) == 'R') && pattern_find(only_its_own, line)) {
        state->is_ibdiagnet = true;
        state->has_ended &= span_starts_with(line, "-I- ") && !span_find(line, "Discovering");
    }
    state->has_ended |= span_starts_with(line, "-I- Stage ");
    if (span_take(&line, "Running timestamp:")) {
        ibdiagnet_read_time(line, &section->scan->time);
        return LINE_READ;
    }
    bool is_error = span_take(&line, "-E- ");
    if (!is_error && !span_take(&line, "-W- "))
        return span_starts_with(line, "-I- ") || span_starts_with(line, "Running ")
                   ? LINE_PASSED_OVER
                   : read_counter(section, line);
    if (state->has_ended)
        return LINE_PASSED_OVER;
    if (pattern_find(cannot_run, line))
        section_add_reading(section, (struct reading){.kind = READING_FAILED_COMMAND,
                                                      .value.number = COMMAND_IBDIAGNET});
    else if (!read_counted_port(section, line) && !pattern_find(says_nothing, line))
        read_finding(section, span_trim(line), is_error);
    return LINE_READ;
}

/* A log without a finding says that much. */
static void finish(struct section *section)
{
    const struct state *state = section->state;
    if (!state->is_ibdiagnet && !strstr(section_path(section), "ibdiagnet"))
        section->scan->readings.count = 0;
    else
        section_add_reading(
            section, (struct reading){.kind = READING_TOOL_RAN, .line = section->scan->first_line});
}

static bool recognizes_line(struct span line)
{
    return (span_peek(line) == '-' || span_peek(line) == 'R') && pattern_find(opening, line);
}

const struct format format_ibdiagnet_log = {
    .traits = {.name = "ibdiagnet-log",
               .names_ports_by_lid = true,
               .is_port_view = true,
               .yields_to_db_csv = true},
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .is_log = true,
    .finish = finish,
};
