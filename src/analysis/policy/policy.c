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

struct node policy_real_node(const struct fabric *fabric, const struct node *node)
{
    struct node real = *node;
    real.name = real_text(fabric->real_names, node->name);
    real.host = real_text(fabric->real_names, node->host);
    real.guid = real_guid(fabric->real_names, node->guid);
    return real;
}

bool policy_names_node(struct pattern *pattern, const struct fabric *fabric,
                       const struct node *node)
{
    struct arena arena = {0};
    struct node real = policy_real_node(fabric, node);
    bool is_named = pattern_match(pattern, real_span(fabric->real_names, span_of(node->name))) ||
                    ((real.host || real.plane) && pattern_match(pattern, node_system(&real))) ||
                    pattern_match(pattern, span_of(node_short_name(&arena, &real)));
    arena_release(&arena);
    return is_named;
}

const struct rate *policy_expected_rate(const struct policy *policy, const struct fabric *fabric,
                                        uint32_t port)
{
    const struct node *near = fabric_owner(fabric, port);
    const struct node *far = fabric_neighbour(fabric, port);
    for (uint32_t i = policy->rates.count; i-- > 0;) {
        const struct expected_rate *expected = &policy->rates.items[i];
        enum link_kind kind = node_is_switch(near) && node_is_switch(far) ? LINK_SWITCH : LINK_HOST;
        if ((expected->kind == LINK_ANY || expected->kind == kind) &&
            (!expected->name || policy_names_node(expected->name, fabric, near) ||
             (far && policy_names_node(expected->name, fabric, far))))
            return &expected->rate;
    }
    return NULL;
}
