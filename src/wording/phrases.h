/* Short phrases about ports and states that findings, incidents and reports share. */
#ifndef IBTRIAGE_WORDING_PHRASES_H
#define IBTRIAGE_WORDING_PHRASES_H

#include "src/analysis/result.h"

/* "leaf03 port 39 (1/20/1)"; just the name for a switch's port 0. */
const char *phrase_port(const struct result *result, struct arena *arena, struct port_ref ref);
/* The same from its parts. The number may be 0, and the label NULL. */
const char *phrase_named_port(struct arena *arena, const char *node, uint8_t number,
                              const char *label);
/* "4x HDR", "4x HDR Initialize/LinkUp", "Down/Polling", "down or not answering", and so on. */
const char *phrase_port_state(struct arena *arena, const struct port *port);
/* The singular or the plural form, by `count`. */
const char *phrase_agree(uint64_t count, const char *one, const char *many);
/* The names in `names`, which ends in NULL, whose bits are set: "port, lid". */
const char *phrase_flags(struct arena *arena, const char *const *names, unsigned flags);

/* A reading's value, with its unit and its lane. */
const char *phrase_reading(struct arena *arena, const struct placed_reading *reading);

#endif
