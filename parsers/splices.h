/* A hole in a file can leave one node's header above another node's rows. The other end of each
 * link gives that away. */
#ifndef IBTRIAGE_PARSERS_SPLICES_H
#define IBTRIAGE_PARSERS_SPLICES_H

#include "parsers/section.h"

/* For formats whose rows identify the peer: drops the rows that stand under the wrong header. */
void splices_drop_by_peers(struct section *section);
/* The same for rows that give the peer's LID and name. Call it before they are resolved. */
void splices_drop_by_names(struct section *section);

#endif
