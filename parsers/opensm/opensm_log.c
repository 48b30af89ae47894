/* opensm.log, upstream's and NVIDIA's. Its times are local, and have no year:
 *
 *     Mar 07 09:14:01 853151 [B617F1A0] 0x02 -> function: text
 *
 * In syslog it writes only its role, without thread or level:
 *
 *     Mar  7 09:14:01 mgmt01 OpenSM[500]: Entering MASTER state#012
 */
#include <arpa/inet.h>
#include <endian.h>
#include <stdio.h>

#include "parsers/host/host.h"
#include "parsers/tokens.h"

enum { LEVEL_ERROR = 0x01 };
/* OpenSM writes no longer message, and the patterns would take quadratic time on one. */
enum { MESSAGE_LENGTH_MAX = 4096 };
/* A sick subnet manager logs millions of errors. Past this many, they are only counted. */
enum { ERRORS_KEPT = 100000 };

static const char in_syslog[] = "^(.*[\\dCZ]) \\S+ (?i:opensm)(?:\\[\\d+\\])?: *(.*?)(?:#012)?$";
static const char reported_trap[] = "(?i)(?:integrity|overrun|watchdog).* from LID[: ](\\d+)";
/* "ERR 3113: MAD completed in error ...", and the places that such a line can name. */
static const char error[] = "\\bERR ([\\dA-FO]{4}|NUE\\d\\d)\\b:? ?(.*?)(?:,? TID:? ?0x\\w+)?$";
static const char at_route[] = "(?i)\\bpath ?[=:] ?(0(?:,\\d+){1,63})";
static const char at_guid[] = "(?i)\\b(?:GUID|port|node|switch)[: ]+0x([\\da-f]{12,16})\\b"
                              "(?:.*?\\bport(?: num(?:ber)?)?[: ]+(\\d+)\\b(?!x))?";
static const char at_lid[] = "(?i)\\b()()()d?LID[: ]+(\\d+)\\b(?!x)";

#define PORT_CHANGE(from)                                                                          \
    "Switch 0x(\\w+) (?=.* port (\\d+)(?: \\(\\S*\\))? changed state" from ")(.*) port \\d"
#define PORT_AND_NODE "GUID:0x(\\w+)() LID range .*? of node: ?(.*)"
#define URGENT_NOTICE "GUID 0x(\\w+)(?:, port (\\d+))?"
#define GID "()()()()GID:([0-9a-fA-F:]+)"
#define RECEIVED "()(?=(?:.* Port (\\d+))?)()from LID:(\\d+)"

enum role { ROLE_UNKNOWN, ROLE_MASTER, ROLE_OTHER };

/* Function names vary between builds, so messages are known by their text. In each pattern, the
 * groups are a GUID, a port number, a name, a LID and a GID; those that it lacks are empty. */
