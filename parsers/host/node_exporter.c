/* Prometheus's node_exporter, which gives no GUID, LID or link layer:
 *
 *     node_infiniband_state_id{device="mlx5_0",port="1"} 4
 */
#include "parsers/host/interfaces.h"
#include "parsers/host/sysfs_values.h"
#include "parsers/tokens.h"

static const char metric[] = "^node_infiniband_(\\w+?)(?:_total)?\\{(.*)\\}\\s+(\\S+)";
static const char label[] = "^,?\\s*(\\w+)=\"((?:[^\"\\\\]|\\\\.)*)\"";
static const char node_name[] = "^node_uname_info\\{.*\\bnodename=\"([^\"]+)\"";
static const char other_metric[] = "^(?:[a-z]+_\\w+(?:\\{.*\\})? \\S+(?: \\d+)?$|# (?:HELP|TYPE) )";
static const char never_infiniband[] = "^(?:i40iw|irdma|rxe|siw|bnxt_re|qedr|efa|mlx5_bond)";

/* Empty where there is no such label. */
static struct span label_of(struct span labels, const char *name)
{
    for (struct pattern *found; (found = pattern_find(label, labels));) {
        if (span_equals(pattern_group(found, 1), name))
            return pattern_group(found, 2);
        labels.start = pattern_group(found, 0).end;
    }
    return span_of("");
}

static void note_info(struct port_view *port, struct section *section, struct span labels)
{
    static const char *const files[][2] = {
        {"firmware_version", "fw_ver"}, {"board_id", "board_id"}, {"hca_type", "hca_type"}};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        sysfs_note_value(port, section, span_of(files[i][1]), label_of(labels, files[i][0]));
}

static void note_state(struct port_view *port, struct section *section, struct span value)
{
    struct span device = span_of(port->device);
    port_view_note_code(port, section, READING_OWN_LOGICAL, value);
    port_view_note(port, section, READING_LINK_LAYER,
                   pattern_find(never_infiniband, device) ? LINK_LAYER_ETHERNET
                                                          : interface_link_layer(device));
}

static bool note_metric(struct port_view *port, struct section *section, struct span name,
                        struct span value)
{
    enum { BYTES_IN_MEGABIT = 125000 };
    enum reading_kind counter = counter_from_name(name);
    double real;
    if (!span_to_real(value, &real) || real >= (double)INT64_MAX)
        return false;
    if (span_equals(name, "state_id"))
        note_state(port, section, value);
    else if (span_equals(name, "physical_state_id"))
        port_view_note_code(port, section, READING_OWN_STATE, value);
    else if (span_equals(name, "rate_bytes_per_second") && !section->line.is_unterminated)
        port_view_note(port, section, READING_OWN_MEGABITS, (uint64_t)(real / BYTES_IN_MEGABIT));
    else if (span_equals(name, "local_ack_timeout_errors") && real > 0)
        port_view_note(port, section, READING_ACK_TIMEOUTS, (uint64_t)real);
    else if (counter < COUNTER_COUNT)
        section_add_counter(section,
                            reading_of_device(section, port->device, port->number, counter),
                            (uint64_t)real);
    else
        return false;
    return true;
}

/* The host's name comes after the ports, in the order of the alphabet. */
static enum line_verdict read_other_metric(struct section *section, struct span line)
{
    struct pattern *found = pattern_find(node_name, line);
    if (!found)
        return pattern_find(other_metric, line) ? LINE_PASSED_OVER : LINE_FOREIGN;
    uint32_t *named = section->state;
    const char *host = section_text(section, pattern_group(found, 1));
    for (; *named < section->scan->readings.count && !span_find(line, "instance=\""); ++*named)
        section->scan->readings.items[*named].name = host;
    return LINE_READ;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct pattern *found = pattern_find(metric, line);
    if (!found)
        return read_other_metric(section, line);
    struct span labels = pattern_group(found, 2);
    struct span number = label_of(labels, "port");
    struct span instance = label_of(labels, "instance");
    struct port_view port = {.device = section_text(section, label_of(labels, "device"))};
    const char *prompt_host = section->prompt_host;
    if (!*port.device)
        return LINE_BROKEN;
    take_port_number(&number, &port.number);
    if (!span_is_empty(instance))
        section->prompt_host = section_text(section, span_take_field(&instance, ':'));
    bool is_of_use = span_equals(pattern_group(found, 1), "info");
    if (is_of_use)
        note_info(&port, section, labels);
    else
        is_of_use = note_metric(&port, section, pattern_group(found, 1), pattern_group(found, 3));
    port_view_flush(&port, section);
    section->prompt_host = prompt_host;
    return is_of_use ? LINE_READ : LINE_PASSED_OVER;
}

const struct format format_node_exporter = {
    .traits = {.name = "node-exporter", .is_port_view = true},
    .state_size = sizeof(uint32_t), /* the readings that have their host's name */
    .phrase = "node_infiniband_",
    .opening = metric,
    .read_line = read_line,
    .read_other_line = section_ignore_line,
};
