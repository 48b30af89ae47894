/* The names that mlxlink, amBER, UFM's telemetry and ibdiagnet give to physical-layer values. */
#ifndef IBTRIAGE_PARSERS_PHY_KEYS_H
#define IBTRIAGE_PARSERS_PHY_KEYS_H

#include "parsers/section.h"
#include "src/model/phy.h"

/* What is no measure. The measures are keys too. */
enum {
    KEY_NODE_GUID = PHY_MEASURE_COUNT,
    KEY_PORT_GUID,
    KEY_PORT,
    KEY_LABEL,
    KEY_PLANE,
    KEY_NODE_NAME,
    KEY_STATE,
    KEY_LINK_STATE,
    KEY_SPEED,
    KEY_WIDTH,
    KEY_FEC,
    KEY_MEDIUM,
    KEY_SERIAL,
    KEY_PART,
    KEY_TIME,
    KEY_NONE,
};

struct phy_key {
    uint8_t kind;
    uint8_t lane; /* or bin */
    bool is_list; /* its value holds all lanes */
};

/* One port's values while they are being read. */
struct phy_draft {
    struct reading reading;
    struct phy phy;
    uint8_t plane;
};

/* Whatever its case and punctuation. */
struct phy_key phy_key_of(struct span name);
/* The same for a name that comes again with each port. */
struct phy_key phy_key_remembered(struct section *section, struct span name);

/* It begins on the line that is being read. */
struct phy_draft phy_draft_begin(const struct section *section);
/* A value that is "N/A", or makes no sense, stays unread. */
void phy_draft_set(struct phy_draft *draft, struct section *section, struct phy_key key,
                   struct span value);
/* Adds its reading to the section. */
void phy_draft_finish(struct phy_draft *draft, struct section *section);

#endif