static const struct event_form {
    const char *phrase, *pattern;
    enum event_kind kind;
    enum event_meaning meaning;
    enum role role; /* that the writer has from this line on, where the line tells */
} messages[] = {
    {" to DOWN", PORT_CHANGE(" from (?!DOWN)"), EVENT_LINK_DOWN, MEANS_SUPPORT, ROLE_MASTER},
    {"from DOWN to ", PORT_CHANGE(""), EVENT_LINK_UP, MEANS_SUPPORT, ROLE_MASTER},
    {" to INIT", PORT_CHANGE(" from (?:ACTIVE|ARMED)"), EVENT_LINK_DOWN, MEANS_RETRAINED,
     ROLE_MASTER},
    {"Removed port with GUID", PORT_AND_NODE, EVENT_PORT_GONE, MEANS_SUPPORT, ROLE_MASTER},
    {"Discovered new port with GUID", PORT_AND_NODE, EVENT_PORT_FOUND, MEANS_SUPPORT, ROLE_MASTER},
    {"Received Generic Notice type:1 num:129", RECEIVED, EVENT_SYMPTOM, MEANS_ERRORS, ROLE_UNKNOWN},
    {"Received Generic Notice type:1 num:13", RECEIVED, EVENT_SYMPTOM, MEANS_DROPS, ROLE_UNKNOWN},
    {"Link integrity threshold", URGENT_NOTICE, EVENT_SYMPTOM, MEANS_ERRORS, ROLE_MASTER},
    {"Buffer Overrun Threshold", URGENT_NOTICE, EVENT_SYMPTOM, MEANS_DROPS, ROLE_MASTER},
    {"watchdog timer expired", URGENT_NOTICE, EVENT_SYMPTOM, MEANS_DROPS, ROLE_MASTER},
    {"Notice \"Link state change", URGENT_NOTICE, EVENT_SYMPTOM, MEANS_LINK_CHANGED, ROLE_MASTER},
    {"Reporting Urgent Notice", URGENT_NOTICE, EVENT_SYMPTOM, MEANS_SUPPORT, ROLE_MASTER},
    {"of service", GID, EVENT_SYMPTOM, MEANS_SUPPORT, ROLE_UNKNOWN},
    {"in service", GID, EVENT_SYMPTOM, MEANS_SUPPORT, ROLE_UNKNOWN},
    {"Reporting Generic Notice type:1", GID, EVENT_SYMPTOM, MEANS_SUPPORT, ROLE_MASTER},
    {"Received Generic Notice type:1", RECEIVED, EVENT_SYMPTOM, MEANS_SUPPORT, ROLE_UNKNOWN},
    {"Entering MASTER state", NULL, EVENT_SM_UP, MEANS_SUPPORT, ROLE_MASTER},
    {"Exiting SM", NULL, EVENT_SM_DOWN, MEANS_SUPPORT, ROLE_UNKNOWN},
    {"SM port is down", NULL, EVENT_SM_DOWN, MEANS_SUPPORT, ROLE_UNKNOWN},
    {"SM port is up", NULL, EVENT_SM_UP, MEANS_SUPPORT, ROLE_UNKNOWN},
    {"Entering STANDBY state", NULL, EVENT_OTHER, MEANS_MASTER_AT_WORK, ROLE_OTHER},
    {"Entering DISCOVERING state", NULL, EVENT_OTHER, MEANS_NOTHING, ROLE_OTHER},
    {"Entering NOTACTIVE state", NULL, EVENT_OTHER, MEANS_NOTHING, ROLE_OTHER},
    {"SUBNET UP", NULL, EVENT_OTHER, MEANS_MASTER_AT_WORK, ROLE_MASTER},
    {"Errors during initialization", NULL, EVENT_OTHER, MEANS_MASTER_AT_WORK, ROLE_MASTER},
    {"duplicated node GUID", NULL, EVENT_OTHER, MEANS_FAULT, ROLE_UNKNOWN},
};

/* Most lines are routine. Of those, only the first and the last are kept, to bound the log. */
struct state {
    enum role role;
    bool has_started, has_last, has_stopped;
    uint32_t trap; /* one more than the index of an event that lacks its sender's GUID */
    struct event last;
    struct strbuf last_text;
    const char *route; /* the last that a line without an error named */
    uint32_t route_line, error_count;
    struct index_map last_of_code; /* to the events */
};

static bool take_prefix(struct span *line, struct event *event)
{
    struct span rest = *line;
    int64_t time;
    uint64_t microseconds;
    uint64_t level;
    if (span_length(rest) < 4 || rest.start[3] != ' ' ||
        !take_syslog_time(&rest, STAND_IN_YEAR, &time) ||
        !span_take_decimal(&rest, 999999, &microseconds) || !span_take(&rest, "[") ||
        !take_through(&rest, "]") || !span_take_hex(&rest, &level) || !span_take(&rest, "->"))
        return false;
    *event = (struct event){.time = time + (int64_t)microseconds / 1000,
                            .severity = level == LEVEL_ERROR ? EVENT_WARNING : EVENT_INFO};
    *line = span_trim(rest);
    return true;
}

