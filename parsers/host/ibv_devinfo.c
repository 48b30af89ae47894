/* ibv_devinfo. Only -v gives a port's GUID, rate and physical state. */
#include "parsers/host/host.h"

static const char heading[] = "^hca_id:\\s+(\\S+)$";
static const char row[] = "^([a-z][\\w ]*|GID\\[ *\\d+\\]):\\s*(.*?)(?: ?\\((\\d+)\\))?$";
/* With -v, flags are listed without a key. */
static const char flag[] =
    "^(?:[A-Z][A-Z\\d_]+|NO SUPPORT|Unknown flags: \\w+|[\\w ]+ not supported)$";

struct state {
    struct port_view port;
    const char *device;
    struct span firmware, board, type;
    uint64_t node_guid;
    bool has_zero_guid;
};

static void begin_port(struct section *section, struct span number)
{
    struct state *state = section->state;
    struct port_view *port = &state->port;
    uint8_t port_number = 0;
    bool is_port = take_port_number(&number, &port_number);
    port_view_open(port, section, is_port ? state->device : NULL, port_number);
    /* A second port would pass for the first. */
    port->subject.guid = port_number == 1 ? state->node_guid : 0;
    port->subject.is_of_node_guid = port->subject.guid != 0;
    port_view_read(port, READING_FIRMWARE, state->firmware);
    port_view_read(port, READING_BOARD, state->board);
    port_view_read(port, READING_DEVICE_ID, state->type);
    if (state->has_zero_guid)
        port_view_note(port, READING_ZERO_GUID, 0);
}

/* `code` is the number behind the name of a state, a width or a speed. */
static void read_row_of_port(struct port_view *port, struct span key, struct span value,
                             struct span code)
{
    static const enum speed speed_of_bit[] = {SPEED_SDR,   SPEED_DDR, SPEED_QDR,
                                              SPEED_FDR10, SPEED_FDR, SPEED_EDR,
                                              SPEED_HDR,   SPEED_NDR, SPEED_XDR};
    uint64_t number;
    if (span_equals(key, "active_width") && span_to_decimal(code, UINT8_MAX, &number)) {
        port_view_note(port, READING_OWN_WIDTH, width_from_mask((unsigned)number));
    } else if (span_equals(key, "active_speed") && span_to_decimal(code, UINT16_MAX, &number)) {
        for (size_t bit = 0; bit < COUNT_OF(speed_of_bit); bit++)
            port_view_note(port, READING_OWN_SPEED, number == 1U << bit ? speed_of_bit[bit] : 0);
    } else if (span_starts_with(key, "GID[") && span_ends_with(key, " 0]") &&
               guid_from_groups(span_take_field(&value, ','), &number) && number) {
        port->subject.guid = number;
        port->subject.is_of_node_guid = false;
    } else {
        port_view_read(port, port_key_kind(IN_DEVINFO, key),
                       span_ends_with(key, "state") ? code : value);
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
    if (span_equals(key, "hca_id")) {
        port_view_flush(&state->port);
        *state = (struct state){.device = section_text(section, value)};
    } else if (!section->line.indent && format_for_line(line)) {
        return LINE_FOREIGN;
    } else if (span_equals(key, "port")) {
        begin_port(section, value);
    } else if (span_equals(key, "fw_ver")) {
        state->firmware = span_of(section_text(section, value));
    } else if (span_equals(key, "board_id")) {
        state->board = span_of(section_text(section, value));
    } else if (span_equals(key, "vendor_part_id")) {
        state->type = span_of(section_text(section, value));
    } else if (span_equals(key, "node_guid")) {
        state->has_zero_guid = guid_from_groups(value, &state->node_guid) && !state->node_guid;
    } else {
        unsigned known = state->port.fact_count;
        read_row_of_port(&state->port, key, value, pattern_group(found, 3));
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
    .finish = port_view_finish,
};
