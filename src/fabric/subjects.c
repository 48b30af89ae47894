#include "src/fabric/subjects.h"

#include "src/base/stored_hash.h"

#define PATH_SEPARATORS "/!_. "

/* A host may be named with its domain in one place and without it in another. */
static struct span without_domain(struct span host)
{
    return is_digit(span_peek(host)) ? host : span_take_field(&host, '.');
}

uint64_t stand_in_guid(struct span host, struct span device, unsigned number)
{
    uint64_t hash = hash_mix(
        (uint64_t)stored_hash(without_domain(host)) << 32 | stored_hash(device), MAX(number, 1U));
    return STAND_IN_GUIDS | (hash & ~STAND_IN_GUIDS);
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
    return span_is_empty(host) ? number_of_host(subjects, scan, path, reading)
                               : hash_span(without_domain(host));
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

void subjects_learn_view(struct subjects *subjects, const struct scan *scan, const char *path)
{
    ARRAY_EACH (const struct reading, reading, scan->readings) {
        if (reading->device && !reading->name)
            count_unnamed_host(subjects, scan, source_key(scan, path, reading->device));
        if (reading->device && reading->guid)
            learn_device(subjects,
                         device_key(subject_host_key(subjects, scan, path, reading),
                                    reading->device, reading->number),
                         reading->guid);
    }
}

void subjects_learn_hosts(struct subjects *subjects, const struct fabric *fabric)
{
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        if (node->host)
            index_map_claim(&subjects->host_names, hash_span(without_domain(span_of(node->host))),
                            0);
    }
}

void subjects_learn_fabric(struct subjects *subjects, const struct fabric *fabric)
{
    ARRAY_EACH (const struct port, port, fabric->ports) {
        const struct node *node = fabric_node(fabric, port->node);
        if (node->host && node->device)
            learn_device(subjects,
                         device_key(hash_span(without_domain(span_of(node->host))), node->device,
                                    port->number),
                         port->guid);
    }
}

uint64_t subject_guid(const struct subjects *subjects, const struct scan *scan, const char *path,
                      const struct reading *reading)
{
    if (reading->guid || !reading->device)
        return reading->guid;
    uint32_t known = index_map_get(&subjects->by_device,
                                   device_key(subject_host_key(subjects, scan, path, reading),
                                              reading->device, reading->number));
    if (known != NONE)
        return subjects->guids.items[known];
    struct span host = subject_host(subjects, reading, path);
    uint32_t unnamed = span_is_empty(host) ? number_of_host(subjects, scan, path, reading) : 0;
    return stand_in_guid(host, span_of(reading->device), unnamed << 8 | MAX(reading->number, 1U));
}

void subjects_release(struct subjects *subjects)
{
    free(subjects->guids.items);
    index_map_release(&subjects->by_device);
    index_map_release(&subjects->host_names);
    index_map_release(&subjects->host_of_source);
    index_map_release(&subjects->hosts_of_format);
}
