/* What a diff needs to know of each class of fault, to tell new from standing and repaired. */
#include "src/analysis/health/health.h"
#include "src/site/node_readings.h"

enum { CHANGES_OF_LINK = TRAIT_ABSENCE | TRAIT_RECABLING };

static const struct fault_rule rules[CLASS_COUNT] = {
    [CLASS_LINK_LOST] = {.aspect = ASPECT_LINK},
    [CLASS_LINK_MOVED] = {.aspect = ASPECT_LINK},
    [CLASS_LINK_DEGRADED] = {.aspect = ASPECT_RATE},
    [CLASS_PORT_DOWN] = {CHECK_STATE, CHANGES_OF_LINK, .aspect = ASPECT_LINK},
    [CLASS_PORT_NOT_ACTIVE] = {CHECK_STATE, .aspect = ASPECT_STATE},
    [CLASS_LID_UNASSIGNED] = {CHECK_LID, .aspect = ASPECT_LID},
    [CLASS_LID_DUPLICATE] = {CHECK_LID, .aspect = ASPECT_LID},
    [CLASS_GUID_DUPLICATE] = {.aspect = ASPECT_CABLING},
    [CLASS_MANAGER_MISSING] = {.aspect = ASPECT_TOOL_CHECKS},
    [CLASS_MANAGER_DOWN] = {.aspect = ASPECT_MASTER},
    [CLASS_MANAGER_DUPLICATE] = {.aspect = ASPECT_TOOL_CHECKS},
    [CLASS_PLANE_MISSING] = {0, CHANGES_OF_LINK, ASPECT_LINK, true, .marks_qualifier = true},
    [CLASS_LINK_SLOW] = {0, TRAIT_OF_RATE, ASPECT_RATE, .ends_by_change = true},
    [CLASS_MODULE_FAULT] = {.aspect = ASPECT_MODULE},
    [CLASS_LIGHT_LOW] = {.aspect = ASPECT_LIGHT},
    [CLASS_LIGHT_HIGH] = {.aspect = ASPECT_LIGHT},
    [CLASS_HARDWARE_ALARM] = {.marks_qualifier = true},
    [CLASS_BER_HIGH] = {.aspect = ASPECT_BER},
    [CLASS_SWITCH_ABSENT] = {.aspect = ASPECT_CABLING},
    [CLASS_UPLINKS_FEWER] = {.aspect = ASPECT_CABLING},
    [CLASS_ADAPTERS_FEWER] = {.aspect = ASPECT_CABLING},
    [CLASS_TOOL_WARNING] = {0, TRAIT_CHANGE, ASPECT_TOOL_CHECKS, .marks_qualifier = true},
};

const struct fault_rule *fault_rule(enum finding_class class)
{
    return &rules[class];
}

/* BEFORE did not read the node's firmware, or its PSID, without which it has other peers. */
static bool had_unjudged_firmware(const struct result *result, const struct finding *finding)
{
    const struct node *old = result_node(result, result_as_before(result, finding->ports[0]));
    const struct fabric *before = result_fabric(result, BEFORE);
    const struct fabric *after = result_fabric(result, AFTER);
    const struct placed_reading *was = reading_of_node(before, old, READING_FIRMWARE);
    const struct placed_reading *now = &after->readings.items[finding->facts.majority.own];
    return !was || (strcmp(was->value.text, now->value.text) == 0 &&
                    !reading_of_node(before, old, READING_BOARD) &&
                    reading_of_node(after, fabric_owner(after, now->port), READING_BOARD));
}

bool fault_stood_unseen(const struct result *result, const struct finding *finding)
{
    const struct port *was = result_port_on(result, finding->ports[0], BEFORE);
    const struct port *now = result_port_on(result, finding->ports[0], AFTER);
    switch (finding->class) {
    case CLASS_PORT_DOWN: /* neither scan has the port, so nothing suggests that it was up */
        return !was && result_has_scan(result, AFTER) &&
               result_node(result, finding->ports[0])->is_pasted &&
               finding->facts.end->reason != DOWN_HAD_LID;
    case CLASS_PORT_NOT_ACTIVE:
        return was && logical_is_waiting(was->logical);
    case CLASS_LID_UNASSIGNED:
        return was && was->lid == LID_UNASSIGNED;
    case CLASS_LINK_SLOW:
        return was && now && was->peer != NONE && rate_change(was->rate, now->rate) >= 0;
    case CLASS_FIRMWARE_MIXED:
        return was && had_unjudged_firmware(result, finding);
    default:
        return false;
    }
}

const char *fault_mark(const struct result *result, struct arena *arena,
                       const struct finding *finding, struct port_ref port)
{
    const char *kind = rules[finding->class].marks_qualifier ? finding->qualifier : NULL;
    if (finding->class == CLASS_SOURCE_CONFLICT)
        kind = conflict_kind_name(finding->facts.conflict->kind);
    /* Formats disagree on the numbers of an adapter's ports. */
    unsigned number =
        node_is_switch(result_node(result, port)) ? result_port(result, port)->number : 0;
    return arena_format(arena, "%s%s%s/%u", class_info(finding->class)->name, kind ? "@" : "",
                        kind ? kind : "", number);
}

bool fault_is_known(struct result *result, const struct finding *finding)
{
    const struct fabric *before = result_fabric(result, BEFORE);
    for (unsigned i = 0; i < finding->id_port_count; i++) {
        struct port_ref port = result_as_before(result, finding->ports[i]);
        if (port.side != BEFORE)
            return false;
        const struct placed_reading *known =
            reading_of_guid(before, result_node(result, port)->guid, READING_KNOWN_FAULT);
        const char *mark = known ? fault_mark(result, &result->arena, finding, port) : NULL;
        while (known && strcmp(known->value.text, mark) != 0)
            known = reading_next(before, known);
        if (!known)
            return false;
    }
    return true;
}
