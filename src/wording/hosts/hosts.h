/* The words for what one end of a link, a host's log or a job has seen. */
#ifndef IBTRIAGE_WORDING_HOSTS_HOSTS_H
#define IBTRIAGE_WORDING_HOSTS_HOSTS_H

#include "src/analysis/assessment.h"
#include "src/wording/detail_writers.h"
#include "src/wording/titles/story.h"

/* In details.c. */
/* "Down/Polling", or "Active at 400 Gb/s (4x NDR)". */
const char *phrase_end_state(struct arena *arena, const struct port_end *end);
/* What is wrong, to follow the port's name: "is Down/Polling". */
const char *phrase_predicate(struct arena *arena, const struct finding *finding);
/* The port that the finding is about, whether or not a fabric has it. */
const char *phrase_own_port(const struct result *result, struct arena *arena,
                            const struct finding *finding);
/* "at 2026-12-10 18:00:00 UTC", or "5 min after boot"; empty for a line without a time. */
const char *phrase_entry_time(struct arena *arena, const struct host_entry *entry);
/* "its log says "Link DOWN"", and the like. */
const char *phrase_entry(struct arena *arena, const struct host_entry *entry);

/* In titles.c. */
struct advice {
    const char *step, *command; /* either may be NULL */
};
/* A device's name that is safe in a shell; else "DEVICE". */
const char *device_argument(const char *device);
const char *tool_device_argument(struct arena *arena, const char *device);
/* The last is in timeouts.c. */
story_writer tell_own_ports, tell_unconfigured, tell_virtual_functions, tell_idle_ports,
    tell_unanswered, tell_timeouts;
/* Adds what a host says of a loss to the title and the next step of that loss's incident. */
void add_word_of_host(struct story *story, const struct finding *finding);

/* In port_summary.c. After the incidents: fills the assessment's `ports`. Where there is no scan it
 * sets the closing step, and takes from the incidents any command that has just failed. */
void word_ports(struct assessment *assessment);
/* Why a capture without a scan cannot be clean, and what it does show. */
const char *phrase_no_scan(const struct result *result, struct arena *arena, uint32_t side);

#endif
