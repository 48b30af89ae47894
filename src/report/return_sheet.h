/* What a vendor asks for when a module or a cable is returned, in Markdown. */
#ifndef IBTRIAGE_REPORT_RETURN_SHEET_H
#define IBTRIAGE_REPORT_RETURN_SHEET_H

#include "src/analysis/result.h"
#include "src/report/writers/table.h"

/* Starts zeroed, and takes the captures in any order. */
struct return_sheet {
    ARRAY(struct sheet_day) days;
    struct arena arena;
};

/* `port` is of AFTER. */
void return_sheet_add(struct return_sheet *sheet, const struct result *result, uint32_t port);
void return_sheet_write(FILE *out, struct return_sheet *sheet, const char *what);
void return_sheet_release(struct return_sheet *sheet);

#endif
