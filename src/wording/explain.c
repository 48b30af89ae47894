#include "src/wording/explain.h"

#include "src/fabric/readings.h"
#include "src/fabric/subjects.h"
#include "src/site/node_readings.h"
#include "src/wording/details.h"
#include "src/wording/grammar.h"
#include "src/wording/hosts/hosts.h"
#include "src/wording/interruptions.h"
#include "src/wording/rack.h"
#include "src/wording/signal/signal.h"

enum { EVENTS_SHOWN = 6 };

struct explanation {
    struct result *result;
    const struct fabric *fabric;
    struct arena *arena;
    uint32_t port;
    fact_array *facts;
    origin_array *origins;
};

static void add(struct explanation *explanation, const char *label, const char *text)
{
    if (text && *text)
        *ARRAY_PUSH(*explanation->facts) = (struct fact){label, text};
}

void explain_cite(origin_array *origins, struct origin origin)
{
    ARRAY_EACH (const struct origin, known, *origins) {
        if (known->source == origin.source && known->line == origin.line)
            return;
    }
    *ARRAY_PUSH(*origins) = origin;
}

PRINTF_LIKE(3, 4)
static void add_format(struct explanation *explanation, const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(explanation, label, arena_vformat(explanation->arena, format, arguments));
    va_end(arguments);
}

/* Every kind of reading that has a label, and a scope in this range. */
static void add_readings(struct explanation *explanation, uint32_t port, enum reading_scope widest,
                         enum reading_scope narrowest)
{
    const struct fabric *fabric = explanation->fabric;
    const struct node *node = fabric_owner(fabric, port);
    for (enum reading_kind kind = 0; kind < READING_KIND_COUNT; kind++) {
        enum reading_scope scope = reading_info(kind)->scope;
        if (!reading_info(kind)->label || scope < widest || scope > narrowest)
            continue;
        const struct placed_reading *reading = scope <= SCOPE_NODE
                                                   ? reading_of_node(fabric, node, kind)
                                                   : reading_of_port(fabric, port, kind);
        if (!reading && scope <= SCOPE_NODE)
            reading = reading_by_name(fabric, node, kind);
        for (; reading; reading = reading_next(fabric, reading)) {
            add(explanation, reading_info(kind)->label,
                phrase_reading(explanation->arena, reading));
            explain_cite(explanation->origins, reading->origin);
        }
    }
}

static void tell_node(struct explanation *explanation, const struct node *node)
{
    uint32_t addressed = node_is_switch(node) ? node->first_port : explanation->port;
    const struct port *port = fabric_port(explanation->fabric, addressed);
    const char *guid = guid_text(explanation->arena, port->guid);
    add_format(explanation, "node", "%s \"%s\", %s, %s", node_kind_name(node->kind), node->name,
               *guid ? guid : "no GUID known",
               lid_is_valid(port->lid) ? arena_format(explanation->arena, "LID %u", port->lid)
                                       : "no LID known");
    add_readings(explanation, addressed, SCOPE_SYSTEM, SCOPE_ADDRESS);
}

static const char *phrase_counters(struct explanation *explanation, uint32_t port)
{
    struct strbuf text = {0};
    bool is_counted = false;
    for (enum reading_kind counter = 0; counter < COUNTER_COUNT; counter++) {
        struct counter_value value;
        is_counted |= reading_counter(explanation->fabric, port, counter, &value);
        if (!value.count)
            continue;
        strbuf_separate(&text, ", ");
        strbuf_format(&text, "%s %s%" PRIu64, reading_info(counter)->name,
                      value.is_at_ceiling ? "at least " : "", value.count);
        explain_cite(explanation->origins, value.origin);
    }
    strbuf_add(&text, is_counted && !text.length ? "all zero" : "");
    return strbuf_finish(&text, explanation->arena);
}

/* The other ports of a switch by their state: where `like` has a peer, those that lead to the same
 * kind of node. */
