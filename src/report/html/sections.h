/* The sections of the report's page. Each adds nothing where it has nothing to show. */
#ifndef IBTRIAGE_REPORT_HTML_SECTIONS_H
#define IBTRIAGE_REPORT_HTML_SECTIONS_H

#include "src/report/escalation.h"
#include "src/report/html/document.h"
#include "src/report/report.h"

/* The id of a finding's quoted lines: its incident's number, and its own. */
#define PROOF_ID "proof-%u-%td"

typedef ARRAY(const struct incident *) shown_incidents;

/* Those that the page has room for. The caller frees the items. */
shown_incidents choose_incidents(const struct view *view);

/* `workload` has the marks, and may be NULL. */
void add_charts(xmlNode *content, struct view *view, const struct workload *workload);
void add_incidents(xmlNode *content, struct view *view, const shown_incidents *incidents);
/* Charts of the two ends of the incident's suspect cable. */
void add_lanes(xmlNode *parent, struct view *view, const struct incident *incident);
/* Only a subnet that has a scan in each capture has one. */
bool has_map(const struct result *result);
/* The map and the panels of each subnet, and hidden ones for each incident. */
void add_scenes(xmlNode *content, struct view *view, const shown_incidents *incidents);
void add_timeline(xmlNode *content, struct view *view);
void add_findings(xmlNode *content, struct view *view, const listed_findings *listed,
                  const struct report_options *options);

#endif
