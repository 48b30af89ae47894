/* How many rows each section of a db_csv had, to hold against its index table. */
#ifndef IBTRIAGE_PARSERS_IBDIAGNET_DB_CSV_TALLY_H
#define IBTRIAGE_PARSERS_IBDIAGNET_DB_CSV_TALLY_H

#include "parsers/ibdiagnet/db_csv.h"

struct db_tally {
    const struct db_section *reader;
    const char *name;
    uint32_t line; /* where the section starts, or else where it is first named */
    uint32_t rows, stated_rows;
    uint32_t end_line;  /* 0 unless its own END_ line was met */
    bool is_indexed;    /* the index table states its rows */
    bool is_in_doubt;   /* it lacks a line of its frame, so it may lack rows too */
    const char *damage; /* the first that is certain */
};

/* Zeroed, it is empty. */
struct db_tallies {
    ARRAY(struct db_tally) sections;
    struct index_map by_name;
};

/* Finds a section's tally, or adds it. Valid until the next call. */
struct db_tally *db_tally_of(struct db_tallies *tallies, struct section *section, struct span name,
                             const struct db_section *reader);
/* `cause` completes "section NAME ...". */
void db_tally_damage(struct db_tally *tally, uint32_t line, const char *cause);
/* Tells the user what the section lacks. Returns whether it is whole. */
bool db_tally_check(const struct db_tally *tally, struct section *section, bool hides_faults);
void db_tallies_release(struct db_tallies *tallies);

#endif
