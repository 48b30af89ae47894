#include "parsers/ufm/ufm_types.h"

/* In the order of their numbers. */
static const struct ufm_type types[] = {
    {64, EVENT_SYMPTOM, "GID Address In Service", "GID Address In Service"},
    {65, EVENT_SYMPTOM, "GID Address Out of Service", "GID Address Out of Service"},
    {66, EVENT_OTHER, "New MCast Group Created", NULL},
    {67, EVENT_OTHER, "MCast Group Deleted", NULL},
    {110, EVENT_SYMPTOM, "Symbol Error", "Symbol-Error counter"},
    {111, EVENT_SYMPTOM, "Link Error Recovery", "Link-Error-Recovery counter"},
    {112, EVENT_SYMPTOM, "Link Downed", "Link-Downed counter"},
    {113, EVENT_SYMPTOM, "Port Receive Errors", "PortRcvErrors counter"},
    {114, EVENT_SYMPTOM, "Port Receive Remote Physical Errors", NULL},
    {116, EVENT_OTHER, "Port Xmit Discards", NULL},
    {119, EVENT_SYMPTOM, "Local Link Integrity Errors", NULL},
    {120, EVENT_SYMPTOM, "Excessive Buffer Overrun Errors", NULL},
    {130, EVENT_SYMPTOM, "Non-optimal link width", " width mode"},
    {141, EVENT_SYMPTOM, "Flow Control Update Watchdog Timer Expired", NULL},
    {144, EVENT_OTHER, "Capability Mask Modified", NULL},
    {328, EVENT_LINK_UP, "Link is Up", "Link is up:"},
    {329, EVENT_LINK_DOWN, "Link is Down", "Link went down:"},
    {331, EVENT_SYMPTOM, "Node is Down", "node is Down"},
    {332, EVENT_SYMPTOM, "Node is Up", "node is Up"},
    {336, EVENT_PORT_DISABLED, "Port Action Succeeded", "action disable succeeded"},
    {338, EVENT_SYMPTOM, "Device Action Succeeded", NULL},
    {339, EVENT_OUT_OF_BAND, "Device Action Failed", NULL},
    {352, EVENT_UFM_UP, "Network Added", "Network management is added"},
    {385, EVENT_SYMPTOM, "Switch FW Upgrade Started", NULL},
    {386, EVENT_SYMPTOM, "Switch SW Upgrade Started", NULL},
    {394, EVENT_SYMPTOM, "Module status FAULT", NULL},
    {395, EVENT_SYMPTOM, "Device Action Started", NULL},
    {510, EVENT_SM_FAILOVER, "SM Failover", "SM Failover"},
    {511, EVENT_OTHER, "SM State Change", NULL},
    {512, EVENT_SM_UP, "SM UP", "SM is UP"},
    {521, EVENT_UFM_DOWN, "UFM is being stopped", "Stopping UFM server"},
    {522, EVENT_UFM_DOWN, "UFM is being restarted", "Restarting UFM server"},
    {523, EVENT_UFM_DOWN, "UFM failover is being attempted", "Attempting UFM failover"},
    {528, EVENT_FABRIC_INTERFACE_DOWN, "Fabric interface is down", "Fabric interface "},
    {530, EVENT_SM_DOWN, "SM is down", "SM is down"},
    {545, EVENT_SM_DOWN, "SM is not responding", "SM is not responding"},
    {546, EVENT_OUT_OF_BAND, "Management interface is down", "Management interface "},
    {547, EVENT_UFM_DOWN, "UFM stopped polling SM for updates", NULL},
    {602, EVENT_UFM_UP, "UFM Server Failover", "took ownership"},
    {603, EVENT_SUPPRESSION, "Events Suppression", "events will be suppressed"},
    {701, EVENT_SYMPTOM, "Non-optimal Link Speed", " speed mode"},
    {702, EVENT_PORT_DISABLED, "Unhealthy IB Port", "as unhealthy"},
    {750, EVENT_SYMPTOM, "High data retransmission count on port", NULL},
    {901, EVENT_UFM_UP, "Fabric Configuration Started", "Fabric Configuration started"},
    {907, EVENT_SWITCH_DOWN, "Switch is Down", "Switch is Down"},
    {908, EVENT_SWITCH_UP, "Switch is Up", "Switch is Up"},
    {909, EVENT_SWITCH_DOWN, "Director Switch is Down", NULL},
    {910, EVENT_SWITCH_UP, "Director Switch is Up", NULL},
    {915, EVENT_SYMPTOM, "Critical BER reported", "Effective BER Error"},
    {916, EVENT_SYMPTOM, "High BER reported", "Effective BER Warning"},
    {917, EVENT_SYMPTOM, "Critical Symbol BER reported", "Symbol BER Error"},
    {918, EVENT_SYMPTOM, "High Symbol BER reported", "Symbol BER Warning"},
    {919, EVENT_SYMPTOM, "Cable Temperature High", NULL},
    {1310, EVENT_SYMPTOM, "Duplicated node GUID was detected", NULL},
    {1312, EVENT_SWITCH_REBOOTED, "Switch was Rebooted", "Switch was rebooted"},
    {1321, EVENT_SYMPTOM, "Link flap", "Link flap of link"},
    {1500, EVENT_OTHER, "New Cable Detected", "New cable S/N"},
    {1502, EVENT_SYMPTOM, "Cable detected in a new location", NULL},
};

static int compare_number(const void *number, const void *type)
{
    return COMPARE(*(const unsigned *)number, ((const struct ufm_type *)type)->number);
}

const struct ufm_type *ufm_type_by_number(unsigned number)
{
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
