#include "src/fabric/names.h"

#include "src/base/printable.h"

bool name_is_factory(const char *name)
{
    static const char *const marks[] = {
        "Mellanox Technologies", "NVIDIA Technologies", "Infiniband HCA", "InfiniHost", "Voltaire",
        "Nvidia Technologies"};
    static const char *const starts[] = {"ConnectX",   "BlueField",  "HCA-",   "mlx4_", "mlx5_",
                                         "localhost ", "localhost.", "(none)", "hfi1_"};
    if (!*name || strcmp(name, "localhost") == 0)
        return true;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (name[0] == starts[i][0] && span_starts_with(span_of(name), starts[i]))
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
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

static bool is_cut_from(const struct node *node, const char *name, const char *longer)
{
    return node->name_may_be_cut && strncmp(name, longer, strlen(name)) == 0 &&
           strlen(longer) <= strlen(name) + 2;
}

/* Splits "MF0;leaf03:MQM9700/U1" into the system's name and the chip's place in it. */
static bool split_switch_name(const char *name, struct span *system, struct span *chip)
{
    struct span model;
    *chip = span_of(name);
    return span_take(chip, "MF0;") && span_take_until(chip, ':', system) &&
           !span_is_empty(*system) && span_take_until(chip, '/', &model);
}

/* UFM knows a switch by the system's name alone. */
static bool is_system_of(const char *name, const char *description)
{
    struct span system;
    struct span chip;
    return split_switch_name(description, &system, &chip) && span_equals(system, name);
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
        if (x && y &&
            (strcmp(x, y) == 0 || is_cut_from(a, x, y) || is_cut_from(b, y, x) ||
             agree_in_ascii(x, y) || is_system_of(x, y) || is_system_of(y, x)))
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
    if (!split_switch_name(description, &system, &chip))
        return description;
    if (span_equals(chip, "U1"))
        return arena_text(arena, system.start, span_length(system));
    return arena_format(arena, "%.*s/%.*s", SPAN_ARGUMENTS(system), SPAN_ARGUMENTS(chip));
}

const char *node_short_name(struct arena *arena, const struct node *node)
{
    if (node->mapped_name)
        return node->mapped_name;
    return *node->name ? name_shortened(arena, node->name)
                       : arena_format(arena, GUID_FORMAT, node->guid);
}

const char *node_title(struct arena *arena, const struct node *node)
{
    if (node->mapped_name || !*node->name || !name_is_factory(node->name))
        return node_short_name(arena, node);
    return arena_format(arena, "%s " GUID_FORMAT, node_kind_name(node->kind), node->guid);
}

const char *node_description(const struct node *node)
{
    return node->mapped_name ? node->mapped_name : node->name;
}

struct span node_host(const struct node *node)
{
    const char *start = node_description(node) + node->host_start;
    return (struct span){start, start + node->host_length};
}

struct span node_device(const struct node *node)
{
    struct span system;
    struct span chip;
    if (node_is_switch(node))
        return split_switch_name(node->name, &system, &chip) ? chip : span_of("");
    const char *after = node->host_length ? node_host(node).end : "";
    const char *name = node_description(node);
    return span_trim(*after ? span_of(after + strspn(after, "-_:/. "))
                            : (struct span){name, name + node->host_start});
}

void node_find_host(struct node *node)
{
    struct span rest = span_of(node_description(node));
    if (node->kind == KIND_ADAPTER && !name_is_factory(rest.start))
        node_set_host(node, span_take_word(&rest));
}

void node_set_host(struct node *node, struct span host)
{
    node->host_start = (uint16_t)MIN(host.start - node_description(node), UINT16_MAX);
    node->host_length = (uint16_t)MIN(span_length(host), (size_t)UINT16_MAX);
    node->family = 0;
    for (; host.start < host.end; host.start++)
        node->family =
            is_digit(*host.start) ? node->family : node->family * 31 + (uint8_t)*host.start;
}

struct span node_system(const struct node *node)
{
    struct span system;
    struct span chip;
    if (!node_is_switch(node))
        return node_host(node);
    return split_switch_name(node->name, &system, &chip)
               ? system
               : span_of(name_is_factory(node->name) ? "" : node->name);
}

/* A name, split around its last number. */
struct numbered {
    struct span prefix, digits, suffix;
    uint64_t number;
};

static struct numbered split_name(const char *name)
{
    struct span all = span_of(name);
    const char *end = all.end;
    /* "gpu017 mlx5_0" counts in its first word. */
    if (strchr(name, ' '))
        end = strchr(name, ' ');
    while (end > all.start && !is_digit(end[-1]))
        end--;
    const char *start = end;
    while (start > all.start && is_digit(start[-1]))
        start--;
    struct numbered parts = {{all.start, start}, {start, end}, {end, all.end}, 0};
    if (!span_to_decimal(parts.digits, UINT64_MAX - 1, &parts.number))
        return (struct numbered){all, {all.end, all.end}, {all.end, all.end}, 0};
    return parts;
}

static int compare_spans(struct span a, struct span b)
{
    int order = memcmp(a.start, b.start, MIN(span_length(a), span_length(b)));
    return order ? order : COMPARE(span_length(a), span_length(b));
}

static int compare_families(const struct numbered *a, const struct numbered *b)
{
    int order = compare_spans(a->prefix, b->prefix);
    order = order ? order : COMPARE(!span_is_empty(a->digits), !span_is_empty(b->digits));
    return order ? order : compare_spans(a->suffix, b->suffix);
}

static int compare_names(const void *left, const void *right)
{
    struct numbered a = split_name(*(const char *const *)left);
    struct numbered b = split_name(*(const char *const *)right);
    int order = compare_families(&a, &b);
    order = order ? order : COMPARE(span_length(a.digits), span_length(b.digits));
    return order ? order : COMPARE(a.number, b.number);
}

void names_sort(text_array *names)
{
    ARRAY_SORT(*names, compare_names);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < names->count; i++) {
        if (!kept || strcmp(names->items[kept - 1], names->items[i]) != 0)
            names->items[kept++] = names->items[i];
    }
    names->count = kept;
}

