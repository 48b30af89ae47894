/* ibtriage pack: the reports, the model and the sources in one archive. */
#include <errno.h>
#include <unistd.h>

#include "src/cli/commands.h"
#include "src/cli/output.h"
#include "src/cli/reporting.h"
#include "src/report/bundle.h"
#include "src/store/pack_writer.h"

/* A tar header gives a member's size, so each member waits in a spool until it is whole. */
struct packing {
    struct request *request;
    struct loaded loaded; /* the first capture and the last */
    char **companions;    /* those between them, of which one is in memory at a time */
    unsigned companion_count;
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

static void write_companions(struct pack_writer *writer, void *context)
{
    struct packing *packing = context;
    struct arena *arena = &packing->request->arena;
    for (unsigned i = 0; !packing->has_failed && i < packing->companion_count; i++) {
        struct loaded companion;
        packing->has_failed =
            !load_companion(&companion, &packing->loaded, packing->request, packing->companions[i]);
        if (!packing->has_failed) {
            pack_write_input(writer, companion.inputs);
            bundle_list_sources(&packing->sources, arena, &companion.case_file, 0,
                                arena_format(arena, "%u", i + 2));
        }
        loaded_release(&companion);
    }
    if (writer->capture_count >= PACK_CAPTURES_MAX)
        packing->has_failed = complain("a pack holds at most %d captures", PACK_CAPTURES_MAX);
}

/* Adds the report in `format`, or without one the model. It goes through the second spool, as the
 * companions' sources go to the first meanwhile. */
static void add_rendering(struct bundle *bundle, struct packing *packing,
                          const struct assessment *assessment, const struct report_format *format)
{
    struct request *request = packing->request;
    FILE *out = packing->spools[1].file;
    struct bundle_member member = {
        format ? arena_format(&request->arena, "report.%s", format->ending) : "model.jsonl",
        spool_begin(&packing->spools[1]), TIME_UNKNOWN, 0};
    if (format)
        write_report(out, request, &packing->loaded, format, assessment);
    else
        pack_write_model(out, assessment->case_file,
                         &(struct pack_middle){write_companions, packing});
    spool_end(&member.part);
    bundle_add(bundle, &member);
    spool_discard(&member.part);
}

static bool write_pack(struct packing *packing, const struct assessment *assessment)
{
    struct request *request = packing->request;
    const struct case_file *case_file = assessment->case_file;
    struct bundle bundle;
    if (!output_begin(request))
        return false;
    bundle_open(&bundle, request->output.stream,
                case_main_snapshot(case_file, case_file->side_count - 1)->time.utc);
    for (unsigned side = 0; side < case_file->side_count; side++) {
        if (pack_holds_side(case_file, side))
            bundle_list_sources(&packing->sources, &request->arena, case_file, side,
                                case_side_name(case_file, side));
    }
    add_rendering(&bundle, packing, assessment, NULL);
    for (size_t i = 0; report_format_at(i); i++) {
        if (report_format_at(i)->ending)
            add_rendering(&bundle, packing, assessment, report_format_at(i));
    }
    ARRAY_EACH (const struct bundle_member, source, packing->sources)
        bundle_add(&bundle, source);
    if (request->anonymize)
        strbuf_add(&bundle.remarks,
                   "# Anonymised: it holds no raw source, and so no management key.\n");
    packing->has_failed |= !spools_work(packing);
    request->output.has_failed = !bundle_close(&bundle) || packing->has_failed;
    errno = packing->has_failed ? ECANCELED : errno;
    return true;
}

static bool load_and_write(struct packing *packing, unsigned ends)
{
    struct request *request = packing->request;
    unsigned sides =
        ends == 2 || request->runs[BEFORE] || request->runs[AFTER] ? 2 : SIDES_AS_PACKED;
    bool is_done = load_case(&packing->loaded, request, request->operands, ends, sides) &&
                   spools_work(packing);
    if (is_done) {
        struct assessment assessment;
        assess(&assessment, &packing->loaded, request);
        is_done = write_pack(packing, &assessment);
        assessment_release(&assessment);
    }
    loaded_release(&packing->loaded);
    return is_done;
}

int command_pack(struct request *request)
{
    if (!request->output_path && isatty(STDOUT_FILENO))
        return complain("a pack is a .tar.gz archive; name it with -o");
    unsigned ends = MIN(request->operand_count, 2U);
    struct packing packing = {.request = request,
                              .companions = request->operands + ends,
                              .companion_count = request->operand_count - ends};
    /* The last goes second, where the reports look for AFTER. */
    char *last = request->operands[request->operand_count - 1];
    memmove((void *)packing.companions, (void *)(packing.companions - 1),
            packing.companion_count * sizeof(char *));
    request->operands[ends - 1] = last;

    request->reading.wants_sha256 = true;
    request->copies = request->anonymize ? NULL : packing.spools;
    spool_open(&packing.spools[0]);
    spool_open(&packing.spools[1]);
    bool is_done = spools_work(&packing) && load_and_write(&packing, ends);
    request->copies = NULL;
    spool_close(&packing.spools[0]);
    spool_close(&packing.spools[1]);
    free(packing.sources.items);
    return is_done ? EXIT_SUCCESS : STATUS_TROUBLE;
}
