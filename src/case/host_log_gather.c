/* Takes the lines of hosts' logs out of the readings, and finds their times and their devices. */
#include <stdio.h>

#include "src/case/case.h"
#include "src/fabric/subjects.h"

struct gathering {
    struct host_log *log;
    struct capture *capture;
    struct subjects subjects;
    text_array texts;
    struct index_map device_at;   /* a host and a PCI address, to `texts` */
    struct index_map only_device; /* a host, to `texts` or AMBIGUOUS */
    struct index_map only_address;
    struct index_map host_at; /* an IP address, to `texts` */
    struct index_map layers;  /* a host and a device, to its link layer */
    struct index_map old;     /* what BEFORE's logs have */
};

static uint64_t key_of(uint64_t host_key, const char *device)
{
    return hash_mix(host_key, hash_text(device));
}

static bool is_pci_address(const char *device)
{
    return device && strchr(device, ':');
}

static void remember(struct gathering *gathering, struct index_map *map, uint64_t key,
                     const char *text)
{
    uint32_t known = index_map_claim(map, key, gathering->texts.count);
    if (known == gathering->texts.count)
        *ARRAY_PUSH(gathering->texts) = text;
    else if (known != AMBIGUOUS && strcmp(gathering->texts.items[known], text) != 0)
        index_map_set(map, key, AMBIGUOUS);
}

static const char *recall(const struct gathering *gathering, const struct index_map *map,
                          uint64_t key)
{
    uint32_t index = index_map_get(map, key);
    return index < gathering->texts.count ? gathering->texts.items[index] : NULL;
}

/* A time without a year is the last such before `latest`. */
static void settle_time(struct reading *reading, const struct source *source, int64_t latest)
{
    struct calendar_time calendar = time_to_calendar(reading->time);
    int64_t time = INT64_MAX;
    for (calendar.year = time_to_calendar(latest).year;
         reading->clock == LOG_WITHOUT_YEAR && calendar.year > STAND_IN_YEAR; calendar.year--) {
        if (time_from_calendar(&calendar, &time) && time <= latest) {
            reading->time = time;
            reading->clock = LOG_WITHOUT_ZONE;
        }
    }
    if (reading->clock == LOG_WITHOUT_ZONE && source->zone) {
        struct timestamp stamp = {reading->time, .basis = TIME_WITHOUT_ZONE};
        zone_apply(source->zone, &stamp);
        reading->time = stamp.utc;
        reading->clock = LOG_UTC;
    }
}

static void learn_from(struct gathering *gathering, const struct scan *scan,
                       const struct reading *reading)
{
    const char *path = gathering->capture->sources.items[scan->source].path;
    uint64_t host = subject_host_key(&gathering->subjects, scan, path, reading);
    struct host_entry entry = {.reading = reading};
    if (reading->kind == READING_HOST_ADDRESS && reading->name)
        remember(gathering, &gathering->host_at, hash_text(reading->value.text), reading->name);
    if (!reading->device)
        return;
    if (reading->kind == READING_PCI_ADDRESS)
        remember(gathering, &gathering->device_at, key_of(host, reading->value.text),
                 reading->device);
    if (is_pci_address(reading->device))
        remember(gathering, &gathering->only_address, host, reading->device);
    else if (reading_info(reading->kind)->scope != SCOPE_HOST_LOG)
        remember(gathering, &gathering->only_device, host, reading->device);
    if (reading->kind == READING_LINK_LAYER)
        index_map_set(&gathering->layers, key_of(host, reading->device),
                      (uint32_t)reading->value.number);
    else if (host_entry_says(&entry, HOST_IS_ETHERNET))
        index_map_claim(&gathering->layers, key_of(host, reading->device), LINK_LAYER_ETHERNET);
    else if (host_entry_says(&entry, HOST_IS_INFINIBAND))
        index_map_claim(&gathering->layers, key_of(host, reading->device), LINK_LAYER_INFINIBAND);
}

/* ibdiagnet labels an adapter's port with its PCI address, in decimal and without the domain. */
static void learn_labels(struct gathering *gathering, const struct fabric *fabric)
{
    ARRAY_EACH (const struct port, port, fabric->ports) {
        const struct node *node = fabric_node(fabric, port->node);
        struct span label = span_of(port->label ? port->label : "");
        uint64_t parts[3];
        char address[32];
        if (!node->host || !node->device || !span_take(&label, "B") ||
            !span_take_decimal(&label, UINT8_MAX, &parts[0]) || !span_take(&label, "D") ||
            !span_take_decimal(&label, UINT8_MAX, &parts[1]) || !span_take(&label, "F") ||
            !span_take_decimal(&label, UINT8_MAX, &parts[2]))
            continue;
        snprintf(address, sizeof address, "0000:%02" PRIx64 ":%02" PRIx64 ".%" PRIu64, parts[0],
                 parts[1], parts[2]);
        remember(gathering, &gathering->device_at, key_of(node_host_key(node), address),
                 node->device);
    }
}

static const char *name_device(const struct gathering *gathering, uint64_t host, const char *device)
{
    if (!is_pci_address(device))
        return device;
    const char *name = recall(gathering, &gathering->device_at, key_of(host, device));
    if (!name && recall(gathering, &gathering->only_address, host))
        name = recall(gathering, &gathering->only_device, host);
    return name ? name : device;
}

