/* Ports that are down, unconfigured or slow, by the word of their own end. */
#include "src/analysis/hosts/hosts.h"
#include "src/base/majority.h"
#include "src/site/node_readings.h"

enum { PEERS_MIN = 2, PEERS_PERCENT = 66, ROWS_MIN = 3, ROWS_PERCENT = 80 };
/* Of many empty ports of switches, as in grep's output, none is worth a finding. */
enum { QUERIED_PORTS_MAX = 4 };

struct census {
    struct health *health;
    struct tally by_host, by_device;    /* whether each port is up */
    struct tally of_peers, of_siblings; /* in Mb/s */
    uint32_t empty_switch_ports;
};

/* Equal for the same device on hosts that are named alike. */
static uint64_t device_key(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    return hash_mix(hash_mix(node->family, hash_text(node->device)),
                    MAX(fabric_port(fabric, port)->number, 1U));
}

/* The same, and of one model. */
static uint64_t peers_key(const struct fabric *fabric, uint32_t port)
{
    return hash_mix(hash_mix(device_key(fabric, port), fabric_port(fabric, port)->number),
                    fabric_owner(fabric, port)->device_id);
}

static void count_state(struct census *census, uint32_t index)
{
    const struct fabric *fabric = census->health->fabric;
    const struct node *node = fabric_owner(fabric, index);
    const struct port *port = fabric_port(fabric, index);
    bool is_up = port->presence == PORT_PEER_UNKNOWN || port->peer != NONE;
    if (!is_up && port->presence != PORT_DOWN)
        return;
    census->empty_switch_ports += node->is_pasted && node_is_switch(node) && !is_up;
    if (node->kind == KIND_ADAPTER && node->device) {
        tally_add(&census->by_host, node_host_key(node), is_up);
        tally_add(&census->by_device, device_key(fabric, index), is_up);
    }
}

static bool was_up(const struct health *health, uint32_t port)
{
    const struct port *was = health->side == AFTER && health->result->is_diff
                                 ? match_twin_port(&health->result->match, AFTER, port)
                                 : NULL;
    return was && (was->peer != NONE || port_is_blind(was));
}

static void why_down(const struct census *census, uint32_t port, struct end_facts *facts)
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

/* It cites the line that shows the state, or for a slow port the rate. */
static struct finding finding_of_end(struct result *result, enum finding_class class,
                                     struct port_ref port, struct end_facts facts)
{
    struct finding finding = finding_of_ports(result, class, &port, 1);
    finding.subject.kind = SUBJECT_PORT;
    finding.seen_by = SEEN_AT_ONE_END;
    finding.is_guess = facts.reason == SLOWER_THAN_PEERS || facts.reason == SLOWER_THAN_SIBLINGS;
    finding.facts.end = arena_copy(&result->arena, &facts, sizeof facts);
    finding_cite(result, &finding, port.side,
                 facts.reason >= SLOWER_THAN_BEFORE ? facts.end.rate_origin : facts.end.origin);
    return finding;
}

struct finding finding_of_changed_end(struct result *result, enum finding_class class,
                                      struct port_ref port, enum end_reason reason)
{
    struct port_ref now = {AFTER, result->match.port_twin[BEFORE][port.port]};
    struct port_end was = port_end_of(result_fabric(result, BEFORE), port.port);
    struct end_facts facts = {port_end_of(result_fabric(result, AFTER), now.port), reason, was.rate,
                              was.megabits, 0};
    facts.end.peer_name = facts.end.peer_name ? facts.end.peer_name : was.peer_name;
    struct finding finding = finding_of_end(result, class, now, facts);
    finding.ports[0] = port;
    finding_cite_own(result, &finding, port);
    return finding;
}

static struct finding *report(struct health *health, enum finding_class class, uint32_t port,
                              struct end_facts facts)
{
    struct port_ref ref = {health->side, port};
    return findings_add(&health->findings, finding_of_end(health->result, class, ref, facts));
}

