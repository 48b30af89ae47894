/* What a pack needs to know of the binary cache. */
#ifndef IBTRIAGE_PARSERS_DIAGS_IBNETDISCOVER_CACHE_H
#define IBTRIAGE_PARSERS_DIAGS_IBNETDISCOVER_CACHE_H

#include "parsers/format.h"

/* A zeroed cursor is at the start of a cache. */
struct cache_cursor {
    bool is_past_header;
    uint64_t nodes_left;
    unsigned keys_blanked;
};

/* Blanks the M_Key of each port in the whole records at the start of `bytes`. Returns their size.
 */
size_t cache_blank_keys(struct cache_cursor *cursor, char *bytes, size_t size);

#endif
