#include "src/fabric/subjects.h"

#include "src/base/stored_hash.h"
#include "src/model/phy.h"

/* A host may be named with its domain in one place and without it in another. */
static struct span without_domain(struct span host)
{
    return is_digit(span_peek(host)) ? host : span_take_field(&host, '.');
}

uint64_t host_key_of(struct span host)
{
    return hash_span(without_domain(host));
}

uint64_t node_host_key(const struct node *node)
{
    return node->host ? host_key_of(span_of(node->host)) : node->host_key;
}

static uint64_t hash_device(struct span host, struct span device, unsigned number)
{
    uint64_t hash = hash_mix(
        (uint64_t)stored_hash(without_domain(host)) << 32 | stored_hash(device), MAX(number, 1U));
    return STAND_IN_GUIDS | (hash & ~STAND_IN_GUIDS);
}

uint64_t stand_in_guid(const struct real_names *real, struct span host, struct span device,
                       unsigned number)
{
    uint64_t guid = hash_device(host, device, number);
    /* Waivers hold the ids that the real names give. */
    if (real)
        real->pair(real->context, guid,
                   hash_device(real_span(real, host), real_span(real, device), number));
    return guid;
}

uint64_t stand_in_guid_of_lid(uint16_t lid)
{
    return hash_device(span_of(""), span_of("LID"), lid);
}

uint64_t phy_unplaced_guid(const struct subjects *subjects, const char *path,
                           const struct reading *reading)
{
    return stand_in_guid(subjects->real, span_of(""), span_of(path), reading->line + 1);
}

static uint64_t device_key(uint64_t host, const char *device, unsigned number)
{
    return hash_mix(hash_mix(host, hash_text(device)), MAX(number, 1U));
}

/* A copy of /sys/class/infiniband has a file for each value, and is one host's view. */
static uint64_t source_key(const struct subjects *subjects, const struct scan *scan,
                           const char *device)
{
    const char *path = subject_path(subjects, scan);
    struct span view = span_of(path);
    for (const char *found = device && *device ? strstr(path, device) : NULL; found;
         found = strstr(found + 1, device)) {
        if ((found == path || strchr("/!", found[-1])) && found[strlen(device)] == '/')
            view.end = found;
    }
    return hash_mix(hash_text(scan->format->name), hash_span(view));
}

struct span subject_host(const struct subjects *subjects, const struct scan *scan,
                         const struct reading *reading)
{
    struct span host = span_of(reading->name ? reading->name : "");
    for (const char *word = subject_path(subjects, scan);
         !reading->name && subjects->host_names.count && *word;
         word += strspn(word, PATH_SEPARATORS)) {
        struct span name = {word, word + strcspn(word, PATH_SEPARATORS)};
        if (index_map_has(&subjects->host_names, hash_span(name)))
            host = name;
        word = name.end;
    }
    return host;
}

/* The n-th source of each format that names no host is taken for the same host, whose key is n. */
uint64_t subject_host_key(const struct subjects *subjects, const struct scan *scan,
                          const struct reading *reading)
{
    struct span host = subject_host(subjects, scan, reading);
    if (span_is_empty(host))
        return index_map_get(&subjects->host_of_source,
                             source_key(subjects, scan, reading->device));
    return host_key_of(host);
}

static const struct known_subject *find(const struct subjects *subjects,
                                        const struct index_map *map, uint64_t key)
{
    uint32_t index = index_map_get(map, key);
    return index == NONE ? NULL : &subjects->known.items[index];
}

static void learn(struct subjects *subjects, struct index_map *map, uint64_t key,
                  struct known_subject seen)
{
    uint32_t index = index_map_claim(map, key, subjects->known.count);
    if (index == subjects->known.count)
        *ARRAY_PUSH(subjects->known) = seen;
    struct known_subject *known = &subjects->known.items[index];
    known->has_other_guids |= known->guid != seen.guid;
    known->has_other_ports |= known->number != seen.number;
}

static void count_unnamed_host(struct subjects *subjects, const struct scan *scan, uint64_t key)
{
    if (!index_map_has(&subjects->host_of_source, key))
        index_map_set(
            &subjects->host_of_source, key,
            index_map_count_up(&subjects->hosts_of_format, hash_text(scan->format->name), 1) - 1);
}

/* What a host says of its ports goes before the scans, and the GUID of a node only where nothing
 * else does. mlxlink may name an adapter by its PCI address, which then stands for the device. */
enum lesson { PORT_GUIDS, NODE_GUIDS, PCI_ADDRESSES };

static void learn_device(struct subjects *subjects, const struct scan *scan,
                         const struct reading *reading, enum lesson lesson)
{
    if (lesson == PORT_GUIDS && !reading->name)
        count_unnamed_host(subjects, scan, source_key(subjects, scan, reading->device));
    if (lesson == PCI_ADDRESSES && reading->kind == READING_PCI_ADDRESS)
        learn(subjects, &subjects->by_device,
              device_key(subject_host_key(subjects, scan, reading), reading->value.text, 0),
              (struct known_subject){.guid = subject_guid(subjects, scan, reading)});
    else if (reading->is_of_node_guid ? lesson == NODE_GUIDS
                                      : lesson == PORT_GUIDS && reading->guid)
        learn(
            subjects, &subjects->by_device,
            device_key(subject_host_key(subjects, scan, reading), reading->device, reading->number),
            (struct known_subject){.guid = reading->guid});
}

