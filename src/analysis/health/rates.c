/* Links that are slower than they should be. */
#include "src/analysis/health/health.h"

static bool is_judged(const struct fabric *fabric, uint32_t port)
{
    const struct node *far = fabric_neighbour(fabric, port);
    return far && (node_is_switch(fabric_owner(fabric, port)) || !node_is_switch(far)) &&
           !far->is_built_in && far != fabric_owner(fabric, port) &&
           !fabric_port(fabric, port)->disputes;
}

/* Links that ought to be alike: parallel cables, or one switch's cables to one model of device. */
static bool are_siblings(const struct node *a, const struct node *b)
{
    return a == b ||
           (a->device_id == b->device_id && (a->device_id || node_is_switch(a) || a->family) &&
            a->kind == b->kind && a->tier == b->tier &&
            (node_is_switch(a) || a->family == b->family || (a->device_id && !a->family)));
}

/* The rate of most of a link's siblings, if that is faster; else zero. */
static struct rate rate_of_siblings(const struct fabric *fabric, uint32_t index, bool *is_parallel)
{
    const struct node *far = fabric_neighbour(fabric, index);
    struct rate own = fabric_port(fabric, index)->rate;
    struct rate faster[2] = {{0}};
    uint32_t siblings[2] = {0};
    uint32_t faster_siblings[2] = {0};
    NODE_EACH_PORT (fabric, fabric_owner(fabric, index), port) {
        if (port == index || !is_judged(fabric, port) ||
            !are_siblings(far, fabric_neighbour(fabric, port)))
            continue;
        for (int parallel = 0; parallel <= (fabric_neighbour(fabric, port) == far); parallel++) {
            siblings[parallel]++;
            if (rate_change(own, fabric_port(fabric, port)->rate) > 0) {
                faster_siblings[parallel]++;
                faster[parallel] = fabric_port(fabric, port)->rate;
            }
        }
    }
    *is_parallel = faster_siblings[1] * 2 > siblings[1];
    if (*is_parallel)
        return faster[1];
    return faster_siblings[0] >= 3 && faster_siblings[0] * 10 >= siblings[0] * 8 ? faster[0]
                                                                                 : (struct rate){0};
}

static struct finding *report_slow(struct health *health, uint32_t port, enum slow_reason reason,
                                   struct rate expected)
{
    uint32_t megabits = rate_megabits(fabric_port(health->fabric, port)->rate);
    struct finding *finding = health_add_link(health, CLASS_LINK_SLOW, port);
    finding->facts.slow.reason = reason;
    finding->facts.slow.expected = expected;
    finding->harm = megabits ? 1.0F / (float)megabits : 0;
    finding->is_guess = reason == SLOW_FOR_PARALLELS || reason == SLOW_FOR_SIBLINGS;
    return finding;
}

/* Whether the link was reported. A plan goes before the policy. What either states is `settled`. */
static bool check_stated_rate(struct health *health, uint32_t port, struct rate *settled)
{
    const struct planned_link **links = health->result->plan.link_at[health->side];
    const struct planned_link *planned = links ? links[port] : NULL;
    bool is_planned = planned && (planned->rate.width || planned->rate.speed || planned->megabits);
    const struct rate *stated =
        is_planned ? &planned->rate
                   : policy_expected_rate(health->result->options.policy, health->fabric, port);
    if (!stated)
        return false;
    /* People state the rate of a whole cable, of which a plane is one lane. */
    struct rate own = fabric_port(health->fabric, port)->rate;
    struct rate of_cable = {site_plane(health->site, port) ? PLANES_MAX : own.width, own.speed};
    uint32_t megabits = is_planned ? planned->megabits : 0;
    bool lacks_bandwidth = rate_megabits(of_cable) && rate_megabits(of_cable) < megabits;
    *settled = (struct rate){stated->width || megabits, stated->speed || megabits};
    if (!lacks_bandwidth && rate_change(stated->width == 1 ? own : of_cable, *stated) <= 0)
        return false;
    report_slow(health, port, is_planned ? SLOW_FOR_PLAN : SLOW_FOR_POLICY, *stated)
        ->facts.slow.megabits = lacks_bandwidth ? megabits : 0;
    return true;
}

/* An older cable or a setting can cost a generation or two, but not four fifths. Old tools print a
 * speed that they do not know as SDR or QDR, so some other link must show that this one knows it.
 */
static struct rate far_better_rate(const struct fabric *fabric, uint32_t port)
{
    const struct chip_model *near = chip_model(fabric_owner(fabric, port)->device_id);
    const struct chip_model *far = chip_model(fabric_neighbour(fabric, port)->device_id);
    struct rate best = {1, near && far ? (uint8_t)MIN(near->speed, far->speed) : 0};
    uint32_t own = rate_megabits((struct rate){1, fabric_port(fabric, port)->rate.speed});
    return own && own * 5 <= rate_megabits(best) && best.speed <= fabric->counts.top_speed
               ? (struct rate){0, best.speed}
               : (struct rate){0};
}

/* Whether the link was reported. */
static bool check_rate(struct health *health, uint32_t index, bool is_mixed)
{
    const struct fabric *fabric = health->fabric;
    const struct port *port = fabric_port(fabric, index);
    struct rate settled = {0};
    if (check_stated_rate(health, index, &settled))
        return true;
    struct rate possible = rate_possible(port->rate, port->supported_rate);
    if (rate_could_rise(port->rate, possible, settled))
        return report_slow(health, index, SLOW_FOR_PORTS, possible);
    if (rate_is_one_lane(port->rate) && !settled.width)
        return site_cable_links(health->site, index) > 1
                   ? report_slow(health, index, SLOW_FOR_PORTS, (struct rate){1, SPEED_XDR})
                   : report_slow(health, index, SLOW_ON_ONE_LANE, (struct rate){0});
    if (rate_could_rise(port->rate, far_better_rate(fabric, index), settled))
        return report_slow(health, index, SLOW_FOR_MODELS, far_better_rate(fabric, index));
    /* A split port runs at 2x, beside whole ones at 4x. */
    bool may_be_split =
        port->rate.width == 2 && (node_has_split_ports(fabric_owner(fabric, index)) ||
                                  node_has_split_ports(fabric_neighbour(fabric, index)));
    bool is_parallel = false;
    struct rate usual = is_mixed && !may_be_split ? rate_of_siblings(fabric, index, &is_parallel)
                                                  : (struct rate){0};
    return usual.width && rate_could_rise(port->rate, usual, settled) &&
           report_slow(health, index, is_parallel ? SLOW_FOR_PARALLELS : SLOW_FOR_SIBLINGS, usual);
}

void check_rates(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    bool has_stated_rates =
        health->result->options.plan || health->result->options.policy->rates.count;
    uint32_t below_enabled = fabric->counts.links_below_enabled;
    AUTO_FREE bool *is_reported = allocate(fabric->ports.count, sizeof *is_reported);
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        bool is_mixed = node_is_switch(node) && node->has_mixed_rates;
        bool are_all_suspect = is_mixed || below_enabled || has_stated_rates;
        if (!are_all_suspect && !node->has_one_lane_link)
            continue;
        NODE_EACH_PORT (fabric, node, port) {
            bool is_suspect = are_all_suspect || fabric_port(fabric, port)->rate.width == 1;
            /* The links that manage an XDR box carry no traffic. */
            if (is_suspect && !(node->plane && site_is_internal(health->site, port)) &&
                !is_reported[port] && is_judged(fabric, port) && check_rate(health, port, is_mixed))
                is_reported[fabric_port(fabric, port)->peer] = true;
        }
    }
}