static bool follows(const struct numbered *a, const struct numbered *b)
{
    bool same_padding = span_length(a->digits) == span_length(b->digits) ||
                        (span_peek(a->digits) != '0' && span_peek(b->digits) != '0');
    return compare_families(a, b) == 0 && b->number == a->number + 1 && same_padding;
}

/* Adds "021-040,044" for the family that starts at `next`, and returns where it stopped. */
static uint32_t add_numbers(struct strbuf *text, const text_array *names, uint32_t next,
                            size_t width)
{
    struct numbered family = split_name(names->items[next]);
    for (bool is_first = true;
         next < names->count && (is_first || !width || text->length + 8 < width);
         is_first = false) {
        struct numbered from = split_name(names->items[next]);
        struct numbered to = from;
        if (compare_families(&family, &from) != 0)
            break;
        for (next++; next < names->count; next++) {
            struct numbered candidate = split_name(names->items[next]);
            if (!follows(&to, &candidate))
                break;
            to = candidate;
        }
        strbuf_format(text, "%s%.*s", is_first ? "" : ",", SPAN_ARGUMENTS(from.digits));
        if (to.number != from.number)
            strbuf_format(text, "-%.*s", SPAN_ARGUMENTS(to.digits));
    }
    return next;
}

const char *names_as_ranges(struct arena *arena, const text_array *names, size_t width)
{
    struct strbuf text = {0};
    uint32_t next = 0;
    while (next < names->count &&
           (!width || !next || text.length + strlen(names->items[next]) < width)) {
        struct numbered first = split_name(names->items[next]);
        struct numbered second = split_name(names->items[MIN(next + 1, names->count - 1)]);
        strbuf_separate(&text, ", ");
        if (next + 1 == names->count || compare_families(&first, &second) != 0) {
            strbuf_add(&text, names->items[next++]);
            continue;
        }
        strbuf_format(&text, "%.*s[", SPAN_ARGUMENTS(first.prefix));
        next = add_numbers(&text, names, next, width);
        strbuf_format(&text, "]%.*s", SPAN_ARGUMENTS(first.suffix));
    }
    if (next < names->count)
        strbuf_format(&text, " and %u more", names->count - next);
    return strbuf_finish(&text, arena);
}
