/* Ports that are down or unconfigured, by the word of their own end. */
#include "src/analysis/hosts/hosts.h"
#include "src/base/majority.h"
#include "src/fabric/readings.h"
#include "src/fabric/subjects.h"

enum { PEERS_MIN = 2, PEERS_PERCENT = 66 };
/* Of many empty ports of switches, as in grep's output, none is worth a finding. */
enum { QUERIED_PORTS_MAX = 4 };

struct census {
    struct health *health;
    struct tally by_host, by_device; /* whether each port is up */
    uint32_t empty_switch_ports;
};

/* Equal for the same device on hosts that are named alike. */
static uint64_t device_key(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    return hash_mix(hash_mix(node->family, hash_text(node->device)),
                    MAX(fabric_port(fabric, port)->number, 1U));
}

static void take_census(struct census *census)
{
    const struct fabric *fabric = census->health->fabric;
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        const struct node *node = fabric_owner(fabric, port);
        bool is_up = fabric_port(fabric, port)->presence == PORT_PEER_UNKNOWN ||
                     fabric_port(fabric, port)->peer != NONE;
        if (!is_up && fabric_port(fabric, port)->presence != PORT_DOWN)
            continue;
        census->empty_switch_ports += node->is_pasted && node_is_switch(node) && !is_up;
        if (node->kind == KIND_ADAPTER && node->device) {
            tally_add(&census->by_host, node_host_key(node), is_up);
            tally_add(&census->by_device, device_key(fabric, port), is_up);
        }
    }
}

static bool was_up(const struct health *health, uint32_t port)
{
    const struct port *was = health->side == AFTER && health->result->is_diff
                                 ? match_twin_port(&health->result->match, AFTER, port)
                                 : NULL;
    return was && (was->peer != NONE || port_is_blind(was));
}

static void find_reason(const struct census *census, uint32_t port, struct end_facts *facts)
{
    const struct fabric *fabric = census->health->fabric;
    const struct node *node = fabric_owner(fabric, port);
    struct majority peers = tally_majority(&census->by_device, device_key(fabric, port));
    uint32_t siblings = node->device ? tally_votes(&census->by_host, node_host_key(node), true) : 0;
    /* This port is one of the votes. */
    peers.members -= peers.members > 0;
    peers.votes -= !peers.value && peers.votes;
    bool peers_agree = majority_is_clear(peers, PEERS_MIN, PEERS_PERCENT);
    facts->others = peers_agree ? peers.votes : siblings;
    if (was_up(census->health, port))
        facts->reason = DOWN_WAS_UP;
    else if (lid_is_valid(facts->end.lid))
        facts->reason = DOWN_HAD_LID;
    else if (peers_agree)
        facts->reason = peers.value ? DOWN_BESIDE_PEERS : DOWN_LIKE_PEERS;
    else if (facts->end.has_module)
        facts->reason = DOWN_WITH_MODULE;
    else if (siblings)
        facts->reason = DOWN_BESIDE_SIBLINGS;
}

static struct finding *report(struct health *health, enum finding_class class, uint32_t port,
                              struct end_facts facts)
{
    return findings_add(
        &health->findings,
        finding_of_end(health->result, class, (struct port_ref){health->side, port}, facts));
}

static void report_down(const struct census *census, uint32_t port, struct end_facts facts)
{
    struct health *health = census->health;
    bool is_of_switch = node_is_switch(fabric_owner(health->fabric, port));
    bool is_disabled = is_of_switch && facts.end.physical == PHYSICAL_DISABLED;
    find_reason(census, port, &facts);
    bool is_idle = facts.reason == END_PLAIN || facts.reason == DOWN_LIKE_PEERS;
    if (is_idle && is_of_switch && !is_disabled && census->empty_switch_ports > QUERIED_PORTS_MAX)
        return;
    bool is_unsure =
        !is_idle && !facts.end.link_layer && facts.reason != DOWN_WAS_UP && !facts.end.has_module;
    facts.reason = is_unsure ? DOWN_MAY_BE_ETHERNET : facts.reason;
    struct finding *finding =
        report(health, is_disabled && is_idle ? CLASS_PORT_DISABLED : CLASS_PORT_DOWN, port, facts);
    bool waits_for_manager = facts.end.physical == PHYSICAL_LINK_UP && facts.end.link_layer;
    if (is_unsure)
        finding->severity = SEVERITY_UNKNOWN;
    else if (is_idle && !is_disabled && !waits_for_manager)
        finding->severity = SEVERITY_INFO;
}

