/* What the files of the db_csv parser share. */
#ifndef IBTRIAGE_PARSERS_IBDIAGNET_DB_CSV_H
#define IBTRIAGE_PARSERS_IBDIAGNET_DB_CSV_H

#include "parsers/format.h"
#include "src/capture/csv_rows.h"

enum { DB_COLUMNS_MAX = 12 };

/* The row that is being read, and what rows leave for those of other sections. */
struct db {
    struct section *section;
    const char *section_name;
    struct csv_rows header, cells;
    uint32_t columns[DB_COLUMNS_MAX]; /* in the order in which the section's reader names them */

    ARRAY(struct db_port) ports;
    struct index_map port_by_place, fan_values;
};

/* A table of these ends with one without a name. */
struct db_reader {
    const char *name;    /* of the section; one that ends in '_' is a prefix */
    const char *columns; /* separated by blanks, each as csv_rows_find_column takes it */
    void (*read)(struct db *db);
};

struct span db_text(const struct db *db, unsigned column);
/* Decimal or hex. Fails on each of the spellings of "no value". */
bool db_cell_number(struct span cell, uint64_t *value);
/* 0 where there is no value. */
uint64_t db_number(const struct db *db, unsigned column);

/* The first of the topology's readers, whose sections a whole scan needs. */
enum { DB_NODES, DB_PORTS, DB_LINKS, DB_NEEDED_SECTIONS };
extern const struct db_reader db_topology_readers[], db_reading_readers[];

/* Takes back what PORTS said, once other sections' rows are known to have run into it. */
void db_forget_ports(struct db *db);
/* Adds the scan's rows, and frees the ports. `has_all_links`: the index table vouches for LINKS. */
void db_finish_topology(struct db *db, bool has_all_links);

#endif
