#include "src/fabric/readings.h"

#include "src/fabric/panel.h"
#include "src/fabric/subjects.h"
#include "src/model/phy.h"

static uint64_t port_key(const struct fabric *fabric, uint32_t port)
{
    const struct port *own = fabric_port(fabric, port);
    return hash_mix(own->guid, fabric_port_needs_number(fabric, port) ? own->number : 0);
}

/* A subject's readings mostly lie side by side, so all of them cost one cache miss. */
static const struct placed_reading *find(const struct fabric *fabric, uint64_t key,
                                         enum reading_kind kind)
{
    uint32_t index =
        fabric->reading_kinds >> kind & 1 ? index_map_get(&fabric->reading_by_subject, key) : NONE;
    while (index != NONE && fabric->readings.items[index].kind != kind)
        index = fabric->readings.items[index].sibling;
    return index == NONE ? NULL : &fabric->readings.items[index];
}

const struct placed_reading *reading_of_port(const struct fabric *fabric, uint32_t port,
                                             enum reading_kind kind)
{
    return fabric->reading_kinds >> kind & 1 ? find(fabric, port_key(fabric, port), kind) : NULL;
}

const struct placed_reading *reading_of_guid(const struct fabric *fabric, uint64_t guid,
                                             enum reading_kind kind)
{
    return find(fabric, hash_mix(guid, 0), kind);
}

static uint64_t name_key(struct span name)
{
    return hash_mix(host_key_of(name), 0);
}

const struct placed_reading *reading_of_name(const struct fabric *fabric, struct span name,
                                             enum reading_kind kind)
{
    return span_is_empty(name) ? NULL : find(fabric, name_key(name), kind);
}

const struct placed_reading *reading_next(const struct fabric *fabric,
                                          const struct placed_reading *reading)
{
    return reading->next == NONE ? NULL : &fabric->readings.items[reading->next];
}

const struct placed_reading *reading_master(const struct fabric *fabric,
                                            const struct placed_reading *previous)
{
    for (uint32_t i = previous ? (uint32_t)(previous - fabric->readings.items) + 1 : 0;
         i < fabric->readings.count; i++) {
        const struct placed_reading *reading = &fabric->readings.items[i];
        if (reading->kind == READING_MANAGER && reading->value.number == MANAGER_MASTER &&
            reading->port != NONE)
            return reading;
    }
    return NULL;
}

/* What ibqueryerrors vouches for by not listing it. It speaks for the fabric only if it checked
 * nearly all nodes: --ca leaves out the switches, which may be few. */
static unsigned unlisted_zeros(const struct fabric *fabric, uint32_t port, struct origin *origin)
{
    const struct placed_reading *all = reading_of_guid(fabric, 0, READING_ALL_COUNTED);
    if (!all)
        return 0;
    uint64_t unchecked = fabric->scanned_count - MIN(all->value.number, fabric->scanned_count);
    if (unchecked * 10 > fabric->scanned_count || unchecked * 2 > fabric->counts.switches ||
        reading_of_guid(fabric, 0, READING_QUERY_FAILED) ||
        reading_of_guid(fabric, fabric_owner(fabric, port)->guid, READING_QUERY_FAILED))
        return 0;
    *origin = all->origin;
    /* Older packs do not name the counters, and hold no overruns. */
    const struct placed_reading *shown = reading_of_guid(fabric, 0, READING_ZERO_UNLISTED);
    return shown ? (unsigned)shown->value.number : ALL_COUNTERS & ~(1U << COUNTER_OVERRUNS);
}

bool reading_counter(const struct fabric *fabric, uint32_t port, enum reading_kind counter,
                     struct counter_value *value)
{
    *value = (struct counter_value){0};
    const struct placed_reading *reading = reading_of_port(fabric, port, counter);
    if (reading && !counter_is_count(reading->value.number))
        return false;
    if (reading) {
        *value = (struct counter_value){reading->value.number, reading->origin,
                                        counter_is_at_ceiling(counter, reading->value)};
        return true;
    }
    const struct placed_reading *counted = reading_of_port(fabric, port, READING_COUNTED);
    if (counted && counted->value.number >> counter & 1) {
        value->origin = counted->origin;
        return true;
    }
    return unlisted_zeros(fabric, port, &value->origin) >> counter & 1;
}

bool reading_has_counters(const struct fabric *fabric, uint32_t port, unsigned counters)
{
    struct counter_value value;
    const struct placed_reading *counted = reading_of_port(fabric, port, READING_COUNTED);
    counters &= counted ? ~(unsigned)counted->value.number : ALL_COUNTERS;
    counters &= counters ? ~unlisted_zeros(fabric, port, &value.origin) : 0;
    for (enum reading_kind counter = 0; counter < COUNTER_COUNT; counter++) {
        if (counters >> counter & 1 && !reading_counter(fabric, port, counter, &value))
            return false;
    }
    return true;
}

