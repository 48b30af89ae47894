/* Findings on their way from parts to incidents, and the rules that grouping.c applies to them. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_GROUPS_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_GROUPS_H

#include "src/analysis/finding.h"
#include "src/analysis/incidents/waves.h"

/* A part, or what a rule made of parts. */
struct group {
    enum cause cause;
    struct port_ref subject;
    struct extent extent;
    bool is_regrouped; /* its id comes from all that it holds, since no one node stands for it */
    bool is_joined;    /* it has taken in other groups of the same box or cable */
    bool is_of_switch; /* something befell the switch itself, which explains its cables */
    uint32_t size, incident;
};

/* A finding that goes wherever another does, so that the rules see one finding for a cable. */
struct follower {
    struct finding *finding, *leader;
};

struct grouping {
    struct result *result;
    ARRAY(struct group) groups; /* the parts go first. A finding's `incident` is its group */
    /* All findings but moved LIDs, which can far outnumber them, and but the followers. */
    ARRAY(struct finding *) faults;
    ARRAY(struct follower) followers;
};

static inline struct group *group_of(const struct grouping *grouping, const struct finding *finding)
{
    return &grouping->groups.items[finding->incident];
}

/* Returns its index. */
static inline uint32_t group_add(struct grouping *grouping, enum cause cause,
                                 struct port_ref subject, struct extent extent)
{
    *ARRAY_PUSH(grouping->groups) =
        (struct group){.cause = cause, .subject = subject, .extent = extent, .is_regrouped = true};
    return grouping->groups.count - 1;
}

/* Makes a group of a wave whose items are indexes of faults. */
static inline void group_wave(struct grouping *grouping, const struct wave *wave, enum cause cause,
                              struct port_ref subject, struct extent extent)
{
    uint32_t group = group_add(grouping, cause, subject, extent);
    for (uint32_t i = 0; i < wave->count; i++)
        grouping->faults.items[wave->items[i].item]->incident = group;
}

typedef void grouping_rule(struct grouping *grouping);

/* In one_cable.c. Makes followers of all but one of the findings about each cable. */
grouping_rule gather_each_cable;
/* In suspects.c. */
grouping_rule group_by_suspect;
/* In dead_switches.c. */
grouping_rule group_dead_switches;
/* In dead_hosts.c. */
grouping_rule group_dead_hosts;
/* In alike_hosts.c. */
grouping_rule group_alike_hosts;
/* In restart_sets.c. */
grouping_rule group_restarts;
/* In cable_things.c. */
grouping_rule group_cables_of_host, group_cables_by_time, name_modules_and_cables;

#endif
