/* Which findings of earlier steps still count. A lost, moved or slower link is found again at each
 * step. Any other fault is standing from its second capture on, and a diff would pass it. */
#include "src/analysis/health/health.h"
#include "src/analysis/history/stages.h"
#include "src/fabric/port_end.h"
#include "src/fabric/readings.h"

/* Which cycle shows a credit loop can change with every sweep. */
static uint64_t fault_key(const struct result *result, const struct finding *finding)
{
    SCOPED(arena) arena = {0};
    return class_has(finding->class, TRAIT_FABRIC_WIDE)
               ? hash_mix(finding->class, result->subnet->number)
               : hash_text(finding_id(result, &arena, finding));
}

uint32_t history_find_fault(const struct history *history, const struct result *result,
                            const struct finding *finding)
{
    return index_map_get(&history->fault_by_id, fault_key(result, finding));
}

static bool is_in_log(const struct result *result, int64_t time)
{
    ARRAY_EACH (const struct coverage, coverage, result->timeline->coverage) {
        if (coverage->first <= time && time <= coverage->last)
            return true;
    }
    return false;
}

static bool has_quantity(const struct fabric *fabric, uint32_t port, unsigned quantity)
{
    struct port_phy end;
    if (quantity >= QUANTITY_ERRORS)
        return reading_has_counters(fabric, port,
                                    quantity == QUANTITY_ERRORS ? PHYSICAL_COUNTERS
                                                                : 1U << COUNTER_LINK_DOWNED);
    return port_phy_read(fabric, port, &end) && !end.is_down && phy_has(&end.phy, quantity);
}

/* Whether the step would have found the fault, had it still been there. What only happened, such as
 * a reboot, is never undone. */
static bool would_show(const struct result *result, const struct known_fault *fault)
{
    const struct fabric *after = result_fabric(result, AFTER);
    const struct routes *routes = &result->snapshots[AFTER]->routes;
    uint32_t was = known_end_find(fault->place, result_fabric(result, BEFORE));
    uint32_t port =
        was != NONE ? result->match.port_twin[BEFORE][was] : known_end_find(fault->place, after);
    enum aspect aspect = fault_rule(fault->class)->aspect;
    int64_t since = fault->event_time ? fault->event_time : result->snapshots[BEFORE]->time.utc;
    if ((fault->event_time && is_in_log(result, fault->event_time)) ||
        fabric_shows(after, port, aspect))
        return true;
    /* A link that is down is neither slow nor in the wrong place. */
    if (aspect == ASPECT_RATE || fault->class == CLASS_LINK_MOVED)
        return port != NONE && port_is_unlinked(fabric_port(after, port));
    switch (fault->class) {
    case CLASS_LINK_MISSING:
    case CLASS_LINK_MISWIRED:
    case CLASS_LINK_UNPLANNED:
        return port != NONE && fabric_port(after, port)->presence != PORT_UNSEEN;
    case CLASS_NODE_MISSING:
    case CLASS_AGGREGATION_NODE_LOST:
        return port != NONE;
    case CLASS_PORT_NOT_ACTIVE: /* where no state is shown, new LIDs prove that a manager ran */
        return was != NONE && port != NONE && lid_is_valid(fabric_lid(after, port)) &&
               fabric_lid(result_fabric(result, BEFORE), was) == LID_UNASSIGNED;
    case CLASS_MANAGER_DOWN:
        return timeline_shows_master_since(result->timeline, 0, since, result->subnet->number);
    case CLASS_LINK_WORSENING:
        return port != NONE && has_quantity(after, port, fault->quantity);
    default:
        return class_has(fault->class, TRAIT_OF_ROUTES) && routes->pairs && !routes->unknown_pairs;
    }
}

/* A node that is put back undoes its exchange. */
static bool undoes_exchange(struct history *history, const struct known_fault *exchange)
{
    ARRAY_EACH (struct known_fault, earlier, history->faults) {
        if (earlier->is_open && earlier->new_guid == exchange->place->port.guid &&
            earlier->place->port.guid == exchange->new_guid) {
            earlier->is_open = false;
            return true;
        }
    }
    return false;
}

static void open_fault(struct history *history, const struct result *result,
                       const struct finding *finding, struct known_fault *fault)
{
    *fault = (struct known_fault){finding->class,
                                  finding->severity,
                                  .capture = result->snapshots[AFTER]->number,
                                  .first_step = history->step,
                                  .id = finding_id(result, &history->arena, finding),
                                  .finding = finding,
                                  .incident = &result->incidents.items[finding->incident]};
    if (finding->port_count) {
        struct port_ref last = finding->ports[finding->port_count - 1];
        fault->place = history_keep_end(history, result, finding->ports[0]);
        fault->host = history_text(history, result_node(result, last)->host);
    }
    if (finding->is_from_events)
        fault->event_time = finding->facts.events.first->time;
    if (finding->class == CLASS_LINK_WORSENING)
        fault->quantity = finding->facts.trend->series->quantity;
    if (finding->class == CLASS_NODE_REPLACED)
        fault->new_guid = result_port(result, finding->now[0])->guid;
    fault->is_open = !fault->new_guid || !undoes_exchange(history, fault);
}

void history_record_faults(struct history *history, const struct result *result)
{
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->severity < SEVERITY_WARNING && !finding_fails(result, finding))
            continue;
        uint32_t count = history->faults.count;
        uint32_t index = index_map_claim(&history->fault_by_id, fault_key(result, finding), count);
        struct known_fault *fault =
            index == count ? ARRAY_PUSH(history->faults) : &history->faults.items[index];
        if (!fault->is_open)
            open_fault(history, result, finding, fault);
        fault->last_step = history->step;
        fault->is_reported = true;
        fault->fails = finding_fails(result, finding);
    }
    ARRAY_EACH (const struct finding, finding, result->standing) {
        uint32_t index = history_find_fault(history, result, finding);
        if (index != NONE)
            history->faults.items[index].last_step = history->step;
    }
    ARRAY_EACH (const struct finding, finding, result->cleared) {
        uint32_t index = history_find_fault(history, result, finding);
        if (index != NONE && history->faults.items[index].is_open) {
            history->faults.items[index].is_open = false;
            history->faults.items[index].closing_step = history->step;
        }
    }
    ARRAY_EACH (struct known_fault, fault, history->faults) {
        if (fault->is_open && fault->last_step != history->step &&
            history->captures.items[fault->capture].subnet ==
                capture_of(history, result, AFTER)->subnet) {
            fault->is_open = !would_show(result, fault);
            fault->closing_step = history->step;
        }
    }
}

const char *const fault_age_names[] = {"new", "open", "repaired"};

enum fault_age history_fault_age(const struct history *history, const struct known_fault *fault)
{
    uint32_t last = history->steps.count - 1;
    if (!fault->fails)
        return FAULT_AGE_COUNT;
    if (fault->is_open)
        return fault->first_step == last ? FAULT_NEW : FAULT_STILL_OPEN;
    return last && fault->closing_step == last ? FAULT_REPAIRED : FAULT_AGE_COUNT;
}
