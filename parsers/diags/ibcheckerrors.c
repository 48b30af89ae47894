/* ibcheckerrors, which lists the counters above their thresholds and then names their port:
 *
 *     #warn: counter SymbolErrors = 41000     (threshold 10) lid 6 port 12
 *     Error check on lid 6 (leaf03) port 12:  FAILED
 */
#include "parsers/tokens.h"

static const char counter[] = "^#warn: counter (\\w+) = (\\d+)\\s.* lid (\\d+) port (\\d+)$";
static const char verdict[] = "^Error check on lid (\\d+) \\((.*)\\) port \\w+:";

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct pattern *found = pattern_find(verdict, line);
    struct span lid = found ? pattern_group(found, 1) : line;
    struct reading *readings = section->scan->readings.items;
    struct reading port = {0};
    uint64_t value;
    if (found && take_lid(&lid, &port.lid)) {
        for (uint32_t i = section->scan->readings.count;
             i-- > 0 && readings[i].lid == port.lid && !readings[i].name;)
            readings[i].name = section_text(section, pattern_group(found, 2));
        return LINE_READ;
    }
    found = pattern_find(counter, line);
    if (!found)
        return LINE_FOREIGN;
    struct span number = pattern_group(found, 4);
    lid = pattern_group(found, 3);
    port.kind = (uint8_t)counter_from_name(pattern_group(found, 1));
    /* Port 255 is the total of all. */
    if (take_lid(&lid, &port.lid) && take_port_number(&number, &port.number) &&
        port.number != PORT_NUMBER_MAX &&
        span_to_decimal(pattern_group(found, 2), UINT64_MAX, &value))
        section_add_counter(section, port, value);
    return LINE_READ;
}

const struct format format_ibcheckerrors = {
    .traits = {.name = "ibcheckerrors", .names_ports_by_lid = true},
    .phrase = "#warn: counter",
    .opening = counter,
    .read_line = read_line,
};
