#include "src/case/run_affinity.h"

#include "parsers/format.h"
#include "src/base/paths.h"
#include "src/case/runs.h"
#include "src/fabric/build.h"

/* For this long, mlxlink's answer to a request still finds the LID where the scan had it. */
#define LIDS_LAST (7 * DAY)

enum { OVERLAP_SAMPLES = 256, WITNESSES_MAX = 16 };

void taken_scan_fingerprint(struct taken_scan *taken)
{
    const struct scan *scan = taken->scan;
    ARRAY_EACH (const struct row, row, scan->rows) {
        uint64_t local = scan_end_guid(scan, &row->local);
        uint64_t peer = row->peer.node == NONE ? 0 : scan_end_guid(scan, &row->peer);
        const struct scan_node *node = &scan->nodes.items[row->local.node];
        uint16_t lid = row->local.lid ? row->local.lid : node->lid;
        uint64_t ports = hash_mix(hash_text(row->local.label) + row->local.number,
                                  hash_text(row->peer.label) + row->peer.number);
        uint64_t facts = (uint64_t)row->rate.width << 24 | (uint64_t)row->rate.speed << 16 |
                         (uint64_t)row->logical << 8 | row->physical;
        uint64_t shape = hash_mix(hash_mix(local, peer), lid);
        taken->shape += peer ? shape : 0;
        taken->detail += hash_mix(hash_mix(hash_mix(shape, ports), facts), hash_text(node->name));
    }
}

double scans_overlap(const struct scan *a, const struct scan *b)
{
    const struct scan *smaller = a->nodes.count <= b->nodes.count ? a : b;
    const struct scan *larger = smaller == a ? b : a;
    uint32_t step = smaller->nodes.count / OVERLAP_SAMPLES + 1;
    double samples = 0;
    double shared = 0;
    for (uint32_t i = 0; i < smaller->nodes.count; i += step) {
        const struct scan_node *node = &smaller->nodes.items[i];
        uint64_t port_guid = node->port_guid ? node->port_guid : node->node_guid;
        /* An adapter with two ports can stand in two subnets, so port GUIDs decide. */
        bool by_node = (!node->port_guid || !larger->by_port_guid.count) &&
                       index_map_has(&larger->by_node_guid, node->node_guid);
        shared += by_node || index_map_has(&larger->by_port_guid, port_guid);
        samples++;
    }
    return samples > 0 ? shared / samples : 0;
}

bool scans_share_subnet(const struct scan *a, const struct scan *b)
{
    return scans_overlap(a, b) >= 0.25;
}

static bool within_window(int64_t a, int64_t b)
{
    return llabs(a - b) <= RUN_WINDOW;
}

/* Files' own times are weak: copying resets them. Headers without a zone are local time. */
static bool taken_together(const struct taken_scan *a, const struct taken_scan *b)
{
    if (a->scan->time.basis < b->scan->time.basis)
        return taken_together(b, a);
    struct timestamp x = a->scan->time;
    struct timestamp y = b->scan->time;
    bool files_agree = !a->modified || !b->modified || within_window(a->modified, b->modified);
    if (!y.basis)
        return files_agree || (x.basis && within_window(x.utc, b->modified));
    if (x.basis == y.basis)
        return within_window(x.utc, y.utc);
    return within_window(x.utc, y.utc) || within_window(x.utc + x.offset, y.utc) ||
           (files_agree && a->shape == b->shape);
}

static bool are_both_dated(const struct taken_scan *a, const struct taken_scan *b)
{
    return a->scan->time.basis && a->scan->time.basis == b->scan->time.basis;
}

static bool are_rivals(const struct taken_scan *a, const struct taken_scan *b)
{
    return a->scan->format_name == b->scan->format_name && !a->scan->partial && !b->scan->partial &&
           a->detail != b->detail && scan_has_rates(a->scan) == scan_has_rates(b->scan);
}

/* Each subnet deals its LIDs from the start. */
static bool lids_clash(const struct scan *a, const struct scan *b)
{
    SCOPED(index_map) row_of_lid = {0};
    for (uint32_t i = 0; i < a->rows.count; i++) {
        if (lid_is_valid(a->rows.items[i].local.lid))
            index_map_claim(&row_of_lid, a->rows.items[i].local.lid, i);
    }
    ARRAY_EACH (const struct row, row, b->rows) {
        uint32_t rival = index_map_get(&row_of_lid, row->local.lid);
        if (rival != NONE &&
            scan_end_guid(a, &a->rows.items[rival].local) != scan_end_guid(b, &row->local))
            return true;
    }
    return false;
}

