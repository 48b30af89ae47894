/* A forwarding table while its rows are being read. Its state is that of all formats of tables. */
#ifndef IBTRIAGE_PARSERS_ROUTING_TABLE_DRAFT_H
#define IBTRIAGE_PARSERS_ROUTING_TABLE_DRAFT_H

#include "parsers/format.h"
#include "src/model/forwarding_table.h"

struct table_draft {
    uint64_t guid; /* of the switch; 0 while no table is open */
    uint32_t line, rows;
    uint32_t size;                /* one past the highest LID that has a row */
    uint32_t first_lid, last_lid; /* by its heading, where that has them */
    bool is_damaged;
    bool omits_last; /* the tools never read a last LID that begins a block */
    bool is_planned; /* OpenSM wrote it, and did not read it from the switch */
    uint8_t *exits;
    struct index_map owners; /* the LIDs whose GUID has been noted */
};

/* Ends the open table, as one that is not known to be whole. */
void table_begin(struct section *section, uint64_t guid);
/* LINE_BROKEN for a row that is out of place or out of range, or may be cut. */
enum line_verdict table_add_row(struct section *section, uint64_t lid, uint64_t exit);
/* In a whole table, a LID without a row has no route. */
void table_end(struct section *section, bool is_whole);
void table_finish(struct section *section);

#endif
