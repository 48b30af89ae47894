#include "src/base/hostlist.h"

#include <inttypes.h>

#include "src/base/strbuf.h"

enum { DIGITS_MAX = 18, RANGE_MAX = 16384 }; /* within what Slurm takes */
enum { NAME_LENGTH_MAX = 255 };

static bool take_ranges(struct span *list)
{
    do {
        uint64_t low;
        uint64_t high;
        if (!span_take_decimal(list, UINT64_MAX, &low) ||
            (span_take(list, "-") && (!span_take_decimal(list, UINT64_MAX, &high) || high < low)))
            return false;
    } while (span_take(list, ","));
    return span_take(list, "]");
}

bool hostlist_is_valid(const char *list)
{
    for (struct span rest = span_of(list); !span_is_empty(rest);) {
        char c = *rest.start++;
        if (c == '[' ? !take_ranges(&rest) : !is_letter(c) && !is_digit(c) && !strchr("-_., ", c))
            return false;
    }
    return list[strspn(list, ", ")] != '\0';
}

struct range {
    uint64_t low, high;
    size_t width; /* to which its numbers are padded */
};

/* Takes "001-004" or "7", and the comma after it. */
static bool take_range(struct span *ranges, uint64_t most, struct range *range)
{
    struct span last = span_take_field(ranges, ',');
    struct span first = span_take_field(&last, '-');
    range->width = span_length(first);
    return span_to_decimal(first, most, &range->low) &&
           span_to_decimal(span_is_empty(last) ? first : last, most, &range->high);
}

static bool is_in_ranges(struct span ranges, struct span digits)
{
    uint64_t number;
    size_t width = span_length(digits);
    while (!span_is_empty(ranges) && span_to_decimal(digits, UINT64_MAX, &number)) {
        struct range range;
        if (take_range(&ranges, UINT64_MAX, &range) && range.low <= number &&
            number <= range.high &&
            (width == range.width || (width > range.width && *digits.start != '0')))
            return true;
    }
    return false;
}

/* Consumes one entry of the list, and the comma or blank after it. */
static bool entry_matches(struct span *list, struct span host)
{
    bool matches = true;
    while (!span_is_empty(*list) && *list->start != ',' && *list->start != ' ') {
        char c = *list->start++;
        struct span ranges;
        struct span digits = {host.start, host.start};
        if (c == '[' && span_take_until(list, ']', &ranges)) {
            while (is_digit(span_peek(host)))
                digits.end = ++host.start;
            matches &= is_in_ranges(ranges, digits);
        } else if (span_peek(host) == c) {
            host.start++;
        } else {
            matches = false;
        }
    }
    list->start += !span_is_empty(*list);
    /* A description may carry the domain, which Slurm leaves out. */
    return matches && (span_is_empty(host) || *host.start == '.');
}

bool hostlist_contains(const char *list, struct span host)
{
    for (struct span rest = span_of(list); !span_is_empty(rest);) {
        if (entry_matches(&rest, host) && !span_is_empty(host))
            return true;
    }
    return false;
}

struct expansion {
    struct arena *arena;
    text_array *names;
    uint32_t room;
    struct strbuf name;
};

/* It calls itself for each pair of brackets, and no name is longer than NAME_LENGTH_MAX. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool expand_entry(struct expansion *expansion, struct span rest)
{
    struct span literal = rest;
    struct span ranges = {rest.end, rest.end};
    bool has_ranges = span_take_until(&rest, '[', &literal) && span_take_until(&rest, ']', &ranges);
    strbuf_add_span(&expansion->name, literal);
    size_t length = expansion->name.length;
    if (!expansion->room || length > NAME_LENGTH_MAX)
        return false;
    if (!has_ranges) {
        expansion->room--;
        *ARRAY_PUSH(*expansion->names) =
            arena_text(expansion->arena, expansion->name.bytes, length);
    }
    while (!span_is_empty(ranges)) {
        struct range range;
        if (!take_range(&ranges, INT64_MAX, &range))
            return false;
        for (uint64_t number = range.low; number <= range.high; number++) {
            strbuf_truncate(&expansion->name, length);
            strbuf_format(&expansion->name, "%0*" PRIu64, (int)range.width, number);
            if (!expand_entry(expansion, rest))
                return false;
        }
    }
    return true;
}

bool hostlist_expand(struct arena *arena, const char *list, uint32_t most, text_array *names)
{
    struct expansion expansion = {arena, names, most, {0}};
    bool fits = true;
    for (const char *at = list + strspn(list, ", "); fits && *at; at += strspn(at, ", ")) {
        const char *start = at;
        for (bool is_inside = false; *at && (is_inside || !strchr(", ", *at)); at++)
            is_inside = *at == '[' || (is_inside && *at != ']');
        strbuf_truncate(&expansion.name, 0);
        fits = expand_entry(&expansion, (struct span){start, at});
    }
    strbuf_release(&expansion.name);
    return fits;
}

void hostlist_add_needles(struct needles *needles, const char *list, uint32_t item)
{
    enum { NEEDLES_MAX = 256 };
    SCOPED(arena) arena = {0};
    AUTO_FREE text_array names = {0};
    bool is_short = hostlist_is_valid(list) && hostlist_expand(&arena, list, NEEDLES_MAX, &names);
    for (uint32_t i = 0; i < (is_short ? names.count : 1); i++) {
        struct span name = span_of(is_short ? names.items[i] : "");
        needles_add(needles, span_take_field(&name, '.'), item);
    }
}

bool hostlist_takes(const char *name)
{
    const char *at = name;
    while (is_letter(*at) || is_digit(*at) || *at == '_' || (at > name && *at && strchr("-.", *at)))
        at++;
    return at > name && !*at;
}

/* A name, split around a number. Of a name without one, all is the prefix. */
struct numbered {
    struct span prefix, digits, suffix;
    uint64_t number;
};