size_t affinity_of_groups(const scan_group *a, const scan_group *b, bool must_agree)
{
    const struct taken_scan *first_a = a->items[0];
    const struct taken_scan *first_b = b->items[0];
    if (must_agree && first_a->shape != first_b->shape)
        return 0;
    size_t best = 0;
    for (uint32_t i = 0; i < MIN(a->count, (uint32_t)WITNESSES_MAX); i++) {
        for (uint32_t j = 0; j < MIN(b->count, (uint32_t)WITNESSES_MAX); j++) {
            const struct taken_scan *x = a->items[i];
            const struct taken_scan *y = b->items[j];
            bool together = taken_together(x, y);
            if (are_rivals(x, y) || (!together && are_both_dated(x, y)))
                return 0;
            if (together)
                best = MAX(best, 1 + path_nearness(x->path, y->path));
        }
    }
    /* Two partial scans need not overlap to be of one subnet: think of iblinkinfo -S. */
    bool are_pieces = first_a->scan->partial && first_b->scan->partial &&
                      first_a->scan->format == first_b->scan->format &&
                      paths_share_folder(first_a->path, first_b->path);
    /* The overlap comes last, as it costs the most. */
    return best && (scans_share_subnet(first_a->scan, first_b->scan) ||
                    (are_pieces && !lids_clash(first_a->scan, first_b->scan)))
               ? best
               : 0;
}

/* How much two files' names end alike, as in "-ib0.txt", without a mere part of a word. */
static size_t shared_ending(const char *a, const char *b)
{
    size_t ending = 0;
    for (size_t i = strlen(a), j = strlen(b); i && j && a[--i] == b[--j];) {
        bool splits_word =
            is_letter(a[i]) && ((i && is_letter(a[i - 1])) || (j && is_letter(b[j - 1])));
        ending = splits_word ? ending : strlen(a + i);
    }
    return ending;
}

/* Likewise for their beginnings, as in "storage-". */
static size_t shared_beginning(const char *a, const char *b)
{
    size_t beginning = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        beginning =
            is_letter(a[i]) && (is_letter(a[i + 1]) || is_letter(b[i + 1])) ? beginning : i + 1;
    return beginning;
}

bool scan_has_errors_by_lid(const struct scan *extra)
{
    ARRAY_EACH (const struct reading, reading, extra->readings) {
        if (reading->kind < COUNTER_COUNT && reading->kind != COUNTER_TRANSMIT_WAIT &&
            !reading->guid && reading->lid)
            return true;
    }
    return false;
}

bool scan_fits_contents(const struct scan *extra, const struct scan *scan)
{
    uint32_t slack = scan->nodes.count / 20; /* a scan may count an adapter's two ports apart */
    ARRAY_EACH (const struct reading, reading, extra->readings) {
        if (reading->kind == READING_ALL_COUNTED)
            return reading->value.number >= scan->nodes.count - slack &&
                   reading->value.number <= scan->nodes.count + slack;
    }
    uint16_t lid = extra->readings.count ? extra->readings.items[0].lid : LID_UNKNOWN;
    for (uint32_t i = 0; lid_is_valid(lid) && i < scan->rows.count; i++) {
        const struct row_end *end = &scan->rows.items[i].local;
        if (end->lid == lid || scan->nodes.items[end->node].lid == lid)
            return true;
    }
    return false;
}

enum { LIKENESS_MAX = 1 << 21, NAME_LIKENESS_MAX = 255 };

/* What tells the subnet of an output without GUIDs. People and sosreport name one port's files
 * alike, and in a terminal log the output may follow its scan. */
static size_t likeness(const struct taken_scan *member, const struct taken_scan *extra)
{
    const struct scan *scan = member->scan;
    const char *a = member->path + path_folder_length(member->path);
    const char *b = extra->path + path_folder_length(extra->path);
    if (scan->source != extra->scan->source)
        return MIN(shared_ending(a, b), (size_t)NAME_LIKENESS_MAX) * (NAME_LIKENESS_MAX + 1) +
               MIN(shared_beginning(a, b), (size_t)NAME_LIKENESS_MAX);
    bool follows = extra->is_among_scans && scan->first_line < extra->scan->first_line;
    return LIKENESS_MAX / 2 + (follows ? MIN(scan->first_line + 1, LIKENESS_MAX / 2 - 1U) : 0);
}

size_t affinity_of_extra(const scan_group *group, const struct taken_scan *extra, bool is_only_run)
{
    /* What is fetched from hosts and switches comes later, and has no date of its own. */
    bool is_fetched = !extra->scan->format->names_ports_by_lid ||
                      (extra->scan->format == &format_mlxlink.traits &&
                       extra->modified >= group->items[0]->modified &&
                       extra->modified - group->items[0]->modified <= LIDS_LAST);
    size_t best = is_only_run && !extra->scan->time.basis &&
                  extra->scan->format != &format_messages.traits && is_fetched;
    for (uint32_t i = 0; i < MIN(group->count, (uint32_t)WITNESSES_MAX); i++) {
        const struct taken_scan *member = group->items[i];
        bool together = taken_together(member, extra);
        if (!together && are_both_dated(member, extra))
            return 0;
        if (together)
            best = MAX(best,
                       1 + LIKENESS_MAX * path_nearness(member->path, extra->path) +
                           (extra->scan->format->names_ports_by_lid ? likeness(member, extra) : 0));
    }
    return best;
}

bool scan_names_node_of(const struct scan *extra, const struct scan *topology)
{
    for (uint32_t i = 0; i < extra->readings.count;
         i += extra->readings.count / OVERLAP_SAMPLES + 1) {
        uint64_t guid = extra->readings.items[i].guid;
        if (index_map_has(&topology->by_port_guid, guid) ||
            index_map_has(&topology->by_node_guid, guid))
            return true;
    }
    return false;
}
