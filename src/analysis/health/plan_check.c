/* Holds one capture against a cabling plan. */
#include "src/analysis/detectors.h"
#include "src/analysis/finding.h"
#include "src/analysis/health/plan_lookup.h"
#include "src/base/disjoint_sets.h"
#include "src/base/strbuf.h"
#include "src/site/names.h"
#include "src/wording/phrases.h"

struct plan_check {
    struct result *result;
    const struct fabric *fabric;
    const struct cabling_plan *plan;
    bool *is_accounted_for, *is_reported; /* for each port */

    const struct planned_link *link; /* being judged */
    struct found_end ends[2];

    /* Links that share a name which the capture lacks form a set. So does the extra last member
     * with all that have a finding. */
    uint32_t *sets;
    struct index_map link_by_absent_name;
    uint32_t with_other_guids; /* links whose nodes were found by name, under another GUID */
    const struct planned_link *first_with_other_guid;
    index_array unplaced; /* links of which no port was found */
};

static bool contains(const index_array *indexes, uint32_t wanted)
{
    ARRAY_EACH (const uint32_t, index, *indexes) {
        if (*index == wanted)
            return true;
    }
    return false;
}

static const char *phrase_end(struct arena *arena, const struct planned_end *end)
{
    return arena_format(arena, "%s%s%s%s", end->name, *end->port ? " " : "",
                        is_digit(*end->port) ? "port " : "", end->port);
}

static const char *phrase_place(const struct plan_check *check, const struct planned_link *link)
{
    return arena_format(&check->result->arena, "%s:%u", check->plan->path, link->line);
}

static void account_for(struct plan_check *check, uint32_t port)
{
    uint32_t peer = fabric_port(check->fabric, port)->peer;
    if (peer != NONE)
        check->is_accounted_for[port] = check->is_accounted_for[peer] = true;
}

static bool leads_as_planned(const struct plan_check *check, int side, uint32_t port)
{
    return contains(&check->ends[!side].ports, fabric_port(check->fabric, port)->peer);
}

static bool has_other_guid(const struct plan_check *check, int side)
{
    const struct found_end *end = &check->ends[side];
    uint64_t guid = check->link->ends[side].guid;
    return guid && end->is_one_port &&
           guid != fabric_port(check->fabric, end->ports.items[0])->guid &&
           guid != fabric_owner(check->fabric, end->ports.items[0])->node_guid;
}

static void record_fulfilled_link(struct plan_check *check)
{
    if ((has_other_guid(check, 0) || has_other_guid(check, 1)) && !check->with_other_guids++)
        check->first_with_other_guid = check->link;
    ARRAY_EACH (const uint32_t, port, check->ends[0].ports) {
        uint32_t peer = fabric_port(check->fabric, *port)->peer;
        if (leads_as_planned(check, 0, *port) && !check->result->planned[*port])
            check->result->planned[*port] = check->result->planned[peer] = check->link;
    }
}

/* Whether what the port leads to may be the planned peer, under a spelling that was not found. */
static bool may_be_planned_peer(const struct plan_check *check, uint32_t port, int far_side)
{
    const struct found_end *far = &check->ends[far_side];
    const struct node *actual = fabric_neighbour(check->fabric, port);
    if (contains(&far->nodes, (uint32_t)(actual - check->fabric->nodes.items)))
        return !far->ports.count;
    return !far->ports.count && !actual->mapped_name && name_is_factory(actual->name);
}

/* `port` is the one port that end `side` means, and it does not lead to the other end. */
static void report_port(struct plan_check *check, int side, uint32_t index)
{
    struct result *result = check->result;
    struct arena *arena = &result->arena;
    const struct port *port = fabric_port(check->fabric, index);
    const struct found_end *far = &check->ends[!side];
    struct port_ref ref = {0, index};
    if (check->is_reported[index])
        return;
    check->is_reported[index] = true;
    enum finding_class class = port_is_unlinked(port) ? CLASS_LINK_MISSING : CLASS_LINK_UNCONFIRMED;
    if (port->peer != NONE && !may_be_planned_peer(check, index, !side))
        class = CLASS_LINK_MISWIRED;
    const struct planned_link *rival = result->planned[index];
    if (rival || port_is_disputed(port, CONFLICT_LINK))
        class = CLASS_LINK_UNCONFIRMED;

    struct finding *finding = finding_add(result, class, &ref, 1);
    finding_cite_own(result, finding, ref);
    finding->planned_peer = check->link->ends[!side].name;
    if (class == CLASS_LINK_MISSING)
        finding->basis = port->presence == PORT_DOWN ? BASIS_OBSERVED : BASIS_INFERRED;
    finding_describe(result, finding, "%s %s; %s plans %s%s", port->peer == NONE ? "is" : "goes to",
                     port->peer == NONE
                         ? phrase_port_state(arena, port)
                         : phrase_port(result, arena, (struct port_ref){0, port->peer}),
                     phrase_place(check, check->link), phrase_end(arena, &check->link->ends[!side]),
                     far->nodes.count ? "" : ", a name that the capture lacks");
    if (rival)
        finding_describe(result, finding, "%s. The plan contradicts itself, at %s", finding->detail,
                         phrase_place(check, rival));
}

/* Higher for the end whose port says most: one that is wired wrongly, an adapter's before a
 * switch's; then one that is seen unlinked. 0 unless the end means one port. */
