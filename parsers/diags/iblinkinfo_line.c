/* iblinkinfo -l: each row starts with the port's GUID and name, and gives the peer's GUID. */
#include "parsers/diags/iblinkinfo.h"

static enum line_verdict read_line(struct section *section, struct span line)
{
    uint64_t guid;
    if (!span_starts_with(line, "0x"))
        return LINE_FOREIGN;
    enum line_verdict verdict = take_guid(&line, &guid);
    span_skip_blanks(&line);
    if (!span_is_empty(line) && span_peek(line) != '"')
        return LINE_FOREIGN;
    if (verdict != LINE_READ)
        return verdict;

    /* The name may hold anything, "==(" too, so take the first reading that yields a row. */
    struct row row;
    struct span name;
    struct span peer_name = {0};
    verdict = LINE_BROKEN;
    struct span rest = line;
    for (int tries = 0; verdict == LINE_BROKEN && tries < 8 && take_through(&rest, "==(");
         tries++) {
        struct span front = {line.start, rest.start};
        if (take_quoted(&front, '"', &name))
            verdict =
                linkinfo_read_row(section, (struct span){front.start, line.end}, &row, &peer_name);
    }
    if (verdict == LINE_BROKEN)
        return verdict;

    row.local.guid = guid;
    section_start_over_on_repeat(section, &row.local);
    row.local.node = scan_node_by_port_guid(section->scan, guid, row.line);
    section_name_node(section, row.local.node, name, true);
    if (row.peer.guid) {
        row.presence = PORT_LINKED;
        row.peer.node = scan_node_by_port_guid(section->scan, row.peer.guid, row.line);
        section_name_node(section, row.peer.node, peer_name, false);
    }
    scan_add_row(section->scan, &row);
    return verdict;
}

/* This layout has no types. In an excerpt, a switch with one row would pass for a whole adapter. */
static void finish(struct section *section)
{
    static const char of_switch[] =
        "^(?:MF0;(?!.*/RT$)|(?:Quantum|SwitchIB|SwitchX|Infiniscale)\\b)";
    ARRAY_EACH (struct scan_node, node, section->scan->nodes) {
        if (node->highest_port <= PLANES_MAX &&
            !(node->name && pattern_find(of_switch, span_of(node->name))))
            continue;
        node->kind = KIND_SWITCH;
        if (node->is_described && !scan_describes_port(node, 2))
            section_mark_damaged(section, node->line, "it leaves out ports of a switch");
    }
}

static bool recognizes_line(struct span line)
{
    uint64_t guid;
    return span_starts_with(line, "0x") && take_guid(&line, &guid) != LINE_BROKEN &&
           span_take(&line, "\"") && span_find(line, "==(");
}

const struct format format_iblinkinfo_line = {
    .traits.name = "iblinkinfo-line",
    .traits.has_topology = true,
    .traits.shows_state = true,
    .traits.ends_at_start_node = true,
    .is_bare_rows = true,
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = finish,
};
