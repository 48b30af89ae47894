#include "src/store/pack_writer.h"

#include "src/report/writers/json_writer.h"
#include "src/store/pack_reader.h"

#define WIDE(number) ((json_int_t)(number))
#define FLAG(is_set, flag) ((is_set) ? (flag) : 0)

static void put(FILE *out, json_t *record)
{
    char *text = must_have(json_dumps(must_have(record), JSON_COMPACT | JSON_ENSURE_ASCII));
    fprintf(out, "%s\n", text);
    free(text);
    json_decref(record);
}

static void write_node(FILE *out, const struct scan_node *node)
{
    int flags = FLAG(node->is_described, NODE_IS_DESCRIBED) |
                FLAG(node->is_incomplete, NODE_IS_INCOMPLETE) |
                FLAG(node->name_may_be_cut, NODE_NAME_MAY_BE_CUT);
    put(out, json_pack("[s ooo s?s? I iiiiii]", "node", json_guid(node->node_guid),
                       json_guid(node->port_guid), json_guid(node->system_guid), node->name,
                       node->alias, WIDE(node->line), node->lid, node->lmc, node->device_id,
                       node->kind, node->port_count, flags));
}

static void write_row(FILE *out, const struct row *row)
{
    const struct row_end *a = &row->local;
    const struct row_end *b = &row->peer;
    put(out,
        json_pack("[s Ios?iii Ios?iii s?I iiii iiii]", "row", WIDE(a->node), json_guid(a->guid),
                  a->label, a->lid, a->number, a->lmc, b->node == NONE ? WIDE(-1) : WIDE(b->node),
                  json_guid(b->guid), b->label, b->lid, b->number, b->lmc,
                  b->node == NONE ? row->peer_name : NULL, WIDE(row->line), row->rate.width,
                  row->rate.speed, row->supported_rate.width, row->supported_rate.speed,
                  row->presence, row->logical, row->physical, (int)row->is_unanswered));
}

static void write_scan(FILE *out, const struct scan *scan)
{
    const struct format_traits *format = scan->format;
    int flags = FLAG(format->has_topology, SCAN_HAS_TOPOLOGY) |
                FLAG(format->shows_state, SCAN_SHOWS_STATE) |
                FLAG(format->is_baseline, SCAN_IS_BASELINE) |
                FLAG(format->omits_unlinked, SCAN_OMITS_UNLINKED) |
                FLAG(format->omits_adapters, SCAN_OMITS_ADAPTERS) |
                FLAG(format->ends_at_start_node, SCAN_ENDS_AT_VANTAGE) |
                FLAG(format->names_ports_by_lid, SCAN_NAMES_PORTS_BY_LID) |
                FLAG(scan->from_ibdiagnet, SCAN_FROM_IBDIAGNET) |
                FLAG(scan->has_bare_labels, SCAN_HAS_BARE_LABELS);
    put(out, json_pack("[ss iI Ii o s?]", "scan", scan->format_name, flags, WIDE(scan->first_line),
                       WIDE(scan->time.utc), (int)scan->time.basis, json_guid(scan->start_guid),
                       scan->gap));
    ARRAY_EACH (const struct scan_node, node, scan->nodes)
        write_node(out, node);
    ARRAY_EACH (const struct row, row, scan->rows)
        write_row(out, row);
    ARRAY_EACH (const struct timeout, timeout, scan->timeouts) {
        json_t *record =
            json_pack("[sIiii]", "timeout", WIDE(timeout->line), (int)timeout->has_route,
                      (int)timeout->asked_for_port, timeout->port);
        for (unsigned hop = 0; hop < timeout->hop_count; hop++)
            json_array_append_new(record, json_integer(timeout->hops[hop]));
        put(out, record);
    }
    ARRAY_EACH (const struct reading, reading, scan->readings)
        put(out, json_pack("[si oiii s? I s? I]", "reading", reading->kind,
                           json_guid(reading->guid), (int)reading->is_of_node_guid, reading->number,
                           reading->lid, reading->name, WIDE(reading->value.number & INT64_MAX),
                           reading->value.text, WIDE(reading->line)));
}

static void write_event(FILE *out, const struct event *event, bool is_from_whole_file)
{
    int flags = FLAG(event->has_id, EVENT_HAS_ID) | FLAG(event->has_zone, EVENT_HAS_ZONE) |
                FLAG(event->lacks_seconds, EVENT_LACKS_SECONDS) |
                FLAG(event->is_alarm, EVENT_IS_ALARM) |
                FLAG(event->from_opensm, EVENT_FROM_OPENSM) |
                FLAG(event->guid_is_of_system, EVENT_GUID_IS_OF_SYSTEM);
    put(out,
        json_pack("[s IiI iiii oioi i s?s?s Ii]", "event", WIDE(event->time), (int)event->offset,
                  WIDE(event->id), event->type, event->kind, event->severity, flags,
                  json_guid(event->guid[0]), event->number[0], json_guid(event->guid[1]),
                  event->number[1], event->lid, event->name, event->label, event->text,
                  WIDE(event->origin.line), (int)is_from_whole_file));
}

static void write_side(FILE *out, const struct snapshot *snapshot, bool with_events)
{
    const struct capture *capture = &snapshot->input->capture;
    const struct observations *observations = &snapshot->input->observations;
    put(out, json_pack("[sIii]", "side", WIDE(snapshot->time.utc), (int)snapshot->time.basis,
                       (int)capture->has_unread_part));
    for (uint32_t index = 0; index < capture->sources.count; index++) {
        const struct source *source = &capture->sources.items[index];
        if (!snapshot_uses_source(snapshot, index))
            continue;
        put(out, json_pack("[ssIss]", "source", source->path, WIDE(source->modified),
                           source->sha256, source->formats.items[0]));
        ARRAY_EACH (struct scan *const, scan, snapshot->run->scans) {
            if ((*scan)->source == index)
                write_scan(out, *scan);
        }
        ARRAY_EACH (const struct event_log, log, observations->event_logs) {
            for (uint32_t i = 0; with_events && log->source == index && i < log->count; i++)
                write_event(out, &observations->events.items[log->first + i], log->is_whole_file);
        }
    }
    ARRAY_EACH (const struct event_name, named, observations->event_names)
        put(out, json_pack("[sosi]", "name", json_guid(named->guid), named->name,
                           (int)named->is_switch));
}

void model_write(FILE *out, const struct snapshot *snapshots, unsigned count)
{
    put(out, json_pack("[si]", PACK_MODEL_MAGIC, PACK_MODEL_VERSION));
    for (unsigned side = 0; side < count; side++)
        write_side(out, &snapshots[side],
                   side + 1 == count || snapshots[side].input != snapshots[side + 1].input);
    put(out, json_pack("[s]", "end"));
}