static const char *phrase_ports(struct explanation *explanation, uint32_t like)
{
    const struct fabric *fabric = explanation->fabric;
    const struct node *node = fabric_owner(fabric, like);
    const struct node *kind = fabric_neighbour(fabric, like);
    SCOPED(index_map) counts = {0};
    AUTO_FREE text_array states = {0};
    NODE_EACH_PORT (fabric, node, port) {
        const struct node *far = fabric_neighbour(fabric, port);
        if (port == node->first_port || port == like || (kind && (!far || far->kind != kind->kind)))
            continue;
        const char *state = phrase_port_state(explanation->arena, fabric_port(fabric, port));
        if (index_map_count_up(&counts, hash_text(state), 1) == 1)
            *ARRAY_PUSH(states) = state;
    }
    ARRAY_EACH (const char *, state, states)
        *state = inflect(explanation->arena, index_map_count(&counts, hash_text(*state)),
                         "# port{s} %s", *state);
    return phrase_series(explanation->arena, states.items, states.count, ", ");
}

static void tell_link(struct explanation *explanation)
{
    struct result *result = explanation->result;
    const struct fabric *fabric = explanation->fabric;
    struct arena *arena = explanation->arena;
    uint32_t own = explanation->port;
    const struct port *port = fabric_port(fabric, own);
    const struct port_ref ends[] = {{AFTER, own}, {AFTER, port->peer}};

    add(explanation, "physical", physical_state_name(port->physical));
    add(explanation, "logical", logical_state_name(port->logical));
    if (!fabric->has_scan) {
        struct port_end end = port_end_of(fabric, own);
        add(explanation, "state",
            end.link_layer == LINK_LAYER_ETHERNET ? "Ethernet, which is not judged"
                                                  : phrase_end_state(arena, &end));
        add(explanation, "peer", end.peer_name);
    } else if (port->peer == NONE) {
        add_format(explanation, "peer", "none: %s", phrase_port_state(arena, port));
    } else {
        add_format(explanation, "peer", "%s, " GUID_FORMAT, phrase_port(result, arena, ends[1]),
                   fabric_port(fabric, port->peer)->guid);
        add(explanation, "rate", rate_text(arena, port->rate));
        explain_cite(explanation->origins, fabric_port(fabric, port->peer)->origin);
    }
    uint32_t planes[PLANES_MAX];
    unsigned linked = 0;
    for (unsigned i = site_planes_of_connector(result_site(result, AFTER), own, planes); i-- > 0;)
        linked |= 1U << site_plane(result_site(result, AFTER), planes[i]) & ~1U;
    if (linked)
        add_format(explanation, "planes", "%s is up on %s",
                   phrase_connector(result, arena, ends[0]), phrase_planes(arena, linked));
    if (!reading_of_port(fabric, own, READING_CABLE_SERIAL))
        add(explanation, "serials", phrase_serials(result, arena, ends));
    add(explanation, "counters", phrase_counters(explanation, own));
    if (port->peer != NONE)
        add(explanation, "at peer", phrase_counters(explanation, port->peer));
    add_readings(explanation, own, SCOPE_PORT, SCOPE_PORT);
    explain_signal(result, own, explanation->facts, explanation->origins);
    uint32_t on_switch = node_is_switch(fabric_node(fabric, port->node)) ? own : port->peer;
    if (on_switch != NONE && node_is_switch(fabric_owner(fabric, on_switch)))
        add(explanation, "beside it", phrase_ports(explanation, on_switch));
}

static void tell_events(struct explanation *explanation)
{
    const struct timeline *timeline = explanation->result->timeline;
    struct place own = place_of_port(explanation->fabric, explanation->port);
    bool is_whole_switch = fabric_is_switch_itself(explanation->fabric, explanation->port);
    AUTO_FREE index_array events = {0};
    for (uint32_t index = 0; index < timeline->events.count; index++) {
        struct place ends[2];
        places_of_event(&timeline->places, timeline->events.items[index], ends);
        bool is_about = false;
        for (int end = 0; end < 2; end++)
            is_about |= ends[end].guid == own.guid &&
                        (is_whole_switch || place_key(ends[end]) == place_key(own));
        if (is_about)
            *ARRAY_PUSH(events) = index;
    }
    uint32_t first = events.count - MIN(events.count, (uint32_t)EVENTS_SHOWN);
    if (first)
        add_format(explanation, "event", "%s before these; ibtriage events --raw lists them",
                   counted(explanation->arena, first, "more event"));
    for (uint32_t i = first; i < events.count; i++) {
        const struct event *event = timeline->events.items[events.items[i]];
        add_format(explanation, "event", "%s %s (%s)",
                   time_to_second(explanation->arena, event->time), event->text,
                   event_place(timeline, explanation->arena, event));
    }
}

