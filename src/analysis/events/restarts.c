/* Switches that restarted for one reason: an upgrade, or an outage of several at once. */
#include "src/analysis/detectors.h"
#include "src/analysis/events/events.h"
#include "src/site/node_readings.h"

/* One or two switches with other firmware may have crashed into their spare image. */
enum { SWITCHES_IN_UPGRADE = 3 };

struct restart {
    int64_t time;
    struct port_ref port;                    /* port 0 of the switch */
    const struct interruption *interruption; /* NULL where only its uptime shows the restart */
    const struct placed_reading *uptime;
};
typedef ARRAY(struct restart) restart_array;

static bool is_switch_restart(const struct result *result, const struct finding *finding)
{
    return class_info(finding->class)->cause == CAUSE_REBOOTED &&
           finding->class != CLASS_SWITCH_FLAPPED && finding->port_count &&
           node_is_switch(result_node(result, finding->ports[0]));
}

static bool has_switch(const struct index_map *switches, struct port_ref port)
{
    return index_map_has(switches, port_ref_key(port));
}

static struct index_map switches_with_new_firmware(const struct result *result)
{
    struct index_map switches = {0};
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->class == CLASS_FIRMWARE_CHANGED &&
            node_is_switch(result_node(result, finding->ports[0])))
            index_map_claim(&switches, port_ref_key(finding->ports[0]), 0);
    }
    if (switches.count < SWITCHES_IN_UPGRADE)
        index_map_release(&switches);
    return switches;
}

/* The switch that came back from the interruption; `port` is NONE if that is no restart here. */
static struct port_ref restarted_switch(const struct result *result,
                                        const struct interruption *interruption)
{
    static const struct port_ref none = {0, NONE};
    if (!events_are_judged(result) || interruption->cause != INTERRUPTION_SWITCH ||
        interruption->outcome == OUTCOME_NEVER || !result_spans(result, interruption->start))
        return none;
    struct port_ref port = find_place(result, interruption->subject);
    if (port.port == NONE || port.side != AFTER)
        return none;
    const struct node *node = result_node(result, port);
    return uptime_is_known(result, node) && !uptime_shows_reboot(result, node)
               ? none
               : result_first_port(result, port);
}

/* Adds the restarts that no upgrade explains, and marks the findings of the switches that have no
 * other. */
static void sort_out_upgrades(struct result *result, restart_array *restarts)
{
    SCOPED(index_map) upgraded = switches_with_new_firmware(result);
    SCOPED(index_map) announced = {0};
    SCOPED(index_map) unexplained = {0};
    ARRAY_EACH (const struct interruption, interruption, result->timeline->interruptions) {
        struct port_ref port = restarted_switch(result, interruption);
        if (port.port != NONE && interruption->is_upgrade)
            index_map_claim(&announced, port_ref_key(port), 0);
    }
    ARRAY_EACH (const struct interruption, interruption, result->timeline->interruptions) {
        struct port_ref port = restarted_switch(result, interruption);
        if (port.port == NONE || interruption->is_upgrade)
            continue;
        /* New firmware accounts for one restart. */
        if (has_switch(&upgraded, port) && index_map_add(&announced, port_ref_key(port)))
            continue;
        index_map_claim(&unexplained, port_ref_key(port), 0);
        *ARRAY_PUSH(*restarts) = (struct restart){interruption->start, port, interruption, NULL};
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        bool is_restart = is_switch_restart(result, finding);
        if (!is_restart && finding->class != CLASS_FIRMWARE_CHANGED)
            continue;
        struct port_ref port = finding->ports[0];
        if (has_switch(&unexplained, port))
            continue;
        finding->is_of_upgrade = has_switch(&upgraded, port) || has_switch(&announced, port);
        if (finding->is_of_upgrade) {
            finding->severity = SEVERITY_INFO;
        } else if (finding->class == CLASS_SWITCH_REBOOTED && !finding->is_from_events &&
                   finding->facts.readings.now->taken) {
            const struct placed_reading *uptime = finding->facts.readings.now;
            *ARRAY_PUSH(*restarts) =
                (struct restart){uptime->taken - reading_duration(uptime), port, NULL, uptime};
        }
    }
}

static int compare_by_time(const void *left, const void *right)
{
    const struct restart *a = left;
    const struct restart *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->port.port, b->port.port);
}

static int compare_ports(const void *left, const void *right)
{
    return COMPARE(port_ref_key(*(const struct port_ref *)left),
                   port_ref_key(*(const struct port_ref *)right));
}

static void cite_restart(struct result *result, struct finding *finding,
                         const struct restart *restart)
{
    if (!restart->interruption) {
        finding_cite(result, finding, AFTER, restart->uptime->origin);
        return;
    }
    const struct event *event = timeline_event(result->timeline, restart->interruption->event);
    finding_cite_event(result, finding, event);
    if (!finding->is_from_events) {
        finding->is_from_events = true;
        finding->facts.events.first = event;
        finding->link_down = restart->interruption->link_down;
    }
    finding->facts.events.last = event;
}

/* Outages of the same switches are one finding, which counts them. */
static void report_outage(struct result *result, const struct restart *restarts, uint32_t count,
                          struct index_map *reported)
{
    AUTO_FREE ARRAY(struct port_ref) ports = {0};
    SCOPED(index_map) seen = {0};
    uint32_t chassis = result_thing(result, THING_CHASSIS, restarts[0].port);
    bool spans_boxes = false;
    uint64_t key = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct port_ref port = restarts[i].port;
        if (!index_map_add(&seen, port_ref_key(port)))
            continue;
        *ARRAY_PUSH(ports) = port;
        key += hash_mix(port_ref_key(port), 1);
        spans_boxes |= result_thing(result, THING_CHASSIS, port) != chassis;
    }
    if (spans_boxes) {
        uint32_t index = index_map_claim(reported, key, result->findings.count);
        ARRAY_SORT(ports, compare_ports);
        if (index == result->findings.count)
            finding_add(result, CLASS_OUTAGE, ports.items, ports.count);
        result->findings.items[index].amount++;
        for (uint32_t i = 0; i < count; i++)
            cite_restart(result, &result->findings.items[index], &restarts[i]);
    }
}

void judge_restarts(struct result *result)
{
    AUTO_FREE restart_array restarts = {0};
    SCOPED(index_map) reported = {0};
    sort_out_upgrades(result, &restarts);
    ARRAY_SORT(restarts, compare_by_time);
    for (uint32_t first = 0, end = 1; end <= restarts.count; end++) {
        if (end < restarts.count &&
            restarts.items[end].time - restarts.items[end - 1].time <= SAME_MOMENT)
            continue;
        report_outage(result, &restarts.items[first], end - first, &reported);
        first = end;
    }
}
