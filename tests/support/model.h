/* A fabric that tests build, damage, and print in any format. Node 0 is where the scan starts. */
#ifndef IBTRIAGE_TESTS_SUPPORT_MODEL_H
#define IBTRIAGE_TESTS_SUPPORT_MODEL_H

#include "src/base/infiniband.h"

struct model_port {
    uint32_t peer_node; /* NONE while unlinked */
    uint8_t peer_port;
    struct rate rate;
    uint8_t logical, physical;
};

struct model_node {
    char name[72];
    uint64_t guid; /* an adapter's port GUIDs are this plus the port number */
    uint16_t lid;  /* and its LIDs this plus the port number less one */
    uint64_t system_guid;
    uint16_t device_id;
    bool has_planes; /* an XDR adapter, whose ports share one GUID and one LID */
    enum node_kind kind;
    unsigned port_count;
    struct model_port *ports; /* indexed by number */
};

struct model {
    ARRAY(struct model_node) nodes;
    uint16_t lids_dealt;
    uint8_t series;        /* models of different series have no GUID in common */
    uint64_t record_order; /* a seed; 0 keeps the order of creation */
};

uint32_t model_add(struct model *model, enum node_kind kind, unsigned port_count,
                   const char *format, ...) PRINTF_LIKE(4, 5);
/* Links come up Active at 4x HDR. */
void model_link(struct model *model, uint32_t a, unsigned a_port, uint32_t b, unsigned b_port);
void model_unlink(struct model *model, uint32_t node, unsigned port);
void model_power_off(struct model *model, uint32_t node);
/* These change both ends of a link. */
void model_set_rate(struct model *model, uint32_t node, unsigned port, struct rate rate);
void model_set_logical(struct model *model, uint32_t node, unsigned port, enum logical_state state);
void model_shuffle_lids(struct model *model, uint64_t *seed);

/* "ufm01" on the last port of "spine1"; "leafN" with hosts from port 1 and its uplinks, `parallel`
 * to each spine, from port 33; "hostN mlx5_0", numbered across the leaves. */
void model_fat_tree(struct model *model, unsigned spines, unsigned leaves, unsigned hosts_per_leaf,
                    unsigned parallel);

enum { MODEL_PLANES = 4, MODEL_XDR_UPLINK = 73, MODEL_XDR_INNER = 147, MODEL_XDR_ROUTER = 149 };

/* A box of four chips, "NAME:Q3400_RA/U1" to "/U4", joined in a ring and each with its router.
 * Returns the first chip, which the others follow. */
uint32_t model_add_xdr_switch(struct model *model, const char *name);
uint32_t model_add_xdr_adapter(struct model *model, const char *name);
/* All planes of a cable, at 1x XDR. A switch is given by its first chip, and an adapter's port is
 * ignored. */
void model_plug_xdr(struct model *model, uint32_t box, unsigned port, uint32_t far,
                    unsigned far_port);
void model_unplug_xdr(struct model *model, uint32_t box, unsigned port);
/* "leafN" with "hostN mlx5_0" from port 1, and two uplinks to each "spineN" from MODEL_XDR_UPLINK.
 * The scan starts at host1. */
void model_xdr_tree(struct model *model, unsigned spines, unsigned leaves, unsigned hosts_per_leaf);

/* By the start of its name; aborts if there is none. */
uint32_t model_find(const struct model *model, const char *name);
uint64_t model_port_guid(const struct model *model, uint32_t node, unsigned port);
void model_release(struct model *model);

/* A number below `bound`, the same on every machine. */
uint32_t random_below(uint64_t *seed, uint32_t bound);

#endif
