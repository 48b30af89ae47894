/* Judges light, bit errors and modules, and names the part to suspect. */
#ifndef IBTRIAGE_ANALYSIS_SIGNAL_SIGNAL_H
#define IBTRIAGE_ANALYSIS_SIGNAL_SIGNAL_H

#include "src/analysis/health/health.h"
#include "src/fabric/port_end.h"

/* In a diff, AFTER's findings also tell what has become much worse. */
void check_signal(struct health *health);
/* Gives each finding about a cable its suspect. After all detectors. */
void blame_cables(struct result *result);

/* One end of a cable, as it is judged. */
struct cable_end {
    uint32_t port; /* NONE where it is not known */
    bool is_read;
    struct port_phy reading, was;
    struct signal_facts ber, rx, tx, module;
};

/* Either port may be NONE. */
struct cable_end judge_end(const struct result *result, uint32_t side, uint32_t port, uint32_t far);
/* The level above which a BER is a fault; NAN for one that is not judged. */
float ber_limit(const struct policy *policy, const struct phy *phy, enum phy_measure measure);
/* `was` may be a port of which nothing was read. So may `far`, which sends what `own` receives. */
struct signal_facts judge_ber(const struct policy *policy, const struct port_phy *own,
                              const struct port_phy *was);
struct signal_facts judge_light(enum phy_measure power, const struct port_phy *own,
                                const struct port_phy *far, const struct port_phy *was);
struct signal_facts judge_excess_light(enum phy_measure power, const struct port_phy *own);
struct signal_facts judge_module(const struct port_phy *own);
/* Those with a hundred times the raw errors of most other lanes, as bits. */
unsigned noisy_lanes(const struct phy *phy);
/* The lanes that carry the link, and whose light is known, as bits. */
unsigned lanes_in_use(const struct port_phy *end, enum phy_measure power);

/* The other end of the port's cable in the last capture, also if only BEFORE shows the link. */
uint32_t far_end_of(const struct result *result, uint32_t port);
const char *suspect_part_name(enum suspect_part part);

#endif
