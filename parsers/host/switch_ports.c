/* A switch's own view of its ports, on MLNX-OS and NVOS. Its name is in the prompt before it.
 *
 *     IB1/2 state:                            Interface  Code  Status
 *         Physical port state : LinkUp        IB1/14     15    Bad signal integrity
 */
#include "parsers/format.h"
#include "parsers/phy/keys.h"

/* A chip and a label. A director's IB10/1/14 is port 14 of a chip in slot 10. Which of a scan's
 * switches that is, is not known, so it stays a switch of its own. */
#define PORT "IB(?|1()/(\\d+(?:/\\d){0,2})|(\\d+/\\d)/(\\d+(?:/\\d)?))"

static const char opening[] = "^(?:" PORT " state:|Interface +Code +Status)$";
static const char row[] = "^([A-Z][\\w ()/-]*?) *: *(.*)";
static const char diagnosis[] = "^(?|" PORT "()|sw()(\\d+)p(\\d)) +(\\d+) +\\S";

static void end_port(struct section *section)
{
    struct phy_draft *draft = section->state;
    if (draft->phy.label)
        phy_draft_finish(draft, section);
    draft->phy.label = NULL;
}

static void begin_port(struct section *section, const struct pattern *found)
{
    struct phy_draft *draft = section->state;
    struct arena *arena = &section->capture->arena;
    const char *name = section->prompt_host;
    struct span chip = pattern_group(found, 1);
    struct span port = pattern_group(found, 3);
    end_port(section);
    *draft = phy_draft_begin(section);
    draft->reading.name =
        span_is_empty(chip)
            ? name
            : arena_format(arena, "%s IB%.*s", name ? name : "director", SPAN_ARGUMENTS(chip));
    draft->reading.is_of_switch = true;
    draft->phy.label = arena_format(arena, "%.*s%s%.*s", SPAN_ARGUMENTS(pattern_group(found, 2)),
                                    span_is_empty(port) ? "" : "/", SPAN_ARGUMENTS(port));
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct phy_draft *draft = section->state;
    struct pattern *found = pattern_find(opening, line);
    if (found && !span_is_empty(pattern_group(found, 2)))
        begin_port(section, found);
    if (found || span_starts_with(line, "---"))
        return LINE_READ;
    if ((found = pattern_find(diagnosis, line))) {
        begin_port(section, found);
        phy_draft_set(draft, section, (struct phy_key){.kind = PHY_STATUS},
                      pattern_group(found, 4));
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
