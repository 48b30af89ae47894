/* ibtriage pack: the reports, the model and the sources in one archive. */
#include <unistd.h>

#include "src/analysis/analyse.h"
#include "src/cli/anonymizing.h"
#include "src/cli/commands.h"
#include "src/cli/output.h"
#include "src/cli/reporting.h"
#include "src/report/bundle.h"
#include "src/report/model_writer.h"

/* Adds the report in `format`, or without one the model. */
static void add_rendering(struct bundle *bundle, struct request *request,
                          const struct loaded *loaded, const struct result *result,
                          const struct report_format *format)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *memory = must_have(open_memstream(&bytes, &size));
    if (format)
        write_report(memory, request, loaded, format, result);
    else
        model_write(memory, loaded->snapshots, loaded->snapshot_count);
    must_have(fclose(memory) == 0 ? bytes : NULL);
    bundle_add(bundle,
               format ? arena_format(&request->arena, "report.%s", format->ending) : "model.jsonl",
               (struct span){bytes, bytes + size}, TIME_UNKNOWN);
    free(bytes);
}

static int write_pack(struct request *request, const struct loaded *loaded,
                      const struct result *result)
{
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
    if (request->format_name)
        return complain("a pack holds every format, so --format has no meaning here");
    if (!request->output_path && isatty(STDOUT_FILENO))
        return complain("a pack is a .tar.gz archive; name it with -o");
    request->reading.wants_sha256 = true;
    unsigned count =
        request->operand_count == 2 || request->runs[BEFORE] || request->runs[AFTER] ? 2 : 1;
    int status = STATUS_TROUBLE;
    struct loaded loaded;
    if (load_snapshots(&loaded, request, request->operands, request->operand_count, count)) {
        struct result result;
        analyse(&result, loaded.snapshots, count, &request->analysis);
        status = write_pack(request, &loaded, &result);
        result_release(&result);
    }
    loaded_release(&loaded);
    return status;
}
