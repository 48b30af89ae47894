/* diff and show: load, analyse, report. */
#include "src/cli/anonymizing.h"
#include "src/cli/commands.h"
#include "src/cli/output.h"
#include "src/cli/reporting.h"

static int choose_format(const struct request *request)
{
    for (size_t i = 0; !request->format_name && report_format_at(i); i++) {
        if (span_equals_nocase(output_ending(request), report_format_at(i)->ending))
            return (int)i;
    }
    text_array names = {0};
    for (size_t i = 0; report_format_at(i); i++)
        *ARRAY_PUSH(names) = report_format_at(i)->name;
    *ARRAY_PUSH(names) = NULL;
    int index = output_choose_format(request, names.items);
    free(names.items);
    return index;
}

static int deliver(struct request *request, const struct loaded *loaded, int format,
                   const struct assessment *assessment)
{
    struct output output;
    complaints_divert(NULL);
    if (!output_open(&output, request->output_path))
        return STATUS_TROUBLE;
    request->report.color = output_wants_color(&output, request->color);
    write_report(output.stream, request, loaded, report_format_at((size_t)format), assessment);
    return output_close(&output) && anonymizing_write_table(request, &loaded->pseudonyms)
               ? (int)assessment->verdict
               : STATUS_TROUBLE;
}

/* A CI server that finds no report, or the last run's, would not show that this run failed. */
static void deliver_trouble(const struct request *request, const struct report_format *format,
                            const char *complaints)
{
    struct output output;
    complain("%s", complaints);
    if (!output_open(&output, request->output_path))
        return;
    format->write_trouble(output.stream, request->command->name,
                          request->anonymize ? "The message is withheld." : complaints);
    output_close(&output);
}

static int report_on(struct request *request, unsigned side_count)
{
    int index = choose_format(request);
    if (index < 0)
        return STATUS_TROUBLE;
    const struct report_format *format = report_format_at((size_t)index);
    struct strbuf complaints = {0};
    request->reading.wants_sha256 = format->needs_sha256;
    complaints_divert(format->write_trouble ? &complaints : NULL);
    int status = analyse_and_deliver(request, side_count, index, deliver);
    complaints_divert(NULL);
    if (complaints.length)
        deliver_trouble(request, format, strbuf_text(&complaints));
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
