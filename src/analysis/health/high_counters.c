/* Physical error counters that stand out in one capture, which cannot tell how old they are. */
#include "src/analysis/health/health.h"
#include "src/fabric/port_totals.h"
#include "src/fabric/readings.h"
#include "src/site/node_readings.h"

enum { HIGH_COUNT_MIN = 1000, TIMES_THE_MEDIAN = 100 };

/* Without a scan, the counters are all that shows a link that keeps going down. */
static enum reading_kind last_judged(const struct fabric *fabric, uint32_t port)
{
    return fabric_owner(fabric, port)->is_pasted ? COUNTER_LINK_DOWNED : COUNTER_INTEGRITY_ERRORS;
}

/* Counters begin at a boot. A node without an uptime is taken to have run this long. */
#define USUAL_UPTIME (30 * DAY)

static void report_high(struct health *health, uint32_t port, uint64_t total)
{
    const struct placed_reading *uptime =
        reading_of_node(health->fabric, fabric_owner(health->fabric, port), READING_UPTIME);
    double hours = uptime ? MAX((double)uptime->value.number / 3600, 1.0)
                          : (double)USUAL_UPTIME / (double)HOUR;
    struct finding finding = finding_of_ports(health->result, CLASS_ERRORS_HIGH,
                                              &(struct port_ref){health->side, port}, 1);
    for (enum reading_kind counter = 0; counter <= last_judged(health->fabric, port); counter++) {
        struct counter_value value;
        if (reading_counter(health->fabric, port, counter, &value) && value.count)
            finding_cite(health->result, &finding, health->side, value.origin);
    }
    finding.harm = (float)((double)total / hours);
    findings_add(&health->findings, finding);
}

static bool has_full_counter(const struct fabric *fabric, uint32_t port)
{
    for (enum reading_kind counter = 0; counter <= last_judged(fabric, port); counter++) {
        struct counter_value value;
        if (reading_counter(fabric, port, counter, &value) && value.is_at_ceiling)
            return true;
    }
    return false;
}

void check_high_counters(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    port_total_array totals =
        port_totals(fabric, !fabric->has_scan ? LINK_COUNTERS : PHYSICAL_COUNTERS);
    /* A link has two ports, so this is the middle one. */
    uint64_t median = fabric->has_scan && fabric->counts.links < totals.count
                          ? totals.items[fabric->counts.links].total
                          : 0;
    ARRAY_EACH (const struct port_total, port, totals) {
        if ((port->total >= HIGH_COUNT_MIN && port->total / TIMES_THE_MEDIAN >= median) ||
            has_full_counter(fabric, port->port))
            report_high(health, port->port, port->total);
    }
    free(totals.items);
}
