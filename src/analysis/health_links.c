#include "src/analysis/finding.h"
#include "src/analysis/health.h"
#include "src/analysis/majority.h"
#include "src/fabric/names.h"
#include "src/fabric/readings.h"

/* InfiniBand is specified for one bit error in 10^12, after correction. */
#define BER_LIMIT 1e-12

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
    struct rate could = {
        (uint8_t)(is_plane ? port->rate.width : MAX(port->rate.width, port->could.width)),
        MAX(port->rate.speed, port->could.speed)};
    return port->rate.speed && rate_change(port->rate, could) > 0 ? could : (struct rate){0};
}

static void check_rate(struct result *result, struct port_ref end, bool is_mixed, bool trusts_hints,
                       bool *is_reported)
{
    const struct fabric *fabric = result_fabric(result, end.side);
    const struct port *port = fabric_port(fabric, end.port);
    /* A split port runs at 2x, beside whole ones at 4x. */
    bool may_be_split =
        port->rate.width == 2 && (fabric_owner(fabric, end.port)->port_count > 66 ||
                                  fabric_neighbour(fabric, end.port)->port_count > 66);
    bool is_parallel = false;
    struct rate enabled = trusts_hints ? rate_enabled(port) : (struct rate){0};
    struct rate usual = is_mixed && !may_be_split ? rate_of_siblings(fabric, end.port, &is_parallel)
                                                  : (struct rate){0};
    bool has_one_lane = port->rate.width == 1 && port->rate.speed && port->rate.speed != SPEED_XDR;
    if (!enabled.speed && !usual.width && !has_one_lane)
        return;
    struct arena *arena = &result->arena;
    struct finding *finding = finding_add_link(result, CLASS_LINK_SLOW, end);
    finding_cite(result, finding, end.side, port->origin);
    finding->is_guess = !enabled.speed && !has_one_lane;
    is_reported[port->peer] = true;
    if (enabled.speed)
        finding_describe(result, finding, "runs at %s; both ends could do %s",
                         rate_text(arena, port->rate), rate_text(arena, enabled));
    else if (has_one_lane)
        finding_describe(result, finding, "runs at %s: on one lane only",
                         rate_text(arena, port->rate));
    else
        finding_describe(result, finding, "runs at %s, and %s at %s (a guess from symmetry)",
                         rate_text(arena, port->rate),
                         is_parallel ? "the cables beside it" : "its siblings",
                         rate_text(arena, usual));
}

/* Where the policy states a rate, nothing is guessed. Fails where it states none. */
static bool check_expected_rate(struct result *result, struct port_ref end, bool *is_reported)
{
    const struct rate *expected =
        policy_expected_rate(result->options.policy, result_fabric(result, end.side), end.port);
    const struct port *port = result_port(result, end);
    if (!expected)
        return false;
    is_reported[port->peer] = true;
    if (rate_change(port->rate, *expected) > 0) {
        struct finding *finding = finding_add_link(result, CLASS_LINK_SLOW, end);
        finding_cite(result, finding, end.side, port->origin);
        finding_describe(result, finding, "runs at %s; the policy expects %s",
                         rate_text(&result->arena, port->rate),
                         rate_text(&result->arena, *expected));
    }
    return true;
}

static void check_rates(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    if (fabric->has_one_rate && !result->options.policy->rates.count)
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
    if (result->has_planned_rate)
        memcpy(is_reported, result->has_planned_rate, fabric->ports.count * sizeof *is_reported);
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        bool is_mixed = node_is_switch(node) && has_mixed_rates(fabric, node);
        NODE_EACH_PORT (fabric, node, port) {
            struct port_ref end = {side, port};
            bool is_suspect = is_mixed || below_enabled || result->options.policy->rates.count ||
                              fabric_port(fabric, port)->rate.width == 1;
            if (is_suspect && !is_reported[port] && is_cable(fabric, port) &&
                !check_expected_rate(result, end, is_reported))
                check_rate(result, end, is_mixed, !is_fabric_wide, is_reported);
        }
    }
    free(is_reported);
}

static void check_disabled_ports(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    uint32_t first = result->findings.count;
    uint32_t empty = 0;
    for (uint32_t index = 0; fabric->shows_state && index < fabric->ports.count; index++) {
        const struct port *port = fabric_port(fabric, index);
        empty += port->presence == PORT_DOWN;
        if (port->presence == PORT_DOWN && port->physical == PHYSICAL_DISABLED) {
            struct finding *finding =
                finding_add(result, CLASS_PORT_DISABLED, &(struct port_ref){side, index}, 1);
            finding_cite(result, finding, side, port->origin);
            finding->detail = "Down/Disabled";
        }
    }
    /* Where most empty ports are disabled, that is the site's policy. */
    uint32_t disabled = result->findings.count - first;
    for (uint32_t i = first; disabled > 3 && disabled * 2 > empty && i < result->findings.count;
         i++)
        result->findings.items[i].severity = SEVERITY_INFO;
}

static void check_firmware(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    struct tally versions = {0};
    struct index_map example_of = {0};
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
            const struct node *node = reading->kind == READING_FIRMWARE && reading->port != NONE
                                          ? fabric_owner(fabric, reading->port)
                                          : NULL;
            if (!node || !node->device_id || node->kind == KIND_AGGREGATION)
                continue;
            struct majority usual = tally_majority(&versions, node->device_id);
            if (pass == 0) {
                tally_add(&versions, node->device_id, hash_text(reading->text));
                index_map_claim(&example_of, hash_text(reading->text),
                                (uint32_t)(reading - fabric->readings.items));
            } else if (usual.value != hash_text(reading->text)) {
                struct finding *finding = finding_add_node(
                    result, CLASS_FIRMWARE_MIXED, side, fabric_port(fabric, reading->port)->node);
                finding_cite(result, finding, side, reading->origin);
                finding_describe(
                    result, finding, "runs %s; %u of %u of its model run %s", reading->text,
                    usual.votes, usual.members,
                    fabric->readings.items[index_map_get(&example_of, usual.value)].text);
            }
        }
    }
    tally_release(&versions);
    index_map_release(&example_of);
}

static void check_readings(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    struct index_map told = {0};
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        bool is_high = reading->kind == READING_BER && strtod(reading->text, NULL) > BER_LIMIT;
        if ((!is_high && reading->kind != READING_TOOL_WARNING) ||
            (is_high && reading->port == NONE) || !fabric->ports.count)
            continue;
        struct port_ref ref = {side, reading->port == NONE ? 0 : reading->port};
        size_t name_length = is_high ? 0 : strcspn(reading->text, ":");
        uint32_t index = result->findings.count;
        if (index_map_claim(
                &told,
                hash_mix(hash_span((struct span){reading->text, reading->text + name_length}),
                         ref.port),
                index) != index)
            continue;
        struct finding *finding =
            finding_add(result, is_high ? CLASS_BER_HIGH : CLASS_TOOL_WARNING, &ref, 1);
        finding_cite(result, finding, side, reading->origin);
        finding_describe(result, finding,
                         is_high ? "bit error rate %s after correction, above 1e-12" : "%s",
                         reading->text);
        if (!is_high) {
            finding->qualifier = arena_format(
                &result->arena, "%08" PRIx32,
                (uint32_t)hash_span((struct span){reading->text, reading->text + name_length}));
            finding->severity = reading->value ? SEVERITY_WARNING : SEVERITY_INFO;
        }
    }
    index_map_release(&told);
}

void check_links(struct result *result, uint32_t side)
{
    check_rates(result, side);
    check_disabled_ports(result, side);
    check_firmware(result, side);
    check_readings(result, side);
}
