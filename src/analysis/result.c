#include "src/analysis/result.h"

#include "src/fabric/readings.h"

const char *const check_names[] = {"port", "state", "lid", "nodedesc", "width", "speed", NULL};
const char *const evidence_kind_names[] = {"state", "counters", "events", NULL};

struct analysis_options analysis_options_usual(void)
{
    return (struct analysis_options){
        .fail_on = SEVERITY_WARNING, .checks = CHECK_ALL, .policy = policy_usual()};
}

void result_init(struct result *result, const struct snapshot *snapshots, unsigned count,
                 const struct analysis_options *options)
{
    *result = (struct result){.snapshots = snapshots,
                              .snapshot_count = count,
                              .options = *options,
                              .window = {INT64_MIN, INT64_MAX}};
    struct timestamp before = snapshots[0].time;
    struct timestamp after = snapshots[count - 1].time;
    /* Files that were copied together have one time, which says nothing. */
    if (count == 1 || (before.utc == after.utc && MAX(before.basis, after.basis) == TIME_FROM_FILE))
        return;
    if (before.basis)
        result->window[BEFORE] = after.basis ? MIN(before.utc, after.utc) : before.utc;
    if (after.basis)
        result->window[AFTER] = MAX(before.utc, after.utc);
}

void result_release(struct result *result)
{
    ARRAY_EACH (struct incident, incident, result->incidents) {
        free(incident->findings.items);
        free(incident->hosts.items);
        free(incident->facts.items);
        free(incident->uplinks.items);
    }
    free(result->incidents.items);
    free(result->findings.items);
    free(result->notes.items);
    match_release(&result->match);
    timeline_release(&result->timeline);
    arena_release(&result->arena);
}

void result_note(struct result *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *ARRAY_PUSH(result->notes) = arena_vformat(&result->arena, format, arguments);
    va_end(arguments);
}

void incident_add_fact(struct incident *incident, const char *label, const char *text)
{
    *ARRAY_PUSH(incident->facts) = (struct fact){label, text};
}

bool finding_fails(const struct result *result, const struct finding *finding)
{
    return !finding->waiver && finding->severity != SEVERITY_UNKNOWN &&
           finding->severity >= result->options.fail_on;
}

bool incident_fails(const struct result *result, const struct incident *incident)
{
    ARRAY_EACH (const uint32_t, index, incident->findings) {
        if (finding_fails(result, &result->findings.items[*index]))
            return true;
    }
    return false;
}

bool result_spans(const struct result *result, int64_t time)
{
    return time >= result->window[BEFORE] && time <= result->window[AFTER];
}

index_array result_interruptions(const struct result *result)
{
    index_array indexes = {0};
    for (uint32_t i = 0; i < result->timeline.interruptions.count; i++) {
        const struct interruption *interruption = &result->timeline.interruptions.items[i];
        if (result_spans(result, interruption->start) ||
            (interruption->end && result_spans(result, interruption->end)))
            *ARRAY_PUSH(indexes) = i;
    }
    return indexes;
}

const char *result_time_caveat(const struct result *result, const struct event *event)
{
    enum time_basis weakest = MIN(result->snapshots[0].time.basis,
                                  result->snapshots[result->snapshot_count - 1].time.basis);
    if (snapshot_is_timeless(&result->snapshots[BEFORE]))
        return " (the baseline has no time)";
    if (result->window[BEFORE] == INT64_MIN || result->window[AFTER] == INT64_MAX)
        return " (the captures' times are not known)";
    if (weakest == TIME_FROM_FILE)
        return " (capture time assumed)";
    return weakest == TIME_WITHOUT_ZONE || (event && !event->has_zone) ? " (zone assumed)" : "";
}

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {"clean", "faults", "inconclusive"};
    return names[verdict];
}

const char *result_side_name(const struct result *result, uint32_t side)
{
    if (result->snapshot_count == 1)
        return "capture";
    return side == BEFORE ? "before" : "after";
}

struct port_ref result_as_before(const struct result *result, struct port_ref ref)
{
    uint32_t twin = ref.side == AFTER ? result->match.port_twin[AFTER][ref.port] : NONE;
    return twin == NONE ? ref : (struct port_ref){BEFORE, twin};
}

uint64_t result_port_key(const struct result *result, struct port_ref ref)
{
    ref = result_as_before(result, ref);
    return (uint64_t)ref.side << 32 | ref.port;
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

const char *result_cable(const struct result *result, struct arena *arena, struct port_ref ref)
{
    const char *cable = NULL;
    for (uint32_t side = result->snapshot_count; side-- > 0 && !cable;) {
        const struct fabric *fabric = result_fabric(result, side);
        const struct port *port = result_port_on(result, ref, side);
        cable = port ? reading_cable(fabric, arena, (uint32_t)(port - fabric->ports.items)) : NULL;
    }
    return cable;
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
