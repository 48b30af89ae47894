#include "src/fabric/build.h"

enum { QUANTUM2_AGGREGATION_PORT = QUANTUM2_PORTS + 1 };

struct dictionary {
    struct index_map number_by_label; /* 0 where one label has several numbers */
    struct index_map plane_by_link;   /* the adapter's port number, by the chip's port */
    struct index_map split_switches;  /* a set of GUIDs */
};

static uint64_t label_key(uint64_t guid, const char *label)
{
    return hash_mix(hash_text(label), guid);
}

static unsigned count_slashes(const char *label)
{
    unsigned count = 0;
    for (; label && *label; label++)
        count += *label == '/';
    return count;
}

static bool is_on_switch(const struct scan *scan, const struct row_end *end)
{
    return scan->nodes.items[end->node].kind == KIND_SWITCH;
}

static void learn_end(struct dictionary *dictionary, const struct scan *scan,
                      const struct row_end *end)
{
    if (end->node == NONE)
        return;
    const struct scan_node *node = &scan->nodes.items[end->node];
    uint64_t guid = scan_end_guid(scan, end);
    if (node->kind == KIND_SWITCH &&
        (count_slashes(end->label) == 3 ||
         MAX(end->number, node->port_count) > QUANTUM2_AGGREGATION_PORT))
        index_map_add(&dictionary->split_switches, guid);
    if (!end->label || !end->number)
        return;
    uint64_t key = label_key(guid, end->label);
    /* The planes of an adapter's port share a label. On a switch, the first source is believed. */
    if (index_map_claim(&dictionary->number_by_label, key, end->number) != end->number &&
        node->kind != KIND_SWITCH)
        index_map_set(&dictionary->number_by_label, key, 0);
}

static uint64_t plane_key(const struct scan *scan, const struct row_end *chip,
                          const struct row_end *adapter)
{
    return hash_mix(hash_mix(scan_end_guid(scan, chip), chip->number),
                    scan_end_guid(scan, adapter));
}

static void learn_scan(struct dictionary *dictionary, const struct scan *scan)
{
    ARRAY_EACH (const struct row, row, scan->rows) {
        learn_end(dictionary, scan, &row->local);
        learn_end(dictionary, scan, &row->peer);
        if (scan_row_is_plane_of_adapter(scan, row) && is_on_switch(scan, &row->local) &&
            row->peer.number)
            index_map_claim(&dictionary->plane_by_link, plane_key(scan, &row->local, &row->peer),
                            row->peer.number);
    }
}

static void resolve_end(const struct dictionary *dictionary, const struct scan *scan,
                        struct row_end *end)
{
    if (end->node == NONE || end->number || !end->label)
        return;
    uint64_t guid = scan_end_guid(scan, end);
    uint32_t number = index_map_get(&dictionary->number_by_label, label_key(guid, end->label));
    if (number != NONE)
        end->number = (uint8_t)number;
    else if (is_on_switch(scan, end) && !index_map_has(&dictionary->split_switches, guid))
        end->number = label_number_on_quantum2(span_of(end->label));
}

/* Chip Un meets port n of each adapter. Returns 0 for a chip of another name. */
static uint8_t plane_of_chip(const char *name)
{
    const char *slash = name ? strrchr(name, '/') : NULL;
    struct span rest = span_of(slash ? slash : "");
    uint64_t plane = 0;
    return span_take(&rest, "/U") && span_to_decimal(rest, PLANES_MAX, &plane) ? (uint8_t)plane : 0;
}

/* A plane that cannot be told from the others would pass for a doubled GUID, so it gets no peer. */
static void resolve_plane(const struct dictionary *dictionary, const struct scan *scan,
                          struct row *row)
{
    struct row_end *chip = is_on_switch(scan, &row->local) ? &row->local : &row->peer;
    struct row_end *adapter = chip == &row->local ? &row->peer : &row->local;
    resolve_end(dictionary, scan, chip);
    if (adapter->number)
        return;
    uint32_t known = index_map_get(&dictionary->plane_by_link, plane_key(scan, chip, adapter));
    adapter->number =
        known != NONE ? (uint8_t)known : plane_of_chip(scan->nodes.items[chip->node].name);
    if (!adapter->number) {
        row->presence = PORT_PEER_UNKNOWN;
        row->peer.node = NONE;
    }
}

