/* UFM's event types. An operator can change a type's severity, so only its number says what it is.
 */
#include "src/model/event.h"

enum { COOLING_FIRST = 1400, COOLING_LAST = 1420 };

/* In the order of their numbers. man/ibtriage-findings.7 says what becomes of each. */
static const struct ufm_type types[] = {
    {64, EVENT_SYMPTOM, MEANS_SUPPORT, "GID Address In Service", "GID Address In Service"},
    {65, EVENT_SYMPTOM, MEANS_SUPPORT, "GID Address Out of Service", "GID Address Out of Service"},
    {66, EVENT_OTHER, MEANS_NOTHING, "New MCast Group Created", NULL},
    {67, EVENT_OTHER, MEANS_NOTHING, "MCast Group Deleted", NULL},
    {110, EVENT_SYMPTOM, MEANS_ERRORS, "Symbol Error", "Symbol-Error counter"},
    {111, EVENT_SYMPTOM, MEANS_ERRORS, "Link Error Recovery", "Link-Error-Recovery counter"},
    {112, EVENT_SYMPTOM, MEANS_LINK_DOWNED, "Link Downed", "Link-Downed counter"},
    {113, EVENT_SYMPTOM, MEANS_ERRORS, "Port Receive Errors", "PortRcvErrors counter"},
    {114, EVENT_SYMPTOM, MEANS_NOTHING, "Port Receive Remote Physical Errors", NULL},
    {115, EVENT_OTHER, MEANS_NOTHING, "Port Receive Switch Relay Errors", NULL},
    {116, EVENT_SYMPTOM, MEANS_DROPS, "Port Xmit Discards", "PortXmitDiscards counter"},
    {117, EVENT_OTHER, MEANS_NOTHING, "Port Xmit Constraint Errors", NULL},
    {118, EVENT_OTHER, MEANS_NOTHING, "Port Receive Constraint Errors", NULL},
    {119, EVENT_SYMPTOM, MEANS_ERRORS, "Local Link Integrity Errors", NULL},
    {120, EVENT_SYMPTOM, MEANS_DROPS, "Excessive Buffer Overrun Errors", NULL},
    {121, EVENT_OTHER, MEANS_NOTHING, "VL15 Dropped", NULL},
    {122, EVENT_OTHER, MEANS_NOTHING, "Congested Bandwidth (%) Threshold Reached", NULL},
    {123, EVENT_OTHER, MEANS_NOTHING, "Port Bandwidth (%) Threshold Reached", NULL},
    {130, EVENT_SYMPTOM, MEANS_SLOW, "Non-optimal link width", " width mode"},
    {141, EVENT_SYMPTOM, MEANS_DROPS, "Flow Control Update Watchdog Timer Expired", NULL},
    {144, EVENT_OTHER, MEANS_NOTHING, "Capability Mask Modified", NULL},
    {145, EVENT_OTHER, MEANS_NOTHING, "System Image GUID changed", NULL},
    {328, EVENT_LINK_UP, MEANS_SUPPORT, "Link is Up", "Link is up:"},
    {329, EVENT_LINK_DOWN, MEANS_SUPPORT, "Link is Down", "Link went down:"},
    {331, EVENT_SYMPTOM, MEANS_SUPPORT, "Node is Down", "node is Down"},
    {332, EVENT_SYMPTOM, MEANS_SUPPORT, "Node is Up", "node is Up"},
    {336, EVENT_PORT_DISABLED, MEANS_SUPPORT, "Port Action Succeeded", "action disable succeeded"},
    {337, EVENT_SYMPTOM, MEANS_NOTICE, "Port Action Failed", NULL},
    {338, EVENT_SYMPTOM, MEANS_SUPPORT, "Device Action Succeeded", NULL},
    {339, EVENT_OUT_OF_BAND, MEANS_SUPPORT, "Device Action Failed", NULL},
    {344, EVENT_SYMPTOM, MEANS_CHIP_FAILED, "Partial Switch ASIC Failure", NULL},
    {352, EVENT_UFM_UP, MEANS_SUPPORT, "Network Added", "Network management is added"},
    {382, EVENT_SYMPTOM, MEANS_PART_FAILED, "Module status NOT PRESENT", NULL},
    {384, EVENT_SYMPTOM, MEANS_PART_REMOVED, "Switch Module Powered Off", NULL},
    {385, EVENT_SYMPTOM, MEANS_UPGRADE, "Switch FW Upgrade Started", NULL},
    {386, EVENT_SYMPTOM, MEANS_UPGRADE, "Switch SW Upgrade Started", NULL},
    {387, EVENT_SYMPTOM, MEANS_UPGRADE, "Switch Upgrade Finished", "Switch upgrade for"},
    {391, EVENT_SYMPTOM, MEANS_PART_REMOVED, "Switch Module Removed", "was removed from switch"},
    {392, EVENT_SYMPTOM, MEANS_TEMPERATURE, "Module Temperature Threshold Reached",
     "Module Temperature threshold"},
    {393, EVENT_SYMPTOM, MEANS_PART_IS_BACK, "Switch Module Added", "was added to switch"},
    {394, EVENT_SYMPTOM, MEANS_PART_FAILED, "Module status FAULT", " status is fatal"},
    {395, EVENT_SYMPTOM, MEANS_SUPPORT, "Device Action Started", NULL},
    {399, EVENT_SYMPTOM, MEANS_CHIP_FAILED, "Switch Chip Removed", NULL},
    {403, EVENT_OTHER, MEANS_NOTHING, "Device Pending Reboot", NULL},
    {510, EVENT_SM_FAILOVER, MEANS_SUPPORT, "SM Failover", "SM Failover"},
    {511, EVENT_OTHER, MEANS_NOTHING, "SM State Change", NULL},
    {512, EVENT_SM_UP, MEANS_SUPPORT, "SM UP", "SM is UP"},
    {513, EVENT_OTHER, MEANS_NOTHING, "SM System Log Message", NULL},
    {514, EVENT_OTHER, MEANS_NOTHING, "SM LID Change", NULL},
    {518, EVENT_OTHER, MEANS_NOTICE, "UFM-related process is down", NULL},
    {520, EVENT_OTHER, MEANS_NOTHING, "Restart of UFM-related process succeeded", NULL},
    {521, EVENT_UFM_DOWN, MEANS_SUPPORT, "UFM is being stopped", "Stopping UFM server"},
    {522, EVENT_UFM_DOWN, MEANS_SUPPORT, "UFM is being restarted", "Restarting UFM server"},
    {523, EVENT_UFM_DOWN, MEANS_SUPPORT, "UFM failover is being attempted",
     "Attempting UFM failover"},
    {528, EVENT_FABRIC_INTERFACE_DOWN, MEANS_SUPPORT, "Fabric interface is down",
     "Fabric interface "},
    {530, EVENT_SM_DOWN, MEANS_SUPPORT, "SM is down", "SM is down"},
    {545, EVENT_SM_DOWN, MEANS_SUPPORT, "SM is not responding", "SM is not responding"},
    {546, EVENT_OUT_OF_BAND, MEANS_SUPPORT, "Management interface is down",
     "Management interface "},
    {547, EVENT_UFM_DOWN, MEANS_SUPPORT, "UFM stopped polling SM for updates", NULL},
    {551, EVENT_OTHER, MEANS_NOTHING, "General External Event Notification", NULL},
    {552, EVENT_OTHER, MEANS_NOTHING, "General External Event Notice", NULL},
    {553, EVENT_OTHER, MEANS_NOTICE, "General External Event Alert", NULL},
    {554, EVENT_SYMPTOM, MEANS_FAULT, "General External Event Error", NULL},
    {602, EVENT_UFM_UP, MEANS_SUPPORT, "UFM Server Failover", "took ownership"},
    {603, EVENT_SUPPRESSION, MEANS_SUPPORT, "Events Suppression", "events will be suppressed"},
    {701, EVENT_SYMPTOM, MEANS_SLOW, "Non-optimal Link Speed", " speed mode"},
    {702, EVENT_PORT_DISABLED, MEANS_UNHEALTHY_PORT, "Unhealthy IB Port", "as unhealthy"},
    {750, EVENT_SYMPTOM, MEANS_ERRORS, "High data retransmission count on port", NULL},
    {901, EVENT_UFM_UP, MEANS_SUPPORT, "Fabric Configuration Started",
     "Fabric Configuration started"},
    {902, EVENT_OTHER, MEANS_NOTHING, "Fabric Configuration Completed", NULL},
    {907, EVENT_SWITCH_DOWN, MEANS_SWITCH_DOWN, "Switch is Down", "Switch is Down"},
    {908, EVENT_SWITCH_UP, MEANS_SUPPORT, "Switch is Up", "Switch is Up"},
    {909, EVENT_SWITCH_DOWN, MEANS_SWITCH_DOWN, "Director Switch is Down", NULL},
    {910, EVENT_SWITCH_UP, MEANS_SUPPORT, "Director Switch is Up", NULL},
    {911, EVENT_SYMPTOM, MEANS_TEMPERATURE, "Module Temperature Low Threshold Reached", NULL},
    {912, EVENT_SYMPTOM, MEANS_TEMPERATURE, "Module Temperature High Threshold Reached", NULL},
    {913, EVENT_SYMPTOM, MEANS_POWER, "Module High Voltage", NULL},
    {914, EVENT_SYMPTOM, MEANS_POWER, "Module High Current", NULL},
    {915, EVENT_SYMPTOM, MEANS_BIT_ERRORS, "Critical BER reported", "Effective BER Error"},
    {916, EVENT_SYMPTOM, MEANS_SOME_BIT_ERRORS, "High BER reported", "Effective BER Warning"},
    {917, EVENT_SYMPTOM, MEANS_BIT_ERRORS, "Critical Symbol BER reported", "Symbol BER Error"},
    {918, EVENT_SYMPTOM, MEANS_BIT_ERRORS, "High Symbol BER reported", "Symbol BER Warning"},
    {919, EVENT_SYMPTOM, MEANS_TEMPERATURE, "Cable Temperature High", NULL},
    {920, EVENT_SYMPTOM, MEANS_TEMPERATURE, "Cable Temperature Low", NULL},
    {1306, EVENT_SYMPTOM, MEANS_FAULT, "Unallowed SM was detected in the fabric", NULL},
    {1310, EVENT_SYMPTOM, MEANS_DUPLICATE_GUID, "Duplicated node GUID was detected", NULL},
    {1311, EVENT_SYMPTOM, MEANS_DUPLICATE_GUID, "Duplicated port GUID was detected", NULL},
    {1312, EVENT_SWITCH_REBOOTED, MEANS_SUPPORT, "Switch was Rebooted", "Switch was rebooted"},
    {1321, EVENT_SYMPTOM, MEANS_FLAPPING, "Link flap", "Link flap of link"},
    {1400, EVENT_SYMPTOM, MEANS_TEMPERATURE, "High Ambient Temperature", NULL},
    {1500, EVENT_OTHER, MEANS_NOTHING, "New Cable Detected", "New cable S/N"},
    {1502, EVENT_SYMPTOM, MEANS_NOTICE, "Cable detected in a new location", NULL},
    {1503, EVENT_SYMPTOM, MEANS_NOTICE, "Duplicate Cable Detected", NULL},
};

static int compare_number(const void *number, const void *type)
{
    return COMPARE(*(const unsigned *)number, ((const struct ufm_type *)type)->number);
}

const struct ufm_type *ufm_type_by_number(unsigned number)
{
    /* All of these are about the cooling system. */
    number = number > COOLING_FIRST && number <= COOLING_LAST ? COOLING_FIRST : number;
    return bsearch(&number, types, COUNT_OF(types), sizeof *types, compare_number);
}

const struct ufm_type *ufm_type_by_words(struct span name, struct span description)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (span_equals_nocase(name, types[i].name))
            return &types[i];
    }
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i].phrase && span_find(description, types[i].phrase))
            return &types[i];
    }
    return NULL;
}

enum event_meaning event_meaning(const struct event *event)
{
    if (event->meaning)
        return event->meaning;
    const struct ufm_type *type = event->type ? ufm_type_by_number(event->type) : NULL;
    if (type)
        return type->meaning;
    return event->severity == EVENT_CRITICAL ? MEANS_UNKNOWN : MEANS_NOTHING;
}
