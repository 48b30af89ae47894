/* ibdev2netdev, plain and with -v, and ibdev2pcidev. "(Down)" is the state of the IP interface,
 * which says nothing of the port.
 *
 *     0000:1a:00.0 mlx5_0 (MT4129 - PART) text fw 28.40.1000 port 1 (ACTIVE) ==> ibp26s0 (Up)
 */
#include "parsers/host/host.h"

enum { ADDRESS = 1, DEVICE, TYPE, FIRMWARE, PORT, STATE, INTERFACE, ADDRESS_BEHIND };

static const char row[] =
    "^(?:(" PCI_ADDRESS ") )?([\\w.-]+) (?:(?:\\((\\w+) +- .* fw (\\S+) )?port (\\d+) "
    "(?:\\((\\w+) *\\) )?==> (\\S+) \\(\\w+\\)|==> (" PCI_ADDRESS ")(?: ==> \\w+)?)$";
static const char name_by_address[] = "^(?:ib|en)(?:P(\\d+))?p(\\d+)s(\\d+)(?:f(\\d))?(?:$|np|d)";

/* "0000:1a:00.0" for "ibp26s0"; empty for a name that holds no address. */
static const char *address_in_name(struct arena *arena, struct span interface)
{
    struct pattern *found = pattern_find(name_by_address, interface);
    uint64_t parts[4] = {0};
    if (!found)
        return "";
    for (unsigned i = 0; i < COUNT_OF(parts); i++)
        span_to_decimal(pattern_group(found, i + 1), UINT16_MAX, &parts[i]);
    return arena_format(arena, "%04" PRIx64 ":%02" PRIx64 ":%02" PRIx64 ".%" PRIu64, parts[0],
                        parts[1], parts[2], parts[3]);
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct pattern *found = pattern_find(row, line);
    if (!found)
        return LINE_FOREIGN;
    struct port_view port = {0};
    port_view_open(&port, section, section_text(section, pattern_group(found, DEVICE)),
                   port_number_in(pattern_group(found, PORT)));
    struct span interface = pattern_group(found, INTERFACE);
    struct span address = pattern_group(found, span_is_empty(interface) ? ADDRESS_BEHIND : ADDRESS);
    if (span_is_empty(address))
        address = span_of(address_in_name(&section->capture->arena, interface));
    port_view_read(&port, READING_PCI_ADDRESS, address);
    port_view_read(&port, READING_DEVICE_ID, pattern_group(found, TYPE));
    port_view_read(&port, READING_FIRMWARE, pattern_group(found, FIRMWARE));
    port_view_note(&port, READING_OWN_LOGICAL,
                   logical_state_from_name(pattern_group(found, STATE)));
    port_view_note(&port, READING_LINK_LAYER, interface_link_layer(interface));
    port_view_note(&port, READING_PORT_EXISTS, 0);
    port_view_flush(&port);
    return LINE_READ;
}

const struct format format_ibdev2netdev = {
    .traits = {.name = "ibdev2netdev", .is_port_view = true},
    .phrase = " ==> ",
    .opening = row,
    .read_line = read_line,
};
