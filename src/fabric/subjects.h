/* Gives a GUID to readings that name their port only by host and device, or by LID. */
#ifndef IBTRIAGE_FABRIC_SUBJECTS_H
#define IBTRIAGE_FABRIC_SUBJECTS_H

#include "src/fabric/fabric.h"

/* They divide a path into words, one of which may be the name of a host or a switch. */
#define PATH_SEPARATORS "/!_. "

/* What a device, a name or a module's serial number was first seen to stand for. */
struct known_subject {
    uint64_t guid;
    uint8_t number;
    bool is_of_node_guid;
    bool has_other_guids, has_other_ports; /* it was also seen with those */
};

/* Zero it, set the first two, and fill it with subjects_learn. */
struct subjects {
    struct capture *capture;
    const struct real_names *real; /* may be NULL */
    ARRAY(struct known_subject) known;
    struct index_map by_device, by_name, by_serial; /* to `known` */
    struct index_map host_names;                    /* that the scans have */
    struct index_map host_of_source;  /* a source that names no host, to its number among such */
    struct index_map hosts_of_format; /* how many such sources a format has */
};

/* For a port that no source gives a GUID. It is the same in every run. */
uint64_t stand_in_guid(const struct real_names *real, struct span host, struct span device,
                       unsigned number);
/* The same, for a port of which only the LID is known. */
uint64_t stand_in_guid_of_lid(uint16_t lid);

/* Equal for a host's name with and without its domain. */
uint64_t host_key_of(struct span host);
/* The same for an adapter's host; of a pasted one, see subject_host_key. */
uint64_t node_host_key(const struct node *node);

typedef ARRAY(const struct fabric *) fabric_array;

/* Learns from the port views among `scans`, and from fabrics whose hosts have been found. */
void subjects_learn(struct subjects *subjects, const scan_array *scans,
                    const fabric_array *scanned);

static inline const char *subject_path(const struct subjects *subjects, const struct scan *scan)
{
    return subjects->capture->sources.items[scan->source].path;
}

/* The reading's host: the one that it names, or a word of its path that names one of the scans'.
 * Empty where it is not known. */
struct span subject_host(const struct subjects *subjects, const struct scan *scan,
                         const struct reading *reading);
/* Equal for the readings of one host, named or not. */
uint64_t subject_host_key(const struct subjects *subjects, const struct scan *scan,
                          const struct reading *reading);
/* A real GUID or a stand-in; 0 for a reading that has only a LID, or is of no port. */
uint64_t subject_guid(const struct subjects *subjects, const struct scan *scan,
                      const struct reading *reading);
void subjects_release(struct subjects *subjects);

/* Finds the port of a physical-layer reading by its serial number, once it has got its
 * subject_guid. */
void phy_tie_by_serial(const struct subjects *subjects, struct reading *reading);
/* The stand-in of one that nothing ties to a port, so that it is still judged. */
uint64_t phy_unplaced_guid(const struct subjects *subjects, const char *path,
                           const struct reading *reading);

#endif
