/* dump_fts, ibroute and opensm-lfts.dump have a heading, a row for each routed LID, and a count. In
 * opensm.fdbs and ibdiagnet2.fdbs every LID has a row, and nothing closes a table. */
#include "parsers/tokens.h"
#include "src/model/reading.h"

enum { LID_COUNT = LID_LAST_UNICAST + 1, LIDS_IN_BLOCK = 64 };

struct state {
    struct draft {
        uint64_t guid; /* of the switch; 0 while no table is open */
        uint32_t line, rows;
        uint64_t first_lid, last_lid; /* by its heading, where that has them */
        bool is_damaged;
    } draft;
    ARRAY(uint8_t) exits;    /* by LID, up to the highest that has a row */
    struct index_map owners; /* the LIDs whose GUID has been noted */
};

/* OpenSM wrote the table, and did not read it from the switch. */
static bool is_planned(const struct section *section)
{
    return section->format == &format_opensm_lfts || section->format == &format_opensm_fdbs;
}

/* In a whole table, a LID without a row has no route. */
static void end_table(struct section *section, bool is_whole)
{
    struct state *state = section->state;
    const struct draft *draft = &state->draft;
    if (!draft->guid)
        return;
    is_whole &= !draft->is_damaged && draft->last_lid < LID_COUNT;
    /* The tools never read a last LID that begins a block. */
    bool omits_last = !is_planned(section) && draft->last_lid % LIDS_IN_BLOCK == 0;
    uint32_t size = MAX(state->exits.count, is_whole ? (uint32_t)draft->last_lid + 1 : 0);
    struct forwarding_table *table = arena_allocate(&section->capture->arena, sizeof *table + size);
    table->size = size;
    table->is_whole = is_whole && draft->first_lid <= 1;
    for (uint32_t lid = 0; lid < size; lid++) {
        uint8_t exit = lid < state->exits.count ? state->exits.items[lid] : EXIT_UNREAD;
        bool is_covered =
            is_whole && lid >= draft->first_lid && lid + omits_last <= draft->last_lid;
        table->exits[lid] = exit == EXIT_UNREAD && is_covered ? EXIT_NONE : exit;
    }
    struct reading reading = {.value.table = table, .guid = draft->guid, .line = draft->line};
    reading.kind = is_planned(section) ? READING_PLANNED_TABLE : READING_TABLE;
    section_add_reading(section, reading);
    section->observations->node_count += size / ENTRIES_OF_A_NODE;
    state->draft.guid = state->exits.count = 0;
}

static enum line_verdict add_row(struct section *section, uint64_t lid, uint64_t exit)
{
    struct state *state = section->state;
    if (!state->draft.guid || lid >= LID_COUNT || exit > EXIT_NONE)
        return LINE_BROKEN;
    /* LIDs only rise, so a heading was lost, and this row is another switch's. */
    if (lid < state->exits.count) {
        state->exits.count = 0;
        end_table(section, false);
        return LINE_BROKEN;
    }
    while (state->exits.count <= lid)
        *ARRAY_PUSH(state->exits) = EXIT_UNREAD;
    state->exits.items[lid] = (uint8_t)exit;
    state->draft.rows++;
    return LINE_READ;
}

static void finish(struct section *section)
{
    struct state *state = section->state;
    end_table(section, false);
    free(state->exits.items);
    index_map_release(&state->owners);
}

/* On standard error. The block that was not read is printed all the same. */
static const char failure[] = "SubnGet(LFT) failed on switch";

/* OpenSM writes the range in decimal, and the tools in hexadecimal. */
static bool is_of_tool(struct span line)
{
    return span_starts_with(line, "Unicast lids [0x") || span_starts_with(line, failure);
}

static enum line_verdict read_lids_heading(struct section *section, struct span line)
{
    struct reading failed = {.kind = READING_TABLE_FAILED};
    struct draft draft = {.line = section->line.number};
    if (span_take(&line, failure)) {
        if (!take_through(&line, "Node GUID 0x") || !span_take_hex(&line, &failed.guid))
            return LINE_BROKEN;
        section_add_reading(section, failed);
        return LINE_READ;
    }
    end_table(section, false);
    if (!take_through(&line, "[") || !take_number(&line, UINT16_MAX, &draft.first_lid) ||
        !span_take(&line, "-") || !take_number(&line, UINT16_MAX, &draft.last_lid) ||
        !take_through(&line, " guid 0x") || !span_take_hex(&line, &draft.guid) ||
        !span_take(&line, "("))
        return LINE_BROKEN;
    ((struct state *)section->state)->draft = draft;
    return LINE_READ;
}

