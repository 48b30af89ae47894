/* "show version" on ONYX and MLNX-OS. The switch's name is in the prompt before it. */
#include "parsers/host/host.h"

/* "48d 0h 59m 15.328s"; leading units may be left out. */
static const char uptime[] = "^Uptime:\\s*(?:(\\d{1,5}) ?d\\s*)?(?:(\\d{1,5}) "
                             "?h\\s*)?(?:(\\d{1,5}) ?m\\s*)?(\\d{1,5}) ?[.s]";

static enum line_verdict read_line(struct section *section, struct span line)
{
    static const uint64_t seconds_in_unit[] = {86400, 3600, 60, 1};
    if (format_recognizes(section->format, line))
        return LINE_READ;
    if (terminal_is_prompt(line) || !span_find(line, ": ") || format_for_line(line))
        return LINE_FOREIGN;
    if (span_take(&line, "Product release:")) {
        section_add_remark(section, section->prompt_host, "runs release %s",
                           section_text(section, line));
        return LINE_READ;
    }
    struct pattern *found = pattern_find(uptime, line);
    if (!found)
        return span_starts_with(line, "Uptime:") ? LINE_BROKEN : LINE_PASSED_OVER;
    uint64_t seconds = 0;
    for (unsigned unit = 0; unit < COUNT_OF(seconds_in_unit); unit++) {
        uint64_t count = 0;
        span_to_decimal(pattern_group(found, unit + 1), UINT32_MAX, &count);
        seconds += count * seconds_in_unit[unit];
    }
    section_add_number(section, (struct reading){.name = section->prompt_host}, READING_UPTIME,
                       MAX(seconds, 1));
    return LINE_READ;
}

const struct format format_show_version = {.traits.name = "show-version",
                                           .first_words = "Product name:",
                                           .opening = "^Product name:\\s*(?:MLNX-OS|Onyx)",
                                           .read_line = read_line};
