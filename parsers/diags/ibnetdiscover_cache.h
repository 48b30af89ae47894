/* What a pack needs to know of the binary cache. */
#ifndef IBTRIAGE_PARSERS_DIAGS_IBNETDISCOVER_CACHE_H
#define IBTRIAGE_PARSERS_DIAGS_IBNETDISCOVER_CACHE_H

#include "parsers/format.h"

/* Blanks the M_Key of every port in an ibnetdiscover cache, and returns how many were set. */
unsigned cache_blank_keys(char *bytes, size_t size);

#endif
