/* The words for light, bit errors and the part to suspect. */
#ifndef IBTRIAGE_WORDING_SIGNAL_SIGNAL_H
#define IBTRIAGE_WORDING_SIGNAL_SIGNAL_H

#include "src/fabric/port_end.h"
#include "src/wording/explain.h"

/* In readings.c. */
/* "lane 2 receives -6.1 dBm, where the far end sends 2.3" */
const char *phrase_signal(struct arena *arena, const struct signal_facts *facts,
                          const struct phy *phy);
/* "2e-11", or "none". */
const char *phrase_ber(struct arena *arena, float ber);

/* Both ends of the port's cable, lane by lane. */
void explain_signal(struct result *result, uint32_t port, fact_array *facts, origin_array *origins);

/* In commands.c. How to read a port of the last capture; NULL where nothing can name it. */
const char *mlxlink_command(const struct result *result, struct arena *arena, struct port_ref ref);

/* In suspects.c. */
/* "the module in leaf3 port 34, S/N MT123"; NULL where no part is named. */
const char *phrase_suspect(const struct result *result, struct arena *arena,
                           const struct suspect *suspect);
/* Whether the serial that its first end reads is the part's own. */
bool suspect_has_serial(const struct suspect *suspect, const struct phy *phy);
/* The cheapest way to confirm it; NULL where no rule applies. */
const char *suspect_test(const struct result *result, const struct suspect *suspect);
/* Whether its readings lead to a test. It may be NULL. */
static inline bool suspect_tells(const struct suspect *suspect)
{
    return suspect && suspect->rule < BLAME_RULE_COUNT && suspect_has_readings(suspect);
}

#endif
