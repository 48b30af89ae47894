#include "src/analysis/classes.h"

static const struct class_info classes[CLASS_COUNT] = {
    [CLASS_LINK_LOST] = {"link-lost", "lost", SEVERITY_CRITICAL, SHAPE_LINK, CAUSE_CABLES,
                         TRAIT_ABSENCE | TRAIT_PROVEN | TRAIT_RECABLING | TRAIT_CHANGE |
                             TRAIT_TAKES_BANDWIDTH},
    [CLASS_LINK_UNOBSERVED] = {"link-unobserved", "unseen", SEVERITY_UNKNOWN, SHAPE_LINK, CAUSE_GAP,
                               TRAIT_ABSENCE | TRAIT_CHANGE | TRAIT_UNSEEN},
    [CLASS_LINK_MOVED] = {"link-moved", "moved", SEVERITY_WARNING, SHAPE_LINK, CAUSE_RECABLED,
                          TRAIT_RECABLING | TRAIT_CHANGE | TRAIT_MISPLACED},
    [CLASS_LINK_ADDED] = {"link-added", "added", SEVERITY_INFO, SHAPE_LINK, CAUSE_ADDED,
                          TRAIT_CHANGE},
    [CLASS_LINK_DEGRADED] = {"link-degraded", "degraded", SEVERITY_WARNING, SHAPE_LINK,
                             CAUSE_CABLES, TRAIT_CHANGE | TRAIT_OF_RATE | TRAIT_TAKES_BANDWIDTH},
    [CLASS_LINK_IMPROVED] = {"link-improved", "improved", SEVERITY_INFO, SHAPE_LINK, CAUSE_IMPROVED,
                             TRAIT_CHANGE | TRAIT_OF_RATE},
    [CLASS_PORT_DOWN] = {"port-down", "down", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_OWN_PORTS,
                         TRAIT_PHYSICAL | TRAIT_TAKES_BANDWIDTH},
    [CLASS_PORT_NOT_ACTIVE] = {"port-not-active", "inactive", SEVERITY_WARNING, SHAPE_LINK,
                               CAUSE_SUBNET_MANAGER, TRAIT_CHANGE},
    [CLASS_NODE_MISSING] = {"node-missing", "missing", SEVERITY_CRITICAL, SHAPE_NODE, CAUSE_CABLES,
                            TRAIT_ABSENCE | TRAIT_PROVEN | TRAIT_RECABLING | TRAIT_CHANGE |
                                TRAIT_TAKES_BANDWIDTH},
    [CLASS_NODE_UNOBSERVED] = {"node-unobserved", "unseen", SEVERITY_UNKNOWN, SHAPE_NODE, CAUSE_GAP,
                               TRAIT_ABSENCE | TRAIT_RECABLING | TRAIT_CHANGE | TRAIT_UNSEEN},
    [CLASS_NODE_REPLACED] = {"node-replaced", "replaced", SEVERITY_WARNING, SHAPE_NODE,
                             CAUSE_EXCHANGED, TRAIT_CHANGE | TRAIT_MISPLACED},
    [CLASS_NODE_ADDED] = {"node-added", "added", SEVERITY_INFO, SHAPE_NODE, CAUSE_ADDED,
                          TRAIT_CHANGE},
    [CLASS_NODE_RENAMED] = {"node-renamed", "renamed", SEVERITY_INFO, SHAPE_NODE, CAUSE_RENAMED, 0},
    [CLASS_LID_CHANGED] = {"lid-changed", "LID", SEVERITY_INFO, SHAPE_PORTS, CAUSE_LID_CHURN, 0},
    [CLASS_LID_UNASSIGNED] = {"lid-unassigned", "no LID", SEVERITY_WARNING, SHAPE_PORTS,
                              CAUSE_SUBNET_MANAGER, TRAIT_CHANGE | TRAIT_MARKED},
    [CLASS_AGGREGATION_NODE_LOST] = {"aggregation-node-lost", "SHARP", SEVERITY_WARNING, SHAPE_NODE,
                                     CAUSE_AGGREGATION, TRAIT_CHANGE},
    [CLASS_SOURCE_CONFLICT] = {"source-conflict", "conflict", SEVERITY_INFO, SHAPE_PORTS,
                               CAUSE_CONFLICT, TRAIT_MARKED | TRAIT_NAMES_CABLE},
    [CLASS_LINK_FLAPPED] = {"link-flapped", "flapped", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
                            TRAIT_RECURRING},
    [CLASS_LINK_BOUNCED] = {"link-bounced", "bounced", SEVERITY_INFO, SHAPE_LINK, CAUSE_BOUNCED,
                            TRAIT_RECURRING},
    [CLASS_REBOOT_SUSPECTED] = {"reboot-suspected", "away", SEVERITY_INFO, SHAPE_NODE,
                                CAUSE_REBOOTED, 0},
    [CLASS_SWITCH_REBOOTED] = {"switch-rebooted", "rebooted", SEVERITY_WARNING, SHAPE_NODE,
                               CAUSE_REBOOTED, 0},
    [CLASS_SWITCH_FLAPPED] = {"switch-flapped", "flapped", SEVERITY_WARNING, SHAPE_NODE,
                              CAUSE_REBOOTED, 0},
    [CLASS_OUTAGE] = {"outage", "outage", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_OUTAGE, 0},
    [CLASS_ADAPTER_RESTARTED] = {"adapter-restarted", "restart", SEVERITY_INFO, SHAPE_NODE,
                                 CAUSE_RESTARTED, 0},
    [CLASS_ERRORS_RISING] = {"errors-rising", "errors", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
                             TRAIT_UNDATED},
    [CLASS_DROPS_RISING] = {"drops-rising", "drops", SEVERITY_WARNING, SHAPE_LINK, CAUSE_DROPS,
                            TRAIT_UNDATED},
    [CLASS_ERRORS_HIGH] = {"errors-high", "errors", SEVERITY_INFO, SHAPE_PORTS, CAUSE_ERRORS_HIGH,
                           0},
    [CLASS_HARDWARE_ALARM] = {"hardware-alarm", "alarm", SEVERITY_WARNING, SHAPE_PORTS,
                              CAUSE_HARDWARE, TRAIT_MARKED},
    [CLASS_OTHER_ALARM] = {"other-alarm", "alarm", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_OTHER_ALARM,
                           0},
    [CLASS_FIRMWARE_CHANGED] = {"firmware-changed", "firmware", SEVERITY_INFO, SHAPE_NODE,
                                CAUSE_INVENTORY, 0},
    [CLASS_MANAGER_MOVED] = {"manager-moved", "master", SEVERITY_INFO, SHAPE_PORTS,
                             CAUSE_MANAGER_MOVED, TRAIT_FABRIC_WIDE},
    [CLASS_CABLE_REPLACED] = {"cable-replaced", "cable", SEVERITY_INFO, SHAPE_LINK, CAUSE_INVENTORY,
                              0},
    [CLASS_CABLE_RESEATED] = {"cable-reseated", "cable", SEVERITY_INFO, SHAPE_LINK, CAUSE_INVENTORY,
                              0},
    [CLASS_FAULT_REPAIRED] = {"fault-repaired", "repaired", SEVERITY_INFO, SHAPE_PORTS,
                              CAUSE_REPAIRED, 0},
    [CLASS_GUID_DUPLICATE] = {"guid-duplicate", "GUID", SEVERITY_CRITICAL, SHAPE_PORTS,
                              CAUSE_DUPLICATES, TRAIT_MARKED},
    [CLASS_LID_DUPLICATE] = {"lid-duplicate", "LID", SEVERITY_CRITICAL, SHAPE_PORTS,
                             CAUSE_DUPLICATES, TRAIT_MARKED},
    [CLASS_MANAGER_MISSING] = {"manager-missing", "master", SEVERITY_CRITICAL, SHAPE_NODE,
                               CAUSE_SUBNET_MANAGER, TRAIT_MARKED | TRAIT_FABRIC_WIDE},
    [CLASS_MANAGER_DOWN] = {"manager-down", "master", SEVERITY_CRITICAL, SHAPE_NODE,
                            CAUSE_SUBNET_MANAGER, TRAIT_MARKED | TRAIT_FABRIC_WIDE},
    [CLASS_MANAGER_DUPLICATE] = {"manager-duplicate", "master", SEVERITY_CRITICAL, SHAPE_PORTS,
                                 CAUSE_DUPLICATES, TRAIT_MARKED | TRAIT_FABRIC_WIDE},
    [CLASS_PLANE_MISSING] = {"plane-missing", "plane", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
                             TRAIT_MARKED | TRAIT_TAKES_BANDWIDTH},
    [CLASS_LINK_SLOW] = {"link-slow", "slow", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
                         TRAIT_OF_RATE | TRAIT_TAKES_BANDWIDTH},
    [CLASS_MODULE_FAULT] = {"module-fault", "module", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_MODULES,
                            TRAIT_MARKED | TRAIT_PHYSICAL | TRAIT_OF_SIGNAL},
    [CLASS_LIGHT_LOW] = {"light-low", "light", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_LIGHT,
                         TRAIT_MARKED | TRAIT_PHYSICAL | TRAIT_OF_SIGNAL},
    [CLASS_LIGHT_HIGH] = {"light-high", "light", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_MUCH_LIGHT,
                          TRAIT_MARKED | TRAIT_OF_SIGNAL},
    [CLASS_BER_HIGH] = {"ber-high", "BER", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_SIGNAL,
                        TRAIT_MARKED | TRAIT_PHYSICAL | TRAIT_OF_SIGNAL},
    [CLASS_LINK_WORSENING] = {"link-worsening", "trend", SEVERITY_WARNING, SHAPE_PORTS,
                              CAUSE_WORSENING, 0},
    [CLASS_PORT_DISABLED] = {"port-disabled", "disabled", SEVERITY_WARNING, SHAPE_PORTS,
                             CAUSE_DISABLED, TRAIT_PHYSICAL},
    [CLASS_SWITCH_ABSENT] = {"switch-absent", "no leaf", SEVERITY_WARNING, SHAPE_PORTS,
                             CAUSE_SWITCH_ABSENT, TRAIT_TAKES_BANDWIDTH},
    [CLASS_TIER_MISMATCH] = {"tier-mismatch", "tier", SEVERITY_WARNING, SHAPE_LINK, CAUSE_TIERS,
                             TRAIT_MISPLACED},
    [CLASS_LINK_CROSSED] = {"link-crossed", "crossed", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CROSSED,
                            TRAIT_MISPLACED},
    [CLASS_UPLINKS_FEWER] = {"uplinks-fewer", "no cable", SEVERITY_WARNING, SHAPE_PORTS,
                             CAUSE_FEW_UPLINKS, TRAIT_TAKES_BANDWIDTH | TRAIT_NAMES_CABLE},
    [CLASS_ADAPTERS_FEWER] = {"adapters-fewer", "no cable", SEVERITY_WARNING, SHAPE_PORTS,
                              CAUSE_FEW_ADAPTERS, TRAIT_TAKES_BANDWIDTH | TRAIT_NAMES_CABLE},
    [CLASS_RAIL_MISMATCH] = {"rail-mismatch", "rail", SEVERITY_WARNING, SHAPE_LINK, CAUSE_RAILS,
                             TRAIT_MISPLACED},
    [CLASS_FIRMWARE_MIXED] = {"firmware-mixed", "firmware", SEVERITY_INFO, SHAPE_NODE,
                              CAUSE_FIRMWARE, 0},
    [CLASS_ROUTE_BROKEN] = {"route-broken", "route", SEVERITY_CRITICAL, SHAPE_PORTS, CAUSE_ROUTES,
                            TRAIT_UNDATED | TRAIT_OF_ROUTES},
    [CLASS_CREDIT_LOOP] = {"credit-loop", "loop", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_CREDIT_LOOP,
                           TRAIT_UNDATED | TRAIT_OF_ROUTES | TRAIT_FABRIC_WIDE},
    [CLASS_LINK_IDLE] = {"link-idle", "idle", SEVERITY_WARNING, SHAPE_LINK, CAUSE_IDLE_LINKS,
                         TRAIT_UNDATED | TRAIT_OF_ROUTES},
    [CLASS_TOOL_WARNING] = {"ibdiagnet-warning", "ibdiagnet", SEVERITY_INFO, SHAPE_PORTS,
                            CAUSE_TOOL, TRAIT_MARKED},
    [CLASS_TRANSPORT_TIMEOUT] = {"transport-timeout", "retries", SEVERITY_INFO, SHAPE_PORTS,
                                 CAUSE_TIMEOUTS, 0},
    [CLASS_ERROR_LOGGED] = {"error-logged", "logged", SEVERITY_WARNING, SHAPE_PORTS,
                            CAUSE_OWN_PORTS, 0},
    [CLASS_MESSAGE_UNEXPLAINED] = {"message-unexplained", "logged", SEVERITY_UNKNOWN, SHAPE_PORTS,
                                   CAUSE_OWN_PORTS, 0},
    [CLASS_LINK_MISSING] = {"link-missing", "missing", SEVERITY_CRITICAL, SHAPE_PORTS,
                            CAUSE_PLAN_MISSING,
                            TRAIT_ABSENCE | TRAIT_PROVEN | TRAIT_OF_PLAN | TRAIT_TAKES_BANDWIDTH},
    [CLASS_LINK_MISWIRED] = {"link-miswired", "miswired", SEVERITY_WARNING, SHAPE_PORTS,
                             CAUSE_PLAN_MISWIRED, TRAIT_MISPLACED | TRAIT_OF_PLAN},
    [CLASS_LINK_UNPLANNED] = {"link-unplanned", "unplanned", SEVERITY_WARNING, SHAPE_LINK,
                              CAUSE_UNPLANNED, TRAIT_MISPLACED},
    [CLASS_LINK_UNCONFIRMED] = {"link-unconfirmed", "unsure", SEVERITY_UNKNOWN, SHAPE_PORTS,
                                CAUSE_PLAN_UNCONFIRMED, TRAIT_OF_PLAN},
    [CLASS_SUBNET_UNOBSERVED] = {"subnet-unobserved", "unseen", SEVERITY_UNKNOWN, SHAPE_PORTS,
                                 CAUSE_SUBNET_UNOBSERVED, 0},
};

static const char *const severities[] = {"info", "unknown", "warning", "critical"};

const struct class_info *class_info(enum finding_class class)
{
    return &classes[class];
}

enum finding_class class_told_by(enum finding_class class)
{
    static const enum finding_class pairs[][2] = {{CLASS_NODE_MISSING, CLASS_LINK_LOST},
                                                  {CLASS_NODE_UNOBSERVED, CLASS_LINK_UNOBSERVED},
                                                  {CLASS_NODE_ADDED, CLASS_LINK_ADDED},
                                                  {CLASS_REBOOT_SUSPECTED, CLASS_SWITCH_FLAPPED}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][0] == class)
            return pairs[i][1];
    }
    return CLASS_COUNT;
}

enum finding_class class_from_name(struct span name)
{
    enum finding_class found = 0;
    while (found < CLASS_COUNT && !span_equals(name, classes[found].name))
        found++;
    return found;
}

const char *severity_name(enum severity severity)
{
    return severities[severity];
}

bool severity_from_name(struct span name, enum severity *severity)
{
    for (unsigned i = 0; i < COUNT_OF(severities); i++) {
        if (span_equals_nocase(name, severities[i])) {
            *severity = i;
            return true;
        }
    }
    return false;
}
