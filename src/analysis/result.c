#include "src/analysis/result.h"

#define EVENTS_SPAN (7 * DAY)

const char *const check_names[] = {"port", "state", "lid", "nodedesc", "width", "speed", NULL};
const char *const evidence_kind_names[] = {"state", "counters", "events", "speeds", NULL};

struct analysis_options analysis_options_usual(void)
{
    return (struct analysis_options){
        .fail_on = SEVERITY_WARNING, .checks = CHECK_ALL, .policy = policy_usual()};
}

/* Without an earlier capture that has a time. */
static int64_t start_of_events(const struct result *result)
{
    const struct timeline *timeline = result->timeline;
    struct timestamp taken = result->snapshots[AFTER]->time;
    if (result->options.since)
        return result->options.since;
    /* A log that was sent alone may be much older than its file. */
    if (taken.basis > (result_has_scan(result, AFTER) ? TIME_NONE : TIME_FROM_FILE))
        return taken.utc - EVENTS_SPAN;
    int64_t latest = result->case_file->host_log.latest;
    if (timeline->events.count)
        latest = MAX(latest, timeline_event(timeline, timeline->events.count - 1)->time);
    return latest ? latest - EVENTS_SPAN : INT64_MIN;
}

/* Files that were copied together have one time, which says nothing. */
static bool are_both_dated(const struct result *result)
{
    struct timestamp before = result->snapshots[BEFORE]->time;
    struct timestamp after = result->snapshots[AFTER]->time;
    return result->is_diff && before.basis && after.basis &&
           (before.utc != after.utc || MAX(before.basis, after.basis) > TIME_FROM_FILE);
}

static void find_window(struct result *result)
{
    struct timestamp before = result->snapshots[BEFORE]->time;
    struct timestamp after = result->snapshots[AFTER]->time;
    if (!result->is_diff || snapshot_is_timeless(result->snapshots[BEFORE]) ||
        (result->options.history && result->options.since))
        result->window[BEFORE] = start_of_events(result);
    else if (are_both_dated(result))
        result->window[BEFORE] = MIN(before.utc, after.utc);
    else if (before.basis && !after.basis)
        result->window[BEFORE] = before.utc;
    if (result->options.until)
        result->window[AFTER] = result->options.until;
    /* Logs are often collected later than the scan. But if the user chose a run, what came after it
     * belongs to later runs. */
    if (result->case_file->sides[result->snapshots[AFTER]->side].run && after.basis)
        result->window[AFTER] =
            result->is_diff ? MAX(before.utc, after.utc) : after.utc + RUN_WINDOW;
}

void result_init(struct result *result, const struct case_file *case_file,
                 const struct subnet *subnet, const struct analysis_options *options)
{
    *result = (struct result){
        .case_file = case_file,
        .subnet = subnet,
        .snapshots = {subnet->snapshots, &subnet->snapshots[subnet->snapshot_count - 1]},
        .is_diff = subnet->snapshot_count == 2,
        .timeline = &case_file->timeline,
        .options = *options,
        .window = {INT64_MIN, INT64_MAX}};
    find_window(result);
}

void result_release(struct result *result)
{
    host_way_release(&result->ways[BEFORE]);
    host_way_release(&result->ways[AFTER]);
    routes_release(&result->own_routes);
    ARRAY_EACH (struct incident, incident, result->incidents) {
        free(incident->findings.items);
        free(incident->hosts.items);
        free(incident->facts.items);
        free(incident->further_commands.items);
        for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++)
            free(incident->harmed[loss].items);
        free(incident->uplinks.items);
        free(incident->onset.jobs.items);
    }
    free(result->incidents.items);
    free(result->findings.items);
    free(result->standing.items);
    free(result->cleared.items);
    if (result->restored)
        snapshot_release(result->restored);
    free(result->idle_counters.items);
    match_release(&result->match);
    arena_release(&result->arena);
}

bool finding_fails(const struct result *result, const struct finding *finding)
{
    return !finding->waiver && finding->severity != SEVERITY_UNKNOWN &&
           finding->severity >= result->options.fail_on;
}

bool incident_fails(const struct incident *incident)
{
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (finding_fails(incident->result, finding))
            return true;
    }
    return false;
}

