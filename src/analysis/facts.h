/* What a finding knows besides its ports. src/wording/details.c makes a sentence of it. */
#ifndef IBTRIAGE_ANALYSIS_FACTS_H
#define IBTRIAGE_ANALYSIS_FACTS_H

#include "parsers/user/cabling_plan.h"
#include "src/analysis/hosts/host_facts.h"
#include "src/analysis/signal/signal_facts.h"
#include "src/timeline/timeline.h"

enum unobserved_reason {
    UNOBSERVED_NOT_SHOWN,
    UNOBSERVED_DISPUTED,
    UNOBSERVED_UNMATCHED,   /* a label or GUID that cannot be matched */
    UNOBSERVED_OTHER_CABLE, /* sits in its port */
};

/* What a slow link is held against. */
enum slow_reason {
    SLOW_FOR_PLAN,
    SLOW_FOR_POLICY,
    SLOW_FOR_PORTS,
    SLOW_FOR_MODELS,
    SLOW_ON_ONE_LANE,
    SLOW_FOR_PARALLELS,
    SLOW_FOR_SIBLINGS
};

/* One counter of one port of the last capture, and what it gained since the first. */
struct counter_growth {
    uint64_t was, now, amount;
    struct origin origins[2];
    uint32_t port;
    enum reading_kind counter;
    bool is_reset, is_at_ceiling;
    bool is_stuck; /* it was full already, and may have gained any amount */
    bool is_delta; /* `amount` is what it gained while ibdiagnet ran */
};

/* Where switches seem to have been. The nodes are of the finding's side. */
struct absent_switches {
    uint32_t count;
    uint32_t cables, usual_cables; /* of most of their hosts, and of the hosts' peers */
    const char *const *rails;      /* that the hosts lack; none unless their names tell */
    const uint32_t *siblings;      /* the leaves that the hosts still have */
    const uint32_t *spines;        /* which have the free ports */
    const uint8_t *free_numbers;   /* of those ports; none unless they are plain to see */
    uint32_t rail_count, sibling_count, spine_count, free_number_count;
};

/* The finding's class, `seen_by` and `is_from_events` decide which member is set. */
union finding_facts {
    enum unobserved_reason unobserved;
    bool neighbour_is_gone_too;
    uint16_t lid;                    /* that was lost, or is doubled */
    const struct conflict *conflict; /* NULL where a tool may be too old for the speeds */
    const struct interruption *interruption;
    const struct absent_switches *absent;
    const struct end_facts *end;
    const struct signal_facts *signal;
    const struct route_break *route;
    struct log_facts *log;
    const struct trend *trend;
    const struct timeout_facts *timeout;
    struct {
        const struct event *first, *last;
    } events;
    struct {
        const struct placed_reading *was, *now; /* the first may be NULL */
    } readings;
    struct {
        uint32_t last;   /* in the timeline; the finding has the first */
        bool is_undated; /* some came back at a time that no event gives */
        int64_t downtime;
    } link_downs;
    struct {
        const struct counter_growth *items;
        uint32_t count;
    } growth;
    struct {
        enum slow_reason reason;
        struct rate expected;
        uint32_t megabits; /* expected in place of a rate; or 0 */
    } slow;
    struct majority_facts {
        /* Counts; for firmware, readings; for a rail, adapters. The usual end of a crossed cable is
         * the other one's port. */
        uint32_t own, usual;
        uint32_t votes, members;  /* how many of its peers have the usual */
        const struct event *trap; /* that confirms a missing cable; or NULL */
        bool is_vote_of_upper;
    } majority;
    struct {
        uint8_t missing, expected; /* a bit for each plane from bit 1 on, and a count */
        uint32_t lacking_box;      /* a chip of a box that lacks those planes' chips; or NONE */
        bool are_crossed;          /* the missing ones are up, but meet other planes */
        bool lead_elsewhere;       /* and those are of another cable */
    } planes;
    struct {
        const struct planned_link *link, *rival; /* the second plans the same port, or is NULL */
        uint8_t far_end;
        bool far_name_is_unknown;
        bool was_open;     /* in BEFORE too */
        uint32_t far_port; /* where the cable should end; NONE unless that is one port */
        const struct planned_link *swapped_with; /* each has the other's place; or NULL */
    } plan;
};

#endif
