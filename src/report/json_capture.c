/* The JSON of a capture: its time, counts, runs and sources. */
#include "src/case/case.h"
#include "src/report/json.h"

static json_t *json_of_source(const struct source *source, bool is_used)
{
    json_t *unread = json_array();
    for (uint32_t i = 0; i < MIN(source->unread_count, (uint32_t)UNREAD_LINES_KEPT); i++)
        json_append(unread, "{sI ss}", "line", (json_int_t)source->unread[i].line, "cause",
                    source->unread[i].cause);
    return json_pack("{ss ss so ss sb sI so}", "path", source->path, "format",
                     source->formats.items[0], "formats", json_texts(&source->formats), "sha256",
                     source->sha256, "used", is_used, "unread_line_count",
                     (json_int_t)source->unread_count, "unread_lines", unread);
}

static json_t *json_of_runs(const struct case_file *case_file, unsigned side)
{
    const struct input *input = case_file->sides[side].input;
    json_t *runs = json_array();
    for (uint32_t i = 0; i < input->runs.count; i++) {
        const struct run *run = &input->runs.items[i];
        AUTO_FREE index_array sources = run_sources(run);
        json_t *paths = json_array();
        ARRAY_EACH (const uint32_t, source, sources)
            json_append(paths, "s", input->capture.sources.items[*source].path);
        json_append(runs, "{si si so sb sb so}", "number", i + 1, "subnet", run->subnet + 1, "time",
                    json_time(run->time.utc), "partial", !run->is_whole, "used",
                    case_uses_run(case_file, side, run), "sources", paths);
    }
    return runs;
}

static json_t *json_of_vantage(const struct fabric *fabric)
{
    if (fabric->start_node == NONE)
        return json_null();
    const struct node *start = fabric_node(fabric, fabric->start_node);
    return json_pack("{so ss sb}", "guid", json_guid(start->guid), "description", start->name,
                     "assumed", fabric->start_node_is_assumed);
}

static json_t *json_of_counts(const struct fabric_counts *counts)
{
    return json_pack("{si si si si si}", "switches", counts->switches, "adapters", counts->adapters,
                     "aggregation_nodes", counts->aggregation_nodes, "routers", counts->routers,
                     "links", counts->links);
}

static json_t *json_of_things(const struct inventory *inventory)
{
    return json_pack("{si si si}", "switches", inventory->switches, "cables", inventory->cables,
                     "hosts", inventory->hosts);
}

/* Of all subnets together; NULL where none has tables. */
static json_t *json_of_routing(const struct case_file *case_file, unsigned side)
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
    if (!has_tables)
        return NULL;
    return json_pack("{sI sI sI sb sb}", "pairs", (json_int_t)sum.pairs, "broken_pairs",
                     (json_int_t)sum.broken_pairs, "unknown_pairs", (json_int_t)sum.unknown_pairs,
                     "credit_loop", sum.credit_loop.count > 0, "fits_scan", all_fit);
}

json_t *json_of_capture(const struct case_file *case_file, unsigned side)
{
    const struct capture *capture = case_capture(case_file, side);
    const struct snapshot *main_snapshot = case_main_snapshot(case_file, side);
    struct inventory whole = inventory_of_side(case_file, side);
    json_t *sources = json_array();
    for (uint32_t i = 0; i < capture->sources.count; i++)
        json_array_append_new(sources, json_of_source(&capture->sources.items[i],
                                                      case_uses_source(case_file, side, i)));
    json_t *skipped = json_array();
    ARRAY_EACH (const struct skipped_member, member, capture->skipped)
        json_append(skipped, "{ss ss}", "path", member->path, "reason", member->reason);
    json_t *subnets = json_array();
    bool is_partial = false;
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, side);
        struct inventory inventory = {0};
        if (!snapshot)
            continue;
        inventory_add(&inventory, &snapshot->site);
        is_partial |= snapshot_is_partial(snapshot);
        json_append(subnets, "{si so sb so so so}", "subnet", subnet->number, "time",
                    json_time(snapshot->time.utc), "partial", snapshot_is_partial(snapshot),
                    "vantage", json_of_vantage(&snapshot->fabric), "counts",
                    json_of_counts(&inventory.counts), "things", json_of_things(&inventory));
    }
    return json_pack(
        "{ss so ss? sb so so so so so so so sI so*}", "name", capture->name, "time",
        json_time(main_snapshot->time.utc), "time_from", time_basis_name(main_snapshot->time.basis),
        "partial", is_partial, "vantage", json_of_vantage(&main_snapshot->fabric), "counts",
        json_of_counts(&whole.counts), "things", json_of_things(&whole), "subnets", subnets, "runs",
        json_of_runs(case_file, side), "sources", sources, "skipped", skipped, "skipped_count",
        (json_int_t)capture->skipped_count, "routing", json_of_routing(case_file, side));
}

static json_t *json_of_host_port(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    struct port_end end = port_end_of(fabric, port);
    return json_pack(
        "{so so ss ss? ss? ss? ss? so? so?}", "guid", json_guid(node->guid), "port",
        json_nonzero(fabric_port(fabric, port)->number), "node", node->name, "host", node->host,
        "link_layer",
        end.link_layer ? reading_choice_name(READING_LINK_LAYER, end.link_layer) : NULL, "logical",
        logical_state_name(end.logical), "physical", physical_state_name(end.physical), "gbps",
        end.megabits ? json_real(end.megabits / 1000.0) : NULL, "lid",
        json_integer_if(lid_is_valid(end.lid), end.lid));
}

void json_host_ports(struct json_writer *json, const struct assessment *assessment)
{
    json_begin_array(json, "host_ports");
    ARRAY_EACH (const struct result, result, assessment->results) {
        const struct fabric *fabric = result_fabric(result, AFTER);
        for (uint32_t port = fabric_first_pasted_port(fabric); port < fabric->ports.count; port++) {
            if (fabric_owner(fabric, port)->kind == KIND_ADAPTER)
                json_element(json, json_of_host_port(fabric, port));
        }
    }
}
