/* Reads the records of version 1, which were arrays that held the numbers of enumerations. */
#include "src/store/pack_records.h"
#include <stdio.h>

/* Version 1 is frozen: nothing here may follow a change of the program's enumerations. */
#define TIME_BASES "none file without-zone with-zone option"
#define NODE_KINDS "unknown adapter switch router aggregation"
#define SPEEDS "unknown SDR DDR QDR QDR-or-FDR10 FDR10 FDR EDR HDR NDR XDR"
#define PRESENCES "unseen linked down no-peer silent-peer unknown-peer"
#define LOGICAL_STATES "unknown Down Initialize Armed Active"
#define PHYSICAL_STATES "unknown Sleep Polling Disabled Training LinkUp ErrorRecovery PhyTest"
#define SEVERITIES "info warning minor critical"
#define EVENT_KINDS                                                                                \
    "other link-down link-up port-gone port-found switch-down switch-up switch-rebooted symptom "  \
    "port-disabled sm-down sm-up sm-failover ufm-down ufm-up suppression fabric-interface-down "   \
    "out-of-band"
#define COUNTERS                                                                                   \
    "SymbolErrorCounter LinkErrorRecoveryCounter PortRcvErrors LocalLinkIntegrityErrors "          \
    "LinkDownedCounter PortXmitDiscards PortXmitWait"
#define READING_KINDS                                                                              \
    COUNTERS " counters-read ber cable-serial cable-part own-state manager tool-warning uptime "   \
             "firmware listed-name remark nodes-checked all-managers known-fault"

/* The fields of each record in their order. After a name, "=" and a list give what its numbers
 * stand for. "?" marks a flag that is 0 or 1, and "|" a list of flags that are bits. */
static const struct {
    const char *type, *fields;
} layouts[] = {
    {"side", "time,time_from=" TIME_BASES ",?has_unread_part"},
    {"source", "path,file_time,sha256,format"},
    {"scan",
     "format,|has_topology shows_state omits_unlinked omits_adapters ends_at_start_node "
     "names_ports_by_lid from_ibdiagnet has_bare_labels is_baseline,line,time,time_from=" TIME_BASES
     ",start_guid,partial"},
    {"node", "node_guid,port_guid,system_guid,name,alias,line,lid,lmc,device_id,kind=" NODE_KINDS
             ",ports,|is_described is_incomplete name_may_be_cut"},
    {"row",
     "node,guid,label,lid,port,lmc,peer_node,peer_guid,peer_label,peer_lid,peer_port,peer_lmc,peer_"
     "name,line,width,speed=" SPEEDS ",supported_width,supported_speed=" SPEEDS ",seen=" PRESENCES
     ",logical=" LOGICAL_STATES ",physical=" PHYSICAL_STATES ",?is_unanswered"},
    {"timeout", "line,?has_route,?asked_for_port,port"},
    {"reading", "kind=" READING_KINDS ",guid,?is_of_node_guid,port,lid,name,value,text,line"},
    {"event",
     "time,zone_offset,id,type,kind=" EVENT_KINDS ",severity=" SEVERITIES
     ",|has_id has_zone lacks_seconds is_alarm from_opensm "
     "guid_is_of_system,guid,port,peer_guid,peer_port,lid,name,label,text,line,?is_whole_file"},
    {"name", "guid,name,?is_switch"},
};

/* For a number past the list, false, which no field accepts as a name. */
static json_t *name_of_number(struct span names, const json_t *value)
{
    for (json_int_t number = 0; json_is_integer(value) && !span_is_empty(names); number++) {
        struct span name = span_take_word(&names);
        if (number == json_integer_value(value))
            return json_stringn(name.start, span_length(name));
    }
    return json_false();
}

static void set_field(json_t *object, struct span name, json_t *value)
{
    char key[32];
    snprintf(key, sizeof key, "%.*s", SPAN_ARGUMENTS(name));
    json_object_set_new(object, key, value);
}

static void convert_field(json_t *object, struct span layout, json_t *value)
{
    uint64_t bits = (uint64_t)json_integer_value(value);
    if (span_take(&layout, "|")) {
        for (; !span_is_empty(layout); bits >>= 1)
            set_field(object, span_take_word(&layout), json_boolean(bits & 1));
    } else if (span_take(&layout, "?")) {
        set_field(object, layout, json_boolean(bits));
    } else {
        struct span name = span_take_field(&layout, '=');
        set_field(object, name,
                  span_is_empty(layout) ? json_incref(value) : name_of_number(layout, value));
    }
}

/* Every value was a number, but a bit error rate, which was a text. */
static void convert_value(json_t *reading)
{
    const char *kind = json_string_value(json_object_get(reading, "kind"));
    const char *text = json_string_value(json_object_get(reading, "text"));
    const json_t *value = json_object_get(reading, "value");
    struct span name = span_of(kind ? kind : "");
    json_t *converted = NULL;
    if (span_equals(name, "ber")) {
        converted =
            json_pack("{s[i o?]}", "symbol_ber", 0, json_real(text ? strtod(text, NULL) : 0));
        json_object_set_new(reading, "kind", json_string("phy"));
    } else if (span_equals(name, "own-state")) {
        converted = name_of_number(span_of(PHYSICAL_STATES), value);
    } else if (span_equals(name, "tool-warning")) {
        converted = name_of_number(span_of("warning error"), value);
    } else if (span_equals(name, "manager")) {
        converted = json_integer_value(value) > 3
                        ? json_string("inactive")
                        : name_of_number(span_of("inactive discovering standby master"), value);
    } else if (span_equals(name, "counters-read")) {
        converted = json_array();
        uint64_t bits = (uint64_t)json_integer_value(value);
        for (struct span names = span_of(COUNTERS); !span_is_empty(names); bits >>= 1) {
            struct span counter = span_take_word(&names);
            if (bits & 1)
                json_array_append_new(converted, json_stringn(counter.start, span_length(counter)));
        }
    }
    if (converted)
        json_object_set_new(reading, "value", converted);
}

json_t *record_from_version_1(const json_t *line)
{
    const char *type = json_string_value(json_array_get(line, 0));
    json_t *object = must_have(json_object());
    size_t next = 1;
    for (size_t i = 0; type && i < COUNT_OF(layouts); i++) {
        for (struct span rest =
                 span_of(strcmp(type, layouts[i].type) == 0 ? layouts[i].fields : "");
             !span_is_empty(rest) && next < json_array_size(line);)
            convert_field(object, span_take_field(&rest, ','), json_array_get(line, next++));
    }
    if (json_integer_value(json_object_get(object, "peer_node")) < 0)
        json_object_del(object, "peer_node");
    if (json_object_get(object, "sha256") && json_object_get(object, "format"))
        json_object_set_new(object, "formats", json_pack("[O]", json_object_get(object, "format")));
    if (json_object_get(object, "value"))
        convert_value(object);
    /* A timeout ends in the hops of its route. */
    json_t *hops = next < json_array_size(line) ? json_array() : NULL;
    while (next < json_array_size(line))
        json_array_append(hops, json_array_get(line, next++));
    if (hops)
        json_object_set_new(object, "hops", hops);
    return object;
}
