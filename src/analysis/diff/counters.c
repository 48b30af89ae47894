/* Error counters: only growth is a fault. */
#include "src/analysis/detectors.h"
#include "src/analysis/diff/uptime.h"
#include "src/analysis/finding.h"
#include "src/fabric/readings.h"

enum { HOURS_IF_UNKNOWN = 24, LARGE_COUNT = 1000 };

static bool measure(const struct result *result, uint32_t port, enum reading_kind counter,
                    struct counter_growth *growth)
{
    uint32_t twin = result->match.port_twin[AFTER][port];
    struct counter_value was;
    struct counter_value now;
    if (twin == NONE ||
        result->match.is_exchanged[AFTER][fabric_port(result_fabric(result, AFTER), port)->node] ||
        !reading_counter(result_fabric(result, AFTER), port, counter, &now) ||
        !reading_counter(result_fabric(result, BEFORE), twin, counter, &was))
        return false;
    *growth = (struct counter_growth){.was = was.count,
                                      .now = now.count,
                                      .origins = {was.origin, now.origin},
                                      .port = port,
                                      .counter = counter,
                                      .is_reset = now.count < was.count && !now.is_at_ceiling,
                                      .is_at_ceiling = now.is_at_ceiling};
    growth->amount = growth->is_reset ? now.count : now.count - MIN(was.count, now.count);
    /* Beside a short counter that is full, a long one shows no growth. */
    if (was.is_at_ceiling && !growth->is_reset)
        growth->amount = 0;
    return true;
}

static bool is_excessive(const struct result *result, const struct counter_growth *growth)
{
    struct allowance allowance = result->options.policy->allowances[growth->counter];
    double hours = result_hours(result) > 0 ? result_hours(result) : HOURS_IF_UNKNOWN;
    if ((double)growth->amount <= MAX(allowance.flat, allowance.hourly * hours))
        return false;
    return growth->counter != COUNTER_LINK_DOWNED ||
           !uptime_shows_reboot_at_link(result, growth->port);
}

static bool is_worth_a_note(const struct result *result, const struct counter_growth *growth)
{
    if (growth->is_reset)
        return growth->was >= LARGE_COUNT && !uptime_shows_reboot_at_link(result, growth->port);
    return growth->now >= LARGE_COUNT || (growth->is_at_ceiling && !growth->amount);
}

static void compare_link(struct result *result, uint32_t link)
{
    uint32_t ends[] = {link, fabric_port(result_fabric(result, AFTER), link)->peer};
    struct counter_growth rising[2 * JUDGED_COUNTERS];
    uint32_t count = 0;
    for (unsigned i = 0; i < COUNT_OF(rising); i++) {
        struct counter_growth growth;
        if (!measure(result, ends[i % 2], i / 2, &growth))
            continue;
        if (is_excessive(result, &growth))
            rising[count++] = growth;
        else if (is_worth_a_note(result, &growth))
            *ARRAY_PUSH(result->idle_counters) = growth;
    }
    if (!count)
        return;
    struct finding *finding =
        finding_add_link(result, CLASS_ERRORS_RISING, (struct port_ref){AFTER, link});
    finding->facts.growth.items = arena_copy(&result->arena, rising, count * sizeof *rising);
    finding->facts.growth.count = count;
    for (uint32_t i = 0; i < count; i++) {
        finding_cite(result, finding, AFTER, rising[i].origins[AFTER]);
        finding_cite(result, finding, BEFORE, rising[i].origins[BEFORE]);
    }
}

void diff_counters(struct result *result)
{
    const struct fabric *after = result_fabric(result, AFTER);
    if (!after->has_counters || !result_fabric(result, BEFORE)->has_counters)
        return;
    for (uint32_t port = 0; port < after->ports.count; port++) {
        /* Errors at a port that held another cable may be that cable's. */
        if (fabric_leads_link(after, port) && match_keeps_link(&result->match, AFTER, port))
            compare_link(result, port);
    }
}
