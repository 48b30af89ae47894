/* The reports of ibtriage events. */
#ifndef IBTRIAGE_REPORT_EVENTS_EVENTS_H
#define IBTRIAGE_REPORT_EVENTS_EVENTS_H

#include "src/report/view.h"
#include "src/timeline/selection.h"

typedef void events_writer(FILE *out, const struct selection *selection,
                           const struct report_options *options);
events_writer events_text, events_json, events_csv;

/* One row of a timeline: an interruption, or a mark. */
struct moment {
    int64_t time;
    const struct interruption *interruption; /* NULL for a mark */
    const char *mark;
};

typedef ARRAY(struct moment) moment_array;

/* Programs get a row for each plane of an XDR cable or switch, and people one for them all. */
enum plane_rows { EACH_PLANE, PLANES_JOINED };

/* The interruptions at these indexes, and all marks, in order. */
moment_array events_list_moments(const struct timeline *timeline, struct arena *arena,
                                 const index_array *interruptions, enum plane_rows planes);
/* Those that lie between the captures, for people. */
moment_array view_moments(struct view *view);
/* The moment's text, with its events and jobs. */
const char *events_describe_moment(const struct timeline *timeline, struct arena *arena,
                                   const struct moment *moment);
/* "2026-12-11 10:00:00 to 2026-12-14 06:00:00, 109 events, zone assumed UTC" */
const char *events_describe_coverage(struct arena *arena, const struct coverage *coverage);

/* Writes the members "coverage", "interruptions" and "marks". */
void events_json_timeline(struct json_writer *json, const struct timeline *timeline,
                          const index_array *interruptions);

#endif
