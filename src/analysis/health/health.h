/* The checks that judge one snapshot alone. They only read the result, and use its arena. */
#ifndef IBTRIAGE_ANALYSIS_HEALTH_HEALTH_H
#define IBTRIAGE_ANALYSIS_HEALTH_HEALTH_H

#include "src/analysis/finding.h"

struct health {
    struct result *result;
    uint32_t side;
    const struct site *site;
    const struct fabric *fabric;
    finding_array findings;
};

/* Runs all checks but check_high_counters and check_pattern. The caller frees the
 * findings' items. */
struct health health_of(struct result *result, uint32_t side);

/* GUIDs, LIDs, states and subnet managers. */
void check_addresses(struct health *health);
void check_rates(struct health *health);
void check_planes(struct health *health);
void check_high_counters(struct health *health);
void check_disabled_ports(struct health *health);
void check_firmware(struct health *health);
void check_tool_warnings(struct health *health);

/* Each cites the line that shows the port, or the node. */
struct finding *health_add_port(struct health *health, enum finding_class class, uint32_t port);
struct finding *health_add_link(struct health *health, enum finding_class class, uint32_t port);
/* This one cites `origin` alone. */
struct finding *health_add(struct health *health, struct finding finding, struct origin origin);

#endif
