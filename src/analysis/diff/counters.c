/* Counters that rise: between two captures, or while ibdiagnet ran. */

#include "src/analysis/detectors.h"
#include "src/analysis/finding.h"
#include "src/fabric/readings.h"

enum { HOURS_IF_UNKNOWN = 24, LARGE_COUNT = 1000 };

bool counter_measure(const struct result *result, uint32_t port, enum reading_kind counter,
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
    growth->is_stuck = was.is_at_ceiling && !growth->is_reset;
    growth->amount = growth->is_stuck ? 0 : growth->amount;
    return true;
}

static bool events_show_link_down(const struct result *result, uint32_t port)
{
    const struct timeline *timeline = result->timeline;
    uint64_t key = place_key(place_of_port(result_fabric(result, AFTER), port));
    for (uint32_t index = index_map_get(&timeline->last_link_down_at, key); index != NONE;
         index = link_down_before(&timeline->link_downs.items[index], key)) {
        const struct link_down *down = &timeline->link_downs.items[index];
        if (result_spans(result, down->start) || (down->end && result_spans(result, down->end)))
            return true;
    }
    return false;
}

/* A switch discards what it holds for a link that is down. */
static bool link_went_down(const struct result *result, uint32_t port)
{
    uint32_t ends[] = {port, fabric_port(result_fabric(result, AFTER), port)->peer};
    for (int i = 0; i < 2 && ends[i] != NONE; i++) {
        struct counter_growth downs;
        if ((counter_measure(result, ends[i], COUNTER_LINK_DOWNED, &downs) && downs.amount) ||
            events_show_link_down(result, ends[i]))
            return true;
    }
    return uptime_shows_reboot_at_link(result, port);
}

static bool is_excessive(const struct result *result, const struct counter_growth *growth)
{
    struct allowance allowance = result->options.policy->allowances[growth->counter];
    double hours = result_hours(result) > 0 ? result_hours(result) : HOURS_IF_UNKNOWN;
    if ((double)growth->amount <= MAX(allowance.flat, allowance.hourly * hours))
        return false;
    if (DROP_COUNTERS >> growth->counter & 1)
        return !link_went_down(result, growth->port);
    return growth->counter != COUNTER_LINK_DOWNED ||
           !uptime_shows_reboot_at_link(result, growth->port);
}

static bool is_worth_a_note(const struct result *result, const struct counter_growth *growth)
{
    /* Most ports that face a host have discarded packets at some time. */
    if (growth->is_stuck || DROP_COUNTERS >> growth->counter & 1)
        return growth->is_stuck;
    if (growth->is_reset)
        return growth->was >= LARGE_COUNT && !uptime_shows_reboot_at_link(result, growth->port);
    return growth->now >= LARGE_COUNT;
}

static bool rose_between_captures(struct result *result, uint32_t port, enum reading_kind counter,
                                  struct counter_growth *growth)
{
    if (!counter_measure(result, port, counter, growth))
        return false;
    if (is_excessive(result, growth))
        return true;
    if (is_worth_a_note(result, growth))
        *ARRAY_PUSH(result->idle_counters) = *growth;
    return false;
}

static bool rose_during_scan(const struct result *result, uint32_t port, enum reading_kind counter,
                             struct counter_growth *growth)
{
    const struct placed_reading *delta =
        reading_of_port(result_fabric(result, AFTER), port, counter_delta_kind(counter));
    if (!delta || (double)delta->value.number <= result->options.policy->allowances[counter].flat)
        return false;
    *growth = (struct counter_growth){.amount = delta->value.number,
                                      .origins[AFTER] = delta->origin,
                                      .port = port,
                                      .counter = counter,
                                      .is_delta = true};
    return true;
}

struct search {
    struct result *result;
    finding_array *findings;
    bool has_totals; /* in both captures */
    bool has_deltas;
};

static void judge_link(const struct search *search, uint32_t link, enum finding_class class,
                       unsigned counters)
{
    struct result *result = search->result;
    uint32_t ends[] = {link, fabric_port(result_fabric(result, AFTER), link)->peer};
    /* Errors at a port that held another cable may be that cable's. */
    bool compares =
        search->has_totals && (ends[1] == NONE || match_keeps_link(&result->match, AFTER, link));
    struct counter_growth rising[2 * JUDGED_COUNTERS];
    uint32_t count = 0;
    for (unsigned i = 0; i < COUNT_OF(rising); i++) {
        if (counters >> i / 2 & 1 && ends[i % 2] != NONE)
            count +=
                (compares && rose_between_captures(result, ends[i % 2], i / 2, &rising[count])) ||
                (search->has_deltas &&
                 rose_during_scan(result, ends[i % 2], i / 2, &rising[count]));
    }
    if (!count)
        return;

    struct port_ref end = {AFTER, link};
    struct finding finding = ends[1] == NONE ? finding_of_ports(result, class, &end, 1)
                                             : finding_of_link(result, class, end);
    finding.facts.growth.items = arena_copy(&result->arena, rising, count * sizeof *rising);
    finding.facts.growth.count = count;
    for (uint32_t i = 0; i < count; i++) {
        finding.harm += (float)rising[i].amount;
        finding_cite(result, &finding, AFTER, rising[i].origins[AFTER]);
        if (!rising[i].is_delta)
            finding_cite(result, &finding, BEFORE, rising[i].origins[BEFORE]);
    }
    findings_add(search->findings, finding);
}

void find_rising_counters(struct result *result, finding_array *findings)
{
    const struct fabric *last = result_fabric(result, AFTER);
    struct search search = {result, findings,
                            .has_totals = result->is_diff && last->has_counters &&
                                          result_fabric(result, BEFORE)->has_counters};
    ARRAY_EACH (const struct placed_reading, reading, last->readings)
        search.has_deltas |=
            reading->kind >= READING_FIRST_DELTA && reading->kind <= READING_LAST_DELTA;
    for (uint32_t port = 0; (search.has_totals || search.has_deltas) && port < last->ports.count;
         port++) {
        if (fabric_owner(last, port)->is_pasted || fabric_leads_link(last, port)) {
            judge_link(&search, port, CLASS_ERRORS_RISING, LINK_COUNTERS);
            judge_link(&search, port, CLASS_DROPS_RISING, DROP_COUNTERS);
        }
    }
}
