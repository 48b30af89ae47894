/* XDR cables that have only some of their planes, or have them crossed. */
#include "src/analysis/health/health.h"
#include "src/base/majority.h"

/* The planes that the cable at `port` has, as bits. */
static unsigned planes_of_cable(const struct site *site, uint32_t port)
{
    unsigned planes = 0;
    THING_EACH_MEMBER (site, THING_CABLE, site_thing(site, THING_CABLE, port), member)
        planes |= 1U << site_plane(site, *member);
    return planes & ~1U;
}

static unsigned planes_of_box(const struct site *site, uint32_t chip)
{
    unsigned planes = 0;
    THING_EACH_MEMBER (site, THING_CHASSIS, site_thing(site, THING_CHASSIS, chip), member)
        planes |= 1U << fabric_node(site->fabric, *member)->plane;
    return planes;
}

/* NULL for a cable between switches. */
static const struct node *adapter_of_cable(const struct fabric *fabric, uint32_t port)
{
    const struct node *near = fabric_owner(fabric, port);
    const struct node *node = node_is_switch(near) ? fabric_neighbour(fabric, port) : near;
    return node_is_switch(node) ? NULL : node;
}

/* Some models of adapter have fewer planes, so a cable is held against those to the same model. */
static uint64_t model_of_cable(const struct fabric *fabric, uint32_t port)
{
    const struct node *adapter = adapter_of_cable(fabric, port);
    return adapter
               ? hash_mix(hash_mix(adapter->device_id, adapter->stated_ports), adapter->family) | 1
               : 0;
}

/* A port of that plane at this end that is seen to have no link, or to lead elsewhere; or NONE. */
static uint32_t find_proof(const struct site *site, uint32_t end, unsigned plane)
{
    uint32_t ports[PLANES_MAX];
    unsigned count = site_planes_of_connector(site, end, ports);
    for (unsigned i = 0; i < count; i++) {
        const struct port *port = fabric_port(site->fabric, ports[i]);
        if (fabric_node(site->fabric, port->node)->plane == plane &&
            !port_is_disputed(port, CONFLICT_LINK) &&
            (port_is_unlinked(port) || port->peer != NONE))
            return ports[i];
    }
    return NONE;
}

/* `missing` has a bit for each plane. */
static struct finding finding_of_cable(const struct health *health, uint32_t port,
                                       unsigned expected, unsigned missing)
{
    struct finding finding =
        finding_of_link(health->result, CLASS_PLANE_MISSING, (struct port_ref){health->side, port});
    finding.subject = (struct subject){.kind = SUBJECT_THING, .thing_kind = THING_CABLE};
    finding.facts.planes.missing = (uint8_t)missing;
    finding.facts.planes.expected = (uint8_t)expected;
    finding.facts.planes.lacking_box = NONE;
    return finding;
}

/* Whether a port at either end has another incomplete cable, with more planes or lower ones. */
static bool is_lesser_cable(const struct site *site, const uint32_t ends[2], unsigned expected)
{
    unsigned own = site_cable_links(site, ends[0]);
    for (int end = 0; end < 2; end++) {
        uint32_t ports[PLANES_MAX];
        unsigned count = site_planes_of_connector(site, ends[end], ports);
        for (unsigned i = 0; i < count; i++) {
            unsigned links = site_plane(site, ports[i]) ? site_cable_links(site, ports[i]) : 0;
            if (links < expected &&
                (links > own || (links == own &&
                                 planes_of_cable(site, ports[i]) < planes_of_cable(site, ends[0]))))
                return true;
        }
    }
    return false;
}

