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
    enum node_kind kind;
    unsigned port_count;
    struct model_port *ports; /* indexed by number */
};

struct model {
    ARRAY(struct model_node) nodes;
    uint16_t lids_dealt;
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

/* By the start of its name; aborts if there is none. */
uint32_t model_find(const struct model *model, const char *name);
uint64_t model_port_guid(const struct model *model, uint32_t node, unsigned port);
void model_release(struct model *model);

/* A number below `bound`, the same on every machine. */
uint32_t random_below(uint64_t *seed, uint32_t bound);

#endif
