/* The one table of finding classes. Every report reads it. */
#ifndef IBTRIAGE_ANALYSIS_CLASSES_H
#define IBTRIAGE_ANALYSIS_CLASSES_H

#include "src/analysis/causes.h"
#include "src/base/span.h"

enum severity { SEVERITY_INFO, SEVERITY_UNKNOWN, SEVERITY_WARNING, SEVERITY_CRITICAL };

/* Within an incident, findings are read in this order. */
enum finding_class {
    CLASS_LINK_LOST,
    CLASS_LINK_UNOBSERVED,
    CLASS_LINK_MOVED,
    CLASS_LINK_ADDED,
    CLASS_LINK_DEGRADED,
    CLASS_LINK_IMPROVED,
    CLASS_PORT_DOWN,
    CLASS_PORT_NOT_ACTIVE,
    CLASS_NODE_MISSING,
    CLASS_NODE_UNOBSERVED,
    CLASS_NODE_REPLACED,
    CLASS_NODE_ADDED,
    CLASS_NODE_RENAMED,
    CLASS_LID_CHANGED,
    CLASS_LID_UNASSIGNED,
    CLASS_AGGREGATION_NODE_LOST,
    CLASS_SOURCE_CONFLICT,
    CLASS_LINK_FLAPPED,
    CLASS_LINK_BOUNCED,
    CLASS_REBOOT_SUSPECTED,
    CLASS_SWITCH_REBOOTED,
    CLASS_SWITCH_FLAPPED,
    CLASS_OUTAGE,
    CLASS_ADAPTER_RESTARTED,
    CLASS_ERRORS_RISING,
    CLASS_DROPS_RISING,
    CLASS_ERRORS_HIGH,
    CLASS_HARDWARE_ALARM,
    CLASS_OTHER_ALARM,
    CLASS_FIRMWARE_CHANGED,
    CLASS_MANAGER_MOVED,
    CLASS_CABLE_REPLACED,
    CLASS_CABLE_RESEATED,
    CLASS_FAULT_REPAIRED,
    CLASS_GUID_DUPLICATE,
    CLASS_LID_DUPLICATE,
    CLASS_MANAGER_MISSING,
    CLASS_MANAGER_DOWN,
    CLASS_MANAGER_DUPLICATE,
    CLASS_PLANE_MISSING,
    CLASS_LINK_SLOW,
    CLASS_MODULE_FAULT,
    CLASS_LIGHT_LOW,
    CLASS_LIGHT_HIGH,
    CLASS_BER_HIGH,
    CLASS_LINK_WORSENING,
    CLASS_PORT_DISABLED,
    CLASS_SWITCH_ABSENT,
    CLASS_TIER_MISMATCH,
    CLASS_LINK_CROSSED,
    CLASS_UPLINKS_FEWER,
    CLASS_ADAPTERS_FEWER,
    CLASS_RAIL_MISMATCH,
    CLASS_FIRMWARE_MIXED,
    CLASS_ROUTE_BROKEN,
    CLASS_CREDIT_LOOP,
    CLASS_LINK_IDLE,
    CLASS_TOOL_WARNING,
    CLASS_TRANSPORT_TIMEOUT,
    CLASS_ERROR_LOGGED,
    CLASS_MESSAGE_UNEXPLAINED,
    CLASS_LINK_MISSING,
    CLASS_LINK_MISWIRED,
    CLASS_LINK_UNPLANNED,
    CLASS_LINK_UNCONFIRMED,
    CLASS_SUBNET_UNOBSERVED,
    CLASS_COUNT,
};

/* What a finding's ports stand for. */
enum shape { SHAPE_LINK, SHAPE_NODE, SHAPE_PORTS };

/* Code that treats several classes alike asks for a trait, and lists no classes. */
enum class_trait {
    TRAIT_ABSENCE = 1 << 0,          /* a link or node is not there, or not seen */
    TRAIT_PROVEN = 1 << 1,           /* and that is proved */
    TRAIT_RECABLING = 1 << 2,        /* it changes the cabling that guesses from symmetry rely on */
    TRAIT_CHANGE = 1 << 3,           /* of the topology, which can explain a finding of health */
    TRAIT_MISPLACED = 1 << 4,        /* something sits where it should not */
    TRAIT_MARKED = 1 << 5,           /* a baseline leaves out its proof, and keeps a mark */
    TRAIT_RECURRING = 1 << 6,        /* it stands for every time that its link went down */
    TRAIT_UNDATED = 1 << 7,          /* a link going down is not when it began */
    TRAIT_OF_PLAN = 1 << 8,          /* about a planned link */
    TRAIT_PHYSICAL = 1 << 9,         /* of one port, and a cable or a module may be to blame */
    TRAIT_OF_SIGNAL = 1 << 10,       /* physical-layer readings show it */
    TRAIT_FABRIC_WIDE = 1 << 11,     /* it can touch any host, wherever its ports are */
    TRAIT_UNSEEN = 1 << 12,          /* the other capture cannot tell */
    TRAIT_OF_RATE = 1 << 13,         /* the link is there, at another rate */
    TRAIT_TAKES_BANDWIDTH = 1 << 14, /* from the hosts that depend on its ports */
    TRAIT_OF_ROUTES = 1 << 15,   /* an effect of the finding in `explains`, and no warning of it */
    TRAIT_NAMES_CABLE = 1 << 16, /* its two ports are the ends of a cable, whatever its shape */
};

/* What --diffcheck selects. */
enum check {
    CHECK_PORT = 1,
    CHECK_STATE = 2,
    CHECK_LID = 4,
    CHECK_NODEDESC = 8,
    CHECK_WIDTH = 16,
    CHECK_SPEED = 32,
    CHECK_ALL = 63
};

struct class_info {
    const char *name;
    const char *tag; /* one word, for the margin of a report */
    enum severity severity;
    enum shape shape;
    enum cause cause; /* of its incident, unless a larger one explains it */
    unsigned traits;  /* enum class_trait */
};

const struct class_info *class_info(enum finding_class class);

static inline bool class_has(enum finding_class class, unsigned traits)
{
    return (class_info(class)->traits & traits) == traits;
}

static inline bool class_has_any(enum finding_class class, unsigned traits)
{
    return class_info(class)->traits & traits;
}

/* Whether reports join its ports as the ends of a cable, and not as a list. */
static inline bool class_names_cable(enum finding_class class)
{
    return class_info(class)->shape == SHAPE_LINK || class_has(class, TRAIT_NAMES_CABLE);
}

/* The class whose findings say the same, so that reports leave it to them; or CLASS_COUNT. */
enum finding_class class_told_by(enum finding_class class);

/* CLASS_COUNT for a name that no class has. */
enum finding_class class_from_name(struct span name);
const char *severity_name(enum severity severity);
bool severity_from_name(struct span name, enum severity *severity);

#endif
