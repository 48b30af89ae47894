/* The rows of a cabling plan in CSV. Its columns are found by their headings. */
#ifndef IBTRIAGE_PARSERS_USER_PLAN_SHEET_H
#define IBTRIAGE_PARSERS_USER_PLAN_SHEET_H

#include "parsers/user/cabling_plan.h"
#include "parsers/user/plan_headings.h"
#include "src/base/pattern.h"
#include "src/capture/csv_rows.h"
#include "src/capture/user_file.h"

/* A zeroed sheet is ready to read. */
struct plan_sheet {
    struct csv_rows rows;
    bool has_header;
    uint64_t header_hash;             /* long sheets repeat it */
    uint32_t columns[2][FIELD_COUNT]; /* for each end; NONE where the sheet lacks one */
    uint32_t width_column, speed_column;
    uint32_t cable_columns[3]; /* its id, length and part number */
    bool has_loose_port;       /* there is one Port column, and its heading names no end */
    uint32_t open_row_line;    /* where the row began that a quoted cell has not let end yet */
};

/* Takes the file's current line. True if that completes a link; a wrong row is rejected. */
bool plan_sheet_read(struct plan_sheet *sheet, struct user_file *file, struct planned_link *link);
void plan_sheet_release(struct plan_sheet *sheet);

#endif
