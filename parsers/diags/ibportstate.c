/* ibportstate query, and smpquery portinfo:
 *
 *     Switch PortInfo:
 *     # Port info: Lid 20 port 6
 *     LinkState:.......................Down
 */
#include "parsers/tokens.h"

static const char title[] =
    "^(?:(?:Initial )?(Switch|CA|CA/RT|Peer) PortInfo|After PortInfo set):$";
static const char address[] =
    "^# Port info: (?:Lid (\\d+)|(?:Lid \\d+ )?DR path [^;]*;[^;]*; ([\\d,]+)) port (\\d+)";
static const char opening[] = "^(?:(?:Initial )?(?:Switch|CA|CA/RT) PortInfo:$|# Port info: )";
static const char row[] = "^(\\w[\\w ]*):\\.+(.*)";

struct state {
    struct reading subject;
    bool is_of_peer; /* which has only a route for an address */
    bool is_open;
    enum speed supported;
};

static enum line_verdict read_address(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct pattern *found = pattern_find(address, line);
    state->is_open = false;
    if (!found)
        return span_starts_with(line, "# MLNX ext") ? LINE_READ : LINE_FOREIGN;
    struct span lid = pattern_group(found, 1);
    struct span number = pattern_group(found, 3);
    state->subject = (struct reading){.is_of_switch = state->subject.is_of_switch};
    if (!take_lid(&lid, &state->subject.lid))
        state->subject.name = arena_format(&section->capture->arena, "route-%.*s",
                                           SPAN_ARGUMENTS(pattern_group(found, 2)));
    state->is_open = take_port_number(&number, &state->subject.number) && !state->is_of_peer;
    return LINE_READ;
}

/* Other rows may hold the port's M_Key. */
static enum line_verdict read_row(struct section *section, struct span key, struct span value)
{
    uint8_t width = 0;
    struct state *state = section->state;
    struct span last = {span_find(value, " or ") ? span_find_last(value, 'r') + 1 : value.start,
                        value.end};
    enum speed fastest = span_ends_with(value, "Gbps") ? speed_from_lane_rate(span_trim(last)) : 0;
    uint16_t lid;
    if (span_equals(key, "Lid") && state->subject.name && take_lid(&value, &lid) &&
        lid_is_valid(lid)) {
        state->subject.name = NULL;
        state->subject.lid = lid;
    } else if (span_equals(key, "LinkSpeedSupported")) {
        state->supported = fastest;
    } else if (span_equals(key, "LinkSpeedEnabled") && fastest && fastest < state->supported) {
        const char *remark =
            arena_format(&section->capture->arena,
                         "only %s is enabled, though the port supports more; that is a setting",
                         speed_name(fastest));
        section_add_text(section, (struct reading){0}, READING_REMARK, span_of(remark));
    } else if (span_equals(key, "LinkState")) {
        section_add_number(section, state->subject, READING_OWN_LOGICAL,
                           logical_state_from_name(value));
        section_add_number(section, state->subject, READING_LINK_LAYER, LINK_LAYER_INFINIBAND);
    } else if (span_equals(key, "PhysLinkState")) {
        section_add_number(section, state->subject, READING_OWN_STATE,
                           physical_state_from_name(value));
    } else if (span_equals(key, "LinkWidthActive") && take_width(&value, &width)) {
        section_add_number(section, state->subject, READING_OWN_WIDTH, width);
    } else if (span_equals(key, "LinkSpeedActive") || span_equals(key, "LinkSpeedExtActive") ||
               span_equals(key, "LinkSpeedExtActive2")) {
        /* The later row overrules the earlier, and without it 10.0 Gbps may stand for more. */
        section_add_number(section, state->subject, READING_OWN_SPEED,
                           fastest == SPEED_QDR ? SPEED_QDR_OR_FDR10 : fastest);
        /* The peer may be a generation or two older, but hardly four times as slow. */
        if (fastest == SPEED_SDR && state->supported >= SPEED_QDR)
            section_add_number(section, state->subject, READING_COULD_BE_SPEED, state->supported);
    } else {
        return LINE_PASSED_OVER;
    }
    return LINE_READ;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    if (span_peek(line) == '#')
        return read_address(section, line);
    struct pattern *found = pattern_find(title, line);
    if (found) {
        struct span owner = pattern_group(found, 1);
        state->is_of_peer = span_equals(owner, "Peer");
        if (!span_is_empty(owner))
            state->subject.is_of_switch = span_equals(owner, "Switch");
        return LINE_READ;
    }
    found = pattern_find(row, line);
    if (!found)
        return LINE_FOREIGN;
    return state->is_open ? read_row(section, pattern_group(found, 1), pattern_group(found, 2))
                          : LINE_PASSED_OVER;
}

const struct format format_ibportstate = {
    .traits = {.name = "ibportstate", .names_ports_by_lid = true, .is_port_view = true},
    .state_size = sizeof(struct state),
    .phrase = "Port",
    .opening = opening,
    .read_line = read_line,
};