static void check_lone_ends(struct health *health)
{
    struct census census = {.health = health};
    if (health->fabric->scanned_count < health->fabric->nodes.count)
        take_census(&census);
    for (uint32_t port = 0; port < health->fabric->ports.count; port++) {
        const struct port *own = fabric_port(health->fabric, port);
        if ((own->presence != PORT_DOWN && !logical_is_waiting(own->logical)) ||
            !is_lone_end(health->fabric, port))
            continue;
        struct end_facts facts = {.end = port_end_of(health->fabric, port)};
        if (own->presence == PORT_DOWN)
            report_down(&census, port, facts);
        else
            report(health, CLASS_PORT_NOT_ACTIVE, port, facts);
    }
    tally_release(&census.by_host);
    tally_release(&census.by_device);
}

/* The host was asked at another moment than the scan, so where they differ, neither is sure. */
static void hold_against_scan(struct health *health, uint32_t port)
{
    const struct port *scanned = fabric_port(health->fabric, port);
    struct end_facts facts = {.end = port_end_of_readings(health->fabric, port)};
    bool is_down = port_end_is_down(&facts.end);
    enum finding_class class = is_down ? CLASS_PORT_DOWN : CLASS_PORT_NOT_ACTIVE;
    if (scanned->peer == NONE) {
        if (facts.end.physical == PHYSICAL_DISABLED &&
            (!scanned->physical ||
             (facts.end.has_module && scanned->physical != PHYSICAL_DISABLED)))
            report(health, CLASS_PORT_DISABLED, port, facts);
        facts.reason = DOWN_WITH_MODULE;
        if (is_down && facts.end.has_module && facts.end.physical != PHYSICAL_DISABLED &&
            port_is_unlinked(scanned))
            report(health, CLASS_PORT_DOWN, port, facts);
        return;
    }
    if (!is_down &&
        (!logical_is_waiting(facts.end.logical) || logical_is_waiting(scanned->logical)))
        return;
    facts.reason = is_down || scanned->logical ? END_DISPUTED : END_PLAIN;
    struct finding *finding = report(health, class, port, facts);
    finding_cite_own(health->result, finding, finding->witness);
    finding->severity = facts.reason == END_DISPUTED ? SEVERITY_UNKNOWN : finding->severity;
}

void check_port_ends(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    if (fabric_has_lone_ends(fabric)) {
        check_lone_ends(health);
        check_end_rates(health);
    }
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        bool is_first_phy = reading->kind == READING_PHY && reading->next == NONE &&
                            !reading_of_port(fabric, reading->port, READING_OWN_LOGICAL);
        if ((reading->kind == READING_OWN_LOGICAL || is_first_phy) && reading->port != NONE &&
            !fabric_owner(fabric, reading->port)->is_pasted)
            hold_against_scan(health, reading->port);
    }
}

void tie_down_ports_to_guesses(struct result *result)
{
    struct index_map guess_of_host = {0};
    for (uint32_t index = 0; index < result->findings.count; index++) {
        const struct finding *guess = &result->findings.items[index];
        if (guess->class == CLASS_ADAPTERS_FEWER)
            index_map_claim(&guess_of_host, node_host_key(result_node(result, guess->ports[0])),
                            index);
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        if (finding->class == CLASS_PORT_DOWN && result_node(result, finding->ports[0])->is_pasted)
            finding->explains = index_map_get(
                &guess_of_host, node_host_key(result_node(result, finding->ports[0])));
    }
    index_map_release(&guess_of_host);
}
