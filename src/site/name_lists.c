/* Lists of names: gathered, sorted as people count, and written as ranges. */
#include "src/site/names.h"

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

/* A name, split around its last number. */
struct numbered {
    struct span prefix, digits, suffix;
    uint64_t number;
};

static struct numbered split_name(const char *name)
{
    struct span all = span_of(name);
    /* "gpu017 mlx5_0" counts in its first word. */
    const char *end = name + strcspn(name, " ");
    while (end > name && !is_digit(end[-1]))
        end--;
    const char *start = end;
    while (start > name && is_digit(start[-1]))
        start--;
    struct numbered parts = {{name, start}, {start, end}, {end, all.end}, 0};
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
    struct index_map known = {0};
    uint32_t kept = 0;
    POINTER_EACH (const char, name, *names) {
        if (index_map_claim(&known, hash_text(name), kept) == kept)
            names->items[kept++] = name;
    }
    names->count = kept;
    index_map_release(&known);
    ARRAY_SORT(*names, compare_names);
}

/* Whether there is a name at `index`, and it is of the same family as the one before it. */
static bool continues_family(const text_array *names, uint32_t index)
{
    if (index >= names->count)
        return false;
    struct numbered a = split_name(names->items[index - 1]);
    struct numbered b = split_name(names->items[index]);
    return compare_families(&a, &b) == 0;
}

static bool follows(struct numbered a, struct numbered b)
{
    bool same_padding = span_length(a.digits) == span_length(b.digits) ||
                        (span_peek(a.digits) != '0' && span_peek(b.digits) != '0');
    return compare_families(&a, &b) == 0 && b.number == a.number + 1 && same_padding;
}

/* Adds "gpu[021-040,044]" for the family that starts at `first`, and returns where it stopped. */
static uint32_t add_family(struct strbuf *text, const text_array *names, uint32_t first,
                           size_t width)
{
    struct numbered family = split_name(names->items[first]);
    uint32_t next = first;
    strbuf_add_span(text, family.prefix);
    /* Brackets hold at least two names. */
    while (next < first + 2 ||
           (continues_family(names, next) && (!width || text->length + 8 < width))) {
        struct numbered from = split_name(names->items[next]);
        struct numbered to = from;
        strbuf_format(text, "%c%.*s", next == first ? '[' : ',', SPAN_ARGUMENTS(from.digits));
        while (++next < names->count && follows(to, split_name(names->items[next])))
            to = split_name(names->items[next]);
        if (to.number != from.number)
            strbuf_format(text, "-%.*s", SPAN_ARGUMENTS(to.digits));
    }
    strbuf_format(text, "]%.*s", SPAN_ARGUMENTS(family.suffix));
    return next;
}

const char *names_as_ranges(struct arena *arena, const text_array *names, size_t width)
{
    struct strbuf text = {0};
    uint32_t next = 0;
    while (next < names->count &&
           (!width || !next || text.length + strlen(names->items[next]) < width)) {
        strbuf_separate(&text, ", ");
        if (continues_family(names, next + 1))
            next = add_family(&text, names, next, width);
        else
            strbuf_add(&text, names->items[next++]);
    }
    if (next < names->count)
        strbuf_format(&text, " and %u more", names->count - next);
    return strbuf_finish(&text, arena);
}
