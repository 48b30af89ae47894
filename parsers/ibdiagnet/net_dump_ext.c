/* ibdiagnet2.net_dump_ext, for its bit error rates. It has no peer GUIDs, so it is no topology. */
#include "parsers/phy/keys.h"
#include "parsers/tokens.h"

enum { COLUMNS_MAX = 32 };

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct phy_key *keys = section->state;
    if (format_recognizes(section->format, line)) {
        for (unsigned column = 0; column < COLUMNS_MAX; column++) {
            struct span name = span_take_field(&line, ':');
            keys[column] = phy_key_of(name);
            if (span_equals(name, "#IB") || span_equals(name, "GUID"))
                keys[column].kind = span_equals(name, "GUID") ? KEY_PORT_GUID : KEY_PORT;
        }
        return LINE_READ;
    }
    if (!span_starts_with(line, "SW ") && !span_starts_with(line, "CA ") &&
        !span_starts_with(line, "RTR "))
        return LINE_FOREIGN;
    struct phy_draft draft = phy_draft_begin(section);
    struct span cell;
    for (unsigned column = 0; column < COLUMNS_MAX && span_take_until(&line, ':', &cell); column++)
        phy_draft_set(&draft, section, keys[column], cell);
    if (!draft.reading.guid)
        return LINE_BROKEN;
    /* One row without rates is kept, so that a file of only such rows still joins its run. */
    if (phy_has_any_measure(&draft.phy) || !section->scan->readings.count)
        phy_draft_finish(&draft, section);
    return LINE_READ;
}

const struct format format_net_dump_ext = {
    .traits.name = "ibdiagnet-net-dump-ext",
    .state_size = COLUMNS_MAX * sizeof(struct phy_key),
    .first_words = "Ty",
    .opening = "^Ty\\s*:.*GUID",
    .read_line = read_line,
};
