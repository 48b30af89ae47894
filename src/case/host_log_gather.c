/* Takes the lines of hosts' logs out of the readings, and finds their times and their devices. */
#include <stdio.h>

#include "src/case/case.h"

/* What is learnt of a host, or of a text, or of both. */
enum topic {
    DEVICE_AT, /* a PCI address */
    ONLY_DEVICE,
    ONLY_ADDRESS,
    HOST_AT,  /* an IP address */
    LAYER_OF, /* a device */
};

struct gathering {
    struct host_log *log;
    struct subjects subjects;
    text_array texts;
    struct index_map known; /* by key_of: a link layer, or else one of `texts` or AMBIGUOUS */
    struct index_map old;   /* what BEFORE's logs have */
};

static uint64_t key_of(enum topic topic, uint64_t host_key, const char *text)
{
    return hash_mix(hash_mix(host_key, topic), hash_text(text));
}

static bool is_pci_address(const char *device)
{
    return device && strchr(device, ':');
}

static void remember(struct gathering *gathering, uint64_t key, const char *text)
{
    uint32_t known = index_map_claim(&gathering->known, key, gathering->texts.count);
    if (known == gathering->texts.count)
        *ARRAY_PUSH(gathering->texts) = text;
    else if (known != AMBIGUOUS && strcmp(gathering->texts.items[known], text) != 0)
        index_map_set(&gathering->known, key, AMBIGUOUS);
}

static const char *recall(const struct gathering *gathering, uint64_t key)
{
    uint32_t index = index_map_get(&gathering->known, key);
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
    uint64_t host = subject_host_key(&gathering->subjects, scan, reading);
    struct host_entry entry = {.reading = reading};
    if (reading->kind == READING_HOST_ADDRESS && reading->name)
        remember(gathering, key_of(HOST_AT, 0, reading->value.text), reading->name);
    if (!reading->device)
        return;
    if (reading->kind == READING_PCI_ADDRESS)
        remember(gathering, key_of(DEVICE_AT, host, reading->value.text), reading->device);
    if (is_pci_address(reading->device))
        remember(gathering, key_of(ONLY_ADDRESS, host, NULL), reading->device);
    else if (reading_info(reading->kind)->scope != SCOPE_HOST_LOG)
        remember(gathering, key_of(ONLY_DEVICE, host, NULL), reading->device);
    uint64_t layer = key_of(LAYER_OF, host, reading->device);
    if (reading->kind == READING_LINK_LAYER)
        index_map_set(&gathering->known, layer, (uint32_t)reading->value.number);
    else if (host_entry_says(&entry, HOST_IS_ETHERNET))
        index_map_claim(&gathering->known, layer, LINK_LAYER_ETHERNET);
    else if (host_entry_says(&entry, HOST_IS_INFINIBAND))
        index_map_claim(&gathering->known, layer, LINK_LAYER_INFINIBAND);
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
        remember(gathering, key_of(DEVICE_AT, node_host_key(node), address), node->device);
    }
}

static const char *name_device(const struct gathering *gathering, uint64_t host, const char *device)
{
    if (!is_pci_address(device))
        return device;
    const char *name = recall(gathering, key_of(DEVICE_AT, host, device));
    if (!name && recall(gathering, key_of(ONLY_ADDRESS, host, NULL)))
        name = recall(gathering, key_of(ONLY_DEVICE, host, NULL));
    return name ? name : device;
}

static uint64_t line_key(const struct reading *reading)
{
    uint64_t subject = hash_mix(hash_text(reading->name), hash_text(reading->device));
    uint64_t value = reading->value.number + hash_text(reading->value.text);
    return hash_mix(hash_mix(subject, reading->kind), hash_mix(value, (uint64_t)reading->time));
}

