#include "src/report/json_capture.h"

static json_t *json_of_source(const struct source *source, bool is_used)
{
    json_t *unread = json_array();
    for (uint32_t i = 0; i < MIN(source->unread_count, (uint32_t)UNREAD_LINES_KEPT); i++)
        json_array_append_new(unread,
                              json_pack("{sI ss}", "line", (json_int_t)source->unread[i].line,
                                        "cause", source->unread[i].cause));
    return json_pack("{ss ss so ss sb sI so}", "path", source->path, "format",
                     source->formats.items[0], "formats", json_texts(&source->formats), "sha256",
                     source->sha256, "used", is_used, "unread_line_count",
                     (json_int_t)source->unread_count, "unread_lines", unread);
}

static json_t *json_of_runs(const struct snapshot *snapshot)
{
    const struct input *input = snapshot->input;
    json_t *runs = json_array();
    for (uint32_t i = 0; i < input->runs.count; i++) {
        const struct run *run = &input->runs.items[i];
        json_t *sources = json_array();
        ARRAY_EACH (struct scan *const, scan, run->scans)
            json_array_append_new(sources,
                                  json_string(input->capture.sources.items[(*scan)->source].path));
        json_array_append_new(runs, json_pack("{sI sI so sb sb so}", "number", (json_int_t)i + 1,
                                              "subnet", (json_int_t)run->subnet + 1, "time",
                                              json_time(run->time.utc), "partial", !run->is_whole,
                                              "used", run == snapshot->run, "sources", sources));
    }
    return runs;
}

static json_t *json_of_counts(const struct fabric_counts *counts)
{
    return json_pack("{sI sI sI sI sI}", "switches", (json_int_t)counts->switches, "adapters",
                     (json_int_t)counts->adapters, "aggregation_nodes",
                     (json_int_t)counts->aggregation_nodes, "routers", (json_int_t)counts->routers,
                     "links", (json_int_t)counts->links);
}

json_t *json_of_snapshot(const struct snapshot *snapshot)
{

    const struct capture *capture = &snapshot->input->capture;
    const struct fabric *fabric = &snapshot->fabric;
    json_t *sources = json_array();
    for (uint32_t i = 0; i < capture->sources.count; i++)
        json_array_append_new(
            sources, json_of_source(&capture->sources.items[i], snapshot_uses_source(snapshot, i)));
    json_t *skipped = json_array();
    ARRAY_EACH (const struct skipped_member, member, capture->skipped)
        json_array_append_new(skipped,
                              json_pack("{ss ss}", "path", member->path, "reason", member->reason));
    const struct node *start =
        fabric->start_node == NONE ? NULL : fabric_node(fabric, fabric->start_node);
    json_t *start_node =
        start ? json_pack("{so ss sb}", "guid", json_guid(start->guid), "description", start->name,
                          "assumed", fabric->start_node_is_assumed)
              : json_null();
    return json_pack(
        "{ss so ss? sb so so so so so sI}", "name", capture->name, "time",
        json_time(snapshot->time.utc), "time_from", time_basis_name(snapshot->time.basis),
        "partial", snapshot_is_partial(snapshot), "vantage", start_node, "counts",
        json_of_counts(&fabric->counts), "runs", json_of_runs(snapshot), "sources", sources,
        "skipped", skipped, "skipped_count", (json_int_t)capture->skipped_count);
}
