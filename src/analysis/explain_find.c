#include "src/analysis/explain_find.h"

#include "src/fabric/build.h"
#include "src/fabric/port_end.h"
#include "src/site/names.h"

static bool is_called(const struct node *node, struct span name)
{
    SCOPED(arena) arena = {0};
    uint64_t guid = 0;
    bool is_guid =
        span_to_hex(name, &guid) && guid && (guid == node->guid || guid == node->node_guid);
    return is_guid || span_equals(name, node->name) ||
           (node->host_key && node->device && span_equals(name, node->device)) ||
           span_equals(name, node_short_name(&arena, node)) ||
           (!span_is_empty(name) && spans_equal(name, node_system(node)));
}

static bool is_port_called(const struct port *port, struct span word)
{
    uint64_t number = label_number_on_quantum2(word);
    if (port->label && span_equals(word, port->label))
        return true;
    return ((number && !port->label) || span_to_decimal(word, PORT_NUMBER_MAX, &number)) &&
           port->number == number;
}

index_array explain_find(const struct fabric *fabric, const char *what)
{
    struct span whole = span_trim(span_of(what));
    struct span rest = whole;
    const char *colon = span_find_last(whole, ':');
    uint64_t lid = 0;
    uint64_t guid = 0;
    if (!span_take(&rest, "lid:") || !span_to_decimal(rest, LID_LAST_UNICAST, &lid))
        span_to_hex(rest, &guid);
    index_array found = {0};
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        bool is_named = is_called(node, whole);
        bool is_owner = colon && is_called(node, (struct span){whole.start, colon});
        NODE_EACH_PORT (fabric, node, index) {
            const struct port *port = fabric_port(fabric, index);
            bool stands_for_node = !node_is_switch(node) || index == node->first_port;
            if (((is_named || port->guid == guid) && stands_for_node) ||
                port_answers_to(port, (unsigned)lid) ||
                (is_owner && is_port_called(port, (struct span){colon + 1, whole.end})) ||
                (port->label && span_equals(whole, port->label)))
                *ARRAY_PUSH(found) = index;
        }
    }
    /* Of a module's ports, and of a cable's ends, the first stands for all. */
    for (uint32_t port = 0; !found.count && fabric->readings.count && port < fabric->ports.count;
         port++) {
        struct port_phy end;
        port_phy_read(fabric, port, &end);
        if (end.phy.serial && span_equals_nocase(whole, end.phy.serial))
            *ARRAY_PUSH(found) = port;
    }
    return found;
}
