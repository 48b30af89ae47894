#include "src/analysis/policy/policy.h"

#include "src/site/names.h"

const struct policy *policy_usual(void)
{
    /* PortXmitWait shows only congestion, and is not judged. */
    static const struct policy usual = {.flap_threshold = 3,
                                        .allowances = {[COUNTER_SYMBOL_ERRORS] = {10, 10},
                                                       [COUNTER_ERROR_RECOVERIES] = {2, 0.1},
                                                       [COUNTER_RECEIVE_ERRORS] = {10, 1},
                                                       [COUNTER_INTEGRITY_ERRORS] = {2, 0.1},
                                                       [COUNTER_LINK_DOWNED] = {2, 0},
                                                       [COUNTER_DISCARDS] = {100, 10},
                                                       [COUNTER_OVERRUNS] = {2, 0.1}}};
    return &usual;
}

void policy_release(struct policy *policy)
{
    ARRAY_EACH (struct waiver, waiver, policy->waivers)
        pattern_destroy(waiver->name);
    ARRAY_EACH (struct expected_rate, expected, policy->rates)
        pattern_destroy(expected->name);
    free(policy->waivers.items);
    free(policy->rates.items);
    naming_rules_release(&policy->site);
}

enum severity policy_severity(const struct policy *policy, enum finding_class class,
                              enum severity found)
{
    return policy->sets_severity[class] && found != SEVERITY_UNKNOWN ? policy->severities[class]
                                                                     : found;
}

struct policy_names policy_names_of(struct arena *arena, const struct fabric *fabric,
                                    const struct node *node)
{
    struct node real = *node;
    real.name = real_text(fabric->real_names, node->name);
    real.host = real_text(fabric->real_names, node->host);
    real.guid = real_guid(fabric->real_names, node->guid);
    return (struct policy_names){span_of(real.name), span_of(node_short_name(arena, &real)),
                                 node_system(&real), real.host || real.plane};
}

bool policy_names_match(struct pattern *pattern, struct policy_names names)
{
    return pattern_match(pattern, names.description) ||
           (names.has_system && pattern_match(pattern, names.system)) ||
           pattern_match(pattern, names.in_reports);
}

const struct rate *policy_expected_rate(const struct policy *policy, const struct fabric *fabric,
                                        uint32_t port)
{
    const struct node *near = fabric_owner(fabric, port);
    const struct node *far = fabric_neighbour(fabric, port);
    enum link_kind kind = node_is_switch(near) && node_is_switch(far) ? LINK_SWITCH : LINK_HOST;
    const struct rate *rate = NULL;
    SCOPED(arena) arena = {0};
    for (uint32_t i = policy->rates.count; !rate && i-- > 0;) {
        const struct expected_rate *rule = &policy->rates.items[i];
        if ((rule->kind == LINK_ANY || rule->kind == kind) &&
            (!rule->name || policy_names_match(rule->name, policy_names_of(&arena, fabric, near)) ||
             (far && policy_names_match(rule->name, policy_names_of(&arena, fabric, far)))))
            rate = &rule->rate;
    }
    return rate;
}
