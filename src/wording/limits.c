/* The limits of the evidence, in words. */
#include "src/site/names.h"
#include "src/wording/hosts/hosts.h"
#include "src/wording/summary.h"

const char *phrase_unchecked_links(const struct result *result, struct arena *arena,
                                   const struct planned_links *links)
{
    return inflect(arena, links->count,
                   "# planned link{s} cannot be checked, as %s; {it|the first} is %s to %s (%s:%u)",
                   links == &result->plan.out_of_sight
                       ? "a node is out of sight"
                       : "neither end matches exactly one port of the capture",
                   phrase_planned_end(arena, &links->first->ends[0]),
                   phrase_planned_end(arena, &links->first->ends[1]), result->options.plan->path,
                   links->first->line);
}

const char *limit_headline(const struct assessment *assessment, struct arena *arena,
                           const struct limit *limit)
{
    static const char *const headlines[] = {
        [LIMIT_NO_COMMON_GUID] = ("The captures have no GUID in common: they are of different "
                                  "subnets, or were scanned through different adapters"),
        [LIMIT_CAPTURE_LEFT_OUT] = "Not all of every capture could be used",
        [LIMIT_ORDER] = "The order of some captures cannot be told",
        [LIMIT_OLD_SUBNET] = "The last capture does not show every subnet",
        [LIMIT_UNLIKE_GRAPHS] = ("UFM lists an XDR switch as one node, and the other capture lists "
                                 "its chips. The same kind of output is needed twice"),
        [LIMIT_PARTIAL_SCAN] = "$ does not show the whole fabric",
        [LIMIT_BLIND_PORTS] = "$ does not show the whole fabric",
        [LIMIT_UNSCANNED_SWITCH] = "$ does not show the whole fabric",
        [LIMIT_UNREAD] = "Part of $ could not be used",
        [LIMIT_NO_LIDS] = "The baseline has no LIDs to compare; export --volatile keeps them"};
    if (limit->kind < COUNT_OF(headlines) && headlines[limit->kind])
        return fill_in(arena, headlines[limit->kind], 0,
                       case_capture(assessment->case_file, limit->side)->name);
    switch (limit->kind) {
    case LIMIT_UNKNOWN_HOSTS:
        return arena_format(arena, "No capture has %s", assessment->unknown_hosts);
    case LIMIT_NO_SCAN:
        return phrase_no_scan(limit->result, arena, result_side_of(limit->result, limit->side));
    case LIMIT_UNKNOWN_FINDING:
        return assessment->incidents.items[limit->item]->severity == SEVERITY_UNKNOWN
                   ? assessment->incidents.items[limit->item]->title
                   : "Parts of the fabric cannot be seen";
    case LIMIT_NEW_SUBNET:
        return arena_format(arena, "%s has no scan of subnet %u",
                            case_capture(assessment->case_file, BEFORE)->name,
                            limit->result->subnet->number);
    case LIMIT_PLAN_UNPLACED:
        return phrase_unchecked_links(limit->result, arena, &limit->result->plan.unplaced);
    default:
        return arena_format(
            arena, "Required evidence is missing: %s",
            phrase_flags(arena, evidence_kind_names,
                         assessment->options.required & assessment->missing_evidence));
    }
}

const char *limit_for_customer(const struct assessment *assessment, struct arena *arena,
                               const struct limit *limit)
{
    if (limit->kind == LIMIT_PLAN_UNPLACED)
        return "Some links of the cabling plan match no port of the scan";
    if (limit->kind == LIMIT_UNKNOWN_FINDING)
        return "The files leave some questions open";
    return limit->kind == LIMIT_NO_LIDS ? "The earlier record has no LIDs to compare"
                                        : limit_headline(assessment, arena, limit);
}

static const char *remedy_for_partial(const struct snapshot *snapshot)
{
    if (snapshot_is_baseline(snapshot))
        return "Restore it, or export it again from a whole capture.";
    /* Old versions of iblinkinfo list only switches, however they are run. */
    if (snapshot->fabric.peer_hints.count && !snapshot->fabric.counts.adapters)
        return "It gives hosts only their names; ask for ibnetdiscover, which gives their GUIDs.";
    return "Ask for the whole output of ibnetdiscover and iblinkinfo, run without options.";
}

const char *limit_detail(struct arena *arena, const struct limit *limit)
{
    const struct result *result = limit->result;
    if (!result)
        return limit->cause;
    const struct snapshot *snapshot = subnet_snapshot(result->subnet, limit->side);
    uint32_t side = result_side_of(result, limit->side);
    switch (limit->kind) {
    case LIMIT_NO_SCAN:
        return side < AFTER && result_has_scan(result, AFTER)
                   ? "it has no scan, so what is wrong in the second capture may be old."
                   : NULL;
    case LIMIT_PARTIAL_SCAN:
        return arena_format(arena, "%s is partial: %s. %s",
                            snapshot->input->capture.sources.items[limit->origin.source].path,
                            limit->cause, remedy_for_partial(snapshot));
    case LIMIT_BLIND_PORTS:
        return inflect(arena, snapshot->fabric.counts.blind_ports,
                       "# port{s} {is|are} up with a peer that %s, {the first }at %s (%s).",
                       fabric_port(&snapshot->fabric, limit->item)->presence == PORT_SILENT
                           ? "does not answer"
                           : "cannot be identified",
                       phrase_port(result, arena, (struct port_ref){side, limit->item}),
                       capture_place(&snapshot->input->capture, arena, limit->origin));
    case LIMIT_NEW_SUBNET:
        return snapshot_is_baseline(case_main_snapshot(result->case_file, BEFORE))
                   ? "The baseline lacks this subnet, so a lost link may not show. Export it "
                     "again, from a capture of all subnets."
                   : "The first capture has no scan of this subnet, so it was judged alone, and a "
                     "lost link may not show.";
    case LIMIT_UNSCANNED_SWITCH:
        return arena_format(
            arena, "%s has readings of %s, which no scan has. Ask for a scan of its subnet.",
            capture_place(&snapshot->input->capture, arena, limit->origin),
            node_title(arena, fabric_node(&snapshot->fabric, limit->item)));
    default:
        return limit->cause;
    }
}
