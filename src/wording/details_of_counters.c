/* The details of findings about error counters. */
#include "src/site/node_readings.h"
#include "src/wording/detail_writers.h"
#include "src/wording/phrases.h"

const char *detail_counters(const struct detail *detail)
{
    struct strbuf text = {0};
    double hours = result_hours(detail->result);
    for (uint32_t i = 0; i < detail->facts->growth.count; i++) {
        const struct counter_growth *growth = &detail->facts->growth.items[i];
        strbuf_separate(&text, "; ");
        strbuf_format(
            &text, "%s at %s %s by %s%" PRIu64, reading_info(growth->counter)->name,
            phrase_port(detail->result, detail->arena, (struct port_ref){AFTER, growth->port}),
            growth->is_reset ? "was reset, and grew" : "grew",
            growth->is_reset || growth->is_at_ceiling ? "at least " : "", growth->amount);
        double hourly = hours > 0 ? (double)growth->amount / hours : 0;
        if (growth->is_delta)
            strbuf_add(&text, " while ibdiagnet ran");
        else if (hours > 0)
            strbuf_format(&text, ", %.*f an hour", hourly < 10 ? 1 : 0, hourly);
    }
    return strbuf_finish(&text, detail->arena);
}

const char *detail_high_counters(const struct detail *detail)
{
    struct port_ref port = detail->finding->witness;
    const struct fabric *fabric = result_fabric(detail->result, port.side);
    const struct placed_reading *uptime =
        reading_of_node(fabric, result_node(detail->result, port), READING_UPTIME);
    const char *counters = phrase_nonzero_counters(detail->arena, fabric, port.port, LINK_COUNTERS);
    if (!uptime)
        return counters;
    return arena_format(
        detail->arena, "%s; %.0f an hour over its uptime of %s", counters,
        (double)detail->finding->harm,
        time_duration_text(detail->arena, (int64_t)MIN(uptime->value.number, UINT32_MAX) * SECOND));
}
