/* /sys/class/infiniband, as a copy of the tree or as grep prints it:
 *
 *     /sys/class/infiniband/mlx5_0/ports/1/counters/link_downed:3
 */
#include "parsers/host/sysfs_values.h"
#include "parsers/tokens.h"

/* The groups are the device, the port, and the file of the port or of the device. */
#define FILE_OF_DEVICE                                                                             \
    "([\\w.-]+)/(?|ports/(\\d+)/((?:\\w*counters\\w*/|gids/|pkeys/|gid_attrs/\\w+/)?\\w+)|"        \
    "()(fw_ver|hca_type|board_id|hw_rev|node_(?:guid|desc|type)|sys_image_guid|device/uevent))"

static const char row[] = "^(?:\\S*/)?" FILE_OF_DEVICE " ?[:=][ \\t]*(.*)";
static const char path[] = "(?:^|[/!])" FILE_OF_DEVICE "$";

static bool read_value(struct section *section, const struct pattern *found, struct span value)
{
    struct port_view port = {.device = section_text(section, pattern_group(found, 1))};
    struct span number = pattern_group(found, 2);
    take_port_number(&number, &port.number);
    bool is_of_use = sysfs_note_value(&port, section, pattern_group(found, 3), value);
    port_view_flush(&port, section);
    return is_of_use;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct pattern *found = pattern_find(row, line);
    if (found)
        return read_value(section, found, pattern_group(found, 4)) ? LINE_READ : LINE_PASSED_OVER;
    bool is_of_tree =
        span_starts_with(line, "/sys/class/infiniband/") || span_starts_with(line, "grep: ");
    return is_of_tree ? LINE_PASSED_OVER : LINE_FOREIGN;
}

static void read_stream(struct section *section, struct stream *stream)
{
    struct pattern *found = pattern_find(path, span_of(section_path(section)));
    struct line_reader lines;
    line_reader_init(&lines, stream, section->capture->options.quotas.most[QUOTA_LINE]);
    if (found && line_reader_next(&lines, &section->line))
        read_value(section, found, section->line.text);
    line_reader_release(&lines);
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
