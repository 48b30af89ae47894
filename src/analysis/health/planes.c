/* XDR cables that have only some of their planes, or have them crossed. */
#include "src/analysis/health/health.h"
#include "src/base/majority.h"
#include "src/fabric/readings.h"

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

static struct finding finding_of_cable(const struct health *health, uint32_t port,
                                       unsigned expected)
{
    struct finding finding =
        finding_of_link(health->result, CLASS_PLANE_MISSING, (struct port_ref){health->side, port});
    finding.subject = (struct subject){.kind = SUBJECT_THING, .thing_kind = THING_CABLE};
    finding.facts.planes.expected = (uint8_t)expected;
    finding.facts.planes.lacking_box = NONE;
    return finding;
}

/* Whether a port at either end has another incomplete cable, with more planes or with lower ones.
 */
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
    struct finding finding = finding_of_cable(health, port, expected);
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

/* Where most cables seem crossed, the source numbers an adapter's ports in another way. */
static void check_crossings(struct health *health)
{
    const struct site *site = health->site;
    int straight_lead[2] = {0}; /* among the cables to adapters, and those between switches */
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t port = 0; port < health->fabric->ports.count; port++) {
            if (!site_leads_cable(site, port) || site_cable_links(site, port) != PLANES_MAX)
                continue;
            int *lead = &straight_lead[!model_of_cable(health->fabric, port)];
            unsigned crossed = site_crossed_planes(site, port);
            if (pass == 0) {
                *lead += crossed ? -1 : 1;
            } else if (crossed && *lead > 0) {
                struct finding finding = finding_of_cable(health, port, PLANES_MAX);
                finding.facts.planes.missing = (uint8_t)crossed;
                finding.facts.planes.are_crossed = true;
                health_add(health, finding, fabric_port(health->fabric, port)->origin);
            }
        }
    }
}

/* Where a source lists a cable as one link, a reading says which planes are up. */
static void check_folded_cables(struct health *health)
{
    const unsigned all = (1U << (PLANES_MAX + 1)) - 2;
    ARRAY_EACH (const struct placed_reading, reading, health->fabric->readings) {
        if (reading->kind != READING_PLANES_UP || reading->port == NONE ||
            fabric_port(health->fabric, reading->port)->peer == NONE ||
            !(all & ~reading->value.number))
            continue;
        struct finding finding = finding_of_cable(health, reading->port, PLANES_MAX);
        finding.facts.planes.missing = (uint8_t)(all & ~reading->value.number);
        /* No link is lost with a second plane, so only another id makes that news. */
        finding.qualifier =
            arena_format(&health->result->arena, "%02x", finding.facts.planes.missing);
        health_add(health, finding, reading->origin);
    }
}

void check_planes(struct health *health)
{
    const struct site *site = health->site;
    struct tally tally = {0};
    for (int pass = 0; site->connector_of && pass < 2; pass++) {
        for (uint32_t port = 0; port < health->fabric->ports.count; port++) {
            if (!site_leads_cable(site, port) || !site_plane(site, port) ||
                fabric_port(health->fabric, port)->rate.speed != SPEED_XDR)
                continue;
            uint64_t model = model_of_cable(health->fabric, port);
            unsigned planes = site_cable_links(site, port);
            const struct node *adapter = adapter_of_cable(health->fabric, port);
            /* No cable has three planes by design, and no adapter of two ports has one. */
            unsigned usual = adapter && adapter->stated_ports == 2
                                 ? 2
                                 : (unsigned)tally_majority(&tally, model).value;
            if (pass == 0)
                tally_add(&tally, model, planes == 3 ? PLANES_MAX : planes);
            else if (planes < usual || planes == 3)
                check_cable(health, port,
                            planes == 3 ? PLANES_MAX : MIN(usual, (unsigned)PLANES_MAX));
        }
    }
    tally_release(&tally);
    if (site->connector_of)
        check_crossings(health);
    else
        check_folded_cables(health);
}
