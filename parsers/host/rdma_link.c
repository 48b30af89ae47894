/* "link mlx5_0/1 subnet_prefix fe80:... lid 31 sm_lid 1 lmc 0 state DOWN physical_state POLLING" */
#include "parsers/host/host.h"

static const char row[] = "^(?:link |\\d+/\\d+: )([\\w.-]+)/(\\d+):? (?=.*\\bstate [A-Z])(.*)";

static enum physical_state physical_state_of(struct span name)
{
    /* rdma calls the training of a link ARMED. */
    static const char *const names[] = {
        "", "SLEEP", "POLLING", "DISABLED", "ARMED", "LINK_UP", "LINK_ERROR_RECOVER", "PHY_TEST"};
    enum physical_state state = PHYSICAL_TEST;
    while (state && !span_equals(name, names[state]))
        state--;
    return state;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct pattern *found = pattern_find(row, line);
    if (!found)
        return LINE_FOREIGN;
    struct port_view port = {0};
    struct span rest = pattern_group(found, 3);
    uint64_t number;
    if (!span_to_decimal(pattern_group(found, 2), PORT_NUMBER_MAX, &number))
        return LINE_BROKEN;
    port_view_open(&port, section, section_text(section, pattern_group(found, 1)), (uint8_t)number);
    port_view_note(&port, READING_LINK_LAYER,
                   span_find(rest, "subnet_prefix") ? LINK_LAYER_INFINIBAND : LINK_LAYER_ETHERNET);
    while (!span_is_empty(rest)) {
        struct span key = span_take_word(&rest);
        struct span value = span_take_word(&rest);
        if (span_equals(key, "physical_state"))
            port_view_note(&port, READING_OWN_STATE, physical_state_of(value));
        else if (span_equals(key, "state"))
            port_view_read(&port, READING_OWN_LOGICAL, value);
        else if (span_equals(key, "lid"))
            port_view_read(&port, READING_OWN_LID, value);
        else if (span_equals(key, "sm_lid"))
            port_view_read(&port, READING_MANAGER_LID, value);
    }
    port_view_flush(&port);
    return LINE_READ;
}

const struct format format_rdma_link = {
    .traits = {.name = "rdma-link", .is_port_view = true},
    .phrase = "state ",
    .opening = row,
    .read_line = read_line,
};
