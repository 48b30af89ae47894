/* InfiniBand's vocabulary. In every enumeration, zero means "no source said". */
#ifndef IBTRIAGE_BASE_INFINIBAND_H
#define IBTRIAGE_BASE_INFINIBAND_H

#include <inttypes.h>

#include "src/base/strbuf.h"

#define GUID_FORMAT "0x%016" PRIx64

/* A port that no source gives a GUID gets one in this range, which no vendor can have. */
#define STAND_IN_GUIDS UINT64_C(0xffff000000000000)

static inline bool guid_is_stand_in(uint64_t guid)
{
    return guid >= STAND_IN_GUIDS;
}

enum node_kind { KIND_UNKNOWN, KIND_ADAPTER, KIND_SWITCH, KIND_ROUTER, KIND_AGGREGATION };

/* Whether the description, which may be NULL, is that of SHARP's node inside a switch. */
bool describes_aggregation_node(const char *description);
/* The router inside an XDR chip. */
bool describes_built_in_router(const char *description);

/* These two are numbered as in PortInfo. */
enum logical_state {
    LOGICAL_UNKNOWN,
    LOGICAL_DOWN,
    LOGICAL_INITIALIZE,
    LOGICAL_ARMED,
    LOGICAL_ACTIVE
};
enum physical_state {
    PHYSICAL_UNKNOWN,
    PHYSICAL_SLEEP,
    PHYSICAL_POLLING,
    PHYSICAL_DISABLED,
    PHYSICAL_TRAINING,
    PHYSICAL_LINK_UP,
    PHYSICAL_ERROR_RECOVERY,
    PHYSICAL_TEST
};

/* From slow to fast. */
enum speed {
    SPEED_UNKNOWN,
    SPEED_SDR,
    SPEED_DDR,
    SPEED_QDR,
    SPEED_QDR_OR_FDR10, /* PortInfo alone cannot tell the two apart */
    SPEED_FDR10,
    SPEED_FDR,
    SPEED_EDR,
    SPEED_HDR,
    SPEED_NDR,
    SPEED_XDR,
};

enum { LANES_MAX = 12, PLANES_MAX = 4, QUANTUM2_PORTS = 64 };

struct rate {
    uint8_t width; /* lanes */
    uint8_t speed; /* enum speed */
};

/* A printed LID of 0 is stored as LID_UNASSIGNED, which leaves 0 for "no source said". */
enum { LID_UNKNOWN = 0, LID_LAST_UNICAST = 0xbfff, LID_UNASSIGNED = 0xffff };

/* Port 0 is a switch's own and never takes a cable, so on a cabled port 0 means "no number". */
enum { PORT_NUMBER_UNKNOWN = 0, PORT_NUMBER_MAX = 255 };

/* Up, and not yet configured by a subnet manager. */
static inline bool logical_is_waiting(enum logical_state state)
{
    return state == LOGICAL_INITIALIZE || state == LOGICAL_ARMED;
}

static inline bool lid_is_valid(uint16_t lid)
{
    return lid != LID_UNKNOWN && lid != LID_UNASSIGNED;
}

uint16_t lid_from_number(uint64_t printed);

/* From NodeInfo's NodeType. */
enum node_kind node_kind_from_type(uint64_t type);
/* GUID_FORMAT, without the time that printf takes. */
const char *guid_digits(struct arena *arena, uint64_t guid);
/* Empty for a stand-in, which only ids show. */
const char *guid_text(struct arena *arena, uint64_t guid);
const char *node_kind_name(enum node_kind kind);
/* NULL for an unknown state. */
const char *logical_state_name(enum logical_state state);
const char *physical_state_name(enum physical_state state);
/* These accept the spellings of infiniband-diags and of ibdiagnet. */
enum logical_state logical_state_from_name(struct span name);
enum physical_state physical_state_from_name(struct span name);

const char *speed_name(enum speed speed);
enum speed speed_from_name(struct span name);
/* From a rate per lane in Gb/s: "53.125" as signalled, or "50" as sold. */
enum speed speed_from_lane_rate(struct span gbps);

/* An adapter's or a switch's chip. */
struct chip_model {
    uint16_t device_id;
    const char *name;
    enum speed speed; /* its highest */
};

/* NULL for one that is not known. */
const struct chip_model *chip_model(uint16_t device_id);
/* Lanes from PortInfo's LinkWidthActive. */
uint8_t width_from_mask(unsigned mask);

static inline bool rates_equal(struct rate a, struct rate b)
{
    return a.width == b.width && a.speed == b.speed;
}

/* Each plane of an XDR cable is a link of one lane. */
static inline bool rate_is_of_plane(struct rate rate)
{
    return rate.width == 1 && rate.speed == SPEED_XDR;
}

/* Whether both could describe the same link. */
bool speeds_agree(enum speed a, enum speed b);
bool rates_agree(struct rate a, struct rate b);
/* The sign of b's bandwidth less a's, judged on the facts that both have. */
int rate_change(struct rate a, struct rate b);
/* What a link that runs at `rate` could reach with `enabled`, if that is faster; else zero. */
struct rate rate_possible(struct rate rate, struct rate enabled);
/* As sold, in Mb/s; 0 when width or speed is unknown. */
uint32_t rate_megabits(struct rate rate);
/* Whether some width and speed give it. A driver that does not know a speed prints another. */
bool megabits_are_a_rate(uint32_t megabits);
/* Reads "4x HDR", "4xHDR", "4x" or "hdr" into `rate`, and leaves what the text does not give. */
bool rate_from_text(struct span text, struct rate *rate);
/* "4x HDR" */
const char *rate_text(struct arena *arena, struct rate rate);

/* The number of "1/cage/port" on an unsplit Quantum-2, or 0 for any other label. */
uint8_t label_number_on_quantum2(struct span label);

#endif
