#include "parsers/section.h"

#include "parsers/format.h"
#include "src/base/printable.h"
#include "src/capture/secrets.h"

/* A file can repeat one row for ever. */
static uint32_t cost_in_nodes(const struct scan *scan)
{
    return MAX(scan->nodes.count, (scan->rows.count + scan->timeouts.count) / ROWS_OF_A_NODE);
}

static void begin_scan(struct section *section)
{
    section->scan = allocate(1, sizeof *section->scan);
    section->scan->format = &section->format->traits;
    section->scan->source = section->source;
    section->scan->first_line = section->line.number;
}

static void record_format(struct section *section, const char *name)
{
    text_array *formats = &section->capture->sources.items[section->source].formats;
    section->was_useful = true;
    ARRAY_EACH (const char *, known, *formats) {
        if (*known == name)
            return;
    }
    *ARRAY_PUSH(*formats) = name;
}

static const char *with_line(struct section *section, const char *cause, uint32_t line)
{
    return arena_format(&section->capture->arena, "%s (line %u)", cause, line);
}

void section_mark_damaged(struct section *section, uint32_t line, const char *cause)
{
    section->scan->holes = MAX(section->scan->holes, 1U);
    if (!section->scan->partial)
        scan_mark_partial(section->scan, with_line(section, cause, line));
}

/* For a scan that has been added to the observations. */
static void complete_scan(struct section *section, struct scan *scan)
{
    const struct format *format = section->format;
    uint32_t gap_line = format->traits.has_topology ? scan_check_coverage(scan) : 0;
    if (gap_line)
        scan->partial = with_line(section, scan->partial, gap_line);
    zone_apply(section->capture->sources.items[section->source].zone, &scan->time);
    scan->format_name = scan->from_ibdiagnet && format->ibdiagnet_name ? format->ibdiagnet_name
                                                                       : format->traits.name;
    record_format(section, scan->format_name);
    section->observations->node_count +=
        format->traits.has_topology ? MAX(cost_in_nodes(scan), (uint32_t)SCAN_COST_IN_NODES)
                                    : VIEW_COST_IN_NODES;
}

static void end_scan(struct section *section)
{
    const struct format *format = section->format;
    struct scan *scan = section->scan;
    scan_array *scans = &section->observations->scans;
    if (format->finish)
        format->finish(section);
    if (section->has_output)
        record_format(section, format->traits.name);
    section->has_output = false;
    uint32_t first = scans->count;
    if (format->traits.has_topology ? !scan->nodes.count
                                    : format != &format_messages && !scan->readings.count)
        scan_destroy(scan);
    else if (format->is_bare_rows)
        joined_scans_split(scan, scans);
    else
        *ARRAY_PUSH(*scans) = scan;
    for (uint32_t i = first; i < scans->count; i++)
        complete_scan(section, scans->items[i]);
}

void section_open(struct section *section, const struct format *format)
{
    section_close(section);
    section->format = format;
    section->capture->sources.items[section->source].holds_keys |= format->holds_keys;
    section->state = allocate(1, format->state_size);
    section->is_in_record = false;
    begin_scan(section);
}

void section_close(struct section *section)
{
    if (section->format)
        end_scan(section);
    free(section->state);
    section->state = NULL;
    section->format = NULL;
    section->scan = NULL;
}

void section_abandon(struct section *section)
{
    if (section->format && section->format->finish)
        section->format->finish(section);
    scan_destroy(section->scan);
    section->format = NULL;
    section_close(section);
}

void section_start_over(struct section *section)
{
    end_scan(section);
    begin_scan(section);
}

void section_start_over_on_repeat(struct section *section, const struct row_end *port)
{
    const struct scan *scan = section->scan;
    if (!scan->rows.count || scan->rows.items[scan->rows.count - 1].local.guid == port->guid)
        return;
    uint32_t node = index_map_get(&scan->by_port_guid, port->guid);
    if (node != NONE && port->number && scan_describes_port(&scan->nodes.items[node], port->number))
        section_start_over(section);
}

