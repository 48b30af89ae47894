/* What iblinkinfo's layouts share, which is this part of a row:
 *
 *     97 64[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==>  [0x<guid>] 23 1[  ] "peer" (hints)
 */
#ifndef IBTRIAGE_PARSERS_DIAGS_IBLINKINFO_H
#define IBTRIAGE_PARSERS_DIAGS_IBLINKINFO_H

#include "parsers/tokens.h"

/* Reads from the local LID on. The peer's GUID is left at 0 where the layout has none, and an
 * active row's presence at PORT_PEER_UNKNOWN, until the caller has identified the peer. */
enum line_verdict linkinfo_read_row(struct section *section, struct span line, struct row *row,
                                    struct span *peer_name);

/* Turns PORT_PEER_UNKNOWN rows into PORT_LINKED wherever this same scan leaves no doubt. */
void peers_resolve_by_lid(struct section *section);

#endif