bool result_spans(const struct result *result, int64_t time)
{
    return time >= result->window[BEFORE] && time <= result->window[AFTER];
}

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {"clean", "faults", "inconclusive"};
    return names[verdict];
}

const char *result_side_name(const struct result *result, uint32_t side)
{
    return case_side_name(result->case_file, result->snapshots[side]->side);
}

bool result_is_unobserved(const struct result *result)
{
    return !subnet_snapshot(result->subnet, result->case_file->side_count - 1);
}

double result_hours(const struct result *result)
{
    return are_both_dated(result) ? (double)llabs(result->snapshots[AFTER]->time.utc -
                                                  result->snapshots[BEFORE]->time.utc) /
                                        (double)HOUR
                                  : 0;
}

uint64_t result_subnet_guid(const struct result *result)
{
    const struct site *site = result_site(result, result_first_side(result));
    return fabric_node(site->fabric, site->switches.count ? site->switches.items[0] : 0)->guid;
}

struct span result_absent_host(const struct result *result, const struct absent_port *port)
{
    return port->host ? span_of(port->host) : place_host(&result->timeline->places, port->place);
}

uint32_t result_thing(const struct result *result, enum thing_kind kind, struct port_ref ref)
{
    return site_thing(result_site(result, ref.side), kind,
                      kind <= THING_MODULE ? ref.port : result_port(result, ref)->node);
}

const char *result_rack(const struct result *result, struct port_ref ref)
{
    return site_name(result_site(result, ref.side), THING_RACK,
                     result_thing(result, THING_RACK, ref));
}

struct port_ref result_as_before(const struct result *result, struct port_ref ref)
{
    uint32_t twin = ref.side == AFTER ? result->match.port_twin[AFTER][ref.port] : NONE;
    return twin == NONE ? ref : (struct port_ref){BEFORE, twin};
}

uint64_t result_port_key(const struct result *result, struct port_ref ref)
{
    return port_ref_key(result_as_before(result, ref));
}

uint64_t result_connector_key(const struct result *result, struct port_ref ref)
{
    ref = result_as_before(result, ref);
    ref.port = site_connector(result_site(result, ref.side), ref.port);
    return port_ref_key(ref);
}

uint32_t result_port_index_on(const struct result *result, struct port_ref ref, uint32_t side)
{
    return side == ref.side ? ref.port : result->match.port_twin[ref.side][ref.port];
}

const struct port *result_port_on(const struct result *result, struct port_ref ref, uint32_t side)
{
    return side == ref.side ? result_port(result, ref)
                            : match_twin_port(&result->match, ref.side, ref.port);
}

uint8_t result_port_number(const struct result *result, struct port_ref ref)
{
    const struct port *port = result_port(result, ref);
    const struct port *twin = match_twin_port(&result->match, ref.side, ref.port);
    return port->number || !twin || twin->guid != port->guid ? port->number : twin->number;
}

const char *result_port_label(const struct result *result, struct port_ref ref)
{
    const struct port *port = result_port(result, ref);
    const struct port *twin = match_twin_port(&result->match, ref.side, ref.port);
    const char *label =
        port->label || !twin || twin->guid != port->guid ? port->label : twin->label;
    /* ibdiagnet prints a port's number where it has no label. */
    uint64_t number;
    return label && span_to_decimal(span_of(label), PORT_NUMBER_MAX, &number) &&
                   number == port->number
               ? NULL
               : label;
}

bool result_hears_interruption(const struct result *result, const struct interruption *interruption)
{
    return is_of_subnet(timeline_event(result->timeline, interruption->event)->subnet,
                        result->subnet->number);
}

struct port_ref result_first_port(const struct result *result, struct port_ref ref)
{
    const struct node *twin =
        ref.side == AFTER ? match_twin_node(&result->match, AFTER, result_port(result, ref)->node)
                          : NULL;
    return twin ? (struct port_ref){BEFORE, twin->first_port}
                : (struct port_ref){ref.side, result_node(result, ref)->first_port};
}

struct port_ref result_box(const struct result *result, struct port_ref ref)
{
    ref = result_first_port(result, ref);
    return result_node_ref(result, ref.side,
                           site_box(result_site(result, ref.side), result_port(result, ref)->node));
}

uint64_t result_node_key(const struct result *result, struct port_ref ref)
{
    return port_ref_key(result_first_port(result, ref));
}