/* For a message that reports will quote. A pack's come without a capture, and are blanked already.
 */
static const char *without_keys(struct section *section, const char *text)
{
    if (!section->capture || !(strstr(text, "key") || strstr(text, "Key") || strstr(text, "KEY")))
        return text;
    char *copy = arena_text(&section->capture->arena, text, strlen(text));
    secrets_blank_text(copy, strlen(copy));
    return copy;
}

void section_add_reading(struct section *section, struct reading reading)
{
    reading.line = reading.line ? reading.line : section->line.number;
    if (reading.kind == READING_HOST_MESSAGE || reading.kind == READING_TOOL_WARNING)
        reading.value.text = without_keys(section, reading.value.text);
    *ARRAY_PUSH(section->scan->readings) = reading;
    section->observations->reading_count += reading.kind == READING_PHY ? PHY_COST_IN_READINGS : 1;
}

void section_add_number(struct section *section, struct reading subject, enum reading_kind kind,
                        uint64_t value)
{
    subject.kind = (uint8_t)kind;
    subject.value.number = value;
    if (value)
        section_add_reading(section, subject);
}

void section_add_text(struct section *section, struct reading subject, enum reading_kind kind,
                      struct span text)
{
    subject.kind = (uint8_t)kind;
    subject.value.text = section_text(section, text);
    if (*subject.value.text)
        section_add_reading(section, subject);
}

void section_add_counter(struct section *section, struct reading counter, uint64_t value)
{
    struct scan *scan = section->scan;
    struct reading *last =
        scan->readings.count ? &scan->readings.items[scan->readings.count - 1] : NULL;
    if (counter.kind >= COUNTER_COUNT)
        return;
    if (value)
        section_add_number(section, counter, counter.kind, value);
    else if (last && last->kind == READING_COUNTED && last->guid == counter.guid &&
             last->lid == counter.lid && last->number == counter.number &&
             last->device == counter.device && last->name == counter.name)
        last->value.number |= 1U << counter.kind;
    else
        section_add_number(section, counter, READING_COUNTED, 1U << counter.kind);
}

struct event_log *section_event_log(struct section *section)
{
    struct observations *observations = section->observations;
    uint32_t count = observations->event_logs.count;
    if (!count || observations->event_logs.items[count - 1].source != section->source)
        *ARRAY_PUSH(observations->event_logs) =
            (struct event_log){.source = section->source, .first = observations->events.count};
    return &observations->event_logs.items[observations->event_logs.count - 1];
}

void section_add_event(struct section *section, const struct event *event)
{
    section_event_log(section)->count++;
    struct event *added = ARRAY_PUSH(section->observations->events);
    *added = *event;
    added->origin.source = section->source;
    added->text = without_keys(section, added->text);
    section->has_output = true;
}

void section_keep(struct section *section, struct span piece)
{
    if (section->capture->options.copies)
        strbuf_add_span(&section->observations->kept_of_line, piece);
}

const char *section_text(struct section *section, struct span raw)
{
    struct observations *observations = section->observations;
    uint32_t index =
        index_map_claim(&observations->text_by_hash, hash_span(raw), observations->texts.count);
    if (index == observations->texts.count)
        *ARRAY_PUSH(observations->texts) = printable_name(&section->capture->arena, raw);
    return observations->texts.items[index];
}

void section_name_node(struct section *section, uint32_t node, struct span name, bool is_own)
{
    scan_name_node(section->scan, &section->capture->arena, node, name, is_own);
}

const char *section_path(const struct section *section)
{
    return section->capture->sources.items[section->source].path;
}

bool section_within_quotas(struct section *section)
{
    const struct observations *observations = section->observations;
    struct capture *capture = section->capture;
    const char *path = section_path(section);
    return capture_within(capture, QUOTA_EVENTS, observations->events.count, path) &&
           capture_within(capture, QUOTA_READINGS,
                          MAX(observations->reading_count, observations->texts.count), path) &&
           capture_within(
               capture, QUOTA_NODES,
               observations->node_count + (section->scan ? cost_in_nodes(section->scan) : 0), path);
}
