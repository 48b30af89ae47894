/* What the files of the history share. */
#ifndef IBTRIAGE_ANALYSIS_HISTORY_STAGES_H
#define IBTRIAGE_ANALYSIS_HISTORY_STAGES_H

#include "src/analysis/finding.h"
#include "src/analysis/history/history.h"

void history_add_phase(struct history *history, struct tracked_link *link, struct phase phase);

static inline struct history_capture *capture_of(const struct history *history,
                                                 const struct result *result, uint32_t side)
{
    return &history->captures.items[result->snapshots[side]->number];
}

/* known_links.c */
const struct known_end *history_keep_end(struct history *history, const struct result *result,
                                         struct port_ref port);
/* The port, or NONE. `end` may be NULL. */
uint32_t known_end_find(const struct known_end *end, const struct fabric *fabric);
/* Puts the tracked links back into a snapshot that has no readings yet. */
void history_restore_links(struct history *history, struct snapshot *before, struct naming naming);
/* Sets `near` of the subnet's links. Returns, for each port of BEFORE, its link or NONE. The caller
 * frees that. */
uint32_t *history_place_links(struct history *history, const struct result *result);
/* Starts to track a link, with all planes of its cable. `link_at` is of that side. */
void history_track_cable(struct history *history, const struct result *result, struct port_ref port,
                         uint32_t *link_at);

/* faults.c: opens the step's new faults, and closes those that it shows gone. */
void history_record_faults(struct history *history, const struct result *result);
/* NONE for a finding that is not recorded. */
uint32_t history_find_fault(const struct history *history, const struct result *result,
                            const struct finding *finding);

/* phases.c: adds the step's phases. */
void history_follow_links(struct history *history, const struct result *result);

/* planes.c: says how each link stands at the end, and makes the cables from the links. */
void history_join_planes(struct history *history);

#endif
