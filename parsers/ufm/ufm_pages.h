/* Joins the pages of a UFM list that were saved as files of their own. */
#ifndef IBTRIAGE_PARSERS_UFM_UFM_PAGES_H
#define IBTRIAGE_PARSERS_UFM_UFM_PAGES_H

#include "parsers/ufm/ufm.h"

/* The pages so far. Once all are there, they become one more scan, which is whole. */
struct ufm_list {
    struct section joined;
    uint64_t count, announced;
};

/* Zeroed at first. */
struct ufm_pages {
    struct ufm_list lists[UFM_RESOURCE_COUNT];
};

/* Takes note of a section that has been read and is still open, if it is such a page. */
void ufm_pages_offer(struct ufm_pages *pages, const struct section *section);
void ufm_pages_release(struct ufm_pages *pages);

#endif
