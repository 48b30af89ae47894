/* diff and show: load, analyse, report. */
#include "src/cli/commands.h"
#include "src/cli/output.h"
#include "src/cli/reporting.h"

static int deliver(struct request *request, const struct loaded *loaded,
                   const struct assessment *assessment)
{
    complaints_divert(NULL);
    if (!output_begin(request))
        return STATUS_TROUBLE;
    write_report(request->output.stream, request, loaded, report_format_at(request->format),
                 assessment);
    return (int)assessment->verdict;
}

static int report_on(struct request *request, unsigned side_count)
{
    const struct report_format *format = report_format_at(request->format);
    struct strbuf complaints = {0};
    request->reading.wants_sha256 = format->needs_sha256;
    complaints_divert(format->write_trouble ? &complaints : NULL);
    int status = analyse_and_deliver(request, side_count, deliver);
    complaints_divert(NULL);
    /* A CI server that finds no report, or the last run's, would not show that this run failed. */
    if (complaints.length && complain("%s", strbuf_text(&complaints)) && output_begin(request))
        format->write_trouble(request->output.stream, request->command->name,
                              request->anonymize ? "The message is withheld."
                                                 : strbuf_text(&complaints));
    strbuf_release(&complaints);
    return status;
}

int command_diff(struct request *request)
{
    return report_on(request, 2);
}

void request_join_operands(struct request *request)
{
    char **more = arena_allocate(&request->arena, request->operand_count * sizeof *more);
    for (unsigned i = 0; i < request->operand_count; i++)
        more[i] = i + 1 < request->operand_count ? request->operands[i + 1] : NULL;
    request->reading.more_paths = more;
    request->operand_count = 1;
}

int command_show(struct request *request)
{
    request_join_operands(request);
    return request_wants_listing(request) ? command_listing(request) : report_on(request, 1);
}
