/* The result in words, for the formats that people read. All strings live in the view's arena. */
#ifndef IBTRIAGE_REPORT_VIEW_H
#define IBTRIAGE_REPORT_VIEW_H

#include "src/analysis/assessment.h"
#include "src/analysis/result.h"
#include "src/report/writers/table.h"

struct view {
    const struct assessment *assessment;
    const struct result *result; /* the subnet that is being shown; view_incident sets it */
    struct arena arena;
    bool verbose;            /* leave nothing out */
    bool shows_ids;          /* for a reader who writes waivers */
    struct index_map quoted; /* the addresses of the findings whose lines a page has */
    bool is_document;        /* has room, and a reader who cannot run ibtriage */
};

/* One finding, or several on planes or parallel cables that say the same. */
struct entry {
    const struct finding *finding; /* the first */
    const char *tag, *subject, *guids, *detail, *evidence;
    const char *id; /* NULL unless the view shows ids, and the entry is one finding */
};

struct incident_view {
    ARRAY(struct entry) entries;
    fact_array facts; /* what was left out, the hosts, the uplinks */
    uint32_t omitted; /* of its cables or nodes, that have no entry */
    const char *hosts,
        *folded_hosts; /* the fact about them, and those that it only counts; or NULL */
};

/* An incident's severity, or "waived". */
const char *view_level(const struct incident *incident);
/* The first waiver of a waived incident, as "ticket 4711 (site.policy:7)". */
const char *view_waiver(struct view *view, const struct incident *incident);
struct incident_view view_incident(struct view *view, const struct incident *incident);
struct entry view_entry(struct view *view, const struct finding *finding);
void incident_view_release(struct incident_view *incident);
/* The parts of view_incident. */
void view_list_entries(struct view *view, const struct incident *incident,
                       struct incident_view *shown);
void incident_view_add(struct incident_view *shown, const char *label, const char *text);

/* Who is affected: a label and a sentence each for the hosts with no link left, those with less
 * bandwidth of their own, and so on. Empty where nobody is. The caller frees the items. */
fact_array view_impact(struct view *view);
/* The same, with each sentence apart from the hostlist that would end it. */
struct impact_row {
    const char *label, *text;
    const char *hostlist; /* whole, and without a blank; or NULL */
};
typedef ARRAY(struct impact_row) impact_rows;
impact_rows view_impact_rows(struct view *view);

/* The incident's commands, each with its remark as a shell comment. The caller frees the items. */
text_array view_commands(struct view *view, const struct incident *incident);

/* "8 switches, 81 adapters, 153 links", of all subnets on that side of the case. */
const char *view_counts(struct view *view, uint32_t side);
/* For each of several subnets, its name and its counts. None for one. Then what hosts show of
 * their own ports. The caller frees the items. */
fact_array view_subnets(struct view *view);
/* The captures with their subnets, and the sources that were used. The caller releases them. */
struct table view_captures(struct view *view);
struct table view_sources(struct view *view);

/* "2026-12-14 06:40 UTC", with what was assumed about it. */
const char *view_timestamp(struct arena *arena, struct timestamp time);
const char *view_time(struct view *view, uint32_t side);
/* "after: after/iblinkinfo.txt:212" */
const char *view_citation(struct view *view, struct citation citation);
/* What stands beside the verdict: standing faults, and what the sources could not show. NULL
 * where there is nothing to say. */
const char *view_standing(struct view *view);
const char *view_missing_evidence(struct view *view);

#endif
