/* --hosts: narrows a result to what can touch some hosts. */
#ifndef IBTRIAGE_ANALYSIS_HOST_FILTER_H
#define IBTRIAGE_ANALYSIS_HOST_FILTER_H

#include "src/analysis/assessment.h"

/* Before any detector. It does nothing without the option. */
void host_filter_prepare(struct result *result);
/* True for every finding where the user names no hosts. */
bool finding_touches_hosts(const struct result *result, const struct finding *finding);
/* The links between it and the nearest of the hosts; NONE for a fault of the whole fabric. */
uint32_t finding_distance(const struct result *result, const struct finding *finding);
/* Drops the other findings, and counts the faults among them. */
void host_filter_apply(struct result *result);
/* The hosts that no capture has, as a hostlist; NULL if there is none. */
const char *host_filter_missing(struct assessment *assessment);

#endif
