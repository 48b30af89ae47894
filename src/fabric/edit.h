/* Makes a new fabric from an old one, with nodes, ports and links added or changed. */
#ifndef IBTRIAGE_FABRIC_EDIT_H
#define IBTRIAGE_FABRIC_EDIT_H

#include "src/fabric/fabric.h"

/* The base's nodes and ports keep their indexes here, and new ones follow in any order. */
struct fabric_edit {
    const struct fabric *base;
    ARRAY(struct node) nodes;
    ARRAY(struct port) ports;
    uint32_t *moved_node, *moved_port; /* once laid out, their indexes in the new fabric */
};

void fabric_edit_begin(struct fabric_edit *edit, const struct fabric *base);
/* These two return the new index. A switch gets the ports below its highest by itself. */
uint32_t fabric_edit_add_node(struct fabric_edit *edit, struct node node);
uint32_t fabric_edit_add_port(struct fabric_edit *edit, uint32_t node, struct port port);
/* It displaces the links that the two ports have. */
void fabric_edit_link(struct fabric_edit *edit, const uint32_t ends[2], struct rate rate,
                      struct origin origin);
/* Puts the nodes and ports in order into a fabric that has none, and indexes the node GUIDs. A
 * switch keeps the `port_count` that it has, at least. The edit needs no base for this. */
void fabric_edit_lay_out(struct fabric_edit *edit, struct fabric *fabric);
/* The new fabric shares the base's texts, has its readings and limits, and needs its site built. */
void fabric_edit_finish(struct fabric_edit *edit, struct fabric *fabric);
void fabric_edit_release(struct fabric_edit *edit);

#endif
