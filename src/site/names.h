/* What descriptions say about people's view of a fabric: the names of switches and hosts. */
#ifndef IBTRIAGE_SITE_NAMES_H
#define IBTRIAGE_SITE_NAMES_H

#include "src/base/hostlist.h"
#include "src/fabric/fabric.h"

/* Whether it is what the firmware ships with, such as "MT4123 ConnectX6 Mellanox Technologies". */
bool name_is_factory(const char *name);

/* Whether the nodes carry the same description, as far as their formats can express it. */
bool names_agree(const struct node *a, const struct node *b);

/* "leaf03" for "MF0;leaf03:MQM9700/U1", and "core/L07/U1" for a director's chip. Other
 * descriptions are kept. */
const char *name_shortened(struct arena *arena, const char *description);
/* The mapped name, else the shortened description, else the GUID. */
const char *node_short_name(struct arena *arena, const struct node *node);
/* The short name; or the kind and the GUID, where the name identifies nothing. */
const char *node_title(struct arena *arena, const struct node *node);
/* The mapped name, else the description. */
const char *node_description(const struct node *node);
/* The first word of an adapter's description; empty for a factory description. */
struct span name_host(const char *description);
/* Splits "MF0;leaf03:MQM9700/U1" into the system's name and the chip's place in it. */
bool name_split_switch(const char *name, struct span *system, struct span *chip);
/* The same, and also "leaf03/U2", as a site may describe the chips of an XDR switch. */
bool name_split_chip(const char *name, struct span *system, struct span *chip);
/* Empty where the description names no host. */
struct span node_host(const struct node *node);
/* What tells the nodes of one system apart: "mlx5_0", or a switch's "L07/U1". May be empty. */
struct span node_device(const struct node *node);

/* An adapter's host, or the name of the system that a switch is part of. */
struct span node_system(const struct node *node);

/* Adds a copy of `name`, unless it is empty. */
void names_add(text_array *names, struct arena *arena, struct span name);
/* Adds the hosts that are cabled to `node`. */
void names_add_hosts_behind(text_array *names, struct arena *arena, const struct fabric *fabric,
                            const struct node *node);

#endif
