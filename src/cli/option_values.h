/* Reads the value of each kind of option into the request. Each returns NULL, or what a valid
 * value looks like. */
#ifndef IBTRIAGE_CLI_OPTION_VALUES_H
#define IBTRIAGE_CLI_OPTION_VALUES_H

#include "src/cli/options.h"

typedef const char *option_setter(struct request *request, const struct option_info *option,
                                  const char *value);

/* For these four and set_time, the option's `detail` is the offset of a field in the request. */
option_setter set_switch, set_text, set_printable, add_text;
option_setter set_color, set_fail_on, set_require, set_diffcheck, set_run, set_limit, set_hops;
option_setter add_zone, set_date_order, set_guid, set_node, set_hosts, add_types, set_severity;
/* These use the zones, so they are applied after all other options. */
option_setter set_time, add_mark;

#endif
