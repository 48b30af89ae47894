/* "sminfo: sm lid 1 sm guid 0x..., activity count 47 priority 0 state 3 SMINFO_MASTER" */
#include "parsers/tokens.h"

/* "/usr/sbin/sminfo: iberror: failed: query". Any other error is the scanning host's own. */
static bool is_unanswered_query(struct span line)
{
    return span_ends_with(line, "failed: query") && span_find(line, "sminfo: iberror:");
}

static bool recognizes_line(struct span line)
{
    return span_starts_with(line, "sminfo: sm lid ") || is_unanswered_query(line);
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct reading manager = {.kind = READING_MANAGER};
    struct span guid = {span_find(line, "guid "), line.end};
    struct span state = {span_find(line, "state "), line.end};
    if (!recognizes_line(line))
        return LINE_FOREIGN;
    if (is_unanswered_query(line)) {
        section_add_reading(section, (struct reading){.kind = READING_NO_MANAGER});
        return LINE_READ;
    }
    if (!guid.start || !state.start || !span_take(&guid, "guid") ||
        take_guid(&guid, &manager.guid) != LINE_READ || !span_take(&state, "state") ||
        !span_take_decimal(&state, MANAGER_MASTER, &manager.value.number))
        return LINE_BROKEN;
    section_add_reading(section, manager);
    return LINE_READ;
}

const struct format format_sminfo = {
    .traits.name = "sminfo", .recognizes_line = recognizes_line, .read_line = read_line};
