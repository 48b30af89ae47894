#include "src/store/fields.h"

#include "src/model/choice_names.h"
#include "src/model/observations.h"
#include "src/model/phy.h"

#define PLACE(member) .offset = offsetof(RECORD, member), .size = sizeof((RECORD *)0)->member
#define NUMBER(name, member, limit) name, FIELD_NUMBER, PLACE(member), .most = (limit)
#define SIGNED(name, member, limit) name, FIELD_SIGNED, PLACE(member), .most = (limit)
#define INDEX(name, member) name, FIELD_INDEX, PLACE(member), .most = NONE
#define TIME(name, member) name, FIELD_TIME, PLACE(member)
#define FLAG(name, member) name, FIELD_FLAG, PLACE(member)
#define GUID(name, member) name, FIELD_GUID, PLACE(member)
#define CHOICE(name, member, names) name, FIELD_CHOICE, PLACE(member), .choices = (names)
#define TEXT(name, member, class) name, FIELD_TEXT, PLACE(member), .privacy = (class)
/* A text cannot pass as derived: it becomes one without a privacy class, which a test finds. */
#define DERIVED_TYPE(value) _Generic(value, const char * : FIELD_TEXT, default : FIELD_DERIVED)
#define DERIVED(member) #member, DERIVED_TYPE(((RECORD *)0)->member), PLACE(member)
#define RECORD_TYPE(name, fields) name, {fields, COUNT_OF(fields)}, sizeof(RECORD)

#define RECORD struct source
static const struct field source_fields[] = {
    {TEXT("path", path, PRIVACY_NAME)},
    {TIME("file_time", modified)},
    {FLAG("holds_keys", holds_keys)},
    {DERIVED(formats)},
    {DERIVED(sha256)},
    {DERIVED(zone)},
    {DERIVED(zone_source)},
    {DERIVED(packed_in)},
    {DERIVED(is_unusable)},
    {DERIVED(copy)},
    {NUMBER("unread_count", unread_count, UINT32_MAX)},
    {DERIVED(unread)},
};
const struct record_type source_record = {RECORD_TYPE("source", source_fields)};
#undef RECORD

#define RECORD struct unread_line
static const struct field unread_fields[] = {
    {NUMBER("line", line, UINT32_MAX)},
    {TEXT("cause", cause, PRIVACY_OWN_WORDS)},
};
const struct record_type unread_record = {RECORD_TYPE("unread", unread_fields)};
#undef RECORD

#define RECORD struct format_traits
static const struct field format_fields[] = {
    {TEXT("family", name, PRIVACY_OWN_WORDS)},
    {FLAG("has_topology", has_topology)},
    {FLAG("shows_state", shows_state)},
    {FLAG("omits_unlinked", omits_unlinked)},
    {FLAG("omits_adapters", omits_adapters)},
    {FLAG("ends_at_start_node", ends_at_start_node)},
    {FLAG("names_ports_by_lid", names_ports_by_lid)},
    {FLAG("is_port_view", is_port_view)},
    {FLAG("yields_to_db_csv", yields_to_db_csv)},
    {FLAG("folds_planes", folds_planes)},
    {FLAG("is_baseline", is_baseline)},
};
const struct record_type format_record = {RECORD_TYPE("format", format_fields)};
#undef RECORD

#define RECORD struct scan
static const struct field scan_fields[] = {
    {TEXT("format", format_name, PRIVACY_OWN_WORDS)},
    {NUMBER("line", first_line, UINT32_MAX)},
    {TIME("time", time.utc)},
    {CHOICE("time_from", time.basis, names_of_time_bases)},
    {GUID("start_guid", start_guid)},
    {TEXT("partial", partial, PRIVACY_OWN_WORDS)},
    {FLAG("from_ibdiagnet", from_ibdiagnet)},
    {FLAG("has_bare_labels", has_bare_labels)},
    {DERIVED(format)},
    {DERIVED(source)},
    {DERIVED(nodes)},
    {DERIVED(rows)},
    {DERIVED(timeouts)},
    {DERIVED(readings)},
    {DERIVED(by_node_guid)},
    {DERIVED(by_port_guid)},
};
const struct record_type scan_record = {RECORD_TYPE("scan", scan_fields)};
#undef RECORD

