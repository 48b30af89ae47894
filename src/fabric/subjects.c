#include "src/fabric/subjects.h"

#include "src/base/stored_hash.h"
#include "src/fabric/phy_subjects.h"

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

static uint64_t device_key(uint64_t host, const char *device, unsigned number)
{
    return hash_mix(hash_mix(host, hash_text(device)), MAX(number, 1U));
}

/* A copy of /sys/class/infiniband has a file for each value, and is one host's view. */
static uint64_t source_key(const struct scan *scan, const char *path, const char *device)
{
    struct span view = span_of(path);
    for (const char *found = device && *device ? strstr(path, device) : NULL; found;
         found = strstr(found + 1, device)) {
        if ((found == path || strchr("/!", found[-1])) && found[strlen(device)] == '/')
            view.end = found;
    }
    return hash_mix(hash_text(scan->format->name), hash_span(view));
}

struct span subject_host(const struct subjects *subjects, const struct reading *reading,
                         const char *path)
{
    struct span host = span_of(reading->name ? reading->name : "");
    for (const char *word = path; !reading->name && subjects->host_names.count && *word;
         word += strspn(word, PATH_SEPARATORS)) {
        struct span name = {word, word + strcspn(word, PATH_SEPARATORS)};
        if (index_map_get(&subjects->host_names, hash_span(name)) != NONE)
            host = name;
        word = name.end;
    }
    return host;
}

/* The n-th source of each format that names no host is taken for the same host. */
static uint32_t number_of_host(const struct subjects *subjects, const struct scan *scan,
                               const char *path, const struct reading *reading)
{
    return index_map_get(&subjects->host_of_source, source_key(scan, path, reading->device));
}

uint64_t subject_host_key(const struct subjects *subjects, const struct scan *scan,
                          const char *path, const struct reading *reading)
{
    struct span host = subject_host(subjects, reading, path);
    return span_is_empty(host) ? number_of_host(subjects, scan, path, reading) : host_key_of(host);
}

static void learn_device(struct subjects *subjects, uint64_t key, uint64_t guid)
{
    if (index_map_claim(&subjects->by_device, key, subjects->guids.count) == subjects->guids.count)
        *ARRAY_PUSH(subjects->guids) = guid;
}

static void count_unnamed_host(struct subjects *subjects, const struct scan *scan, uint64_t key)
{
    if (index_map_get(&subjects->host_of_source, key) != NONE)
        return;
    uint64_t format = hash_text(scan->format->name);
    uint32_t count = index_map_claim(&subjects->hosts_of_format, format, 0);
    index_map_set(&subjects->host_of_source, key, count);
    index_map_set(&subjects->hosts_of_format, format, count + 1);
}

static void learn_view(struct subjects *subjects, const struct scan *scan, const char *path)
{
    ARRAY_EACH (const struct reading, reading, scan->readings) {
        if (reading->device && !reading->name)
            count_unnamed_host(subjects, scan, source_key(scan, path, reading->device));
        if (reading->device && reading->guid && !reading->is_of_node_guid)
            learn_device(subjects,
                         device_key(subject_host_key(subjects, scan, path, reading),
                                    reading->device, reading->number),
                         reading->guid);
    }
}

static void learn_node_guids(struct subjects *subjects, const struct scan *scan, const char *path)
{
    ARRAY_EACH (const struct reading, reading, scan->readings) {
        if (reading->device && reading->is_of_node_guid)
            learn_device(subjects,
                         device_key(subject_host_key(subjects, scan, path, reading),
                                    reading->device, reading->number),
                         reading->guid);
    }
}

/* mlxlink may name an adapter by its PCI address. */
static void learn_slots(struct subjects *subjects, const struct scan *scan, const char *path)
{
    ARRAY_EACH (const struct reading, reading, scan->readings) {
        if (reading->device && reading->kind == READING_PCI_ADDRESS)
            learn_device(
                subjects,
                device_key(subject_host_key(subjects, scan, path, reading), reading->value.text, 0),
                subject_guid(subjects, scan, path, reading));
    }
}

static void learn_hosts(struct subjects *subjects, const struct fabric *fabric)
{
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        if (node->host)
            index_map_claim(&subjects->host_names, node_host_key(node), 0);
    }
}

