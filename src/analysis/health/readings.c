/* The faults that readings show: high counters, mixed firmware, and ibdiagnet's warnings. */
#include "src/fabric/readings.h"
#include "src/analysis/health/health.h"
#include "src/base/majority.h"
#include "src/base/stored_hash.h"
#include "src/site/node_readings.h"

enum { HIGH_COUNT_MIN = 1000, TIMES_THE_MEDIAN = 100 };

/* Counters begin at a boot. A node without an uptime is taken to have run this long. */
enum { USUAL_UPTIME_HOURS = 30 * 24 };

static void check_counters(struct health *health, struct port_total port, bool is_high)
{
    const struct node *node = fabric_owner(health->fabric, port.port);
    /* Without a scan, the counters are all that shows a link that keeps going down. */
    enum reading_kind last = node->is_pasted ? COUNTER_LINK_DOWNED : COUNTER_INTEGRITY_ERRORS;
    struct origin origins[COUNTER_COUNT];
    unsigned count = 0;
    for (enum reading_kind counter = 0; counter <= last; counter++) {
        struct counter_value value;
        if (reading_counter(health->fabric, port.port, counter, &value) && value.count) {
            origins[count++] = value.origin;
            is_high |= value.is_at_ceiling;
        }
    }
    if (!is_high)
        return;
    const struct placed_reading *uptime = reading_of_node(health->fabric, node, READING_UPTIME);
    double hours = uptime ? MAX((double)uptime->value.number / 3600, 1.0) : USUAL_UPTIME_HOURS;
    struct finding finding = finding_of_ports(health->result, CLASS_ERRORS_HIGH,
                                              &(struct port_ref){health->side, port.port}, 1);
    for (unsigned i = 0; i < count; i++)
        finding_cite(health->result, &finding, health->side, origins[i]);
    finding.harm = (float)((double)port.total / hours);
    findings_add(&health->findings, finding);
}

/* Physical error counters that stand out in one capture, which cannot tell how old they are. */
void check_high_counters(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    AUTO_FREE port_total_array totals =
        port_totals(fabric, !fabric->has_scan ? LINK_COUNTERS : PHYSICAL_COUNTERS);
    /* A link has two ports, so this is the middle one. */
    uint32_t middle = fabric->counts.links;
    uint64_t median = fabric->has_scan && middle < totals.count ? totals.items[middle].total : 0;
    ARRAY_EACH (const struct port_total, port, totals)
        check_counters(health, *port,
                       port->total >= HIGH_COUNT_MIN && port->total / TIMES_THE_MEDIAN >= median);
}

/* Equal for the nodes whose firmware should be the same; 0 for a reading that is not judged. */
static uint64_t model_of(const struct fabric *fabric, const struct placed_reading *firmware)
{
    if (firmware->kind != READING_FIRMWARE || firmware->port == NONE)
        return 0;
    /* One host may have boards of two kinds, and ibstat does not tell them apart. */
    const struct node *node = fabric_owner(fabric, firmware->port);
    if (!node->device_id || node->kind == KIND_AGGREGATION || (node->is_pasted && !node->host))
        return 0;
    /* Boards of one chip have firmware of their own, so the PSID counts where it is known. */
    const struct placed_reading *board = reading_of_node(fabric, node, READING_BOARD);
    const char *model = node->is_pasted ? node->device : NULL;
    return hash_mix(hash_text(board ? board->value.text : model), node->device_id);
}

void check_firmware(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    SCOPED(tally) versions = {0};
    SCOPED(index_map) example_of = {0};
    for (uint32_t i = 0; i < fabric->readings.count; i++) {
        const struct placed_reading *reading = &fabric->readings.items[i];
        uint64_t model = model_of(fabric, reading);
        if (model) {
            tally_add(&versions, model, hash_text(reading->value.text));
            index_map_claim(&example_of, hash_text(reading->value.text), i);
        }
    }
    for (uint32_t i = 0; example_of.count > 1 && i < fabric->readings.count; i++) {
        const struct placed_reading *reading = &fabric->readings.items[i];
        struct majority usual = tally_majority(&versions, model_of(fabric, reading));
        if (!usual.members || usual.value == hash_text(reading->value.text))
            continue;
        struct finding finding = finding_of_node(health->result, CLASS_FIRMWARE_MIXED, health->side,
                                                 fabric_port(fabric, reading->port)->node);
        finding.facts.majority = (struct majority_facts){i, index_map_get(&example_of, usual.value),
                                                         usual.votes, .members = usual.members};
        health_add(health, finding, reading->origin);
    }
}

static uint32_t name_of_warning(const char *text)
{
    return stored_hash((struct span){text, text + strcspn(text, ":")});
}

/* One for each name of a warning, or of a sensor's fault, at each place. */
void check_tool_warnings(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    struct arena *arena = &health->result->arena;
    SCOPED(index_map) told = {0};
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        if (reading->kind != READING_TOOL_WARNING || !fabric->ports.count ||
            (reading->is_of_stand_in && reading->port == NONE) /* another subnet has it */)
            continue;
        uint32_t name = name_of_warning(reading->value.text);
        uint32_t port = reading->port == NONE ? 0 : reading->port;
        if (!index_map_add(&told, (uint64_t)name << 32 | port))
            continue;
        enum finding_class class =
            reading->value.number > TOOL_ERROR ? CLASS_HARDWARE_ALARM : CLASS_TOOL_WARNING;
        struct finding *finding = health_add_ports(health, class, port, NONE, reading->origin);
        if (reading->port == NONE) /* what names no port of the fabric is about all of it */
            *finding = finding_of_fabric(*finding);
        else if (fabric_is_switch_itself(fabric, port))
            finding->subject.kind = SUBJECT_NODE;
        finding->facts.readings.now = reading;
        finding->qualifier = arena_format(arena, "%08" PRIx32, name);
        finding->real_qualifier =
            arena_format(arena, "%08" PRIx32,
                         name_of_warning(real_text(fabric->real_names, reading->value.text)));
        finding->severity = reading->value.number >= TOOL_ERROR ? SEVERITY_WARNING : SEVERITY_INFO;
    }
}
