/* What the name of a network interface tells of its adapter. */
#ifndef IBTRIAGE_PARSERS_HOST_INTERFACES_H
#define IBTRIAGE_PARSERS_HOST_INTERFACES_H

#include "parsers/section.h"

#define PCI_ADDRESS "[\\da-f]{4,5}:[\\da-f]{2}:[\\da-f]{2}\\.\\d"

/* LINK_LAYER_UNKNOWN for a name that a site has chosen. */
unsigned interface_link_layer(struct span name);
/* "0000:1a:00.0" for "ibp26s0"; NULL for a name that holds no address. */
const char *interface_pci_address(struct section *section, struct span name);

#endif
