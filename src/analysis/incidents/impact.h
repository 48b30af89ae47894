/* Whom the findings affect: the hosts and uplinks of an incident, and the hosts of all subnets. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_IMPACT_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_IMPACT_H

#include "src/analysis/assessment.h"

void impact_assess(struct result *result, struct incident *incident);

/* Adds the names of the hosts that are cabled to the switch that owns `port`. */
void impact_add_hosts_behind(const struct result *result, struct arena *arena, struct port_ref port,
                             text_array *hosts);

enum shortfall_kind {
    SHORTFALL_LINK_GONE, /* the port's link in BEFORE is lost, or its switch is cut off */
    SHORTFALL_OWN,       /* any other lack of the host's own links or rate */
    SHORTFALL_UPLINKS,   /* it is below a switch that has less uplink bandwidth */
    SHORTFALL_UNSEEN,    /* AFTER does not show the adapter */
};

struct shortfall {
    enum shortfall_kind kind;
    const struct finding *finding;
    struct span host;     /* empty where the adapter names none */
    struct port_ref port; /* an adapter's; NONE where only events or a plan name the host */
};

typedef ARRAY(struct shortfall) shortfall_array;

/* The caller frees the items. */
shortfall_array bandwidth_find_shortfalls(const struct result *result);
/* Whether the policy allows what the finding says. */
bool bandwidth_loss_is_allowed(const struct finding *finding);

/* How many hosts, or adapters without a host, one incident harms. */
struct reach {
    uint32_t hosts[HOST_LOSS_COUNT];
    uint32_t sharing; /* below the uplinks that it thins, unless a worse incident counts them */
};

/* Fills in the assessment's impact. Returns a reach for each incident, by its present rank. The
 * caller frees them. */
struct reach *host_impact_assess(struct assessment *assessment);

#endif
