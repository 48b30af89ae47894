#include "src/wording/support.h"

#include "src/fabric/readings.h"
#include "src/site/names.h"
#include "src/wording/phrases.h"

enum { FACTS_OF_A_KIND = 4 };

static void add_cable(struct result *result, struct incident *incident,
                      const struct finding *finding, unsigned *told)
{
    struct port_ref end = finding->ports[0];
    const char *cable = class_info(finding->class)->cause == CAUSE_CABLES &&
                                class_info(finding->class)->subject == SUBJECT_LINK
                            ? result_cable(result, &result->arena, end)
                            : NULL;
    if (cable && (*told)++ < FACTS_OF_A_KIND)
        incident_add_fact(incident, "cable",
                          arena_format(&result->arena, "%s: %s",
                                       phrase_port(result, &result->arena, end), cable));
}

static void add_own_words(struct result *result, struct incident *incident, struct port_ref ref,
                          struct index_map *told)
{
    uint32_t side = result->snapshot_count - 1;
    const struct fabric *fabric = result_fabric(result, side);
    const struct node *node = result_node(result, ref);
    struct arena *arena = &result->arena;
    const struct placed_reading *own =
        node->kind == KIND_ADAPTER
            ? reading_of_guid(fabric, result_port(result, ref)->guid, READING_OWN_STATE)
            : NULL;
    const struct placed_reading *said[] = {own && !result_port_on(result, ref, side) ? own : NULL,
                                           reading_by_name(fabric, node, READING_REMARK)};
    for (size_t i = 0; i < COUNT_OF(said); i++) {
        for (const struct placed_reading *reading = said[i];
             reading && told->count < FACTS_OF_A_KIND; reading = reading_next(fabric, reading)) {
            uint32_t known = told->count;
            if (index_map_claim(told, (uintptr_t)reading, known) != known)
                break;
            const char *place = capture_place(result_capture(result, side), arena, reading->origin);
            const char *words =
                reading->value.text
                    ? arena_format(arena, "%.*s: %s", SPAN_ARGUMENTS(node_system(node)),
                                   reading->value.text)
                    : arena_format(arena, "%s is alive, and its port is %s",
                                   node_short_name(arena, node),
                                   physical_state_name((enum physical_state)reading->value.number));
            incident_add_fact(incident, node_is_switch(node) ? "switch" : "host",
                              arena_format(arena, "%s (%s)", words, place));
        }
    }
}

static void add_error_pattern(struct result *result, struct incident *incident)
{
    const struct node *node = result_node(result, incident->subject);
    const char *name = node_title(&result->arena, node);
    uint32_t rising = incident->tally[CLASS_ERRORS_RISING];
    if (rising == 1)
        incident_add_fact(
            incident, "errors",
            arena_format(&result->arena, "local: they rise on no other link of %s", name));
    else
        incident_add_fact(incident, "errors",
                          arena_format(&result->arena,
                                       "shared: they rise on %u links of %s, so suspect the switch "
                                       "or its surroundings too",
                                       rising, name));
}

void corroborate_incident(struct result *result, struct incident *incident)
{
    if (incident->severity < SEVERITY_WARNING ||
        (!result_fabric(result, 0)->readings.count &&
         !result_fabric(result, result->snapshot_count - 1)->readings.count))
        return;
    struct index_map told = {0};
    unsigned cables = 0;
    ARRAY_EACH (const uint32_t, index, incident->findings) {
        const struct finding *finding = &result->findings.items[*index];
        add_cable(result, incident, finding, &cables);
        for (unsigned i = 0; i < finding->port_count && finding->severity >= SEVERITY_WARNING; i++)
            add_own_words(result, incident, finding->ports[i], &told);
    }
    index_map_release(&told);
    if (incident->tally[CLASS_ERRORS_RISING])
        add_error_pattern(result, incident);
}
