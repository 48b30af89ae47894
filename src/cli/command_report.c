/* ibtriage diff and show: a report, or for show a list of what the capture has. */
#include "src/cli/commands.h"
#include "src/report/escalation.h"

bool request_wants_listing(const struct request *request)
{
    const struct listing_options *options = &request->listing;
    return options->nodes || options->ports || options->down || options->errors ||
           options->grouping || options->switches_only || options->adapters_only ||
           options->routers_only || options->hops || request->filter.guid ||
           request->filter_capture;
}

static int write_listing(struct request *request)
{
    SCOPED(table) table = {0};
    const struct case_file *case_file = &request->case_file;
    uint64_t guid = request->filter.guid;
    const char *gap = NULL;
    bool has_counters = false;
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, case_file->side_count - 1);
        const struct fabric *fabric = snapshot ? &snapshot->fabric : NULL;
        if (!fabric || (guid && fabric_find_node(fabric, guid) == NONE))
            continue;
        SCOPED(match) match = {0};
        if (subnet->snapshot_count == 2)
            match_build(&match, &subnet->snapshots[BEFORE].fabric, fabric);
        listing_add(&table, fabric, &request->listing, fabric_find_node(fabric, guid),
                    request->filter_capture ? &match : NULL);
        if (!gap && fabric_is_partial(fabric))
            gap = fabric->limits.items[0].cause;
        has_counters |= fabric->has_counters;
    }
    if (!table.columns)
        return complain("--guid: " GUID_FORMAT " is not in the capture", guid);
    if (request->listing.errors && !has_counters)
        return complain("--errors: the capture has no counters; add the output of ibqueryerrors, "
                        "or ibdiagnet2.db_csv");
    if (!output_begin(request))
        return STATUS_TROUBLE;
    table_write(request->output.stream, &table, request->format);
    return gap ? complain("the list is partial, as the capture is: %s", gap) : EXIT_SUCCESS;
}

static int list_capture(struct request *request)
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
    bool is_loaded = load_case(request, operands + 2 - count, count, count);
    return is_loaded ? write_listing(request) : STATUS_TROUBLE;
}

static void fetch_excerpts(struct excerpts excerpts[2], const struct request *request)
{
    const struct case_file *case_file = &request->case_file;
    AUTO_FREE listed_findings listed =
        escalation_findings(&request->assessment, request->report.verbose);
    ARRAY_EACH (const struct listed_finding, item, listed) {
        for (unsigned i = 0; i < item->finding->evidence_count; i++) {
            struct citation cited = item->finding->evidence[i];
            excerpts_want(&excerpts[cited.side], case_capture(case_file, cited.side), cited.origin);
        }
    }
    for (unsigned side = 0; side < case_file->side_count; side++)
        excerpts_fetch(&excerpts[side], case_capture(case_file, side),
                       request->operands.items[side ? request->operands.count - 1 : 0].path);
}

void write_report(FILE *out, const struct request *request, const struct report_format *format)
{
    struct excerpts excerpts[2] = {{.lines = {0}}, {.lines = {0}}};
    struct report_options options = request->report;
    if (format->quotes_sources && !request->anonymize)
        fetch_excerpts(excerpts, request);
    options.excerpts = excerpts;
    format->write(out, &request->assessment, &options);
    excerpts_release(&excerpts[0]);
    excerpts_release(&excerpts[1]);
}

static int report_on(struct request *request, unsigned side_count)
{
    const struct report_format *format = report_format_at(request->format);
    SCOPED(strbuf) complaints = {0};
    request->reading.wants_sha256 = format->needs_sha256;
    complaints_divert(format->write_trouble ? &complaints : NULL);
    bool is_assessed =
        load_and_assess(request, request->operands.items, request->operands.count, side_count);
    complaints_divert(NULL);
    /* A CI server that finds no report, or the last run's, would not show that this run failed. */
    if (complaints.length && complain("%s", strbuf_text(&complaints)) && output_begin(request))
        format->write_trouble(request->output.stream, request->command->name,
                              request->anonymize ? "The message is withheld."
                                                 : strbuf_text(&complaints));
    if (!is_assessed || !output_begin(request))
        return STATUS_TROUBLE;
    write_report(request->output.stream, request, format);
    return (int)request->assessment.verdict;
}

int command_diff(struct request *request)
{
    return report_on(request, 2);
}

int command_show(struct request *request)
{
    return request_wants_listing(request) ? list_capture(request) : report_on(request, 1);
}
