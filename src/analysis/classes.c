#include "src/analysis/classes.h"

static const struct class_info classes[CLASS_COUNT] = {
    [CLASS_LINK_LOST] = {"link-lost", "lost", SEVERITY_CRITICAL, SHAPE_LINK, CAUSE_CABLES,
                         .traits = TRAIT_ABSENCE | TRAIT_PROVEN | TRAIT_RECABLING | TRAIT_CHANGE |
                                   TRAIT_TAKES_BANDWIDTH | TRAIT_COUNTS_ROUTES},
    [CLASS_LINK_UNOBSERVED] = {"link-unobserved", "unseen", SEVERITY_UNKNOWN, SHAPE_LINK, CAUSE_GAP,
                               .traits = TRAIT_ABSENCE | TRAIT_CHANGE | TRAIT_UNSEEN |
                                         TRAIT_GOES_WITH_BOX},
    [CLASS_LINK_MOVED] = {"link-moved", "moved", SEVERITY_WARNING, SHAPE_LINK, CAUSE_RECABLED,
                          .traits = TRAIT_RECABLING | TRAIT_CHANGE | TRAIT_MISPLACED},
    [CLASS_LINK_ADDED] = {"link-added", "added", SEVERITY_INFO, SHAPE_LINK, CAUSE_ADDED,
                          .traits = TRAIT_CHANGE | TRAIT_GOES_WITH_BOX},
    [CLASS_LINK_DEGRADED] = {"link-degraded", "degraded", SEVERITY_WARNING, SHAPE_LINK,
                             CAUSE_CABLES,
                             .traits = TRAIT_CHANGE | TRAIT_OF_RATE | TRAIT_TAKES_BANDWIDTH |
                                       TRAIT_COUNTS_ROUTES},
    [CLASS_LINK_IMPROVED] = {"link-improved", "improved", SEVERITY_INFO, SHAPE_LINK, CAUSE_IMPROVED,
                             .traits = TRAIT_CHANGE | TRAIT_OF_RATE},
    [CLASS_PORT_DOWN] = {"port-down", "down", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_OWN_PORTS,
                         .traits = TRAIT_PHYSICAL | TRAIT_TAKES_BANDWIDTH | TRAIT_HOST_LACKS_PORT},
    [CLASS_PORT_NOT_ACTIVE] = {"port-not-active", "inactive", SEVERITY_WARNING, SHAPE_LINK,
                               CAUSE_SUBNET_MANAGER, .traits = TRAIT_CHANGE | TRAIT_SPARES_CABLE},
    [CLASS_NODE_MISSING] = {"node-missing", "missing", SEVERITY_CRITICAL, SHAPE_NODE, CAUSE_CABLES,
                            .traits = TRAIT_ABSENCE | TRAIT_PROVEN | TRAIT_RECABLING |
                                      TRAIT_CHANGE | TRAIT_TAKES_NODES | TRAIT_TAKES_BANDWIDTH |
                                      TRAIT_FOLDS,
                            .told_by = CLASS_LINK_LOST},
    [CLASS_NODE_UNOBSERVED] = {"node-unobserved", "unseen", SEVERITY_UNKNOWN, SHAPE_NODE, CAUSE_GAP,
                               .traits = TRAIT_ABSENCE | TRAIT_RECABLING | TRAIT_CHANGE |
                                         TRAIT_UNSEEN | TRAIT_GOES_WITH_BOX | TRAIT_FOLDS,
                               .told_by = CLASS_LINK_UNOBSERVED},
    [CLASS_NODE_REPLACED] = {"node-replaced", "replaced", SEVERITY_WARNING, SHAPE_NODE,
                             CAUSE_EXCHANGED, .traits = TRAIT_CHANGE | TRAIT_MISPLACED},
    [CLASS_NODE_ADDED] = {"node-added", "added", SEVERITY_INFO, SHAPE_NODE, CAUSE_ADDED,
                          .traits = TRAIT_CHANGE | TRAIT_GOES_WITH_BOX | TRAIT_FOLDS,
                          .told_by = CLASS_LINK_ADDED},
    [CLASS_NODE_RENAMED] = {"node-renamed", "renamed", SEVERITY_INFO, SHAPE_NODE, CAUSE_RENAMED,
                            .traits = 0},
    [CLASS_LID_CHANGED] = {"lid-changed", "LID", SEVERITY_INFO, SHAPE_PORTS, CAUSE_LID_CHURN,
                           .traits = TRAIT_CHURN},
    [CLASS_LID_UNASSIGNED] = {"lid-unassigned", "no LID", SEVERITY_WARNING, SHAPE_PORTS,
                              CAUSE_SUBNET_MANAGER, .traits = TRAIT_CHANGE | TRAIT_MARKED},
    [CLASS_AGGREGATION_NODE_LOST] = {"aggregation-node-lost", "SHARP", SEVERITY_WARNING, SHAPE_NODE,
                                     CAUSE_AGGREGATION, .traits = TRAIT_CHANGE},
    [CLASS_SOURCE_CONFLICT] = {"source-conflict", "conflict", SEVERITY_INFO, SHAPE_PORTS,
                               CAUSE_CONFLICT, .traits = TRAIT_MARKED | TRAIT_NAMES_CABLE},
    [CLASS_LINK_FLAPPED] = {"link-flapped", "flapped", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
                            .traits = TRAIT_RECURRING},
    [CLASS_LINK_BOUNCED] = {"link-bounced", "bounced", SEVERITY_INFO, SHAPE_LINK, CAUSE_BOUNCED,
                            .traits = TRAIT_RECURRING},
    [CLASS_REBOOT_SUSPECTED] = {"reboot-suspected", "away", SEVERITY_INFO, SHAPE_NODE,
                                CAUSE_REBOOTED, .traits = TRAIT_RESTART | TRAIT_FOLDS,
                                .told_by = CLASS_SWITCH_FLAPPED},
    [CLASS_SWITCH_REBOOTED] = {"switch-rebooted", "rebooted", SEVERITY_WARNING, SHAPE_NODE,
                               CAUSE_REBOOTED, .traits = TRAIT_RESTART},
    [CLASS_SWITCH_FLAPPED] = {"switch-flapped", "flapped", SEVERITY_WARNING, SHAPE_NODE,
                              CAUSE_REBOOTED, .traits = 0},
    [CLASS_OUTAGE] = {"outage", "outage", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_OUTAGE,
                      .traits = TRAIT_TAKES_NODES},
    [CLASS_ADAPTER_RESTARTED] = {"adapter-restarted", "restart", SEVERITY_INFO, SHAPE_NODE,
                                 CAUSE_RESTARTED, .traits = 0},
    [CLASS_ERRORS_RISING] = {"errors-rising", "errors", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
                             .traits = TRAIT_UNDATED | TRAIT_COUNTS_ERRORS},
    [CLASS_DROPS_RISING] = {"drops-rising", "drops", SEVERITY_WARNING, SHAPE_LINK, CAUSE_DROPS,
                            .traits = TRAIT_UNDATED},
    [CLASS_ERRORS_HIGH] = {"errors-high", "errors", SEVERITY_INFO, SHAPE_PORTS, CAUSE_ERRORS_HIGH,
                           .traits = TRAIT_NOT_NEWS | TRAIT_COUNTS_ERRORS},
    [CLASS_HARDWARE_ALARM] = {"hardware-alarm", "alarm", SEVERITY_WARNING, SHAPE_PORTS,
                              CAUSE_HARDWARE, .traits = TRAIT_MARKED},
    [CLASS_OTHER_ALARM] = {"other-alarm", "alarm", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_OTHER_ALARM,
                           .traits = 0},
    [CLASS_FIRMWARE_CHANGED] = {"firmware-changed", "firmware", SEVERITY_INFO, SHAPE_NODE,
                                CAUSE_INVENTORY, .traits = 0},
    [CLASS_MANAGER_MOVED] = {"manager-moved", "master", SEVERITY_INFO, SHAPE_PORTS,
                             CAUSE_MANAGER_MOVED, .traits = TRAIT_FABRIC_WIDE},
    [CLASS_CABLE_REPLACED] = {"cable-replaced", "cable", SEVERITY_INFO, SHAPE_LINK, CAUSE_INVENTORY,
                              .traits = 0},
    [CLASS_CABLE_RESEATED] = {"cable-reseated", "cable", SEVERITY_INFO, SHAPE_LINK, CAUSE_INVENTORY,
                              .traits = 0},
    [CLASS_FAULT_REPAIRED] = {"fault-repaired", "repaired", SEVERITY_INFO, SHAPE_PORTS,
                              CAUSE_REPAIRED, .traits = 0},
    [CLASS_GUID_DUPLICATE] = {"guid-duplicate", "GUID", SEVERITY_CRITICAL, SHAPE_PORTS,
                              CAUSE_DUPLICATES, .traits = TRAIT_MARKED},
    [CLASS_LID_DUPLICATE] = {"lid-duplicate", "LID", SEVERITY_CRITICAL, SHAPE_PORTS,
                             CAUSE_DUPLICATES, .traits = TRAIT_MARKED},
    [CLASS_MANAGER_MISSING] = {"manager-missing", "master", SEVERITY_CRITICAL, SHAPE_NODE,
                               CAUSE_SUBNET_MANAGER, .traits = TRAIT_MARKED | TRAIT_FABRIC_WIDE},
    [CLASS_MANAGER_DOWN] = {"manager-down", "master", SEVERITY_CRITICAL, SHAPE_NODE,
                            CAUSE_SUBNET_MANAGER, .traits = TRAIT_MARKED | TRAIT_FABRIC_WIDE},
    [CLASS_MANAGER_DUPLICATE] = {"manager-duplicate", "master", SEVERITY_CRITICAL, SHAPE_PORTS,
                                 CAUSE_DUPLICATES, .traits = TRAIT_MARKED | TRAIT_FABRIC_WIDE},
    [CLASS_PLANE_MISSING] = {"plane-missing", "plane", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
                             .traits = TRAIT_MARKED | TRAIT_TAKES_BANDWIDTH},
    [CLASS_LINK_SLOW] = {"link-slow", "slow", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
                         .traits = TRAIT_OF_RATE | TRAIT_TAKES_BANDWIDTH | TRAIT_COUNTS_ROUTES},
    [CLASS_MODULE_FAULT] = {"module-fault", "module", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_MODULES,
                            .traits = TRAIT_MARKED | TRAIT_PHYSICAL | TRAIT_OF_SIGNAL},
    [CLASS_LIGHT_LOW] = {"light-low", "light", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_LIGHT,
                         .traits = TRAIT_MARKED | TRAIT_PHYSICAL | TRAIT_OF_SIGNAL},
    [CLASS_LIGHT_HIGH] = {"light-high", "light", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_MUCH_LIGHT,
                          .traits = TRAIT_MARKED | TRAIT_OF_SIGNAL},
    [CLASS_BER_HIGH] = {"ber-high", "BER", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_SIGNAL,
                        .traits =
                            TRAIT_COUNTS_ERRORS | TRAIT_MARKED | TRAIT_PHYSICAL | TRAIT_OF_SIGNAL},
    [CLASS_LINK_WORSENING] = {"link-worsening", "trend", SEVERITY_WARNING, SHAPE_PORTS,
                              CAUSE_WORSENING, .traits = 0},
    [CLASS_PORT_DISABLED] = {"port-disabled", "disabled", SEVERITY_WARNING, SHAPE_PORTS,
                             CAUSE_DISABLED, .traits = TRAIT_NOT_NEWS | TRAIT_PHYSICAL},
    [CLASS_SWITCH_ABSENT] = {"switch-absent", "no leaf", SEVERITY_WARNING, SHAPE_PORTS,
                             CAUSE_SWITCH_ABSENT, .traits = TRAIT_TAKES_BANDWIDTH},
    [CLASS_TIER_MISMATCH] = {"tier-mismatch", "tier", SEVERITY_WARNING, SHAPE_LINK, CAUSE_TIERS,
                             .traits = TRAIT_MISPLACED},
    [CLASS_LINK_CROSSED] = {"link-crossed", "crossed", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CROSSED,
                            .traits = TRAIT_MISPLACED},
    [CLASS_UPLINKS_FEWER] = {"uplinks-fewer", "no cable", SEVERITY_WARNING, SHAPE_PORTS,
                             CAUSE_FEW_UPLINKS,
                             .traits = TRAIT_TAKES_BANDWIDTH | TRAIT_NAMES_CABLE},
    [CLASS_ADAPTERS_FEWER] = {"adapters-fewer", "no cable", SEVERITY_WARNING, SHAPE_PORTS,
                              CAUSE_FEW_ADAPTERS,
                              .traits = TRAIT_TAKES_BANDWIDTH | TRAIT_HOST_LACKS_PORT |
                                        TRAIT_NAMES_CABLE},
    [CLASS_RAIL_MISMATCH] = {"rail-mismatch", "rail", SEVERITY_WARNING, SHAPE_LINK, CAUSE_RAILS,
                             .traits = TRAIT_MISPLACED},
    [CLASS_FIRMWARE_MIXED] = {"firmware-mixed", "firmware", SEVERITY_INFO, SHAPE_NODE,
                              CAUSE_FIRMWARE, .traits = 0},
    [CLASS_ROUTE_BROKEN] = {"route-broken", "route", SEVERITY_CRITICAL, SHAPE_PORTS, CAUSE_ROUTES,
                            .traits = TRAIT_UNDATED | TRAIT_OF_ROUTES},
    [CLASS_CREDIT_LOOP] = {"credit-loop", "loop", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_CREDIT_LOOP,
                           .traits = TRAIT_UNDATED | TRAIT_OF_ROUTES | TRAIT_FABRIC_WIDE},
    [CLASS_LINK_IDLE] = {"link-idle", "idle", SEVERITY_WARNING, SHAPE_LINK, CAUSE_IDLE_LINKS,
                         .traits = TRAIT_UNDATED | TRAIT_OF_ROUTES | TRAIT_COUNTS_ROUTES},
    [CLASS_TOOL_WARNING] = {"ibdiagnet-warning", "ibdiagnet", SEVERITY_INFO, SHAPE_PORTS,
                            CAUSE_TOOL, .traits = TRAIT_MARKED},
    [CLASS_TRANSPORT_TIMEOUT] = {"transport-timeout", "retries", SEVERITY_INFO, SHAPE_PORTS,
                                 CAUSE_TIMEOUTS, .traits = 0},
    [CLASS_ERROR_LOGGED] = {"error-logged", "logged", SEVERITY_WARNING, SHAPE_PORTS,
                            CAUSE_OWN_PORTS, .traits = 0},
    [CLASS_MESSAGE_UNEXPLAINED] = {"message-unexplained", "logged", SEVERITY_UNKNOWN, SHAPE_PORTS,
                                   CAUSE_OWN_PORTS, .traits = 0},
    [CLASS_LINK_MISSING] = {"link-missing", "missing", SEVERITY_CRITICAL, SHAPE_PORTS,
                            CAUSE_PLAN_MISSING,
                            .traits = TRAIT_ABSENCE | TRAIT_PROVEN | TRAIT_OF_PLAN |
                                      TRAIT_TAKES_BANDWIDTH},
    [CLASS_LINK_MISWIRED] = {"link-miswired", "miswired", SEVERITY_WARNING, SHAPE_PORTS,
                             CAUSE_PLAN_MISWIRED, .traits = TRAIT_MISPLACED | TRAIT_OF_PLAN},
    [CLASS_LINK_UNPLANNED] = {"link-unplanned", "unplanned", SEVERITY_WARNING, SHAPE_LINK,
                              CAUSE_UNPLANNED, .traits = TRAIT_MISPLACED},
    [CLASS_LINK_UNCONFIRMED] = {"link-unconfirmed", "unsure", SEVERITY_UNKNOWN, SHAPE_PORTS,
                                CAUSE_PLAN_UNCONFIRMED, .traits = TRAIT_OF_PLAN},
    [CLASS_SUBNET_UNOBSERVED] = {"subnet-unobserved", "unseen", SEVERITY_UNKNOWN, SHAPE_PORTS,
                                 CAUSE_SUBNET_UNOBSERVED, .traits = 0},
};

static const char *const severities[] = {"info", "unknown", "warning", "critical"};

const struct class_info *class_info(enum finding_class class)
{
    return &classes[class];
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
