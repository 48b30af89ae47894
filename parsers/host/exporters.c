/* A host's metrics for Prometheus. node_exporter gives no GUID, LID or link layer, and of
 * dcgm-exporter's only those that show trouble are kept:
 *
 *     node_infiniband_state_id{device="mlx5_0",port="1"} 4
 *     DCGM_FI_DEV_XID_ERRORS{gpu="0",Hostname="gpu017"} 79
 */
#include "parsers/host/host.h"

static const char metric[] = "^node_infiniband_(\\w+?)(?:_total)?\\{(.*)\\}\\s+(\\S+)";
static const char label[] = "^,?\\s*(\\w+)=\"((?:[^\"\\\\]|\\\\.)*)\"";
static const char node_name[] = "^node_uname_info\\{.*\\bnodename=\"([^\"]+)\"";
static const char other_metric[] = "^(?:[a-z]+_\\w+(?:\\{.*\\})? \\S+(?: \\d+)?$|# (?:HELP|TYPE) )";
static const char never_infiniband[] = "^(?:i40iw|irdma|rxe|siw|bnxt_re|qedr|efa|mlx5_bond)";
static const char gpu_trouble[] =
    "^(?:(?:XID_ERRORS|PCIE_REPLAY_COUNTER|ECC_DBE_VOL_TOTAL|ROW_REMAP_FAILURE)$|NVLINK_.*ERROR)";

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

/* Fails for one of no use. */
static bool read_metric(struct port_view *port, struct span name, struct span labels,
                        struct span value)
{
    enum { BYTES_IN_MEGABIT = 125000 };
    struct span device = span_of(port->subject.device);
    double real;
    if (span_equals(name, "info")) {
        port_view_read(port, READING_FIRMWARE, label_of(labels, "firmware_version"));
        port_view_read(port, READING_BOARD, label_of(labels, "board_id"));
        port_view_read(port, READING_DEVICE_ID, label_of(labels, "hca_type"));
        return true;
    }
    if (!span_to_real(value, &real) || real >= (double)INT64_MAX)
        return false;
    if (span_equals(name, "state_id")) {
        port_view_read(port, READING_OWN_LOGICAL, value);
        port_view_note(port, READING_LINK_LAYER,
                       pattern_find(never_infiniband, device) ? LINK_LAYER_ETHERNET
                                                              : interface_link_layer(device));
    } else if (span_equals(name, "physical_state_id")) {
        port_view_read(port, READING_OWN_STATE, value);
    } else if (span_equals(name, "rate_bytes_per_second") && !port->section->line.is_unterminated) {
        port_view_note(port, READING_OWN_MEGABITS, (uint64_t)(real / BYTES_IN_MEGABIT));
    } else if (span_equals(name, "local_ack_timeout_errors") && real > 0) {
        port_view_note(port, READING_ACK_TIMEOUTS, (uint64_t)real);
    } else {
        enum reading_kind counter = counter_from_name(name);
        if (counter == COUNTER_COUNT)
            return false;
        port_view_note(port, counter, (uint64_t)real);
    }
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
    struct span instance = label_of(labels, "instance");
    const char *device = section_text(section, label_of(labels, "device"));
    struct port_view port = {0};
    if (!*device)
        return LINE_BROKEN;
    const char *prompt_host = section->prompt_host;
    if (!span_is_empty(instance))
        section->prompt_host = section_text(section, span_take_field(&instance, ':'));
    port_view_open(&port, section, device, port_number_in(label_of(labels, "port")));
    section->prompt_host = prompt_host;
    bool is_of_use = read_metric(&port, pattern_group(found, 1), labels, pattern_group(found, 3));
    port_view_flush(&port);
    return is_of_use ? LINE_READ : LINE_PASSED_OVER;
}

const struct format format_node_exporter = {
    .traits = {.name = "node-exporter", .is_port_view = true},
    .state_size = sizeof(uint32_t), /* the readings that have their host's name */
    .phrase = "node_infiniband_",
    .opening = metric,
    .read_line = read_line,
    .is_log = true,
};

static enum line_verdict read_gpu_line(struct section *section, struct span line)
{
    if (!format_recognizes(section->format, line))
        return LINE_FOREIGN;
    span_take(&line, "DCGM_FI_DEV_");
    struct span name;
    struct span value = {span_find_last(line, '}'), line.end};
    if (!span_take_until(&line, '{', &name) || !value.start || !span_take(&value, "}"))
        return LINE_BROKEN;
    struct span written = value;
    uint64_t number;
    section->has_output = true;
    if (!span_take_decimal(&value, UINT64_MAX, &number) || !number ||
        !pattern_find(gpu_trouble, name))
        return LINE_READ;
    const char *host = section_text(section, label_of(line, "Hostname"));
    const char *gpu = section_text(section, label_of(line, "gpu"));
    const char *amount = section_text(section, span_take_word(&written));
    host = *host ? host : section->prompt_host;
    if (span_equals(name, "XID_ERRORS")) /* the last Xid's number, and not a count */
        section_add_remark(section, host, "GPU %s last had Xid %s", gpu, amount);
    else
        section_add_remark(section, host, "GPU %s has %s at %s", gpu, section_text(section, name),
                           amount);
    return LINE_READ;
}

const struct format format_dcgm = {.traits.name = "dcgm-exporter",
                                   .first_words = "DCGM_FI_",
                                   .read_line = read_gpu_line,
                                   .is_log = true};
