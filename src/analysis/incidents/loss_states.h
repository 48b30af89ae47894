/* What AFTER shows of the ends of a lost link. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_LOSS_STATES_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_LOSS_STATES_H

#include "src/analysis/result.h"

/* A bit for the physical state of each end that AFTER sees down. */
static inline unsigned states_of_ends(const struct result *result, const struct finding *finding)
{
    unsigned seen = 0;
    for (unsigned i = 0; i < finding->port_count; i++) {
        const struct port *now = result_port_on(result, finding->ports[i], AFTER);
        seen |= now && now->presence == PORT_DOWN ? 1U << now->physical : 0;
    }
    return seen;
}

static inline bool loss_is_disabled(const struct result *result, const struct finding *finding)
{
    return finding->was_disabled ||
           states_of_ends(result, finding) & (1U << PHYSICAL_DISABLED | 1U << PHYSICAL_SLEEP);
}

/* A port that trains hears its peer, which therefore has power. */
static inline bool loss_is_training(const struct result *result, const struct finding *finding)
{
    return states_of_ends(result, finding) &
           (1U << PHYSICAL_TRAINING | 1U << PHYSICAL_ERROR_RECOVERY);
}

#endif