#define RECORD struct scan_node
static const struct field node_fields[] = {
    {GUID("node_guid", node_guid)},
    {GUID("port_guid", port_guid)},
    {GUID("system_guid", system_guid)},
    {TEXT("name", name, PRIVACY_NAME)},
    {TEXT("alias", alias, PRIVACY_NAME)},
    {NUMBER("line", line, UINT32_MAX)},
    {NUMBER("lid", lid, UINT16_MAX)},
    {NUMBER("lmc", lmc, 7)},
    {NUMBER("device_id", device_id, UINT16_MAX)},
    {CHOICE("kind", kind, names_of_node_kinds)},
    {NUMBER("ports", port_count, PORT_NUMBER_MAX)},
    {FLAG("is_described", is_described)},
    {FLAG("is_incomplete", is_incomplete)},
    {FLAG("name_may_be_cut", name_may_be_cut)},
    {DERIVED(described_ports)},
    {DERIVED(name_hash)},
    {DERIVED(highest_port)},
    {DERIVED(is_open_ended)},
};
const struct record_type node_record = {RECORD_TYPE("node", node_fields)};
#undef RECORD

#define RECORD struct row
static const struct field row_fields[] = {
    {INDEX("node", local.node)},
    {GUID("guid", local.guid)},
    {TEXT("label", local.label, PRIVACY_LABEL)},
    {NUMBER("lid", local.lid, UINT16_MAX)},
    {NUMBER("port", local.number, PORT_NUMBER_MAX)},
    {NUMBER("lmc", local.lmc, 7)},
    {INDEX("peer_node", peer.node)},
    {GUID("peer_guid", peer.guid)},
    {TEXT("peer_label", peer.label, PRIVACY_LABEL)},
    {NUMBER("peer_lid", peer.lid, UINT16_MAX)},
    {NUMBER("peer_port", peer.number, PORT_NUMBER_MAX)},
    {NUMBER("peer_lmc", peer.lmc, 7)},
    {TEXT("peer_name", peer_name, PRIVACY_NAME)},
    {NUMBER("line", line, UINT32_MAX)},
    {NUMBER("width", rate.width, LANES_MAX)},
    {CHOICE("speed", rate.speed, names_of_speeds)},
    {NUMBER("supported_width", supported_rate.width, LANES_MAX)},
    {CHOICE("supported_speed", supported_rate.speed, names_of_speeds)},
    {CHOICE("seen", presence, names_of_presences)},
    {CHOICE("logical", logical, names_of_logical_states)},
    {CHOICE("physical", physical, names_of_physical_states)},
    {FLAG("is_unanswered", is_unanswered)},
};
const struct record_type row_record = {RECORD_TYPE("row", row_fields)};
#undef RECORD

#define RECORD struct timeout
static const struct field timeout_fields[] = {
    {NUMBER("line", line, UINT32_MAX)},
    {FLAG("has_route", has_route)},
    {FLAG("asked_for_port", asked_for_port)},
    {NUMBER("port", port, PORT_NUMBER_MAX)},
    {DERIVED(hops)},
    {DERIVED(hop_count)},
};
const struct record_type timeout_record = {RECORD_TYPE("timeout", timeout_fields)};
#undef RECORD

/* The table of readings says how each kind's value is stored and anonymised. */
#define RECORD struct reading
static const struct field reading_fields[] = {
    {GUID("guid", guid)},
    {FLAG("is_of_node_guid", is_of_node_guid)},
    {NUMBER("port", number, PORT_NUMBER_MAX)},
    {NUMBER("lid", lid, UINT16_MAX)},
    {TEXT("name", name, PRIVACY_NAME)},
    {TEXT("device", device, PRIVACY_LABEL)},
    {FLAG("is_of_switch", is_of_switch)},
    {TIME("time", time)},
    {CHOICE("clock", clock, names_of_log_clocks)},
    {NUMBER("bits", value.bits, EXTENDED_COUNTER_BITS)},
    {NUMBER("line", line, UINT32_MAX)},
    {DERIVED(kind)},
    {DERIVED(value.number)},
    {"text", FIELD_DERIVED, PLACE(value.text)},
};
const struct record_type reading_record = {RECORD_TYPE("reading", reading_fields)};
#undef RECORD

#define RECORD struct phy
static const struct field phy_fields[] = {
    {TEXT("serial", serial, PRIVACY_NAME)},
    {TEXT("part", part, PRIVACY_NAME)},
    {TEXT("label", label, PRIVACY_LABEL)},
    {CHOICE("physical", physical, names_of_physical_states)},
    {CHOICE("speed", speed, names_of_speeds)},
    {NUMBER("width", width, LANES_MAX)},
    {CHOICE("medium", medium, names_of_media)},
    {CHOICE("fec", fec, names_of_fec_modes)},
    {FLAG("has_retransmission", has_retransmission)},
    {FLAG("is_ethernet", is_ethernet)},
    {FLAG("is_of_query", is_of_query)},
    {FLAG("has_module_lanes", has_module_lanes)},
    {FLAG("is_of_first_port", is_of_first_port)},
    {DERIVED(values)},
    {DERIVED(line_offsets)},
};
const struct record_type phy_record = {RECORD_TYPE("phy", phy_fields)};
#undef RECORD

