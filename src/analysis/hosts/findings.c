/* Making the findings of this folder. */
#include "src/analysis/hosts/hosts.h"

#define LOAD_DURATION (60 * SECOND)
/* Where the log lacks its beginning. */
#define BOOT_DURATION (5 * MINUTE)

enum { LINES_OF_LOAD = 12 };

struct finding finding_of_end(struct result *result, enum finding_class class, struct port_ref port,
                              struct end_facts facts)
{
    struct finding finding = finding_of_ports(result, class, &port, 1);
    finding.subject.kind = SUBJECT_PORT;
    finding.seen_by = SEEN_AT_ONE_END;
    finding.facts.end = arena_copy(&result->arena, &facts, sizeof facts);
    finding_cite(result, &finding, port.side,
                 facts.reason >= SLOWER_THAN_BEFORE ? facts.end.rate_origin : facts.end.origin);
    return finding;
}

struct finding finding_of_changed_end(struct result *result, enum finding_class class,
                                      struct port_ref port, enum end_reason reason)
{
    struct port_ref now = {AFTER, result->match.port_twin[BEFORE][port.port]};
    struct port_end was = port_end_of(result_fabric(result, BEFORE), port.port);
    struct end_facts facts = {port_end_of(result_fabric(result, AFTER), now.port), reason, was.rate,
                              was.megabits, 0};
    facts.end.peer_name = facts.end.peer_name ? facts.end.peer_name : was.peer_name;
    struct finding finding = finding_of_end(result, class, now, facts);
    finding.ports[0] = port;
    finding_cite_own(result, &finding, port);
    return finding;
}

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
    bool has_port = entry->place.port[side] != NONE;
    struct finding finding = finding_of_ports(
        result, class, &(struct port_ref){side, has_port ? entry->place.port[side] : 0}, 1);
    finding.subject.kind = SUBJECT_PORT;
    finding.seen_by = SEEN_IN_HOST_LOG;
    finding_cite_entry(result, &finding, entry);
    if (has_port)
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
