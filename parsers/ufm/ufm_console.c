/* UFM's console.log, of which only the version matters: "6.15.2 build 4". */
#include "parsers/format.h"

static bool recognizes_line(struct span line)
{
    uint64_t number;
    for (int part = 0; part < 3; part++) {
        if (!span_take_decimal(&line, 9999, &number) || !span_take(&line, part < 2 ? "." : "build"))
            return false;
    }
    return span_to_decimal(line, 9999, &number);
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    if (!recognizes_line(line))
        return LINE_FOREIGN;
    section->observations->ufm_version = section_text(section, line);
    section->has_output = true;
    return LINE_READ;
}

const struct format format_ufm_console = {
    .traits.name = "ufm-console-log",
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .read_other_line = section_ignore_line,
};
