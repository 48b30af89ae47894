/* What one end, a host's log or a job has seen groups by host, and not by cable. */
#ifndef IBTRIAGE_ANALYSIS_HOSTS_HOST_PARTS_H
#define IBTRIAGE_ANALYSIS_HOSTS_HOST_PARTS_H

#include "src/analysis/result.h"

/* Sets the cause, the subject and the host's GUID. Fails for a finding of any other kind. */
bool host_part_of(const struct result *result, const struct finding *finding, struct part *part);

#endif
