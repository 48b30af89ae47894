/* What someone who stands at the rack needs to know of a cable. */
#ifndef IBTRIAGE_WORDING_RACK_H
#define IBTRIAGE_WORDING_RACK_H

#include "src/analysis/result.h"

/* Fails for a finding that is not about one cable. The second end's `port` may be NONE. */
bool finding_cable_ends(const struct result *result, const struct finding *finding,
                        struct port_ref ends[2]);
/* Equal for all findings of one cable. */
uint64_t cable_key(const struct result *result, const struct port_ref ends[2]);
/* "S/N MT123, P/N MCP7", of what is plugged in there in either capture; or NULL. */
const char *phrase_serial(const struct result *result, struct arena *arena, struct port_ref end);
/* The same, if the cable is one piece; else NULL. */
const char *phrase_whole_cable(const struct result *result, struct arena *arena,
                               const struct port_ref ends[2]);
/* The cable's serial, or that of each end's module with its port; or NULL. */
const char *phrase_serials(const struct result *result, struct arena *arena,
                           const struct port_ref ends[2]);
/* Adds the ports whose live links share a module that mending the finding would pull. */
void finding_add_twins(const struct result *result, struct arena *arena,
                       const struct finding *finding, text_array *ports);
/* A warning that names them; NULL where there is none. It releases the list. */
const char *phrase_twins(struct arena *arena, text_array *ports);

#endif
