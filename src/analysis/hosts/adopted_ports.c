/* Where a scan shows a host with too few adapters, its own word says which port is down. */
#include "src/analysis/hosts/hosts.h"

static void adopt(struct result *result, uint32_t guess, uint32_t port)
{
    const struct fabric *loose = &result->case_file->loose.snapshots[0].fabric;
    const struct node *node = fabric_owner(loose, port);
    struct absent_port absent = {{.guid = node->guid, .is_adapter = true}, node->name, node->host};
    struct end_facts facts = {port_end_of(loose, port), .reason = DOWN_BESIDE_PEERS,
                              .others = result->findings.items[guess].facts.majority.votes};
    struct finding finding =
        finding_of_end(result, CLASS_PORT_DOWN, (struct port_ref){0, 0}, facts);
    finding.port_count = finding.id_port_count = 0;
    finding.absent = arena_copy(&result->arena, &absent, sizeof absent);
    finding.absent_count = 1;
    finding.explains = guess;
    findings_add(&result->findings, finding);
}

/* A port that a subnet's result has adopted is not told again. */
static void drop_adopted(struct result *result, const struct index_map *adopted)
{
    uint32_t kept = 0;
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->class != CLASS_PORT_DOWN ||
            index_map_get(adopted, result_port(result, finding->ports[0])->guid) == NONE)
            result->findings.items[kept++] = *finding;
    }
    result->findings.count = kept;
}

void adopt_down_ports(struct result *result, struct index_map *adopted)
{
    const struct subnet *loose = &result->case_file->loose;
    if (result_is_beside_scans(result))
        drop_adopted(result, adopted);
    for (uint32_t i = 0; loose->snapshot_count == 1 && i < result->findings.count; i++) {
        const struct finding *guess = &result->findings.items[i];
        const struct site *site = &loose->snapshots[0].site;
        uint32_t host = guess->class == CLASS_ADAPTERS_FEWER
                            ? site_find_host(site, node_host(result_node(result, guess->ports[0])))
                            : NONE;
        if (host == NONE)
            continue;
        THING_EACH_MEMBER (site, THING_HOST, host, adapter) {
            const struct node *node = fabric_node(site->fabric, *adapter);
            uint32_t count = adopted->count;
            if (is_lone_end(site->fabric, node->first_port) &&
                fabric_port(site->fabric, node->first_port)->presence == PORT_DOWN &&
                index_map_claim(adopted, node->guid, count) == count)
                adopt(result, i, node->first_port);
        }
    }
}
