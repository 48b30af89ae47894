/* ibtriage explain job:ID: takes the hosts and the time from the job list. */
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/report/job_report.h"
#include "src/wording/history.h"

/* Judges one run, or with `before` the change since that one. */
static bool judge_run(struct job_report *report, struct request *request,
                      const struct history_capture *before, const struct history_capture *run)
{
    const struct history_capture *first = before ? before : run;
    struct operand operands[] = {request->operands.items[first->operand],
                                 request->operands.items[run->operand]};
    request->runs[0] = first->run + 1;
    request->runs[1] = run->run + 1;
    if (!load_and_assess(request, operands, first->operand == run->operand ? 1 : 2, before ? 2 : 1))
        return false;
    job_report_add(report, &request->assessment);
    return true;
}

/* From the last run before the job to the first one after it. */
static bool judge_subnet(struct job_report *report, struct request *request,
                         const struct history *history, unsigned subnet)
{
    const struct history_capture *previous = NULL;
    ARRAY_EACH (const struct history_capture, run, history->captures) {
        if (run->subnet == subnet && run->time.basis &&
            (!previous || run->time.utc <= report->job->start))
            previous = run;
    }
    bool is_done = !previous || judge_run(report, request, NULL, previous);
    ARRAY_EACH (const struct history_capture, run, history->captures) {
        if (!is_done || !previous || run <= previous || run->subnet != subnet || !run->time.basis ||
            previous->time.utc >= report->job->end)
            continue;
        is_done = judge_run(report, request, previous, run);
        previous = run;
    }
    return is_done;
}

static bool explain_run_of_job(struct request *request, const struct job *job,
                               struct explanation_report *explanation)
{
    struct history history = {0};
    struct job_report report = {.explanation = explanation, .job = job};
    request->analysis.since = job->start;
    if (!request_set_hosts(request, job->nodes))
        return !complain("%s: job %s has no list of hosts", request->jobs_path, job->id);
    bool is_done = history_load(&history, request, true);
    history_order_captures(&history);
    for (unsigned subnet = 0; is_done && subnet < history.subnets_learnt; subnet++)
        is_done = judge_subnet(&report, request, &history, subnet);
    job_report_finish(&report, &history, request->jobs_path, request->report.verbose);
    ARRAY_EACH (const struct history_note, note, history.notes)
        *ARRAY_PUSH(explanation->items.items[explanation->items.count - 1].facts) =
            (struct fact){"note", arena_format(&explanation->arena, "%s",
                                               history_note_text(&history, &history.arena, note))};
    explanation->is_inconclusive |= history_unknown_hosts(&history, &history.arena) != NULL;
    explanation->found_count++;
    history_release(&history);
    return is_done;
}

bool explain_job(struct request *request, struct explanation_report *explanation)
{
    const char *id = request->arguments[0] + strlen("job:");
    if (!request->jobs_path)
        return !complain("job:%s needs --jobs FILE; make that with\n  " SACCT_COMMAND, id);
    if (!request_read_files(request))
        return false;
    /* A requeued job has a row for each time that it ran. */
    ARRAY_EACH (const struct job, job, request->workload.jobs) {
        if (strcmp(job->id, id) == 0 && !explain_run_of_job(request, job, explanation))
            return false;
    }
    return explanation->found_count ||
           !complain("%s: it has no job %s that has started; a list of earlier days "
                     "needs\n  " SACCT_COMMAND,
                     request->jobs_path, id);
}
