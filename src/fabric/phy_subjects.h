/* Finds the port of a physical-layer reading, which may have only a label or a serial number. */
#ifndef IBTRIAGE_FABRIC_PHY_SUBJECTS_H
#define IBTRIAGE_FABRIC_PHY_SUBJECTS_H

#include "src/fabric/subjects.h"

/* Learns where each module is, by its serial number. */
void phy_subjects_learn_serials(struct subjects *subjects, const scan_array *scans);

/* These two complete a reading that has got its subject_guid. The second is for one that the scan
 * does not place. If nothing ties it to a port, it gets a stand-in of its own, so that it is still
 * judged. */
void phy_tie_by_serial(const struct subjects *subjects, struct reading *reading);
void phy_find_pasted_subject(const struct subjects *subjects, const struct fabric *fabric,
                             const char *path, struct reading *reading);
/* That stand-in. */
uint64_t phy_unplaced_guid(const struct subjects *subjects, const char *path,
                           const struct reading *reading);
/* The number of the reading's port on this node; 0 where its label is none of the node's. */
uint8_t phy_port_number(const struct fabric *fabric, const struct node *node,
                        const struct reading *reading);

#endif