/* "leaf03" for "MF0;leaf03:MQM9700/U1", and "gpu017" for a host with one adapter. */
static void learn_name(struct subjects *subjects, const struct node *node)
{
    struct span name = span_of(node->host ? node->host : node->name);
    if (span_take(&name, "MF0;"))
        name = span_take_field(&name, ':');
    uint32_t known = index_map_claim(&subjects->by_name, hash_span(name), subjects->guids.count);
    if (known == subjects->guids.count)
        *ARRAY_PUSH(subjects->guids) = node->guid;
    else if (known != AMBIGUOUS && subjects->guids.items[known] != node->guid)
        index_map_set(&subjects->by_name, hash_span(name), AMBIGUOUS);
}

static void learn_fabric(struct subjects *subjects, const struct fabric *fabric)
{
    ARRAY_EACH (const struct node, node, fabric->nodes)
        learn_name(subjects, node);
    ARRAY_EACH (const struct port, port, fabric->ports) {
        const struct node *node = fabric_node(fabric, port->node);
        if (node->host && node->device)
            learn_device(subjects, device_key(node_host_key(node), node->device, port->number),
                         port->guid);
    }
}

static void learn_views(struct subjects *subjects, const struct capture *capture,
                        const scan_array *scans,
                        void (*learn)(struct subjects *, const struct scan *, const char *))
{
    POINTER_EACH (struct scan, scan, *scans) {
        if (scan->format->is_port_view)
            learn(subjects, scan, capture->sources.items[scan->source].path);
    }
}

/* What a host says of its ports goes first, and the GUID of a node only where nothing else does. */
void subjects_learn(struct subjects *subjects, const struct capture *capture,
                    const scan_array *scans, const struct fabric *const *scanned,
                    uint32_t scanned_count)
{
    bool has_views = false;
    POINTER_EACH (struct scan, scan, *scans)
        has_views |= scan->format->is_port_view;
    if (!has_views)
        return;
    for (uint32_t i = 0; i < scanned_count; i++)
        learn_hosts(subjects, scanned[i]);
    learn_views(subjects, capture, scans, learn_view);
    for (uint32_t i = 0; i < scanned_count; i++)
        learn_fabric(subjects, scanned[i]);
    learn_views(subjects, capture, scans, learn_node_guids);
    learn_views(subjects, capture, scans, learn_slots);
    phy_subjects_learn_serials(subjects, scans);
}

static uint64_t guid_of_name(const struct subjects *subjects, const struct reading *reading)
{
    if (!reading->name || reading_info(reading->kind)->scope < SCOPE_ADDRESS)
        return 0;
    uint32_t known = index_map_get(&subjects->by_name, hash_text(reading->name));
    return known < subjects->guids.count
               ? subjects->guids.items[known]
               : stand_in_guid(subjects->real, span_of(""), span_of(reading->name), 0);
}

uint64_t subject_guid(const struct subjects *subjects, const struct scan *scan, const char *path,
                      const struct reading *reading)
{
    if (!reading->device)
        return reading->guid ? reading->guid : guid_of_name(subjects, reading);
    if (reading->guid && !reading->is_of_node_guid)
        return reading->guid;
    uint32_t known = index_map_get(&subjects->by_device,
                                   device_key(subject_host_key(subjects, scan, path, reading),
                                              reading->device, reading->number));
    if (known < subjects->guids.count)
        return subjects->guids.items[known];
    struct span host = subject_host(subjects, reading, path);
    uint32_t unnamed = span_is_empty(host) ? number_of_host(subjects, scan, path, reading) : 0;
    return stand_in_guid(subjects->real, host, span_of(reading->device),
                         unnamed << 8 | MAX(reading->number, 1U));
}

void subjects_release(struct subjects *subjects)
{
    free(subjects->guids.items);
    free(subjects->modules.items);
    index_map_release(&subjects->by_serial);
    index_map_release(&subjects->by_device);
    index_map_release(&subjects->by_name);
    index_map_release(&subjects->host_names);
    index_map_release(&subjects->host_of_source);
    index_map_release(&subjects->hosts_of_format);
}
