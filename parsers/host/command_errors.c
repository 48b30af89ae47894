/* The messages of commands that failed, and of hosts that clush or pdsh could not ask. */
#include "parsers/host/host.h"

#define HOSTS "([\\w.,\\[\\]-]+)"

static const char unanswered[] =
    "^(?|clush: " HOSTS "(?: \\(\\d+\\))?: (?:exited with exit code|command timeout)|"
    "pdsh@\\S+: " HOSTS ": |" HOSTS ": (?:ssh: |Permission denied|Host key verification))";
static const char failed[] =
    "^(?|(?:\\S*/)?(\\w+): iberror: |(?:(?:-?\\w*sh|sudo): (?:line \\d+: |\\d+: )?)(\\w+): "
    "(?:command )?not found|Command '(\\w+)' not found|(dmesg): read kernel buffer failed)";
/* These two do not name their commands. */
static const char failed_ibstat[] = "^ibpanic: .* stat of IB device";
static const char failed_iblinkinfo[] = "^(?:discover failed|Failed to open \\S+ port \\d+)$";

static enum failed_command find_command(struct span line)
{
    if (pattern_find(failed_ibstat, line))
        return COMMAND_IBSTAT;
    if (pattern_find(failed_iblinkinfo, line))
        return COMMAND_IBLINKINFO;
    struct pattern *found = pattern_find(failed, line);
    uint64_t command = COMMAND_COUNT;
    if (found)
        reading_choice_from_name(READING_FAILED_COMMAND, pattern_group(found, 1), &command);
    return (enum failed_command)command;
}

static bool recognizes_line(struct span line)
{
    /* Every line of every unknown file comes here. */
    struct span rest = line;
    struct span first = span_take_word(&rest);
    if (!span_ends_with(first, ":") && !span_equals(first, "Command") &&
        !span_equals(first, "discover") && !span_equals(first, "Failed"))
        return false;
    return pattern_find(unanswered, line) || find_command(line) < COMMAND_COUNT;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct pattern *found = pattern_find(unanswered, line);
    struct reading reading = {.kind = found ? READING_UNANSWERED : READING_FAILED_COMMAND};
    if (found)
        reading.name = section_text(section, pattern_group(found, 1));
    else if ((reading.value.number = find_command(line)) == COMMAND_COUNT)
        return LINE_FOREIGN;
    section_add_reading(section, reading);
    return LINE_READ;
}

const struct format format_command_errors = {
    .traits = {.name = "command-errors", .is_port_view = true},
    .recognizes_line = recognizes_line,
    .read_line = read_line,
};
