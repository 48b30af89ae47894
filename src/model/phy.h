/* What a port's physical layer and its module report, lane by lane. */
#ifndef IBTRIAGE_MODEL_PHY_H
#define IBTRIAGE_MODEL_PHY_H

#include <math.h>

#include "src/base/arena.h"
#include "src/base/span.h"

enum { PHY_LANES = 8, FEC_BINS = 16, PHY_DARK = -30 /* dBm; no light is -40 */ };

/* Each has a row in phy.c. Those with one value go first. */
enum phy_measure {
    PHY_RAW_BER,       /* before error correction */
    PHY_EFFECTIVE_BER, /* after it */
    PHY_SYMBOL_BER,    /* after retransmission too */
    PHY_MINUTES,       /* since the counters were cleared */
    PHY_TEMPERATURE,
    PHY_TEMPERATURE_LIMIT,
    PHY_RX_LIMIT, /* under which the module raises an alarm */
    PHY_TX_LIMIT,
    PHY_RX_HIGH_LIMIT,
    PHY_TX_HIGH_LIMIT,
    PHY_WAVELENGTH,
    PHY_STATUS, /* these four are opcodes; see phy_codes.h */
    PHY_DOWN_REASON,
    PHY_PEER_DOWN_REASON,
    PHY_DOWN_BLAME,
    PHY_RX_POWER, /* in dBm; from here on, one for each lane */
    PHY_TX_POWER,
    PHY_LANE_ERRORS,
    PHY_COUNTERS, /* the port's standard ones, each in the place of a lane */
    PHY_TX_FAULT, /* these two are 0 or 1 */
    PHY_TX_LOSS,  /* of the electrical signal, or of the lock on it */
    PHY_FEC_HISTOGRAM,
    PHY_MEASURE_COUNT,
    PHY_BER_COUNT = PHY_SYMBOL_BER + 1,
};

enum medium { MEDIUM_UNKNOWN, MEDIUM_COPPER, MEDIUM_ACTIVE_CABLE, MEDIUM_MODULE, MEDIUM_UNPLUGGED };
enum fec { FEC_UNKNOWN, FEC_NONE, FEC_REED_SOLOMON, FEC_LOW_LATENCY };

enum { PHY_VALUE_COUNT = PHY_RX_POWER + (PHY_FEC_HISTOGRAM - PHY_RX_POWER) * PHY_LANES + FEC_BINS };

struct phy {
    const char *serial, *part;                /* of the module; either may be NULL */
    const char *label;                        /* of the port, as mlxlink's -p takes it; or NULL */
    float values[PHY_VALUE_COUNT];            /* NAN for what was not read; see phy_values */
    uint32_t line_offsets[PHY_MEASURE_COUNT]; /* from the line of its reading */
    uint8_t physical, speed, width;           /* 0 where they are not known */
    uint8_t medium, fec;
    bool has_retransmission; /* PLR */
    bool is_ethernet;
    bool is_of_query;      /* someone asked for this one port */
    bool has_module_lanes; /* light and flags are of the whole module, and not just the port's */
    bool is_of_first_port; /* and where it lists four lanes, they are of the cage's first port */
};

/* Which value counts where sources differ. */
enum phy_worst { WORST_IS_LARGEST, WORST_IS_SMALLEST };

struct phy_measure_info {
    const char *name; /* stored in packs */
    const char *words;
    enum phy_worst worst;
    bool is_of_module;
};

const struct phy_measure_info *phy_measure_info(enum phy_measure measure);

static inline unsigned phy_value_count(enum phy_measure measure)
{
    if (measure < PHY_RX_POWER)
        return 1;
    return measure == PHY_FEC_HISTOGRAM ? FEC_BINS : PHY_LANES;
}

static inline unsigned phy_first_value(enum phy_measure measure)
{
    return measure < PHY_RX_POWER ? measure : PHY_RX_POWER + (measure - PHY_RX_POWER) * PHY_LANES;
}

static inline const float *phy_values(const struct phy *phy, enum phy_measure measure)
{
    return &phy->values[phy_first_value(measure)];
}

static inline float phy_value(const struct phy *phy, enum phy_measure measure)
{
    return *phy_values(phy, measure);
}

/* One of which nothing is known. */
struct phy phy_unread(void);
/* Whether any lane has a value. */
bool phy_has(const struct phy *phy, enum phy_measure measure);
bool phy_has_any_measure(const struct phy *phy);
void phy_forget(struct phy *phy, enum phy_measure measure);
/* The lanes whose flag is set, as bits. */
unsigned phy_flagged_lanes(const struct phy *phy, enum phy_measure flag);

/* What the firmware's status opcodes and link-down reasons mean. */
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
