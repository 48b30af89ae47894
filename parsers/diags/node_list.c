/* ibswitches, ibhosts and ibnetdiscover -l: "Switch : 0x<node guid> ports 41 ... "name" ...".
 * They name nodes and no links, so they are held against a topology and do not make one. */
#include "parsers/tokens.h"

static bool take_heading(struct span *line, uint64_t *guid)
{
    return (take_kind(line, "Switch", "Ca", "Router") || span_take(line, "Rt")) &&
           span_take(line, ":") && take_guid(line, guid) == LINE_READ && span_take(line, "ports") &&
           !span_ends_with(*line, ":");
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct reading node = {.kind = READING_LISTED};
    struct span name;
    if (!take_heading(&line, &node.guid))
        return LINE_FOREIGN;
    if (!find_quoted(line, &name))
        return LINE_BROKEN;
    node.value.text = section_text(section, name);
    section_add_reading(section, node);
    return LINE_READ;
}

static bool recognizes_line(struct span line)
{
    return take_heading(&line, &(uint64_t){0});
}

const struct format format_node_list = {
    .traits.name = "node-list", .recognizes_line = recognizes_line, .read_line = read_line};
