#include "src/analysis/causes.h"

static const struct cause_info causes[CAUSE_COUNT] = {
    [CAUSE_CUT_OFF] = {"scanner-cut-off", CAUSE_SPARES_CABLES | CAUSE_HIDES_FABRIC},
    [CAUSE_SPLIT] = {"split", CAUSE_DATED_BY_SWITCH},
    [CAUSE_SWITCH_OFF] = {"switch-off", .traits = CAUSE_SPARES_CABLES | CAUSE_DATED_BY_SWITCH},
    [CAUSE_CHIP_ABSENT] = {"chip-absent",
                           .traits = CAUSE_SPARES_CABLES | CAUSE_IS_UNIFORM | CAUSE_IS_OF_CHIP},
    [CAUSE_SWITCH_STAYED_DOWN] = {"switch-stayed-down", .traits = CAUSE_SPARES_CABLES |
                                                                  CAUSE_IS_UNIFORM |
                                                                  CAUSE_HAS_STAYED_DOWN},
    [CAUSE_SUBNET_MANAGER] = {"subnet-manager", .traits = CAUSE_SPARES_CABLES | CAUSE_IS_UNIFORM |
                                                          CAUSE_DATED_BY_MANAGER},
    [CAUSE_ROUTES] = {"routes", .traits = CAUSE_SPARES_CABLES},
    [CAUSE_CREDIT_LOOP] = {"credit-loop", .traits = CAUSE_SPARES_CABLES},
    [CAUSE_IDLE_LINKS] = {"idle-links", .traits = CAUSE_SPARES_CABLES},
    [CAUSE_HOST_OFF] = {"host-off", .traits = CAUSE_SPARES_CABLES},
    [CAUSE_EXCHANGED] = {"exchanged", .traits = CAUSE_HOLDS_LINK_FAULTS},
    [CAUSE_INTERNAL] = {"internal", .traits = CAUSE_SPARES_CABLES | CAUSE_HOLDS_LINK_FAULTS},
    [CAUSE_CABLES] = {"cables", .traits = CAUSE_MAY_BE_SHARED | CAUSE_IS_PER_NODE |
                                          CAUSE_IS_PHYSICAL | CAUSE_HOLDS_LINK_FAULTS},
    [CAUSE_SUSPECT] = {"suspect", .traits = CAUSE_IS_PHYSICAL},
    [CAUSE_OWN_PORTS] = {"own-ports", .traits = CAUSE_NAMES_HOSTS | CAUSE_IS_PHYSICAL},
    [CAUSE_UNCONFIGURED] = {"unconfigured",
                            .traits = CAUSE_NAMES_HOSTS | CAUSE_SPARES_CABLES | CAUSE_IS_UNIFORM},
    [CAUSE_VIRTUAL_FUNCTIONS] = {"virtual-functions", .traits = CAUSE_NAMES_HOSTS |
                                                                CAUSE_SPARES_CABLES |
                                                                CAUSE_IS_UNIFORM},
    [CAUSE_UNANSWERED] = {"unanswered", .traits = CAUSE_NAMES_HOSTS | CAUSE_IS_UNIFORM},
    [CAUSE_TIMEOUTS] = {"timeouts", .traits = CAUSE_NAMES_HOSTS},
    [CAUSE_IDLE_PORTS] = {"idle-ports", .traits = CAUSE_NAMES_HOSTS},
    [CAUSE_LINKS_STAYED_DOWN] = {"links-stayed-down", .traits = CAUSE_HAS_STAYED_DOWN},
    [CAUSE_RECABLED] = {.name = "recabled"},
    [CAUSE_PLAN_MISSING] = {.name = "plan-missing"},
    [CAUSE_PLAN_MISWIRED] = {.name = "plan-miswired"},
    [CAUSE_UNPLANNED] = {.name = "unplanned"},
    [CAUSE_PLAN_UNCONFIRMED] = {.name = "plan-unconfirmed"},
    [CAUSE_DUPLICATES] = {.name = "duplicates"},
    [CAUSE_HARDWARE] = {"hardware",
                        .traits = CAUSE_IS_PER_NODE | CAUSE_MAY_BE_OF_CABLE | CAUSE_PERSISTS},
    [CAUSE_MODULES] = {"modules", .traits = CAUSE_MAY_BE_OF_CABLE | CAUSE_IS_PHYSICAL},
    [CAUSE_LIGHT] = {"light", .traits = CAUSE_MAY_BE_OF_CABLE | CAUSE_IS_PHYSICAL},
    [CAUSE_SIGNAL] = {"bit-errors", .traits = CAUSE_MAY_BE_OF_CABLE | CAUSE_IS_PHYSICAL},
    [CAUSE_DROPS] = {"drops",
                     .traits = CAUSE_MAY_BE_OF_CABLE | CAUSE_SPARES_CABLES | CAUSE_IS_PER_NODE},
    [CAUSE_OTHER_ALARM] = {"other-alarm", .traits = CAUSE_MAY_BE_OF_CABLE},
    [CAUSE_DISABLED] = {"disabled", .traits = CAUSE_MAY_NAME_PART},
    [CAUSE_SWITCH_ABSENT] = {.name = "switch-absent"},
    [CAUSE_TIERS] = {.name = "tiers"},
    [CAUSE_CROSSED] = {.name = "crossed"},
    [CAUSE_FEW_UPLINKS] = {"few-uplinks", .traits = CAUSE_GUESSES_CABLE},
    [CAUSE_FEW_ADAPTERS] = {"few-adapters", .traits = CAUSE_GUESSES_CABLE},
    [CAUSE_RAILS] = {.name = "rails"},
    [CAUSE_TOOL] = {.name = "ibdiagnet"},
    [CAUSE_AGGREGATION] = {.name = "aggregation"},
    [CAUSE_SUBNET_UNOBSERVED] = {"subnet-unobserved", .traits = CAUSE_NAMES_SUBNET},
    [CAUSE_SUBNETS_JOINED] = {"subnets-joined", .traits = CAUSE_NAMES_SUBNET},
    [CAUSE_SILENT] = {.name = "silent-peer"},
    [CAUSE_GAP] = {"gap", CAUSE_IS_UNIFORM},
    [CAUSE_CONFLICT] = {.name = "conflict"},
    [CAUSE_OUTAGE] = {"outage",
                      .traits = CAUSE_HITS_HOSTS_BEHIND | CAUSE_IS_UNIFORM | CAUSE_DATED_BY_SWITCH},
    [CAUSE_UPGRADE] = {"upgrade", .traits = CAUSE_IS_CHURN},
    [CAUSE_REBOOTED] = {"rebooted", .traits = CAUSE_HITS_HOSTS_BEHIND | CAUSE_IS_PER_NODE |
                                              CAUSE_DATED_BY_SWITCH},
    [CAUSE_ERRORS_HIGH] = {"errors-high", .traits = CAUSE_MAY_BE_OF_CABLE},
    [CAUSE_BOUNCED] = {"bounced", .traits = CAUSE_MAY_BE_OF_CABLE},
    [CAUSE_RESTARTED] = {.name = "restarted"},
    [CAUSE_MANAGER_MOVED] = {.name = "manager-moved"},
    [CAUSE_INVENTORY] = {.name = "inventory"},
    [CAUSE_FIRMWARE] = {.name = "firmware"},
    [CAUSE_REPAIRED] = {.name = "repaired"},
    [CAUSE_ADDED] = {.name = "added"},
    [CAUSE_IMPROVED] = {.name = "improved"},
    [CAUSE_RENAMED] = {.name = "renamed"},
    [CAUSE_LID_CHURN] = {"lid-churn", .traits = CAUSE_IS_CHURN},
};

const struct cause_info *cause_info(enum cause cause)
{
    return &causes[cause];
}
