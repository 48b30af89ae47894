/* Where one subnet's findings take bandwidth away: at hosts' own ports, and at uplinks. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_BANDWIDTH_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_BANDWIDTH_H

#include "src/analysis/result.h"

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

#endif
