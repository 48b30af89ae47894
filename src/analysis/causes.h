/* The one table of incidents' causes. src/wording/titles/titles.c has the words for each. */
#ifndef IBTRIAGE_ANALYSIS_CAUSES_H
#define IBTRIAGE_ANALYSIS_CAUSES_H

#include <stdbool.h>

/* The causes of incidents, from the largest to the smallest. */
enum cause {
    CAUSE_CUT_OFF,
    CAUSE_SPLIT, /* its switches run, and were scanned as a subnet of their own */
    CAUSE_SWITCH_OFF,
    CAUSE_CHIP_ABSENT,
    CAUSE_SWITCH_STAYED_DOWN,
    CAUSE_SUBNET_MANAGER,
    CAUSE_ROUTES,
    CAUSE_HOST_OFF,
    CAUSE_EXCHANGED,
    CAUSE_INTERNAL,
    CAUSE_CABLES,
    CAUSE_SUSPECT, /* readings point at one part */
    CAUSE_OWN_PORTS,
    CAUSE_UNCONFIGURED,
    CAUSE_VIRTUAL_FUNCTIONS,
    CAUSE_LINKS_STAYED_DOWN,
    CAUSE_RECABLED,
    CAUSE_PLAN_MISSING,
    CAUSE_PLAN_MISWIRED,
    CAUSE_UNPLANNED,
    CAUSE_PLAN_UNCONFIRMED,
    CAUSE_DUPLICATES,
    CAUSE_CREDIT_LOOP,
    CAUSE_IDLE_LINKS,
    CAUSE_HARDWARE,
    CAUSE_MODULES,
    CAUSE_LIGHT,
    CAUSE_MUCH_LIGHT,
    CAUSE_SIGNAL,
    CAUSE_WORSENING,
    CAUSE_DROPS,
    CAUSE_OTHER_ALARM,
    CAUSE_DISABLED,
    CAUSE_SWITCH_ABSENT,
    CAUSE_TIERS,
    CAUSE_CROSSED,
    CAUSE_FEW_UPLINKS,
    CAUSE_FEW_ADAPTERS,
    CAUSE_RAILS,
    CAUSE_AGGREGATION,
    CAUSE_SUBNETS_JOINED,
    CAUSE_SUBNET_UNOBSERVED,
    CAUSE_SILENT,
    CAUSE_GAP,
    CAUSE_UNANSWERED,
    CAUSE_CONFLICT,
    CAUSE_OUTAGE,
    CAUSE_REBOOTED,
    CAUSE_UPGRADE,
    CAUSE_TIMEOUTS,
    CAUSE_IDLE_PORTS,
    CAUSE_ERRORS_HIGH,
    CAUSE_BOUNCED,
    CAUSE_RESTARTED,
    CAUSE_MANAGER_MOVED,
    CAUSE_INVENTORY,
    CAUSE_FIRMWARE,
    CAUSE_REPAIRED,
    CAUSE_ADDED,
    CAUSE_IMPROVED,
    CAUSE_RENAMED,
    CAUSE_TOOL,
    CAUSE_LID_CHURN,
    CAUSE_COUNT,
};

enum cause_trait {
    CAUSE_IS_UNIFORM = 1 << 0,        /* every finding says the same, so a sample makes the point */
    CAUSE_IS_CHURN = 1 << 1,          /* its findings are only counted */
    CAUSE_HITS_HOSTS_BEHIND = 1 << 2, /* all hosts on its switch */
    CAUSE_DATED_BY_SWITCH = 1 << 3,   /* by events of its switch, where no link's events date it */
    CAUSE_IS_PER_NODE = 1 << 4,       /* each node has an incident of its own */
    CAUSE_MAY_BE_OF_CABLE = 1 << 5,   /* at a port, it goes with whatever else its cable has */
    CAUSE_NAMES_HOSTS = 1 << 6,       /* its title or its findings do, so no list is needed */
    CAUSE_IS_PHYSICAL = 1 << 7,       /* readings of its cables could name a part */
};

struct cause_info {
    const char *name; /* in ids and in JSON */
    unsigned traits;  /* enum cause_trait */
};

const struct cause_info *cause_info(enum cause cause);

static inline bool cause_has(enum cause cause, enum cause_trait trait)
{
    return cause_info(cause)->traits & trait;
}

#endif