static void add_entry(struct gathering *gathering, const struct scan *scan,
                      const struct reading *reading)
{
    struct span host = subject_host(&gathering->subjects, scan, reading);
    struct host_entry *entry = ARRAY_PUSH(gathering->log->entries);
    struct reading named = *reading;
    entry->reading = reading;
    entry->source = scan->source;
    entry->host_key = subject_host_key(&gathering->subjects, scan, reading);
    entry->host =
        reading->name || span_is_empty(host)
            ? reading->name
            : arena_text(&gathering->subjects.capture->arena, host.start, span_length(host));
    entry->device = named.device = name_device(gathering, entry->host_key, reading->device);
    entry->guid = entry->device ? subject_guid(&gathering->subjects, scan, &named)
                                : stand_in_guid(gathering->subjects.real, host, span_of(""), 0);
    uint32_t layer =
        index_map_get(&gathering->known, key_of(LAYER_OF, entry->host_key, entry->device));
    if (layer == NONE)
        layer =
            index_map_get(&gathering->known, key_of(LAYER_OF, entry->host_key, reading->device));
    entry->link_layer = layer == NONE ? LINK_LAYER_UNKNOWN : (uint8_t)layer;
    if (host_entry_says(entry, HOST_IS_ETHERNET))
        entry->link_layer = LINK_LAYER_ETHERNET;
    entry->is_old = index_map_has(&gathering->old, line_key(reading));
    if (reading->kind == READING_TIMEOUT_TO_HOST && *reading->value.text) {
        entry->peer = recall(gathering, key_of(HOST_AT, 0, reading->value.text));
        entry->peer = entry->peer ? entry->peer : reading->value.text;
    }
}

/* Of the runs that were chosen. The caller frees the items. */
static scan_array list_port_views(const struct case_file *case_file, unsigned side)
{
    scan_array views = {0};
    SCOPED(index_map) taken = {0};
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, side);
        for (uint32_t i = 0; snapshot && i < snapshot->run->scans.count; i++) {
            struct scan *scan = snapshot->run->scans.items[i];
            if (scan->format->is_port_view && !run_overrules(snapshot->run, scan) &&
                index_map_add(&taken, (uintptr_t)scan))
                *ARRAY_PUSH(views) = scan;
        }
    }
    return views;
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
    AUTO_FREE scan_array before = list_port_views(case_file, BEFORE);
    settle_times(case_file, BEFORE, &before);
    POINTER_EACH (struct scan, scan, before) {
        ARRAY_EACH (const struct reading, reading, scan->readings) {
            if (reading->kind != READING_UNANSWERED &&
                reading_info(reading->kind)->scope == SCOPE_HOST_LOG)
                index_map_add(&gathering->old, line_key(reading));
        }
    }
}

static void gather(struct gathering *gathering, const struct case_file *case_file,
                   const scan_array *views)
{
    AUTO_FREE fabric_array scanned = {0};
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        for (unsigned i = subnet->snapshot_count; i-- > 0;) {
            if (subnet->snapshots[i].fabric.has_scan)
                *ARRAY_PUSH(scanned) = &subnet->snapshots[i].fabric;
        }
    }
    subjects_learn(&gathering->subjects, views, &scanned);
    POINTER_EACH (const struct fabric, fabric, scanned)
        learn_labels(gathering, fabric);
    POINTER_EACH (struct scan, scan, *views) {
        ARRAY_EACH (const struct reading, reading, scan->readings)
            learn_from(gathering, scan, reading);
    }
    POINTER_EACH (struct scan, scan, *views) {
        ARRAY_EACH (const struct reading, reading, scan->readings) {
            /* A command may fail on a host, and still have printed all that is needed. */
            bool has_answered =
                reading->kind == READING_UNANSWERED && reading->name &&
                index_map_has(&gathering->known,
                              key_of(ONLY_DEVICE, host_key_of(span_of(reading->name)), NULL));
            if (reading_info(reading->kind)->scope == SCOPE_HOST_LOG && !has_answered)
                add_entry(gathering, scan, reading);
        }
    }
}

void host_log_gather(struct host_log *log, struct case_file *case_file)
{
    unsigned last = case_file->side_count - 1;
    struct input *input = case_file->sides[last].input;
    struct gathering gathering = {
        log, .subjects = {&input->capture, .real = input->observations.real_names}};
    AUTO_FREE scan_array views = list_port_views(case_file, last);
    if (settle_times(case_file, last, &views)) {
        if (case_file->sides[BEFORE].input != input)
            learn_old_lines(&gathering, case_file);
        gather(&gathering, case_file, &views);
    }
    free(gathering.texts.items);
    subjects_release(&gathering.subjects);
    index_map_release(&gathering.known);
    index_map_release(&gathering.old);
}
