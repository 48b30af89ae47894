/* Identifies the peers of a scan that gives them only by LID, port and name. */
#include "parsers/diags/iblinkinfo.h"

static const char *local_name(const struct scan *scan, const struct row *row)
{
    return scan->nodes.items[row->local.node].name;
}

static void set_peer(const struct scan *scan, struct row *row, uint32_t node)
{
    row->presence = node == NONE ? PORT_PEER_UNKNOWN : PORT_LINKED;
    row->peer.node = node;
    row->peer.guid = node == NONE ? 0 : scan->nodes.items[node].port_guid;
}

/* The name must agree too: in a partial scan, the LID's other owner may be missing. Returns whether
 * that settles every peer. */
static bool resolve_unique_lids(struct scan *scan)
{
    SCOPED(index_map) by_lid = {0};
    bool is_settled = true;
    ARRAY_EACH (struct row, row, scan->rows) {
        if (lid_is_valid(row->local.lid))
            index_map_claim_uniquely(&by_lid, row->local.lid, row->local.node);
    }
    ARRAY_EACH (struct row, row, scan->rows) {
        if (!row->peer_name)
            continue;
        uint32_t node = index_map_get(&by_lid, row->peer.lid);
        const char *name = node < AMBIGUOUS ? scan->nodes.items[node].name : NULL;
        set_peer(scan, row, name && strcmp(name, row->peer_name) == 0 ? node : NONE);
        is_settled &= row->peer.node != NONE;
        scan->has_bare_labels |= row->peer.label != NULL;
    }
    return is_settled;
}

static uint64_t end_key(const char *name, const struct row_end *end)
{
    return hash_mix(hash_mix(hash_text(name), hash_text(end->label)),
                    (uint64_t)end->lid << 8 | end->number);
}

/* The key of the row itself, or of the row that its peer would print. */
static uint64_t row_key(const struct scan *scan, const struct row *row, bool as_peer, bool by_names)
{
    uint64_t local = end_key(by_names ? local_name(scan, row) : NULL, &row->local);
    uint64_t peer = end_key(by_names ? row->peer_name : NULL, &row->peer);
    return as_peer ? hash_mix(peer, local) : hash_mix(local, peer);
}

/* For each row, the one that its peer prints for the link, or AMBIGUOUS or NONE. Without the names,
 * only a valid LID tells ends apart. The caller frees the array. */
static uint32_t *find_mirrors(const struct scan *scan, bool by_names)
{
    const struct row *rows = scan->rows.items;
    uint32_t *mirrors = allocate_indexes(scan->rows.count);
    SCOPED(index_map) by_key = {0};
    for (uint32_t i = 0; i < scan->rows.count; i++) {
        if (rows[i].peer_name && (by_names || lid_is_valid(rows[i].local.lid)))
            index_map_claim_uniquely(&by_key, row_key(scan, &rows[i], false, by_names), i);
    }
    for (uint32_t i = 0; i < scan->rows.count; i++) {
        if (rows[i].peer_name)
            mirrors[i] = index_map_get(&by_key, row_key(scan, &rows[i], true, by_names));
    }
    return mirrors;
}

/* A hole can leave one node's header above another node's rows. Their LID then passes for the first
 * node's, and only the name that all their peers give it shows the joint. */
static void drop_misnamed_rows(struct section *section)
{
    struct scan *scan = section->scan;
    AUTO_FREE struct naming {
        const char *dissent;
        bool is_confirmed;
    } *namings = allocate(scan->nodes.count, sizeof *namings);
    AUTO_FREE uint32_t *mirrors = find_mirrors(scan, false);
    AUTO_FREE bool *is_dropped = allocate(scan->rows.count, sizeof *is_dropped);
    for (uint32_t i = 0; i < scan->rows.count; i++) {
        if (mirrors[i] >= AMBIGUOUS)
            continue;
        const struct row *mirror = &scan->rows.items[mirrors[i]];
        const char *name = local_name(scan, mirror);
        if (!name || strcmp(name, scan->rows.items[i].peer_name) == 0)
            namings[mirror->local.node].is_confirmed = true;
        else
            namings[mirror->local.node].dissent = scan->rows.items[i].peer_name;
    }
    for (uint32_t i = 0; i < scan->rows.count; i++) {
        const struct row *row = &scan->rows.items[i];
        const struct naming *naming = &namings[row->local.node];
        struct scan_node *node = &scan->nodes.items[row->local.node];
        if (!naming->dissent || naming->is_confirmed)
            continue;
        section_mark_damaged(section, row->line, JOINED_RECORDS);
        /* An adapter's row has the GUID, so only the name is wrong. */
        is_dropped[i] = node->kind == KIND_SWITCH;
        if (!is_dropped[i])
            node->name = naming->dissent;
    }
    scan_drop_rows(scan, is_dropped);
}

/* Two rows that name each other, and that no other row resembles, are the ends of one link. */
static void resolve_mirrored_rows(struct section *section)
{
    struct scan *scan = section->scan;
    struct row *rows = scan->rows.items;
    AUTO_FREE uint32_t *mirrors = find_mirrors(scan, true);
    SCOPED(index_map) by_name = {0};
    for (uint32_t i = 0; i < scan->nodes.count; i++)
        index_map_claim_uniquely(&by_name, hash_text(scan->nodes.items[i].name), i);
    for (uint32_t i = 0; i < scan->rows.count; i++) {
        if (rows[i].peer_name && rows[i].peer.node == NONE && mirrors[i] == NONE)
            section_mark_damaged(section, rows[i].line, "it names nodes that it never describes");
    }
    for (uint32_t i = 0; i < scan->rows.count; i++) {
        uint32_t mirror = mirrors[i];
        if (rows[i].peer.node != NONE || mirror >= AMBIGUOUS || mirror == i || mirrors[mirror] != i)
            continue;
        /* Where rows are missing, so may be the look-alikes that would have raised the doubt. */
        if (!scan->partial || index_map_get(&by_name, hash_text(rows[i].peer_name)) < AMBIGUOUS ||
            index_map_get(&by_name, hash_text(local_name(scan, &rows[i]))) < AMBIGUOUS)
            set_peer(scan, &rows[i], rows[mirror].local.node);
    }
}

void peers_resolve_by_lid(struct section *section)
{
    if (resolve_unique_lids(section->scan))
        return;
    drop_misnamed_rows(section);
    resolve_unique_lids(section->scan); /* again, as it may have rested on those rows */
    resolve_mirrored_rows(section);
}
