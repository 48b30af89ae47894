/* The mlx5 driver's lines in dmesg, syslog and the journal:
 *
 *     Mar  9 06:40:00 gpu017 kernel: mlx5_core 0000:1a:00.0: Port module event: module 0, ...
 */
#include "parsers/format.h"
#include "parsers/host/interfaces.h"
#include "parsers/host/port_view.h"
#include "parsers/log_time.h"

enum { PREFIX = 1, ADDRESS, NAME, TEXT };

static const char driver_line[] =
    "^(.*?)mlx[45]_core (" PCI_ADDRESS ")(?: ([\\w.-]+))?: (?:\\w+:\\d+:\\(pid \\d+\\): ?)?(.*)";
static const char syslog_header[] = "^(.*[\\d\\]CZ]) ([\\w.-]+) kernel: ";
static const char pcie_limit[] = "^(\\d+\\.\\d+) Gb/s available PCIe bandwidth, limited by";
static const char renamed[] = "^(?:(\\S+): )?renamed from (\\S+)";

/* The first group is what reports quote. */
static const struct {
    const char *pattern;
    enum host_message message;
} messages[] = {
    {"^firmware version: (\\S+)", HOST_DRIVER_LOADED},
    {"^Port module event: module \\d+, (Cable plugged)", HOST_CABLE_PLUGGED},
    {"^Port module event: module \\d+, (Cable (?:unplugged|disabled))", HOST_CABLE_UNPLUGGED},
    {"^Port module event\\[error\\]: module \\d+, Cable error, *(.+)", HOST_MODULE_ERROR},
    {"^(High temperature on sensors)", HOST_TOO_HOT},
    {"^(?|synd 0x[\\da-f]+: (.+)|Health issue observed, (.+?), severity)", HOST_SYNDROME},
    {"^(device's health compromised.*|Fatal error \\d+ detected|health recovery failed)",
     HOST_ADAPTER_FAULT},
    {"^(health recovery succeeded)", HOST_RECOVERED},
    {"Port: \\d+ (Link DOWN)", HOST_LINK_DOWN},
    {"Port: \\d+ (Link ACTIVE)", HOST_LINK_UP},
};

static struct reading find_subject(struct section *section, const struct pattern *line)
{
    struct reading reading = reading_of_device(
        section, section_text(section, pattern_group(line, ADDRESS)), 0, READING_HOST_MESSAGE);
    struct span prefix = pattern_group(line, PREFIX);
    struct pattern *header = section_match(section, syslog_header, prefix);
    if (header && !span_starts_with(pattern_group(header, 2), "localhost"))
        reading.name = section_text(section, pattern_group(header, 2));
    struct log_time time =
        log_time_find(section_patterns(section), header ? pattern_group(header, 1) : prefix);
    reading.time = time.time;
    reading.clock = (uint8_t)time.clock;
    return reading;
}

static void add_message(struct section *section, struct reading reading, enum host_message message,
                        struct span text)
{
    reading.value = (struct reading_value){.number = message, .text = section_text(section, text)};
    section_add_reading(section, reading);
}

/* The name after the address is an RDMA device's or an interface's. */
static void learn_name(struct section *section, struct reading subject, struct span name,
                       struct span text)
{
    struct pattern *found = section_match(section, renamed, text);
    unsigned layer = interface_link_layer(section, found ? pattern_group(found, 2) : name);
    if (layer)
        add_message(section, subject,
                    layer == LINK_LAYER_ETHERNET ? HOST_IS_ETHERNET : HOST_IS_INFINIBAND,
                    span_of(""));
    if (span_is_empty(name) && span_find(text, ": Port: "))
        name = span_take_field(&text, ':');
    if (span_starts_with(name, "mlx"))
        section_add_reading(section, (struct reading){.name = subject.name,
                                                      .device = section_text(section, name),
                                                      .kind = READING_PCI_ADDRESS,
                                                      .value.text = subject.device});
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct pattern *found =
        span_find(line, "_core ") ? section_match(section, driver_line, line) : NULL;
    if (!found)
        return LINE_FOREIGN;
    uint32_t known = section->scan->readings.count;
    struct reading subject = find_subject(section, found);
    struct span text = pattern_group(found, TEXT);
    learn_name(section, subject, pattern_group(found, NAME), text);
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        found = section_match(section, messages[i].pattern, text);
        if (found)
            add_message(section, subject, messages[i].message, pattern_group(found, 1));
    }
    double gigabits;
    found = section_match(section, pcie_limit, text);
    if (found && span_to_real(pattern_group(found, 1), &gigabits) && gigabits < UINT16_MAX) {
        subject.kind = READING_PCIE_LIMIT;
        subject.value.number = (uint64_t)(gigabits * 1000);
        section_add_reading(section, subject);
    }
    return section->scan->readings.count > known ? LINE_READ : LINE_PASSED_OVER;
}

const struct format format_kernel_log = {
    .traits = {.name = "kernel-log", .is_port_view = true},
    .phrase = "_core ",
    .opening = driver_line,
    .read_line = read_line,
    .read_other_line = section_ignore_line,
};
