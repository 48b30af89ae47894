/* ibtriage pack: the reports, the model and the sources in one archive. */
#include <errno.h>
#include <unistd.h>

#include "src/analysis/assessment.h"
#include "src/cli/commands.h"
#include "src/report/bundle.h"
#include "src/store/pack_writer.h"
#include "src/wording/summary.h"

/* A tar header gives a member's size, so each member waits in a spool until it is whole. */
struct packing {
    struct request *request;
    struct spool spools[2];
    bundle_members sources;
    bool has_failed;
};

static bool spools_work(const struct packing *packing)
{
    int error = packing->spools[0].error ? packing->spools[0].error : packing->spools[1].error;
    return !error || !complain("%s: a temporary file cannot be written there: %s; TMPDIR names "
                               "another directory",
                               spool_directory(), strerror(error));
}

/* The request's case has the first capture and the last. Of those between them, one is in memory at
 * a time. All its runs are kept, so it does no harm if the choice among them is a guess. */
static void write_companions(struct pack_writer *writer, void *context)
{
    struct packing *packing = context;
    struct request *request = packing->request;
    for (unsigned i = 1; !packing->has_failed && i + 1 < request->operands.count; i++) {
        struct input input;
        input_read_path(&input, request->operands.items[i].path, &request->reading);
        if (input_is_usable(&input)) {
            struct case_file case_file;
            build_case_alone(&case_file, request, &input, 0);
            pack_write_input(writer, &input);
            bundle_list_sources(&packing->sources, &request->arena, &case_file, 0,
                                arena_format(&request->arena, "%u", i + 1));
            case_release(&case_file);
        } else {
            packing->has_failed = complain_of_lack_of_scan(&input.capture);
        }
        input_release(&input);
    }
    if (writer->capture_count >= PACK_CAPTURES_MAX)
        packing->has_failed = complain("a pack holds at most %d captures", PACK_CAPTURES_MAX);
}

/* Adds the report in `format`, or without one the model. It goes through the second spool, as the
 * companions' sources go to the first meanwhile. */
static void add_rendering(struct bundle *bundle, struct packing *packing,
                          const struct report_format *format)
{
    struct request *request = packing->request;
    FILE *out = packing->spools[1].file;
    struct bundle_member member = {
        format ? arena_format(&request->arena, "report.%s", format->ending) : "model.jsonl",
        spool_begin(&packing->spools[1]), TIME_UNKNOWN, 0};
    if (format)
        write_report(out, request, format);
    else
        pack_write_model(out, &request->case_file,
                         &(struct pack_middle){write_companions, packing});
    spool_end(&member.part);
    bundle_add(bundle, &member);
    spool_discard(&member.part);
}

static void write_pack(struct packing *packing)
{
    struct request *request = packing->request;
    const struct case_file *case_file = &request->case_file;
    struct bundle bundle;
    analyse(&request->assessment, case_file, &request->analysis);
    word_assessment(&request->assessment);
    bundle_open(&bundle, request->output.stream,
                case_main_snapshot(case_file, case_file->side_count - 1)->time.utc);
    for (unsigned side = 0; side < case_file->side_count; side++) {
        if (pack_holds_side(case_file, side))
            bundle_list_sources(&packing->sources, &request->arena, case_file, side,
                                case_side_name(case_file, side));
    }
    add_rendering(&bundle, packing, NULL);
    for (size_t i = 0; report_format_at(i); i++) {
        if (report_format_at(i)->ending)
            add_rendering(&bundle, packing, report_format_at(i));
    }
    ARRAY_EACH (const struct bundle_member, source, packing->sources)
        bundle_add(&bundle, source);
    if (request->anonymize)
        strbuf_add(&bundle.remarks,
                   "# Anonymised: it holds no raw source, and so no management key.\n");
    packing->has_failed |= !spools_work(packing);
    request->output.has_failed = !bundle_close(&bundle) || packing->has_failed;
    errno = packing->has_failed ? ECANCELED : errno;
}

int command_pack(struct request *request)
{
    if (!request->output_path && isatty(STDOUT_FILENO))
        return complain("a pack is a .tar.gz archive; name it with -o");
    struct packing packing = {.request = request};
    const operand_array *operands = &request->operands;
    struct operand ends[] = {operands->items[0], operands->items[operands->count - 1]};
    bool is_pair = operands->count > 1 || request->runs[BEFORE] || request->runs[AFTER];
    request->reading.wants_sha256 = true;
    request->reading.copies = request->anonymize ? NULL : packing.spools;
    spool_open(&packing.spools[0]);
    spool_open(&packing.spools[1]);
    bool is_done =
        spools_work(&packing) &&
        load_case(request, ends, MIN(operands->count, 2U), is_pair ? 2 : SIDES_AS_PACKED) &&
        spools_work(&packing) && output_begin(request);
    if (is_done)
        write_pack(&packing);
    request->reading.copies = NULL;
    spool_close(&packing.spools[0]);
    spool_close(&packing.spools[1]);
    free(packing.sources.items);
    return is_done ? EXIT_SUCCESS : STATUS_TROUBLE;
}
