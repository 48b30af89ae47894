/* Parts the output of clush, pdsh and dshbak by host. */
#include "parsers/text_stream.h"
#include "src/base/hostlist.h"

enum { HOSTS_IN_SET_MAX = 100000 };

static const char rule[] = "^-{15,16}$";
/* A script's heading that names a command has the same shape. */
static const char heading[] = "^(?!(?:ib[a-z_2]+|sminfo|dmesg)$)([\\w.,\\[\\]-]+)(?: \\(\\d+\\))?$";

struct host_stream {
    struct section section;
    struct text_stream text;
    const char *prefix; /* with its colon and blank */
};

bool host_streams_know(const struct host_streams *hosts, struct span line)
{
    struct span name;
    return hosts->streams.count && prefix_take_hosts(&line, &name) &&
           index_map_has(&hosts->by_name, hash_span(name));
}

bool host_streams_want(const struct host_streams *hosts, struct span line)
{
    struct span name;
    return prefix_take_hosts(&line, &name) && (index_map_has(&hosts->by_name, hash_span(name)) ||
                                               text_stream_can_begin(span_trim(line)));
}

static struct host_stream *stream_of(struct host_streams *hosts, struct span name)
{
    struct section *own = hosts->own->section;
    uint32_t index = index_map_claim(&hosts->by_name, hash_span(name), hosts->streams.count);
    if (index < hosts->streams.count)
        return hosts->streams.items[index];
    struct host_stream *stream = allocate(1, sizeof *stream);
    uint64_t task;
    stream->section = section_inside(own);
    stream->section.prompt_host = section_text(own, name);
    stream->section.has_fixed_host = true;
    /* srun --label gives only the number of a task. */
    if (span_to_decimal(name, UINT32_MAX, &task))
        stream->section.prompt_host = arena_format(&own->capture->arena, "task%" PRIu64, task);
    stream->text.section = &stream->section;
    stream->prefix = arena_format(&own->capture->arena, "%.*s: ", SPAN_ARGUMENTS(name));
    own->observations->node_count += VIEW_COST_IN_NODES / 2;
    *ARRAY_PUSH(hosts->streams) = stream;
    return stream;
}

static bool read_heading(struct host_streams *hosts)
{
    struct section *section = hosts->own->section;
    const struct line *line = &section->line;
    const char *name = hosts->heading;
    hosts->heading = NULL;
    if (span_peek(line->text) == '-' && pattern_find(rule, line->text)) {
        hosts->rule_line = name ? 0 : line->number;
        if (name) {
            text_stream_end_command(hosts->own);
            section->prompt_host = name;
        }
        return true;
    }
    struct pattern *found = hosts->rule_line && hosts->rule_line + 1 == line->number
                                ? pattern_find(heading, line->text)
                                : NULL;
    hosts->heading = found ? section_text(section, pattern_group(found, 1)) : NULL;
    return found;
}

bool host_streams_read(struct host_streams *hosts, enum line_use *use)
{
    struct section *own = hosts->own->section;
    struct span rest = own->line.text;
    struct span name;
    /* A host's lines mostly come in runs. */
    if (!hosts->latest || !span_take(&rest, hosts->latest->prefix)) {
        if (!host_streams_want(hosts, rest) || !prefix_take_hosts(&rest, &name)) {
            *use = USE_UNDERSTOOD;
            return read_heading(hosts);
        }
        hosts->latest = stream_of(hosts, name);
    }
    struct host_stream *stream = hosts->latest;
    line_drop_prefix(&own->line, rest);
    stream->section.line = own->line;
    stream->text.use = USE_NONE;
    if (!span_is_empty(own->line.text) && !text_stream_continue(&stream->text))
        text_stream_place(&stream->text);
    if (own->line.number % 64 == 1)
        section_within_quotas(&stream->section);
    *use = stream->text.use;
    return true;
}

/* What is the same on several hosts is no port's own GUID. */
static void repeat_for_each_host(struct section *section, struct scan *scan)
{
    const char *set = NULL;
    AUTO_FREE text_array names = {0};
    for (uint32_t i = 0, count = scan->readings.count; i < count; i++) {
        struct reading reading = scan->readings.items[i];
        if (!reading.name || !strpbrk(reading.name, "[,") || !hostlist_is_valid(reading.name))
            continue;
        if (reading.name != set && !section->capture->refusal) {
            set = reading.name;
            names.count = 0;
            if (!hostlist_expand(&section->capture->arena, set, HOSTS_IN_SET_MAX, &names))
                capture_limit(section->capture, "%s:%u: only the first %u of these hosts are read",
                              section_path(section), reading.line, names.count);
        }
        section->observations->reading_count += names.count;
        if (!section_within_quotas(section))
            break;
        reading.guid = names.count > 1 ? 0 : reading.guid;
        for (uint32_t host = 0; host < names.count; host++) {
            reading.name = names.items[host];
            *(host ? ARRAY_PUSH(scan->readings) : &scan->readings.items[i]) = reading;
        }
    }
}

void host_streams_finish(struct host_streams *hosts, uint32_t first_scan)
{
    struct section *own = hosts->own->section;
    ARRAY_EACH (struct host_stream *, stream, hosts->streams) {
        text_stream_finish(&(*stream)->text);
        own->was_useful |= (*stream)->section.was_useful;
        if (!hosts->own->uselessness)
            hosts->own->uselessness = (*stream)->text.uselessness;
        free(*stream);
    }
    text_stream_finish(hosts->own);
    for (uint32_t i = first_scan; i < own->observations->scans.count; i++) {
        if (own->observations->scans.items[i]->format->is_port_view)
            repeat_for_each_host(own, own->observations->scans.items[i]);
    }
    free(hosts->streams.items);
    index_map_release(&hosts->by_name);
}
