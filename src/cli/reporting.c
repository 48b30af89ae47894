#include "src/cli/reporting.h"

#include "src/analysis/analyse.h"
#include "src/report/escalation.h"
#include "src/wording/summary.h"

void assess(struct assessment *assessment, const struct loaded *loaded,
            const struct request *request)
{
    analyse(assessment, &loaded->case_file, &request->analysis);
    word_assessment(assessment);
}

int analyse_and_deliver(struct request *request, unsigned side_count, delivery *deliver)
{
    int status = STATUS_TROUBLE;
    struct loaded loaded;
    if (load_case(&loaded, request, request->operands, request->operand_count, side_count)) {
        struct assessment assessment;
        for (unsigned i = 0; i < loaded.input_count; i++)
            observations_release_rows(&loaded.inputs[i].observations);
        assess(&assessment, &loaded, request);
        status = deliver(request, &loaded, &assessment);
        assessment_release(&assessment);
    }
    loaded_release(&loaded);
    return status;
}

static void fetch_excerpts(struct excerpts excerpts[2], const struct request *request,
                           const struct loaded *loaded, const struct assessment *assessment)
{
    const struct case_file *case_file = &loaded->case_file;
    listed_findings listed = escalation_findings(assessment, request->report.verbose);
    ARRAY_EACH (const struct listed_finding, item, listed) {
        for (unsigned i = 0; i < item->finding->evidence_count; i++) {
            struct citation cited = item->finding->evidence[i];
            excerpts_want(&excerpts[cited.side], case_capture(case_file, cited.side), cited.origin);
        }
    }
    for (unsigned side = 0; side < case_file->side_count; side++)
        excerpts_fetch(&excerpts[side], case_capture(case_file, side),
                       request->operands[side % loaded->input_count]);
    free(listed.items);
}

void write_report(FILE *out, struct request *request, const struct loaded *loaded,
                  const struct report_format *format, const struct assessment *assessment)
{
    struct excerpts excerpts[2] = {{.lines = {0}}, {.lines = {0}}};
    if (format->quotes_sources && !request->anonymize)
        fetch_excerpts(excerpts, request, loaded, assessment);
    request->report.excerpts = excerpts;
    format->write(out, assessment, &request->report);
    request->report.excerpts = NULL;
    excerpts_release(&excerpts[0]);
    excerpts_release(&excerpts[1]);
}
