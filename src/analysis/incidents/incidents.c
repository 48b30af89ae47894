#include "src/analysis/incidents/incidents.h"

#include <assert.h>

#include "src/analysis/finding.h"
#include "src/analysis/incidents/grouping.h"
#include "src/analysis/incidents/impact.h"
#include "src/analysis/policy/waivers.h"
#include "src/site/names.h"

static struct port_ref connector_of(const struct result *result, struct port_ref ref)
{
    return (struct port_ref){ref.side, site_connector(result_site(result, ref.side), ref.port)};
}

/* Negative where `a` does more. A link that fell more often does. */
static int compare_harm(const struct finding *a, const struct finding *b)
{
    if (a->class != b->class)
        return 0;
    return a->class == CLASS_LINK_FLAPPED ? COMPARE(b->amount, a->amount)
                                          : COMPARE(b->harm, a->harm);
}

/* Nodes go before links, since a dead node is the cause of its lost links. */
static int reading_order(const struct result *result, const struct finding *a,
                         const struct finding *b)
{
    if (!a->waiver != !b->waiver)
        return a->waiver ? 1 : -1;
    if (a->severity != b->severity)
        return COMPARE(b->severity, a->severity);
    /* A reading tells more than a guess, or than a port that is down. */
    if (finding_has_signal(a) != finding_has_signal(b) &&
        (a->is_guess || a->seen_by || b->is_guess || b->seen_by))
        return finding_has_signal(a) ? -1 : 1;
    bool a_is_node = class_info(a->class)->shape == SHAPE_NODE;
    bool b_is_node = class_info(b->class)->shape == SHAPE_NODE;
    if (a->class != b->class)
        return a_is_node != b_is_node ? b_is_node - a_is_node : COMPARE(a->class, b->class);
    if (compare_harm(a, b))
        return compare_harm(a, b);
    if (finding_guesses_cable(a) && a->thing_guid != b->thing_guid)
        return COMPARE(a->thing_guid, b->thing_guid);
    const struct node *x = result_node(result, result_box(result, a->ports[0]));
    const struct node *y = result_node(result, result_box(result, b->ports[0]));
    if (node_is_switch(x) != node_is_switch(y))
        return node_is_switch(y) - node_is_switch(x);
    int order = x == y ? 0 : strcmp(x->name, y->name);
    order = order ? order
                  : COMPARE(connector_of(result, a->ports[0]).port,
                            connector_of(result, b->ports[0]).port);
    return order ? order : COMPARE(a->ports[0].port, b->ports[0].port);
}

static int compare_findings(const void *left, const void *right, void *result)
{
    const struct finding *a = *(struct finding *const *)left;
    const struct finding *b = *(struct finding *const *)right;
    int order = reading_order(result, a, b);
    return order ? order : COMPARE(a, b);
}

static const char *name_of_subject(const struct incident *incident)
{
    return incident->subject.port == NONE
               ? ""
               : node_description(result_node(incident->result, incident->subject));
}

static bool is_of_whole_subnet(const struct incident *incident)
{
    return incident->cause == CAUSE_CUT_OFF || incident->cause == CAUSE_SUBNET_MANAGER;
}

/* Negative where `a` does more harm. */
static int compare_impact(const struct incident *a, const struct incident *b,
                          const struct reach *reaches)
{
    int order = COMPARE(is_of_whole_subnet(b), is_of_whole_subnet(a));
    for (enum host_loss loss = 0; !order && loss < HOST_LOSS_COUNT; loss++)
        order = COMPARE(reaches[b->rank].hosts[loss], reaches[a->rank].hosts[loss]);
    return order ? order : COMPARE(reaches[b->rank].sharing, reaches[a->rank].sharing);
}

static int compare_incidents(const void *left, const void *right, void *reaches)
{
    const struct incident *a = *(struct incident *const *)left;
    const struct incident *b = *(struct incident *const *)right;
    if (a->is_waived != b->is_waived)
        return a->is_waived ? 1 : -1;
    if (a->severity != b->severity)
        return COMPARE(b->severity, a->severity);
    int order = compare_impact(a, b, reaches);
    if (order)
        return order;
    if (a->cause != b->cause)
        return COMPARE(a->cause, b->cause);
    order = compare_harm(a->findings.items[0], b->findings.items[0]);
    if (order)
        return order;
    if (a->findings.count != b->findings.count)
        return COMPARE(b->findings.count, a->findings.count);
    order = strverscmp(name_of_subject(a), name_of_subject(b));
    order = order ? order : COMPARE(a->result->subnet->number, b->result->subnet->number);
    return order ? order : strcmp(a->id, b->id);
}

static void weigh_incident(struct incident *incident)
{
    enum severity worst = SEVERITY_INFO;
    POINTER_EACH (const struct finding, finding, incident->findings) {
        worst = MAX(worst, finding->severity);
        if (finding->waiver)
            incident->waived_count++;
        else
            incident->severity = MAX(incident->severity, finding->severity);
    }
    /* One waived LID does not make all churn a waived incident. */
    incident->is_waived =
        incident->waived_count == incident->findings.count ||
        (worst > SEVERITY_INFO && incident->severity == SEVERITY_INFO && !incident_fails(incident));
    incident->severity = incident->is_waived ? worst : incident->severity;
}

