/* mlxlink and mstlink: titles with rows of "key : value" under them, or the same as JSON. */
#include <jansson.h>

#include "parsers/host/host.h"
#include "parsers/phy/keys.h"

enum { KEY_COLUMNS = 30 };
/* No JSON comes near these. Each row of use costs a search of the text for its line. */
enum { JSON_BYTES_MAX = 1 << 20, ROWS_OF_USE_MAX = 256 };

struct state {
    struct phy_draft draft;
    unsigned titles; /* that this run has had, as bits */
    bool is_open, has_json, reads_rows;
    /* The output of --json is gathered by lines, since it can stand in a terminal log. */
    struct strbuf json;
    uint32_t first_line, last_line;
    int depth;
};

/* The rows under these are of the link. PCIe's have some of the same keys. */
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
static const char command[] =
    "^(?:Invoked Command: |#\\d+ |\\+ |[^;|]*[#$>%] )?(?:ssh \\S+ ['\"]?)?(?:sudo )?(?:\\S*/)?"
    "m(?:lx|st)link(?:_ext)?\\s+-";
static const char device_option[] =
    "link(?:_ext)?\\s(?:.*\\s)?(?:-d[\\s=]*|--device[\\s=]+)['\"]?([^\\s'\";|]+)";
static const char port_option[] =
    "link(?:_ext)?\\s(?:.*\\s)?(?:-p(?:[\\s=]+|(?=\\d))|--port[\\s=]+)['\"]?([^\\s'\";|]+)";
static const char plane_option[] = "\\s--plane[\\s=]+([1-4])\\b";
static const char remote_host[] = "(?:^|\\s)ssh (?:\\S+@)?([\\w.-]+) ";

static const char by_lid[] = "lid[-_](0[xX][[:xdigit:]]{1,4}|\\d{1,5})(?![[:alnum:]])";
static const char by_name[] = "^(?!.*ibdr-).*?(mlx5_\\d{1,3})(?!\\d)";
static const char by_mst_name[] = "(mt\\d{4}_pci(?:conf|_cr)\\d{1,2}(?:\\.\\d)?)";
static const char by_slot[] =
    "(?i)(?<![\\da-f])(?:([\\da-f]{4})[:_])?([\\da-f]{2})[:_]([\\da-f]{2}\\.\\d)(?!\\d)";
static const char port_in_name[] =
    "[-_. ]p(?:ort)?[-_ ]?(\\d{1,3}(?:[-_][12]){0,2})(?![[:alnum:]])";

/* As a bit; 0 for any other line. */
static unsigned title_of(struct span line)
{
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (span_equals(line, titles[i]))
            return 1U << i;
    }
    return 0;
}

/* The command itself, behind a prompt or not. */
static bool is_command(struct span line)
{
    return span_find(line, "link") && (span_find(line, "mlxlink") || span_find(line, "mstlink")) &&
           pattern_find(command, line);
}

static bool starts_json(struct span line)
{
    return (span_peek(line) == '{' || span_peek(line) == '"') && pattern_find(json_start, line);
}

static bool recognizes_line(struct span line)
{
    return title_of(line) || starts_json(line) || is_command(line);
}

static void tie_to_device(struct section *section, struct reading *reading, struct span text)
{
    struct pattern *found = pattern_find(by_lid, text);
    if (found) {
        unsigned long lid = strtoul(section_text(section, pattern_group(found, 1)), NULL, 0);
        reading->lid = lid <= LID_LAST_UNICAST ? (uint16_t)lid : LID_UNKNOWN;
    } else if ((found = pattern_find(by_name, text)) || (found = pattern_find(by_mst_name, text))) {
        reading->device = section_text(section, pattern_group(found, 1));
    } else if ((found = pattern_find(by_slot, text))) {
        struct span domain = pattern_group(found, 1);
        reading->device =
            arena_format(&section->capture->arena, "%.4s:%.2s:%.4s",
                         span_is_empty(domain) ? "0000" : domain.start,
                         pattern_group(found, 2).start, pattern_group(found, 3).start);
    }
    reading->name = reading->device ? section_host(section) : NULL;
}

/* mlxlink does not print whose port it shows, so its command line or its file's name must. */
static void tie_by_command(struct section *section, struct phy_draft *draft, struct span line)
{
    struct pattern *found = pattern_find(remote_host, line);
    struct span host = found ? pattern_group(found, 1) : span_of("");
    if (!found && terminal_is_prompt(line))
        host = terminal_prompt_host(line);
    if (span_length(host) > 1 && !section->has_fixed_host)
        section->prompt_host = section_text(section, host);
    const char *tool = span_find(line, span_find(line, "mlxlink") ? "mlxlink" : "mstlink");
    if (terminal_is_prompt(line) && !span_is_empty(host)) {
        section_keep(section, span_of("[user@"));
        section_keep(section, host);
        section_keep(section, span_of(" ~]# "));
        section_keep(section, (struct span){tool, line.end});
    }
    found = pattern_find(device_option, line);
    if (found)
        tie_to_device(section, &draft->reading, pattern_group(found, 1));
    found = pattern_find(port_option, line);
    draft->phy.label = found ? section_text(section, pattern_group(found, 1)) : "1";
    found = draft->reading.device ? pattern_find(plane_option, line) : NULL;
    draft->reading.number = found ? (uint8_t)(*pattern_group(found, 1).start - '0') : 0;
}

