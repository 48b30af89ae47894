/* Short phrases about ports and states that findings, incidents and reports share. */
#ifndef IBTRIAGE_WORDING_PHRASES_H
#define IBTRIAGE_WORDING_PHRASES_H

#include "src/analysis/result.h"

/* "leaf03 port 39 (1/20/1)", with a switch's label from its front panel; just the name for a
 * switch's port 0. */
const char *phrase_port(const struct result *result, struct arena *arena, struct port_ref ref);
/* That label alone; NULL where it is not known, or is the port's number. */
const char *phrase_face(const struct result *result, struct arena *arena, struct port_ref ref);
/* The same from its parts. The number may be 0, and the label NULL. */
const char *phrase_named_port(struct arena *arena, const char *node, uint8_t number,
                              const char *label);
/* "4x HDR", "4x HDR Initialize/LinkUp", "Down/Polling", "down or not answering", and so on. */
const char *phrase_port_state(struct arena *arena, const struct port *port);
/* The singular or the plural form, by `count`. */
const char *phrase_agree(uint64_t count, const char *one, const char *many);
/* The names in `names`, which ends in NULL, whose bits are set: "port, lid". */
const char *phrase_flags(struct arena *arena, const char *const *names, unsigned flags);

/* A reading's value, with its unit. */
const char *phrase_reading(struct arena *arena, const struct placed_reading *reading);

/* The name of the XDR switch that the port's chip is part of; else its node's title. */
const char *phrase_box(const struct result *result, struct arena *arena, struct port_ref ref);
/* The name alone of what holds a connector: an XDR switch as a whole, and else the node. */
const char *phrase_connector_owner(const struct result *result, struct arena *arena,
                                   struct port_ref ref);
/* The connector that a cable plugs into: all planes of an XDR port, and else the port. */
const char *phrase_connector(const struct result *result, struct arena *arena, struct port_ref ref);
/* "plane 3", or "planes 2 and 3", from a bit for each. */
const char *phrase_planes(struct arena *arena, unsigned planes);
/* "lane 2", or "lanes 0 and 2", from a bit for each. */
const char *phrase_lanes(struct arena *arena, unsigned lanes);
/* " (zone assumed)", or another caveat about a time; may be empty. `event` may be NULL. */
const char *phrase_time_caveat(const struct result *result, const struct event *event);
/* "leaf03 port 7", as the plan spells it. */
const char *phrase_planned_end(struct arena *arena, const struct planned_end *end);
/* "ticket 4711 (site.policy:7, until 2027-01-31)" */
const char *phrase_waiver(const struct policy *policy, struct arena *arena,
                          const struct waiver *waiver);

/* "SymbolErrorCounter 65535 (at its ceiling), PortRcvErrors 12": those of `counters`, a bit for
 * each, that are not zero. */
const char *phrase_nonzero_counters(struct arena *arena, const struct fabric *fabric, uint32_t port,
                                    unsigned counters);

#endif
