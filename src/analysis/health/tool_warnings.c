/* ibdiagnet's own warnings and errors, and the faults that its sensors show, as findings. */
#include "src/analysis/health/health.h"
#include "src/base/stored_hash.h"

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

/* One for each name of a warning at each place. */
void check_tool_warnings(struct health *health)
{
    struct index_map told = {0};
    ARRAY_EACH (const struct placed_reading, reading, health->fabric->readings) {
        if (reading->kind != READING_TOOL_WARNING || !health->fabric->ports.count ||
            (reading->is_of_stand_in && reading->port == NONE) /* another subnet has it */)
            continue;
        const char *text = reading->value.text;
        uint32_t name = stored_hash((struct span){text, text + strcspn(text, ":")});
        uint32_t index = health->findings.count;
        if (index_map_claim(&told,
                            (uint64_t)name << 32 | (reading->port == NONE ? 0 : reading->port),
                            index) != index)
            continue;
        struct finding *finding = report_reading(
            health, reading->value.number > TOOL_ERROR ? CLASS_HARDWARE_ALARM : CLASS_TOOL_WARNING,
            reading);
        finding->qualifier = arena_format(&health->result->arena, "%08" PRIx32, name);
        const char *real = real_text(health->fabric->real_names, text);
        finding->real_qualifier =
            arena_format(&health->result->arena, "%08" PRIx32,
                         stored_hash((struct span){real, real + strcspn(real, ":")}));
        finding->severity = reading->value.number >= TOOL_ERROR ? SEVERITY_WARNING : SEVERITY_INFO;
    }
    index_map_release(&told);
}
