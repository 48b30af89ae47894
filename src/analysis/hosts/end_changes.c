/* Ports that were up, or faster, where a capture knows only their own end. */
#include "src/analysis/hosts/hosts.h"

static void report(struct result *result, enum finding_class class, uint32_t old_port,
                   struct end_facts facts)
{
    struct finding finding = finding_of_end(
        result, class, (struct port_ref){AFTER, result->match.port_twin[BEFORE][old_port]}, facts);
    finding.ports[0] = (struct port_ref){BEFORE, old_port};
    finding.basis = class_has(class, TRAIT_PROVEN) ? BASIS_OBSERVED : BASIS_NONE;
    finding_cite_own(result, &finding, finding.ports[0]);
    findings_add(&result->findings, finding);
}

static bool names_are_equal(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

/* A peer that AFTER shows at another port may have been moved there. */
static struct index_map find_moved_names(const struct result *result)
{
    struct index_map names = {0};
    const struct fabric *after = result_fabric(result, AFTER);
    for (uint32_t port = 0; port < after->ports.count; port++) {
        uint32_t old = result->match.port_twin[AFTER][port];
        const char *name = port_end_of(after, port).peer_name;
        const struct port *was = match_twin_port(&result->match, AFTER, port);
        if (name && was && was->presence != PORT_UNSEEN &&
            !names_are_equal(name, port_end_of(result_fabric(result, BEFORE), old).peer_name))
            index_map_claim(&names, hash_text(name), 0);
    }
    return names;
}

static void compare_end(struct result *result, uint32_t port, const struct index_map *moved)
{
    const struct fabric *after = result_fabric(result, AFTER);
    uint32_t twin = result->match.port_twin[BEFORE][port];
    struct port_end was = port_end_of(result_fabric(result, BEFORE), port);
    struct end_facts facts = {port_end_of(after, twin), SLOWER_THAN_BEFORE, was.rate, was.megabits,
                              0};
    bool has_same_peer = !was.peer_name || !facts.end.peer_name ||
                         names_are_equal(was.peer_name, facts.end.peer_name);
    if (!is_lone_end(after, twin) && after->is_loose)
        return;
    if (megabits_are_a_rate(facts.end.megabits) && facts.end.megabits < was.megabits &&
        has_same_peer &&
        (result->options.checks & (CHECK_WIDTH | CHECK_SPEED)) == (CHECK_WIDTH | CHECK_SPEED)) {
        report(result, CLASS_LINK_DEGRADED, port, facts);
    } else if (!after->is_loose && fabric_port(after, twin)->presence == PORT_DOWN &&
               !fabric_port(after, twin)->disputes && was.peer_name &&
               !describes_aggregation_node(was.peer_name) &&
               index_map_get(moved, hash_text(was.peer_name)) == NONE &&
               result->options.checks & (CHECK_PORT | CHECK_STATE)) {
        facts.reason = DOWN_WAS_UP;
        facts.end.peer_name = was.peer_name;
        report(result, CLASS_LINK_LOST, port, facts);
    }
}

void diff_port_ends(struct result *result)
{
    const struct fabric *before = result_fabric(result, BEFORE);
    bool lacks_scan = before->is_loose || result_is_loose(result, AFTER);
    if (!lacks_scan && !before->peer_hints.count)
        return;
    struct index_map moved = find_moved_names(result);
    for (uint32_t port = 0; port < before->ports.count; port++) {
        if (result->match.port_twin[BEFORE][port] != NONE &&
            (lacks_scan || is_lone_end(before, port)) &&
            !match_doubts_link(&result->match, BEFORE, port))
            compare_end(result, port, &moved);
    }
    index_map_release(&moved);
}
