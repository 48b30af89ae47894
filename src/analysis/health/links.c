#include "src/analysis/finding.h"
#include "src/analysis/health/health.h"
#include "src/base/majority.h"
#include "src/base/stored_hash.h"

/* InfiniBand is specified for one bit error in 10^12, after correction. */
#define BER_LIMIT 1e-12

static void check_disabled_ports(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    uint32_t first = result->findings.count;
    uint32_t empty = 0;
    for (uint32_t index = 0; fabric->shows_state && index < fabric->ports.count; index++) {
        const struct port *port = fabric_port(fabric, index);
        empty += port->presence == PORT_DOWN;
        if (port->presence == PORT_DOWN && port->physical == PHYSICAL_DISABLED) {
            struct finding *finding =
                finding_add(result, CLASS_PORT_DISABLED, &(struct port_ref){side, index}, 1);
            finding_cite(result, finding, side, port->origin);
            finding->detail = "Down/Disabled";
        }
    }
    /* Where most empty ports are disabled, that is the site's policy. */
    uint32_t disabled = result->findings.count - first;
    for (uint32_t i = first; disabled > 3 && disabled * 2 > empty && i < result->findings.count;
         i++)
        result->findings.items[i].severity = SEVERITY_INFO;
}

static void check_firmware(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    struct tally versions = {0};
    struct index_map example_of = {0};
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
            const struct node *node = reading->kind == READING_FIRMWARE && reading->port != NONE
                                          ? fabric_owner(fabric, reading->port)
                                          : NULL;
            if (!node || !node->device_id || node->kind == KIND_AGGREGATION)
                continue;
            struct majority usual = tally_majority(&versions, node->device_id);
            if (pass == 0) {
                tally_add(&versions, node->device_id, hash_text(reading->value.text));
                index_map_claim(&example_of, hash_text(reading->value.text),
                                (uint32_t)(reading - fabric->readings.items));
            } else if (usual.value != hash_text(reading->value.text)) {
                struct finding *finding = finding_add_node(
                    result, CLASS_FIRMWARE_MIXED, side, fabric_port(fabric, reading->port)->node);
                finding_cite(result, finding, side, reading->origin);
                finding_describe(
                    result, finding, "runs %s; %u of %u of its model run %s", reading->value.text,
                    usual.votes, usual.members,
                    fabric->readings.items[index_map_get(&example_of, usual.value)].value.text);
            }
        }
    }
    tally_release(&versions);
    index_map_release(&example_of);
}

static void check_readings(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    struct index_map told = {0};
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        bool is_high = reading->kind == READING_BER && reading->value.real > BER_LIMIT;
        if ((!is_high && reading->kind != READING_TOOL_WARNING) ||
            (is_high && reading->port == NONE) || !fabric->ports.count)
            continue;
        struct port_ref ref = {side, reading->port == NONE ? 0 : reading->port};
        size_t name_length = is_high ? 0 : strcspn(reading->value.text, ":");
        uint32_t index = result->findings.count;
        if (index_map_claim(&told,
                            hash_mix(hash_span((struct span){reading->value.text,
                                                             reading->value.text + name_length}),
                                     ref.port),
                            index) != index)
            continue;
        struct finding *finding =
            finding_add(result, is_high ? CLASS_BER_HIGH : CLASS_TOOL_WARNING, &ref, 1);
        finding_cite(result, finding, side, reading->origin);
        finding_describe(
            result, finding, is_high ? "bit error rate %s, above 1e-12" : "%s",
            is_high ? arena_format(&result->arena, "%g after correction", reading->value.real)
                    : reading->value.text);
        if (!is_high) {
            finding->qualifier = arena_format(
                &result->arena, "%08" PRIx32,
                stored_hash((struct span){reading->value.text, reading->value.text + name_length}));
            finding->severity = reading->value.number ? SEVERITY_WARNING : SEVERITY_INFO;
        }
    }
    index_map_release(&told);
}

void check_links(struct result *result, uint32_t side)
{
    check_disabled_ports(result, side);
    check_firmware(result, side);
    check_readings(result, side);
}
