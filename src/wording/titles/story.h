/* An incident that is being worded, and what the writers of titles share. */
#ifndef IBTRIAGE_WORDING_TITLES_STORY_H
#define IBTRIAGE_WORDING_TITLES_STORY_H

#include "src/analysis/finding.h"
#include "src/wording/grammar.h"

enum { TITLE_WIDTH = 80, TITLE_NAMES_WIDTH = 40 };

#define ASK_FOR_WHOLE_SCAN                                                                         \
    "ibnetdiscover > ibnetdiscover.txt 2>&1; iblinkinfo > iblinkinfo.txt 2>&1"

struct story {
    struct result *result;
    struct arena *arena;
    struct incident *incident;
    /* Without the alarms and routes that only go with another finding. Those can be worse than it,
     * and have other facts. */
    finding_list own;
    const struct finding *first; /* the worst of them */
    uint32_t count; /* of what it is about; at first its own findings, with planes counted once */
    struct strbuf title;
    size_t cause_length; /* of the title, where details follow the cause; else 0 */
};

/* These three inflect their format by the story's count. */
void title_add(struct story *story, const char *format, ...) PRINTF_LIKE(2, 3);
/* The title has named the cause, and the short title ends before this. */
void title_add_detail(struct story *story, const char *format, ...) PRINTF_LIKE(2, 3);
void set_next_step(struct story *story, const char *format, ...) PRINTF_LIKE(2, 3);
void add_fact(struct story *story, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);

/* phrase_box and phrase_connector. */
const char *box_name(const struct story *story, struct port_ref port);
const char *connector_name(const struct story *story, struct port_ref port);
const char *subject_title(const struct story *story);
/* The name of the thing that its faults fill, or else of its subject. */
const char *extent_name(const struct story *story);
const char *host_range(const struct story *story);
/* Whether the port is of the node, or the XDR switch, at the incident's centre. */
bool is_on_subject(const struct story *story, struct port_ref port);
/* "both", or "all 3". */
const char *phrase_all(const struct story *story, uint32_t count);

/* In titles.c. Gives an incident its facts, its title, its next step and a command to paste. */
void word_incident(struct result *result, struct incident *incident);
bool cause_spares_cables(enum cause cause);

typedef void story_writer(struct story *story);

/* In outages.c. */
story_writer tell_cut_off, tell_split, tell_switch_off, tell_chip_absent, tell_host_off;
/* In cables.c. */
story_writer tell_cables, tell_internal, tell_exchanged, tell_recabled, tell_plan_missing;
/* In ../guesses.c. */
story_writer tell_switch_absent, tell_tiers, tell_crossed, tell_missing_cables;
/* In events.c. */
story_writer tell_switch_stayed_down, tell_links_stayed_down, tell_hardware, tell_other_alarm,
    tell_rebooted, tell_outage, tell_upgrade;
/* Adds to any incident's title and next step the alarms of what it has lost. */
story_writer add_alarms;
/* In ../routes.c. The last is for the incident of a link at which routes still end. */
story_writer tell_broken_routes, tell_credit_loop, tell_idle_links, add_stale_routes;
/* In ../signal/suspects.c. The second adds to any incident its suspect, the proof and the test. */
story_writer tell_suspect, add_suspects;
/* In ../signal/commands.c. Adds the commands that read those ends of the incident's first cable
 * that have no readings, and that clear its error counters. */
story_writer offer_commands;
/* In ../incident_facts.c: its racks, its beginning, its cables, and hosts' own words. */
story_writer add_incident_facts;

#endif
