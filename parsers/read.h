/* Reads a capture into observations. Captures share nothing, so each can have its own thread. */
#ifndef IBTRIAGE_PARSERS_READ_H
#define IBTRIAGE_PARSERS_READ_H

#include "src/capture/walk.h"
#include "src/model/observations.h"

/* What went wrong is left in `capture`. */
void observations_read_path(struct observations *observations, struct capture *capture,
                            const char *path);
/* The same for a capture in memory, which the reports will call `name`. */
void observations_read_memory(struct observations *observations, struct capture *capture,
                              const char *name, struct span bytes);

#endif