static void check_cable(struct health *health, uint32_t port, unsigned expected)
{
    const struct site *site = health->site;
    const struct fabric *fabric = health->fabric;
    uint32_t ends[] = {port, fabric_port(fabric, port)->peer};
    unsigned present = planes_of_cable(site, port);
    struct finding finding = finding_of_cable(health, port, expected, 0);
    unsigned elsewhere = 0;
    unsigned first = expected == 2 && present >> 3 ? 3 : 1;
    for (unsigned slot = 0; slot < 2 * expected; slot++) {
        unsigned plane = first + slot / 2;
        uint32_t chip = fabric_port(fabric, ends[slot % 2])->node;
        if (present >> plane & 1 || !fabric_node(fabric, chip)->plane)
            continue;
        uint32_t proof = find_proof(site, ends[slot % 2], plane);
        bool lacks_chip = !(planes_of_box(site, chip) >> plane & 1) && fabric_is_fully_seen(fabric);
        if (proof != NONE)
            finding_cite(health->result, &finding, health->side,
                         fabric_port(fabric, proof)->origin);
        if (proof != NONE && fabric_port(fabric, proof)->peer != NONE)
            elsewhere |= 1U << plane;
        if (lacks_chip)
            finding.facts.planes.lacking_box = chip;
        if (proof != NONE || lacks_chip)
            finding.facts.planes.missing |= (uint8_t)(1U << plane);
    }
    finding.facts.planes.are_crossed = finding.facts.planes.lead_elsewhere =
        elsewhere == finding.facts.planes.missing;
    /* Stray planes are told with the cable that has the rest of their port. */
    if (elsewhere && is_lesser_cable(site, ends, expected))
        return;
    /* A plan has reported the planes that are down, as missing links. */
    bool is_told = health->result->plan.link_at[health->side] &&
                   health->result->plan.link_at[health->side][port] && finding.evidence_count;
    if (finding.facts.planes.missing && !is_told)
        health_add(health, finding, fabric_port(fabric, port)->origin);
}

/* Where a source lists a cable as one link, a reading says which planes are up. */
static void check_folded_cables(struct health *health)
{
    ARRAY_EACH (const struct placed_reading, reading, health->fabric->readings) {
        unsigned missing = ((1U << (PLANES_MAX + 1)) - 2) & (unsigned)~reading->value.number;
        if (reading->kind != READING_PLANES_UP || reading->port == NONE || !missing ||
            fabric_port(health->fabric, reading->port)->peer == NONE)
            continue;
        struct finding finding = finding_of_cable(health, reading->port, PLANES_MAX, missing);
        /* No link is lost with a second plane, so only another id makes that news. */
        finding.qualifier = arena_format(&health->result->arena, "%02x", missing);
        health_add(health, finding, reading->origin);
    }
}

static bool has_planes(const struct site *site, uint32_t port)
{
    return site_plane(site, port) && fabric_port(site->fabric, port)->rate.speed == SPEED_XDR;
}

static void check_unfolded_cables(struct health *health)
{
    const struct site *site = health->site;
    SCOPED(tally) counts = {0};
    AUTO_FREE index_array cables = {0};
    int straight_lead[2] = {0}; /* among the cables to adapters, and those between switches */
    for (uint32_t port = 0; port < site->fabric->ports.count; port++) {
        if (!site_leads_cable(site, port))
            continue;
        *ARRAY_PUSH(cables) = port;
        uint64_t model = model_of_cable(site->fabric, port);
        unsigned planes = site_cable_links(site, port);
        if (has_planes(site, port))
            tally_add(&counts, model, planes == 3 ? PLANES_MAX : planes);
        if (planes == PLANES_MAX)
            straight_lead[!model] += site_crossed_planes(site, port) ? -1 : 1;
    }
    ARRAY_EACH (const uint32_t, port, cables) {
        uint64_t model = model_of_cable(site->fabric, *port);
        unsigned planes = site_cable_links(site, *port);
        const struct node *adapter = adapter_of_cable(site->fabric, *port);
        /* No cable has three planes by design, and no adapter of two ports has one. */
        unsigned usual = adapter && adapter->stated_ports == 2
                             ? 2
                             : (unsigned)tally_majority(&counts, model).value;
        if (has_planes(site, *port) && (planes < usual || planes == 3))
            check_cable(health, *port, planes == 3 ? PLANES_MAX : MIN(usual, (unsigned)PLANES_MAX));
        /* Where most cables seem crossed, the source numbers an adapter's ports in another way. */
        unsigned crossed = planes == PLANES_MAX ? site_crossed_planes(site, *port) : 0;
        if (crossed && straight_lead[!model] > 0)
            health_add(health, finding_of_cable(health, *port, PLANES_MAX, crossed),
                       fabric_port(site->fabric, *port)->origin)
                ->facts.planes.are_crossed = true;
    }
}

void check_planes(struct health *health)
{
    (health->site->connector_of ? check_unfolded_cables : check_folded_cables)(health);
}
