#include "parsers/diags/iblinkinfo.h"

/* "17[  ]", or from ibdiagnet "1/9/1[  ]". The brackets may hold a chassis's own port number. */
static bool take_port(struct section *section, struct span *line, struct row_end *end)
{
    struct span token;
    struct span external;
    uint64_t number;
    if (!span_take_until(line, '[', &token) || !span_take_until(line, ']', &external))
        return false;
    token = span_trim(token);
    if (span_to_decimal(token, PORT_NUMBER_MAX, &number))
        end->number = (uint8_t)number;
    else if (!span_is_empty(token) && !span_find(token, " "))
        end->label = section_text(section, token);
    return end->number || end->label;
}

static uint8_t speed_in(struct span text)
{
    return span_find(text, "FDR10") ? SPEED_FDR10 : (uint8_t)speed_from_lane_rate(text);
}

/* "==( 4X 10.0 Gbps (FDR10) Active/  LinkUp) (HOQ:0 VL_Stall:7)==>" */
static bool take_state(struct span *line, struct row *row)
{
    struct span rate_and_logical;
    struct span physical;
    if (!span_take(line, "==(") || !span_take_until(line, '/', &rate_and_logical) ||
        !span_take_until(line, ')', &physical) || !take_through(line, "==>"))
        return false;
    struct span logical = span_trim(rate_and_logical);
    for (logical.start = logical.end;
         logical.start > rate_and_logical.start && is_letter(logical.start[-1]);)
        logical.start--;
    /* A long state name fills its column and can touch the unit. */
    span_take(&logical, "Gbps");
    row->logical = (uint8_t)logical_state_from_name(logical);
    row->physical = (uint8_t)physical_state_from_name(physical);
    if (row->logical == LOGICAL_DOWN) /* versions of 2009 print a false rate on such a row */
        return true;
    struct span rate = {rate_and_logical.start, logical.start};
    if (span_take(&rate, "undefined"))
        take_through(&rate, ")");
    else
        take_width(&rate, &row->rate.width);
    row->rate.speed = speed_in(rate);
    return true;
}

/* "(Could be 4X Could be 53.125 Gbps)". No cable has 8 or 12 lanes, whatever the ports allow. */
static void read_hints(struct span hints, struct rate *supported_rate)
{
    span_take(&hints, "(");
    while (span_take(&hints, "Could be")) {
        uint8_t width;
        if (take_width(&hints, &width))
            supported_rate->width = width <= 4 ? width : 0;
        else
            supported_rate->speed = speed_in(hints);
    }
}

enum line_verdict linkinfo_read_row(struct section *section, struct span line, struct row *row,
                                    struct span *peer_name)
{
    *row = (struct row){.peer.node = NONE, .line = section->line.number};
    if (!take_lid(&line, &row->local.lid) || !take_port(section, &line, &row->local) ||
        !take_state(&line, row))
        return LINE_BROKEN;
    if (span_take(&line, "\"Port not available\"")) {
        row->presence = PORT_SILENT;
        return LINE_READ;
    }
    if (section->line.is_unterminated && !span_ends_with(line, ")"))
        return LINE_BROKEN;
    if (span_take(&line, "[")) {
        row->presence = row->logical == LOGICAL_DOWN ? PORT_DOWN : PORT_SILENT;
        return LINE_READ;
    }
    row->presence = PORT_PEER_UNKNOWN;
    enum line_verdict verdict = LINE_READ;
    span_skip_blanks(&line);
    if (span_starts_with(line, "0x"))
        verdict = take_guid(&line, &row->peer.guid);
    if (!take_lid(&line, &row->peer.lid) || !take_port(section, &line, &row->peer) ||
        !take_quoted(&line, '"', peer_name))
        return LINE_BROKEN;
    if (span_find(line, "(") && !span_find(line, ")"))
        section_mark_damaged(section, row->line, "the end of a line is cut off");
    else
        read_hints(line, &row->supported_rate);
    return verdict;
}
