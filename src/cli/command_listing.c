/* ibtriage show with one of its listing options. */
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"

bool request_wants_listing(const struct request *request)
{
    const struct listing_options *options = &request->listing;
    return options->nodes || options->ports || options->down || options->grouping ||
           options->switches_only || options->adapters_only || options->routers_only ||
           options->hops || request->guid || request->filter_capture;
}

static int write_listing(const struct request *request, int format, const struct loaded *loaded)
{
    const struct fabric *fabric = &loaded->snapshots[loaded->snapshot_count - 1].fabric;
    uint32_t centre = fabric_find_node(fabric, request->guid);
    if (request->guid && centre == NONE)
        return complain("--guid: " GUID_FORMAT " is not in the capture", request->guid);
    if (request->listing.hops && !request->guid)
        return complain("--hops needs --guid");
    struct output output;
    if (!output_open(&output, request->output_path))
        return STATUS_TROUBLE;
    struct match match = {0};
    if (request->filter_capture)
        match_build(&match, &loaded->snapshots[BEFORE].fabric, fabric);
    struct table table =
        listing_make(fabric, &request->listing, centre, request->filter_capture ? &match : NULL);
    table_write(output.stream, &table, format);
    table_release(&table);
    match_release(&match);
    if (!output_close(&output))
        return STATUS_TROUBLE;
    return fabric->gap ? complain("the list is partial, as the capture is: %s", fabric->gap)
                       : EXIT_SUCCESS;
}

int command_listing(struct request *request)
{
    if (request->plan_path)
        return complain("--plan judges the capture, and cannot go with an option that lists it");
    int format = output_choose_format(request, table_formats);
    if (format < 0)
        return STATUS_TROUBLE;
    unsigned count = request->filter_capture ? 2 : 1;
    char *paths[] = {request->filter_capture, request->operands[0]};
    request->runs[count - 1] = request->runs[0];
    request->runs[0] = count == 2 ? 0 : request->runs[0];
    struct loaded loaded;
    int status = load_snapshots(&loaded, request, paths + 2 - count, count, count)
                     ? write_listing(request, format, &loaded)
                     : STATUS_TROUBLE;
    loaded_release(&loaded);
    return status;
}
