/* PCRE2 tells only the first and the last byte that a match needs, which is too little to pick one
 * of a thousand patterns. So the plain runs of a pattern are read here. Whatever is not plain ends
 * a run, and what could change the meaning of the rest gives up. */
#include "src/base/pattern.h"

static bool is_quantifier(char c)
{
    return c == '?' || c == '*' || c == '{';
}

/* Skips "[...]" or "{...}" from after its opening. Fails for a class with more than plain members.
 */
static bool skip_brackets(struct span *rest, char closing)
{
    struct span inside;
    return span_take_until(rest, closing, &inside) &&
           span_length(inside) > (span_peek(inside) == '^') && !span_find(inside, "[") &&
           !span_ends_with(inside, "\\");
}

static bool has_optional_group(const char *source)
{
    return strchr(source, '|') || strstr(source, ")?") || strstr(source, ")*") ||
           strstr(source, "){");
}

struct span pattern_needle(const char *source)
{
    const struct span none = {source, source};
    bool trusts_groups = !has_optional_group(source);
    struct span best = none;
    struct span run = none;
    int depth = 0;
    if (strstr(source, "(?") || strstr(source, "(*"))
        return none;
    for (struct span rest = span_of(source); !span_is_empty(rest);) {
        char c = *rest.start++;
        depth += (c == '(') - (c == ')');
        if ((c == '|' && !depth) || (c == '[' && !skip_brackets(&rest, ']')) ||
            (c == '{' && !skip_brackets(&rest, '}')))
            return none;
        if (c == '\\') {
            char escaped = span_peek(rest);
            if (!escaped ||
                ((is_letter(escaped) || is_digit(escaped)) && !strchr("dDwWsSbB", escaped)))
                return none;
            rest.start++;
        }
        if (strchr("\\^$.|?*+()[]{}", c) || is_quantifier(span_peek(rest)) ||
            (depth && !trusts_groups))
            run.start = rest.start;
        run.end = rest.start;
        best = span_length(run) > span_length(best) ? run : best;
    }
    return best;
}
