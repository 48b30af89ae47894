/* The cables that a technician should look at. */
#ifndef IBTRIAGE_REPORT_WORK_LIST_H
#define IBTRIAGE_REPORT_WORK_LIST_H

#include "src/report/view.h"

struct work_item {
    const char *task, *ends[2], *cable; /* the other end and the cable may be NULL */
    const char *guids[2], *serials[2];  /* each may be NULL */
    const struct planned_link *link;    /* may be NULL */
    const struct incident *incident;
    uint32_t rank;
};

struct work_list {
    ARRAY(struct work_item) rows;
    uint32_t left_out;
    bool has_cables;            /* some cable is known, and so deserves a column */
    const char *const *columns; /* their headings, then NULL */
};

/* All with a plan or --verbose, and else at most `most`. */
struct work_list work_list_make(struct view *view, uint32_t most);
/* Its name, GUID and module in one text. */
const char *work_item_end(struct view *view, const struct work_item *item, unsigned end);

/* The planned link that the finding is about; or NULL. */
const struct planned_link *planned_link_of(const struct result *result,
                                           const struct finding *finding);
/* What the plan calls the cable, and then its serials. Either may be NULL, and so may the result.
 */
const char *phrase_planned_cable(struct arena *arena, const struct planned_link *link,
                                 const char *serials);

#endif
