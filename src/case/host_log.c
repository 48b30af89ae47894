#include "src/case/host_log.h"

#include "src/case/case.h"

/* Equal for a log and its rotated copies. */
static uint64_t stem_of(const struct capture *capture, const struct host_entry *entry)
{
    struct span path = span_of(capture->sources.items[entry->source].path);
    if (span_ends_with(path, ".gz"))
        path.end -= strlen(".gz");
    while (!span_is_empty(path) && (is_digit(path.end[-1]) || strchr("-.", path.end[-1])))
        path.end--;
    return hash_span(path);
}

/* dmesg holds the present boot, so what has no date comes last. */
static int compare_entries(const void *left, const void *right)
{
    const struct host_entry *a = left;
    const struct host_entry *b = right;
    if (!host_entries_share_device(a, b))
        return a->host_key != b->host_key ? COMPARE(a->host_key, b->host_key)
                                          : COMPARE(a->guid, b->guid);
    if (host_entry_is_dated(a) != host_entry_is_dated(b))
        return host_entry_is_dated(a) ? -1 : 1;
    if (host_entry_is_dated(a) && a->reading->time != b->reading->time)
        return COMPARE(a->reading->time, b->reading->time);
    return a->source != b->source ? COMPARE(a->source, b->source)
                                  : COMPARE(a->reading->line, b->reading->line);
}

/* Whether two lines are too far apart to be one line, read by clocks in different zones. */
static bool is_long_after(const struct host_entry *entry, const struct host_entry *earlier)
{
    return host_entry_is_dated(entry) && host_entry_is_dated(earlier) &&
           entry->reading->time - earlier->reading->time > 2 * WIDEST_ZONE;
}

/* sosreport has the kernel's log three times, by clocks that need not agree. So each message of a
 * device is taken from one of them only, until another has it long after that one last did. */
static void drop_copies(struct host_log *log, const struct capture *capture)
{
    struct index_map last_kept = {0};
    uint32_t kept = 0;
    ARRAY_EACH (const struct host_entry, entry, log->entries) {
        const struct reading *reading = entry->reading;
        uint64_t key = hash_mix(hash_mix(entry->host_key, entry->guid),
                                hash_mix(reading->value.number, reading->kind));
        key = hash_mix(key, hash_text(reading->value.text));
        uint32_t last = index_map_get(&last_kept, key);
        if (last != NONE && !is_long_after(entry, &log->entries.items[last]) &&
            stem_of(capture, entry) != stem_of(capture, &log->entries.items[last]))
            continue;
        index_map_set(&last_kept, key, kept);
        log->entries.items[kept++] = *entry;
    }
    log->entries.count = kept;
    index_map_release(&last_kept);
}

void host_log_build(struct host_log *log, struct case_file *case_file)
{
    host_log_gather(log, case_file);
    if (!log->entries.count)
        return;
    ARRAY_SORT(log->entries, compare_entries);
    drop_copies(log, case_capture(case_file, case_file->side_count - 1));
    host_log_place(log, case_file);
    for (uint32_t i = 0; i < log->entries.count; i++) {
        const struct host_entry *entry = &log->entries.items[i];
        index_map_claim(&log->first_of_host, entry->host_key, i);
        if (host_entry_is_dated(entry))
            log->latest = MAX(log->latest, entry->reading->time);
    }
}

void host_log_release(struct host_log *log)
{
    free(log->entries.items);
    index_map_release(&log->first_of_host);
}
