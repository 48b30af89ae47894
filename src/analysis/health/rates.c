/* Links that are slower than they should be. */
#include "src/analysis/finding.h"
#include "src/analysis/health/health.h"

enum { XDR_PLANES = 4 };

static bool is_cable(const struct fabric *fabric, uint32_t port)
{
    const struct node *far = fabric_neighbour(fabric, port);
    return far && node_is_switch(fabric_owner(fabric, port)) && far->kind != KIND_AGGREGATION &&
           far != fabric_owner(fabric, port) && !fabric_port(fabric, port)->disputes;
}

/* Links that ought to be alike: parallel cables, or one switch's cables to one model of device. */
static bool are_siblings(const struct node *a, const struct node *b)
{
    return a == b || (a->device_id && a->device_id == b->device_id && a->kind == b->kind &&
                      a->tier == b->tier && (node_is_switch(a) || a->family == b->family));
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
        if (port == index || !is_cable(fabric, port) ||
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

static bool has_mixed_rates(const struct fabric *fabric, const struct node *node)
{
    const struct port *first = NULL;
    NODE_EACH_PORT (fabric, node, index) {
        const struct port *port = fabric_port(fabric, index);
        first = first || port->peer == NONE ? first : port;
        if (port->peer != NONE &&
            (port->rate.width != first->rate.width || port->rate.speed != first->rate.speed))
            return true;
    }
    return false;
}

/* What both ends have enabled, if that is faster; else zero. */
static struct rate rate_enabled(const struct port *port)
{
    bool is_plane = port->rate.speed == SPEED_XDR;
    struct rate supported_rate = {
        (uint8_t)(is_plane ? port->rate.width : MAX(port->rate.width, port->supported_rate.width)),
        MAX(port->rate.speed, port->supported_rate.speed)};
    return port->rate.speed && rate_change(port->rate, supported_rate) > 0 ? supported_rate
                                                                           : (struct rate){0};
}

/* A link that is being judged, from its switch's end. */
struct judged_link {
    struct result *result;
    struct port_ref end;
    struct rate rate;
    bool is_width_stated, is_speed_stated; /* by the plan or the policy, which then settle it */
};

PRINTF_LIKE(2, 3)
static struct finding *report_slow(const struct judged_link *link, const char *format, ...)
{
    struct result *result = link->result;
    struct finding *finding = finding_add_link(result, CLASS_LINK_SLOW, link->end);
    finding_cite_own(result, finding, link->end);
    va_list arguments;
    va_start(arguments, format);
    finding_describe(result, finding, "runs at %s%s", rate_text(&result->arena, link->rate),
                     arena_vformat(&result->arena, format, arguments));
    va_end(arguments);
    return finding;
}

/* Whether the link was reported. A plan goes before the policy. */
static bool check_stated_rate(struct judged_link *link)
{
    struct result *result = link->result;
    const struct planned_link *planned = result->planned ? result->planned[link->end.port] : NULL;
    bool is_planned = planned && (planned->rate.width || planned->rate.speed || planned->megabits);
    const struct rate *stated =
        is_planned ? &planned->rate
                   : policy_expected_rate(result->options.policy,
                                          result_fabric(result, link->end.side), link->end.port);
    if (!stated)
        return false;
    uint32_t megabits = is_planned ? planned->megabits : 0;
    uint32_t planes = link->rate.speed == SPEED_XDR && link->rate.width == 1 ? XDR_PLANES : 1;
    bool lacks_bandwidth =
        rate_megabits(link->rate) && rate_megabits(link->rate) * planes < megabits;
    link->is_width_stated = stated->width || megabits;
    link->is_speed_stated = stated->speed || megabits;
    if (!lacks_bandwidth && rate_change(link->rate, *stated) <= 0)
        return false;
    const char *wanted = lacks_bandwidth ? arena_format(&result->arena, "%u Gb/s", megabits / 1000)
                                         : rate_text(&result->arena, *stated);
    if (is_planned)
        report_slow(link, "; %s:%u plans %s", result->options.plan->path, planned->line, wanted);
    else
        report_slow(link, "; the policy expects %s", wanted);
    return true;
}

/* Whether `better` is faster in a way that nobody has stated. */
static bool could_be(const struct judged_link *link, struct rate better)
{
    better.width = link->is_width_stated ? 0 : better.width;
    better.speed = link->is_speed_stated ? 0 : better.speed;
    return rate_change(link->rate, better) > 0;
}

/* Whether the link was reported. */
static bool check_rate(struct result *result, struct port_ref end, bool is_mixed, bool trusts_hints)
{
    const struct fabric *fabric = result_fabric(result, end.side);
    const struct port *port = fabric_port(fabric, end.port);
    struct judged_link link = {result, end, port->rate, false, false};
    if (check_stated_rate(&link))
        return true;
    if (trusts_hints && could_be(&link, rate_enabled(port)))
        return report_slow(&link, "; both ends could do %s",
                           rate_text(&result->arena, rate_enabled(port)));
    if (port->rate.width == 1 && port->rate.speed && port->rate.speed != SPEED_XDR &&
        !link.is_width_stated)
        return report_slow(&link, ": on one lane only");

    /* A split port runs at 2x, beside whole ones at 4x. */
    bool may_be_split =
        port->rate.width == 2 && (node_has_split_ports(fabric_owner(fabric, end.port)) ||
                                  node_has_split_ports(fabric_neighbour(fabric, end.port)));
    bool is_parallel = false;
    struct rate usual = is_mixed && !may_be_split ? rate_of_siblings(fabric, end.port, &is_parallel)
                                                  : (struct rate){0};
    if (!usual.width || !could_be(&link, usual))
        return false;
    report_slow(&link, ", and %s at %s (a guess from symmetry)",
                is_parallel ? "the cables beside it" : "its siblings",
                rate_text(&result->arena, usual))
        ->is_guess = true;
    return true;
}

void check_rates(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    bool has_stated_rates = result->planned || result->options.policy->rates.count;
    if (fabric->has_one_rate && !has_stated_rates)
        return;
    uint32_t below_enabled = 0;
    for (uint32_t port = 0; port < fabric->ports.count; port++)
        below_enabled +=
            fabric_leads_link(fabric, port) && rate_enabled(fabric_port(fabric, port)).speed;
    bool is_fabric_wide = below_enabled > 3 && below_enabled * 2 > fabric->counts.links;
    if (is_fabric_wide && result->snapshot_count == 1)
        result_note(result,
                    "%u of %u links run below what their ports have enabled. So many share it that "
                    "the cables' rating, or a setting, is the likely cause.",
                    below_enabled, fabric->counts.links);
    bool *is_reported = allocate(fabric->ports.count, sizeof *is_reported);
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        bool is_mixed = node_is_switch(node) && has_mixed_rates(fabric, node);
        NODE_EACH_PORT (fabric, node, port) {
            bool is_suspect = is_mixed || below_enabled || has_stated_rates ||
                              fabric_port(fabric, port)->rate.width == 1;
            if (is_suspect && !is_reported[port] && is_cable(fabric, port) &&
                check_rate(result, (struct port_ref){side, port}, is_mixed, !is_fabric_wide))
                is_reported[fabric_port(fabric, port)->peer] = true;
        }
    }
    free(is_reported);
}
