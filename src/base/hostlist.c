#include "src/base/hostlist.h"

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
