/* ibdiagnet2.lst and opensm-subnet.lst: a link on each line. Every number in the braces is hex.
 *
 *     { CA Ports:01 SystemGUID:.. NodeGUID:.. PortGUID:.. DevID:.. {name} LID:001f PN:01 } { ... }
 * PHY=4x LOG=ACT SPD=100
 */
#include "parsers/section.h"
#include "parsers/tokens.h"

struct list_end {
    struct span type, name;
    uint64_t ports, system_guid, node_guid, port_guid, device_id, lid, number;
};

struct state {
    index_array lengths; /* of each link's line */
    bool has_speeds;
    uint32_t cut_length; /* of the longest line that is not whole */
};

static bool take_field(struct span *line, const char *key, uint64_t *value)
{
    return span_take(line, key) && span_take_hex(line, value);
}

static bool take_end(struct span *line, struct list_end *end)
{
    uint64_t ignored;
    if (!span_take(line, "{"))
        return false;
    end->type = span_take_word(line);
    if (!take_field(line, "Ports:", &end->ports) ||
        !take_field(line, "SystemGUID:", &end->system_guid) ||
        !take_field(line, "NodeGUID:", &end->node_guid) ||
        !take_field(line, "PortGUID:", &end->port_guid) || !take_field(line, "VenID:", &ignored) ||
        !take_field(line, "DevID:", &end->device_id) || !take_field(line, "Rev:", &ignored) ||
        !span_take(line, "{"))
        return false;
    end->name = (struct span){line->start, span_find(*line, "} LID:")};
    if (!end->name.end)
        return false;
    line->start = end->name.end + 1;
    return take_field(line, "LID:", &end->lid) && take_field(line, "PN:", &end->number) &&
           span_take(line, "}") && end->node_guid && end->number &&
           MAX(end->number, end->ports) <= PORT_NUMBER_MAX;
}

static struct row_end add_end(struct section *section, const struct list_end *end)
{
    uint32_t index = scan_node_by_node_guid(section->scan, end->node_guid, section->line.number);
    struct scan_node *node = &section->scan->nodes.items[index];
    if (span_starts_with(end->type, "R"))
        node->kind = KIND_ROUTER;
    else /* some simulators call every node a CA */
        node->kind =
            span_starts_with(end->type, "SW") || end->ports > 4 ? KIND_SWITCH : KIND_ADAPTER;
    node->port_count = (uint8_t)end->ports;
    node->system_guid = end->system_guid;
    /* OpenSM shifts the second end's device id into the upper half. */
    node->device_id =
        node->device_id ? node->device_id : (uint16_t)(end->device_id | end->device_id >> 16);
    section_name_node(section, index, end->name, true);
    if (span_ends_with(end->type, "-SM"))
        section_add_number(section, (struct reading){.guid = end->port_guid}, READING_MANAGER,
                           MANAGER_MASTER);
    return (struct row_end){.guid = end->port_guid,
                            .node = index,
                            .lid = lid_from_number(end->lid),
                            .number = (uint8_t)end->number};
}

static void note_damaged_line(struct section *section)
{
    struct state *state = section->state;
    section_mark_damaged(section, section->line.number, "some of its lines are damaged or masked");
    if (!section->line.is_unterminated)
        state->cut_length = MAX(state->cut_length, (uint32_t)span_length(section->line.text));
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct list_end ends[2];
    struct row row = {.line = section->line.number, .physical = PHYSICAL_LINK_UP};
    if (span_peek(line) != '{')
        return LINE_FOREIGN;
    if (!take_end(&line, &ends[0]) || !take_end(&line, &ends[1]) || !span_take(&line, "PHY=") ||
        !take_width(&line, &row.rate.width) || !span_take(&line, "LOG=")) {
        note_damaged_line(section);
        return LINE_BROKEN;
    }
    row.logical = (uint8_t)logical_state_from_name(span_take_word(&line));
    bool has_speed = span_take(&line, "SPD=") && !span_is_empty(line);
    /* A cut could leave 10 of 100. */
    if (has_speed && !section->line.is_unterminated)
        row.rate.speed = (uint8_t)speed_from_lane_rate(line);
    /* Old versions print no speed on any line. */
    state->has_speeds |= has_speed;
    if (!has_speed && state->has_speeds && !section->line.is_unterminated)
        note_damaged_line(section);
    *ARRAY_PUSH(state->lengths) = (uint32_t)span_length(section->line.text);
    row.local = add_end(section, &ends[0]);
    row.peer = add_end(section, &ends[1]);
    link_list_add(section->scan, row);
    return LINE_READ;
}

/* OpenSM writes no trailer, but lists each link from both ends: where most links stand twice and
 * some once, the file is cut. */
static void finish(struct section *section)
{
    struct scan *scan = section->scan;
    struct state *state = section->state;
    struct row *rows = scan->rows.items;
    SCOPED(index_map) listed = {0};
    uint32_t answered = 0;
    for (uint32_t i = 0; i < scan->rows.count; i += 2) {
        /* A line that ends in the same column as a cut one may have lost digits of its speed. */
        if (state->lengths.items[i / 2] == state->cut_length)
            rows[i].rate.speed = rows[i + 1].rate.speed = SPEED_UNKNOWN;
        index_map_add(&listed, hash_mix(rows[i].local.node, rows[i].local.number));
    }
    for (uint32_t i = 0; i < scan->rows.count; i += 2)
        answered += index_map_has(&listed, hash_mix(rows[i].peer.node, rows[i].peer.number));
    if (answered < scan->rows.count / 2 && (answered || !scan->from_ibdiagnet))
        scan_mark_partial(scan, "it lists some links from one end only");
    free(state->lengths.items);
    link_list_finish(scan);
}

const struct format format_subnet_list = {
    .traits = {"subnet-list", .has_topology = true, .shows_state = true, .omits_unlinked = true},
    .ibdiagnet_name = "ibdiagnet-lst",
    .state_size = sizeof(struct state),
    .first_words = "{",
    .opening = "^\\{\\s*+\\S++\\s*Ports:",
    .read_line = read_line,
    .finish = finish,
};
