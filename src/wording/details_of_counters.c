/* The details of findings about error counters. */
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
    return phrase_nonzero_counters(detail->arena, result_fabric(detail->result, port.side),
                                   port.port, LINK_COUNTERS);
}
