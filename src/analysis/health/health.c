#include "src/analysis/health/health.h"

#include "src/analysis/finding.h"
#include "src/analysis/health/known_faults.h"
#include "src/fabric/readings.h"

static void check_side(struct result *result, uint32_t side, bool wants_guesses)
{
    check_addresses(result, side);
    check_rates(result, side);
    check_links(result, side);
    if (wants_guesses && fabric_is_fully_seen(result_fabric(result, 0)) &&
        fabric_is_fully_seen(result_fabric(result, result->snapshot_count - 1)))
        check_symmetry(result, side);
}

/* Equal for the same fault in both captures. */
static uint64_t fault_key(const struct result *result, const struct finding *finding)
{
    uint64_t ports = 0;
    for (unsigned i = 0; i < finding->port_count && finding->class != CLASS_MANAGER_MISSING; i++)
        ports += hash_mix(0, result_port_key(result, finding->ports[i]));
    return hash_mix(hash_mix(ports, finding->class), hash_text(finding->qualifier));
}

/* The classes of the diff's own findings at each port, and at each node, as bits. */
static void index_changes(const struct result *result, uint32_t count, struct index_map *changes)
{
    for (uint32_t index = 0; index < count; index++) {
        const struct finding *finding = &result->findings.items[index];
        for (unsigned i = 0;
             finding->class < CLASS_SOURCE_CONFLICT && finding->class != CLASS_LID_CHANGED &&
             i < finding->port_count + finding->now_count;
             i++) {
            struct port_ref ref = finding_port(finding, i);
            uint64_t keys[] = {
                result_port_key(result, ref),
                result_port_key(result,
                                (struct port_ref){ref.side, result_node(result, ref)->first_port}),
                UINT64_MAX};
            for (size_t k = 0; k < COUNT_OF(keys); k++)
                index_map_set(changes, keys[k],
                              index_map_claim(changes, keys[k], 0) | 1U << finding->class);
        }
    }
}

/* A changed cable also changes what its neighbours are held against. */
static bool spoils_guesses(const struct index_map *changes)
{
    const uint32_t recabling = 1U << CLASS_LINK_LOST | 1U << CLASS_LINK_MOVED |
                               1U << CLASS_NODE_MISSING | 1U << CLASS_NODE_UNOBSERVED;
    uint32_t anywhere = index_map_get(changes, UINT64_MAX);
    return anywhere != NONE && anywhere & recabling;
}

static bool is_explained(const struct result *result, const struct finding *finding,
                         const struct index_map *changes)
{
    uint32_t explanations = finding->class < CLASS_SOURCE_CONFLICT ? 1U << finding->class : 0;
    if (finding->class == CLASS_LINK_SLOW)
        explanations = 1U << CLASS_LINK_DEGRADED | 1U << CLASS_LINK_IMPROVED;
    else if (finding->class == CLASS_TOOL_WARNING)
        explanations = ~(1U << CLASS_NODE_RENAMED);
    else if (finding->is_guess)
        return spoils_guesses(changes);
    for (unsigned i = 0; i < finding->port_count; i++) {
        uint32_t classes = index_map_get(changes, result_port_key(result, finding->ports[i]));
        if (classes != NONE && classes & explanations)
            return true;
    }
    return false;
}

/* One format may show a fault that the other has no words for, though the link has not changed. */
static bool has_stood_unseen(const struct result *result, const struct finding *finding)
{
    const struct port *was = result_port_on(result, finding->ports[0], BEFORE);
    const struct port *now = result_port_on(result, finding->ports[0], AFTER);
    if (finding->class == CLASS_LINK_SLOW)
        return was && now && was->peer != NONE && rate_change(was->rate, now->rate) >= 0;
    if (finding->class == CLASS_PORT_NOT_ACTIVE)
        return was && was->logical && was->logical != LOGICAL_ACTIVE &&
               was->logical != LOGICAL_DOWN;
    return finding->class == CLASS_LID_UNASSIGNED && was && was->lid == LID_UNASSIGNED;
}

/* What lies in a gap of BEFORE may have stood there all along. The gap is reported instead. */
static bool lies_in_gap(const struct result *result, const struct finding *finding)
{
    for (unsigned i = 0;
         !fabric_is_fully_seen(result_fabric(result, BEFORE)) && i < finding->port_count; i++) {
        const struct port *was = result_port_on(result, finding->ports[i], BEFORE);
        if (was && port_is_unlinked(was))
            return false;
        if (!was ||
            !result_node(result, result_as_before(result, finding->ports[i]))->is_described ||
            (class_info(finding->class)->subject == SUBJECT_LINK && was->peer == NONE))
            return true;
    }
    return false;
}

