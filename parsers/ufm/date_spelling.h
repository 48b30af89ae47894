/* Dates as browsers and spreadsheets write them. */
#ifndef IBTRIAGE_PARSERS_UFM_DATE_SPELLING_H
#define IBTRIAGE_PARSERS_UFM_DATE_SPELLING_H

#include "src/base/timestamp.h"
#include "src/capture/capture.h"

struct spelled_date {
    /* The moment under each order of day and month, indexed by enum date_order; the basis is
     * TIME_NONE where that order gives no date. Both are equal for a spelling that leaves no doubt.
     */
    struct timestamp as[DATE_ORDER_COUNT];
    bool lacks_seconds;
};

/* Reads ISO dates, "14.12.2026 06:40", "12/14/26 6:40:00 AM", "Dec 14, 2026 06:40", "14-Dec-26",
 * seconds or milliseconds since 1970, and a spreadsheet's serial number. */
bool date_spelling_read(struct span text, struct spelled_date *date);

#endif