/* On a Quantum in split mode, whose labels are "port/split", a plain "7" is a label too. */
static void demote_numbers(struct scan *scan, struct arena *arena)
{
    AUTO_FREE bool *has_halves = allocate(scan->nodes.count, sizeof *has_halves);
    const char *labels[PORT_NUMBER_MAX + 1] = {NULL};
    ARRAY_EACH (const struct row, row, scan->rows)
        has_halves[row->local.node] |= is_on_switch(scan, &row->local) && !row->local.number &&
                                       count_slashes(row->local.label) == 1 &&
                                       is_digit(row->local.label[0]);
    ARRAY_EACH (struct row, row, scan->rows) {
        struct row_end *ends[] = {&row->local, &row->peer};
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            struct row_end *end = ends[i];
            if (end->node == NONE || !has_halves[end->node] || end->label)
                continue;
            if (!labels[end->number])
                labels[end->number] = arena_format(arena, "%u", end->number);
            end->label = labels[end->number];
            end->number = 0;
        }
    }
}

/* Rows of one adapter GUID that no number tells apart are XDR planes, and cannot be paired. */
static void unlink_unnumbered_planes(struct scan *scan)
{
    AUTO_FREE uint8_t *unnumbered = allocate(scan->nodes.count, 1);
    ARRAY_EACH (const struct row, row, scan->rows) {
        if (!row->local.number && !is_on_switch(scan, &row->local) &&
            unnumbered[row->local.node] < 2)
            unnumbered[row->local.node]++;
    }
    ARRAY_EACH (struct row, row, scan->rows) {
        if (row->presence == PORT_LINKED &&
            (unnumbered[row->local.node] > 1 || unnumbered[row->peer.node] > 1)) {
            row->presence = PORT_PEER_UNKNOWN;
            row->peer.node = NONE;
        }
    }
}

static void resolve_scan(const struct dictionary *dictionary, struct scan *scan)
{
    const struct row *previous = NULL;
    ARRAY_EACH (struct row, row, scan->rows) {
        if (scan_row_is_plane_of_adapter(scan, row)) {
            resolve_plane(dictionary, scan, row);
        } else {
            resolve_end(dictionary, scan, &row->local);
            resolve_end(dictionary, scan, &row->peer);
        }
        /* An inactive aggregation port has no record, and is printed as N/A after port 64. */
        if (!row->local.number && row->local.label && strcmp(row->local.label, "N/A") == 0 &&
            previous && previous->local.node == row->local.node &&
            previous->local.number == QUANTUM2_PORTS)
            row->local = (struct row_end){.guid = row->local.guid,
                                          .node = row->local.node,
                                          .lid = row->local.lid,
                                          .number = QUANTUM2_AGGREGATION_PORT};
        previous = row;
    }
    unlink_unnumbered_planes(scan);
}

void labels_resolve(const scan_array *scans, const struct observations *other, struct arena *arena)
{
    bool is_needed = false;
    POINTER_EACH (struct scan, scan, *scans) {
        is_needed |= scan->has_bare_labels;
        if (scan->has_bare_labels)
            demote_numbers(scan, arena);
    }
    if (!is_needed)
        return;
    struct dictionary dictionary = {0};
    POINTER_EACH (struct scan, scan, *scans)
        learn_scan(&dictionary, scan);
    for (uint32_t i = 0; other && i < other->scans.count; i++)
        learn_scan(&dictionary, other->scans.items[i]);
    POINTER_EACH (struct scan, scan, *scans) {
        if (scan->has_bare_labels)
            resolve_scan(&dictionary, scan);
    }
    index_map_release(&dictionary.number_by_label);
    index_map_release(&dictionary.plane_by_link);
    index_map_release(&dictionary.split_switches);
}
