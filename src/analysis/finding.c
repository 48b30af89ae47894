#include "src/analysis/finding.h"

#include "src/base/stored_hash.h"

enum { EVIDENCE_MAX = 16, PORTS_SPELLED_IN_ID = 2 };

struct finding finding_of_ports(struct result *result, enum finding_class class,
                                const struct port_ref *ports, unsigned count)
{
    static const uint8_t subjects[] = {
        [SHAPE_LINK] = SUBJECT_LINK, [SHAPE_NODE] = SUBJECT_NODE, [SHAPE_PORTS] = SUBJECT_PORT};
    const struct class_info *info = class_info(class);
    count = MIN(count, (unsigned)UINT16_MAX);
    return (struct finding){.class = class,
                            .severity = info->severity,
                            .incident = NONE,
                            .fate = (uint8_t)info->cause,
                            .link_down = NONE,
                            .explains = NONE,
                            .subject.kind = subjects[info->shape],
                            .witness = ports[0],
                            .ports = arena_copy(&result->arena, ports, count * sizeof *ports),
                            .port_count = (uint16_t)count,
                            .id_port_count = (uint16_t)count};
}

struct finding finding_of_fabric(struct finding finding)
{
    finding.subject.kind = SUBJECT_FABRIC;
    finding.port_count = 0;
    return finding;
}

struct finding finding_of_link(struct result *result, enum finding_class class, struct port_ref end)
{
    struct port_ref far = {end.side, result_port(result, end)->peer};
    int order = COMPARE(node_naming_rank(result_node(result, end)),
                        node_naming_rank(result_node(result, far)));
    bool is_reversed = order ? order > 0 : end.port > far.port;
    struct port_ref ends[2];
    ends[is_reversed] = result_as_before(result, end);
    ends[!is_reversed] = result_as_before(result, far);
    struct finding finding = finding_of_ports(result, class, ends, 2);
    finding.witness = end;
    return finding;
}

static unsigned list_node_ports(const struct result *result, uint32_t side, uint32_t index,
                                struct port_ref ports[PORT_NUMBER_MAX])
{
    const struct fabric *fabric = result_fabric(result, side);
    const struct node *node = fabric_node(fabric, index);
    unsigned count = 0;
    NODE_EACH_PORT (fabric, node, port) {
        if (!node_is_switch(node) && fabric_port(fabric, port)->peer != NONE &&
            count < PORT_NUMBER_MAX)
            ports[count++] = (struct port_ref){side, port};
    }
    if (!count)
        ports[count++] = (struct port_ref){side, node->first_port};
    return count;
}

struct finding finding_of_node(struct result *result, enum finding_class class, uint32_t side,
                               uint32_t node)
{
    struct port_ref ports[PORT_NUMBER_MAX];
    return finding_of_ports(result, class, ports, list_node_ports(result, side, node, ports));
}

struct finding *findings_add(finding_array *findings, struct finding finding)
{
    struct finding *added = ARRAY_PUSH(*findings);
    *added = finding;
    return added;
}

struct finding *finding_add(struct result *result, enum finding_class class,
                            const struct port_ref *ports, unsigned count)
{
    return findings_add(&result->findings, finding_of_ports(result, class, ports, count));
}

struct finding *finding_add_link(struct result *result, enum finding_class class,
                                 struct port_ref end)
{
    return findings_add(&result->findings, finding_of_link(result, class, end));
}

struct finding *finding_add_node(struct result *result, enum finding_class class, uint32_t side,
                                 uint32_t node)
{
    return findings_add(&result->findings, finding_of_node(result, class, side, node));
}

struct finding *finding_add_change(struct result *result, enum finding_class class,
                                   struct port_ref end)
{
    struct finding *finding = finding_add_link(result, class, end);
    finding_cite_port(result, finding, end);
    return finding;
}

void finding_set_new_link(struct result *result, struct finding *finding, uint32_t kept_end)
{
    struct port_ref ends[2];
    bool keeps_second = result->match.port_twin[AFTER][kept_end] == finding->ports[1].port;
    ends[keeps_second] = (struct port_ref){AFTER, kept_end};
    ends[!keeps_second] =
        (struct port_ref){AFTER, fabric_port(result_fabric(result, AFTER), kept_end)->peer};
    finding->now = arena_copy(&result->arena, ends, sizeof ends);
    finding->now_count = 2;
}

void finding_set_new_node(struct result *result, struct finding *finding, uint32_t node)
{
    struct port_ref ports[PORT_NUMBER_MAX];
    finding->now_count = (uint16_t)list_node_ports(result, AFTER, node, ports);
    finding->now = arena_copy(&result->arena, ports, finding->now_count * sizeof *ports);
}

static void add_citation(struct result *result, struct finding *finding, struct citation citation)
{
    unsigned count = finding->evidence_count;
    for (unsigned i = 0; i < count; i++) {
        if (memcmp(&finding->evidence[i], &citation, sizeof citation) == 0)
            return;
    }
    if (count == EVIDENCE_MAX)
        return;
    if (count % 2 == 0) { /* most findings cite two places, so room is made in pairs */
        struct citation *larger = arena_allocate(&result->arena, (count + 2) * sizeof citation);
        finding->evidence =
            count ? memcpy(larger, finding->evidence, count * sizeof citation) : larger;
    }
    finding->evidence[finding->evidence_count++] = citation;
}

