/* The measures of a physical-layer reading, in a pack. */
#ifndef IBTRIAGE_STORE_PACK_PHY_H
#define IBTRIAGE_STORE_PACK_PHY_H

#include "src/model/phy.h"
#include "src/store/pack_records.h"

/* See record_print. */
void phy_print(struct strbuf *object, const struct phy *phy);
/* NULL where the object is not valid. */
struct phy *phy_from_json(struct section *section, const json_t *object);

#endif
