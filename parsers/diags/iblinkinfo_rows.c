/* Rows that grep has cut out of iblinkinfo's default layout. Without its heading, a switch has only
 * its LID. */
#include "parsers/diags/iblinkinfo.h"

static const char opening[] = "^(?:0x[\\da-f]{16} +)?\\d+ +\\d+\\[ *\\d*\\] ==\\(";

static uint64_t key_of(const struct row_end *end)
{
    return (uint64_t)end->lid << 8 | end->number;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct index_map *far_ends = section->state;
    struct reading subject = {.is_of_switch = !span_starts_with(line, "0x")};
    struct span peer_name = span_of("");
    struct row row;
    if (!pattern_find(opening, line))
        return LINE_FOREIGN;
    enum line_verdict verdict = subject.is_of_switch ? LINE_READ : take_guid(&line, &subject.guid);
    if (verdict == LINE_READ)
        verdict = linkinfo_read_row(section, line, &row, &peer_name);
    if (verdict != LINE_READ)
        return verdict;
    /* grep finds a link from both ends. */
    uint32_t first =
        lid_is_valid(row.local.lid) ? index_map_get(far_ends, key_of(&row.local)) : NONE;
    if (first < section->scan->readings.count) {
        struct reading *far = &section->scan->readings.items[first];
        far->name = far->guid ? section_text(section, peer_name) : NULL;
        return LINE_READ;
    }
    subject.lid = row.local.lid;
    subject.number = row.local.number;
    if (!subject.guid && !lid_is_valid(subject.lid))
        return LINE_BROKEN;
    index_map_claim(far_ends, key_of(&row.peer), section->scan->readings.count);
    section_add_number(section, subject, READING_LINK_LAYER, LINK_LAYER_INFINIBAND);
    section_add_number(section, subject, READING_OWN_LOGICAL, row.logical);
    section_add_number(section, subject, READING_OWN_STATE, row.physical);
    section_add_number(section, subject, READING_OWN_WIDTH, row.rate.width);
    section_add_number(section, subject, READING_OWN_SPEED, row.rate.speed);
    section_add_number(section, subject, READING_COULD_BE_WIDTH, row.supported_rate.width);
    section_add_number(section, subject, READING_COULD_BE_SPEED, row.supported_rate.speed);
    section_add_text(section, subject, READING_PEER_NAME, peer_name);
    return LINE_READ;
}

static void finish(struct section *section)
{
    index_map_release(section->state);
}

const struct format format_iblinkinfo_rows = {
    .traits = {.name = "iblinkinfo-rows", .names_ports_by_lid = true, .is_port_view = true},
    .state_size = sizeof(struct index_map),
    .phrase = "] ==(",
    .opening = opening,
    .read_line = read_line,
    .finish = finish,
};
