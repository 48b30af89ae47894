/* Which incidents a report for people lists, and which it gives in full. */
#ifndef IBTRIAGE_REPORT_OUTLINE_H
#define IBTRIAGE_REPORT_OUTLINE_H

#include "src/report/view.h"

struct outline_row {
    const struct incident *incident;
    bool is_in_full;
    const char *more; /* "and 46 more like this", where the list leaves those out; or NULL */
};

struct outline {
    ARRAY(struct outline_row) rows; /* the worst first, with every kind of fault among them */
    bool needs_list;                /* there are too many to take in without one */
    bool is_abridged;               /* --verbose has more of some incident */
};

/* The caller frees the rows' items. */
struct outline outline_incidents(struct view *view);
/* The incident in one line of about `width` characters; for a waived one, with its waiver. */
const char *outline_line(struct view *view, const struct incident *incident, size_t width);

#endif
