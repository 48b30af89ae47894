/* Firmware, cables and the master subnet manager. */
#include "src/analysis/detectors.h"
#include "src/analysis/finding.h"
#include "src/fabric/readings.h"
#include "src/site/node_readings.h"

static void diff_firmware(struct result *result)
{
    const struct fabric *before = result_fabric(result, BEFORE);
    for (uint32_t index = 0; index < before->nodes.count; index++) {
        const struct node *twin = match_twin_node(&result->match, BEFORE, index);
        if (!twin || result->match.is_exchanged[BEFORE][index] || twin->kind == KIND_AGGREGATION)
            continue;
        const struct placed_reading *was =
            reading_of_node(before, fabric_node(before, index), READING_FIRMWARE);
        const struct placed_reading *now =
            reading_of_node(result_fabric(result, AFTER), twin, READING_FIRMWARE);
        if (was && now && strcmp(was->value.text, now->value.text) != 0)
            finding_set_readings(
                result, finding_add_node(result, CLASS_FIRMWARE_CHANGED, BEFORE, index), was, now);
    }
}

static void diff_master(struct result *result)
{
    const struct placed_reading *was = reading_master(result_fabric(result, BEFORE), NULL);
    const struct placed_reading *now = reading_master(result_fabric(result, AFTER), NULL);
    if (!was || !now || result->match.port_twin[BEFORE][was->port] == now->port ||
        reading_master(result_fabric(result, AFTER), now) ||
        reading_master(result_fabric(result, BEFORE), was))
        return;
    struct finding *finding =
        finding_add(result, CLASS_MANAGER_MOVED, &(struct port_ref){BEFORE, was->port}, 1);
    finding_set_new_node(result, finding,
                         fabric_port(result_fabric(result, AFTER), now->port)->node);
    finding_set_readings(result, finding, was, now);
}

/* Whether the link at a port of AFTER went down between the captures, by its own counter. */
static bool was_down(const struct result *result, uint32_t port)
{
    struct counter_growth downs;
    return counter_measure(result, port, COUNTER_LINK_DOWNED, &downs) && downs.now > downs.was &&
           !uptime_shows_reboot_at_link(result, port);
}

static void diff_cable(struct result *result, uint32_t link)
{
    const struct fabric *after = result_fabric(result, AFTER);
    uint32_t ends[] = {link, fabric_port(after, link)->peer};
    const struct placed_reading *was = NULL;
    const struct placed_reading *now = NULL;
    bool has_changed = false;
    /* Each end of an optical link has a module, and a serial number, of its own. */
    for (int i = 0; i < 2 && !has_changed; i++) {
        const struct placed_reading *old =
            reading_of_port(result_fabric(result, BEFORE), result->match.port_twin[AFTER][ends[i]],
                            READING_CABLE_SERIAL);
        const struct placed_reading *new = reading_of_port(after, ends[i], READING_CABLE_SERIAL);
        if (old && new) {
            was = old;
            now = new;
            has_changed = strcmp(old->value.text, new->value.text) != 0;
        }
    }
    if (!was || !(has_changed || was_down(result, ends[0]) || was_down(result, ends[1])))
        return;
    struct finding *finding =
        finding_add_link(result, has_changed ? CLASS_CABLE_REPLACED : CLASS_CABLE_RESEATED,
                         (struct port_ref){AFTER, link});
    finding_set_readings(result, finding, was, now);
}

void diff_inventory(struct result *result)
{
    const struct fabric *after = result_fabric(result, AFTER);
    if (!after->readings.count || !result_fabric(result, BEFORE)->readings.count)
        return;
    diff_firmware(result);
    diff_master(result);
    for (uint32_t port = 0; port < after->ports.count; port++) {
        if (fabric_leads_link(after, port) && match_keeps_link(&result->match, AFTER, port))
            diff_cable(result, port);
    }
}
