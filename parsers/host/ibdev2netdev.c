/* ibdev2netdev, plain and with -v, and ibdev2pcidev. "(Down)" is the state of the IP interface,
 * which says nothing of the port.
 *
 *     0000:1a:00.0 mlx5_0 (MT4129 - PART) text fw 28.40.1000 port 1 (ACTIVE) ==> ibp26s0 (Up)
 */
#include "parsers/host/interfaces.h"
#include "parsers/host/port_view.h"
#include "parsers/tokens.h"

enum { ADDRESS = 1, DEVICE, TYPE, FIRMWARE, PORT, STATE, INTERFACE, ADDRESS_BEHIND };

static const char row[] =
    "^(?:(" PCI_ADDRESS ") )?([\\w.-]+) (?:(?:\\((\\w+) +- .* fw (\\S+) )?port (\\d+) "
    "(?:\\((\\w+) *\\) )?==> (\\S+) \\(\\w+\\)|==> (" PCI_ADDRESS ")(?: ==> \\w+)?)$";

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct pattern *found = pattern_find(row, line);
    if (!found)
        return LINE_FOREIGN;
    struct port_view port = {.device = section_text(section, pattern_group(found, DEVICE))};
    struct span number = pattern_group(found, PORT);
    struct span interface = pattern_group(found, INTERFACE);
    struct span address = pattern_group(found, span_is_empty(interface) ? ADDRESS_BEHIND : ADDRESS);
    take_port_number(&number, &port.number);
    port_view_note_text(&port, section, READING_PCI_ADDRESS,
                        span_is_empty(address) ? interface_pci_address(section, interface)
                                               : section_text(section, address));
    port_view_note(&port, section, READING_DEVICE_ID,
                   device_id_from_type(pattern_group(found, TYPE)));
    port_view_note_text(&port, section, READING_FIRMWARE,
                        section_text(section, pattern_group(found, FIRMWARE)));
    port_view_note(&port, section, READING_OWN_LOGICAL,
                   logical_state_from_name(pattern_group(found, STATE)));
    port_view_note(&port, section, READING_LINK_LAYER, interface_link_layer(interface));
    port_view_note(&port, section, READING_PORT_EXISTS, 0);
    port_view_flush(&port, section);
    return LINE_READ;
}

const struct format format_ibdev2netdev = {
    .traits = {.name = "ibdev2netdev", .is_port_view = true},
    .phrase = " ==> ",
    .opening = row,
    .read_line = read_line,
};
