#include "src/model/choice_names.h"

#include "src/model/observations.h"
#include "src/model/phy.h"

const char *const names_of_time_bases[] = {[TIME_NONE] = "none",
                                           [TIME_FROM_FILE] = "file",
                                           [TIME_WITHOUT_ZONE] = "without-zone",
                                           [TIME_WITH_ZONE] = "with-zone",
                                           [TIME_FROM_OPTION] = "option",
                                           NULL};
const char *const names_of_node_kinds[] = {
    [KIND_UNKNOWN] = "unknown", [KIND_ADAPTER] = "adapter",         [KIND_SWITCH] = "switch",
    [KIND_ROUTER] = "router",   [KIND_AGGREGATION] = "aggregation", NULL};
/* InfiniBand and UFM fix the order of these four. */
const char *const names_of_speeds[] = {"unknown", "SDR", "DDR", "QDR", "QDR-or-FDR10", "FDR10",
                                       "FDR",     "EDR", "HDR", "NDR", "XDR",          NULL};
const char *const names_of_logical_states[] = {"unknown", "Down",   "Initialize",
                                               "Armed",   "Active", NULL};
const char *const names_of_physical_states[] = {"unknown",       "Sleep",    "Polling",
                                                "Disabled",      "Training", "LinkUp",
                                                "ErrorRecovery", "PhyTest",  NULL};
const char *const names_of_event_severities[] = {"info", "warning", "minor", "critical", NULL};
_Static_assert(COUNT_OF(names_of_speeds) == SPEED_XDR + 2, "each speed has its name");

const char *const names_of_presences[] = {[PORT_UNSEEN] = "unseen",
                                          [PORT_LINKED] = "linked",
                                          [PORT_DOWN] = "down",
                                          [PORT_NO_PEER] = "no-peer",
                                          [PORT_SILENT] = "silent-peer",
                                          [PORT_PEER_UNKNOWN] = "unknown-peer",
                                          NULL};
const char *const names_of_event_kinds[] = {[EVENT_OTHER] = "other",
                                            [EVENT_LINK_DOWN] = "link-down",
                                            [EVENT_LINK_UP] = "link-up",
                                            [EVENT_PORT_GONE] = "port-gone",
                                            [EVENT_PORT_FOUND] = "port-found",
                                            [EVENT_SWITCH_DOWN] = "switch-down",
                                            [EVENT_SWITCH_UP] = "switch-up",
                                            [EVENT_SWITCH_REBOOTED] = "switch-rebooted",
                                            [EVENT_SYMPTOM] = "symptom",
                                            [EVENT_PORT_DISABLED] = "port-disabled",
                                            [EVENT_SM_DOWN] = "sm-down",
                                            [EVENT_SM_UP] = "sm-up",
                                            [EVENT_SM_FAILOVER] = "sm-failover",
                                            [EVENT_UFM_DOWN] = "ufm-down",
                                            [EVENT_UFM_UP] = "ufm-up",
                                            [EVENT_SUPPRESSION] = "suppression",
                                            [EVENT_FABRIC_INTERFACE_DOWN] = "fabric-interface-down",
                                            [EVENT_OUT_OF_BAND] = "out-of-band",
                                            NULL};
const char *const names_of_event_meanings[] = {[MEANS_AS_ITS_TYPE] = "as-its-type",
                                               [MEANS_NOTHING] = "nothing",
                                               [MEANS_SUPPORT] = "support",
                                               [MEANS_SWITCH_DOWN] = "switch-down",
                                               [MEANS_UPGRADE] = "upgrade",
                                               [MEANS_RETRAINED] = "retrained",
                                               [MEANS_MASTER_AT_WORK] = "master-at-work",
                                               [MEANS_ROLE_UNKNOWN] = "role-unknown",
                                               [MEANS_LINK_CHANGED] = "link-changed",
                                               [MEANS_BIT_ERRORS] = "bit-errors",
                                               [MEANS_SOME_BIT_ERRORS] = "some-bit-errors",
                                               [MEANS_ERRORS] = "errors",
                                               [MEANS_DROPS] = "drops",
                                               [MEANS_LINK_DOWNED] = "link-downed",
                                               [MEANS_FLAPPING] = "flapping",
                                               [MEANS_SLOW] = "slow",
                                               [MEANS_DUPLICATE_GUID] = "duplicate-guid",
                                               [MEANS_PART_FAILED] = "part-failed",
                                               [MEANS_PART_REMOVED] = "part-removed",
                                               [MEANS_PART_IS_BACK] = "part-is-back",
                                               [MEANS_TEMPERATURE] = "temperature",
                                               [MEANS_POWER] = "power",
                                               [MEANS_CHIP_FAILED] = "chip-failed",
                                               [MEANS_UNHEALTHY_PORT] = "unhealthy-port",
                                               [MEANS_FAULT] = "fault",
                                               [MEANS_NOTICE] = "notice",
                                               [MEANS_UNKNOWN] = "unknown",
                                               NULL};
const char *const names_of_media[] = {
    [MEDIUM_UNKNOWN] = "unknown",           [MEDIUM_COPPER] = "copper",
    [MEDIUM_ACTIVE_CABLE] = "active-cable", [MEDIUM_MODULE] = "module",
    [MEDIUM_UNPLUGGED] = "unplugged",       NULL};
const char *const names_of_fec_modes[] = {[FEC_UNKNOWN] = "unknown",
                                          [FEC_NONE] = "none",
                                          [FEC_REED_SOLOMON] = "reed-solomon",
                                          [FEC_LOW_LATENCY] = "low-latency",
                                          NULL};
const char *const names_of_log_clocks[] = {[LOG_UNDATED] = "undated",
                                           [LOG_SINCE_BOOT] = "since-boot",
                                           [LOG_WITHOUT_YEAR] = "without-year",
                                           [LOG_WITHOUT_ZONE] = "without-zone",
                                           [LOG_UTC] = "utc",
                                           NULL};
const char *const names_of_part_kinds[] = {
    [PART_NONE] = "none",   [PART_POWER_SUPPLY] = "power-supply",
    [PART_FAN] = "fan",     [PART_MANAGEMENT] = "management",
    [PART_OTHER] = "other", NULL};
