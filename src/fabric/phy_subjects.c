#include "src/fabric/phy_subjects.h"

#include "src/fabric/panel.h"
#include "src/model/phy.h"

static bool names_port(const struct reading *reading)
{
    return reading->guid || reading->lid || reading->device || reading->is_of_switch;
}

static bool lacks_port(const scan_array *scans)
{
    POINTER_EACH (struct scan, scan, *scans) {
        for (uint32_t i = 0; scan->format->names_ports_by_lid && i < scan->readings.count; i++) {
            const struct reading *reading = &scan->readings.items[i];
            if (reading->kind == READING_PHY && !names_port(reading))
                return true;
        }
    }
    return false;
}

static void learn_serial(struct subjects *subjects, const char *serial,
                         const struct reading *reading)
{
    uint32_t index = subjects->modules.count;
    uint32_t known = index_map_claim(&subjects->by_serial, hash_text(serial), index);
    if (known == index) {
        *ARRAY_PUSH(subjects->modules) = (struct module_place){reading, .has_one_port = true};
    } else if (known != AMBIGUOUS) {
        struct module_place *place = &subjects->modules.items[known];
        place->has_one_port &= place->reading->number == reading->number;
        if (place->reading->guid != reading->guid)
            index_map_set(&subjects->by_serial, hash_text(serial), AMBIGUOUS);
    }
}

void phy_subjects_learn_serials(struct subjects *subjects, const scan_array *scans)
{
    if (!lacks_port(scans))
        return;
    POINTER_EACH (struct scan, scan, *scans) {
        ARRAY_EACH (const struct reading, reading, scan->readings) {
            const char *serial = reading->kind == READING_PHY ? reading->value.phy->serial : NULL;
            serial = reading->kind == READING_CABLE_SERIAL ? reading->value.text : serial;
            if (serial && reading->guid && reading->number)
                learn_serial(subjects, serial, reading);
        }
    }
}

/* The ports of a twin-port module share its serial, so there the label must tell which it is. */
void phy_tie_by_serial(const struct subjects *subjects, struct reading *reading)
{
    const struct phy *phy = reading->value.phy;
    uint32_t index = phy->serial && !names_port(reading)
                         ? index_map_get(&subjects->by_serial, hash_text(phy->serial))
                         : NONE;
    if (index >= subjects->modules.count)
        return;
    const struct module_place *place = &subjects->modules.items[index];
    if (!place->has_one_port && !phy->label)
        return;
    reading->guid = place->reading->guid;
    reading->is_of_node_guid = place->reading->is_of_node_guid;
    reading->number = place->has_one_port ? place->reading->number : 0;
}

uint64_t phy_unplaced_guid(const struct subjects *subjects, const char *path,
                           const struct reading *reading)
{
    return stand_in_guid(subjects->real, span_of(""), span_of(path), reading->line + 1);
}

void phy_find_pasted_subject(const struct subjects *subjects, const struct fabric *fabric,
                             const char *path, struct reading *reading)
{
    const char *label = reading->value.phy->label;
    uint8_t number = label ? panel_number(panel_of_label(label), label) : 0;
    bool has_no_place = reading->guid ? fabric_has_scanned(fabric, reading->guid)
                                      : !reading->lid || fabric->has_scan;
    if (has_no_place || (label && !reading->number && !reading->device && !number)) {
        *reading = (struct reading){.value = reading->value,
                                    .guid = phy_unplaced_guid(subjects, path, reading),
                                    .line = reading->line,
                                    .kind = READING_PHY};
    } else if (label && !reading->device) {
        reading->is_of_switch |= strchr(label, '/') || number > 1;
        reading->number = reading->is_of_switch && !reading->number ? number : reading->number;
    }
}

uint8_t phy_port_number(const struct fabric *fabric, const struct node *node,
                        const struct reading *reading)
{
    const char *label = reading->value.phy->label;
    if (reading->number || !label || !node_is_switch(node))
        return reading->number;
    return panel_number(node->is_pasted ? panel_of_label(label) : panel_of(fabric, node), label);
}