#define RECORD struct event_log
static const struct field log_fields[] = {
    {FLAG("is_whole_file", is_whole_file)},
    {NUMBER("announced", announced, INT64_MAX)},
    {DERIVED(source)},
    {DERIVED(first)},
    {DERIVED(count)},
    {DERIVED(lacks_year)},
    {DERIVED(header_skew)},
};
const struct record_type log_record = {RECORD_TYPE("log", log_fields)};
#undef RECORD

#define RECORD struct event
static const struct field event_fields[] = {
    {TIME("time", time)},
    {SIGNED("zone_offset", offset, DAY)},
    {NUMBER("id", id, INT64_MAX)},
    {NUMBER("type", type, UINT16_MAX)},
    {CHOICE("kind", kind, names_of_event_kinds)},
    {CHOICE("severity", severity, names_of_event_severities)},
    {CHOICE("meaning", meaning, names_of_event_meanings)},
    {CHOICE("part", part, names_of_part_kinds)},
    {NUMBER("part_number", part_number, UINT8_MAX)},
    {GUID("guid", guid[0])},
    {NUMBER("port", number[0], PORT_NUMBER_MAX)},
    {GUID("peer_guid", guid[1])},
    {NUMBER("peer_port", number[1], PORT_NUMBER_MAX)},
    {NUMBER("lid", lid, UINT16_MAX)},
    {TEXT("name", name, PRIVACY_NAME)},
    {TEXT("label", label, PRIVACY_LABEL)},
    {TEXT("text", text, PRIVACY_EVENT_TEXT)},
    {NUMBER("line", origin.line, UINT32_MAX)},
    {FLAG("has_id", has_id)},
    {FLAG("has_zone", has_zone)},
    {FLAG("lacks_seconds", lacks_seconds)},
    {FLAG("is_alarm", is_alarm)},
    {FLAG("from_opensm", from_opensm)},
    {NUMBER("error_code", error_code, UINT32_MAX)},
    {TEXT("message", message, PRIVACY_OWN_WORDS)},
    {NUMBER("repeats", repeats, UINT32_MAX)},
    {FLAG("guid_is_of_system", guid_is_of_system)},
    {DERIVED(origin.source)},
    {DERIVED(input)},
    {DERIVED(subnet)},
};
const struct record_type event_record = {RECORD_TYPE("event", event_fields)};
#undef RECORD

#define RECORD struct event_name
static const struct field name_fields[] = {
    {GUID("guid", guid)},
    {TEXT("name", name, PRIVACY_NAME)},
    {FLAG("is_switch", is_switch)},
};
const struct record_type name_record = {RECORD_TYPE("name", name_fields)};
#undef RECORD

#define RECORD struct packed_run
static const struct field run_fields[] = {
    {NUMBER("subnet", subnet, UINT16_MAX)},
    {TIME("time", time.utc)},
    {CHOICE("time_from", time.basis, names_of_time_bases)},
    {TIME("file_time", files_modified)},
    {DERIVED(capture)},
    {DERIVED(scans)},
};
const struct record_type run_record = {RECORD_TYPE("run", run_fields)};
#undef RECORD

#define RECORD struct packed_side
static const struct field side_fields[] = {
    {NUMBER("run", run, UINT32_MAX)},
    {TIME("time", time.utc)},
    {CHOICE("time_from", time.basis, names_of_time_bases)},
};
const struct record_type side_record = {RECORD_TYPE("side", side_fields)};
#undef RECORD

const struct record_type *record_type_at(size_t index)
{
    static const struct record_type *const types[] = {
        &source_record, &unread_record,  &format_record,  &scan_record, &node_record,
        &row_record,    &timeout_record, &reading_record, &log_record,  &event_record,
        &name_record,   &run_record,     &side_record,    &phy_record};
    return index < COUNT_OF(types) ? types[index] : NULL;
}

uint64_t field_get(const struct field *field, const void *record)
{
    const void *at = (const char *)record + field->offset;
    if (field->type == FIELD_SIGNED)
        return (uint64_t) * (const int32_t *)at;
    if (field->size == 1)
        return *(const uint8_t *)at;
    if (field->size == 2)
        return *(const uint16_t *)at;
    return field->size == 4 ? *(const uint32_t *)at : *(const uint64_t *)at;
}

void field_set(const struct field *field, void *record, uint64_t value)
{
    void *at = (char *)record + field->offset;
    if (field->size == 1)
        *(uint8_t *)at = (uint8_t)value;
    else if (field->size == 2)
        *(uint16_t *)at = (uint16_t)value;
    else if (field->size == 4)
        *(uint32_t *)at = (uint32_t)value;
    else
        *(uint64_t *)at = value;
}
