/* A fabric's readings: counters, uptimes, cables and the like, found by what they are about. */
#ifndef IBTRIAGE_FABRIC_READINGS_H
#define IBTRIAGE_FABRIC_READINGS_H

#include "src/fabric/subjects.h"

const struct placed_reading *reading_of_port(const struct fabric *fabric, uint32_t port,
                                             enum reading_kind kind);

/* For a port GUID that this fabric may not have. */
const struct placed_reading *reading_of_guid(const struct fabric *fabric, uint64_t guid,
                                             enum reading_kind kind);
/* By the name of a host or a switch. */
const struct placed_reading *reading_of_name(const struct fabric *fabric, struct span name,
                                             enum reading_kind kind);
/* The next remark, warning or known fault about the same subject, or NULL. */
const struct placed_reading *reading_next(const struct fabric *fabric,
                                          const struct placed_reading *reading);

/* The first master subnet manager after `previous`, which may be NULL; or NULL. */
const struct placed_reading *reading_master(const struct fabric *fabric,
                                            const struct placed_reading *previous);

struct counter_value {
    uint64_t count;
    struct origin origin;
    bool is_at_ceiling;
};

/* Fails if the counter was not read. */
bool reading_counter(const struct fabric *fabric, uint32_t port, enum reading_kind counter,
                     struct counter_value *value);
/* Whether all of `counters`, which has a bit for each, were read. */
bool reading_has_counters(const struct fabric *fabric, uint32_t port, unsigned counters);

/* What readings_merge keeps from one scan to the next. The caller releases `by_lid`. */
struct placing {
    struct fabric *fabric;
    const struct subjects *subjects;
    struct index_map by_lid;
};

/* Gives the reading the GUID of its subject, which may be a stand-in. Returns its port, or NONE. */
uint32_t placing_find_port(const struct placing *placing, const struct scan *scan,
                           struct reading *reading);
/* Places a scan's readings. `taken` is when the scan ran. The topology must be in place. */
void readings_merge(struct placing *placing, const struct scan *scan, int64_t taken);

int64_t reading_duration(const struct placed_reading *reading);

struct port_total {
    uint32_t port;
    uint64_t total;
};
typedef ARRAY(struct port_total) port_total_array;

/* The ports at which the sum of `counters`, a bit for each, is not zero; the largest sum first.
 * The caller frees the items. */
port_total_array port_totals(const struct fabric *fabric, unsigned counters);

#endif
