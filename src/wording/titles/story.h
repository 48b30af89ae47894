/* An incident that is being worded, and what the writers of titles share. */
#ifndef IBTRIAGE_WORDING_TITLES_STORY_H
#define IBTRIAGE_WORDING_TITLES_STORY_H

#include "src/analysis/result.h"
#include "src/base/arena.h"

enum { TITLE_WIDTH = 80, TITLE_NAMES_WIDTH = 40 };

#define ASK_FOR_WHOLE_SCAN                                                                         \
    "ibnetdiscover > ibnetdiscover.txt 2>&1; iblinkinfo > iblinkinfo.txt 2>&1"

struct story {
    struct result *result;
    struct arena *arena;
    struct incident *incident;
    struct strbuf title;
    size_t cause_length; /* of the title, where details follow the cause; else 0 */
};

const struct finding *finding_at(const struct story *story, uint32_t index);
const char *subject_title(const struct story *story);
const char *host_range(const struct story *story);
/* The findings, with the planes of a cable or switch counted once. */
uint32_t count_things(const struct story *story);
/* The title has named the cause, and details follow. */
void end_cause(struct story *story);
void add_fact(struct story *story, const char *label, const char *text);

typedef void story_writer(struct story *story);

/* In outages.c. */
story_writer tell_cut_off, tell_split, tell_switch_off, tell_chip_absent, tell_host_off;
/* In things.c. These write what is off, up to its verb, and return the next step. */
const char *name_switches_off(struct story *story);
const char *name_hosts_off(struct story *story);
/* In few_cables.c. Fails, and writes nothing, where the switch is the best title. */
bool tell_few_cables(struct story *story);
/* In cables.c. */
story_writer tell_cables, tell_internal, tell_exchanged;
/* " is degraded and has rising errors", for so many cables. `last` goes before the last fault. */
void add_fault_list(struct story *story, uint32_t cables, const char *last);
unsigned count_kinds_of_fault(const struct story *story);

/* In cables_moved.c. */
story_writer tell_recabled;
/* Fails, and writes nothing, unless all that a plan misses is some planes of its cables. */
bool tell_planned_planes(struct story *story);

/* In guesses.c. */
story_writer tell_switch_absent, tell_tiers, tell_crossed, tell_missing_cables;

/* In restarts.c. */
story_writer tell_rebooted, tell_outage, tell_upgrade;

/* In events.c. */
story_writer tell_switch_stayed_down, tell_links_stayed_down, tell_hardware, tell_other_alarm;
/* Adds to any incident's title and next step the alarms of what it has lost. */
story_writer add_alarms;

#endif
