/* nvsm show health: "Verify something........ Unhealthy". Only what is not healthy is kept. */
#include "parsers/host/host.h"

static const char check[] =
    "^(?>(.*?)\\.\\.\\.)(?:.*\\.)?\\s*(Healthy|Unhealthy|Unknown|Informational|Disabled|Skipped)$";

static bool recognizes_line(struct span line)
{
    return span_ends_with(line, "ealthy") && pattern_find(check, line);
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct pattern *found = pattern_find(check, line);
    if (!found)
        return LINE_FOREIGN;
    section->has_output = true;
    if (span_equals(pattern_group(found, 2), "Unhealthy"))
        section_add_remark(section, section->prompt_host, "NVSM finds unhealthy: %s",
                           section_text(section, pattern_group(found, 1)));
    return LINE_READ;
}

const struct format format_nvsm = {.traits.name = "nvsm-health",
                                   .recognizes_line = recognizes_line,
                                   .read_line = read_line,
                                   .is_log = true};
