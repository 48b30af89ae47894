/* One cause, one incident. A table of rules goes once from the largest thing to the smallest. Each
 * claims what it explains of the findings that are still open, and none is regrouped later. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_GROUPING_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_GROUPING_H

#include "src/analysis/finding.h"
#include "src/analysis/incidents/waves.h"

/* Puts every finding into exactly one incident, and gives each its id. */
void group_findings(struct result *result);

/* The rest is for the rules. */

struct grouping {
    struct result *result;
    finding_list open;         /* those that were open when the rule began */
    uint32_t *leader_of;       /* for each finding, the one whose incident it joins; or NONE */
    struct index_map by_thing; /* a cause and a key, to their incident */
};

#define NOWHERE ((struct port_ref){AFTER, NONE})

/* These return the incident's index. The first makes a set, and the second finds or makes the
 * incident of one thing. `key` tells apart the things of one cause. */
uint32_t incident_of_set(struct grouping *grouping, enum cause cause, struct port_ref subject,
                         struct extent extent);
uint32_t incident_of_thing(struct grouping *grouping, enum cause cause, uint64_t key,
                           struct port_ref subject);
/* The same, but NONE where there is none yet. */
uint32_t incident_find(const struct grouping *grouping, enum cause cause, uint64_t key);

/* The finding's fate becomes the incident's, and its thing the incident's subject. */
void claim_for_thing(struct grouping *grouping, struct finding *finding, uint32_t index);
/* For the switch, or other node, that owns the port. */
void claim_for_box(struct grouping *grouping, struct finding *finding, enum cause cause,
                   struct port_ref port);

static inline bool finding_is_open(const struct grouping *grouping, const struct finding *finding)
{
    return finding->incident == NONE &&
           grouping->leader_of[finding - grouping->result->findings.items] == NONE;
}

static inline uint64_t box_key(const struct result *result, struct port_ref port)
{
    return port_ref_key(result_box(result, port));
}

/* The first chip of the port's chassis; NOWHERE for a node that is no switch. */
struct port_ref chassis_of(const struct result *result, struct port_ref port);
bool finding_goes_by_suspect(const struct finding *finding);

/* By box_key, the switches of which open findings say that they went down. The caller releases it.
 */
struct index_map find_restarted_switches(const struct grouping *grouping);

typedef void grouping_rule(struct grouping *grouping);
grouping_rule group_own_ports;              /* own_ports.c */
grouping_rule group_gone_switches;          /* gone_switches.c */
grouping_rule group_gone_hosts;             /* gone_hosts.c */
grouping_rule group_exchanges, group_moves; /* recabling.c */
grouping_rule follow_cables;                /* followers.c */
grouping_rule group_by_suspect;             /* suspects.c */
grouping_rule group_cables;                 /* cables.c */
grouping_rule group_restarts;               /* restarts.c */

#endif
