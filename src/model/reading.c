#include "src/model/reading.h"

static const struct counter_info counters[COUNTER_COUNT] = {
    [COUNTER_SYMBOL_ERRORS] = {"SymbolErrorCounter", "symbol_error_counter", UINT16_MAX},
    [COUNTER_ERROR_RECOVERIES] = {"LinkErrorRecoveryCounter", "link_error_recovery_counter",
                                  UINT8_MAX},
    [COUNTER_RECEIVE_ERRORS] = {"PortRcvErrors", "port_rcv_errors", UINT16_MAX},
    [COUNTER_INTEGRITY_ERRORS] = {"LocalLinkIntegrityErrors", "local_link_integrity_errors", 15},
    [COUNTER_LINK_DOWNED] = {"LinkDownedCounter", "link_down_counter", UINT8_MAX},
    [COUNTER_DISCARDS] = {"PortXmitDiscards", "port_xmit_discard", UINT16_MAX},
    [COUNTER_TRANSMIT_WAIT] = {"PortXmitWait", "port_xmit_wait", UINT32_MAX},
};

const struct counter_info *counter_info(enum reading_kind counter)
{
    return &counters[counter];
}

enum reading_kind counter_from_name(struct span name)
{
    name = span_trim(name);
    name.end -= span_ends_with(name, "Ext") ? strlen("Ext") : 0;
    name.end -= span_ends_with(name, "_extended") ? strlen("_extended") : 0;
    for (enum reading_kind counter = 0; counter < COUNTER_COUNT; counter++) {
        if (span_equals_nocase(name, counters[counter].name) ||
            span_equals(name, counters[counter].ibdiagnet_name))
            return counter;
    }
    if (span_equals(name, "link_downed_counter") || span_equals(name, "LinkDowned"))
        return COUNTER_LINK_DOWNED;
    if (span_equals(name, "SymbolErrors"))
        return COUNTER_SYMBOL_ERRORS;
    return span_equals(name, "port_xmit_discards") ? COUNTER_DISCARDS : COUNTER_COUNT;
}
