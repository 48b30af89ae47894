/* All that the sources of one run say of a port's physical layer, as one record. */
#ifndef IBTRIAGE_FABRIC_PORT_PHY_H
#define IBTRIAGE_FABRIC_PORT_PHY_H

#include "src/fabric/fabric.h"
#include "src/model/phy.h"

struct port_phy {
    struct phy phy; /* its lanes are the port's; the scan fills in speed and width */
    struct origin origin, origins[PHY_MEASURE_COUNT];
    bool is_down; /* by the readings, or else by the scan */
};

/* Fails where nothing was read, and then every measure is NAN. `port` may be NONE. */
bool port_phy_read(const struct fabric *fabric, uint32_t port, struct port_phy *found);

#endif