/* Returns what kind of time the line has; less than LOG_WITHOUT_YEAR if it is not OpenSM's. */
static enum log_clock take_header(struct span *line, struct event *event)
{
    if (span_starts_with(*line, "OpenSM $ ")) /* the prompt of its console */
        line->start += strlen("OpenSM $ ");
    if (take_prefix(line, event))
        return LOG_WITHOUT_YEAR;
    bool is_named = span_find(*line, " OpenSM") || span_find(*line, " opensm");
    struct pattern *found = is_named ? pattern_find(in_syslog, *line) : NULL;
    if (!found)
        return LOG_UNDATED;
    struct log_time time = log_time_find(pattern_group(found, 1));
    *line = pattern_group(found, 2);
    take_prefix(line, event); /* which a log that goes to the journal has too */
    *event =
        (struct event){.time = time.time, .offset = time.offset, .has_zone = time.clock == LOG_UTC};
    return time.clock;
}

/* A GID is written like an IPv6 address, and its lower half is the port GUID. */
static uint64_t guid_of_gid(struct span gid)
{
    char text[INET6_ADDRSTRLEN];
    uint64_t halves[2];
    snprintf(text, sizeof text, "%.*s", SPAN_ARGUMENTS(gid));
    return inet_pton(AF_INET6, text, halves) == 1 ? be64toh(halves[1]) : 0;
}

/* Only the master's stop is an outage, and only that ends when its port comes back. */
static void weigh_role(struct state *state, const struct event_form *message, struct event *event)
{
    state->role = message->role ? message->role : state->role;
    if (event->kind == EVENT_SM_DOWN && state->role == ROLE_UNKNOWN)
        event->meaning = MEANS_ROLE_UNKNOWN;
    bool is_of_standby = state->role == ROLE_OTHER && !state->has_stopped;
    if ((event->kind == EVENT_SM_DOWN || event->kind == EVENT_SM_UP) && is_of_standby)
        event->kind = EVENT_OTHER;
    if (event->kind == EVENT_SM_DOWN || event->kind == EVENT_SM_UP ||
        event->meaning == MEANS_MASTER_AT_WORK)
        state->has_stopped = event->kind == EVENT_SM_DOWN;
}

/* From the groups that the table of messages describes. */
static void read_place(struct section *section, const struct pattern *found, struct event *event)
{
    struct span guid = pattern_group(found, 1);
    struct span name = pattern_group(found, 3);
    struct span lid = pattern_group(found, 4);
    if (!span_take_hex(&guid, &event->guid[0]) && !span_is_empty(pattern_group(found, 5)))
        event->guid[0] = guid_of_gid(pattern_group(found, 5));
    event->number[0] = port_number_in(pattern_group(found, 2));
    take_lid(&lid, &event->lid);
    if (!span_is_empty(name))
        observations_learn_name(section->observations, event->guid[0], section_text(section, name),
                                event->number[0] || span_starts_with(name, "MF0;"));
}

static bool read_message(struct section *section, struct span line, struct event *event)
{
    struct span text = {line.start,
                        line.start + MIN(span_length(line), (size_t)MESSAGE_LENGTH_MAX)};
    for (const struct event_form *form = messages; form < messages + COUNT_OF(messages); form++) {
        struct pattern *found = NULL;
        if (!span_find(line, form->phrase) ||
            (form->pattern && !(found = pattern_find(form->pattern, text))))
            continue;
        event->kind = (uint8_t)form->kind;
        event->meaning = (uint8_t)form->meaning;
        weigh_role(section->state, form, event);
        if (found)
            read_place(section, found, event);
        return true;
    }
    return false;
}

static const char *find_route(struct section *section, struct span text)
{
    struct pattern *found = span_find(text, "ath") ? pattern_find(at_route, text) : NULL;
    char label[256];
    if (!found)
        return NULL;
    snprintf(label, sizeof label, "route %.*s", SPAN_ARGUMENTS(pattern_group(found, 1)));
    return section_text(section, span_of(label));
}