static enum line_verdict read_lids_row(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct reading owner = {.kind = READING_ROUTED_LID};
    uint64_t lid;
    uint64_t exit;
    if (!span_take_hex(&line, &lid) || !span_take_decimal(&line, UINT8_MAX, &exit) ||
        (span_is_empty(line) && section->line.is_unterminated) ||
        add_row(section, lid, exit) != LINE_READ)
        return LINE_BROKEN;
    /* Every table names the same ports, so each LID's is noted once. */
    if (!index_map_has(&state->owners, lid) && take_through(&line, "portguid 0x") &&
        span_take_hex(&line, &owner.guid) && owner.guid && !span_is_empty(line)) {
        owner.lid = (uint16_t)lid;
        index_map_add(&state->owners, lid);
        section_add_reading(section, owner);
    }
    return LINE_READ;
}

static enum line_verdict read_lids_line(struct section *section, struct span line)
{
    struct draft *draft = &((struct state *)section->state)->draft;
    enum line_verdict verdict = LINE_FOREIGN;
    struct span rest = line;
    uint64_t count;
    if (span_starts_with(line, "0x") && span_length(span_take_word(&rest)) <= strlen("0x0000")) {
        verdict = read_lids_row(section, line);
    } else if (format_recognizes(section->format, line)) {
        return read_lids_heading(section, line);
    } else if (span_ends_with(line, "lids dumped") &&
               span_take_decimal(&line, UINT16_MAX, &count)) {
        /* OpenSM closes with its highest LID, and so cannot show that a row is missing. */
        end_table(section, count == (is_planned(section) ? draft->last_lid : draft->rows));
        return LINE_READ;
    } else if ((span_take(&line, "Lid") && span_take(&line, "Out")) ||
               (span_take(&line, "Port") && span_take(&line, "Info"))) {
        return LINE_READ;
    }
    draft->is_damaged |= verdict != LINE_READ;
    return verdict;
}

static enum line_verdict read_fdbs_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    uint64_t lid;
    uint64_t exit = EXIT_NONE;
    if (span_starts_with(line, "0x")) {
        if (state->draft.is_damaged)
            return LINE_PASSED_OVER;
        if (!span_take_hex(&line, &lid) || !span_take(&line, ":"))
            return LINE_FOREIGN;
        bool is_whole = span_take_decimal(&line, UINT8_MAX, &exit)
                            ? span_take(&line, ":")
                            : span_take(&line, "UNREACHABLE");
        return is_whole ? add_row(section, lid, exit) : LINE_BROKEN;
    }
    if (span_take(&line, section->format->first_words)) {
        end_table(section, false);
        state->draft = (struct draft){.line = section->line.number};
        return !section->line.is_unterminated && span_take_hex(&line, &state->draft.guid)
                   ? LINE_READ
                   : LINE_BROKEN;
    }
    if (span_take(&line, "PLFT_NUM:")) {
        /* Nothing here says which of a switch's private tables a packet meets. */
        state->draft.is_damaged |= !span_equals(span_trim(line), "0");
        state->exits.count = state->draft.is_damaged ? 0 : state->exits.count;
        return LINE_READ;
    }
    return span_take(&line, "LID") && span_take(&line, ":") ? LINE_READ : LINE_FOREIGN;
}

const struct format format_dump_fts = {
    .traits.name = "dump-fts",
    .state_size = sizeof(struct state),
    .recognizes_line = is_of_tool,
    .read_line = read_lids_line,
    .finish = finish,
};
const struct format format_opensm_lfts = {
    .traits.name = "opensm-lfts",
    .state_size = sizeof(struct state),
    .first_words = "Unicast lids [",
    .opening = "^Unicast lids \\[(?!0x)",
    .read_line = read_lids_line,
    .finish = finish,
};
const struct format format_opensm_fdbs = {
    .traits.name = "opensm-fdbs",
    .state_size = sizeof(struct state),
    .first_words = "dump_ucast_routes: Switch",
    .read_line = read_fdbs_line,
    .finish = finish,
};
const struct format format_ibdiagnet_fdbs = {
    .traits.name = "ibdiagnet-fdbs",
    .state_size = sizeof(struct state),
    .first_words = "osm_ucast_mgr_dump_ucast_routes: Switch",
    .read_line = read_fdbs_line,
    .finish = finish,
};
