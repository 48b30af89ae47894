/* "show version" on ONYX and MLNX-OS. The switch's name is in the prompt before it. */
#include "parsers/format.h"

static bool recognizes_line(struct span line)
{
    return span_take(&line, "Product name:") &&
           (span_take(&line, "MLNX-OS") || span_take(&line, "Onyx"));
}

/* "48d 0h 59m 15.328s"; leading units may be left out. */
static uint64_t read_seconds(struct span text)
{
    static const struct {
        const char *unit;
        uint64_t seconds;
    } units[] = {{"d", 86400}, {"h", 3600}, {"m", 60}, {".", 1}, {"s", 1}};
    uint64_t total = 0;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        struct span rest = text;
        uint64_t count;
        if (!span_take_decimal(&rest, 100000, &count) || !span_take(&rest, units[i].unit))
            continue;
        total += count * units[i].seconds;
        if (units[i].seconds == 1)
            return MAX(total, 1);
        text = rest;
    }
    return 0;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct reading reading = {.name = section->prompt_host, .kind = READING_UPTIME};
    if (recognizes_line(line))
        return LINE_READ;
    if (terminal_is_prompt(line) || !span_find(line, ": ") || format_for_line(line))
        return LINE_FOREIGN;
    if (span_take(&line, "Uptime:")) {
        reading.value.number = read_seconds(line);
        if (!reading.value.number)
            return LINE_BROKEN;
        section_add_reading(section, reading);
    } else if (span_take(&line, "Product release:")) {
        reading.kind = READING_REMARK;
        reading.value.text =
            arena_format(&section->capture->arena, "runs release %s", section_text(section, line));
        section_add_reading(section, reading);
    } else {
        return LINE_PASSED_OVER;
    }
    return LINE_READ;
}

const struct format format_show_version = {
    .traits.name = "show-version", .recognizes_line = recognizes_line, .read_line = read_line};
