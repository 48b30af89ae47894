/* Larger shapes of fabric. All switches have 64 ports, and are named by their description alone. */
#ifndef IBTRIAGE_TESTS_SUPPORT_MODEL_SHAPES_H
#define IBTRIAGE_TESTS_SUPPORT_MODEL_SHAPES_H

#include "tests/support/model.h"

/* Links the lowest free ports of two nodes; of `a` from port `from` on. */
void model_join(struct model *model, uint32_t a, unsigned from, uint32_t b);

struct pod_shape {
    unsigned pods, rails, hosts; /* the last two for each pod */
    unsigned spines;             /* with two uplinks from each leaf, from port 33 */
    unsigned cores;              /* with any, each pod has spines of its own */
};

/* "podP-leafR" carries "gpuN mlx5_(R-1)" of each host of its pod. Above are "spineN" and "coreN".
 * The scan starts at "ufm01", on the last port of "spine1". */
void model_rail_pods(struct model *model, struct pod_shape shape);
/* Adds one more pod under the first spines. */
void model_add_pod(struct model *model, struct pod_shape shape, unsigned pod);
/* "swN", each with `hosts` hosts, in a mesh; or, where it wraps, in a torus. */
void model_grid(struct model *model, unsigned width, unsigned height, unsigned hosts, bool wraps);

#endif
