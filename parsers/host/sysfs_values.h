/* The values of /sys/class/infiniband, by the names of their files. */
#ifndef IBTRIAGE_PARSERS_HOST_SYSFS_VALUES_H
#define IBTRIAGE_PARSERS_HOST_SYSFS_VALUES_H

#include "parsers/host/port_view.h"

/* `file` is "fw_ver", "state", "counters/link_downed" and so on. Fails for one of no use. */
bool sysfs_note_value(struct port_view *port, struct section *section, struct span file,
                      struct span value);

#endif
