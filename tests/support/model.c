#include "tests/support/model.h"

#include <stdio.h>

#include "src/base/index_map.h"

uint32_t random_below(uint64_t *seed, uint32_t bound)
{
    *seed += 0x9e3779b97f4a7c15U;
    return (uint32_t)(hash_mix(*seed, 1) % MAX(bound, 1U));
}

uint32_t model_add(struct model *model, enum node_kind kind, unsigned port_count,
                   const char *format, ...)
{
    struct model_node *node = ARRAY_PUSH(model->nodes);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(node->name, sizeof node->name, format, arguments);
    va_end(arguments);
    /* Unique, and in another order than that of creation. */
    node->guid =
        UINT64_C(0x0002c90300000000) + (uint64_t)(model->nodes.count * 40503U % 0x100000) * 0x100;
    node->guid += (uint64_t)model->series << 32;
    node->system_guid = node->guid;
    node->device_id = kind == KIND_SWITCH ? 0xd2f2 : 0x1021;
    node->kind = kind;
    node->lid = (uint16_t)(model->lids_dealt + 1);
    model->lids_dealt = (uint16_t)(model->lids_dealt + (kind == KIND_SWITCH ? 1 : port_count));
    node->port_count = port_count;
    node->ports = allocate(port_count + 1, sizeof *node->ports);
    for (unsigned port = 0; port <= port_count; port++)
        node->ports[port] = (struct model_port){
            .peer_node = NONE, .logical = LOGICAL_DOWN, .physical = PHYSICAL_POLLING};
    return model->nodes.count - 1;
}

static struct model_port *port_at(const struct model *model, uint32_t node, unsigned port)
{
    if (node >= model->nodes.count || port > model->nodes.items[node].port_count)
        abort();
    return &model->nodes.items[node].ports[port];
}

void model_link(struct model *model, uint32_t a, unsigned a_port, uint32_t b, unsigned b_port)
{
    model_unlink(model, a, a_port);
    model_unlink(model, b, b_port);
    *port_at(model, a, a_port) =
        (struct model_port){b, (uint8_t)b_port, {4, SPEED_HDR}, LOGICAL_ACTIVE, PHYSICAL_LINK_UP};
    *port_at(model, b, b_port) =
        (struct model_port){a, (uint8_t)a_port, {4, SPEED_HDR}, LOGICAL_ACTIVE, PHYSICAL_LINK_UP};
}

void model_unlink(struct model *model, uint32_t node, unsigned port)
{
    struct model_port *near = port_at(model, node, port);
    struct model_port down = {
        .peer_node = NONE, .logical = LOGICAL_DOWN, .physical = PHYSICAL_POLLING};
    if (near->peer_node != NONE)
        *port_at(model, near->peer_node, near->peer_port) = down;
    *near = down;
}

void model_power_off(struct model *model, uint32_t node)
{
    for (unsigned port = 1; port <= model->nodes.items[node].port_count; port++)
        model_unlink(model, node, port);
}

void model_set_rate(struct model *model, uint32_t node, unsigned port, struct rate rate)
{
    struct model_port *near = port_at(model, node, port);
    near->rate = port_at(model, near->peer_node, near->peer_port)->rate = rate;
}

void model_set_logical(struct model *model, uint32_t node, unsigned port, enum logical_state state)
{
    struct model_port *near = port_at(model, node, port);
    near->logical = port_at(model, near->peer_node, near->peer_port)->logical = (uint8_t)state;
}

void model_shuffle_lids(struct model *model, uint64_t *seed)
{
    for (uint32_t i = model->nodes.count; i > 1; i--) {
        struct model_node *a = &model->nodes.items[i - 1];
        struct model_node *b = &model->nodes.items[random_below(seed, i)];
        uint16_t lid = a->lid;
        if ((a->kind == KIND_SWITCH || a->port_count == 1) &&
            (b->kind == KIND_SWITCH || b->port_count == 1)) {
            a->lid = b->lid;
            b->lid = lid;
        }
    }
}

void model_fat_tree(struct model *model, unsigned spines, unsigned leaves, unsigned hosts_per_leaf,
                    unsigned parallel)
{
    uint32_t scanner = model_add(model, KIND_ADAPTER, 1, "ufm01 mlx5_0");
    for (unsigned spine = 1; spine <= spines; spine++)
        model_add(model, KIND_SWITCH, 65, "MF0;spine%u:MQM9700/U1", spine);
    model_link(model, scanner, 1, scanner + 1, 64);
    for (unsigned leaf = 0; leaf < leaves; leaf++) {
        uint32_t node = model_add(model, KIND_SWITCH, 65, "MF0;leaf%u:MQM9700/U1", leaf + 1);
        for (unsigned i = 0; i < spines * parallel; i++)
            model_link(model, node, 33 + i, scanner + 1 + i / parallel,
                       1 + leaf * parallel + i % parallel);
        for (unsigned port = 1; port <= hosts_per_leaf; port++)
            model_link(
                model, node, port,
                model_add(model, KIND_ADAPTER, 1, "host%u mlx5_0", leaf * hosts_per_leaf + port),
                1);
    }
}

