/* ibv_devinfo. Only -v gives a port's GUID, rate and physical state. */
#include "parsers/host/port_view.h"
#include "parsers/tokens.h"

static const char heading[] = "^hca_id:\\s+(\\S+)$";
static const char row[] = "^([a-z][\\w ]*|GID\\[ *\\d+\\]):\\s*(.*?)(?: ?\\((\\d+)\\))?$";
/* With -v, flags are listed without a key. */
static const char flag[] =
    "^(?:[A-Z][A-Z\\d_]+|NO SUPPORT|Unknown flags: \\w+|[\\w ]+ not supported)$";

struct state {
    struct port_view port;
    const char *device, *firmware, *board;
    uint64_t node_guid, device_id;
    bool has_zero_guid;
};

static void flush(struct section *section)
{
    port_view_flush(&((struct state *)section->state)->port, section);
}

static void begin_port(struct section *section, struct span number)
{
    struct state *state = section->state;
    struct port_view *port = &state->port;
    flush(section);
    port->device = take_port_number(&number, &port->number) ? state->device : NULL;
    /* A second port would pass for the first. */
    port->has_node_guid = port->number == 1 && state->node_guid;
    port->guid = port->has_node_guid ? state->node_guid : 0;
    port_view_note_text(port, section, READING_FIRMWARE, state->firmware);
    port_view_note_text(port, section, READING_BOARD, state->board);
    port_view_note(port, section, READING_DEVICE_ID, state->device_id);
    if (state->has_zero_guid)
        port_view_note(port, section, READING_ZERO_GUID, 0);
}

static enum speed speed_from_code(struct span text)
{
    static const enum speed speeds[] = {SPEED_SDR, SPEED_DDR, SPEED_QDR, SPEED_FDR10, SPEED_FDR,
                                        SPEED_EDR, SPEED_HDR, SPEED_NDR, SPEED_XDR};
    uint64_t code;
    for (size_t bit = 0; bit < COUNT_OF(speeds) && span_to_decimal(text, UINT16_MAX, &code);
         bit++) {
        if (code == 1U << bit)
            return speeds[bit];
    }
    return SPEED_UNKNOWN;
}

static void read_row_of_port(struct section *section, struct span key, struct span value,
                             struct span code)
{
    struct port_view *port = &((struct state *)section->state)->port;
    uint64_t number;
    if (span_equals(key, "state")) {
        port_view_note_code(port, section, READING_OWN_LOGICAL, code);
    } else if (span_equals(key, "phys_state")) {
        port_view_note_code(port, section, READING_OWN_STATE, code);
    } else if (span_equals(key, "port_lid")) {
        port_view_note_lid(port, section, READING_OWN_LID, value);
    } else if (span_equals(key, "sm_lid")) {
        port_view_note_lid(port, section, READING_MANAGER_LID, value);
    } else if (span_equals(key, "link_layer")) {
        port_view_note_link_layer(port, section, value);
    } else if (span_equals(key, "active_width") && span_to_decimal(code, UINT8_MAX, &number)) {
        port_view_note(port, section, READING_OWN_WIDTH, width_from_mask((unsigned)number));
    } else if (span_equals(key, "active_speed")) {
        port_view_note(port, section, READING_OWN_SPEED, speed_from_code(code));
    } else if (span_starts_with(key, "GID[") && span_ends_with(key, " 0]") &&
               guid_from_groups(span_take_field(&value, ','), &number) && number) {
        port->guid = number;
        port->has_node_guid = false;
    }
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct pattern *found = pattern_find(row, line);
    if (!found)
        return pattern_find(flag, line) ? LINE_PASSED_OVER : LINE_FOREIGN;
    struct span key = pattern_group(found, 1);
    struct span value = pattern_group(found, 2);
    struct span code = pattern_group(found, 3);
    if (span_equals(key, "hca_id")) {
        flush(section);
        *state = (struct state){.device = section_text(section, value)};
    } else if (!section->line.indent && format_for_line(line)) {
        return LINE_FOREIGN;
    } else if (span_equals(key, "port")) {
        begin_port(section, value);
    } else if (span_equals(key, "fw_ver")) {
        state->firmware = section_text(section, value);
    } else if (span_equals(key, "board_id")) {
        state->board = section_text(section, value);
    } else if (span_equals(key, "vendor_part_id")) {
        state->device_id = device_id_from_type(value);
    } else if (span_equals(key, "node_guid")) {
        state->has_zero_guid = guid_from_groups(value, &state->node_guid) && !state->node_guid;
    } else {
        unsigned known = state->port.fact_count;
        read_row_of_port(section, key, value, code);
        if (known == state->port.fact_count && !span_starts_with(key, "GID["))
            return LINE_PASSED_OVER;
    }
    return LINE_READ;
}

const struct format format_ibv_devinfo = {
    .traits = {.name = "ibv_devinfo", .is_port_view = true},
    .state_size = sizeof(struct state),
    .phrase = "hca_id:",
    .opening = heading,
    .read_line = read_line,
    .finish = flush,
};
