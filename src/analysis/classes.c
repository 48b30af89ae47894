#include "src/analysis/classes.h"

static const struct class_info classes[CLASS_COUNT] = {
    [CLASS_LINK_LOST] = {"link-lost", "lost", SEVERITY_CRITICAL, SHAPE_LINK, CAUSE_CABLES,
                         "the link is gone, and one of its ports is shown without a link",
                         .traits = TRAIT_ABSENCE | TRAIT_PROVEN | TRAIT_RECABLING | TRAIT_CHANGE |
                                   TRAIT_TAKES_BANDWIDTH | TRAIT_COUNTS_ROUTES},
    [CLASS_LINK_UNOBSERVED] = {"link-unobserved", "unseen", SEVERITY_UNKNOWN, SHAPE_LINK, CAUSE_GAP,
                               "one capture has the link, and the other cannot tell",
                               .traits = TRAIT_ABSENCE | TRAIT_CHANGE | TRAIT_UNSEEN |
                                         TRAIT_GOES_WITH_BOX},
    [CLASS_LINK_MOVED] = {"link-moved", "moved", SEVERITY_WARNING, SHAPE_LINK, CAUSE_RECABLED,
                          "a link is gone, and a new one uses one of its ports",
                          .traits = TRAIT_RECABLING | TRAIT_CHANGE | TRAIT_MISPLACED},
    [CLASS_LINK_ADDED] = {"link-added", "added", SEVERITY_INFO, SHAPE_LINK, CAUSE_ADDED,
                          "a new link", .traits = TRAIT_CHANGE | TRAIT_GOES_WITH_BOX},
    [CLASS_LINK_DEGRADED] = {"link-degraded", "degraded", SEVERITY_WARNING, SHAPE_LINK,
                             CAUSE_CABLES, "the link has fewer lanes or a lower speed than before",
                             .traits = TRAIT_CHANGE | TRAIT_OF_RATE | TRAIT_TAKES_BANDWIDTH |
                                       TRAIT_COUNTS_ROUTES},
    [CLASS_LINK_IMPROVED] = {"link-improved", "improved", SEVERITY_INFO, SHAPE_LINK, CAUSE_IMPROVED,
                             "the link is faster than before",
                             .traits = TRAIT_CHANGE | TRAIT_OF_RATE},
    [CLASS_PORT_DOWN] = {"port-down", "down", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_OWN_PORTS,
                         "a host's own port is down; info if it may never have had a link",
                         .traits = TRAIT_PHYSICAL | TRAIT_TAKES_BANDWIDTH | TRAIT_HOST_LACKS_PORT},
    [CLASS_PORT_NOT_ACTIVE] = {"port-not-active", "inactive", SEVERITY_WARNING, SHAPE_LINK,
                               CAUSE_SUBNET_MANAGER, "the link is up, but in Initialize or Armed",
                               .traits = TRAIT_CHANGE | TRAIT_SPARES_CABLE},
    [CLASS_NODE_MISSING] = {"node-missing", "missing", SEVERITY_CRITICAL, SHAPE_NODE, CAUSE_CABLES,
                            "the node is gone, and a port that led to it has no link",
                            .traits = TRAIT_ABSENCE | TRAIT_PROVEN | TRAIT_RECABLING |
                                      TRAIT_CHANGE | TRAIT_TAKES_NODES | TRAIT_TAKES_BANDWIDTH |
                                      TRAIT_FOLDS,
                            .told_by = CLASS_LINK_LOST},
    [CLASS_NODE_UNOBSERVED] = {"node-unobserved", "unseen", SEVERITY_UNKNOWN, SHAPE_NODE, CAUSE_GAP,
                               "one capture has the node, and the other cannot tell",
                               .traits = TRAIT_ABSENCE | TRAIT_RECABLING | TRAIT_CHANGE |
                                         TRAIT_UNSEEN | TRAIT_GOES_WITH_BOX | TRAIT_FOLDS,
                               .told_by = CLASS_LINK_UNOBSERVED},
    [CLASS_NODE_REPLACED] = {"node-replaced", "replaced", SEVERITY_WARNING, SHAPE_NODE,
                             CAUSE_EXCHANGED, "a new GUID is on the cables of a node that is gone",
                             .traits = TRAIT_CHANGE | TRAIT_MISPLACED},
    [CLASS_NODE_ADDED] = {"node-added", "added", SEVERITY_INFO, SHAPE_NODE, CAUSE_ADDED,
                          "a new node", .traits = TRAIT_CHANGE | TRAIT_GOES_WITH_BOX | TRAIT_FOLDS,
                          .told_by = CLASS_LINK_ADDED},
    [CLASS_NODE_RENAMED] = {"node-renamed", "renamed", SEVERITY_INFO, SHAPE_NODE, CAUSE_RENAMED,
                            "its description changed", .traits = TRAIT_OF_DESCRIPTION},
    [CLASS_LID_CHANGED] = {"lid-changed", "LID", SEVERITY_INFO, SHAPE_PORTS, CAUSE_LID_CHURN,
                           "one valid LID became another", .traits = TRAIT_CHURN},
    [CLASS_LID_UNASSIGNED] = {"lid-unassigned", "no LID", SEVERITY_WARNING, SHAPE_PORTS,
                              CAUSE_SUBNET_MANAGER, "the port has no valid LID",
                              .traits = TRAIT_CHANGE | TRAIT_MARKED},
    [CLASS_AGGREGATION_NODE_LOST] = {"aggregation-node-lost", "SHARP", SEVERITY_WARNING, SHAPE_NODE,
                                     CAUSE_AGGREGATION,
                                     "a SHARP node vanished from a switch that is still there",
                                     .traits = TRAIT_CHANGE},
    [CLASS_SOURCE_CONFLICT] = {"source-conflict", "conflict", SEVERITY_INFO, SHAPE_PORTS,
                               CAUSE_CONFLICT,
                               "sources of one run disagree; unknown if a finding depends on it",
                               .traits = TRAIT_MARKED | TRAIT_NAMES_CABLE},
    [CLASS_LINK_FLAPPED] =
        {"link-flapped", "flapped", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
         "the link went down three times or more between the captures, and came back",
         .traits = TRAIT_RECURRING},
    [CLASS_LINK_BOUNCED] = {"link-bounced", "bounced", SEVERITY_INFO, SHAPE_LINK, CAUSE_BOUNCED,
                            "the link went down once or twice between the captures, and came back",
                            .traits = TRAIT_RECURRING},
    [CLASS_REBOOT_SUSPECTED] = {"reboot-suspected", "away", SEVERITY_INFO, SHAPE_NODE,
                                CAUSE_REBOOTED,
                                "events suggest a reboot, and no uptime confirms or refutes it",
                                .traits = TRAIT_RESTART | TRAIT_FOLDS,
                                .told_by = CLASS_SWITCH_FLAPPED},
    [CLASS_SWITCH_REBOOTED] = {"switch-rebooted", "rebooted", SEVERITY_WARNING, SHAPE_NODE,
                               CAUSE_REBOOTED,
                               "its uptime fell, or is shorter than the time between the captures",
                               .traits = TRAIT_RESTART},
    [CLASS_SWITCH_FLAPPED] = {"switch-flapped", "flapped", SEVERITY_WARNING, SHAPE_NODE,
                              CAUSE_REBOOTED, "the switch went down three times or more",
                              .traits = 0},
    [CLASS_OUTAGE] = {"outage", "outage", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_OUTAGE,
                      "several switches went down together and came back, without an upgrade",
                      .traits = TRAIT_TAKES_NODES},
    [CLASS_ADAPTER_RESTARTED] = {"adapter-restarted", "restart", SEVERITY_INFO, SHAPE_NODE,
                                 CAUSE_RESTARTED, "an adapter's uptime shows that it restarted",
                                 .traits = 0},
    [CLASS_ERRORS_RISING] = {"errors-rising", "errors", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
                             "the link's physical error counters grew past their allowance",
                             .traits = TRAIT_UNDATED},
    [CLASS_DROPS_RISING] = {"drops-rising", "drops", SEVERITY_WARNING, SHAPE_LINK, CAUSE_DROPS,
                            "discards or buffer overruns grew, and the link did not go down",
                            .traits = TRAIT_UNDATED},
    [CLASS_ERRORS_HIGH] = {"errors-high", "errors", SEVERITY_INFO, SHAPE_PORTS, CAUSE_ERRORS_HIGH,
                           "physical error counters are full, or far above those of other ports",
                           .traits = TRAIT_NOT_NEWS},
    [CLASS_HARDWARE_ALARM] =
        {"hardware-alarm", "alarm", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_HARDWARE,
         "an alarm of a power supply, fan, sensor or module that nothing clears",
         .traits = TRAIT_MARKED},
    [CLASS_OTHER_ALARM] = {"other-alarm", "alarm", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_OTHER_ALARM,
                           "any other fault that an event reports; unknown for an unknown type",
                           .traits = 0},
    [CLASS_FIRMWARE_CHANGED] = {"firmware-changed", "firmware", SEVERITY_INFO, SHAPE_NODE,
                                CAUSE_INVENTORY, "the node runs another firmware version",
                                .traits = 0},
    [CLASS_MANAGER_MOVED] = {"manager-moved", "master", SEVERITY_INFO, SHAPE_PORTS,
                             CAUSE_MANAGER_MOVED, "another port is the master subnet manager",
                             .traits = TRAIT_FABRIC_WIDE},
    [CLASS_CABLE_REPLACED] = {"cable-replaced", "cable", SEVERITY_INFO, SHAPE_LINK, CAUSE_INVENTORY,
                              "the cable's serial number changed", .traits = 0},
    [CLASS_CABLE_RESEATED] = {"cable-reseated", "cable", SEVERITY_INFO, SHAPE_LINK, CAUSE_INVENTORY,
                              "the link went down, and is back with the same cable", .traits = 0},
    [CLASS_FAULT_REPAIRED] = {"fault-repaired", "repaired", SEVERITY_INFO, SHAPE_PORTS,
                              CAUSE_REPAIRED, "a fault that only the first capture has",
                              .traits = 0},
    [CLASS_GUID_DUPLICATE] = {"guid-duplicate", "GUID", SEVERITY_CRITICAL, SHAPE_PORTS,
                              CAUSE_DUPLICATES, "two nodes have one GUID", .traits = TRAIT_MARKED},
    [CLASS_LID_DUPLICATE] = {"lid-duplicate", "LID", SEVERITY_CRITICAL, SHAPE_PORTS,
                             CAUSE_DUPLICATES, "two ports answer to one LID",
                             .traits = TRAIT_MARKED},
    [CLASS_MANAGER_MISSING] = {"manager-missing", "master", SEVERITY_CRITICAL, SHAPE_NODE,
                               CAUSE_SUBNET_MANAGER, "no subnet manager is master",
                               .traits = TRAIT_MARKED | TRAIT_FABRIC_WIDE},
    [CLASS_MANAGER_DOWN] =
        {"manager-down", "master", SEVERITY_CRITICAL, SHAPE_NODE, CAUSE_SUBNET_MANAGER,
         "sminfo fails, or events show that the master stopped and none took over",
         .traits = TRAIT_MARKED | TRAIT_FABRIC_WIDE},
    [CLASS_MANAGER_DUPLICATE] = {"manager-duplicate", "master", SEVERITY_CRITICAL, SHAPE_PORTS,
                                 CAUSE_DUPLICATES, "two subnet managers are master",
                                 .traits = TRAIT_MARKED | TRAIT_FABRIC_WIDE},
    [CLASS_PLANE_MISSING] = {"plane-missing", "plane", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
                             "an XDR cable has only some of its planes",
                             .traits = TRAIT_MARKED | TRAIT_TAKES_BANDWIDTH},
    [CLASS_LINK_SLOW] = {"link-slow", "slow", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CABLES,
                         "slower than both ends could be, or than similar links",
                         .traits = TRAIT_OF_RATE | TRAIT_TAKES_BANDWIDTH | TRAIT_COUNTS_ROUTES},
    [CLASS_MODULE_FAULT] = {"module-fault", "module", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_MODULES,
                            "a module reports a fault of its own, or is too hot",
                            .traits = TRAIT_MARKED | TRAIT_PHYSICAL | TRAIT_OF_SIGNAL},
    [CLASS_LIGHT_LOW] = {"light-low", "light", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_LIGHT,
                         "a lane is under its module's limit, or far under what it should be",
                         .traits = TRAIT_MARKED | TRAIT_PHYSICAL | TRAIT_OF_SIGNAL},
    [CLASS_LIGHT_HIGH] = {"light-high", "light", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_MUCH_LIGHT,
                          "a lane is above its module's limit",
                          .traits = TRAIT_MARKED | TRAIT_OF_SIGNAL},
    [CLASS_BER_HIGH] = {"ber-high", "BER", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_SIGNAL,
                        "a bit error rate is above its limit, or has risen a hundredfold",
                        .traits = TRAIT_MARKED | TRAIT_PHYSICAL | TRAIT_OF_SIGNAL},
    [CLASS_LINK_WORSENING] = {"link-worsening", "trend", SEVERITY_WARNING, SHAPE_PORTS,
                              CAUSE_WORSENING,
                              "in a history: light, BER, errors or temperature get steadily worse",
                              .traits = 0},
    [CLASS_PORT_DISABLED] = {"port-disabled", "disabled", SEVERITY_WARNING, SHAPE_PORTS,
                             CAUSE_DISABLED, "someone turned the port off",
                             .traits = TRAIT_NOT_NEWS | TRAIT_PHYSICAL},
    [CLASS_SWITCH_ABSENT] =
        {"switch-absent", "no leaf", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_SWITCH_ABSENT,
         "a switch seems to be missing: hosts lack one rail, and spines have free ports",
         .traits = TRAIT_TAKES_BANDWIDTH},
    [CLASS_TIER_MISMATCH] = {"tier-mismatch", "tier", SEVERITY_WARNING, SHAPE_LINK, CAUSE_TIERS,
                             "a link joins two leaves or two spines of a tree",
                             .traits = TRAIT_MISPLACED},
    [CLASS_LINK_CROSSED] = {"link-crossed", "crossed", SEVERITY_WARNING, SHAPE_LINK, CAUSE_CROSSED,
                            "two cables each lead where the other should",
                            .traits = TRAIT_MISPLACED},
    [CLASS_UPLINKS_FEWER] = {"uplinks-fewer", "no cable", SEVERITY_WARNING, SHAPE_PORTS,
                             CAUSE_FEW_UPLINKS, "a switch lacks an uplink that its like have",
                             .traits = TRAIT_TAKES_BANDWIDTH | TRAIT_NAMES_CABLE},
    [CLASS_ADAPTERS_FEWER] = {"adapters-fewer", "no cable", SEVERITY_WARNING, SHAPE_PORTS,
                              CAUSE_FEW_ADAPTERS, "a host lacks a link that its like have",
                              .traits = TRAIT_TAKES_BANDWIDTH | TRAIT_HOST_LACKS_PORT |
                                        TRAIT_NAMES_CABLE},
    [CLASS_RAIL_MISMATCH] = {"rail-mismatch", "rail", SEVERITY_WARNING, SHAPE_LINK, CAUSE_RAILS,
                             "an adapter is cabled to another rail than its peers'",
                             .traits = TRAIT_MISPLACED},
    [CLASS_FIRMWARE_MIXED] = {"firmware-mixed", "firmware", SEVERITY_INFO, SHAPE_NODE,
                              CAUSE_FIRMWARE, "another firmware version than most of its model",
                              .traits = 0},
    [CLASS_ROUTE_BROKEN] = {"route-broken", "route", SEVERITY_CRITICAL, SHAPE_PORTS, CAUSE_ROUTES,
                            "the forwarding tables drop packets between hosts here",
                            .traits = TRAIT_UNDATED | TRAIT_EFFECT},
    [CLASS_CREDIT_LOOP] =
        {"credit-loop", "loop", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_CREDIT_LOOP,
         "the hosts' routes form a cycle of buffers, if they share a virtual lane",
         .traits = TRAIT_UNDATED | TRAIT_FABRIC_WIDE},
    [CLASS_LINK_IDLE] = {"link-idle", "idle", SEVERITY_WARNING, SHAPE_LINK, CAUSE_IDLE_LINKS,
                         "no route uses the link any more; info for one capture",
                         .traits = TRAIT_UNDATED | TRAIT_COUNTS_ROUTES},
    [CLASS_TOOL_WARNING] = {"ibdiagnet-warning", "ibdiagnet", SEVERITY_INFO, SHAPE_PORTS,
                            CAUSE_TOOL,
                            "one of ibdiagnet's own warnings; its errors are warnings here",
                            .traits = TRAIT_MARKED},
    [CLASS_TRANSPORT_TIMEOUT] =
        {"transport-timeout", "retries", SEVERITY_INFO, SHAPE_PORTS, CAUSE_TIMEOUTS,
         "a job's retries ran out; the cause may be on another host or link", .traits = 0},
    [CLASS_ERROR_LOGGED] =
        {"error-logged", "logged", SEVERITY_WARNING, SHAPE_PORTS, CAUSE_OWN_PORTS,
         "a log has an error whose meaning is known; info if it is not the fabric's", .traits = 0},
    [CLASS_MESSAGE_UNEXPLAINED] = {"message-unexplained", "logged", SEVERITY_UNKNOWN, SHAPE_PORTS,
                                   CAUSE_OWN_PORTS,
                                   "an InfiniBand component logged an error that no rule knows",
                                   .traits = 0},
    [CLASS_LINK_MISSING] = {"link-missing", "missing", SEVERITY_CRITICAL, SHAPE_PORTS,
                            CAUSE_PLAN_MISSING,
                            "the plan has a link at this port, but the port has none",
                            .traits = TRAIT_ABSENCE | TRAIT_PROVEN | TRAIT_OF_PLAN |
                                      TRAIT_TAKES_BANDWIDTH},
    [CLASS_LINK_MISWIRED] = {"link-miswired", "miswired", SEVERITY_WARNING, SHAPE_PORTS,
                             CAUSE_PLAN_MISWIRED, "the port leads elsewhere than the plan says",
                             .traits = TRAIT_MISPLACED | TRAIT_OF_PLAN},
    [CLASS_LINK_UNPLANNED] = {"link-unplanned", "unplanned", SEVERITY_WARNING, SHAPE_LINK,
                              CAUSE_UNPLANNED, "the plan has neither end of the link",
                              .traits = TRAIT_MISPLACED},
    [CLASS_LINK_UNCONFIRMED] =
        {"link-unconfirmed", "unsure", SEVERITY_UNKNOWN, SHAPE_PORTS, CAUSE_PLAN_UNCONFIRMED,
         "the capture cannot tell whether the port leads where the plan says",
         .traits = TRAIT_OF_PLAN},
    [CLASS_SUBNET_UNOBSERVED] = {"subnet-unobserved", "unseen", SEVERITY_UNKNOWN, SHAPE_PORTS,
                                 CAUSE_SUBNET_UNOBSERVED,
                                 "BEFORE has a subnet of which AFTER has no scan", .traits = 0},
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
