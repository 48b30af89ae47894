#include "src/fabric/readings.h"

static int compare_totals(const void *left, const void *right)
{
    const struct port_total *a = left;
    const struct port_total *b = right;
    return a->total != b->total ? COMPARE(b->total, a->total) : COMPARE(a->port, b->port);
}

port_total_array port_totals(const struct fabric *fabric, unsigned counters)
{
    port_total_array totals = {0};
    SCOPED(index_map) by_port = {0};
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        uint64_t count = reading->value.number;
        if (reading->kind >= COUNTER_COUNT || !(counters >> reading->kind & 1) ||
            reading->port == NONE || !count || !counter_is_count(count))
            continue;
        uint32_t index = index_map_claim(&by_port, reading->port, totals.count);
        if (index < totals.count)
            totals.items[index].total = MIN(totals.items[index].total + count, (uint64_t)INT64_MAX);
        else
            *ARRAY_PUSH(totals) = (struct port_total){reading->port, count};
    }
    ARRAY_SORT(totals, compare_totals);
    return totals;
}
