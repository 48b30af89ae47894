#include "src/fabric/port_end.h"

#include "src/fabric/readings.h"

static uint64_t number_of(const struct fabric *fabric, uint32_t port, enum reading_kind kind,
                          struct origin *origin)
{
    const struct placed_reading *reading = reading_of_port(fabric, port, kind);
    if (reading && origin)
        *origin = reading->origin;
    return reading ? reading->value.number : 0;
}

static uint16_t lid_of(const struct fabric *fabric, uint32_t port, enum reading_kind kind)
{
    const struct placed_reading *reading = reading_of_port(fabric, port, kind);
    return reading ? lid_from_number(reading->value.number) : LID_UNKNOWN;
}

/* Those of ConnectX-3 to ConnectX-6, and the one that later adapters share. */
static bool is_virtual_function(uint16_t device_id)
{
    return device_id == 4100 || (device_id >= 4114 && device_id <= 4126 && device_id % 2 == 0);
}

static void read_rates(struct port_end *end, const struct fabric *fabric, uint32_t port)
{
    end->rate_origin = end->origin;
    end->rate.speed = (uint8_t)number_of(fabric, port, READING_OWN_SPEED, NULL);
    end->rate.width = (uint8_t)MIN(number_of(fabric, port, READING_OWN_WIDTH, &end->rate_origin),
                                   (uint64_t)LANES_MAX);
    end->megabits = (uint32_t)number_of(fabric, port, READING_OWN_MEGABITS, &end->rate_origin);
    end->megabits = end->megabits ? end->megabits : rate_megabits(end->rate);
    end->effective_megabits = (uint32_t)number_of(fabric, port, READING_EFFECTIVE_MEGABITS, NULL);
    end->could_be.speed = (uint8_t)number_of(fabric, port, READING_COULD_BE_SPEED, NULL);
    end->could_be.width =
        (uint8_t)MIN(number_of(fabric, port, READING_COULD_BE_WIDTH, NULL), (uint64_t)LANES_MAX);
}

/* mlxlink and telemetry know the physical state and the rate, but nothing of the subnet. */
static void fill_from_phy(struct port_end *end, const struct fabric *fabric, uint32_t port)
{
    struct port_phy found;
    if (!fabric->has_phy || !port_phy_read(fabric, port, &found))
        return;
    const struct phy *phy = &found.phy;
    end->has_module = phy->is_of_query && phy->medium != MEDIUM_UNPLUGGED &&
                      (phy->medium || phy_has(phy, PHY_RX_POWER));
    if (!end->link_layer && (phy->is_ethernet || phy->speed))
        end->link_layer = phy->is_ethernet ? LINK_LAYER_ETHERNET : LINK_LAYER_INFINIBAND;
    if (port_end_has_state(end) || !phy->physical)
        return;
    end->physical = phy->physical;
    end->origin = end->rate_origin = found.origin;
    end->rate = found.is_down ? (struct rate){0} : (struct rate){phy->width, phy->speed};
    end->megabits = rate_megabits(end->rate);
}

struct port_end port_end_of_readings(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    const struct placed_reading *peer = reading_of_port(fabric, port, READING_PEER_NAME);
    struct port_end end = {.origin = fabric_port(fabric, port)->origin,
                           .peer_name = peer ? peer->value.text : NULL,
                           .lid = lid_of(fabric, port, READING_OWN_LID),
                           .manager_lid = lid_of(fabric, port, READING_MANAGER_LID),
                           .has_zero_guid = reading_of_port(fabric, port, READING_ZERO_GUID)};
    end.physical = (uint8_t)number_of(fabric, port, READING_OWN_STATE, &end.origin);
    end.logical = (uint8_t)number_of(fabric, port, READING_OWN_LOGICAL, &end.origin);
    end.link_layer = (uint8_t)number_of(fabric, port, READING_LINK_LAYER, NULL);
    /* An Ethernet port has 0 for its LID, and never waits for a subnet manager. */
    if (!end.link_layer &&
        (number_of(fabric, port, READING_OWN_LID, NULL) || lid_is_valid(end.manager_lid) ||
         logical_is_waiting(end.logical) || node_is_switch(node)))
        end.link_layer = LINK_LAYER_INFINIBAND;
    /* A physical port that has a link is at least in Initialize. */
    end.is_virtual =
        is_virtual_function(node->device_id) ||
        (end.logical == LOGICAL_DOWN && end.physical == PHYSICAL_LINK_UP && !node_is_switch(node));
    if (!port_end_is_down(&end))
        read_rates(&end, fabric, port);
    fill_from_phy(&end, fabric, port);
    return end;
}

struct port_end port_end_of(const struct fabric *fabric, uint32_t port)
{
    if (fabric_owner(fabric, port)->is_pasted)
        return port_end_of_readings(fabric, port);
    const struct port *row = fabric_port(fabric, port);
    const struct peer_hint *hint = fabric_peer_hint(fabric, port);
    const struct node *peer = fabric_neighbour(fabric, port);
    struct port_end end = {.origin = row->origin,
                           .rate_origin = row->origin,
                           .peer_name = hint ? hint->name : NULL,
                           .megabits = rate_megabits(row->rate),
                           .rate = row->rate,
                           .could_be = row->supported_rate,
                           .logical = row->logical,
                           .physical = row->physical,
                           .link_layer = LINK_LAYER_INFINIBAND};
    if (peer) {
        end.peer_name = peer->name;
        end.physical = PHYSICAL_LINK_UP;
    }
    return end;
}