/* The XDR switch, cable or port that the finding is about one plane of. Returns its planes. */
static unsigned find_planes(const struct result *result, const struct finding *finding,
                            uint64_t *key)
{
    struct port_ref ref = finding_is_link(finding) ? finding->witness : finding->ports[0];
    const struct site *site = result_site(result, ref.side);
    uint32_t planes[PLANES_MAX];
    unsigned count = 1;
    if (!site->connector_of || !finding->port_count)
        return 1;
    if (finding_is_link(finding) && site_plane(site, ref.port)) {
        count = site_cable_links(site, ref.port);
        ref.port = result_thing(result, THING_CABLE, ref);
    } else if (finding->subject.kind == SUBJECT_NODE && result_node(result, ref)->plane) {
        count = site_size(site, THING_CHASSIS, result_thing(result, THING_CHASSIS, ref));
        ref = result_box(result, ref);
    } else if (finding->subject.kind == SUBJECT_PORT ||
               (finding->subject.kind == SUBJECT_LINK && finding->absent_count)) {
        count = site_planes_of_connector(site, ref.port, planes);
        ref = connector_of(result, ref);
    }
    *key = hash_mix(port_ref_key(ref), finding->class);
    return finding->subject.kind == SUBJECT_THING ? 1 : count;
}

/* An XDR switch's routers and inner links come and go with it, and are not counted beside it. */
static bool goes_with_box(const struct result *result, const struct finding *finding)
{
    if (!finding->port_count || !(class_has(finding->class, TRAIT_UNSEEN) ||
                                  class_info(finding->class)->cause == CAUSE_ADDED))
        return false;
    struct port_ref ref = finding_is_link(finding) ? finding->witness : finding->ports[0];
    const struct site *site = result_site(result, ref.side);
    return site->connector_of && site_is_internal(site, ref.port);
}

static void fold_planes(struct result *result, struct incident *incident)
{
    SCOPED(index_map) planes_told = {0};
    bool has_more_than_insides = false;
    uint64_t key = 0;
    POINTER_EACH (struct finding, finding, incident->findings) {
        finding->is_repeat =
            find_planes(result, finding, &key) > 1 && index_map_count_up(&planes_told, key, 1) > 1;
        has_more_than_insides |= !goes_with_box(result, finding);
    }
    POINTER_EACH (struct finding, finding, incident->findings) {
        unsigned planes = find_planes(result, finding, &key);
        finding->spares_planes = planes > 1 && index_map_count(&planes_told, key) < planes;
        incident->things[finding->class] +=
            !finding->is_repeat && !(has_more_than_insides && goes_with_box(result, finding));
    }
}

/* One that names a part goes first, and then one that a rule speaks of. */
static unsigned weight_of_suspect(const struct suspect *suspect)
{
    return suspect ? 1U + (suspect->rule < BLAME_RULE_COUNT) + (suspect->rule < BLAME_ONE_END) +
                         (suspect->part != SUSPECT_NONE)
                   : 0;
}

static void choose_suspect(struct incident *incident)
{
    bool has_cables =
        cause_has(incident->cause, CAUSE_IS_PHYSICAL) || incident->cause == CAUSE_DISABLED;
    for (uint32_t i = 0; has_cables && i < incident->findings.count; i++) {
        const struct suspect *suspect = incident->findings.items[i]->suspect;
        if (weight_of_suspect(suspect) > weight_of_suspect(incident->suspect))
            incident->suspect = suspect;
    }
}

static bool are_losses_disabled(const struct result *result, const struct incident *incident)
{
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (finding->class == CLASS_LINK_LOST && !loss_is_disabled(result, finding))
            return false;
    }
    return incident->tally[CLASS_LINK_LOST];
}

void incidents_build(struct result *result, uint32_t *waiver_matches)
{
    group_findings(result);
    ARRAY_EACH (struct finding, finding, result->findings) {
        struct incident *incident = &result->incidents.items[finding->incident];
        assert(finding->evidence_count); /* the reports rely on it */
        *ARRAY_PUSH(incident->findings) = finding;
        incident->tally[finding->class]++;
    }
    waivers_apply(result, waiver_matches);
    ARRAY_EACH (struct incident, incident, result->incidents) {
        weigh_incident(incident);
        /* Churn is in GUID order already, and can be as long as the fabric. */
        if (cause_has(incident->cause, CAUSE_IS_CHURN)) {
            memcpy(incident->things, incident->tally, sizeof incident->things);
            continue;
        }
        qsort_r(incident->findings.items, incident->findings.count, sizeof(struct finding *),
                compare_findings, result);
        fold_planes(result, incident);
        incident->is_disabled = are_losses_disabled(result, incident);
        choose_suspect(incident);
        impact_assess(result, incident);
        onset_find(result, incident);
    }
}

void incidents_rank(struct assessment *assessment)
{
    ARRAY_EACH (struct result, result, assessment->results) {
        ARRAY_EACH (struct incident, incident, result->incidents) {
            incident->rank = assessment->incidents.count;
            *ARRAY_PUSH(assessment->incidents) = incident;
        }
    }
    if (!assessment->incidents.count)
        return;
    struct reach *reaches = host_impact_assess(assessment);
    qsort_r(assessment->incidents.items, assessment->incidents.count, sizeof(struct incident *),
            compare_incidents, reaches);
    free(reaches);
    for (uint32_t rank = 0; rank < assessment->incidents.count; rank++)
        assessment->incidents.items[rank]->rank = rank;
}
