/* The timeline of a report: short, and without what its incidents have told. */
#ifndef IBTRIAGE_REPORT_VIEW_TIMELINE_H
#define IBTRIAGE_REPORT_VIEW_TIMELINE_H

#include "src/report/outline.h"

struct timeline_view {
    fact_array rows;     /* labelled with their times. The caller frees the items */
    const char *earlier; /* says how many interruptions were left out; or NULL */
};

/* All marks, and the latest `limit` of the other rows. */
struct timeline_view view_timeline(struct view *view, const struct outline *outline,
                                   uint32_t limit);

#endif
