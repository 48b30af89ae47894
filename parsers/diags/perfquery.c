/* perfquery, which names its port by LID: "# Port counters: Lid 2 port 2", then "Name:....value".
 */
#include "parsers/tokens.h"

static bool take_heading(struct span line, struct reading *subject)
{
    struct span title;
    *subject = (struct reading){0};
    span_take(&line, "#"); /* which Markdown takes for a heading */
    if (!span_take(&line, "Port") || !span_take_until(&line, ':', &title))
        return false;
    subject->value.bits = span_find(title, "extended") ? EXTENDED_COUNTER_BITS : 0;
    return span_ends_with(title, "counters") && span_take(&line, "Lid") &&
           take_lid(&line, &subject->lid) && span_take(&line, "port") &&
           take_port_number(&line, &subject->number);
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct reading *subject = section->state;
    struct span name;
    uint64_t value;
    if (span_peek(line) == '#' || span_find(line, "counters: Lid"))
        return take_heading(line, subject) ? LINE_READ : LINE_FOREIGN;
    if (!span_take_until(&line, ':', &name) || span_peek(line) != '.')
        return LINE_FOREIGN;
    while (span_peek(line) == '.')
        line.start++;
    subject->kind = (uint8_t)counter_from_name(name);
    /* Port 255 is the total of all. */
    if (lid_is_valid(subject->lid) && subject->number != PORT_NUMBER_MAX &&
        span_to_decimal(span_take_word(&line), UINT64_MAX, &value))
        section_add_counter(section, *subject, value);
    return LINE_READ;
}

static bool recognizes_line(struct span line)
{
    return take_heading(line, &(struct reading){0});
}

const struct format format_perfquery = {
    .traits = {.name = "perfquery", .names_ports_by_lid = true},
    .state_size = sizeof(struct reading),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
};
