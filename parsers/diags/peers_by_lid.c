#include "parsers/diags/peers_by_lid.h"

#include "parsers/splices.h"

static bool awaits_peer(const struct row *row)
{
    return row->presence == PORT_PEER_UNKNOWN && row->peer_name;
}

static const char *local_name(const struct scan *scan, const struct row *row)
{
    const char *name = scan->nodes.items[row->local.node].name;
    return name ? name : "";
}

static void link_to(const struct scan *scan, struct row *row, uint32_t node)
{
    row->presence = PORT_LINKED;
    row->peer.node = node;
    row->peer.guid = scan->nodes.items[node].port_guid;
}

/* The name must agree too: in a partial scan, the LID's other owner may be missing. */
static uint32_t resolve_unique_lids(struct scan *scan)
{
    struct index_map by_lid = {0};
    uint32_t unresolved = 0;
    ARRAY_EACH (struct row, row, scan->rows) {
        if (lid_is_valid(row->local.lid))
            index_map_claim_uniquely(&by_lid, row->local.lid, row->local.node);
    }
    ARRAY_EACH (struct row, row, scan->rows) {
        if (!awaits_peer(row))
            continue;
        uint32_t node = index_map_get(&by_lid, row->peer.lid);
        const char *name = node < AMBIGUOUS ? scan->nodes.items[node].name : NULL;
        if (name && strcmp(name, row->peer_name) == 0)
            link_to(scan, row, node);
        else
            unresolved++;
    }
    index_map_release(&by_lid);
    return unresolved;
}

static uint64_t end_key(const char *name, const struct row_end *end)
{
    return hash_mix(hash_mix(hash_text(name), hash_text(end->label)),
                    (uint64_t)end->lid << 8 | end->number);
}

/* The key of the row itself, or of the row that its peer would print. */
static uint64_t row_key(const struct scan *scan, const struct row *row, bool as_peer)
{
    uint64_t local = end_key(local_name(scan, row), &row->local);
    uint64_t peer = end_key(row->peer_name, &row->peer);
    return as_peer ? hash_mix(peer, local) : hash_mix(local, peer);
}

/* Two rows that name each other, and that no other row resembles, are the ends of one link. */
static void resolve_mirrored_rows(struct section *section)
{
    struct scan *scan = section->scan;
    struct index_map by_key = {0};
    struct index_map by_name = {0};
    for (uint32_t i = 0; i < scan->rows.count; i++) {
        if (scan->rows.items[i].peer_name)
            index_map_claim_uniquely(&by_key, row_key(scan, &scan->rows.items[i], false), i);
    }
    for (uint32_t i = 0; i < scan->nodes.count; i++)
        index_map_claim_uniquely(&by_name, hash_text(scan->nodes.items[i].name), i);
    ARRAY_EACH (struct row, row, scan->rows) {
        if (awaits_peer(row) && index_map_get(&by_key, row_key(scan, row, true)) == NONE)
            section_mark_damaged(section, row->line, "it names nodes that it never describes");
    }
    ARRAY_EACH (struct row, row, scan->rows) {
        if (!awaits_peer(row) || index_map_get(&by_key, row_key(scan, row, false)) == AMBIGUOUS)
            continue;
        uint32_t mirror = index_map_get(&by_key, row_key(scan, row, true));
        /* Where rows are missing, so may be the look-alikes that would have raised the doubt. */
        bool is_distinctive = index_map_get(&by_name, hash_text(row->peer_name)) < AMBIGUOUS ||
                              index_map_get(&by_name, hash_text(local_name(scan, row))) < AMBIGUOUS;
        if (mirror < AMBIGUOUS && &scan->rows.items[mirror] != row &&
            (!scan->partial || is_distinctive))
            link_to(scan, row, scan->rows.items[mirror].local.node);
    }
    index_map_release(&by_key);
    index_map_release(&by_name);
}

/* Takes back what resolve_unique_lids did, which may have rested on rows that are now dropped. */
static void forget_peers(struct scan *scan)
{
    ARRAY_EACH (struct row, row, scan->rows) {
        if (row->presence != PORT_LINKED)
            continue;
        row->presence = PORT_PEER_UNKNOWN;
        row->peer.node = NONE;
        row->peer.guid = 0;
    }
}

void peers_resolve_by_lid(struct section *section)
{
    struct scan *scan = section->scan;
    if (resolve_unique_lids(scan)) {
        forget_peers(scan);
        splices_drop_by_names(section);
        resolve_unique_lids(scan);
        resolve_mirrored_rows(section);
    }
    ARRAY_EACH (struct row, row, scan->rows)
        scan->has_bare_labels |= row->peer.label != NULL;
}
