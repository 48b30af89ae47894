#include "src/analysis/finding.h"
#include "src/analysis/health/health.h"
#include "src/base/majority.h"
#include "src/base/stored_hash.h"
#include "src/site/node_readings.h"

static void check_disabled_ports(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    uint32_t first = health->findings.count;
    uint32_t empty = 0;
    for (uint32_t index = 0; fabric->shows_state && index < fabric->ports.count; index++) {
        const struct port *port = fabric_port(fabric, index);
        empty += port->presence == PORT_DOWN;
        if (port->presence == PORT_DOWN && port->physical == PHYSICAL_DISABLED)
            health_add_port(health, CLASS_PORT_DISABLED, index);
    }
    /* Where most empty ports are disabled, that is the site's policy. */
    uint32_t disabled = health->findings.count - first;
    for (uint32_t i = first; disabled > 3 && disabled * 2 > empty && i < health->findings.count;
         i++)
        health->findings.items[i].severity = SEVERITY_INFO;
}

/* Boards of one chip have firmware of their own, so the PSID counts where it is known. */
static uint64_t model_key(const struct fabric *fabric, const struct node *node)
{
    const struct placed_reading *board = reading_of_node(fabric, node, READING_BOARD);
    const char *model = fabric->is_loose ? node->device : NULL;
    return hash_mix(hash_text(board ? board->value.text : model), node->device_id);
}

static void check_firmware(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    struct tally versions = {0};
    struct index_map example_of = {0};
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
            const struct node *node = reading->kind == READING_FIRMWARE && reading->port != NONE
                                          ? fabric_owner(fabric, reading->port)
                                          : NULL;
            /* One host may have boards of two kinds, and ibstat does not tell them apart. */
            if (!node || !node->device_id || node->kind == KIND_AGGREGATION || node->is_scanned ||
                (fabric->is_loose && !node->host))
                continue;
            struct majority usual = tally_majority(&versions, model_key(fabric, node));
            if (pass == 0) {
                tally_add(&versions, model_key(fabric, node), hash_text(reading->value.text));
                index_map_claim(&example_of, hash_text(reading->value.text),
                                (uint32_t)(reading - fabric->readings.items));
            } else if (usual.value != hash_text(reading->value.text)) {
                struct finding *finding =
                    health_add(health,
                               finding_of_node(health->result, CLASS_FIRMWARE_MIXED, health->side,
                                               fabric_port(fabric, reading->port)->node),
                               reading->origin);
                finding->facts.majority = (struct majority_facts){
                    (uint32_t)(reading - fabric->readings.items),
                    index_map_get(&example_of, usual.value), usual.votes, usual.members};
            }
        }
    }
    tally_release(&versions);
    index_map_release(&example_of);
}

/* What names no port of the fabric is about all of it. */
static struct finding *report_reading(struct health *health, enum finding_class class,
                                      const struct placed_reading *reading)
{
    struct port_ref ref = {health->side, reading->port == NONE ? 0 : reading->port};
    struct finding finding = finding_of_ports(health->result, class, &ref, 1);
    finding.facts.readings.now = reading;
    if (reading->port == NONE)
        finding = finding_of_fabric(finding);
    else if (fabric_is_switch_itself(health->fabric, reading->port))
        finding.subject.kind = SUBJECT_NODE;
    return health_add(health, finding, reading->origin);
}

/* ibdiagnet's log is read for a scan, and again for the ports that the scan lacks. */
static bool is_told_elsewhere(const struct health *health, const struct placed_reading *reading)
{
    if (result_is_beside_scans(health->result))
        return reading->port == NONE || fabric_owner(health->fabric, reading->port)->is_scanned;
    return reading->is_of_stand_in && reading->port == NONE;
}

/* One for each name of a warning at each place. */
static void check_tool_warnings(struct health *health)
{
    struct index_map told = {0};
    ARRAY_EACH (const struct placed_reading, reading, health->fabric->readings) {
        if (reading->kind != READING_TOOL_WARNING || !health->fabric->ports.count ||
            is_told_elsewhere(health, reading))
            continue;
        const char *text = reading->value.text;
        uint32_t name = stored_hash((struct span){text, text + strcspn(text, ":")});
        uint32_t index = health->findings.count;
        if (index_map_claim(&told,
                            (uint64_t)name << 32 | (reading->port == NONE ? 0 : reading->port),
                            index) != index)
            continue;
        struct finding *finding = report_reading(health, CLASS_TOOL_WARNING, reading);
        finding->qualifier = arena_format(&health->result->arena, "%08" PRIx32, name);
        finding->severity = reading->value.number == TOOL_ERROR ? SEVERITY_WARNING : SEVERITY_INFO;
    }
    index_map_release(&told);
}

void check_links(struct health *health)
{
    if (!health->fabric->is_loose)
        check_disabled_ports(health);
    check_firmware(health);
    check_tool_warnings(health);
}
