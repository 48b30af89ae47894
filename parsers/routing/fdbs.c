/* opensm.fdbs and ibdiagnet2.fdbs. Every LID has a row, and nothing closes a table. */
#include "parsers/routing/table_draft.h"

static bool is_opensm_heading(struct span line)
{
    return span_starts_with(line, "dump_ucast_routes: Switch");
}

static bool is_ibdiagnet_heading(struct span line)
{
    return span_starts_with(line, "osm_ucast_mgr_dump_ucast_routes: Switch");
}

static enum line_verdict read_row(struct section *section, struct span line)
{
    uint64_t lid;
    uint64_t exit = EXIT_NONE;
    if (!span_take_hex(&line, &lid) || !span_take(&line, ":"))
        return LINE_FOREIGN;
    if (span_take_decimal(&line, UINT8_MAX, &exit) ? !span_take(&line, ":")
                                                   : !span_take(&line, "UNREACHABLE"))
        return LINE_BROKEN;
    return table_add_row(section, lid, exit);
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct table_draft *draft = section->state;
    uint64_t number;
    if (span_starts_with(line, "0x"))
        return draft->is_damaged ? LINE_PASSED_OVER : read_row(section, line);
    if (section->format->recognizes_line(line)) {
        line.start = span_find(line, "Switch") + strlen("Switch");
        bool is_readable = !section->line.is_unterminated && span_take_hex(&line, &number);
        table_begin(section, is_readable ? number : 0);
        draft->is_planned = section->format == &format_opensm_fdbs;
        return is_readable ? LINE_READ : LINE_BROKEN;
    }
    if (span_take(&line, "PLFT_NUM:")) {
        /* Nothing here says which of a switch's private tables a packet meets. */
        draft->is_damaged |= !span_equals(span_trim(line), "0");
        draft->size = draft->is_damaged ? 0 : draft->size;
        return LINE_READ;
    }
    return span_take(&line, "LID") && span_take(&line, ":") ? LINE_READ : LINE_FOREIGN;
}

const struct format format_opensm_fdbs = {
    .traits.name = "opensm-fdbs",
    .state_size = sizeof(struct table_draft),
    .recognizes_line = is_opensm_heading,
    .read_line = read_line,
    .finish = table_finish,
};
const struct format format_ibdiagnet_fdbs = {
    .traits.name = "ibdiagnet-fdbs",
    .state_size = sizeof(struct table_draft),
    .recognizes_line = is_ibdiagnet_heading,
    .read_line = read_line,
    .finish = table_finish,
};
