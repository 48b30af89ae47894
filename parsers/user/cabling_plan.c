#include "parsers/user/cabling_plan.h"

#include "parsers/user/plan_sheet.h"
#include "src/base/printable.h"

struct reader {
    struct cabling_plan *plan;
    enum { SYNTAX_UNKNOWN, SYNTAX_TOPO, SYNTAX_SHEET } syntax;
    struct plan_sheet sheet;
    const char *system, *system_type; /* whose cables a .topo file is listing */
};

static uint64_t end_key(const struct planned_end *end)
{
    return hash_mix(hash_mix(hash_text(end->name), hash_text(end->port)), end->guid);
}

static void add_link(struct cabling_plan *plan, const struct planned_link *link)
{
    uint64_t key = end_key(&link->ends[0]) + end_key(&link->ends[1]);
    if (index_map_claim(&plan->by_ends, key, plan->links.count) == plan->links.count)
        *ARRAY_PUSH(plan->links) = *link;
}

/* "MQM8700 leaf01 CFG: main=4x" */
static struct pattern *match_system(struct span line)
{
    return pattern_find("^([\\w.-]+)\\s+([^\\s,;>]+)(?:\\s+CFG\\s*:.*|\\s+#.*)?$", line);
}

/* "P2 -4x-50G-> HCA_mlx5_3 node07 mlx5_0/P1" */
static struct pattern *match_cable(struct span line)
{
    return pattern_find(
        "^(\\S+?)\\s*-(?:(\\d+x)-)?(?:([\\w.]+)-)?>\\s*(\\S+)\\s+(\\S+)\\s+(\\S+)(?:\\s+#.*)?$",
        line);
}

static const char *group_text(struct user_file *file, const struct pattern *match, unsigned group)
{
    return printable_name(file->arena, pattern_group(match, group));
}

/* In "HCA_mlx5_3 node07 mlx5_0/P1", it is not known which of the two names the adapter. */
static struct planned_end make_topo_end(const char *type, const char *name, const char *port)
{
    struct span adapter = span_of(type);
    const char *slash = strchr(port, '/');
    bool is_in_doubt = span_take(&adapter, "HCA_") && span_starts_with(adapter, "mlx") && slash &&
                       !span_equals((struct span){port, slash}, adapter.start);
    return (struct planned_end){name, is_in_doubt ? slash + 1 : port, .guid = 0};
}

static void read_topo_line(struct reader *reader, struct user_file *file)
{
    struct pattern *match = match_cable(file->line.text);
    if (match && reader->system) {
        struct planned_link link = {
            {make_topo_end(reader->system_type, reader->system, group_text(file, match, 1)),
             make_topo_end(group_text(file, match, 4), group_text(file, match, 5),
                           group_text(file, match, 6))},
            .line = file->line.number};
        rate_from_text(pattern_group(match, 2), &link.rate);
        link.rate.speed = (uint8_t)speed_from_lane_rate(pattern_group(match, 3));
        add_link(reader->plan, &link);
    } else if ((match = match_system(file->line.text))) {
        reader->system_type = group_text(file, match, 1);
        reader->system = group_text(file, match, 2);
    } else {
        user_file_reject(file, "expected 'TYPE NAME', or 'PORT -> PEERTYPE PEERNAME PEERPORT'");
    }
}

/* A sheet's first cell can be the heading "#", or an error such as #REF!. */
static bool is_comment(const struct reader *reader, struct span line)
{
    if (!span_take(&line, "#") || reader->sheet.open_row_line)
        return false;
    if (reader->syntax == SYNTAX_SHEET)
        return span_peek(line) == ' ';
    return span_peek(span_trim(line)) != csv_guess_separator(line) && span_peek(line) != '\t';
}

/* A sheet can begin with a title that looks like a system line, so the first cable decides. */
static void read_line(struct user_file *file, void *context)
{
    struct reader *reader = context;
    struct span line = file->line.text;
    if (is_comment(reader, line))
        return;
    if (reader->syntax == SYNTAX_UNKNOWN && reader->system && match_cable(line))
        reader->syntax = SYNTAX_TOPO;
    if (reader->syntax == SYNTAX_TOPO || (reader->syntax == SYNTAX_UNKNOWN && match_system(line))) {
        read_topo_line(reader, file);
        return;
    }
    struct planned_link link;
    if (plan_sheet_read(&reader->sheet, file, &link))
        add_link(reader->plan, &link);
    if (reader->sheet.has_header)
        reader->syntax = SYNTAX_SHEET;
}

const char *cabling_plan_read(struct cabling_plan *plan, struct arena *arena, const char *path)
{
    *plan = (struct cabling_plan){.path = printable_copy(arena, span_of(path))};
    struct reader reader = {.plan = plan};
    const char *error = user_file_read(arena, path, USER_LINES_MAX, read_line, &reader);
    if (!error && reader.sheet.has_header && reader.sheet.open_row_line)
        error = arena_format(arena, "%s:%u: a quote is not closed", plan->path,
                             reader.sheet.open_row_line);
    if (!error && !plan->links.count)
        error =
            arena_format(arena,
                         "%s: it plans no link; expected a .topo file, or a CSV file with "
                         "headings such as node, port, peer and peer port; see ibtriage-plan(5)",
                         plan->path);
    plan_sheet_release(&reader.sheet);
    return error;
}

void cabling_plan_release(struct cabling_plan *plan)
{
    free(plan->links.items);
    index_map_release(&plan->by_ends);
}