void finding_cite(struct result *result, struct finding *finding, uint32_t side,
                  struct origin origin)
{
    add_citation(result, finding, (struct citation){result->snapshots[side]->side, origin});
}

void finding_cite_port(struct result *result, struct finding *finding, struct port_ref ref)
{
    for (uint32_t side = AFTER + 1; side-- > BEFORE;) {
        const struct port *port = result_port_on(result, ref, side);
        if (port)
            finding_cite(result, finding, side, port->origin);
    }
}

void finding_cite_own(struct result *result, struct finding *finding, struct port_ref ref)
{
    finding_cite(result, finding, ref.side, result_port(result, ref)->origin);
}

void finding_cite_event(struct result *result, struct finding *finding, const struct event *event)
{
    add_citation(result, finding, (struct citation){event->input, event->origin});
}

void finding_set_readings(struct result *result, struct finding *finding,
                          const struct placed_reading *was, const struct placed_reading *now)
{
    finding_cite(result, finding, AFTER, now->origin);
    if (was)
        finding_cite(result, finding, BEFORE, was->origin);
    finding->facts.readings.was = was;
    finding->facts.readings.now = now;
}

/* An adapter's port number is left out, as some formats cannot give it. */
static const char *spell_port(const struct result *result, struct arena *arena, struct port_ref ref,
                              const struct real_names *real)
{
    const struct fabric *fabric = result_fabric(result, ref.side);
    const struct port *port = result_port(result, ref);
    uint64_t guid = real_guid(real, port->guid);
    if (!fabric_port_needs_number(fabric, ref.port))
        return arena_format(arena, "%016" PRIx64, guid);
    if (port->number || !port->label)
        return arena_format(arena, "%016" PRIx64 "/%u", guid, port->number);
    return arena_format(arena, "%016" PRIx64 "/x%08" PRIx32, guid,
                        stored_hash(span_of(real_text(real, port->label))));
}

static const char *spell_absent_port(struct arena *arena, struct place place,
                                     const struct real_names *real)
{
    uint64_t guid = real_guid(real, place.guid);
    return place.is_adapter ? arena_format(arena, "%016" PRIx64, guid)
                            : arena_format(arena, "%016" PRIx64 "/%u", guid, place.number);
}

static const char *spell_id(const struct result *result, struct arena *arena,
                            const struct finding *finding, const struct real_names *real)
{
    const char *class = class_info(finding->class)->name;
    const char *qualifier =
        real && finding->real_qualifier ? finding->real_qualifier : finding->qualifier;
    qualifier = qualifier ? arena_format(arena, "@%s", qualifier) : "";
    unsigned count = finding->id_port_count + finding->absent_count;
    const char *lowest = "";
    const char *highest = "";
    uint32_t all = 0;
    for (unsigned i = 0; i < count; i++) {
        const char *port =
            i < finding->id_port_count
                ? spell_port(result, arena, finding_sure_port(result, finding, i), real)
                : spell_absent_port(arena, finding->absent[i - finding->id_port_count].place, real);
        lowest = !i || strcmp(port, lowest) < 0 ? port : lowest;
        highest = strcmp(port, highest) >= 0 ? port : highest;
        all += stored_hash(span_of(port));
    }
    if (count > PORTS_SPELLED_IN_ID)
        return arena_format(arena, "%s:%s+%08" PRIx32 "%s", class, lowest, all, qualifier);
    return arena_format(arena, "%s:%s%s%s%s", class, lowest, count > 1 ? "-" : "",
                        count > 1 ? highest : "", qualifier);
}

const char *finding_id(const struct result *result, struct arena *arena,
                       const struct finding *finding)
{
    return spell_id(result, arena, finding, NULL);
}

const char *finding_real_id(const struct result *result, struct arena *arena,
                            const struct finding *finding)
{
    return spell_id(result, arena, finding, result_fabric(result, AFTER)->real_names);
}

void finding_qualify_by_name(struct result *result, struct finding *finding, const char *prefix,
                             struct span name)
{
    struct span real = real_span(result_fabric(result, AFTER)->real_names, name);
    finding->qualifier = arena_format(&result->arena, "%s%08" PRIx32, prefix, stored_hash(name));
    finding->real_qualifier =
        arena_format(&result->arena, "%s%08" PRIx32, prefix, stored_hash(real));
}

const char *subject_name(struct subject subject)
{
    static const char *const names[] = {[SUBJECT_FABRIC] = "fabric",
                                        [SUBJECT_NODE] = "node",
                                        [SUBJECT_LINK] = "link",
                                        [SUBJECT_PORT] = "port",
                                        [SUBJECT_LANE] = "lane"};
    return subject.kind == SUBJECT_THING ? thing_kind_name(subject.thing_kind)
                                         : names[subject.kind];
}

struct finding finding_as_repaired(struct result *result, struct finding finding)
{
    const char *class = class_info(finding.class)->name;
    finding.qualifier =
        finding.qualifier ? arena_format(&result->arena, "%s-%s", class, finding.qualifier) : class;
    if (finding.real_qualifier)
        finding.real_qualifier =
            arena_format(&result->arena, "%s-%s", class, finding.real_qualifier);
    finding.repaired_class = finding.class;
    finding.fate = CAUSE_REPAIRED;
    finding.class = CLASS_FAULT_REPAIRED;
    finding.severity = SEVERITY_INFO;
    return finding;
}
