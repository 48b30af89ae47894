/* /sys/class/infiniband, as a copy of the tree, as ibstatus prints it, or as grep does:
 *
 *     /sys/class/infiniband/mlx5_0/ports/1/counters/link_downed:3
 */
#include "parsers/host/host.h"

/* The groups are the device, the port, and the file of the port or of the device. */
#define FILE_OF_DEVICE                                                                             \
    "([\\w.-]+)/(?|ports/(\\d+)/((?:\\w*counters\\w*/|gids/|pkeys/|gid_attrs/\\w+/)?\\w+)|"        \
    "()(fw_ver|hca_type|board_id|hw_rev|node_(?:guid|desc|type)|sys_image_guid|device/uevent))"

static const char row[] = "^(?:\\S*/)?" FILE_OF_DEVICE " ?[:=][ \\t]*(.*)";
static const char path[] = "(?:^|[/!])" FILE_OF_DEVICE "$";
static const char ibstatus_heading[] = "^Infiniband device '(.+)' port (\\d+) status:";

/* Fails for a value of no use. */
static bool read_value(struct port_view *port, enum reading_kind kind, struct span value)
{
    uint64_t count;
    if ((kind == READING_OWN_MEGABITS && !span_ends_with(value, ")")) ||
        (kind == READING_PCI_ADDRESS && !span_take(&value, "PCI_SLOT_NAME=")))
        return false;
    if (kind == READING_PORT_EXISTS && guid_from_groups(value, &port->subject.guid))
        port_view_note(port, port->subject.guid ? kind : READING_ZERO_GUID, 0);
    else if (span_to_decimal(value, UINT64_MAX, &count) &&
             (kind < COUNTER_COUNT || (kind == READING_ACK_TIMEOUTS && count)))
        port_view_note(port, kind, count);
    else
        return port_view_read(port, kind, value);
    return true;
}

static bool read_file(struct section *section, const struct pattern *found, struct span value)
{
    struct port_view port = {0};
    port_view_open(&port, section, section_text(section, pattern_group(found, 1)),
                   port_number_in(pattern_group(found, 2)));
    struct span file = pattern_group(found, 3);
    enum reading_kind kind =
        span_take(&file, "counters/") ? counter_from_name(file) : port_key_kind(IN_SYSFS, file);
    bool is_of_use = read_value(&port, kind, value);
    port_view_flush(&port);
    return is_of_use;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct pattern *found = pattern_find(row, line);
    if (found)
        return read_file(section, found, pattern_group(found, 4)) ? LINE_READ : LINE_PASSED_OVER;
    bool is_of_tree =
        span_starts_with(line, "/sys/class/infiniband/") || span_starts_with(line, "grep: ");
    return is_of_tree ? LINE_PASSED_OVER : LINE_FOREIGN;
}

static void read_stream(struct section *section, struct stream *stream)
{
    struct pattern *found = pattern_find(path, span_of(section_path(section)));
    SCOPED(line_reader) lines;
    line_reader_init(&lines, stream, section->capture->options.quotas.most[QUOTA_LINE]);
    if (found && line_reader_next(&lines, &section->line))
        read_file(section, found, section->line.text);
}

static enum line_verdict read_ibstatus(struct section *section, struct span line)
{
    struct port_view *port = section->state;
    struct pattern *found = pattern_find(ibstatus_heading, line);
    if (found) {
        struct span number = pattern_group(found, 2);
        port_view_open(port, section, section_text(section, pattern_group(found, 1)), 0);
        return take_port_number(&number, &port->subject.number) ? LINE_READ : LINE_BROKEN;
    }
    enum reading_kind kind = port_key_kind(IN_IBSTATUS, span_take_field(&line, ':'));
    read_value(port, kind, span_trim(line));
    return kind == READING_KIND_COUNT ? LINE_FOREIGN : LINE_READ;
}

const struct format format_sysfs = {
    .traits = {.name = "sysfs", .is_port_view = true},
    .phrase = "/",
    .opening = row,
    .read_line = read_line,
};

const struct format format_sysfs_file = {
    .traits = {.name = "sysfs-file", .is_port_view = true},
    .path_pattern = path,
    .read_stream = read_stream,
};

const struct format format_ibstatus = {
    .traits = {.name = "ibstatus", .is_port_view = true},
    .state_size = sizeof(struct port_view),
    .phrase = "Infiniband device '",
    .opening = ibstatus_heading,
    .read_line = read_ibstatus,
    .finish = port_view_finish,
};
