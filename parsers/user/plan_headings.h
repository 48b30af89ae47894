/* Which column of a plan holds what, for which end of the link, in whatever order they stand. */
#ifndef IBTRIAGE_PARSERS_USER_PLAN_HEADINGS_H
#define IBTRIAGE_PARSERS_USER_PLAN_HEADINGS_H

#include "src/base/pattern.h"
#include "src/capture/csv_rows.h"

enum sheet_field {
    FIELD_NAME,
    FIELD_PORT,
    FIELD_LABEL,
    FIELD_ADAPTER,
    FIELD_GUID,
    FIELD_RACK,
    FIELD_UNIT,
    FIELD_COUNT
};

/* Takes the current row for headings. A column that it lacks is NONE. The vague names are a bare
 * "Name" and "Description". */
void plan_headings_find(uint32_t columns[2][FIELD_COUNT], const struct csv_rows *row,
                        bool takes_vague_names);

#endif
