#include "src/cli/loading.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

#include "src/analysis/assessment.h"
#include "src/analysis/plan/plan_check.h"
#include "src/base/parallel.h"
#include "src/wording/summary.h"

enum { FIRST_DELAY_MS = 700, INTERVAL_MS = 200, LINE_WIDTH = 40 };

/* A line on a terminal's standard error that shows a long read advancing. */
struct progress {
    pthread_mutex_t lock;
    uint64_t bytes;
    int64_t next_due;
    bool is_shown;
};

struct read_job {
    struct input *input;
    const char *path;
    struct read_options options;
    struct progress *progress;
    uint64_t bytes;
};

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void show_progress(void *context, uint64_t bytes)
{
    struct read_job *job = context;
    struct progress *progress = job->progress;
    pthread_mutex_lock(&progress->lock);
    progress->bytes += bytes - job->bytes;
    job->bytes = bytes;
    if (now_ms() >= progress->next_due) {
        fprintf(stderr, "\ribtriage: reading, %" PRIu64 " MB so far", progress->bytes / 1000000);
        progress->next_due = now_ms() + INTERVAL_MS;
        progress->is_shown = true;
    }
    pthread_mutex_unlock(&progress->lock);
}

static void read_input(void *argument)
{
    struct read_job *job = argument;
    job->options.on_progress = isatty(STDERR_FILENO) ? show_progress : NULL;
    job->options.progress_context = job;
    input_read_path(job->input, job->path, &job->options);
}

void load_inputs(struct request *request, struct input *inputs, const struct operand *operands,
                 unsigned count)
{
    struct progress progress = {PTHREAD_MUTEX_INITIALIZER, .next_due = now_ms() + FIRST_DELAY_MS};
    struct read_job jobs[2];
    request_release_case(request);
    for (unsigned i = 0; i < count; i++) {
        struct read_job *job = &jobs[i % 2];
        input_release(&inputs[i]);
        *job = (struct read_job){&inputs[i], operands[i].path, request->reading, &progress, 0};
        job->options.more_paths = operands[i].more_paths;
        job->options.event_files = i + 1 == count ? &request->event_files : NULL;
        job->options.copies = request->reading.copies ? &request->reading.copies[i % 2] : NULL;
        if (i % 2)
            run_both(read_input, &jobs[0], &jobs[1]);
        else if (i + 1 == count)
            read_input(job);
    }
    if (progress.is_shown)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}

static void anonymize(struct request *request, unsigned input_count)
{
    struct policy *policy = &request->files.policy;
    const struct real_names *real =
        policy->path ? pseudonyms_keep_real_names(&request->pseudonyms) : NULL;
    for (unsigned i = 0; i < input_count; i++) {
        input_anonymize(&request->inputs[i], &request->pseudonyms);
        request->inputs[i].observations.real_names = real;
    }
    request->report.command_line = "the command line is withheld, as the report is anonymised";
    ARRAY_EACH (struct mark, mark, request->workload.marks)
        mark->text = pseudonym_of_text(&request->pseudonyms, mark->text);
    policy->path = policy->path ? "policy" : NULL;
    ARRAY_EACH (struct waiver, waiver, policy->waivers)
        waiver->reason = "(withheld)";
}

bool load_case(struct request *request, const struct operand *operands, unsigned count,
               unsigned side_count)
{
    struct input *inputs = request->inputs;
    struct case_file *case_file = &request->case_file;
    if (!request_read_files(request))
        return false;
    load_inputs(request, inputs, operands, count);
    bool are_usable = true;
    for (unsigned i = 0; i < count; i++)
        are_usable &= input_is_usable(&inputs[i]) || !complain_of_lack_of_scan(&inputs[i].capture);
    if (!are_usable)
        return false;
    const struct pack_contents *pack = &inputs->observations.pack;
    /* Version 1 has no choices to store, and a capture for each side. */
    if (side_count == SIDES_AS_PACKED)
        side_count = pack->side_count ? pack->side_count : 1 + (pack->captures > 1);
    case_file->side_count = side_count;
    for (unsigned side = 0; side < side_count; side++)
        case_file->sides[side] = (struct case_side){.input = &inputs[count > 1 ? side : 0],
                                                    .run = request->runs[side],
                                                    .time = request->times[side]};
    const char *error = case_choose_runs(case_file, &request->arena);
    if (error)
        return !complain("%s", error);
    if (request->anonymize)
        anonymize(request, count);
    case_build_graphs(case_file, request_naming(request));
    case_build_timeline(case_file, &request->workload);
    return fit_plan(request);
}

bool load_and_assess(struct request *request, const struct operand *operands, unsigned count,
                     unsigned side_count)
{
    if (!load_case(request, operands, count, side_count))
        return false;
    for (unsigned i = 0; i < count; i++)
        observations_release_rows(&request->inputs[i].observations);
    analyse(&request->assessment, &request->case_file, &request->analysis);
    word_assessment(&request->assessment);
    return true;
}

void build_case_alone(struct case_file *case_file, struct request *request, struct input *input,
                      unsigned run)
{
    *case_file = (struct case_file){.sides = {{.input = input, .run = run}}, .side_count = 1};
    case_choose_runs(case_file, &request->arena);
    if (request->anonymize)
        input_anonymize(input, &request->pseudonyms);
    case_build_graphs(case_file, request_naming(request));
    case_build_timeline(case_file, &request->workload);
}

bool fit_plan(struct request *request)
{
    struct cabling_plan *plan = &request->files.plan;
    if (!plan->links.count || plan_fit(plan, &request->case_file))
        return true;
    return !complain("%s: its Port column fits either end equally well; call it Switch Port or "
                     "Host Port",
                     plan->path);
}
