/* ibtriage pack: the reports, the model and the sources in one archive. */
#include <errno.h>
#include <unistd.h>

#include "src/capture/walk.h"
#include "src/cli/anonymizing.h"
#include "src/cli/commands.h"
#include "src/cli/output.h"
#include "src/cli/reporting.h"
#include "src/report/bundle.h"
#include "src/report/writers/memory_file.h"
#include "src/store/pack_writer.h"

/* The captures between the first and the last. One is in memory at a time. */
struct companions {
    struct request *request;
    struct loaded *loaded;
    char **paths;
    unsigned count;
    bool has_failed;
};

static void write_companions(struct pack_writer *writer, void *context)
{
    struct companions *companions = context;
    for (unsigned i = 0; !companions->has_failed && i < companions->count; i++) {
        struct loaded companion;
        companions->has_failed = !load_companion(&companion, companions->loaded,
                                                 companions->request, companions->paths[i]);
        if (!companions->has_failed)
            pack_write_input(writer, companion.inputs);
        loaded_release(&companion);
    }
    if (writer->capture_count >= PACK_CAPTURES_MAX)
        companions->has_failed = complain("a pack holds at most %d captures", PACK_CAPTURES_MAX);
}

/* Adds the report in `format`, or without one the model. */
static void add_rendering(struct bundle *bundle, struct companions *companions,
                          const struct assessment *assessment, const struct report_format *format)
{
    struct request *request = companions->request;
    struct memory_file file;
    memory_file_open(&file);
    if (format)
        write_report(file.stream, request, companions->loaded, format, assessment);
    else
        pack_write_model(file.stream, assessment->case_file,
                         &(struct pack_middle){write_companions, companions});
    memory_file_close(&file);
    bundle_add(bundle,
               format ? arena_format(&request->arena, "report.%s", format->ending) : "model.jsonl",
               (struct span){file.bytes, file.bytes + file.size}, TIME_UNKNOWN, 0);
    free(file.bytes);
}

static void add_sources(struct bundle *bundle, const struct companions *companions)
{
    struct request *request = companions->request;
    const struct case_file *case_file = &companions->loaded->case_file;
    for (unsigned side = 0; side < case_file->side_count; side++) {
        if (pack_holds_side(case_file, side))
            bundle_add_sources(
                bundle, case_file, side, request->operands[side % companions->loaded->input_count],
                arena_format(&request->arena, "sources/%s", case_side_name(case_file, side)));
    }
    for (unsigned i = 0; i < companions->count; i++) {
        struct loaded companion = {0};
        if (!walk_is_pipe(companions->paths[i]) &&
            load_companion(&companion, companions->loaded, request, companions->paths[i]))
            bundle_add_sources(bundle, &companion.case_file, 0, companions->paths[i],
                               arena_format(&request->arena, "sources/%u", i + 2));
        loaded_release(&companion);
    }
}

static bool write_pack(struct companions *companions, const struct assessment *assessment)
{
    struct request *request = companions->request;
    const struct case_file *case_file = assessment->case_file;
    struct output output;
    struct bundle bundle;
    if (!output_open(&output, request->output_path))
        return false;
    bundle_open(&bundle, output.stream,
                case_main_snapshot(case_file, case_file->side_count - 1)->time.utc);
    add_rendering(&bundle, companions, assessment, NULL);
    for (size_t i = 0; report_format_at(i); i++)
        add_rendering(&bundle, companions, assessment, report_format_at(i));
    if (request->anonymize)
        strbuf_add(&bundle.remarks,
                   "# Anonymised: it holds no raw source, and so no management key.\n");
    else if (!companions->has_failed)
        add_sources(&bundle, companions);
    output.has_failed = !bundle_close(&bundle) || companions->has_failed;
    errno = companions->has_failed ? ECANCELED : errno;
    return output_close(&output) &&
           anonymizing_write_table(request, &companions->loaded->pseudonyms);
}

int command_pack(struct request *request)
{
    if (!request->output_path && isatty(STDOUT_FILENO))
        return complain("a pack is a .tar.gz archive; name it with -o");
    struct loaded loaded;
    unsigned ends = MIN(request->operand_count, 2U);
    struct companions companions = {request, &loaded, request->operands + ends,
                                    request->operand_count - ends, false};
    /* The last goes second, where the reports look for AFTER. */
    char *last = request->operands[request->operand_count - 1];
    memmove((void *)companions.paths, (void *)(companions.paths - 1),
            companions.count * sizeof(char *));
    request->operands[ends - 1] = last;
    request->reading.wants_sha256 = true;
    unsigned sides =
        ends == 2 || request->runs[BEFORE] || request->runs[AFTER] ? 2 : SIDES_AS_PACKED;
    bool is_done = load_case(&loaded, request, request->operands, ends, sides);
    if (is_done) {
        struct assessment assessment;
        assess(&assessment, &loaded, request);
        is_done = write_pack(&companions, &assessment);
        assessment_release(&assessment);
    }
    loaded_release(&loaded);
    return is_done ? EXIT_SUCCESS : STATUS_TROUBLE;
}
