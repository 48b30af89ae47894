/* All that is known of a capture, as the tables of an SQLite database in memory. */
#ifndef IBTRIAGE_REPORT_DATABASE_DATABASE_H
#define IBTRIAGE_REPORT_DATABASE_DATABASE_H

#include <sqlite3.h>

#include "src/analysis/assessment.h"
#include "src/report/writers/table.h"

/* Its tables are empty. Close it with sqlite3_close. */
sqlite3 *database_create(void);
/* Fills the tables and columns whose names occur in `wanted`; all, if it is NULL. Fails if SQLite
 * does. */
bool database_fill(sqlite3 *database, const struct assessment *assessment, const char *wanted);

/* These return NULL, or a message in `arena`, which for a query is the table's. */
const char *database_save(const struct assessment *assessment, const char *path,
                          struct arena *arena);
const char *database_query(const struct assessment *assessment, const char *sql,
                           struct table *answer);

struct question {
    const char *name, *summary, *sql;
};

/* The stored questions in turn, then NULL. */
const struct question *question_at(size_t index);

#endif