static const struct rate plane_rate = {1, SPEED_XDR};

static void link_plane(struct model *model, uint32_t a, unsigned a_port, uint32_t b,
                       unsigned b_port)
{
    model_link(model, a, a_port, b, b_port);
    model_set_rate(model, a, a_port, plane_rate);
}

uint32_t model_add_xdr_switch(struct model *model, const char *name)
{
    uint32_t box = model->nodes.count;
    for (unsigned plane = 1; plane <= MODEL_PLANES; plane++) {
        uint32_t chip =
            model_add(model, KIND_SWITCH, MODEL_XDR_ROUTER, "MF0;%s:Q3400_RA/U%u", name, plane);
        model->nodes.items[chip].device_id = 0xd2f4;
    }
    for (unsigned i = 0; i < MODEL_PLANES; i++) {
        uint32_t router = model_add(model, KIND_ROUTER, 1, "MF0;%s:Q3400_RA/U%u/RT", name, i + 1);
        link_plane(model, box + i, MODEL_XDR_ROUTER, router, 1);
        link_plane(model, box + i, MODEL_XDR_INNER, box + (i + 1) % MODEL_PLANES,
                   MODEL_XDR_INNER + 1);
    }
    for (uint32_t node = box; node < model->nodes.count; node++)
        model->nodes.items[node].system_guid = model->nodes.items[box].guid + 0x80;
    return box;
}

uint32_t model_add_xdr_adapter(struct model *model, const char *name)
{
    uint32_t adapter = model_add(model, KIND_ADAPTER, MODEL_PLANES, "%s", name);
    model->nodes.items[adapter].device_id = 0x1023;
    model->nodes.items[adapter].has_planes = true;
    return adapter;
}

void model_plug_xdr(struct model *model, uint32_t box, unsigned port, uint32_t far,
                    unsigned far_port)
{
    bool is_adapter = model->nodes.items[far].has_planes;
    for (unsigned i = 0; i < MODEL_PLANES; i++)
        link_plane(model, box + i, port, is_adapter ? far : far + i, is_adapter ? i + 1 : far_port);
}

void model_unplug_xdr(struct model *model, uint32_t box, unsigned port)
{
    for (unsigned i = 0; i < MODEL_PLANES; i++)
        model_unlink(model, box + i, port);
}

void model_xdr_tree(struct model *model, unsigned spines, unsigned leaves, unsigned hosts_per_leaf)
{
    char name[32];
    for (unsigned host = 1; host <= leaves * hosts_per_leaf; host++) {
        snprintf(name, sizeof name, "host%u mlx5_0", host);
        model_add_xdr_adapter(model, name);
    }
    for (unsigned spine = 1; spine <= spines; spine++) {
        snprintf(name, sizeof name, "spine%u", spine);
        model_add_xdr_switch(model, name);
    }
    for (unsigned leaf = 0; leaf < leaves; leaf++) {
        snprintf(name, sizeof name, "leaf%u", leaf + 1);
        uint32_t box = model_add_xdr_switch(model, name);
        for (unsigned i = 0; i < hosts_per_leaf; i++)
            model_plug_xdr(model, box, i + 1, leaf * hosts_per_leaf + i, 0);
        for (unsigned i = 0; i < 2 * spines; i++) {
            snprintf(name, sizeof name, "spine%u", i / 2 + 1);
            model_plug_xdr(model, box, MODEL_XDR_UPLINK + i, model_find(model, name),
                           2 * leaf + i % 2 + 1);
        }
    }
}

uint32_t model_find(const struct model *model, const char *name)
{
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        struct span rest = span_of(model->nodes.items[i].name);
        span_take(&rest, "MF0;");
        if (span_take(&rest, name) && !is_digit(span_peek(rest)))
            return i;
    }
    abort();
}

uint64_t model_port_guid(const struct model *model, uint32_t node, unsigned port)
{
    const struct model_node *owner = &model->nodes.items[node];
    return owner->guid + (owner->kind == KIND_SWITCH || owner->has_planes ? 0 : port);
}

void model_release(struct model *model)
{
    ARRAY_EACH (struct model_node, node, model->nodes)
        free(node->ports);
    free(model->nodes.items);
    *model = (struct model){0};
}