static int weigh_end(const struct plan_check *check, int side)
{
    const struct found_end *end = &check->ends[side];
    if (!end->is_one_port)
        return 0;
    const struct port *port = fabric_port(check->fabric, end->ports.items[0]);
    if (port->peer != NONE)
        return node_is_switch(fabric_node(check->fabric, port->node)) ? 3 : 4;
    return port_is_unlinked(port) ? 2 : 1;
}

static void judge_link(struct plan_check *check)
{
    int side = check->ends[1].are_planes || weigh_end(check, 1) > weigh_end(check, 0);
    side = side && !check->ends[0].are_planes;
    const struct found_end *near = &check->ends[side];
    const struct found_end *far = &check->ends[!side];
    bool is_there = false;
    ARRAY_EACH (const uint32_t, port, near->ports) {
        bool is_right = leads_as_planned(check, side, *port);
        bool is_meant = near->are_planes || near->is_one_port;
        if (!is_right && is_meant)
            report_port(check, side, *port);
        if (is_right || is_meant)
            account_for(check, *port);
        is_there |= is_right || is_meant;
    }
    if (far->is_one_port)
        account_for(check, far->ports.items[0]);

    uint32_t index = (uint32_t)(check->link - check->plan->links.items);
    if (is_there)
        sets_join(check->sets, index, check->plan->links.count);
    else
        *ARRAY_PUSH(check->unplaced) = index;
    for (int end = 0; end < 2; end++) {
        if (!check->ends[end].nodes.count)
            sets_join(check->sets, index,
                      index_map_claim(&check->link_by_absent_name,
                                      plan_name_key(span_of(check->link->ends[end].name)), index));
    }
}

/* What lies behind a missing link is part of that finding. Anything else leaves the plan in doubt.
 */
static void note_unplaced_links(struct plan_check *check, bool are_explained)
{
    struct result *result = check->result;
    const struct planned_link *first = NULL;
    uint32_t count = 0;
    ARRAY_EACH (const uint32_t, index, check->unplaced) {
        if ((sets_find(check->sets, *index) == sets_find(check->sets, check->plan->links.count)) ==
                are_explained &&
            !count++)
            first = &check->plan->links.items[*index];
    }
    if (!first)
        return;
    const char *sentence = arena_format(
        &result->arena, "%s cannot be checked, as %s; %s %s to %s (%s)",
        counted(&result->arena, count, "planned link"),
        are_explained ? "a node is out of sight"
                      : "the capture has no one port that either end names",
        phrase_agree(count, "it is", "the first is"), phrase_end(&result->arena, &first->ends[0]),
        phrase_end(&result->arena, &first->ends[1]), phrase_place(check, first));
    result_note(result, "%s.", sentence);
    if (!are_explained)
        result->unchecked_part = sentence;
}

static void report_unplanned_links(struct plan_check *check)
{
    struct result *result = check->result;
    const struct fabric *fabric = check->fabric;
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        if (!fabric_leads_link(fabric, port) || check->is_accounted_for[port] ||
            fabric_owner(fabric, port)->kind == KIND_AGGREGATION ||
            fabric_neighbour(fabric, port)->kind == KIND_AGGREGATION)
            continue;
        struct finding *finding =
            finding_add_link(result, CLASS_LINK_UNPLANNED, (struct port_ref){0, port});
        finding_cite_own(result, finding, finding->ports[0]);
        finding_describe(result, finding, "is not in %s", check->plan->path);
    }
}

static void visit_links(struct plan_check *check, const struct plan_lookup *lookup,
                        void (*visit)(struct plan_check *check))
{
    ARRAY_EACH (const struct planned_link, link, check->plan->links) {
        check->link = link;
        for (int end = 0; end < 2; end++)
            plan_lookup_find(lookup, &link->ends[end], &check->ends[end]);
        visit(check);
    }
}

void check_plan(struct result *result)
{
    const struct fabric *fabric = result_fabric(result, 0);
    const struct cabling_plan *plan = result->options.plan;
    struct plan_check check = {.result = result,
                               .fabric = fabric,
                               .plan = plan,
                               .is_accounted_for = allocate(fabric->ports.count, sizeof(bool)),

                               .is_reported = allocate(fabric->ports.count, sizeof(bool)),
                               .sets = sets_create(plan->links.count + 1)};
    result->planned = arena_allocate(&result->arena, fabric->ports.count * sizeof *result->planned);
    struct plan_lookup lookup;
    plan_lookup_init(&lookup, fabric);
    visit_links(&check, &lookup, record_fulfilled_link);
    visit_links(&check, &lookup, judge_link);
    if (check.first_with_other_guid)
        result_note(result, "On %s, first at %s, a node has the planned name and another GUID.",
                    counted(&result->arena, check.with_other_guids, "link"),
                    phrase_place(&check, check.first_with_other_guid));
    note_unplaced_links(&check, true);
    note_unplaced_links(&check, false);
    /* A plan that names nothing in the capture is another fabric's. */
    if (check.unplaced.count < plan->links.count)
        report_unplanned_links(&check);

    plan_lookup_release(&lookup);
    for (int end = 0; end < 2; end++) {
        free(check.ends[end].nodes.items);
        free(check.ends[end].ports.items);
    }
    index_map_release(&check.link_by_absent_name);
    free(check.unplaced.items);
    free(check.sets);
    free(check.is_accounted_for);

    free(check.is_reported);
}
