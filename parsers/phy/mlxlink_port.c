/* mlxlink does not print whose port it shows, so its command line or its file's name must. */
#include "parsers/host/port_view.h"
#include "parsers/phy/mlxlink.h"
#include "parsers/terminal.h"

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
static const char by_slot[] = "(?<![[:xdigit:]])(?:([[:xdigit:]]{4})[:_])?([[:xdigit:]]{2})[:_]([[:"
                              "xdigit:]]{2})\\.(\\d)(?!\\d)";
static const char by_mst_name[] = "(mt\\d{4}_pci(?:conf|_cr)\\d{1,2}(?:\\.\\d)?)";
static const char port_in_name[] =
    "[-_. ]p(?:ort)?[-_ ]?(\\d{1,3})(?:[-_]([12]))?(?:[-_]([12]))?(?![[:alnum:]])";

bool mlxlink_is_command(struct span line)
{
    return span_find(line, "link") && (span_find(line, "mlxlink") || span_find(line, "mstlink")) &&
           pattern_find(command, line);
}

static void tie_to_device(struct phy_draft *draft, struct section *section, struct span text)
{
    struct arena *arena = &section->capture->arena;
    struct pattern *found = pattern_find(by_lid, text);
    if (found) {
        unsigned long lid = strtoul(section_text(section, pattern_group(found, 1)), NULL, 0);
        draft->reading.lid = lid <= LID_LAST_UNICAST ? (uint16_t)lid : LID_UNKNOWN;
        return;
    }
    found = pattern_find(by_name, text);
    found = found ? found : pattern_find(by_mst_name, text);
    const char *device = found ? section_text(section, pattern_group(found, 1)) : NULL;
    found = found ? NULL : pattern_find(by_slot, text);
    if (found)
        device = arena_format(
            arena, "%.4s:%.2s:%.2s.%.1s",
            span_is_empty(pattern_group(found, 1)) ? "0000" : pattern_group(found, 1).start,
            pattern_group(found, 2).start, pattern_group(found, 3).start,
            pattern_group(found, 4).start);
    draft->reading.device = device;
    draft->reading.name = device ? section_host(section) : NULL;
}

void mlxlink_tie_by_command(struct phy_draft *draft, struct section *section, struct span line)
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
        tie_to_device(draft, section, pattern_group(found, 1));
    found = pattern_find(port_option, line);
    draft->phy.label = found ? section_text(section, pattern_group(found, 1)) : "1";
    found = draft->reading.device ? pattern_find(plane_option, line) : NULL;
    draft->reading.number = found ? (uint8_t)(*pattern_group(found, 1).start - '0') : 0;
}

void mlxlink_tie_by_path(struct phy_draft *draft, struct section *section)
{
    struct span name = span_of(section_path(section));
    name.start = span_find_last(name, '/') ? span_find_last(name, '/') + 1 : name.start;
    tie_to_device(draft, section, name);
    struct pattern *found = draft->reading.lid ? pattern_find(port_in_name, name) : NULL;
    struct strbuf label = {0};
    for (unsigned part = 1; found && part <= 3 && !span_is_empty(pattern_group(found, part));
         part++) {
        strbuf_separate(&label, "/");
        strbuf_add_span(&label, pattern_group(found, part));
    }
    draft->phy.label = found ? strbuf_finish(&label, &section->capture->arena) : NULL;
}
