#include "src/cli/loading.h"

#include "src/base/parallel.h"
#include "src/cli/anonymizing.h"
#include "src/cli/progress.h"
#include "src/store/anonymize.h"

enum { MEMBERS_LISTED = 12 };

struct read_job {
    struct input *input;
    const char *path;
    struct read_options options;
};

static void read_input(void *argument)
{
    const struct read_job *job = argument;
    input_read_path(job->input, job->path, &job->options);
}

void load_inputs(struct input *inputs, const struct request *request, char *const *paths,
                 unsigned count)
{
    for (unsigned first = 0; first < count; first += 2) {
        struct progress progress;
        struct read_job jobs[2];
        progress_begin(&progress);
        for (unsigned i = 0; i < 2 && first + i < count; i++) {
            jobs[i] = (struct read_job){&inputs[first + i], paths[first + i], request->reading};
            jobs[i].options.zones = &request->zones;
            jobs[i].options.event_files = first + i + 1 == count ? &request->event_files : NULL;
            jobs[i].options.more_paths =
                first + i + 1 == count ? request->reading.more_paths : NULL;
            jobs[i].options.copies = request->copies ? &request->copies[i] : NULL;
            progress_attach(&progress, i, &jobs[i].options);
        }
        if (first + 1 < count)
            run_both(read_input, &jobs[0], &jobs[1]);
        else
            read_input(&jobs[0]);
        progress_end(&progress);
    }
}

void load_operand(struct input *input, const struct request *request, unsigned operand)
{
    struct request own = *request;
    own.reading.more_paths = request->parts ? request->parts[operand] : NULL;
    load_inputs(input, &own, &request->operands[operand], 1);
}

static void list_members(struct strbuf *text, const struct capture *capture)
{
    uint64_t total = capture->sources.count + capture->skipped_count;
    uint64_t listed = 0;
    strbuf_add(text, total ? "\n  Found:" : "\n  It holds no file that could be read.");
    for (uint32_t i = 0; i < capture->sources.count && listed < MEMBERS_LISTED; i++, listed++)
        strbuf_format(text, "\n    %s: %s", capture->sources.items[i].path,
                      capture->sources.items[i].formats.items[0]);
    for (uint32_t i = 0; i < capture->skipped.count && listed < MEMBERS_LISTED; i++, listed++)
        strbuf_format(text, "\n    %s: %s", capture->skipped.items[i].path,
                      capture->skipped.items[i].reason);
    if (total > listed)
        strbuf_format(text, "\n    and %" PRIu64 " more", total - listed);
}

/* Without the file's name where that is the capture's own. */
static const char *refusal_of(const struct capture *capture)
{
    struct span rest = span_of(capture->refusal);
    return span_take(&rest, basename(capture->name)) && span_take(&rest, ": ") ? rest.start
                                                                               : capture->refusal;
}

int complain_of_lack(const struct capture *capture, const char *lack, const char *remedy)
{
    if (capture->refusal)
        return complain("%s: %s", capture->name, refusal_of(capture));
    struct strbuf text = {0};
    text_array messages = capture_messages(capture);
    ARRAY_EACH (const char *const, message, messages)
        strbuf_format(&text, "\n  %s", *message);
    free(messages.items);
    list_members(&text, capture);
    complain("%s: %s found%s\n  %s", capture->name, lack, strbuf_text(&text), remedy);
    strbuf_release(&text);
    return STATUS_TROUBLE;
}

int complain_of_lack_of_scan(const struct capture *capture)
{
    return complain_of_lack(
        capture, "no topology was",
        "Ask for the output of any of these, run as root on a host in the fabric:\n"
        "    ibnetdiscover > ibnetdiscover.txt 2>&1\n"
        "    iblinkinfo > iblinkinfo.txt 2>&1\n"
        "    ibdiagnet && tar czf ibdiagnet2.tgz /var/tmp/ibdiagnet2\n"
        "  For show and diff, the output of ibstat on one host is a start.");
}

static void anonymize(struct loaded *loaded, struct request *request)
{
    struct policy *policy = &loaded->files.policy;
    const struct real_names *real =
        policy->path ? pseudonyms_keep_real_names(&request->pseudonyms) : NULL;
    for (unsigned i = 0; i < loaded->input_count; i++) {
        input_anonymize(&loaded->inputs[i], &request->pseudonyms);
        loaded->inputs[i].observations.real_names = real;
    }
    request->report.command_line = "the command line is withheld, as the report is anonymised";
    ARRAY_EACH (struct mark, mark, request->workload.marks)
        mark->text = pseudonym_of_text(&request->pseudonyms, mark->text);
    policy->path = policy->path ? "policy" : NULL;
    ARRAY_EACH (struct waiver, waiver, policy->waivers)
        waiver->reason = "(withheld)";
}

bool load_case(struct loaded *loaded, struct request *request, char *const *paths,
               unsigned path_count, unsigned side_count)
{
    *loaded = (struct loaded){0};
    if (request->key_path && !request->anonymize)
        return !complain("--key-file needs --anonymize");
    if ((request->anonymize && !anonymizing_load_key(request)) ||
        !user_files_read(request, &loaded->files))
        return false;

    load_inputs(loaded->inputs, request, paths, path_count);
    loaded->input_count = path_count;
    bool are_usable = path_count > 0;
    for (unsigned i = 0; i < path_count; i++) {
        if (!input_is_usable(&loaded->inputs[i])) {
            complain_of_lack_of_scan(&loaded->inputs[i].capture);
            are_usable = false;
        }
    }
    if (!are_usable)
        return false;
    struct case_file *case_file = &loaded->case_file;
    const struct pack_contents *pack = &loaded->inputs[0].observations.pack;
    /* Version 1 has no choices to store, and a capture for each side. */
    if (side_count == SIDES_AS_PACKED)
        side_count = pack->side_count ? pack->side_count : pack->captures > 1 ? 2 : 1;
    case_file->side_count = side_count;
    for (unsigned side = 0; side < side_count; side++)
        case_file->sides[side] = (struct case_side){.input = &loaded->inputs[side % path_count],
                                                    .run = request->runs[side],
                                                    .time = request->times[side]};
    const char *error = case_choose_runs(case_file, &request->arena);
    if (error)
        return !complain("%s", error);
    if (request->anonymize)
        anonymize(loaded, request);
    case_build_graphs(case_file, user_files_naming(&loaded->files));
    case_build_timeline(case_file, &request->workload);
    return user_files_fit_plan(&loaded->files, case_file);
}

bool load_companion(struct loaded *companion, const struct loaded *first, struct request *request,
                    char *path)
{
    struct input *input = companion->inputs;
    struct read_options options = request->reading;
    struct arena arena = {0};
    options.zones = &request->zones;
    options.copies = request->copies;
    *companion = (struct loaded){.input_count = 1,
                                 .case_file = {.sides = {{.input = input}}, .side_count = 1}};
    input_read_path(input, path, &options);
    if (!input_is_usable(input))
        return !complain_of_lack_of_scan(&input->capture);
    /* All its runs are kept, so it does no harm if the choice is a guess. */
    case_choose_runs(&companion->case_file, &arena);
    arena_release(&arena);
    if (request->anonymize)
        input_anonymize(input, &request->pseudonyms);
    case_build_graphs(&companion->case_file, user_files_naming(&first->files));
    case_build_timeline(&companion->case_file, NULL);
    return true;
}

void loaded_release(struct loaded *loaded)
{
    case_release(&loaded->case_file);
    for (unsigned i = 0; i < loaded->input_count; i++)
        input_release(&loaded->inputs[i]);
    user_files_release(&loaded->files);
}
