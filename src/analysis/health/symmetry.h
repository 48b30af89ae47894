/* The guesses from symmetry, and what they share. Each counts an XDR box as one switch. */
#ifndef IBTRIAGE_ANALYSIS_HEALTH_SYMMETRY_H
#define IBTRIAGE_ANALYSIS_HEALTH_SYMMETRY_H

#include "src/analysis/health/health.h"
#include "src/base/majority.h"

void check_tiers(struct health *health);
void check_uplinks(struct health *health);
/* Absent leaves, and then the hosts whose missing links no absent leaf explains. */
void check_hosts(struct health *health);

void mark_guess(struct finding *finding, uint32_t own, uint32_t usual, struct majority majority);
/* Whether `own` is below what at least `fewest` members, and `percent` of the group, have. */
bool is_below_peers(const struct tally *counts, uint64_t group, uint32_t own, uint32_t fewest,
                    uint32_t percent);

/* What the cable at a switch's port leads to, on any of its planes; or NONE. */
uint32_t far_end_of_cable(const struct site *site, uint32_t port);

/* A switch's cables, by where they lead. */
struct cable_counts {
    uint32_t to_adapters, down, level, up;
};

struct cable_counts count_cables(const struct site *site, uint32_t box);

#endif
