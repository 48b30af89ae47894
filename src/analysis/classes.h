/* The one table of finding classes. Every report and --help read it. */
#ifndef IBTRIAGE_ANALYSIS_CLASSES_H
#define IBTRIAGE_ANALYSIS_CLASSES_H

#include "src/base/span.h"

enum severity { SEVERITY_INFO, SEVERITY_UNKNOWN, SEVERITY_WARNING, SEVERITY_CRITICAL };

/* A new class goes last. Those before CLASS_SOURCE_CONFLICT are the changes of topology that can
 * explain a health finding, and within an incident the order is that of reading. */
enum finding_class {
    CLASS_LINK_LOST,
    CLASS_LINK_UNOBSERVED,
    CLASS_LINK_MOVED,
    CLASS_LINK_ADDED,
    CLASS_LINK_DEGRADED,
    CLASS_LINK_IMPROVED,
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
    CLASS_ADAPTER_RESTARTED,
    CLASS_ERRORS_RISING,
    CLASS_FIRMWARE_CHANGED,
    CLASS_MANAGER_MOVED,
    CLASS_CABLE_REPLACED,
    CLASS_CABLE_RESEATED,
    CLASS_FAULT_REPAIRED,
    CLASS_GUID_DUPLICATE,
    CLASS_LID_DUPLICATE,
    CLASS_MANAGER_MISSING,
    CLASS_MANAGER_DUPLICATE,
    CLASS_LINK_SLOW,
    CLASS_BER_HIGH,
    CLASS_PORT_DISABLED,
    CLASS_UPLINKS_FEWER,
    CLASS_ADAPTERS_FEWER,
    CLASS_RAIL_MISMATCH,
    CLASS_FIRMWARE_MIXED,
    CLASS_TOOL_WARNING,
    CLASS_LINK_MISSING,
    CLASS_LINK_MISWIRED,
    CLASS_LINK_UNPLANNED,
    CLASS_LINK_UNCONFIRMED,
    CLASS_COUNT,
};

/* Of incidents, from the largest to the smallest. Up to CAUSE_HOST_OFF, no cable is to blame. */
enum cause {
    CAUSE_CUT_OFF,
    CAUSE_SWITCH_OFF,
    CAUSE_SUBNET_MANAGER,
    CAUSE_HOST_OFF,
    CAUSE_EXCHANGED,
    CAUSE_CABLES,
    CAUSE_RECABLED,
    CAUSE_PLAN_MISSING,
    CAUSE_PLAN_MISWIRED,
    CAUSE_UNPLANNED,
    CAUSE_PLAN_UNCONFIRMED,
    CAUSE_DUPLICATES,
    CAUSE_SIGNAL,
    CAUSE_DISABLED,
    CAUSE_FEW_UPLINKS,
    CAUSE_FEW_ADAPTERS,
    CAUSE_RAILS,
    CAUSE_TOOL,
    CAUSE_AGGREGATION,
    CAUSE_SILENT,
    CAUSE_GAP,
    CAUSE_CONFLICT,
    CAUSE_REBOOTED,
    CAUSE_BOUNCED,
    CAUSE_RESTARTED,
    CAUSE_MANAGER_MOVED,
    CAUSE_INVENTORY,
    CAUSE_FIRMWARE,
    CAUSE_REPAIRED,
    CAUSE_ADDED,
    CAUSE_IMPROVED,
    CAUSE_RENAMED,
    CAUSE_LID_CHURN,
    CAUSE_COUNT,
};

/* What a finding's ports stand for. */
enum subject { SUBJECT_LINK, SUBJECT_NODE, SUBJECT_PORTS };

struct class_info {
    const char *name;
    const char *tag; /* one word, for the margin of a report */
    enum severity severity;
    enum subject subject;
    enum cause cause; /* of its incident, unless a larger one explains it */
    const char *meaning;
};

const struct class_info *class_info(enum finding_class class);
/* CLASS_COUNT for a name that no class has. */
enum finding_class class_from_name(struct span name);
const char *severity_name(enum severity severity);
bool severity_from_name(struct span name, enum severity *severity);

#endif
