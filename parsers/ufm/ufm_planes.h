/* UFM lists an XDR cable as one link while all its planes are up, and else each plane apart. */
#ifndef IBTRIAGE_PARSERS_UFM_UFM_PLANES_H
#define IBTRIAGE_PARSERS_UFM_UFM_PLANES_H

#include "parsers/format.h"

/* "sw29p2", or "A2/58" for port 58 of chip 2. */
bool ufm_is_xdr_label(struct span label);
bool ufm_lists_xdr(const struct scan *scan);
/* Makes one link of each cable's planes, with a reading that says which of them are up. */
void ufm_fold_planes(struct section *section);

#endif
