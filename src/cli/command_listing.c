/* ibtriage show with one of its listing options. */
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"

bool request_wants_listing(const struct request *request)
{
    const struct listing_options *options = &request->listing;
    return options->nodes || options->ports || options->down || options->errors ||
           options->grouping || options->switches_only || options->adapters_only ||
           options->routers_only || options->hops || request->guid || request->filter_capture;
}

static void list_subnet(struct table *table, const struct request *request,
                        const struct subnet *subnet, const struct fabric *fabric)
{
    struct match match = {0};
    if (subnet->snapshot_count == 2)
        match_build(&match, &subnet->snapshots[BEFORE].fabric, fabric);
    listing_add(table, fabric, &request->listing, fabric_find_node(fabric, request->guid),
                request->filter_capture ? &match : NULL);
    match_release(&match);
}

static int write_listing(struct request *request, const struct loaded *loaded)
{
    const struct case_file *case_file = &loaded->case_file;
    struct table table = {0};
    const char *gap = NULL;
    bool has_counters = false;
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, case_file->side_count - 1);
        if (!snapshot ||
            (request->guid && fabric_find_node(&snapshot->fabric, request->guid) == NONE))
            continue;
        list_subnet(&table, request, subnet, &snapshot->fabric);
        if (!gap && fabric_is_partial(&snapshot->fabric))
            gap = snapshot->fabric.limits.items[0].cause;
        has_counters |= snapshot->fabric.has_counters;
    }
    if (!table.columns)
        return complain("--guid: " GUID_FORMAT " is not in the capture", request->guid);
    if (request->listing.errors && !has_counters) {
        table_release(&table);
        return complain("--errors: the capture has no counters; add the output of ibqueryerrors, "
                        "or ibdiagnet2.db_csv");
    }
    FILE *out = output_begin(request);
    if (out)
        table_write(out, &table, request->format);
    table_release(&table);
    if (!out)
        return STATUS_TROUBLE;
    return gap ? complain("the list is partial, as the capture is: %s", gap) : EXIT_SUCCESS;
}

int command_listing(struct request *request)
{
    if (request->plan_path)
        return complain("--plan judges the capture, and cannot go with an option that lists it");
    if (request->analysis.hosts)
        return complain("--hosts narrows the verdict, and cannot go with an option that lists the "
                        "capture; narrow a list with --guid");
    if (request->listing.hops && !request->guid)
        return complain("--hops needs --guid");
    unsigned count = request->filter_capture ? 2 : 1;
    char *paths[] = {request->filter_capture, request->operands[0]};
    request->runs[count - 1] = request->runs[0];
    request->runs[0] = count == 2 ? 0 : request->runs[0];
    struct loaded loaded;
    int status = load_case(&loaded, request, paths + 2 - count, count, count)
                     ? write_listing(request, &loaded)
                     : STATUS_TROUBLE;
    loaded_release(&loaded);
    return status;
}
