/* One end of a link alone: as its host sees it, or as a row shows it whose peer has no GUID. */
#ifndef IBTRIAGE_FABRIC_PORT_END_H
#define IBTRIAGE_FABRIC_PORT_END_H

#include "src/fabric/fabric.h"
#include "src/model/phy.h"

/* Zero stands for what no source says. */
struct port_end {
    struct origin origin, rate_origin;
    const char *peer_name;
    uint32_t megabits, effective_megabits;
    struct rate rate, could_be; /* both zero while it is down, when tools print a false rate */
    uint16_t lid, manager_lid;  /* LID_UNASSIGNED for none */
    uint8_t logical, physical, link_layer;
    bool is_virtual, has_zero_guid;
    bool has_module; /* someone asked mlxlink for the port, and it is plugged */
};

/* From the readings of its host, or of a query of that one port. */
struct port_end port_end_of_readings(const struct fabric *fabric, uint32_t port);
/* From its row in a scan; of a pasted port, from its readings. */
struct port_end port_end_of(const struct fabric *fabric, uint32_t port);

static inline bool port_end_has_state(const struct port_end *end)
{
    return end->logical || end->physical;
}

static inline bool port_end_is_down(const struct port_end *end)
{
    return end->logical == LOGICAL_DOWN || (end->physical && end->physical != PHYSICAL_LINK_UP);
}

static inline bool port_end_is_up(const struct port_end *end)
{
    return port_end_has_state(end) && !port_end_is_down(end);
}

/* All that the sources of one run say of a port's physical layer, as one record. */
struct port_phy {
    struct phy phy; /* its lanes are the port's; the scan fills in speed and width */
    struct origin origin, origins[PHY_MEASURE_COUNT];
    bool is_down; /* by the readings, or else by the scan */
};

/* Fails where nothing was read, and then every measure is NAN. `port` may be NONE. */
bool port_phy_read(const struct fabric *fabric, uint32_t port, struct port_phy *found);

#endif
