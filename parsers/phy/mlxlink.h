/* The parts of the parser of mlxlink and mstlink. */
#ifndef IBTRIAGE_PARSERS_PHY_MLXLINK_H
#define IBTRIAGE_PARSERS_PHY_MLXLINK_H

#include "parsers/phy/keys.h"
#include "src/base/strbuf.h"

/* Whether the line is the command itself, behind a prompt or not. */
bool mlxlink_is_command(struct span line);
/* Ties the draft to the port that such a line names, or else that the file's name does. */
void mlxlink_tie_by_command(struct phy_draft *draft, struct section *section, struct span line);
void mlxlink_tie_by_path(struct phy_draft *draft, struct section *section);

/* Whether the rows under this title are of the link. PCIe's have some of the same keys. */
bool mlxlink_reads_title(struct span title);

/* The output of --json, while its lines are being gathered. */
struct mlxlink_json {
    struct strbuf text;
    uint32_t first_line, last_line, rows_of_use;
    int depth;
};

/* Adds the line that is being read. Once the output is whole, it goes into the draft. */
void mlxlink_json_add(struct mlxlink_json *json, struct phy_draft *draft, struct section *section,
                      struct span line);
/* Reads what there is, and says so if that is no whole output. */
void mlxlink_json_end(struct mlxlink_json *json, struct phy_draft *draft, struct section *section);

#endif
