/* The JSON of a capture: its time, counts, runs and sources. */
#include "src/case/case.h"
#include "src/report/json.h"

static void write_source(struct json_writer *json, const struct source *source, bool is_used)
{
    json_write(json, "{path: %s, format: %s", source->path, source->formats.items[0]);
    json_write_texts(json, "formats", &source->formats);
    json_write(json, "sha256: %s, used: %d, unread_line_count: %u, unread_lines: [", source->sha256,
               is_used, source->unread_count);
    for (uint32_t i = 0; i < MIN(source->unread_count, (uint32_t)UNREAD_LINES_KEPT); i++)
        json_write(json, "{line: %u, cause: %s}", source->unread[i].line, source->unread[i].cause);
    json_write(json, "]}");
}

static void write_run(struct json_writer *json, const struct input *input, uint32_t index,
                      bool is_used)
{
    const struct run *run = &input->runs.items[index];
    index_array sources = run_sources(run);
    json_write(json, "{number: %u, subnet: %u, time: %s, partial: %d, used: %d, sources: [",
               index + 1, run->subnet + 1, json_time(json, run->time.utc), !run->is_whole, is_used);
    ARRAY_EACH (const uint32_t, source, sources)
        json_write(json, "%s", input->capture.sources.items[*source].path);
    json_write(json, "]}");
    free(sources.items);
}

static void write_inventory(struct json_writer *json, const struct fabric *fabric,
                            const struct inventory *inventory)
{
    const struct fabric_counts *counts = &inventory->counts;
    const struct node *start =
        fabric->start_node == NONE ? NULL : fabric_node(fabric, fabric->start_node);
    if (start)
        json_write(json, "vantage: {guid: %s, description: %s, assumed: %d}",
                   json_guid(json, start->guid), start->name, fabric->start_node_is_assumed);
    else
        json_write(json, "vantage: null");
    json_write(json,
               "counts: {switches: %u, adapters: %u, aggregation_nodes: %u, routers: %u, "
               "links: %u}, things: {switches: %u, cables: %u, hosts: %u}",
               counts->switches, counts->adapters, counts->aggregation_nodes, counts->routers,
               counts->links, inventory->switches, inventory->cables, inventory->hosts);
}

/* Of all subnets together, where some have tables. */
static void write_routing(struct json_writer *json, const struct case_file *case_file,
                          unsigned side)
{
    struct routes sum = {0};
    bool has_tables = false;
    bool all_fit = true;
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, side);
        if (!snapshot || !snapshot->tables.fit)
            continue;
        has_tables = true;
        all_fit &= snapshot->tables.fit == TABLES_FIT;
        sum.pairs += snapshot->routes.pairs;
        sum.broken_pairs += snapshot->routes.broken_pairs;
        sum.unknown_pairs += snapshot->routes.unknown_pairs;
        sum.credit_loop.count += snapshot->routes.credit_loop.count;
    }
    if (has_tables)
        json_write(json,
                   "routing: {pairs: %" PRIu64 ", broken_pairs: %" PRIu64
                   ", unknown_pairs: %" PRIu64 ", credit_loop: %d, fits_scan: %d}",
                   sum.pairs, sum.broken_pairs, sum.unknown_pairs, sum.credit_loop.count > 0,
                   all_fit);
}

void json_capture(struct json_writer *json, const struct case_file *case_file, unsigned side)
{
    const struct input *input = case_file->sides[side].input;
    const struct capture *capture = &input->capture;
    const struct snapshot *main_snapshot = case_main_snapshot(case_file, side);
    struct inventory whole = inventory_of_side(case_file, side);
    bool is_partial = false;
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets)
        is_partial |=
            subnet_snapshot(subnet, side) && snapshot_is_partial(subnet_snapshot(subnet, side));
    json_write(json, "{name: %s, time: %s, time_from: %s, partial: %d", capture->name,
               json_time(json, main_snapshot->time.utc), time_basis_name(main_snapshot->time.basis),
               is_partial);
    write_inventory(json, &main_snapshot->fabric, &whole);
    json_write(json, "subnets: [");
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, side);
        struct inventory inventory = {0};
        if (!snapshot)
            continue;
        inventory_add(&inventory, &snapshot->site);
        json_write(json, "{subnet: %u, time: %s, partial: %d", subnet->number,
                   json_time(json, snapshot->time.utc), snapshot_is_partial(snapshot));
        write_inventory(json, &snapshot->fabric, &inventory);
        json_write(json, "}");
    }
    json_write(json, "], runs: [");
    for (uint32_t i = 0; i < input->runs.count; i++)
        write_run(json, input, i, case_uses_run(case_file, side, &input->runs.items[i]));
    json_write(json, "], sources: [");
    for (uint32_t i = 0; i < capture->sources.count; i++)
        write_source(json, &capture->sources.items[i], case_uses_source(case_file, side, i));
    json_write(json, "], skipped: [");
    ARRAY_EACH (const struct skipped_member, member, capture->skipped)
        json_write(json, "{path: %s, reason: %s}", member->path, member->reason);
    json_write(json, "], skipped_count: %" PRIu64, capture->skipped_count);
    write_routing(json, case_file, side);
    json_write(json, "}");
}

static void write_host_port(struct json_writer *json, const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    struct port_end end = port_end_of(fabric, port);
    json_write(json, "{guid: %s, port: %.0u, node: %s, host: %s, link_layer: %s",
               json_guid(json, node->guid), fabric_port(fabric, port)->number, node->name,
               node->host,
               end.link_layer ? reading_choice_name(READING_LINK_LAYER, end.link_layer) : NULL);
    json_write(json, "logical: %s, physical: %s, gbps: %g, lid: %.0u}",
               logical_state_name(end.logical), physical_state_name(end.physical),
               end.megabits ? end.megabits / 1000.0 : NAN, lid_is_valid(end.lid) ? end.lid : 0);
}

void json_host_ports(struct json_writer *json, const struct assessment *assessment)
{
    json_write(json, "host_ports: [\n");
    ARRAY_EACH (const struct result, result, assessment->results) {
        const struct fabric *fabric = result_fabric(result, AFTER);
        for (uint32_t port = fabric_first_pasted_port(fabric); port < fabric->ports.count; port++) {
            if (fabric_owner(fabric, port)->kind == KIND_ADAPTER)
                write_host_port(json, fabric, port);
        }
    }
    json_write(json, "]");
}
