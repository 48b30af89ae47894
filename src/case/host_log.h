/* What hosts' kernels and jobs have logged, with each line's time settled and its port found. */
#ifndef IBTRIAGE_CASE_HOST_LOG_H
#define IBTRIAGE_CASE_HOST_LOG_H

#include "src/case/snapshot.h"

struct case_file;

/* Where a host, or one of its ports, is in a subnet. The indexes are BEFORE and AFTER, and with
 * one capture only AFTER is set. */
struct host_place {
    uint32_t port[2];    /* NONE where the device is not known, or not there */
    uint32_t adapter[2]; /* any one of the host's; or NONE */
};

struct host_entry {
    const struct reading *reading;
    uint32_t source;
    uint64_t host_key;  /* see subject_host_key */
    const char *host;   /* NULL where nothing names it */
    const char *device; /* its name, or else its PCI address; or NULL */
    uint64_t guid;      /* maybe a stand-in */
    uint8_t link_layer;
    bool is_old;                 /* BEFORE's log has it too */
    const struct subnet *subnet; /* that has its port or its host; else the main one */
    struct host_place place;
    const char *peer; /* the name of the host that a timeout names, or else its address */
    uint32_t peer_adapter[2];
};

struct host_log {
    /* Those of one host are adjacent, and within that those of one device, from old to new. */
    ARRAY(struct host_entry) entries;
    struct index_map first_of_host;
    int64_t latest; /* TIME_UNKNOWN where none is dated */
};

/* From the last side of a case whose graphs are built. It settles the readings' times in place. */
void host_log_build(struct host_log *log, struct case_file *case_file);
void host_log_release(struct host_log *log);

static inline bool host_entry_is_dated(const struct host_entry *entry)
{
    return entry->reading->clock >= LOG_WITHOUT_ZONE;
}

/* NULL for an entry of another kind. */
static inline const struct message *host_entry_message(const struct host_entry *entry)
{
    return entry->reading->kind == READING_HOST_MESSAGE ? message_at(entry->reading->value.number)
                                                        : NULL;
}

static inline bool host_entry_says(const struct host_entry *entry, enum message_effect effect)
{
    return host_entry_message(entry) && host_entry_message(entry)->effect == effect;
}

static inline bool host_entries_share_device(const struct host_entry *a, const struct host_entry *b)
{
    return a->host_key == b->host_key && a->guid == b->guid;
}

/* The first stage of host_log_build. */
void host_log_gather(struct host_log *log, struct case_file *case_file);

#endif
