#include "tests/support/model_shapes.h"

enum { PORTS = 64, FIRST_UPLINK = 33 };

static unsigned free_port(const struct model *model, uint32_t node, unsigned port)
{
    while (model->nodes.items[node].ports[port].peer_node != NONE)
        port++;
    return port;
}

void model_join(struct model *model, uint32_t a, unsigned from, uint32_t b)
{
    model_link(model, a, free_port(model, a, from), b, free_port(model, b, 1));
}

void model_add_pod(struct model *model, struct pod_shape shape, unsigned pod)
{
    uint32_t spines = model_find(model, "spine1") + (shape.cores ? (pod - 1) * shape.spines : 0);
    for (unsigned rail = 0; rail < shape.rails; rail++) {
        uint32_t leaf = model_add(model, KIND_SWITCH, PORTS, "pod%u-leaf%u", pod, rail + 1);
        for (unsigned i = 0; i < 2 * shape.spines; i++)
            model_join(model, leaf, FIRST_UPLINK, spines + i / 2);
        for (unsigned host = 1; host <= shape.hosts; host++)
            model_join(model, leaf, 1,
                       model_add(model, KIND_ADAPTER, 1, "gpu%u mlx5_%u", pod * 100 + host, rail));
    }
}

void model_rail_pods(struct model *model, struct pod_shape shape)
{
    uint32_t scanner = model_add(model, KIND_ADAPTER, 1, "ufm01 mlx5_0");
    unsigned spines = shape.spines * (shape.cores ? shape.pods : 1);
    for (unsigned spine = 1; spine <= spines; spine++)
        model_add(model, KIND_SWITCH, PORTS, "spine%u", spine);
    model_link(model, scanner, 1, scanner + 1, PORTS);
    for (unsigned i = 1; i <= shape.cores; i++) {
        uint32_t core = model_add(model, KIND_SWITCH, PORTS, "core%u", i);
        for (unsigned spine = 1; spine <= spines; spine++)
            model_join(model, scanner + spine, FIRST_UPLINK, core);
    }
    for (unsigned pod = 1; pod <= shape.pods; pod++)
        model_add_pod(model, shape, pod);
}

void model_grid(struct model *model, unsigned width, unsigned height, unsigned hosts, bool wraps)
{
    uint32_t first = model->nodes.count;
    for (unsigned i = 0; i < width * height; i++)
        model_add(model, KIND_SWITCH, PORTS, "sw%u", i + 1);
    for (unsigned i = 0, column = 0; i < width * height; i++) {
        if (column + 1 < width || wraps)
            model_join(model, first + i, 1, first + (column + 1 < width ? i + 1 : i - column));
        if (i + width < width * height || (wraps && height > 1))
            model_join(model, first + i, 1,
                       first + (i + width < width * height ? i + width : column));
        for (unsigned host = 1; host <= hosts; host++)
            model_join(model, first + i, FIRST_UPLINK,
                       model_add(model, KIND_ADAPTER, 1, "host%u mlx5_0", i * hosts + host));
        column = column + 1 < width ? column + 1 : 0;
    }
}
