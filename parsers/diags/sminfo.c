/* "sminfo: sm lid 1 sm guid 0x..., activity count 47 priority 0 state 3 SMINFO_MASTER" */
#include "parsers/tokens.h"

/* Or "/usr/sbin/sminfo: iberror: failed: query". Any other error is the scanning host's own. */
static const char opening[] = "sminfo: iberror:.*failed: query$|^sminfo: sm lid ";

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct reading manager = {.kind = READING_MANAGER};
    if (!format_recognizes(section->format, line))
        return LINE_FOREIGN;
    if (span_ends_with(line, "failed: query") && span_find(line, "sminfo: iberror:"))
        manager.kind = READING_NO_MANAGER;
    else if (!take_through(&line, "guid ") || take_guid(&line, &manager.guid) != LINE_READ ||
             !take_through(&line, "state ") ||
             !span_take_decimal(&line, MANAGER_MASTER, &manager.value.number))
        return LINE_BROKEN;
    section_add_reading(section, manager);
    return LINE_READ;
}

const struct format format_sminfo = {
    .traits.name = "sminfo", .phrase = "sminfo: ", .opening = opening, .read_line = read_line};
