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

static bool is_in_ranges(struct span ranges, struct span digits)
{
    uint64_t number;
    while (!span_is_empty(ranges) && span_to_decimal(digits, UINT64_MAX, &number)) {
        struct span range = span_take_field(&ranges, ',');
        struct span first = span_take_field(&range, '-');
        uint64_t low;
        uint64_t high;
        bool is_padded_alike = span_length(digits) == span_length(first) ||
                               (span_length(digits) > span_length(first) && *digits.start != '0');
        if (is_padded_alike && span_to_decimal(first, UINT64_MAX, &low) &&
            span_to_decimal(span_is_empty(range) ? first : range, UINT64_MAX, &high) &&
            low <= number && number <= high)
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
        struct span range = span_take_field(&ranges, ',');
        struct span first = span_take_field(&range, '-');
        uint64_t number;
        uint64_t last;
        if (!span_to_decimal(first, INT64_MAX, &number) ||
            !span_to_decimal(span_is_empty(range) ? first : range, INT64_MAX, &last))
            return false;
        for (; number <= last; number++) {
            strbuf_truncate(&expansion->name, length);
            strbuf_format(&expansion->name, "%0*" PRIu64, (int)span_length(first), number);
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

bool hostlist_takes(const char *name)
{
    const char *at = name;
    while (is_letter(*at) || is_digit(*at) || *at == '_' || (at > name && *at && strchr("-.", *at)))
        at++;
    return at > name && !*at;
}

struct numbered_host {
    const char *name;
    int prefix_length, width; /* the width is 0 without a number */
    uint64_t number;
};

static struct numbered_host split_host(const char *name)
{
    struct span all = span_of(name);
    struct span digits = {all.end, all.end};
    while (digits.start > name && is_digit(digits.start[-1]))
        digits.start--;
    struct numbered_host host = {name, .prefix_length = (int)span_length(all)};
    if (digits.start > name && span_length(digits) <= DIGITS_MAX &&
        span_to_decimal(digits, UINT64_MAX, &host.number)) {
        host.width = (int)span_length(digits);
        host.prefix_length -= host.width;
    }
    return host;
}

static int compare_prefixes(const struct numbered_host *a, const struct numbered_host *b)
{
    int order = memcmp(a->name, b->name, (size_t)MIN(a->prefix_length, b->prefix_length));
    order = order ? order : COMPARE(a->prefix_length, b->prefix_length);
    return order ? order : COMPARE(a->width > 0, b->width > 0);
}

static int compare_hosts(const void *left, const void *right)
{
    const struct numbered_host *a = left;
    const struct numbered_host *b = right;
    int order = compare_prefixes(a, b);
    order = order ? order : COMPARE(a->width, b->width);
    return order ? order : COMPARE(a->number, b->number);
}

/* A range pads all its numbers to the width of its first. */
static bool continues_range(const struct numbered_host *first, const struct numbered_host *next)
{
    return next->number == next[-1].number + 1 && next - first < RANGE_MAX &&
           (next->width == first->width || next->name[next->prefix_length] != '0');
}

static void add_ranges(struct strbuf *text, const struct numbered_host *first,
                       const struct numbered_host *end)
{
    strbuf_format(text, "%.*s[", first->prefix_length, first->name);
    for (const struct numbered_host *next; first < end; first = next) {
        for (next = first + 1; next < end && continues_range(first, next);)
            next++;
        strbuf_add(text, first->name + first->prefix_length);
        if (next > first + 1)
            strbuf_format(text, "-%s", next[-1].name + first->prefix_length);
        strbuf_add_char(text, next < end ? ',' : ']');
    }
}

const char *hostlist_format(struct arena *arena, const text_array *names)
{
    AUTO_FREE ARRAY(struct numbered_host) hosts = {0};
    ARRAY_EACH (const char *const, name, *names) {
        if (hostlist_takes(*name))
            *ARRAY_PUSH(hosts) = split_host(*name);
    }
    ARRAY_SORT(hosts, compare_hosts);
    struct strbuf text = {0};
    for (uint32_t first = 0, end; first < hosts.count; first = end) {
        for (end = first + 1;
             end < hosts.count && !compare_prefixes(&hosts.items[first], &hosts.items[end]);)
            end++;
        strbuf_separate(&text, ",");
        if (end == first + 1)
            strbuf_add(&text, hosts.items[first].name);
        else
            add_ranges(&text, hosts.items + first, hosts.items + end);
    }
    return text.length ? strbuf_finish(&text, arena) : NULL;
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
