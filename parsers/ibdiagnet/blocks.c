/* ibdiagnet's small reports. .pm, .cables and .nodes_info are blocks of keys under a heading that
 * names a port or a node; .sm lists the subnet managers. */
#include "parsers/format.h"
#include "parsers/phy/keys.h"
#include "parsers/tokens.h"

struct state {
    struct reading subject;
    struct phy_draft module; /* of the block of .cables that is being read */
    bool lacks_a_manager;    /* a row of .sm is damaged */
};

/* "Port=24 Lid=0x0004 GUID=0x... " */
static bool take_port_heading(struct span line, struct reading *subject)
{
    uint64_t lid;
    *subject = (struct reading){0};
    return span_take(&line, "Port=") && take_port_number(&line, &subject->number) &&
           (span_take(&line, "Lid=") || span_take(&line, "lid=")) && span_take_hex(&line, &lid) &&
           (span_take(&line, "GUID=") || span_take(&line, "guid=")) &&
           take_guid(&line, &subject->guid) != LINE_BROKEN;
}

/* Fails on a line that is no key and value. Rules and headings count as read. */
static bool take_pair(struct section *section, struct span *line, char separator, struct span *key)
{
    struct state *state = section->state;
    *key = span_of("");
    bool names_port = span_starts_with(*line, "Port=");
    if (names_port || span_starts_with(*line, "Node Name=")) {
        /* The keys under a damaged heading must not pass for those of the block before. */
        state->subject = (struct reading){0};
        return format_recognizes(section->format, *line) &&
               (!names_port || take_port_heading(*line, &state->subject));
    }
    if (span_starts_with(*line, "---"))
        return true;
    /* The lines of a scan hold '=' and ':' too. */
    const struct format *other = line_has_clue(*line) ? format_for_line(*line) : NULL;
    bool is_pair = span_peek(*line) != '#' && !terminal_is_prompt(*line) &&
                   !(other && other->traits.has_topology) && span_take_until(line, separator, key);
    *line = span_trim(*line);
    if (section->line.is_unterminated || span_equals(*line, "NA") || span_equals(*line, "N/A"))
        *key = span_of("");
    return is_pair;
}

static enum line_verdict read_counter_line(struct section *section, struct span line)
{
    struct span key;
    uint64_t value;
    if (!take_pair(section, &line, '=', &key))
        return LINE_FOREIGN;
    struct reading reading = ((const struct state *)section->state)->subject;
    reading.kind = (uint8_t)counter_from_name(key);
    reading.value.bits = counter_bits_from_name(key);
    if (reading.guid && span_take_hex(&line, &value))
        section_add_counter(section, reading, value);
    return LINE_READ;
}

static void end_module(struct section *section)
{
    struct phy_draft *module = &((struct state *)section->state)->module;
    if (module->reading.guid && phy_has_any_measure(&module->phy))
        phy_draft_finish(module, section);
    module->reading.guid = 0;
}

static enum line_verdict read_cable_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    bool is_heading = span_starts_with(line, "Port=");
    struct span key;
    if (is_heading)
        end_module(section);
    if (!take_pair(section, &line, ':', &key))
        return LINE_FOREIGN;
    if (is_heading) {
        state->module = phy_draft_begin(section);
        state->module.reading.guid = state->subject.guid;
        state->module.reading.number = state->subject.number;
        state->module.phy.has_module_lanes = state->module.phy.is_of_first_port = true;
    } else if (state->subject.guid && (span_equals(key, "SN") || span_equals(key, "PN"))) {
        section_add_text(section, state->subject,
                         span_equals(key, "SN") ? READING_CABLE_SERIAL : READING_CABLE_PART, line);
    } else if (span_equals(key, "Type")) {
        phy_draft_set(&state->module, section, (struct phy_key){.kind = PHY_WAVELENGTH}, line);
    } else if (span_equals(key, "Temperature") || span_ends_with(key, " Power") ||
               span_ends_with(key, "Thresh")) {
        phy_draft_set(&state->module, section, phy_key_remembered(section, key), line);
    }
    return LINE_READ;
}

static enum line_verdict read_node_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct span key;
    uint64_t uptime;
    if (!take_pair(section, &line, '=', &key))
        return LINE_FOREIGN;
    if (span_equals(key, "GUID"))
        take_guid(&line, &state->subject.guid);
    else if (state->subject.guid && span_equals(key, "FWInfo_Extended_Version"))
        section_add_text(section, state->subject, READING_FIRMWARE, line);
    else if (state->subject.guid && span_equals(key, "FWInfo_PSID"))
        section_add_text(section, state->subject, READING_BOARD, line);
    else if (state->subject.guid && span_equals(key, "HWInfo_UpTime") &&
             span_take_hex(&line, &uptime))
        section_add_number(section, state->subject, READING_UPTIME, uptime);
    return LINE_READ;
}

static enum line_verdict read_manager_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct reading manager;
    if (span_take(&line, "SM -")) {
        state->subject.value.number = span_take(&line, "master") ? MANAGER_MASTER : MANAGER_STANDBY;
        return section->line.is_unterminated ? LINE_BROKEN : LINE_READ;
    }
    if (!span_starts_with(line, "Port=") || format_for_line(line))
        return format_recognizes(section->format, line) ? LINE_READ : LINE_FOREIGN;
    /* The GUID is whole only if something follows it. */
    if (!take_port_heading(line, &manager) || !manager.guid || !span_find(line, "dev=")) {
        state->lacks_a_manager = true;
        return LINE_BROKEN;
    }
    manager.kind = READING_MANAGER;
    manager.value.number = state->subject.value.number;
    section_add_reading(section, manager);
    return LINE_READ;
}

static void finish_managers(struct section *section)
{
    const struct state *state = section->state;
    if (!section->scan->partial && !state->lacks_a_manager)
        section_add_reading(section, (struct reading){.kind = READING_ALL_MANAGERS});
}

static bool is_counter_heading(struct span line)
{
    return take_port_heading(line, &(struct reading){0}) && span_find(line, "Device=");
}

static bool is_cable_heading(struct span line)
{
    return take_port_heading(line, &(struct reading){0}) && span_find(line, "Port Name=") &&
           !span_find(line, "Device=");
}

const struct format format_ibdiagnet_pm = {.traits.name = "ibdiagnet-pm",
                                           .state_size = sizeof(struct state),
                                           .recognizes_line = is_counter_heading,
                                           .read_line = read_counter_line};
const struct format format_ibdiagnet_cables = {.traits.name = "ibdiagnet-cables",
                                               .state_size = sizeof(struct state),
                                               .recognizes_line = is_cable_heading,
                                               .read_line = read_cable_line,
                                               .finish = end_module};
const struct format format_ibdiagnet_nodes_info = {.traits.name = "ibdiagnet-nodes-info",
                                                   .state_size = sizeof(struct state),
                                                   .first_words = "Node Name=",
                                                   .read_line = read_node_line};
const struct format format_ibdiagnet_sm = {.traits.name = "ibdiagnet-sm",
                                           .state_size = sizeof(struct state),
                                           .first_words = "ibdiagnet",
                                           .opening = "^ibdiagnet fabric SM report$",
                                           .read_line = read_manager_line,
                                           .finish = finish_managers};