static void report_down(const struct census *census, uint32_t port, struct end_facts facts)
{
    struct health *health = census->health;
    bool is_of_switch = node_is_switch(fabric_owner(health->fabric, port));
    bool is_disabled = is_of_switch && facts.end.physical == PHYSICAL_DISABLED;
    why_down(census, port, &facts);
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

/* A host's ports of one model, or a switch's ports to hosts that are named alike. */
static uint64_t siblings_key(const struct fabric *fabric, uint32_t port, const struct port_end *end)
{
    const struct node *node = fabric_owner(fabric, port);
    const struct placed_reading *board = reading_of_node(fabric, node, READING_BOARD);
    uint64_t key = node_is_switch(node) || !node->device
                       ? node->guid
                       : hash_mix(node_host_key(node), hash_text(board ? board->value.text : NULL));
    for (const char *at = end->peer_name; at && *at; at++)
        key = is_digit(*at) ? key : hash_mix(key, (uint8_t)*at);
    return hash_mix(key, node_is_switch(node) ? 0 : node->device_id);
}

static void count_rate(struct census *census, uint32_t port)
{
    const struct fabric *fabric = census->health->fabric;
    const struct node *node = fabric_owner(fabric, port);
    struct port_end end = port_end_of(fabric, port);
    if (!end.megabits)
        return;
    tally_add(&census->of_siblings, siblings_key(fabric, port, &end), end.megabits);
    if (!node_is_switch(node) && node->device)
        tally_add(&census->of_peers, peers_key(fabric, port), end.megabits);
}

/* Storage adapters are often slower on purpose, but they come in pairs, or are of another model. */
static bool is_below_siblings(const struct census *census, uint32_t port, struct end_facts *facts)
{
    const struct fabric *fabric = census->health->fabric;
    const struct node *node = fabric_owner(fabric, port);
    uint64_t key = siblings_key(fabric, port, &facts->end);
    struct majority usual = tally_majority(&census->of_siblings, key);
    facts->expected_megabits = (uint32_t)usual.value;
    facts->others = usual.votes;
    if (usual.value <= facts->end.megabits || !facts->end.link_layer)
        return false;
    usual.members--;
    if (node_is_switch(node))
        return majority_is_clear(usual, ROWS_MIN, ROWS_PERCENT) && !node_has_split_ports(node);
    return usual.value >= UINT64_C(8) * facts->end.megabits ||
           (tally_votes(&census->of_siblings, key, facts->end.megabits) == 1 &&
            usual.votes >= (node->device_id ? 1 : PEERS_MIN));
}

/* The same device on other hosts says more than the other devices of this one. */
static enum end_reason hold_against_others(const struct census *census, uint32_t port,
                                           struct end_facts *facts)
{
    const struct fabric *fabric = census->health->fabric;
    struct majority usual = tally_majority(&census->of_peers, peers_key(fabric, port));
    usual.members -= usual.members && usual.value != facts->end.megabits;
    if (!majority_is_clear(usual, PEERS_MIN, PEERS_PERCENT))
        return is_below_siblings(census, port, facts) ? SLOWER_THAN_SIBLINGS : END_PLAIN;
    facts->expected_megabits = (uint32_t)usual.value;
    facts->others = usual.votes;
    return usual.value > facts->end.megabits && facts->end.link_layer ? SLOWER_THAN_PEERS
                                                                      : END_PLAIN;
}

static enum end_reason why_slow(const struct census *census, uint32_t port, struct end_facts *facts)
{
    const struct health *health = census->health;
    const struct port_end *end = &facts->end;
    bool is_of_host = !node_is_switch(fabric_owner(health->fabric, port)) && end->link_layer;
    const struct rate *stated =
        is_of_host && megabits_are_a_rate(end->megabits)
            ? policy_expected_rate(health->result->options.policy, health->fabric, port)
            : NULL;
    if (end->effective_megabits && end->effective_megabits < end->megabits)
        return SLOWER_THAN_OWN_RATE;
    if (stated && (end->megabits < rate_megabits(*stated) || rate_change(end->rate, *stated) > 0)) {
        facts->expected = *stated;
        return SLOWER_THAN_POLICY;
    }
    /* A width or speed that the policy does not state is judged as usual. */
    struct rate settled = stated ? *stated : (struct rate){0};
    struct rate enabled = rate_possible(end->rate, end->could_be);
    if (rate_could_rise(end->rate, enabled, settled)) {
        facts->expected = enabled;
        return SLOWER_THAN_ENABLED;
    }
    if (rate_is_one_lane(end->rate) && end->link_layer && !settled.width)
        return SLOW_WITH_ONE_LANE;
    /* Other ports are compared in Mb/s, which do not tell a width from a speed. */
    return stated ? END_PLAIN : hold_against_others(census, port, facts);
}

static void check_lone_ends(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    struct census census = {.health = health};
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        if (fabric->scanned_count < fabric->nodes.count)
            count_state(&census, port);
        if (is_lone_end(fabric, port) || reading_of_port(fabric, port, READING_OWN_LOGICAL))
            count_rate(&census, port);
    }
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        if (!is_lone_end(fabric, port))
            continue;
        struct end_facts facts = {.end = port_end_of(fabric, port)};
        if (fabric_port(fabric, port)->presence == PORT_DOWN)
            report_down(&census, port, facts);
        else if (logical_is_waiting(fabric_port(fabric, port)->logical))
            report(health, CLASS_PORT_NOT_ACTIVE, port, facts);
    }
    for (uint32_t port = 0; census.of_siblings.groups.count && port < fabric->ports.count; port++) {
        if (!is_lone_end(fabric, port))
            continue;
        struct end_facts facts = {.end = port_end_of(fabric, port)};
        if (facts.end.megabits && !describes_aggregation_node(facts.end.peer_name))
            facts.reason = why_slow(&census, port, &facts);
        if (facts.reason)
            report(health, CLASS_LINK_SLOW, port, facts);
    }
    tally_release(&census.by_host);
    tally_release(&census.by_device);
    tally_release(&census.of_peers);
    tally_release(&census.of_siblings);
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
    if (fabric_has_lone_ends(fabric))
        check_lone_ends(health);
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
    SCOPED(index_map) guess_of_host = {0};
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
}
