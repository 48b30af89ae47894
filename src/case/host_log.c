#include "src/case/host_log.h"

#include "src/case/case.h"

/* Equal for a log and its rotated copies. */
static uint64_t stem_of(const struct capture *capture, const struct host_entry *entry)
{
    struct span path = span_of(capture->sources.items[entry->source].path);
    if (span_ends_with(path, ".gz"))
        path.end -= strlen(".gz");
    while (!span_is_empty(path) && (is_digit(path.end[-1]) || strchr("-.", path.end[-1])))
        path.end--;
    return hash_span(path);
}

/* dmesg holds the present boot, so what has no date comes last. */
static int compare_entries(const void *left, const void *right)
{
    const struct host_entry *a = left;
    const struct host_entry *b = right;
    if (!host_entries_share_device(a, b))
        return a->host_key != b->host_key ? COMPARE(a->host_key, b->host_key)
                                          : COMPARE(a->guid, b->guid);
    if (host_entry_is_dated(a) != host_entry_is_dated(b))
        return host_entry_is_dated(a) ? -1 : 1;
    if (host_entry_is_dated(a) && a->reading->time != b->reading->time)
        return COMPARE(a->reading->time, b->reading->time);
    return a->source != b->source ? COMPARE(a->source, b->source)
                                  : COMPARE(a->reading->line, b->reading->line);
}

/* Whether two lines are too far apart to be one line, read by clocks in different zones. */
static bool is_long_after(const struct host_entry *entry, const struct host_entry *earlier)
{
    return host_entry_is_dated(entry) && host_entry_is_dated(earlier) &&
           entry->reading->time - earlier->reading->time > 2 * WIDEST_ZONE;
}

/* sosreport has the kernel's log three times, by clocks that need not agree. So each message of a
 * device is taken from one of them only, until another has it long after that one last did. */
static void drop_copies(struct host_log *log, const struct capture *capture)
{
    SCOPED(index_map) last_kept = {0};
    uint32_t kept = 0;
    ARRAY_EACH (const struct host_entry, entry, log->entries) {
        const struct reading *reading = entry->reading;
        uint64_t key = hash_mix(hash_mix(entry->host_key, entry->guid),
                                hash_mix(reading->value.number, reading->kind));
        key = hash_mix(key, hash_text(reading->value.text));
        uint32_t last = index_map_get(&last_kept, key);
        if (last != NONE && !is_long_after(entry, &log->entries.items[last]) &&
            stem_of(capture, entry) != stem_of(capture, &log->entries.items[last]))
            continue;
        index_map_set(&last_kept, key, kept);
        log->entries.items[kept++] = *entry;
    }
    log->entries.count = kept;
}

enum fit { FITS_NOTHING, FITS_MAIN, FITS_HOST, FITS_HOST_IN_MAIN, FITS_PORT };

/* NULL for BEFORE where the subnet has one snapshot. */
static const struct fabric *fabric_of(const struct subnet *subnet, enum side side)
{
    return side == AFTER || subnet->snapshot_count == 2
               ? &subnet->snapshots[side == AFTER ? subnet->snapshot_count - 1 : 0].fabric
               : NULL;
}

/* Any one adapter of each host and side, by node_host_key. */
static void index_hosts(struct index_map adapters[2], const struct subnet *subnet)
{
    for (enum side side = BEFORE; side <= AFTER; side++) {
        const struct fabric *fabric = fabric_of(subnet, side);
        for (uint32_t index = 0; fabric && index < fabric->nodes.count; index++) {
            const struct node *node = fabric_node(fabric, index);
            if (node->kind == KIND_ADAPTER && !node->is_ethernet &&
                (node->host || (node->is_pasted && node->device)))
                index_map_claim(&adapters[side], node_host_key(node), index);
        }
    }
}

static uint32_t find_port(const struct fabric *fabric, uint64_t guid)
{
    uint32_t index = fabric ? fabric_find_node(fabric, guid) : NONE;
    if (index == NONE)
        return NONE;
    uint32_t port = fabric_find_port(fabric, fabric_node(fabric, index), guid, 0, NULL);
    return port == NONE ? fabric_node(fabric, index)->first_port : port;
}

static enum fit try_subnet(const struct subnet *subnet, const struct index_map adapters[2],
                           struct host_entry *entry)
{
    enum fit fit = subnet->is_main ? FITS_MAIN : FITS_NOTHING;
    entry->subnet = subnet;
    for (unsigned side = 0; side < 2; side++) {
        const struct fabric *fabric = fabric_of(subnet, side);
        uint32_t port = find_port(fabric, entry->guid);
        entry->place.port[side] = port;
        entry->place.adapter[side] = port == NONE ? index_map_get(&adapters[side], entry->host_key)
                                                  : fabric_port(fabric, port)->node;
        entry->peer_adapter[side] =
            entry->peer ? index_map_get(&adapters[side], host_key_of(span_of(entry->peer))) : NONE;
        if (port != NONE)
            fit = FITS_PORT;
        else if (entry->place.adapter[side] != NONE)
            fit = MAX(fit, subnet->is_main ? FITS_HOST_IN_MAIN : FITS_HOST);
        if (port != NONE && !fabric_owner(fabric, port)->is_pasted)
            entry->link_layer = LINK_LAYER_INFINIBAND;
    }
    return fit;
}

/* Finds the subnet, the port and the host of each line. */
static void place_entries(struct host_log *log, const struct case_file *case_file)
{
    AUTO_FREE uint8_t *best = allocate(log->entries.count, sizeof *best);
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        struct index_map adapters[2] = {{0}};
        index_hosts(adapters, subnet);
        for (uint32_t index = 0; index < log->entries.count; index++) {
            struct host_entry entry = log->entries.items[index];
            enum fit fit = try_subnet(subnet, adapters, &entry);
            if (fit > best[index]) {
                best[index] = (uint8_t)fit;
                log->entries.items[index] = entry;
            }
        }
        index_map_release(&adapters[0]);
        index_map_release(&adapters[1]);
    }
}

void host_log_build(struct host_log *log, struct case_file *case_file)
{
    host_log_gather(log, case_file);
    if (!log->entries.count)
        return;
    ARRAY_SORT(log->entries, compare_entries);
    drop_copies(log, case_capture(case_file, case_file->side_count - 1));
    place_entries(log, case_file);
    for (uint32_t i = 0; i < log->entries.count; i++) {
        const struct host_entry *entry = &log->entries.items[i];
        index_map_claim(&log->first_of_host, entry->host_key, i);
        if (host_entry_is_dated(entry))
            log->latest = MAX(log->latest, entry->reading->time);
    }
}

void host_log_release(struct host_log *log)
{
    free(log->entries.items);
    index_map_release(&log->first_of_host);
}
