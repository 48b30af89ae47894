/* UFM's event.log in all its generations, alone or behind a syslog prefix:
 *
 *     2025-04-01 17:47:26.839 [seq] [type] WARNING Site [name] [Category] Link [path]: text
 */
#include "parsers/ufm/ufm.h"

enum { GROUP_TIME = 1, GROUP_ID, GROUP_TYPE, GROUP_SEVERITY, GROUP_PATH, GROUP_DEVICE, GROUP_TEXT };
enum { CONTINUED_TEXT_MAX = 4096 };

/* "hh:mm:ss.mmm [seq] [type] " */
static const char opening[] = "\\[(?<=.{21})\\d+\\] \\[\\d{1,5}\\](*COMMIT).*?\\]:";
/* Descriptions hold brackets, so the path ends at the first "]" that fits. */
static const char record[] =
    "(\\d{4}-\\d\\d-\\d\\d "
    "\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,6})?)\\s+\\[(\\d+)\\]\\s+\\[(\\d+)\\]\\s+(\\w+)\\s+"
    "(?:Site\\s+\\[[^]]*\\]\\s+)?\\[[^]]*\\]\\s+\\w+\\s+\\[(.*?)\\](?:\\s+\\[dev_id:\\s*([^]]*)\\])"
    "?:(?:\\s|$)(.*)";

/* A record waits here for the lines that continue it. */
struct state {
    struct event event;
    struct strbuf fields; /* severity, path, device and text in a row; empty if no record waits */
    size_t ends[3];
};

static void flush(struct section *section)
{
    struct state *state = section->state;
    struct span all = strbuf_span(&state->fields);
    if (span_is_empty(all))
        return;
    struct ufm_record fields = {.name = span_of(""),
                                .severity = {all.start, all.start + state->ends[0]},
                                .path = {all.start + state->ends[0], all.start + state->ends[1]},
                                .object = {all.start + state->ends[1], all.start + state->ends[2]},
                                .description = {all.start + state->ends[2], all.end}};
    ufm_record_add(section, state->event, &fields);
    strbuf_truncate(&state->fields, 0);
}

/* The receiving daemon's own clock stands beside the record's. With a zone, it reveals UFM's. */
static void read_syslog_header(struct section *section, struct span header, struct event *event)
{
    struct timestamp received = {.basis = TIME_WITHOUT_ZONE};
    int64_t zones;
    if (span_take(&header, "<") && take_through(&header, ">"))
        span_take(&header, "1 ");
    if (!timestamp_take_iso(&header, &received) &&
        !take_syslog_time(&header, time_to_calendar(event->time).year, &received.utc))
        return;
    if (!time_is_whole_zones(received.utc - event->time, MINUTE, &zones))
        return;
    if (received.basis == TIME_WITH_ZONE) {
        event->time += zones;
        event->offset = (int32_t)-zones;
        event->has_zone = true;
    } else {
        section_event_log(section)->header_skew = zones;
    }
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct pattern *found = pattern_find(record, line);
    struct timestamp stamp;
    if (!found && !(state->fields.length && timestamp_take_iso(&line, &stamp)))
        return LINE_FOREIGN;
    flush(section);
    if (!found)
        return LINE_BROKEN;
    struct span time = pattern_group(found, GROUP_TIME);
    struct span header = {line.start, time.start};
    uint64_t type;
    state->event = (struct event){.origin.line = section->line.number, .has_id = true};
    if (!timestamp_take_iso(&time, &stamp) ||
        !span_to_decimal(pattern_group(found, GROUP_ID), INT64_MAX, &state->event.id) ||
        !span_to_decimal(pattern_group(found, GROUP_TYPE), UINT16_MAX, &type))
        return LINE_BROKEN;
    state->event.time = stamp.utc;
    state->event.type = (uint16_t)type;
    for (unsigned i = 0; i < COUNT_OF(state->ends); i++) {
        strbuf_add_span(&state->fields, pattern_group(found, GROUP_SEVERITY + i));
        state->ends[i] = state->fields.length;
    }
    strbuf_add_span(&state->fields, pattern_group(found, GROUP_TEXT));
    section_event_log(section)->is_whole_file = true;
    /* In a syslog, the next line is another program's and continues nothing. */
    if (!span_is_empty(header)) {
        read_syslog_header(section, header, &state->event);
        flush(section);
    }
    return LINE_READ;
}

static void read_other_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    if (state->fields.length && state->fields.length < CONTINUED_TEXT_MAX) {
        strbuf_add_char(&state->fields, ' ');
        strbuf_add_span(&state->fields, line);
    }
}

static void finish(struct section *section)
{
    flush(section);
    strbuf_release(&((struct state *)section->state)->fields);
}

const struct format format_ufm_log = {
    .traits.name = "ufm-event-log",
    .state_size = sizeof(struct state),
    .phrase = "] [",
    .opening = opening,
    .read_line = read_line,
    .is_log = true,
    .read_other_line = read_other_line,
    .finish = finish,
};
