/* The rows of a work list for the cables that a plan has. */
#include "src/analysis/finding.h"
#include "src/report/work_list.h"
#include "src/wording/phrases.h"
#include "src/wording/rack.h"

const struct planned_link *planned_link_of(const struct result *result,
                                           const struct finding *finding)
{
    if (class_has(finding->class, TRAIT_OF_PLAN))
        return finding->facts.plan.link;
    for (int side = AFTER; finding->port_count && side >= BEFORE; side--) {
        const struct planned_link *const *link_at = result->plan.link_at[side];
        uint32_t port =
            link_at ? result_port_index_on(result, finding->ports[0], (uint32_t)side) : NONE;
        if (port != NONE && link_at[port])
            return link_at[port];
    }
    return NULL;
}

static bool is_given(const char *text)
{
    return text && *text;
}

const char *phrase_planned_cable(struct arena *arena, const struct planned_link *link,
                                 const char *serials)
{
    return link && is_given(link->cable) ? arena_format(arena, "%s%s%s", link->cable,
                                                        serials ? "; " : "", serials ? serials : "")
                                         : serials;
}

static const char *phrase_place(struct arena *arena, const struct planned_end *end)
{
    const char *place = arena_format(arena, is_given(end->rack) ? "%s, rack %s" : "%s",
                                     phrase_planned_end(arena, end), end->rack);
    if (!is_given(end->unit))
        return place;
    return arena_format(arena, "%s, %s%s", place, is_digit(*end->unit) ? "U" : "", end->unit);
}

/* By the faceplate's label where the plan has labels, so that a row has one numbering. */
static const char *phrase_like_plan(struct arena *arena, const struct result *result,
                                    const struct planned_link *link, uint32_t port)
{
    const struct fabric *fabric = result_fabric(result, AFTER);
    struct port_ref ref = {AFTER, port};
    for (int end = 0; end < 2 && node_is_switch(fabric_owner(fabric, port)); end++) {
        struct span spelling = span_of(link->ends[end].port);
        span_take(&spelling, "IB");
        if (!span_starts_with(spelling, "1/"))
            continue;
        const char *label = fabric_port(fabric, port)->label;
        return arena_format(arena, "%s port %s%s", phrase_connector_owner(result, arena, ref),
                            label ? "" : "1/", label ? label : panel_label(fabric, arena, port));
    }
    return phrase_connector(result, arena, ref);
}

static const char *phrase_rewiring(struct arena *arena, const struct result *result,
                                   const struct finding *finding)
{
    const struct fabric *fabric = result_fabric(result, AFTER);
    const struct planned_link *link = finding->facts.plan.link;
    const struct planned_link *other = finding->facts.plan.swapped_with;
    uint32_t near = finding->ports[0].port;
    uint32_t ports[] = {finding->facts.plan.far_port, fabric_port(fabric, near)->peer};
    if (!other)
        return arena_format(arena, "Move the end in %s to %s",
                            phrase_like_plan(arena, result, link, ports[1]),
                            phrase_planned_end(arena, &link->ends[finding->facts.plan.far_end]));
    /* Either pair of ends will do, and two on one switch are the nearest. */
    if (fabric_owner(fabric, fabric_port(fabric, ports[0])->peer) == fabric_owner(fabric, near)) {
        ports[1] = fabric_port(fabric, ports[0])->peer;
        ports[0] = near;
    }
    return arena_format(arena, "Exchange the ends in %s and %s%s%s",
                        phrase_like_plan(arena, result, link, ports[0]),
                        phrase_like_plan(arena, result, link, ports[1]),
                        is_given(other->cable) ? "; the other cable is " : "",
                        is_given(other->cable) ? other->cable : "");
}

bool plan_work_describe(struct work_item *item, struct arena *arena, const struct result *result,
                        const struct finding *finding)
{
    const struct planned_link *link = item->link = planned_link_of(result, finding);
    if (!link)
        return true;
    if (finding->class == CLASS_LINK_MISWIRED && finding->facts.plan.swapped_with &&
        finding->facts.plan.swapped_with < link)
        return false;
    for (int end = 0; end < 2; end++) {
        item->ends[end] = phrase_place(arena, &link->ends[end]);
        item->guids[end] = NULL;
    }
    /* The plan may have the ends the other way round, so a module goes by its own port. */
    struct port_ref ends[2];
    item->serials[0] = item->serials[1] = NULL;
    item->cable = phrase_planned_cable(
        arena, link,
        finding_cable_ends(result, finding, ends) ? phrase_serials(result, arena, ends) : NULL);
    if (finding->class == CLASS_LINK_MISWIRED)
        item->task = phrase_rewiring(arena, result, finding);
    else if (finding->class == CLASS_LINK_MISSING)
        item->task = "Fit or reseat the cable, and check that both ends are on";
    return true;
}

int plan_work_compare(const void *left, const void *right)
{
    const struct work_item *a = left;
    const struct work_item *b = right;
    if (!a->link || !b->link)
        return a->link || b->link ? COMPARE(!a->link, !b->link) : COMPARE(a->rank, b->rank);
    const struct planned_end *x = a->link->ends;
    const struct planned_end *y = b->link->ends;
    int order = x->rack && y->rack ? strverscmp(x->rack, y->rack) : 0;
    order = order || !x->unit || !y->unit ? order : strverscmp(y->unit, x->unit);
    order = order ? order : strverscmp(a->ends[0], b->ends[0]);
    return order ? order : COMPARE(a->rank, b->rank);
}
