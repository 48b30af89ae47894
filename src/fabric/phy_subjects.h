/* Finds the port of a physical-layer reading, which may have only a label or a serial number. */
#ifndef IBTRIAGE_FABRIC_PHY_SUBJECTS_H
#define IBTRIAGE_FABRIC_PHY_SUBJECTS_H

#include "src/fabric/subjects.h"

/* Learns where each module is, by its serial number. */
void phy_subjects_learn_serials(struct subjects *subjects, const scan_array *scans);
/* For the ports beside these scans: what the scans hold already is left to them. */
void phy_subjects_learn_placed(struct subjects *subjects, const struct fabric *const *scanned,
                               uint32_t scanned_count);

/* Completes a reading that has got its subject_guid. One that nothing ties to a port gets a
 * stand-in of its own, so that it is still judged. Fails for one that a scan holds. */
bool phy_subject(const struct subjects *subjects, const char *path, struct reading *reading);
/* The stand-in that phy_subject gives. */
uint64_t phy_unplaced_guid(const struct subjects *subjects, const char *path,
                           const struct reading *reading);
/* The number of the reading's port on this node; 0 where its label is none of the node's. */
uint8_t phy_port_number(const struct fabric *fabric, const struct node *node,
                        const struct reading *reading);

#endif