int64_t reading_duration(const struct placed_reading *reading)
{
    return (int64_t)MIN(reading->value.number, UINT32_MAX) * SECOND;
}

static bool is_larger(struct reading_value value, struct reading_value other)
{
    if (counter_is_count(value.number) != counter_is_count(other.number))
        return counter_is_count(value.number);
    return value.number != other.number ? value.number > other.number : value.bits > other.bits;
}

static void place(struct fabric *fabric, uint64_t key, struct placed_reading reading)
{
    _Static_assert(READING_KIND_COUNT <= 64, "each kind has a bit");
    enum merge_rule rule = reading_info(reading.kind)->merge;
    reading.sibling = index_map_get(&fabric->reading_by_subject, key);
    uint32_t *link = &reading.sibling;
    while (*link != NONE && fabric->readings.items[*link].kind != reading.kind)
        link = &fabric->readings.items[*link].sibling;
    struct placed_reading *known = *link == NONE ? NULL : &fabric->readings.items[*link];
    if (!known || rule == MERGE_KEEP_ALL) {
        reading.next = *link;
        *link = known ? known->sibling : NONE;
        fabric->reading_kinds |= UINT64_C(1) << reading.kind;
        index_map_set(&fabric->reading_by_subject, key, fabric->readings.count);
        *ARRAY_PUSH(fabric->readings) = reading;
    } else if (rule == MERGE_UNION) {
        known->value.number |= reading.value.number;
    } else if (rule == MERGE_LAST ||
               (rule == MERGE_LARGEST && is_larger(reading.value, known->value))) {
        reading.sibling = known->sibling;
        *known = reading;
    }
}

/* Without a name in its content or its prompt, a file is about whatever its path names. */
static void place_by_name(struct fabric *fabric, const struct reading *reading, const char *path,
                          struct placed_reading placed)
{
    fabric->has_named_readings = true;
    if (reading->name) {
        place(fabric, name_key(span_of(reading->name)), placed);
        return;
    }
    for (const char *word = path; *word; word += strspn(word, PATH_SEPARATORS)) {
        struct span name = {word, word + strcspn(word, PATH_SEPARATORS)};
        place(fabric, name_key(name), placed);
        if (span_find(name, "-"))
            place(fabric, name_key((struct span){word, span_find(name, "-")}), placed);
        word = name.end;
    }
}

static uint32_t find_subject(const struct fabric *fabric, const struct reading *reading,
                             const struct index_map *by_lid)
{
    /* db_csv names ports by their node's GUID, which can equal another node's port GUID. */
    uint32_t by_node = index_map_get(&fabric->by_node_guid, reading->guid);
    uint32_t by_port = reading->guid ? index_map_get(&fabric->by_port_guid, reading->guid)
                                     : index_map_get(by_lid, reading->lid);
    uint32_t index =
        by_node != NONE && (by_port == NONE || reading->is_of_node_guid) ? by_node : by_port;
    if (index >= AMBIGUOUS)
        return NONE;
    const struct node *node = fabric_node(fabric, index);
    enum reading_scope scope = reading_info(reading->kind)->scope;
    if (reading->kind == READING_PHY && node_is_switch(node)) {
        const char *label = reading->value.phy->label;
        uint8_t number = reading->number;
        if (!number && label)
            number = panel_number(node->is_pasted ? panel_of_label(label) : panel_of(fabric, node),
                                  label);
        return number ? fabric_find_port(fabric, node, 0, number, NULL) : NONE;
    }
    if (scope <= SCOPE_NODE ||
        (node_is_switch(node) && (!reading->number || scope == SCOPE_ADDRESS)))
        return node->first_port;
    uint32_t port =
        fabric_find_port(fabric, node, index == by_node ? 0 : reading->guid, reading->number, NULL);
    NODE_EACH_PORT (fabric, node, own) {
        if (port == NONE && !reading->number && reading->lid &&
            fabric_port(fabric, own)->lid == reading->lid)
            port = own;
    }
    return port == NONE && !reading->number ? node->first_port : port;
}

