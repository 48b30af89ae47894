/* The model in a pack: observations as JSON Lines, each an array that starts with its record type.
 * man/ibtriage-pack.5 lists the fields. Numbers of enumerations are part of the format. */
#ifndef IBTRIAGE_STORE_PACK_READER_H
#define IBTRIAGE_STORE_PACK_READER_H

#include "parsers/format.h"

enum { PACK_MODEL_VERSION = 1 };

#define PACK_MODEL_MAGIC "ibtriage-model"

enum scan_flag {
    SCAN_HAS_TOPOLOGY = 1,
    SCAN_SHOWS_STATE = 2,
    SCAN_OMITS_UNLINKED = 4,
    SCAN_OMITS_ADAPTERS = 8,
    SCAN_ENDS_AT_VANTAGE = 16,
    SCAN_NAMES_PORTS_BY_LID = 32,
    SCAN_FROM_IBDIAGNET = 64,
    SCAN_HAS_BARE_LABELS = 128,
    SCAN_IS_BASELINE = 256
};
enum node_flag { NODE_IS_DESCRIBED = 1, NODE_IS_INCOMPLETE = 2, NODE_NAME_MAY_BE_CUT = 4 };
enum event_flag {
    EVENT_HAS_ID = 1,
    EVENT_HAS_ZONE = 2,
    EVENT_LACKS_SECONDS = 4,
    EVENT_IS_ALARM = 8,
    EVENT_FROM_OPENSM = 16,
    EVENT_GUID_IS_OF_SYSTEM = 32
};

#endif
