/* What ibtriage show says of a capture itself: counts, time, vantage point, runs and sources. */
#ifndef IBTRIAGE_REPORT_TEXT_INVENTORY_H
#define IBTRIAGE_REPORT_TEXT_INVENTORY_H

#include "src/report/view.h"
#include "src/report/writers/page.h"

void text_inventory(const struct page *page, struct view *view);
/* Unless it is verbose, one line; and in a diff only if files were skipped. */
void text_sources(const struct page *page, struct view *view, uint32_t side);

#endif
