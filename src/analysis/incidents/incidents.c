#include "src/analysis/incidents/incidents.h"

#include <assert.h>

#include "src/analysis/incidents/grouping.h"
#include "src/analysis/incidents/impact.h"
#include "src/analysis/incidents/onset.h"
#include "src/analysis/policy/waivers.h"
#include "src/wording/support.h"
#include "src/wording/titles.h"

/* Nodes go before links, since a dead node is the cause of its lost links. */
static int reading_order(const struct result *result, const struct finding *a,
                         const struct finding *b)
{
    if (!a->waiver != !b->waiver)
        return a->waiver ? 1 : -1;
    if (a->severity != b->severity)
        return COMPARE(b->severity, a->severity);
    bool a_is_node = class_info(a->class)->subject == SUBJECT_NODE;
    bool b_is_node = class_info(b->class)->subject == SUBJECT_NODE;
    if (a->class != b->class)
        return a_is_node != b_is_node ? b_is_node - a_is_node : COMPARE(a->class, b->class);
    const struct node *x = result_node(result, a->ports[0]);
    const struct node *y = result_node(result, b->ports[0]);
    if (node_is_switch(x) != node_is_switch(y))
        return node_is_switch(y) - node_is_switch(x);
    int order = x == y ? 0 : strcmp(x->name, y->name);
    return order ? order : COMPARE(a->ports[0].port, b->ports[0].port);
}

static int compare_findings(const void *left, const void *right, void *context)
{
    const struct result *result = context;
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    int order = reading_order(result, &result->findings.items[a], &result->findings.items[b]);
    return order ? order : COMPARE(a, b);
}

static const char *make_id(struct result *result, const struct incident *incident)
{
    const char *cause = cause_name(incident->cause);
    if (incident->cause == CAUSE_GAP)
        return arena_format(&result->arena, "%s:%s", cause,
                            result_side_name(result, incident->subject.side));
    if (incident->subject.port == NONE || incident->cause == CAUSE_CUT_OFF)
        return cause;
    const struct port *port = result_port(result, incident->subject);
    if (incident->cause == CAUSE_RECABLED)
        return arena_format(&result->arena, "%s:%016" PRIx64 "/%u", cause, port->guid,
                            port->number);
    return arena_format(&result->arena, "%s:%016" PRIx64, cause, port->guid);
}

static int compare_incidents(const void *left, const void *right)
{
    const struct incident *a = left;
    const struct incident *b = right;
    if (a->is_waived != b->is_waived)
        return a->is_waived ? 1 : -1;
    if (a->severity != b->severity)
        return COMPARE(b->severity, a->severity);
    if (a->cause != b->cause)
        return COMPARE(a->cause, b->cause);
    if (a->findings.count != b->findings.count)
        return COMPARE(b->findings.count, a->findings.count);
    int order = strcmp(a->title, b->title);
    return order ? order : strcmp(a->id, b->id);
}

static void weigh_incident(const struct result *result, struct incident *incident)
{
    enum severity worst = SEVERITY_INFO;
    ARRAY_EACH (const uint32_t, index, incident->findings) {
        const struct finding *finding = &result->findings.items[*index];
        worst = MAX(worst, finding->severity);
        if (finding->waiver)
            incident->waived_count++;
        else
            incident->severity = MAX(incident->severity, finding->severity);
    }
    /* One waived LID does not make all churn a waived incident. */
    incident->is_waived = incident->waived_count == incident->findings.count ||
                          (worst > SEVERITY_INFO && incident->severity == SEVERITY_INFO &&
                           !incident_fails(result, incident));
    incident->severity = incident->is_waived ? worst : incident->severity;
}

void incidents_build(struct result *result)
{
    group_findings(result);
    for (uint32_t index = 0; result->incidents.items && index < result->findings.count; index++) {
        const struct finding *finding = &result->findings.items[index];
        struct incident *incident = &result->incidents.items[finding->incident];
        assert(finding->port_count && finding->evidence_count); /* the reports rely on both */
        *ARRAY_PUSH(incident->findings) = index;
        incident->tally[finding->class]++;
    }
    ARRAY_EACH (struct incident, incident, result->incidents)
        incident->id = make_id(result, incident);
    waivers_apply(result);
    ARRAY_EACH (struct incident, incident, result->incidents) {
        weigh_incident(result, incident);
        /* Churn is in GUID order already, and can be as long as the fabric. */
        if (incident->cause != CAUSE_LID_CHURN)
            qsort_r(incident->findings.items, incident->findings.count, sizeof(uint32_t),
                    compare_findings, result);
        impact_assess(result, incident);
        chronicle_incident(result, incident);
        corroborate_incident(result, incident);
        narrate_incident(result, incident);
    }
    ARRAY_SORT(result->incidents, compare_incidents);
    for (uint32_t index = 0; result->incidents.items && index < result->incidents.count; index++) {
        ARRAY_EACH (const uint32_t, finding, result->incidents.items[index].findings)
            result->findings.items[*finding].incident = index;
    }
}
