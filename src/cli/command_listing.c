/* ibtriage show with one of its listing options. */
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"

bool request_wants_listing(const struct request *request)
{
    const struct listing_options *options = &request->listing;
    return options->nodes || options->ports || options->down || options->errors ||
           options->grouping || options->switches_only || options->adapters_only ||
           options->routers_only || options->hops || request->filter.guid ||
           request->filter_capture;
}

static int write_listing(struct request *request, struct table *table)
{
    const struct case_file *case_file = &request->case_file;
    uint64_t guid = request->filter.guid;
    const char *gap = NULL;
    bool has_counters = false;
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, case_file->side_count - 1);
        const struct fabric *fabric = snapshot ? &snapshot->fabric : NULL;
        if (!fabric || (guid && fabric_find_node(fabric, guid) == NONE))
            continue;
        struct match match = {0};
        if (subnet->snapshot_count == 2)
            match_build(&match, &subnet->snapshots[BEFORE].fabric, fabric);
        listing_add(table, fabric, &request->listing, fabric_find_node(fabric, guid),
                    request->filter_capture ? &match : NULL);
        match_release(&match);
        if (!gap && fabric_is_partial(fabric))
            gap = fabric->limits.items[0].cause;
        has_counters |= fabric->has_counters;
    }
    if (!table->columns)
        return complain("--guid: " GUID_FORMAT " is not in the capture", guid);
    if (request->listing.errors && !has_counters)
        return complain("--errors: the capture has no counters; add the output of ibqueryerrors, "
                        "or ibdiagnet2.db_csv");
    if (!output_begin(request))
        return STATUS_TROUBLE;
    table_write(request->output.stream, table, request->format);
    return gap ? complain("the list is partial, as the capture is: %s", gap) : EXIT_SUCCESS;
}

int command_listing(struct request *request)
{
    if (request->plan_path)
        return complain("--plan judges the capture, and cannot go with an option that lists it");
    if (request->analysis.hosts)
        return complain("--hosts narrows the verdict, and cannot go with an option that lists the "
                        "capture; narrow a list with --guid");
    if (request->listing.hops && !request->filter.guid)
        return complain("--hops needs --guid");
    unsigned count = request->filter_capture ? 2 : 1;
    struct operand operands[] = {{.path = request->filter_capture}, request->operands.items[0]};
    request->runs[count - 1] = request->runs[0];
    request->runs[0] = count == 2 ? 0 : request->runs[0];
    if (!load_case(request, operands + 2 - count, count, count))
        return STATUS_TROUBLE;
    struct table table = {0};
    int status = write_listing(request, &table);
    table_release(&table);
    return status;
}
