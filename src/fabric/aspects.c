#include "src/fabric/aspects.h"

#include "src/fabric/port_end.h"
#include "src/fabric/readings.h"

static bool has_measure(const struct fabric *fabric, uint32_t port, enum phy_measure measure)
{
    struct port_phy end;
    return port_phy_read(fabric, port, &end) && !end.is_down && phy_has(&end.phy, measure);
}

bool fabric_shows(const struct fabric *fabric, uint32_t index, enum aspect aspect)
{
    static const struct port unseen = {.peer = NONE};
    const struct port *port = index == NONE ? &unseen : fabric_port(fabric, index);
    switch (aspect) {
    case ASPECT_LINK:
        return port->peer != NONE || port_is_blind(port);
    case ASPECT_RATE:
        return port->rate.speed && port->rate.width;
    case ASPECT_STATE:
        return port->logical == LOGICAL_ACTIVE;
    case ASPECT_LID:
        return lid_is_valid(port->lid) && !fabric_is_partial(fabric);
    case ASPECT_BER:
        return has_measure(fabric, index, PHY_SYMBOL_BER) ||
               has_measure(fabric, index, PHY_EFFECTIVE_BER);
    case ASPECT_LIGHT:
        return has_measure(fabric, index, PHY_RX_POWER);
    case ASPECT_MODULE:
        return has_measure(fabric, index, PHY_TEMPERATURE);
    case ASPECT_CABLING:
        return !fabric_is_partial(fabric);
    case ASPECT_MASTER:
        return reading_master(fabric, NULL);
    case ASPECT_TOOL_CHECKS:
        return reading_of_guid(fabric, 0, READING_ALL_MANAGERS) && !fabric_is_partial(fabric);
    default:
        return false;
    }
}
