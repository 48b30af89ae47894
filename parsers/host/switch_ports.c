/* A switch's own view of its ports, on MLNX-OS and NVOS. Its name is in the prompt before it.
 *
 *     IB1/2 state:                            Interface  Code  Status
 *         Physical port state : LinkUp        IB1/14     15    Bad signal integrity
 */
#include "parsers/format.h"
#include "parsers/phy/keys.h"

static const char opening[] = "^(?:IB1/(\\d+(?:/\\d){0,2}) state:|Interface +Code +Status)$";
static const char row[] = "^([A-Z][\\w ()/-]*?) *: *(.*)";
static const char diagnosis[] = "^(?|IB1/(\\d+(?:/\\d){0,2})()|sw(\\d+)p(\\d)) +(\\d+) +\\S";

static void end_port(struct section *section)
{
    struct phy_draft *draft = section->state;
    if (draft->phy.label)
        phy_draft_finish(draft, section);
    draft->phy.label = NULL;
}

static void begin_port(struct section *section, struct span cage, struct span port)
{
    struct phy_draft *draft = section->state;
    end_port(section);
    *draft = phy_draft_begin(section);
    draft->reading.name = section->prompt_host;
    draft->reading.is_of_switch = true;
    draft->phy.label = arena_format(&section->capture->arena, "%.*s%s%.*s", SPAN_ARGUMENTS(cage),
                                    span_is_empty(port) ? "" : "/", SPAN_ARGUMENTS(port));
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct phy_draft *draft = section->state;
    struct pattern *found = pattern_find(opening, line);
    if (found && !span_is_empty(pattern_group(found, 1)))
        begin_port(section, pattern_group(found, 1), span_of(""));
    if (found || span_starts_with(line, "---"))
        return LINE_READ;
    if ((found = pattern_find(diagnosis, line))) {
        begin_port(section, pattern_group(found, 1), pattern_group(found, 2));
        phy_draft_set(draft, section, (struct phy_key){.kind = PHY_STATUS},
                      pattern_group(found, 3));
        return LINE_READ;
    }
    found = terminal_is_prompt(line) || format_for_line(line) ? NULL : pattern_find(row, line);
    if (!found)
        return LINE_FOREIGN;
    struct phy_key key = phy_key_remembered(section, pattern_group(found, 1));
    phy_draft_set(draft, section, key, pattern_group(found, 2));
    return key.kind == KEY_NONE ? LINE_PASSED_OVER : LINE_READ;
}

const struct format format_switch_ports = {
    .traits = {.name = "switch-ports", .is_port_view = true},
    .state_size = sizeof(struct phy_draft),
    .phrase = "tat",
    .opening = opening,
    .read_line = read_line,
    .finish = end_port,
};
