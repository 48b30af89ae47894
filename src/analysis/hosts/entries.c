/* The lines of a host's log: which of them count, what they are about, and what they date. */
#include "src/analysis/hosts/hosts.h"
#include "src/fabric/subjects.h"

#define LOAD_DURATION (60 * SECOND)
/* Where the log lacks its beginning. */
#define BOOT_DURATION (5 * MINUTE)

enum { LINES_OF_LOAD = 12, PORTS_ASKED = 16 };

void finding_cite_entry(struct result *result, struct finding *finding,
                        const struct host_entry *entry)
{
    if (entry->reading->line)
        finding_cite(result, finding, AFTER, (struct origin){entry->source, entry->reading->line});
}

struct finding finding_of_entry(struct result *result, enum finding_class class,
                                const struct host_entry *entry)
{
    uint32_t side = entry->place.port[BEFORE] == NONE ? AFTER : BEFORE;
    struct port_ref port = {side, entry_has_port(entry) ? entry->place.port[side] : 0};
    struct finding finding = finding_of_ports(result, class, &port, 1);
    finding.subject.kind = SUBJECT_PORT;
    finding.seen_by = SEEN_IN_HOST_LOG;
    finding_cite_entry(result, &finding, entry);
    if (entry_has_port(entry))
        return finding;
    struct absent_port absent = {
        {.guid = entry->guid, .is_adapter = true},
        arena_format(&result->arena, "%s%s%s", entry->host ? entry->host : "",
                     entry->host && entry->device ? " " : "", entry->device ? entry->device : ""),
        entry->host};
    finding.port_count = finding.id_port_count = 0;
    finding.absent = arena_copy(&result->arena, &absent, sizeof absent);
    finding.absent_count = 1;
    return finding;
}

bool entry_is_recent(const struct result *result, const struct host_entry *entry)
{
    return !entry->is_old &&
           (!host_entry_is_dated(entry) || result_spans(result, entry->reading->time));
}

bool entry_is_of_load(const struct host_entry *entry, const struct host_entry *load)
{
    const struct reading *line = entry->reading;
    if (!load || load->reading->clock != line->clock)
        return line->clock == LOG_SINCE_BOOT && line->time < BOOT_DURATION;
    return line->clock ? llabs(line->time - load->reading->time) <= LOAD_DURATION
                       : line->line - load->reading->line <= LINES_OF_LOAD;
}

/* The last time that the port's link went down; failing that, that its driver loaded. */
static const struct host_entry *find_change(const struct result *result, struct port_ref ref)
{
    const struct host_log *log = &result->case_file->host_log;
    const struct node *node = result_node(result, ref);
    bool has_host = node->host || (node->is_pasted && node->device);
    const struct host_entry *load = NULL;
    const struct host_entry *found = NULL;
    for (uint32_t i = has_host ? index_map_get(&log->first_of_host, node_host_key(node)) : NONE;
         i < log->entries.count && log->entries.items[i].host_key == node_host_key(node); i++) {
        const struct host_entry *entry = &log->entries.items[i];
        if (load && !host_entries_share_device(load, entry))
            load = NULL;
        if (host_entry_says(entry, HOST_DRIVER_LOADED))
            load = entry;
        bool is_loss = (host_entry_says(entry, HOST_LINK_DOWN) ||
                        host_entry_says(entry, HOST_CABLE_UNPLUGGED)) &&
                       !entry_is_of_load(entry, load);
        bool is_boot = entry == load && host_entry_is_dated(entry) && result->is_diff;
        if ((is_loss || is_boot) && entry->link_layer != LINK_LAYER_ETHERNET &&
            (!entry_has_port(entry) || entry->guid == result_port(result, ref)->guid) &&
            entry_is_recent(result, entry) &&
            (!found || entry->reading->time >= found->reading->time))
            found = entry;
    }
    return found;
}

const struct host_entry *host_log_onset(const struct result *result,
                                        const struct incident *incident)
{
    const struct host_entry *first = NULL;
    unsigned asked = 0;
    if (!result->case_file->host_log.entries.count || incident->severity < SEVERITY_WARNING)
        return NULL;
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (finding->seen_by == SEEN_IN_HOST_LOG && finding->facts.log->trouble != LOGGED_SLOW_SLOT)
            return finding->facts.log->first;
        bool is_of_link = class_has(finding->class, TRAIT_CHANGE) ||
                          finding_is_link_fault(finding) || finding->seen_by == SEEN_AT_ONE_END;
        for (unsigned i = 0; is_of_link && i < finding->port_count && asked < PORTS_ASKED; i++) {
            const struct host_entry *entry = find_change(result, finding->ports[i]);
            asked += entry != NULL;
            if (entry && (!first || entry->reading->time < first->reading->time))
                first = entry;
        }
    }
    return first;
}
