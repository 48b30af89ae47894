/* ibtriage pack: the reports, the model and the sources in one archive. */
#include <unistd.h>

#include "src/cli/anonymizing.h"
#include "src/cli/commands.h"
#include "src/cli/output.h"
#include "src/cli/reporting.h"
#include "src/report/bundle.h"
#include "src/report/writers/memory_file.h"
#include "src/store/pack_writer.h"

/* Adds the report in `format`, or without one the model. */
static void add_rendering(struct bundle *bundle, struct request *request,
                          const struct loaded *loaded, const struct assessment *assessment,
                          const struct report_format *format)
{
    struct memory_file file;
    memory_file_open(&file);
    if (format)
        write_report(file.stream, request, loaded, format, assessment);
    else
        pack_write_model(file.stream, &loaded->case_file);
    memory_file_close(&file);
    bundle_add(bundle,
               format ? arena_format(&request->arena, "report.%s", format->ending) : "model.jsonl",
               (struct span){file.bytes, file.bytes + file.size}, TIME_UNKNOWN, 0);
    free(file.bytes);
}

static int write_pack(struct request *request, const struct loaded *loaded, int format,
                      const struct assessment *assessment)
{
    (void)format;
    struct output output;
    struct bundle bundle;
    if (!output_open(&output, request->output_path))
        return STATUS_TROUBLE;
    const struct case_file *case_file = &loaded->case_file;
    bundle_open(&bundle, output.stream,
                case_main_snapshot(case_file, case_file->side_count - 1)->time.utc);
    add_rendering(&bundle, request, loaded, assessment, NULL);
    for (size_t i = 0; report_format_at(i); i++)
        add_rendering(&bundle, request, loaded, assessment, report_format_at(i));
    for (unsigned side = 0; side < case_file->side_count && !request->anonymize; side++) {
        if (pack_holds_side(case_file, side))
            bundle_add_sources(
                &bundle, case_file, side, request->operands[side % loaded->input_count],
                arena_format(&request->arena, "sources/%s", case_side_name(case_file, side)));
    }
    if (request->anonymize)
        strbuf_add(&bundle.remarks,
                   "# Anonymised: it holds no raw source, and so no management key.\n");
    output.has_failed = !bundle_close(&bundle);
    return output_close(&output) && anonymizing_write_table(request, &loaded->pseudonyms)
               ? EXIT_SUCCESS
               : STATUS_TROUBLE;
}

int command_pack(struct request *request)
{
    if (!request->output_path && isatty(STDOUT_FILENO))
        return complain("a pack is a .tar.gz archive; name it with -o");
    request->reading.wants_sha256 = true;
    unsigned count = request->operand_count == 2 || request->runs[BEFORE] || request->runs[AFTER]
                         ? 2
                         : SIDES_AS_PACKED;
    return analyse_and_deliver(request, count, 0, write_pack);
}
