/* How a switch's port numbers map to the cages of its front panel, and to mlxlink's labels. */
#ifndef IBTRIAGE_FABRIC_PANEL_H
#define IBTRIAGE_FABRIC_PANEL_H

#include "src/fabric/fabric.h"

enum { QUANTUM3_PORTS = 144 }; /* in the cages of an XDR switch */
enum { LANES_OF_PORT = 4 };

struct panel {
    unsigned ports_per_cage; /* 2 for twin-port modules */
    unsigned splits;         /* 2 where each port can be split */
    unsigned last_port;      /* that has a cage */
};

struct panel panel_of(const struct fabric *fabric, const struct node *node);
/* The panel that a label suggests, for a switch that no scan has. */
struct panel panel_of_label(const char *label);

/* The number of "17/2", or 0 where the panel has no such label. */
uint8_t panel_number(struct panel panel, const char *label);
/* What mlxlink's -p takes for a switch's port. */
const char *panel_label(const struct fabric *fabric, struct arena *arena, uint32_t port);
/* What a switch's front panel calls the port, where that is not its number; else NULL. */
const char *panel_face(const struct fabric *fabric, struct arena *arena, uint32_t port);
/* The first of its module's lanes that the port uses. */
unsigned panel_first_lane(const struct fabric *fabric, uint32_t port);

#endif
