/* The checks that judge one snapshot alone. They only read the result, and use its arena. */
#ifndef IBTRIAGE_ANALYSIS_HEALTH_HEALTH_H
#define IBTRIAGE_ANALYSIS_HEALTH_HEALTH_H

#include "src/analysis/finding.h"
#include "src/fabric/aspects.h"

struct health {
    struct result *result;
    uint32_t side;
    const struct site *site;
    const struct fabric *fabric;
    finding_array findings;
};

/* GUIDs, LIDs, states and subnet managers. */
void check_addresses(struct health *health);
void check_rates(struct health *health);
void check_planes(struct health *health);
void check_disabled_ports(struct health *health);
void check_high_counters(struct health *health);
void check_firmware(struct health *health);
void check_tool_warnings(struct health *health);

/* These cite `origin` alone. `second` may be NONE. */
struct finding *health_add(struct health *health, struct finding finding, struct origin origin);
struct finding *health_add_ports(struct health *health, enum finding_class class, uint32_t first,
                                 uint32_t second, struct origin origin);
/* This one cites the line that shows the port. */
struct finding *health_add_link(struct health *health, enum finding_class class, uint32_t port);

/* How a diff, and so a history, treats each class of fault. */
struct fault_rule {
    unsigned checks;       /* of --diffcheck, that it needs; 0 for all of them */
    unsigned explained_by; /* traits of a change at the same place, which then says it all */
    enum aspect aspect;    /* that shows it repaired */
    bool ends_by_change;   /* which a diff reports in place of the repair */
    bool marks_qualifier;  /* that tells apart a baseline's marks of this class on one port */
};

/* Whether `better` is faster in a width or speed that `stated` leaves open. */
static inline bool rate_could_rise(struct rate rate, struct rate better, struct rate stated)
{
    struct rate open = {stated.width ? 0 : better.width, stated.speed ? 0 : better.speed};
    return rate_change(rate, open) > 0;
}

/* An XDR plane is one lane by design, so it does not count. */
static inline bool rate_is_one_lane(struct rate rate)
{
    return rate.width == 1 && rate.speed && rate.speed != SPEED_XDR;
}

const struct fault_rule *fault_rule(enum finding_class class);
/* Whether BEFORE had this fault of AFTER, but has no words for it. Formats differ in that. */
bool fault_stood_unseen(const struct result *result, const struct finding *finding);

/* A baseline leaves out LIDs and most readings, and with them the proof of some faults. It keeps a
 * mark for each such fault, so that the fault is standing when a later capture shows it too. */

/* The mark for the node of one of the finding's ports, as in "ber-high/17". It is stored. */
const char *fault_mark(const struct result *result, struct arena *arena,
                       const struct finding *finding, struct port_ref port);
/* Whether BEFORE has a mark for each port of this finding of AFTER. */
bool fault_is_known(struct result *result, const struct finding *finding);

#endif