static uint64_t line_key(const struct reading *reading)
{
    return hash_mix(
        hash_mix(key_of(hash_text(reading->name), reading->device), reading->kind),
        hash_mix(reading->value.number + hash_text(reading->value.text), (uint64_t)reading->time));
}

static void add_entry(struct gathering *gathering, const struct scan *scan,
                      const struct reading *reading)
{
    const char *path = gathering->capture->sources.items[scan->source].path;
    struct span host = subject_host(&gathering->subjects, reading, path);
    struct host_entry *entry = ARRAY_PUSH(gathering->log->entries);
    struct reading named = *reading;
    entry->reading = reading;
    entry->source = scan->source;
    entry->host_key = subject_host_key(&gathering->subjects, scan, path, reading);
    entry->host = reading->name || span_is_empty(host)
                      ? reading->name
                      : arena_text(&gathering->capture->arena, host.start, span_length(host));
    entry->device = named.device = name_device(gathering, entry->host_key, reading->device);
    entry->guid = entry->device ? subject_guid(&gathering->subjects, scan, path, &named)
                                : stand_in_guid(gathering->subjects.real, host, span_of(""), 0);
    uint32_t layer = index_map_get(&gathering->layers, key_of(entry->host_key, entry->device));
    if (layer == NONE)
        layer = index_map_get(&gathering->layers, key_of(entry->host_key, reading->device));
    entry->link_layer = layer == NONE ? LINK_LAYER_UNKNOWN : (uint8_t)layer;
    if (host_entry_says(entry, HOST_IS_ETHERNET))
        entry->link_layer = LINK_LAYER_ETHERNET;
    entry->is_old = index_map_get(&gathering->old, line_key(reading)) != NONE;
    if (reading->kind == READING_TIMEOUT_TO_HOST && *reading->value.text) {
        entry->peer = recall(gathering, &gathering->host_at, hash_text(reading->value.text));
        entry->peer = entry->peer ? entry->peer : reading->value.text;
    }
}

/* Returns whether any of the scans is of a host's log. */
static bool settle_times(const struct case_file *case_file, unsigned side, const scan_array *scans)
{
    const struct timestamp taken = case_main_snapshot(case_file, side)->time;
    bool has_scan = input_has_scan(case_file->sides[side].input);
    bool has_log = false;
    POINTER_EACH (struct scan, scan, *scans) {
        const struct source *source = &case_capture(case_file, side)->sources.items[scan->source];
        int64_t anchor =
            taken.basis > TIME_FROM_FILE || !source->modified ? taken.utc : source->modified;
        ARRAY_EACH (struct reading, reading, scan->readings) {
            has_log |= reading_info(reading->kind)->scope == SCOPE_HOST_LOG;
            if (reading->clock)
                settle_time(reading, source, time_latest_in_log(anchor, has_scan));
        }
    }
    return has_log;
}

static void learn_old_lines(struct gathering *gathering, const struct case_file *case_file)
{
    scan_array before = case_port_views(case_file, BEFORE);
    settle_times(case_file, BEFORE, &before);
    POINTER_EACH (struct scan, scan, before) {
        ARRAY_EACH (const struct reading, reading, scan->readings) {
            if (reading->kind != READING_UNANSWERED &&
                reading_info(reading->kind)->scope == SCOPE_HOST_LOG)
                index_map_claim(&gathering->old, line_key(reading), 0);
        }
    }
    free(before.items);
}

static void gather(struct gathering *gathering, const struct case_file *case_file,
                   const scan_array *views)
{
    fabric_array scanned = case_scanned_fabrics(case_file);
    subjects_learn(&gathering->subjects, gathering->capture, views, scanned.items, scanned.count);
    for (uint32_t i = 0; i < scanned.count; i++)
        learn_labels(gathering, scanned.items[i]);
    free(scanned.items);
    POINTER_EACH (struct scan, scan, *views) {
        ARRAY_EACH (const struct reading, reading, scan->readings)
            learn_from(gathering, scan, reading);
    }
    POINTER_EACH (struct scan, scan, *views) {
        ARRAY_EACH (const struct reading, reading, scan->readings) {
            /* A command may fail on a host, and still have printed all that is needed. */
            bool has_answered =
                reading->kind == READING_UNANSWERED && reading->name &&
                index_map_get(&gathering->only_device, host_key_of(span_of(reading->name))) != NONE;
            if (reading_info(reading->kind)->scope == SCOPE_HOST_LOG && !has_answered)
                add_entry(gathering, scan, reading);
        }
    }
}

void host_log_gather(struct host_log *log, struct case_file *case_file)
{
    unsigned last = case_file->side_count - 1;
    struct gathering gathering = {log, .capture = &case_file->sides[last].input->capture,
                                  .subjects.real =
                                      case_file->sides[last].input->observations.real_names};
    scan_array views = case_port_views(case_file, last);
    if (settle_times(case_file, last, &views)) {
        if (case_file->sides[BEFORE].input != case_file->sides[last].input)
            learn_old_lines(&gathering, case_file);
        gather(&gathering, case_file, &views);
    }
    free(views.items);
    free(gathering.texts.items);
    subjects_release(&gathering.subjects);
    struct index_map *maps[] = {&gathering.device_at,    &gathering.only_device, &gathering.old,
                                &gathering.only_address, &gathering.host_at,     &gathering.layers};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        index_map_release(maps[i]);
}
