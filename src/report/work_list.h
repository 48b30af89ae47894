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
    bool has_cables; /* some cable is known, and so deserves a column */
};

/* All with a plan or --verbose, and else at most `most`. The caller frees the rows' items. */
struct work_list work_list_make(struct view *view, uint32_t most);
/* Its name, GUID and module in one text. */
const char *work_item_end(struct arena *arena, const struct work_item *item, unsigned end);

#endif
