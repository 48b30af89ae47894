/* nvsm show health: "Verify something........ Unhealthy". Only what is not healthy is kept. */
#include "parsers/format.h"

static bool take_check(struct span line, struct span *name, struct span *outcome)
{
    static const char *const outcomes[] = {"Healthy",       "Unhealthy", "Unknown",
                                           "Informational", "Disabled",  "Skipped"};
    *name = (struct span){line.start, span_find(line, "...")};
    if (!name->end)
        return false;
    *outcome = span_trim((struct span){span_find_last(line, '.') + 1, line.end});
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
        if (span_equals(*outcome, outcomes[i]))
            return true;
    }
    return false;
}

static bool recognizes_line(struct span line)
{
    struct span name;
    struct span outcome;
    return span_ends_with(line, "ealthy") && take_check(line, &name, &outcome);
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct span name;
    struct span outcome;
    if (!take_check(line, &name, &outcome))
        return LINE_FOREIGN;
    section->has_output = true;
    if (span_equals(outcome, "Unhealthy"))
        section_add_reading(
            section, (struct reading){.name = section->prompt_host,
                                      .kind = READING_REMARK,
                                      .value.text = arena_format(&section->capture->arena,
                                                                 "NVSM finds unhealthy: %s",
                                                                 section_text(section, name))});
    return LINE_READ;
}

const struct format format_nvsm = {.traits.name = "nvsm-health",
                                   .recognizes_line = recognizes_line,
                                   .read_line = read_line,
                                   .read_other_line = section_ignore_line};
