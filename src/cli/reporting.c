#include "src/cli/reporting.h"

#include "src/analysis/analyse.h"
#include "src/report/escalation.h"

int analyse_and_deliver(struct request *request, unsigned snapshot_count, int format,
                        delivery *deliver)
{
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

static void fetch_excerpts(struct excerpts excerpts[2], const struct request *request,
                           const struct loaded *loaded, const struct result *result)
{
    index_array listed =
        escalation_findings(&(struct view){.result = result, .verbose = request->report.verbose});
    ARRAY_EACH (const uint32_t, index, listed) {
        const struct finding *finding = &result->findings.items[*index];
        for (const struct citation *cited = finding->evidence;
             cited < finding->evidence + finding->evidence_count; cited++)
            excerpts_want(&excerpts[cited->side], result_capture(result, cited->side),
                          cited->origin);
    }
    for (unsigned side = 0; side < result->snapshot_count; side++)
        excerpts_fetch(&excerpts[side], result_capture(result, side),
                       request->operands[side % loaded->input_count]);
    free(listed.items);
}

void write_report(FILE *out, struct request *request, const struct loaded *loaded,
                  const struct report_format *format, const struct result *result)
{
    struct excerpts excerpts[2] = {{.lines = {0}}, {.lines = {0}}};
    if (format->quotes_sources && !request->anonymize)
        fetch_excerpts(excerpts, request, loaded, result);
    request->report.excerpts = excerpts;
    format->write(out, result, &request->report);
    request->report.excerpts = NULL;
    excerpts_release(&excerpts[0]);
    excerpts_release(&excerpts[1]);
}
