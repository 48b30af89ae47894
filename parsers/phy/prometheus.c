/* UFM's telemetry as Prometheus text: a line for each value, with its port in the labels. */
#include "parsers/format.h"
#include "parsers/phy/keys.h"

static const char sample[] = "^\\w+\\s?\\{.*\\bnode_guid=\".*\\}\\s*\\S";

static void read_labels(struct section *section, struct span labels, struct phy_draft *draft)
{
    struct span name;
    struct span value;
    while (span_take_until(&labels, '=', &name) && span_take(&labels, "\"") &&
           span_take_until(&labels, '"', &value)) {
        phy_draft_set(draft, section, phy_key_remembered(section, span_trim(name)), value);
        span_take(&labels, ",");
    }
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct index_map *by_port = section->state;
    struct span name;
    if (span_starts_with(line, "# HELP") || span_starts_with(line, "# TYPE"))
        return LINE_PASSED_OVER;
    if (!span_find(line, "node_guid=\"") || !span_take_until(&line, '{', &name))
        return LINE_FOREIGN;
    struct span labels = {line.start, span_find_last(line, '}')};
    if (!labels.end)
        return LINE_BROKEN;
    struct phy_key key = phy_key_remembered(section, span_trim(name));
    section->has_output = true;
    if (key.kind == KEY_NONE)
        return LINE_PASSED_OVER;
    struct phy_draft named = phy_draft_begin(section);
    read_labels(section, labels, &named);
    struct phy_draft draft = phy_draft_resume(&named, section, by_port);
    line.start = labels.end + 1;
    struct span value = span_take_word(&line);
    int64_t newest = draft.reading.time;
    phy_draft_set(&draft, section, (struct phy_key){.kind = KEY_TIME}, line);
    float *known = key.kind < PHY_MEASURE_COUNT
                       ? &draft.phy.values[phy_first_value(key.kind) + key.lane]
                       : NULL;
    if (known && !isnan(*known) && draft.reading.time < newest)
        return LINE_READ;
    if (known && draft.reading.time > newest)
        *known = NAN;
    draft.reading.time = MAX(draft.reading.time, newest);
    phy_draft_set(&draft, section, key, value);
    draft.phy.has_module_lanes = true;
    phy_draft_replace(&draft, section, by_port);
    return LINE_READ;
}

static void finish(struct section *section)
{
    index_map_release(section->state);
}

const struct format format_telemetry_prometheus = {
    .traits = {.name = "telemetry-prometheus", .is_port_view = true},
    .state_size = sizeof(struct index_map),
    .phrase = "node_guid=\"",
    .opening = sample,
    .read_line = read_line,
    .finish = finish,
};
