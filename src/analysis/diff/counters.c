/* Error counters: only growth is a fault. */
#include "src/analysis/detectors.h"
#include "src/analysis/diff/uptime.h"
#include "src/analysis/finding.h"
#include "src/fabric/readings.h"
#include "src/wording/phrases.h"

enum { HOURS_IF_UNKNOWN = 24, LARGE_COUNT = 1000, REMARKS_SHOWN = 3 };

struct comparison {
    struct result *result;
    double hours;
    bool hours_are_known;
    uint32_t remarks;
};

struct growth {
    uint64_t was, now, amount;
    struct origin origins[2];
    bool is_reset, is_at_ceiling;
};

static bool measure(const struct result *result, uint32_t port, enum reading_kind counter,
                    struct growth *growth)
{
    uint32_t twin = result->match.port_twin[AFTER][port];
    struct counter_value was;
    struct counter_value now;
    if (twin == NONE ||
        result->match.is_exchanged[AFTER][fabric_port(result_fabric(result, AFTER), port)->node] ||
        !reading_counter(result_fabric(result, AFTER), port, counter, &now) ||
        !reading_counter(result_fabric(result, BEFORE), twin, counter, &was))
        return false;
    *growth = (struct growth){.was = was.count,
                              .now = now.count,
                              .origins = {was.origin, now.origin},
                              .is_reset = now.count < was.count && !now.is_at_ceiling,
                              .is_at_ceiling = now.is_at_ceiling};
    growth->amount = growth->is_reset ? now.count : now.count - MIN(was.count, now.count);
    /* Beside a short counter that is full, a long one shows no growth. */
    if (was.is_at_ceiling && !growth->is_reset)
        growth->amount = 0;
    return true;
}

static bool is_excessive(const struct comparison *comparison, uint32_t port,
                         enum reading_kind counter, const struct growth *growth)
{
    struct allowance allowance = comparison->result->options.policy->allowances[counter];
    if ((double)growth->amount <= MAX(allowance.flat, allowance.hourly * comparison->hours))
        return false;
    return counter != COUNTER_LINK_DOWNED || !uptime_shows_reboot_at_link(comparison->result, port);
}

static void remark_on(struct comparison *comparison, uint32_t port, enum reading_kind counter,
                      const struct growth *growth)
{
    struct result *result = comparison->result;
    const char *meaning = NULL;
    if (growth->is_reset && growth->was >= LARGE_COUNT &&
        !uptime_shows_reboot_at_link(result, port))
        meaning = arena_format(&result->arena, "was reset (%" PRIu64 ", now %" PRIu64 ")",
                               growth->was, growth->now);
    else if (growth->is_at_ceiling && !growth->amount)
        meaning = arena_format(
            &result->arena,
            "is stuck at its ceiling, %" PRIu64 ", and can show no growth: clear it", growth->now);
    else if (growth->now >= LARGE_COUNT && !growth->is_reset)
        meaning =
            arena_format(&result->arena, "is %" PRIu64 " and has %s: old errors, and not a fault",
                         growth->now, growth->amount ? "hardly moved" : "not moved");
    if (meaning && comparison->remarks++ < REMARKS_SHOWN)
        result_note(result, "%s: %s %s.",
                    phrase_port(result, &result->arena, (struct port_ref){AFTER, port}),
                    reading_info(counter)->name, meaning);
}

static void add_growth(const struct comparison *comparison, struct strbuf *text, uint32_t port,
                       enum reading_kind counter, const struct growth *growth)
{
    struct result *result = comparison->result;
    strbuf_separate(text, "; ");
    strbuf_format(text, "%s at %s %s by %s%" PRIu64, reading_info(counter)->name,
                  phrase_port(result, &result->arena, (struct port_ref){AFTER, port}),
                  growth->is_reset ? "was reset, and grew" : "grew",
                  growth->is_reset || growth->is_at_ceiling ? "at least " : "", growth->amount);
    double hourly = (double)growth->amount / comparison->hours;
    if (comparison->hours_are_known)
        strbuf_format(text, ", %.*f an hour", hourly < 10 ? 1 : 0, hourly);
}

static void compare_link(struct comparison *comparison, uint32_t link)
{
    struct result *result = comparison->result;
    uint32_t ends[] = {link, fabric_port(result_fabric(result, AFTER), link)->peer};
    struct finding *finding = NULL;
    struct strbuf text = {0};
    for (unsigned i = 0; i < 2 * JUDGED_COUNTERS; i++) {
        enum reading_kind counter = i / 2;
        struct growth growth;
        if (!measure(result, ends[i % 2], counter, &growth))
            continue;
        if (!is_excessive(comparison, ends[i % 2], counter, &growth)) {
            remark_on(comparison, ends[i % 2], counter, &growth);
            continue;
        }
        finding =
            finding ? finding
                    : finding_add_link(result, CLASS_ERRORS_RISING, (struct port_ref){AFTER, link});
        finding_cite(result, finding, AFTER, growth.origins[AFTER]);
        finding_cite(result, finding, BEFORE, growth.origins[BEFORE]);
        add_growth(comparison, &text, ends[i % 2], counter, &growth);
    }
    if (finding)
        finding_describe(result, finding, "%s%s", strbuf_text(&text),
                         result_time_caveat(result, NULL));
    strbuf_release(&text);
}

void diff_counters(struct result *result)
{
    const struct fabric *after = result_fabric(result, AFTER);
    if (!after->has_counters || !result_fabric(result, BEFORE)->has_counters)
        return;
    struct comparison comparison = {.result = result, .hours = HOURS_IF_UNKNOWN};
    comparison.hours_are_known = result->window[BEFORE] != INT64_MIN &&
                                 result->window[AFTER] != INT64_MAX &&
                                 result->window[AFTER] > result->window[BEFORE];
    if (comparison.hours_are_known)
        comparison.hours = (double)(result->window[AFTER] - result->window[BEFORE]) / (double)HOUR;
    for (uint32_t port = 0; port < after->ports.count; port++) {
        /* Errors at a port that held another cable may be that cable's. */
        if (fabric_leads_link(after, port) && match_keeps_link(&result->match, AFTER, port))
            compare_link(&comparison, port);
    }
    if (comparison.remarks > REMARKS_SHOWN)
        result_note(result,
                    "%s large or reset, and not rising; ibtriage explain shows a port's counters.",
                    phrase_agree(comparison.remarks - REMARKS_SHOWN, "1 more counter is",
                                 arena_format(&result->arena, "%u more counters are",
                                              comparison.remarks - REMARKS_SHOWN)));
}
