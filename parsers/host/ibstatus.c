/* ibstatus, which prints what sysfs holds of each port. */
#include "parsers/host/sysfs_values.h"
#include "parsers/tokens.h"

static const char heading[] = "^Infiniband device '(.+)' port (\\d+) status:";

static void flush(struct section *section)
{
    port_view_flush(section->state, section);
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    static const struct {
        const char *key, *file;
    } rows[] = {{"default gid", "gids/0"},   {"base lid", "lid"},          {"sm lid", "sm_lid"},
                {"state", "state"},          {"phys state", "phys_state"}, {"rate", "rate"},
                {"link_layer", "link_layer"}};
    struct port_view *port = section->state;
    struct pattern *found = pattern_find(heading, line);
    if (found) {
        struct span number = pattern_group(found, 2);
        const char *device = section_text(section, pattern_group(found, 1));
        flush(section);
        port->device = device;
        return take_port_number(&number, &port->number) ? LINE_READ : LINE_BROKEN;
    }
    struct span key = span_take_field(&line, ':');
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (span_equals(key, rows[i].key)) {
            sysfs_note_value(port, section, span_of(rows[i].file), span_trim(line));
            return LINE_READ;
        }
    }
    return LINE_FOREIGN;
}

const struct format format_ibstatus = {
    .traits = {.name = "ibstatus", .is_port_view = true},
    .state_size = sizeof(struct port_view),
    .phrase = "Infiniband device '",
    .opening = heading,
    .read_line = read_line,
    .finish = flush,
};
