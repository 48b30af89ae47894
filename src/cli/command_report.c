/* diff and show: load, analyse, report. */
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/report/escalation.h"

static void fetch_excerpts(struct excerpts excerpts[2], const struct request *request)
{
    const struct case_file *case_file = &request->case_file;
    listed_findings listed = escalation_findings(&request->assessment, request->report.verbose);
    ARRAY_EACH (const struct listed_finding, item, listed) {
        for (unsigned i = 0; i < item->finding->evidence_count; i++) {
            struct citation cited = item->finding->evidence[i];
            excerpts_want(&excerpts[cited.side], case_capture(case_file, cited.side), cited.origin);
        }
    }
    for (unsigned side = 0; side < case_file->side_count; side++)
        excerpts_fetch(&excerpts[side], case_capture(case_file, side),
                       request->operands.items[side ? request->operands.count - 1 : 0].path);
    free(listed.items);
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
    struct strbuf complaints = {0};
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
    strbuf_release(&complaints);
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
    return report_on(request, 1);
}