/* Whether AFTER shows the fault to be gone, and does not just fail to show it. */
static bool is_shown_repaired(const struct result *result, const struct finding *finding)
{
    const struct fabric *after = result_fabric(result, AFTER);
    struct port_ref first = result_as_before(result, finding->ports[0]);
    const struct port *now = result_port_on(result, first, AFTER);
    if (!now || finding->severity < SEVERITY_WARNING)
        return false;
    switch (finding->class) {
    case CLASS_PORT_NOT_ACTIVE:
        return now->logical == LOGICAL_ACTIVE;
    case CLASS_LID_UNASSIGNED:
    case CLASS_LID_DUPLICATE:
        return lid_is_valid(now->lid) && !after->gap;
    case CLASS_BER_HIGH:
        return reading_of_port(after, (uint32_t)(now - after->ports.items), READING_BER);
    case CLASS_MANAGER_MISSING:
    case CLASS_MANAGER_DUPLICATE:
    case CLASS_TOOL_WARNING:
        return reading_of_guid(after, 0, READING_ALL_MANAGERS) && !after->gap;
    case CLASS_LINK_SLOW:     /* link-improved tells of it */
    case CLASS_PORT_DISABLED: /* and link-added of this */
        return false;
    default:
        return !after->gap;
    }
}

static bool is_checked(const struct result *result, enum finding_class class)
{
    unsigned needed = CHECK_ALL;
    if (class == CLASS_LID_UNASSIGNED || class == CLASS_LID_DUPLICATE)
        needed = CHECK_LID;
    else if (class == CLASS_PORT_NOT_ACTIVE)
        needed = CHECK_STATE;
    return (result->options.checks & needed) == needed;
}

static void mark_repaired(struct result *result, struct finding *finding)
{
    const char *class = class_info(finding->class)->name;
    finding->qualifier = finding->qualifier
                             ? arena_format(&result->arena, "%s-%s", class, finding->qualifier)
                             : class;
    finding_describe(result, finding, "no longer %s: %s", class, finding->detail);
    finding->class = CLASS_FAULT_REPAIRED;
    finding->severity = SEVERITY_INFO;
}

/* Decides the fate of one health finding of a diff; fails if it is to be dropped. */
static bool weigh(struct result *result, struct finding *finding, enum side side,
                  const struct index_map *other_faults, const struct index_map *changes)
{
    bool is_in_both = index_map_get(other_faults, fault_key(result, finding)) != NONE;
    if (!is_checked(result, finding->class) || is_explained(result, finding, changes))
        return false;
    if (side == BEFORE) {
        bool is_repaired = !is_in_both && is_shown_repaired(result, finding);
        if (is_repaired)
            mark_repaired(result, finding);
        return is_repaired;
    }
    if (is_in_both || has_stood_unseen(result, finding) || fault_is_known(result, finding)) {
        result->standing_count += policy_severity(result->options.policy, finding->class,
                                                  finding->severity) >= SEVERITY_WARNING;
        return false;
    }
    finding->severity = finding->is_guess ? SEVERITY_INFO : finding->severity;
    for (unsigned i = 0; i < finding->port_count; i++)
        finding->ports[i] = result_as_before(result, finding->ports[i]);
    /* A port that was down and still is does not appear; nor what BEFORE could not have shown. */
    bool is_news =
        finding->class != CLASS_FIRMWARE_MIXED || result_fabric(result, BEFORE)->readings.count;
    return finding->class != CLASS_PORT_DISABLED && is_news && !lies_in_gap(result, finding);
}

void check_health(struct result *result)
{
    if (result->snapshot_count == 1) {
        check_side(result, 0, !result->options.plan);
        return;
    }
    struct index_map changes = {0};
    struct index_map faults[2] = {{0}};
    uint32_t starts[3] = {result->findings.count};
    index_changes(result, starts[0], &changes);
    for (enum side side = BEFORE; side <= AFTER; side++) {
        check_side(result, side, !spoils_guesses(&changes));
        starts[side + 1] = result->findings.count;
        for (uint32_t i = starts[side]; i < starts[side + 1]; i++)
            index_map_claim(&faults[side], fault_key(result, &result->findings.items[i]), i);
    }
    result->findings.count = starts[0];
    for (uint32_t i = starts[0]; i < starts[2]; i++) {
        enum side side = i < starts[1] ? BEFORE : AFTER;
        if (weigh(result, &result->findings.items[i], side, &faults[other_side(side)], &changes))
            result->findings.items[result->findings.count++] = result->findings.items[i];
    }
    index_map_release(&changes);
    index_map_release(&faults[BEFORE]);
    index_map_release(&faults[AFTER]);
}
