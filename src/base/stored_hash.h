/* The hash inside finding ids, which users store. It must never change. */
#ifndef IBTRIAGE_BASE_STORED_HASH_H
#define IBTRIAGE_BASE_STORED_HASH_H

#include "src/base/span.h"

/* The same on every machine, whatever its byte order. */
uint32_t stored_hash(struct span text);

#endif
