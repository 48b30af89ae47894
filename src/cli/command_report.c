/* diff and show: load, analyse, report. */
#include "src/analysis/analyse.h"
#include "src/cli/anonymizing.h"
#include "src/cli/commands.h"
#include "src/cli/output.h"
#include "src/cli/reporting.h"

static const struct report_format *choose_format(const struct request *request)
{
    text_array names = {0};
    for (size_t i = 0; report_format_at(i); i++)
        *ARRAY_PUSH(names) = report_format_at(i)->name;
    *ARRAY_PUSH(names) = NULL;
    int index = output_choose_format(request, names.items);
    free(names.items);
    return index < 0 ? NULL : report_format_at((size_t)index);
}

static int deliver(struct request *request, const struct loaded *loaded,
                   const struct report_format *format, const struct result *result)
{
    struct output output;
    if (!output_open(&output, request->output_path))
        return STATUS_TROUBLE;
    request->report.color = output_wants_color(&output, request->color);
    write_report(output.stream, request, loaded, format, result);
    return output_close(&output) && anonymizing_write_table(request, &loaded->pseudonyms)
               ? (int)result->verdict
               : STATUS_TROUBLE;
}

static int report_on(struct request *request, unsigned snapshot_count)
{
    const struct report_format *format = choose_format(request);
    if (!format)
        return STATUS_TROUBLE;
    request->reading.wants_sha256 = format->needs_sha256;
    int status = STATUS_TROUBLE;
    struct loaded loaded;
    if (load_snapshots(&loaded, request, request->operands, request->operand_count,
                       snapshot_count)) {
        struct result result;
        analyse(&result, loaded.snapshots, snapshot_count, &request->analysis);
        status = deliver(request, &loaded, format, &result);
        result_release(&result);
    }
    loaded_release(&loaded);
    return status;
}

int command_diff(struct request *request)
{
    return report_on(request, 2);
}

int command_show(struct request *request)
{
    return request_wants_listing(request) ? command_listing(request) : report_on(request, 1);
}
