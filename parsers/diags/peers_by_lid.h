/* Identifies the peers of a scan that gives them only by LID, port and name. */
#ifndef IBTRIAGE_PARSERS_DIAGS_PEERS_BY_LID_H
#define IBTRIAGE_PARSERS_DIAGS_PEERS_BY_LID_H

#include "parsers/section.h"
#include "src/model/scan.h"

/* Turns PORT_PEER_UNKNOWN rows into PORT_LINKED wherever this same scan leaves no doubt. */
void peers_resolve_by_lid(struct section *section);

#endif
