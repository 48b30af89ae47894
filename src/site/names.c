#include "src/site/names.h"

bool name_is_factory(const char *name)
{
    static const char *const marks[] = {
        "Mellanox Technologies", "NVIDIA Technologies", "Infiniband HCA", "InfiniHost", "Voltaire",
        "Nvidia Technologies"};
    static const char *const starts[] = {"ConnectX",   "BlueField",  "HCA-",   "mlx4_", "mlx5_",
                                         "localhost ", "localhost.", "(none)", "hfi1_"};
    struct span text = span_of(name);
    if (!*name || span_equals(text, "localhost"))
        return true;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (name[0] == starts[i][0] && span_starts_with(text, starts[i]))
            return true;
    }
    /* Most names of hosts lack the capital that each mark begins with. */
    name = strpbrk(name, "IMNV");
    for (size_t i = 0; name && i < COUNT_OF(marks); i++) {
        if (strstr(name, marks[i]))
            return true;
    }
    return false;
}

static const char *skip_unspellable(const char *name)
{
    while (*name == ' ' || (uint8_t)*name >= 0x80)
        name++;
    return name;
}

static bool is_ascii(const char *name)
{
    while (*name && (uint8_t)*name < 0x80)
        name++;
    return !*name;
}

/* The text tools print a blank for each byte outside ASCII; a cache keeps the bytes. */
static bool agree_in_ascii(const char *a, const char *b)
{
    if (is_ascii(a) == is_ascii(b))
        return false;
    for (a = skip_unspellable(a), b = skip_unspellable(b); *a && *a == *b;) {
        a = skip_unspellable(a + 1);
        b = skip_unspellable(b + 1);
    }
    return *a == *b;
}

bool name_split_switch(const char *name, struct span *system, struct span *chip)
{
    struct span model;
    *chip = span_of(name);
    return span_take(chip, "MF0;") && span_take_until(chip, ':', system) &&
           !span_is_empty(*system) && span_take_until(chip, '/', &model);
}

bool name_split_chip(const char *name, struct span *system, struct span *chip)
{
    if (name_split_switch(name, system, chip))
        return true;
    struct span all = span_of(name);
    const char *slash = span_find_last(all, '/');
    if (!slash || slash[1] != 'U' || !is_digit(slash[2]) || slash[3] || name_is_factory(name))
        return false;
    *chip = (struct span){slash + 1, all.end};
    all.end = slash;
    *system = span_take_field(&all, ':');
    return !span_is_empty(*system);
}

static bool split_node(const struct node *node, struct span *system, struct span *chip)
{
    return (node->plane ? name_split_chip : name_split_switch)(node->name, system, chip);
}

/* Whether `name`, which `node` has, may be what its format made of `description`. A format may cut
 * it, and UFM knows a switch by the system's name alone. */
static bool may_stand_for(const struct node *node, const char *name, const char *description)
{
    struct span system;
    struct span chip;
    if (span_starts_with(span_of(description), name) &&
        strlen(description) <= strlen(name) + (node->name_may_be_cut ? 2 : 0))
        return true;
    return name_split_switch(description, &system, &chip) && span_equals(system, name);
}

bool names_agree(const struct node *a, const struct node *b)
{
    if (strcmp(a->name, b->name) == 0 || !*a->name || !*b->name)
        return true;
    const char *of_a[] = {a->name, a->alias};
    const char *of_b[] = {b->name, b->alias};
    for (size_t i = 0; i < 4; i++) {
        const char *x = of_a[i / 2];
        const char *y = of_b[i % 2];
        if (x && y && (may_stand_for(a, x, y) || may_stand_for(b, y, x) || agree_in_ascii(x, y)))
            return true;
    }
    /* A capture made with the name map hides the node's own description. */
    const char *mapped = a->mapped_name ? a->mapped_name : b->mapped_name;
    return mapped && ((strcmp(a->name, mapped) == 0 && !a->alias) ||
                      (strcmp(b->name, mapped) == 0 && !b->alias));
}

const char *name_shortened(struct arena *arena, const char *description)
{
    struct span system;
    struct span chip;
    if (!name_split_switch(description, &system, &chip))
        return description;
    if (span_equals(chip, "U1"))
        return arena_text(arena, system.start, span_length(system));
    return arena_format(arena, "%.*s/%.*s", SPAN_ARGUMENTS(system), SPAN_ARGUMENTS(chip));
}

const char *node_short_name(struct arena *arena, const struct node *node)
{
    if (node->mapped_name)
        return node->mapped_name;
    struct span system;
    struct span chip;
    if (node->plane && split_node(node, &system, &chip))
        return arena_format(arena, "%.*s/%.*s", SPAN_ARGUMENTS(system), SPAN_ARGUMENTS(chip));
    return *node->name ? name_shortened(arena, node->name) : guid_digits(arena, node->guid);
}

const char *node_title(struct arena *arena, const struct node *node)
{
    if (node->mapped_name || !*node->name || !name_is_factory(node->name) ||
        node->name == node->device)
        return node_short_name(arena, node);
    return arena_format(arena, "%s " GUID_FORMAT, node_kind_name(node->kind), node->guid);
}

const char *node_description(const struct node *node)
{
    return node->mapped_name ? node->mapped_name : node->name;
}

struct span node_host(const struct node *node)
{
    return span_of(node->host ? node->host : "");
}

struct span node_device(const struct node *node)
{
    struct span system;
    struct span chip;
    if (node_is_switch(node))
        return split_node(node, &system, &chip) ? chip : span_of("");
    return span_of(node->device ? node->device : "");
}

struct span name_host(const char *description)
{
    struct span rest = span_of(name_is_factory(description) ? "" : description);
    return span_take_word(&rest);
}

struct span node_system(const struct node *node)
{
    struct span system;
    struct span chip;
    if (!node_is_switch(node))
        return node_host(node);
    return split_node(node, &system, &chip)
               ? system
               : span_of(name_is_factory(node->name) ? "" : node->name);
}

void names_add(text_array *names, struct arena *arena, struct span name)
{
    if (!span_is_empty(name))
        *ARRAY_PUSH(*names) = arena_text(arena, name.start, span_length(name));
}

void names_add_hosts_behind(text_array *names, struct arena *arena, const struct fabric *fabric,
                            const struct node *node)
{
    NODE_EACH_PORT (fabric, node, port) {
        if (fabric_neighbour(fabric, port))
            names_add(names, arena, node_host(fabric_neighbour(fabric, port)));
    }
}
