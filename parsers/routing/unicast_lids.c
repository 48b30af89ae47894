/* dump_fts, ibroute and opensm-lfts.dump: a heading, a row for each routed LID, and a count. */
#include "parsers/routing/table_draft.h"

enum { LIDS_IN_BLOCK = 64 };

/* OpenSM writes the range in decimal, and the tools in hexadecimal. */
static bool is_tool_heading(struct span line)
{
    return span_starts_with(line, "Unicast lids [0x");
}

/* On standard error. The block that was not read is printed all the same. */
static bool is_failure(struct span line)
{
    return span_starts_with(line, "SubnGet(LFT) failed on switch");
}

static bool is_of_tool(struct span line)
{
    return is_tool_heading(line) || is_failure(line);
}

static enum line_verdict read_failure(struct section *section, struct span line)
{
    struct reading reading = {.kind = READING_TABLE_FAILED};
    line.start = span_find(line, "Node GUID 0x");
    if (!line.start || !span_take(&line, "Node GUID") || !span_take_hex(&line, &reading.guid))
        return LINE_BROKEN;
    section_add_reading(section, reading);
    return LINE_READ;
}

static bool is_opensm_heading(struct span line)
{
    return span_starts_with(line, "Unicast lids [") && !is_tool_heading(line);
}

static bool take_number(struct span *text, uint64_t *number)
{
    return span_starts_with(*text, "0x") ? span_take_hex(text, number) && *number <= UINT16_MAX
                                         : span_take_decimal(text, UINT16_MAX, number);
}

static enum line_verdict read_heading(struct section *section, struct span line)
{
    struct table_draft *draft = section->state;
    struct span rest = {span_find(line, " guid 0x"), line.end};
    uint64_t first;
    uint64_t last;
    uint64_t guid;
    table_end(section, false);
    if (!span_take(&line, "Unicast lids [") || !take_number(&line, &first) ||
        !span_take(&line, "-") || !take_number(&line, &last) || !rest.start ||
        !span_take(&rest, "guid") || !span_take_hex(&rest, &guid) || !span_take(&rest, "("))
        return LINE_BROKEN;
    table_begin(section, guid);
    draft->first_lid = (uint32_t)first;
    draft->last_lid = (uint32_t)last;
    draft->is_planned = section->format == &format_opensm_lfts;
    draft->omits_last = !draft->is_planned && last % LIDS_IN_BLOCK == 0;
    return LINE_READ;
}

/* Every table names the same ports, so each LID's is noted once. */
static void note_owner(struct section *section, uint16_t lid, struct span rest)
{
    struct table_draft *draft = section->state;
    uint64_t guid;
    if (index_map_get(&draft->owners, lid) != NONE)
        return;
    rest.start = span_find(rest, "portguid 0x");
    if (!rest.start || !span_take(&rest, "portguid") || !span_take_hex(&rest, &guid) ||
        span_is_empty(rest) || !guid)
        return;
    index_map_set(&draft->owners, lid, 0);
    section_add_reading(section,
                        (struct reading){.guid = guid, .lid = lid, .kind = READING_ROUTED_LID});
}

static enum line_verdict read_row(struct section *section, struct span line)
{
    uint64_t lid;
    uint64_t exit;
    if (!span_take_hex(&line, &lid) || !span_take_decimal(&line, UINT8_MAX, &exit) ||
        (span_is_empty(line) && section->line.is_unterminated))
        return LINE_BROKEN;
    enum line_verdict verdict = table_add_row(section, lid, exit);
    if (verdict == LINE_READ)
        note_owner(section, (uint16_t)lid, line);
    return verdict;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct table_draft *draft = section->state;
    enum line_verdict verdict = LINE_FOREIGN;
    struct span rest = line;
    uint64_t count;
    if (span_starts_with(line, "0x") && span_length(span_take_word(&rest)) <= strlen("0x0000")) {
        verdict = read_row(section, line);
    } else if (section->format->recognizes_line(line)) {
        return is_failure(line) ? read_failure(section, line) : read_heading(section, line);
    } else if (span_ends_with(line, "lids dumped") &&
               span_take_decimal(&line, UINT16_MAX, &count)) {
        /* OpenSM closes with its highest LID, and so cannot show that a row is missing. */
        table_end(section, count == (draft->is_planned ? draft->last_lid : draft->rows));
        return LINE_READ;
    } else if ((span_take(&line, "Lid") && span_take(&line, "Out")) ||
               (span_take(&line, "Port") && span_take(&line, "Info"))) {
        return LINE_READ;
    }
    draft->is_damaged |= verdict != LINE_READ;
    return verdict;
}

const struct format format_dump_fts = {
    .traits = {.name = "dump-fts"},
    .state_size = sizeof(struct table_draft),
    .recognizes_line = is_of_tool,
    .read_line = read_line,
    .finish = table_finish,
};
const struct format format_opensm_lfts = {
    .traits = {.name = "opensm-lfts"},
    .state_size = sizeof(struct table_draft),
    .recognizes_line = is_opensm_heading,
    .read_line = read_line,
    .finish = table_finish,
};
