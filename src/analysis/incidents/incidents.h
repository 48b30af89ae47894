/* Turns findings into named, dated and ordered incidents. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_INCIDENTS_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_INCIDENTS_H

#include "src/analysis/assessment.h"

/* Groups, waives and weighs the findings of one subnet. It adds to the count of each waiver. */
void incidents_build(struct result *result, uint32_t *waiver_matches);
/* Finds what the incidents of all subnets do to the hosts, and puts them into one order by that. */
void incidents_rank(struct assessment *assessment);

/* Once all findings are grouped. Those that follow another do not make the id of a set. */
void name_incidents(struct result *result, const uint32_t *leader_of);

/* Adds the ids, without pseudonyms, that cover the finding: its incident's, and those that name its
 * own fate and thing. */
void finding_add_covering_ids(const struct result *result, struct arena *arena,
                              const struct finding *finding, text_array *ids);

/* What the events add to an incident: when it began, on what evidence, and who else was hit. */
void onset_find(struct result *result, struct incident *incident);
/* The subnet manager's last restart or failover between the captures, or NULL. */
const struct interruption *onset_manager_change(const struct result *result);

/* The alarm that came last, shortly before the incident began; or NULL. */
const struct finding *onset_likely_cause(const struct incident *incident);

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
