#include "src/analysis/detectors.h"
#include "src/analysis/finding.h"
#include "src/analysis/health/health.h"

/* Whether the diff would come out differently, were the other line the true one. */
static bool decides_a_finding(const struct result *result, uint32_t side,
                              const struct conflict *conflict)
{
    const struct match *match = &result->match;
    const struct port *port = fabric_port(result_fabric(result, side), conflict->port);
    const struct port *twin = match_twin_port(match, side, conflict->port);
    unsigned checks = result->options.checks;
    if (!result->is_diff ||
        (conflict->kind != CONFLICT_RATE && twin && port_is_disputed(twin, conflict->kind)))
        return false;
    switch (conflict->kind) {
    case CONFLICT_RATE:
        return twin && rate_drop_is_in_doubt(result, side == BEFORE
                                                         ? conflict->port
                                                         : match->port_twin[AFTER][conflict->port]);
    case CONFLICT_STATE:
        return side == AFTER && checks & CHECK_STATE &&
               !(twin && twin->logical && twin->logical != LOGICAL_ACTIVE);
    case CONFLICT_LID:
        return side == AFTER && checks & CHECK_LID && twin && lid_is_valid(twin->lid) &&
               (!lid_is_valid(port->lid) || !lid_is_valid(conflict->rival.lid));
    case CONFLICT_LINK:
        break;
    }
    return (checks & (CHECK_PORT | CHECK_STATE)) != 0;
}

void find_conflicts(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    ARRAY_EACH (const struct conflict, conflict, fabric->conflicts) {
        const struct port *port = fabric_port(fabric, conflict->port);
        struct port_ref ports[] = {{side, conflict->port}, {side, port->peer}};
        struct finding *finding =
            finding_add(result, CLASS_SOURCE_CONFLICT, ports,
                        port->peer != NONE && conflict->kind != CONFLICT_LID ? 2 : 1);
        finding->qualifier = arena_format(&result->arena, "%s-%s", result_side_name(result, side),
                                          conflict_kind_name(conflict->kind));
        finding->facts.conflict = conflict;
        if (decides_a_finding(result, side, conflict) &&
            !(side == AFTER && fault_is_known(result, finding)))
            finding->severity = SEVERITY_UNKNOWN;
        finding_cite(result, finding, side, conflict->first);
        finding_cite(result, finding, side, conflict->second);
    }
}
