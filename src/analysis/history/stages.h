/* What the files of the history share. */
#ifndef IBTRIAGE_ANALYSIS_HISTORY_STAGES_H
#define IBTRIAGE_ANALYSIS_HISTORY_STAGES_H

#include "src/analysis/history/history.h"

/* A copy that lives as long as the history, shared by all who ask for it. NULL stays NULL. */
const char *history_text(struct history *history, const char *text);
void history_add_phase(struct history *history, struct tracked_link *link, struct phase phase);

/* Both arrays are indexed by the ports of a capture. The caller frees them. */
struct matched_ports {
    uint32_t *ids;    /* of the known ports */
    bool *is_doubted; /* a diff would not trust what the capture says of the port's link */
};

/* Matches a capture with what is known of its subnet, and adds what is new. */
struct matched_ports history_match(struct history *history, uint8_t subnet,
                                   const struct snapshot *snapshot);

/* The next two need the links in the order of their cables. */

/* Makes each link's phases and standing from the sightings of its ports. */
void history_judge_links(struct history *history);
/* Makes the cables from the judged links. */
void history_join_planes(struct history *history);

#endif