/* For a reading of the physical layer that the scan does not place. */
static void find_pasted_subject(const struct placing *placing, const char *path,
                                struct reading *reading)
{
    const char *label = reading->value.phy->label;
    uint8_t number = label ? panel_number(panel_of_label(label), label) : 0;
    bool has_no_place = reading->guid ? fabric_has_scanned(placing->fabric, reading->guid)
                                      : !reading->lid || placing->fabric->has_scan;
    if (has_no_place || (label && !reading->number && !reading->device && !number)) {
        *reading = (struct reading){.value = reading->value,
                                    .guid = phy_unplaced_guid(placing->subjects, path, reading),
                                    .line = reading->line,
                                    .kind = READING_PHY};
    } else if (label && !reading->device) {
        reading->is_of_switch |= strchr(label, '/') || number > 1;
        reading->number = reading->is_of_switch && !reading->number ? number : reading->number;
    }
}

uint32_t placing_find_port(const struct placing *placing, const struct scan *scan,
                           struct reading *reading)
{
    static const struct index_map no_lids;
    const struct fabric *fabric = placing->fabric;
    const struct index_map *by_lid = scan->format->names_ports_by_lid ? &placing->by_lid : &no_lids;
    uint64_t stated = reading->guid;
    reading->guid = subject_guid(placing->subjects, scan, reading);
    reading->is_of_node_guid &= reading->guid == stated;
    if (reading->kind != READING_PHY)
        return find_subject(fabric, reading, by_lid);
    phy_tie_by_serial(placing->subjects, reading);
    uint32_t port = find_subject(fabric, reading, by_lid);
    if (port != NONE && !fabric_owner(fabric, port)->is_pasted)
        return port;
    find_pasted_subject(placing, subject_path(placing->subjects, scan), reading);
    return find_subject(fabric, reading, by_lid);
}

static void merge_reading(struct fabric *fabric, const struct reading *reading, const char *path,
                          struct placed_reading placed)
{
    enum reading_kind kind = reading->kind;
    enum reading_scope scope = reading_info(kind)->scope;
    if (placed.port != NONE && fabric_owner(fabric, placed.port)->is_ethernet &&
        kind != READING_LINK_LAYER && kind != READING_PHY)
        return;
    if (kind == READING_PHY && placed.port == NONE)
        return;
    fabric->has_phy |= kind == READING_PHY;
    fabric->has_counters |=
        kind <= READING_COUNTED ? placed.port != NONE : kind == READING_ALL_COUNTED;
    if (placed.port != NONE && scope <= SCOPE_NODE)
        place(fabric, hash_mix(fabric_owner(fabric, placed.port)->guid, 0), placed);
    else if (placed.port != NONE)
        place(fabric, port_key(fabric, placed.port), placed);
    else if (!reading->guid && scope == SCOPE_SYSTEM)
        place_by_name(fabric, reading, path, placed);
    else if (!reading->lid || kind == READING_QUERY_FAILED) /* which may then be any node's */
        place(fabric, hash_mix(reading->guid, 0), placed);
}

/* mlxlink, amBER and telemetry read the standard counters too. */
static void merge_counters_of_phy(struct fabric *fabric, struct reading reading, const char *path,
                                  struct placed_reading placed)
{
    const struct phy *phy = reading.value.phy;
    placed.origin.line += phy->line_offsets[PHY_COUNTERS];
    for (enum reading_kind counter = 0; counter < COUNTER_COUNT; counter++) {
        float value = phy_values(phy, PHY_COUNTERS)[counter];
        if (!(value >= 0 && value < (float)INT64_MAX))
            continue;
        reading.kind = placed.kind = (uint8_t)(value >= 1 ? counter : READING_COUNTED);
        placed.value =
            (struct reading_value){.number = value >= 1 ? (uint64_t)value : 1U << counter};
        merge_reading(fabric, &reading, path, placed);
    }
}

void readings_merge(struct placing *placing, const struct scan *scan, int64_t taken)
{
    const char *path = subject_path(placing->subjects, scan);
    if (scan->format->names_ports_by_lid)
        fabric_index_lids(placing->fabric, &placing->by_lid);
    ARRAY_EACH (const struct reading, original, scan->readings) {
        if (reading_info(original->kind)->scope <= SCOPE_HOST_LOG)
            continue;
        struct reading reading = *original;
        uint32_t port = placing_find_port(placing, scan, &reading);
        struct placed_reading placed = {.value = reading.value,
                                        .taken = taken,
                                        .origin = {scan->source, reading.line},
                                        .port = port,
                                        .next = NONE,
                                        .is_of_stand_in = guid_is_stand_in(reading.guid),
                                        .kind = reading.kind};
        merge_reading(placing->fabric, &reading, path, placed);
        if (reading.kind == READING_PHY && port != NONE)
            merge_counters_of_phy(placing->fabric, reading, path, placed);
    }
}
