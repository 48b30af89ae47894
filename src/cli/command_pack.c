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
                          const struct loaded *loaded, const struct result *result,
                          const struct report_format *format)
{
    struct memory_file file;
    memory_file_open(&file);
    if (format)
        write_report(file.stream, request, loaded, format, result);
    else
        model_write(file.stream, loaded->snapshots, loaded->snapshot_count);
    memory_file_close(&file);
    bundle_add(bundle,
               format ? arena_format(&request->arena, "report.%s", format->ending) : "model.jsonl",
               (struct span){file.bytes, file.bytes + file.size}, TIME_UNKNOWN, 0);
    free(file.bytes);
}

static int write_pack(struct request *request, const struct loaded *loaded, int format,
                      const struct result *result)
{
    (void)format;
    struct output output;
    struct bundle bundle;
    if (!output_open(&output, request->output_path))
        return STATUS_TROUBLE;
    bundle_open(&bundle, output.stream, loaded->snapshots[loaded->snapshot_count - 1].time.utc);
    add_rendering(&bundle, request, loaded, result, NULL);
    for (size_t i = 0; report_format_at(i); i++)
        add_rendering(&bundle, request, loaded, result, report_format_at(i));
    for (unsigned side = 0; side < loaded->snapshot_count && !request->anonymize; side++)
        bundle_add_sources(
            &bundle, &loaded->snapshots[side], request->operands[side % loaded->input_count],
            arena_format(&request->arena, "sources/%s", result_side_name(result, side)));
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
    unsigned count =
        request->operand_count == 2 || request->runs[BEFORE] || request->runs[AFTER] ? 2 : 1;
    return analyse_and_deliver(request, count, 0, write_pack);
}
