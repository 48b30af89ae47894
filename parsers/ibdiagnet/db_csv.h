/* What the files of the db_csv parser share: the row that is being read. */
#ifndef IBTRIAGE_PARSERS_IBDIAGNET_DB_CSV_H
#define IBTRIAGE_PARSERS_IBDIAGNET_DB_CSV_H

#include "parsers/format.h"
#include "src/capture/csv_rows.h"

enum { DB_COLUMNS_MAX = 12 };

struct db_row {
    const struct csv_rows *cells;
    const struct csv_rows *header;
    const char *section_name;
    struct index_map *earlier;        /* values that a row leaves for the rows of another section */
    uint32_t columns[DB_COLUMNS_MAX]; /* in the order in which the section's reader names them */
};

struct db_section {
    const char *name;    /* one that ends in '_' is a prefix */
    const char *columns; /* separated by blanks, each as csv_rows_find_column takes it */
    void (*read)(struct section *section, const struct db_row *row);
};

struct span db_text(const struct db_row *row, unsigned column);
/* Decimal or hex. Fails on each of the spellings of "no value". */
bool db_cell_number(struct span cell, uint64_t *value);
/* 0 where there is no value. */
uint64_t db_number(const struct db_row *row, unsigned column);

/* The sections that hold readings; it ends with one without a name. */
extern const struct db_section db_reading_sections[];

/* From the Args of RUN_INFO, as in "--skip pm,nodes_info". */
void db_read_skipped_checks(struct section *section, const struct db_row *row);

#endif
