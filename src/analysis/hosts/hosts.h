/* The findings that one end of a link, a host's log or a job can show. */
#ifndef IBTRIAGE_ANALYSIS_HOSTS_HOSTS_H
#define IBTRIAGE_ANALYSIS_HOSTS_HOSTS_H

#include "src/analysis/health/health.h"

/* The states and rates of pasted ports and of rows whose peer has only a name, and what a host says
 * of a port that the scan has too. */
void check_port_ends(struct health *health);
/* For a port of BEFORE, of whose link only this end is known. */
struct finding finding_of_changed_end(struct result *result, enum finding_class class,
                                      struct port_ref port, enum end_reason reason);
/* Where a guess says that a host lacks a link, the host's own view of that port joins it. */
void tie_down_ports_to_guesses(struct result *result);
/* After all other detectors, whose findings it may explain. */
void judge_host_log(struct result *result);
/* The line in which a host of the incident first logged its trouble; or NULL. */
const struct host_entry *host_log_onset(const struct result *result,
                                        const struct incident *incident);

/* Within this folder. */
void find_timeouts(struct result *result);
/* The lines of one device that are findings as they stand. A failed adapter logs much else. */
void report_messages(struct result *result, const struct host_entry *first,
                     const struct host_entry *end, bool has_failed);
void report_manager_errors(struct result *result);
/* About the entry's port, or else a port that only the log names. It cites the entry. */
struct finding finding_of_entry(struct result *result, enum finding_class class,
                                const struct host_entry *entry);
void finding_cite_entry(struct result *result, struct finding *finding,
                        const struct host_entry *entry);
/* Whether the line is of the time that is being judged, as far as can be told. */
bool entry_is_recent(const struct result *result, const struct host_entry *entry);
/* Whether `entry` is what every load of the driver logs. `load` is the last one, or NULL. */
bool entry_is_of_load(const struct host_entry *entry, const struct host_entry *load);

static inline bool entry_has_port(const struct host_entry *entry)
{
    return entry->place.port[BEFORE] != NONE || entry->place.port[AFTER] != NONE;
}

static inline bool fabric_has_lone_ends(const struct fabric *fabric)
{
    return fabric->scanned_count < fabric->nodes.count || fabric->peer_hints.count;
}

/* Whether a pasted port, or a row, is to be judged by itself. */
static inline bool is_lone_end(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    if (node->is_pasted)
        return !node->is_ethernet;
    return fabric_port(fabric, port)->presence == PORT_PEER_UNKNOWN &&
           !fabric_port(fabric, port)->disputes && fabric_peer_hint(fabric, port);
}

#endif
