/* Ports that are slow, where only their own end is known. */
#include "src/analysis/hosts/hosts.h"
#include "src/base/majority.h"
#include "src/fabric/readings.h"
#include "src/fabric/subjects.h"
#include "src/site/node_readings.h"

enum { PEERS_MIN = 2, PEERS_PERCENT = 66, ROWS_MIN = 3, ROWS_PERCENT = 80 };

struct rates {
    struct health *health;
    struct tally of_peers, of_siblings; /* in Mb/s */
    uint32_t judged;
};

static uint64_t peers_key(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    return hash_mix(hash_mix(node->family, hash_text(node->device)),
                    (uint64_t)node->device_id << 8 | fabric_port(fabric, port)->number);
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

static void count_rate(struct rates *rates, uint32_t port)
{
    const struct fabric *fabric = rates->health->fabric;
    const struct node *node = fabric_owner(fabric, port);
    struct port_end end = port_end_of(fabric, port);
    if (!end.megabits)
        return;
    rates->judged++;
    tally_add(&rates->of_siblings, siblings_key(fabric, port, &end), end.megabits);
    if (!node_is_switch(node) && node->device)
        tally_add(&rates->of_peers, peers_key(fabric, port), end.megabits);
}

/* Storage adapters are often slower on purpose, but they come in pairs, or are of another model. */
static bool is_below_siblings(const struct rates *rates, uint32_t port, struct end_facts *facts)
{
    const struct fabric *fabric = rates->health->fabric;
    const struct node *node = fabric_owner(fabric, port);
    uint64_t key = siblings_key(fabric, port, &facts->end);
    struct majority usual = tally_majority(&rates->of_siblings, key);
    facts->expected_megabits = (uint32_t)usual.value;
    facts->others = usual.votes;
    if (usual.value <= facts->end.megabits || !facts->end.link_layer)
        return false;
    usual.members--;
    if (node_is_switch(node))
        return majority_is_clear(usual, ROWS_MIN, ROWS_PERCENT) && !node_has_split_ports(node);
    return usual.value >= UINT64_C(8) * facts->end.megabits ||
           (tally_votes(&rates->of_siblings, key, facts->end.megabits) == 1 &&
            usual.votes >= (node->device_id ? 1 : PEERS_MIN));
}

/* The same device on other hosts says more than the other devices of this one. */
static enum end_reason hold_against_others(const struct rates *rates, uint32_t port,
                                           struct end_facts *facts)
{
    const struct fabric *fabric = rates->health->fabric;
    struct majority usual = tally_majority(&rates->of_peers, peers_key(fabric, port));
    usual.members -= usual.members && usual.value != facts->end.megabits;
    if (!majority_is_clear(usual, PEERS_MIN, PEERS_PERCENT))
        return is_below_siblings(rates, port, facts) ? SLOWER_THAN_SIBLINGS : END_PLAIN;
    facts->expected_megabits = (uint32_t)usual.value;
    facts->others = usual.votes;
    return usual.value > facts->end.megabits && facts->end.link_layer ? SLOWER_THAN_PEERS
                                                                      : END_PLAIN;
}

static enum end_reason find_reason(const struct rates *rates, uint32_t port,
                                   struct end_facts *facts)
{
    const struct health *health = rates->health;
    const struct port_end *end = &facts->end;
    const struct rate *stated =
        node_is_switch(fabric_owner(health->fabric, port)) || !end->link_layer ||
                !megabits_are_a_rate(end->megabits)
            ? NULL
            : policy_expected_rate(health->result->options.policy, health->fabric, port);
    if (end->effective_megabits && end->effective_megabits < end->megabits)
        return SLOWER_THAN_OWN_RATE;
    if (stated && (end->megabits < rate_megabits(*stated) || rate_change(end->rate, *stated) > 0)) {
        facts->expected = *stated;
        return SLOWER_THAN_POLICY;
    }
    /* A width or speed that the policy does not state is judged as usual. */
    bool is_width_stated = stated && stated->width;
    bool is_speed_stated = stated && stated->speed;
    struct rate enabled = rate_possible(end->rate, end->could_be);
    struct rate unstated = {is_width_stated ? 0 : enabled.width,
                            is_speed_stated ? 0 : enabled.speed};
    if (rate_change(end->rate, unstated) > 0) {
        facts->expected = enabled;
        return SLOWER_THAN_ENABLED;
    }
    if (end->rate.width == 1 && end->rate.speed && end->rate.speed != SPEED_XDR &&
        end->link_layer && !is_width_stated)
        return SLOW_WITH_ONE_LANE;
    /* Other ports are compared in Mb/s, which do not tell a width from a speed. */
    return stated ? END_PLAIN : hold_against_others(rates, port, facts);
}

void check_end_rates(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    struct rates rates = {.health = health};
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        if (is_lone_end(fabric, port) || reading_of_port(fabric, port, READING_OWN_LOGICAL))
            count_rate(&rates, port);
    }
    for (uint32_t port = 0; rates.judged && port < fabric->ports.count; port++) {
        if (!is_lone_end(fabric, port))
            continue;
        struct end_facts facts = {.end = port_end_of(fabric, port)};
        bool is_inside = describes_aggregation_node(facts.end.peer_name);
        facts.reason = facts.end.megabits && !is_inside ? find_reason(&rates, port, &facts) : 0;
        if (!facts.reason)
            continue;
        struct finding *finding = findings_add(
            &health->findings, finding_of_end(health->result, CLASS_LINK_SLOW,
                                              (struct port_ref){health->side, port}, facts));
        finding->is_guess =
            facts.reason == SLOWER_THAN_PEERS || facts.reason == SLOWER_THAN_SIBLINGS;
    }
    tally_release(&rates.of_peers);
    tally_release(&rates.of_siblings);
}
