/* mlxlink and mstlink: titles with rows of "key : value" under them, or the same as JSON. */
#include "parsers/phy/mlxlink.h"

#include "parsers/format.h"

enum { KEY_COLUMNS = 30 };

struct state {
    struct phy_draft draft;
    struct mlxlink_json json;
    unsigned titles; /* that this run has had, as bits */
    bool is_open, has_json, reads_rows;
};

static const char *const titles[] = {"Operational Info",
                                     "Port Info",
                                     "Troubleshooting Info",
                                     "Module Info",
                                     "Physical Counters and BER Info",
                                     "Histogram of FEC Errors"};
static const char json_start[] = "^\\{?\\s*\"result\"\\s*:\\s*(?:$|\\{\\s*(?:$|\"output\"))";
static const char json_line[] = "^(?:[\"\\]}{]|\\[$|-?\\d+,?$|null)";
static const char other_title[] = "^[A-Z][\\w ()/-]{2,60}$";
static const char row[] = "^([A-Za-z][^:@]{0,60}?)\\s*:(?:\\s+(.*))?$";

/* As a bit; 0 for any other line. */
static unsigned title_of(struct span line)
{
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (span_equals(line, titles[i]))
            return 1U << i;
    }
    return 0;
}

bool mlxlink_reads_title(struct span title)
{
    return title_of(title);
}

static bool starts_json(struct span line)
{
    return (span_peek(line) == '{' || span_peek(line) == '"') && pattern_find(json_start, line);
}

static bool recognizes_line(struct span line)
{
    return title_of(line) || starts_json(line) || mlxlink_is_command(line);
}

static void end_run(struct section *section)
{
    struct state *state = section->state;
    struct phy *phy = &state->draft.phy;
    mlxlink_json_end(&state->json, &state->draft, section);
    phy->is_of_query = true;
    if (state->is_open && (phy_has_any_measure(phy) || phy->physical || phy->serial))
        phy_draft_finish(&state->draft, section);
    *state = (struct state){0};
}

/* A file's name can speak for only one run that has no command before it. */
static void begin_run(struct section *section, bool has_command)
{
    struct state *state = section->state;
    end_run(section);
    state->is_open = true;
    state->draft = phy_draft_begin(section);
    if (!has_command && !section->was_useful && !section->scan->readings.count)
        mlxlink_tie_by_path(&state->draft, section);
}

static enum line_verdict read_row(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct pattern *found = pattern_find(row, line);
    struct phy_key key = phy_key_remembered(
        section, found && state->reads_rows ? pattern_group(found, 1) : span_of(""));
    if (key.kind != KEY_NONE) {
        phy_draft_set(&state->draft, section, key, pattern_group(found, 2));
        return LINE_READ;
    }
    /* No other tool pads its keys as far. */
    bool is_padded = found && span_find(line, ":") - line.start > KEY_COLUMNS;
    if (is_padded || span_starts_with(line, "---") || span_starts_with(line, "-E- ") ||
        span_starts_with(line, "-W- "))
        return LINE_PASSED_OVER;
    if (terminal_is_prompt(line) || format_for_line(line))
        return LINE_FOREIGN;
    if (!found && !pattern_find(other_title, line))
        return LINE_FOREIGN;
    /* Mail can wrap a long value, and its end then looks like a title. */
    state->reads_rows &= found || !(span_find(line, "Info") || span_find(line, "PCIe"));
    return LINE_PASSED_OVER;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    unsigned title = title_of(line);
    if (starts_json(line) || (state->json.text.length && pattern_find(json_line, line))) {
        if (starts_json(line) && (!state->is_open || state->has_json || state->titles))
            begin_run(section, false);
        state->has_json = true;
        mlxlink_json_add(&state->json, &state->draft, section, line);
    } else if (mlxlink_is_command(line)) {
        begin_run(section, true);
        mlxlink_tie_by_command(&state->draft, section, line);
    } else if (title) {
        /* "Operational Info" comes first in every run. */
        if (!state->is_open || state->has_json || state->titles & title ||
            (title == 1 && state->titles))
            begin_run(section, false);
        state->titles |= title;
        state->reads_rows = true;
    } else {
        return span_equals(line, "{") ? LINE_READ : read_row(section, line);
    }
    return LINE_READ;
}

const struct format format_mlxlink = {
    .traits = {.name = "mlxlink", .names_ports_by_lid = true, .is_port_view = true},
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = end_run,
};