static void tie_by_path(struct section *section, struct phy_draft *draft)
{
    const char *slash = strrchr(section_path(section), '/');
    struct span name = span_of(slash ? slash + 1 : section_path(section));
    tie_to_device(section, &draft->reading, name);
    struct pattern *found = draft->reading.lid ? pattern_find(port_in_name, name) : NULL;
    if (!found)
        return;
    char *label =
        arena_format(&section->capture->arena, "%.*s", SPAN_ARGUMENTS(pattern_group(found, 1)));
    for (char *separator; (separator = strpbrk(label, "-_"));)
        *separator = '/';
    draft->phy.label = label;
}

/* A value is a string, or {"values": [...]}. */
static void read_json_row(struct section *section, const char *name, const json_t *value)
{
    struct state *state = section->state;
    struct line line = section->line;
    SCOPED(strbuf) text = {0};
    strbuf_format(&text, "\"%s\"", name);
    const char *place = span_find(strbuf_span(&state->json), strbuf_text(&text));
    section->line = (struct line){.number = state->first_line};
    for (const char *at = state->json.bytes; place && at < place; at++)
        section->line.number += *at == '\n';
    strbuf_truncate(&text, 0);
    const json_t *list = json_object_get(value, "values");
    for (size_t i = 0; i < MAX(json_array_size(list), (size_t)1); i++) {
        const char *item = json_string_value(list ? json_array_get(list, i) : value);
        strbuf_format(&text, "%s%s", i ? "," : "", item ? item : "");
    }
    phy_draft_set(&state->draft, section, phy_key_remembered(section, span_of(name)),
                  strbuf_span(&text));
    section->line = line;
}

/* Reads what was gathered, and says so if that is no whole output. */
static void read_json(struct section *section)
{
    struct state *state = section->state;
    json_error_t error;
    json_t *root =
        json_loadb(state->json.bytes, state->json.length, JSON_DISABLE_EOF_CHECK, &error);
    unsigned rows_of_use = 0;
    const char *title;
    const char *name;
    json_t *rows;
    json_t *value;
    json_object_foreach(json_object_get(json_object_get(root, "result"), "output"), title, rows)
    {
        json_object_foreach(title_of(span_of(title)) ? rows : NULL, name, value)
        {
            if (phy_key_remembered(section, span_of(name)).kind != KEY_NONE &&
                rows_of_use++ < ROWS_OF_USE_MAX)
                read_json_row(section, name, value);
        }
    }
    if (rows_of_use > ROWS_OF_USE_MAX || (!root && span_find(strbuf_span(&state->json), " Info\"")))
        capture_limit(section->capture, "%s:%u: mlxlink's JSON is cut short or damaged",
                      section_path(section),
                      state->first_line + (root ? 0 : (uint32_t)MAX(error.line, 1) - 1));
    json_decref(root);
    strbuf_release(&state->json);
}

static void gather_json(struct section *section, struct span line)
{
    struct state *state = section->state;
    if (!state->json.length) {
        /* An opening brace on a line of its own came before the format was known. */
        state->depth = span_peek(line) != '{';
        strbuf_add(&state->json, state->depth ? "{" : "");
        state->first_line = state->last_line = section->line.number;
    }
    for (; state->last_line < section->line.number && state->json.length < JSON_BYTES_MAX;
         state->last_line++)
        strbuf_add_char(&state->json, '\n');
    strbuf_add_span(&state->json, line);
    for (bool is_quoted = false; line.start < line.end; line.start++) {
        is_quoted ^= *line.start == '"';
        state->depth += is_quoted ? 0 : (*line.start == '{') - (*line.start == '}');
        line.start += *line.start == '\\' && span_length(line) > 1;
    }
    if (state->depth <= 0 || state->json.length >= JSON_BYTES_MAX)
        read_json(section);
}

static void end_run(struct section *section)
{
    struct state *state = section->state;
    struct phy *phy = &state->draft.phy;
    if (state->json.length)
        read_json(section);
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
        tie_by_path(section, &state->draft);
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
    if (starts_json(line) || (state->json.length && pattern_find(json_line, line))) {
        if (starts_json(line) && (!state->is_open || state->has_json || state->titles))
            begin_run(section, false);
        state->has_json = true;
        gather_json(section, line);
    } else if (is_command(line)) {
        begin_run(section, true);
        tie_by_command(section, &state->draft, line);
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
