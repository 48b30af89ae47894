/* What mail, CI logs and parallel shells put before every line. Each function consumes only what it
 * matches. */
#include "src/base/pattern.h"
#include "src/capture/lines.h"

#define CLOCK "\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?"
#define MOMENT                                                                                     \
    "(?:\\d{4}[-/]\\d\\d[-/]\\d\\d[T _]|[A-Z][a-z]{2} [ \\d]\\d )?" CLOCK                          \
    "(?:Z| UTC|[+-]\\d\\d:?\\d\\d)?"

/* GitLab follows the time with the number of a stream. */
static const char timestamp[] = "^(?:\\[" MOMENT "\\]|" MOMENT "(?: \\d\\d[OE]\\+?)?:?)(?: |$)";

bool prefix_take_timestamp(struct span *text)
{
    char first = span_peek(*text);
    bool may_match = is_digit(first) || first == '[' ||
                     (span_length(*text) > strlen("Dec 11 08:00") && text->start[9] == ':');
    struct pattern *found = may_match ? pattern_find(timestamp, *text) : NULL;
    if (found)
        text->start = pattern_group(found, 0).end;
    return found;
}

static bool is_in_hostlist(char c)
{
    return is_letter(c) || is_digit(c) || c == '-' || c == '_' || c == '.' || c == ',' ||
           c == '[' || c == ']';
}

bool prefix_take_hosts(struct span *text, struct span *hosts)
{
    static const char *const programs[] = {"kernel", "ibwarn", "ibpanic", "clush", "bash",
                                           "-bash",  "sh",     "sudo",    "srun"};
    struct span label = {text->start, text->start};
    while (label.end < text->end && is_in_hostlist(*label.end))
        label.end++;
    struct span rest = {label.end, text->end};
    if (span_is_empty(label) || *label.start == '[' ||
        !(span_starts_with(rest, ": ") || span_equals(rest, ":")))
        return false;
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        if (span_equals(label, programs[i]))
            return false;
    }
    *hosts = label;
    text->start = rest.start + 1;
    return true;
}

void line_drop_prefix(struct line *line, struct span rest)
{
    span_skip_blanks(&rest);
    line->indent += (uint32_t)(rest.start - line->text.start);
    line->text = rest;
}

bool line_drop_quotes(struct line *line)
{
    struct span rest = line->text;
    while (span_peek(rest) == '>' || span_starts_with(rest, " >"))
        rest.start++;
    bool is_quoted = rest.start > line->text.start;
    line_drop_prefix(line, rest);
    return is_quoted;
}