typedef ARRAY(struct numbered) numbered_array;

static struct numbered without_number(const char *name)
{
    const char *end = name + strlen(name);
    return (struct numbered){{name, end}, {end, end}, {end, end}, 0};
}

/* Around the digits that stand before `end`. */
static struct numbered split_before(const char *name, const char *end)
{
    struct numbered parts = {{name, end}, {end, end}, span_of(end), 0};
    while (parts.digits.start > name && is_digit(parts.digits.start[-1]))
        parts.prefix.end = --parts.digits.start;
    return span_to_decimal(parts.digits, UINT64_MAX - 1, &parts.number) ? parts
                                                                        : without_number(name);
}

static struct numbered split_host(const char *name)
{
    struct numbered parts = split_before(name, name + strlen(name));
    bool suits_slurm = !span_is_empty(parts.prefix) && span_length(parts.digits) <= DIGITS_MAX;
    return suits_slurm ? parts : without_number(name);
}

/* "gpu017 mlx5_0" counts by the last number of its first word. The caller frees the items. */
static numbered_array split_names(const text_array *names)
{
    numbered_array split = {0};
    POINTER_EACH (const char, name, *names) {
        const char *end = name + strcspn(name, " ");
        while (end > name && !is_digit(end[-1]))
            end--;
        *ARRAY_PUSH(split) = split_before(name, end);
    }
    return split;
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
    const struct numbered *a = left;
    const struct numbered *b = right;
    int order = compare_families(a, b);
    order = order ? order : COMPARE(span_length(a->digits), span_length(b->digits));
    return order ? order : COMPARE(a->number, b->number);
}

static void sort_uniquely(numbered_array *names)
{
    uint32_t kept = 0;
    ARRAY_SORT(*names, compare_names);
    ARRAY_EACH (const struct numbered, name, *names) {
        if (!kept || compare_names(name, &names->items[kept - 1]) != 0)
            names->items[kept++] = *name;
    }
    names->count = kept;
}

/* Whether there is a name at `index`, and it is of the same family as the one before it. */
static bool continues_family(const numbered_array *names, uint32_t index)
{
    return index < names->count &&
           compare_families(&names->items[index - 1], &names->items[index]) == 0;
}

/* A range pads all its numbers to the width of its first. */
static bool follows(const struct numbered *a, const struct numbered *b)
{
    return b->number == a->number + 1 &&
           (span_length(a->digits) == span_length(b->digits) ||
            (span_peek(a->digits) != '0' && span_peek(b->digits) != '0'));
}

struct list_style {
    const char *separator;
    size_t width; /* 0 sets no limit */
    uint32_t range_max;
};

/* Adds "gpu[021-040,044]" for the family that starts at `first`, and returns where it stopped. */
static uint32_t add_family(struct strbuf *text, const numbered_array *names, uint32_t first,
                           struct list_style style)
{
    const struct numbered *all = names->items;
    uint32_t next = first;
    strbuf_add_span(text, all[first].prefix);
    /* Brackets hold at least two names. */
    while (next < first + 2 ||
           (continues_family(names, next) && (!style.width || text->length + 8 < style.width))) {
        uint32_t from = next++;
        while (continues_family(names, next) && follows(&all[next - 1], &all[next]) &&
               next - from < style.range_max)
            next++;
        strbuf_format(text, "%c%.*s", from == first ? '[' : ',', SPAN_ARGUMENTS(all[from].digits));
        if (next > from + 1)
            strbuf_format(text, "-%.*s", SPAN_ARGUMENTS(all[next - 1].digits));
    }
    strbuf_format(text, "]%.*s", SPAN_ARGUMENTS(all[first].suffix));
    return next;
}

static const char *write_list(struct arena *arena, const numbered_array *names,
                              struct list_style style)
{
    struct strbuf text = {0};
    for (uint32_t next = 0; next < names->count;) {
        const char *name = names->items[next].prefix.start;
        if (style.width && next && text.length + strlen(name) >= style.width) {
            strbuf_format(&text, " and %u more", names->count - next);
            break;
        }
        strbuf_separate(&text, style.separator);
        if (continues_family(names, next + 1)) {
            next = add_family(&text, names, next, style);
        } else {
            strbuf_add(&text, name);
            next++;
        }
    }
    return strbuf_finish(&text, arena);
}

const char *hostlist_format(struct arena *arena, const text_array *names)
{
    AUTO_FREE numbered_array hosts = {0};
    POINTER_EACH (const char, name, *names) {
        if (hostlist_takes(name))
            *ARRAY_PUSH(hosts) = split_host(name);
    }
    sort_uniquely(&hosts);
    return hosts.count ? write_list(arena, &hosts, (struct list_style){",", 0, RANGE_MAX}) : NULL;
}

void names_sort(text_array *names)
{
    AUTO_FREE numbered_array split = split_names(names);
    sort_uniquely(&split);
    for (names->count = 0; names->count < split.count; names->count++)
        names->items[names->count] = split.items[names->count].prefix.start;
}

const char *names_as_ranges(struct arena *arena, const text_array *names, size_t width)
{
    AUTO_FREE numbered_array split = split_names(names);
    return write_list(arena, &split, (struct list_style){", ", width, UINT32_MAX});
}