static void add_finding(struct explanation *explanation, const struct finding *finding)
{
    add_format(explanation, "finding", "%s: %s", class_info(finding->class)->name,
               finding_detail(explanation->result, explanation->arena, finding));
}

static bool is_entry_called(const struct host_entry *entry, const char *what)
{
    return (entry->host && host_key_of(span_of(what)) == entry->host_key) ||
           (entry->device && strcmp(what, entry->device) == 0);
}

/* Whether it is of this port, or of a device of its host that is not known. */
static bool is_entry_of_port(const struct explanation *explanation, const struct host_entry *entry)
{
    const struct node *node = fabric_owner(explanation->fabric, explanation->port);
    if (node->kind != KIND_ADAPTER || entry->subnet != explanation->result->subnet)
        return false;
    if (entry->place.port[0] != NONE)
        return entry->place.port[0] == explanation->port;
    return entry->place.adapter[0] != NONE && entry->host_key == node_host_key(node);
}

/* The last few lines of the hosts' logs that name `what`, or without it are of the port. */
static void tell_host_log(struct explanation *explanation, const char *what)
{
    AUTO_FREE ARRAY(const struct host_entry *) lines = {0};
    ARRAY_EACH (const struct host_entry, entry, explanation->result->case_file->host_log.entries) {
        if (entry->link_layer != LINK_LAYER_ETHERNET &&
            entry->reading->kind == READING_HOST_MESSAGE &&
            entry->reading->value.number < HOST_IS_INFINIBAND &&
            (what ? is_entry_called(entry, what) : is_entry_of_port(explanation, entry)))
            *ARRAY_PUSH(lines) = entry;
    }
    for (uint32_t i = lines.count - MIN(lines.count, (uint32_t)EVENTS_SHOWN); i < lines.count;
         i++) {
        const struct host_entry *entry = lines.items[i];
        add_format(explanation, "host log", "%s: %s %s", entry->device ? entry->device : "a job",
                   phrase_entry(explanation->arena, entry),
                   phrase_entry_time(explanation->arena, entry));
        explain_cite(explanation->origins, (struct origin){entry->source, entry->reading->line});
    }
}

void explain_logged(struct result *result, const char *what, fact_array *facts,
                    origin_array *origins)
{
    struct explanation explanation = {
        result, result_fabric(result, AFTER), &result->arena, NONE, facts, origins};
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->seen_by < SEEN_IN_HOST_LOG ||
            !is_entry_called(finding->seen_by == SEEN_BY_JOB ? finding->facts.timeout->first
                                                             : finding->facts.log->last,
                             what))
            continue;
        add_finding(&explanation, finding);
        explain_cite(origins, finding->evidence[0].origin);
    }
    tell_host_log(&explanation, what);
}

void explain_port(struct result *result, uint32_t port, fact_array *facts, origin_array *origins)
{
    const struct fabric *fabric = result_fabric(result, AFTER);
    const struct site *site = result_site(result, AFTER);
    struct explanation explanation = {result, fabric, &result->arena, port, facts, origins};
    explain_cite(origins, fabric_port(fabric, port)->origin);
    tell_node(&explanation, fabric_owner(fabric, port));
    if (fabric_is_switch_itself(fabric, port))
        add(&explanation, "ports", phrase_ports(&explanation, port));
    else
        tell_link(&explanation);
    ARRAY_EACH (const struct finding, finding, result->findings) {
        for (unsigned i = 0; i < finding->port_count; i++) {
            bool is_of_its_cable =
                finding->subject.kind == SUBJECT_THING &&
                site_connector(site, finding->ports[i].port) == site_connector(site, port);
            if (finding->ports[i].port == port || is_of_its_cable)
                add_finding(&explanation, finding);
        }
    }
    tell_events(&explanation);
    tell_host_log(&explanation, NULL);
}
