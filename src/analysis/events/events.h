/* The findings that only events can make, for one capture or between two. */
#ifndef IBTRIAGE_ANALYSIS_EVENTS_EVENTS_H
#define IBTRIAGE_ANALYSIS_EVENTS_EVENTS_H

#include "src/analysis/finding.h"

/* Runs the rest, after all other detectors. */
void judge_events(struct result *result);

/* Whether there are events, and they may make findings. */
bool events_are_judged(const struct result *result);

/* Dates the links that have changed. */
void date_findings(struct result *result);
/* Links and switches that went down and came back. */
void find_flaps(struct result *result);
void find_reboots(struct result *result);
/* Tells the restarts of an upgrade from others, and finds outages. Uptimes alone can show both. */
void judge_restarts(struct result *result);
/* Those that did not come back, where no scan confirms that. */
void find_unconfirmed_losses(struct result *result);
void find_manager_down(struct result *result);
/* Events that are a finding by themselves. */
void find_alarms(struct result *result);
/* Sets `explains` in the findings from `first` on. */
void tie_alarms_to_losses(struct result *result, uint32_t first);

/* The port in the last snapshot that has it; `port` is NONE where none does. */
struct port_ref find_place(const struct result *result, struct place place);
/* Whether this subnet is the one to report an event about `place`, which may have no GUID. */
bool is_own_event(const struct result *result, const struct event *event, struct place place);
/* A finding that `event` alone shows. A place that no capture has becomes an absent port; without
 * any place, the finding is about the fabric. */
struct finding finding_of_event(struct result *result, enum finding_class class,
                                const struct event *event, const struct place *places,
                                unsigned count);

/* Whether the events of the finding came shortly before `time`. */
bool alarm_precedes(const struct finding *alarm, int64_t time);

#endif
