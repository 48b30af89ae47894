/* Finds the port of a physical-layer reading, which may have only a label or a serial number. */
#ifndef IBTRIAGE_FABRIC_PHY_SUBJECTS_H
#define IBTRIAGE_FABRIC_PHY_SUBJECTS_H

#include "src/fabric/subjects.h"

/* Completes a reading that has got its subject_guid. */
void phy_tie_by_serial(const struct subjects *subjects, struct reading *reading);
/* The stand-in of one that nothing ties to a port, so that it is still judged. */
uint64_t phy_unplaced_guid(const struct subjects *subjects, const char *path,
                           const struct reading *reading);

#endif
