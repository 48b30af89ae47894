/* What the firmware's status opcodes and link-down reasons mean. */
#ifndef IBTRIAGE_MODEL_PHY_CODES_H
#define IBTRIAGE_MODEL_PHY_CODES_H

#include "src/base/span.h"
#include "src/model/phy.h"

enum code_kind {
    CODE_SAYS_LITTLE,
    CODE_TURNED_OFF,
    CODE_UNPLUGGED,
    CODE_MODULE,
    CODE_MODULE_HEAT,
    CODE_MODULE_POWER,
    CODE_CABLE_UNSUITABLE,
    CODE_SETTINGS_DIFFER,
    CODE_INTERNAL,
    CODE_BAD_SIGNAL,
    CODE_PEER,
};

struct phy_code {
    enum code_kind kind;
    const char *meaning; /* NULL for an opcode that is not known, or not read */
};

enum { DOWN_BLAME_LOCAL = 1, DOWN_BLAME_REMOTE };

/* `measure` is the status, or one of the link-down reasons. */
struct phy_code phy_code_of(const struct phy *phy, enum phy_measure measure);
/* The opcode of a link-down reason or a down_blame that is given by name; NAN for any other. */
float phy_code_from_name(struct span name);

static inline bool code_is_of_module(enum code_kind kind)
{
    return kind == CODE_MODULE || kind == CODE_MODULE_HEAT || kind == CODE_MODULE_POWER;
}

#endif