static void learn_views(struct subjects *subjects, const scan_array *scans, enum lesson lesson)
{
    POINTER_EACH (struct scan, scan, *scans) {
        for (uint32_t i = 0; scan->format->is_port_view && i < scan->readings.count; i++) {
            if (scan->readings.items[i].device)
                learn_device(subjects, scan, &scan->readings.items[i], lesson);
        }
    }
}

static void learn_fabric(struct subjects *subjects, const struct fabric *fabric)
{
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        /* "leaf03" for "MF0;leaf03:MQM9700/U1", as ibdiagnet has it; "gpu017" for a host's only
         * adapter. */
        struct span name = span_of(node->host ? node->host : node->name);
        if (span_take(&name, "MF0;"))
            name = span_take_field(&name, ':');
        learn(subjects, &subjects->by_name, hash_span(name),
              (struct known_subject){.guid = node->guid});
        NODE_EACH_PORT (fabric, node, index) {
            const struct port *port = fabric_port(fabric, index);
            if (node->host && node->device)
                learn(subjects, &subjects->by_device,
                      device_key(node_host_key(node), node->device, port->number),
                      (struct known_subject){.guid = port->guid});
        }
    }
}

static bool lacks_port(const struct reading *reading)
{
    return reading->kind == READING_PHY && !reading->guid && !reading->lid && !reading->device &&
           !reading->is_of_switch;
}

static void learn_serials(struct subjects *subjects, const struct scan *scan)
{
    ARRAY_EACH (const struct reading, reading, scan->readings) {
        const char *serial = reading->kind == READING_PHY ? reading->value.phy->serial : NULL;
        serial = reading->kind == READING_CABLE_SERIAL ? reading->value.text : serial;
        if (serial && reading->guid && reading->number)
            learn(subjects, &subjects->by_serial, hash_text(serial),
                  (struct known_subject){reading->guid, reading->number,
                                         .is_of_node_guid = reading->is_of_node_guid});
    }
}

void subjects_learn(struct subjects *subjects, const scan_array *scans, const fabric_array *scanned)
{
    bool has_views = false;
    bool needs_serials = false;
    POINTER_EACH (struct scan, scan, *scans) {
        has_views |= scan->format->is_port_view;
        for (uint32_t i = 0; scan->format->names_ports_by_lid && i < scan->readings.count; i++)
            needs_serials |= lacks_port(&scan->readings.items[i]);
    }
    if (!has_views)
        return;
    POINTER_EACH (const struct fabric, fabric, *scanned) {
        ARRAY_EACH (const struct node, node, fabric->nodes) {
            if (node->host)
                index_map_add(&subjects->host_names, node_host_key(node));
        }
    }
    learn_views(subjects, scans, PORT_GUIDS);
    POINTER_EACH (const struct fabric, fabric, *scanned)
        learn_fabric(subjects, fabric);
    learn_views(subjects, scans, NODE_GUIDS);
    learn_views(subjects, scans, PCI_ADDRESSES);
    for (uint32_t i = 0; needs_serials && i < scans->count; i++)
        learn_serials(subjects, scans->items[i]);
}

static uint64_t guid_of_name(const struct subjects *subjects, const struct reading *reading)
{
    if (!reading->name || reading_info(reading->kind)->scope < SCOPE_ADDRESS)
        return 0;
    const struct known_subject *known =
        find(subjects, &subjects->by_name, hash_text(reading->name));
    return known && !known->has_other_guids
               ? known->guid
               : stand_in_guid(subjects->real, span_of(""), span_of(reading->name), 0);
}

uint64_t subject_guid(const struct subjects *subjects, const struct scan *scan,
                      const struct reading *reading)
{
    if (!reading->device)
        return reading->guid ? reading->guid : guid_of_name(subjects, reading);
    if (reading->guid && !reading->is_of_node_guid)
        return reading->guid;
    uint64_t host_key = subject_host_key(subjects, scan, reading);
    const struct known_subject *known = find(
        subjects, &subjects->by_device, device_key(host_key, reading->device, reading->number));
    if (known)
        return known->guid;
    struct span host = subject_host(subjects, scan, reading);
    uint32_t unnamed = span_is_empty(host) ? (uint32_t)host_key : 0;
    return stand_in_guid(subjects->real, host, span_of(reading->device),
                         unnamed << 8 | MAX(reading->number, 1U));
}

/* The ports of a twin-port module share its serial, so there the label must tell which it is. */
void phy_tie_by_serial(const struct subjects *subjects, struct reading *reading)
{
    const struct phy *phy = reading->value.phy;
    const struct known_subject *module =
        phy->serial && lacks_port(reading)
            ? find(subjects, &subjects->by_serial, hash_text(phy->serial))
            : NULL;
    if (!module || module->has_other_guids || (module->has_other_ports && !phy->label))
        return;
    reading->guid = module->guid;
    reading->is_of_node_guid = module->is_of_node_guid;
    reading->number = module->has_other_ports ? 0 : module->number;
}

void subjects_release(struct subjects *subjects)
{
    free(subjects->known.items);
    index_map_release(&subjects->by_serial);
    index_map_release(&subjects->by_device);
    index_map_release(&subjects->by_name);
    index_map_release(&subjects->host_names);
    index_map_release(&subjects->host_of_source);
    index_map_release(&subjects->hosts_of_format);
}
