/* The parts of the text report that other formats quote. */
#ifndef IBTRIAGE_REPORT_TEXT_H
#define IBTRIAGE_REPORT_TEXT_H

#include "src/report/view.h"
#include "src/report/writers/page.h"

/* The summary starts in column `hang`, or as soon after it as the verdict lets it. */
void text_verdict(const struct page *page, unsigned hang, enum verdict verdict,
                  const char *summary);
void text_incident(const struct page *page, struct view *view, const struct incident *incident);
/* Who is affected, and the incidents. Returns which of them it gave. */
struct outline text_incidents(const struct page *page, struct view *view);

#endif
