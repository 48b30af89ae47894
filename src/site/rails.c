/* Rails: in a fabric for GPUs, each leaf carries the same adapter of many hosts. */
#include "src/site/stages.h"

enum { RAIL_ADAPTERS_MIN = 2, RAIL_PERCENT = 80 };

/* Hosts of one model give different numbers to the adapter in the same slot. */
static bool is_numbered_arbitrarily(const char *device)
{
    return span_starts_with(span_of(device), "HCA-");
}

const char *site_rail_of_adapter(const struct site *site, uint32_t adapter)
{
    const struct node *node = fabric_node(site->fabric, adapter);
    uint32_t host = site_thing(site, THING_HOST, adapter);
    bool has_rail = host != NONE && site_size(site, THING_HOST, host) > 1 && !node->mapped_name &&
                    site_cables_of_node(site, adapter) == 1;
    return has_rail && node->device && *node->device && !is_numbered_arbitrarily(node->device)
               ? node->device
               : NULL;
}

/* The device that most adapters on the leaf are, by a majority vote in two passes; or NULL. */
static const char *rail_of_leaf(const struct site *site, const struct node *leaf)
{
    const char *rails[PORT_NUMBER_MAX + 1];
    const char *candidate = NULL;
    unsigned count = 0;
    unsigned lead = 0;
    fabric_prefetch_adapters(site->fabric, leaf);
    NODE_EACH_PORT (site->fabric, leaf, index) {
        const struct port *port = fabric_port(site->fabric, index);
        const char *rail =
            port->peer_kind == KIND_ADAPTER ? site_rail_of_adapter(site, port->peer_node) : NULL;
        if (!rail || count == COUNT_OF(rails))
            continue;
        rails[count++] = rail;
        candidate = lead ? candidate : rail;
        lead = strcmp(rail, candidate) == 0 ? lead + 1 : lead - 1;
    }
    unsigned votes = 0;
    for (unsigned i = 0; i < count; i++)
        votes += strcmp(rails[i], candidate) == 0;
    return votes >= RAIL_ADAPTERS_MIN && votes * 100 >= count * RAIL_PERCENT ? candidate : NULL;
}

void site_find_rails(struct site *site)
{
    struct index_map by_name = {0};
    ARRAY_EACH (const uint32_t, index, site->switches) {
        const struct node *node = fabric_node(site->fabric, *index);
        const char *rail = node->tier == 1 ? rail_of_leaf(site, node) : NULL;
        if (rail && site_join(site, THING_RAIL, &by_name, hash_text(rail), *index))
            site_add_name(site, THING_RAIL, span_of(rail));
    }
    site_list_members(site, THING_RAIL);
    index_map_release(&by_name);
}
