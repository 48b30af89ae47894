#include "src/fabric/build.h"

bool scan_has_rates(const struct scan *scan)
{
    ARRAY_EACH (const struct row, row, scan->rows) {
        if (row->rate.width || row->rate.speed)
            return true;
    }
    return false;
}

uint64_t scan_hash_links(const struct scan *scan, bool with_rates)
{
    uint64_t sum = 0;
    ARRAY_EACH (const struct row, row, scan->rows) {
        /* Some formats list a link only from its switch. */
        if (row->peer.node == NONE || scan->nodes.items[row->local.node].kind != KIND_SWITCH)
            continue;
        uint64_t ends = hash_mix(scan_end_guid(scan, &row->local), scan_end_guid(scan, &row->peer));
        unsigned facts = (unsigned)row->rate.width << 16 | (unsigned)row->rate.speed << 8 |
                         logical_is_waiting(row->logical);
        sum += hash_mix(ends, with_rates ? facts : 0);
    }
    return sum;
}