/* The route of a failed query stands on the line before its error, or on the line after. */
static void note_route(struct section *section, const char *route)
{
    struct state *state = section->state;
    uint32_t count = section->observations->events.count;
    struct event *last = count ? &section->observations->events.items[count - 1] : NULL;
    if (!route)
        return;
    if (last && last->error_code && !last->label && last->origin.source == section->source &&
        last->origin.line + 1 == section->line.number)
        last->label = route;
    state->route = route;
    state->route_line = section->line.number;
}

/* Whether the line is an error that needs an event of its own. If so, takes the transaction's id
 * off `text`. */
static bool read_error(struct section *section, struct span *text, struct event *event)
{
    struct state *state = section->state;
    struct pattern *found = span_find(*text, "ERR ") ? pattern_find(error, *text) : NULL;
    uint32_t code = found ? error_code_from_name(pattern_group(found, 1)) : 0;
    if (!code) {
        note_route(section, find_route(section, *text));
        return false;
    }
    uint32_t last = index_map_get(&state->last_of_code, code);
    if (state->error_count >= ERRORS_KEPT && last != NONE) {
        uint32_t *repeats = &section->observations->events.items[last].repeats;
        *repeats += *repeats < NONE;
        return false;
    }
    state->error_count++;
    index_map_set(&state->last_of_code, code, section->observations->events.count);
    text->end = pattern_group(found, 2).end;
    event->error_code = code;
    const struct message *row = message_in_line(*text).row;
    event->message = row && row->writer == BY_MANAGER ? row->name : "manager-error";
    event->label = find_route(section, *text);
    if (!event->label && state->route_line + 1 == section->line.number)
        event->label = state->route;
    if (!event->meaning &&
        ((found = pattern_find(at_guid, *text)) || (found = pattern_find(at_lid, *text))))
        read_place(section, found, event);
    return true;
}

/* A trap is logged when it is received, with a port, and at a higher level again when it is
 * reported, with a GUID. The first line counts. */
static void join_trap(struct section *section, struct span text, struct event *event)
{
    struct state *state = section->state;
    struct event *trap = state->trap ? &section->observations->events.items[state->trap - 1] : NULL;
    struct pattern *found = trap && event->guid[0] ? pattern_find(reported_trap, text) : NULL;
    uint64_t lid;
    if (found && span_to_decimal(pattern_group(found, 1), UINT16_MAX, &lid) && lid == trap->lid) {
        trap->guid[0] = event->guid[0];
        event->meaning = MEANS_SUPPORT;
        state->trap = 0;
    } else if (event->lid && (event->meaning == MEANS_ERRORS || event->meaning == MEANS_DROPS)) {
        state->trap = section->observations->events.count + 1;
    }
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct event event;
    enum log_clock clock = take_header(&line, &event);
    if (clock < LOG_WITHOUT_YEAR)
        return LINE_FOREIGN;

    event.from_opensm = true;
    event.origin.line = section->line.number;
    bool is_kept = read_message(section, line, &event);
    is_kept |= read_error(section, &line, &event);
    state->has_last = !is_kept && state->has_started;
    state->has_started = true;
    if (state->has_last) {
        state->last = event;
        strbuf_truncate(&state->last_text, 0);
        strbuf_add_span(&state->last_text, line);
        return LINE_READ;
    }
    join_trap(section, line, &event);
    event.text = section_text(section, line);
    section_add_event(section, &event);
    section_event_log(section)->lacks_year = clock == LOG_WITHOUT_YEAR;
    section_event_log(section)->is_whole_file = true;
    return LINE_READ;
}

static void finish(struct section *section)
{
    struct state *state = section->state;
    if (state->has_last) {
        state->last.text = section_text(section, strbuf_span(&state->last_text));
        section_add_event(section, &state->last);
    }
    strbuf_release(&state->last_text);
    index_map_release(&state->last_of_code);
}

static bool recognizes_line(struct span line)
{
    return take_header(&line, &(struct event){0}) >= LOG_WITHOUT_YEAR;
}

const struct format format_opensm_log = {
    .traits.name = "opensm-log",
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .is_log = true,
    .finish = finish,
};
