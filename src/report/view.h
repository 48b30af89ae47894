/* The result in words, for the formats that people read. All texts and arrays live in the view's
 * arena. */
#ifndef IBTRIAGE_REPORT_VIEW_H
#define IBTRIAGE_REPORT_VIEW_H

#include "src/report/report.h"
#include "src/report/writers/table.h"

/* Like ARRAY_PUSH, for an array that lives in the arena, and so is never freed by itself. */
#define ARENA_PUSH(arena, array)                                                                   \
    ((array).items = arena_extend(arena, (array).items, (array).count, &(array).capacity,          \
                                  sizeof *(array).items),                                          \
     &(array).items[(array).count++])
void *arena_extend(struct arena *arena, void *items, uint32_t count, uint32_t *capacity,
                   size_t size) __attribute__((returns_nonnull));

struct view {
    const struct assessment *assessment;
    const struct result *result; /* the subnet that is being shown; view_incident sets it */
    struct arena arena;
    bool verbose;                    /* leave nothing out */
    bool shows_ids;                  /* for a reader who writes waivers */
    bool is_document;                /* has room, and a reader who cannot run ibtriage */
    struct index_map quoted;         /* the addresses of the findings whose lines a page has */
    const struct excerpts *excerpts; /* those lines, for each side; may be NULL */
};

void view_release(struct view *view);
/* Does nothing if `text` is NULL. */
void view_add(struct view *view, fact_array *facts, const char *label, const char *text);
/* A text in the view's arena. */
const char *view_format(struct view *view, const char *format, ...) PRINTF_LIKE(2, 3);

/* One finding, or several on planes or parallel cables that say the same. */
struct entry {
    const struct finding *finding; /* the first */
    const char *tag, *subject, *guids, *detail, *evidence;
    const char *id; /* NULL unless the view shows ids, and the entry is one finding */
};

struct incident_view {
    ARRAY(struct entry) entries;
    fact_array facts;         /* what was left out, the hosts, the uplinks */
    text_array commands;      /* each with its remark as a shell comment */
    uint32_t omitted;         /* of its cables or nodes, that have no entry */
    const char *hosts;        /* the fact about them; or NULL */
    const char *folded_hosts; /* those that it only counts; or NULL */
};

/* An incident's severity, or "waived". */
const char *view_level(const struct incident *incident);
/* The first waiver of a waived incident, as "ticket 4711 (site.policy:7)". */
const char *view_waiver(struct view *view, const struct incident *incident);
struct incident_view view_incident(struct view *view, const struct incident *incident);
struct entry view_entry(struct view *view, const struct finding *finding);
/* A part of view_incident. */
void view_list_entries(struct view *view, const struct incident *incident,
                       struct incident_view *shown);

struct outline_row {
    const struct incident *incident;
    bool is_in_full;
    const char *more; /* "and 46 more like this", where the list leaves those out; or NULL */
};

/* Which incidents a report lists, and which it gives in full. */
struct outline {
    ARRAY(struct outline_row) rows; /* the worst first, with every kind of fault among them */
    bool needs_list;                /* there are too many to take in without one */
    bool is_abridged;               /* --verbose has more of some incident */
};

struct outline outline_incidents(struct view *view);
/* The incident in one line of about `width` characters; for a waived one, with its waiver. */
const char *outline_line(struct view *view, const struct incident *incident, size_t width);

/* A short timeline, without what the incidents have told: all marks, and the latest `limit` of the
 * other rows, labelled with their times. A first row without a label counts those left out. */
fact_array view_timeline(struct view *view, const struct outline *outline, uint32_t limit);

struct impact_row {
    const char *label, *text;
    const char *hostlist; /* whole, and without a blank; or NULL */
    const char *sentence; /* the text with that list */
};
typedef ARRAY(struct impact_row) impact_rows;

/* Who is affected: the hosts with no link left, those with less bandwidth of their own, and so on.
 * Empty where nobody is. */
impact_rows view_impact(struct view *view);

/* "8 switches, 81 adapters, 153 links", of all subnets on that side of the case. */
const char *view_counts(struct view *view, uint32_t side);
/* For each of several subnets, its name and its counts. None for one. Then what hosts show of
 * their own ports. */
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
