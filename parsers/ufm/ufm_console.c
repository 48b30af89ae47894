/* UFM's console.log, of which only the version matters: "6.15.2 build 4". */
#include "parsers/format.h"

static enum line_verdict read_line(struct section *section, struct span line)
{
    if (!format_recognizes(section->format, line))
        return LINE_FOREIGN;
    section->observations->ufm_version = section_text(section, line);
    section->has_output = true;
    return LINE_READ;
}

const struct format format_ufm_console = {
    .traits.name = "ufm-console-log",
    .phrase = "build",
    .opening = "^\\d{1,4}\\.\\d{1,4}\\.\\d{1,4}\\s*build\\s*\\d{1,4}$",
    .read_line = read_line,
    .is_log = true,
};
