/* ibtriage explain: what several captures know of one thing, or of one job. */
#include "src/analysis/assessment.h"
#include "src/analysis/explain_find.h"
#include "src/base/printable.h"
#include "src/cli/commands.h"
#include "src/report/job_report.h"
#include "src/report/return_sheet.h"
#include "src/wording/history.h"
#include "src/wording/phrases.h"

enum { CANDIDATES_LISTED = 20 };

/* Fails, having complained, unless `what` is one port or none. */
static bool add_run(struct return_sheet *sheet, struct request *request, unsigned run,
                    const char *what)
{
    request_release_case(request);
    build_case_alone(&request->case_file, request, request->inputs, run);
    analyse(&request->assessment, &request->case_file, &request->analysis);
    ARRAY_EACH (struct result, result, request->assessment.results) {
        const struct fabric *fabric = result_fabric(result, AFTER);
        AUTO_FREE index_array ports = explain_find(fabric, what);
        if (ports.count > 1 || (ports.count && fabric_is_switch_itself(fabric, ports.items[0])))
            return !complain("a return sheet is of one cable; give a serial number or name:port");
        if (ports.count)
            return_sheet_add(sheet, result, ports.items[0]);
    }
    return true;
}

static bool fill_sheet(struct return_sheet *sheet, struct request *request, const char *what)
{
    split_series_of_captures(request);
    ARRAY_EACH (const struct operand, operand, request->operands) {
        load_inputs(request, request->inputs, operand, 1);
        if (!input_is_usable(request->inputs))
            return !complain_of_lack_of_scan(&request->inputs->capture);
        for (unsigned run = 1; run <= request->inputs->runs.count; run++) {
            if (!add_run(sheet, request, run, what))
                return false;
        }
    }
    return sheet->days.count || !complain("'%s' is in none of the captures", what);
}

/* One cable through every run of the captures. */
static int write_return_sheet(struct request *request)
{
    const char *what = request->arguments[0];
    SCOPED(return_sheet) sheet = {0};
    bool is_done =
        request_read_files(request) && fill_sheet(&sheet, request, what) && output_begin(request);
    if (is_done)
        return_sheet_write(request->output.stream, &sheet,
                           printable_copy(&request->arena, span_of(what)));
    return is_done ? EXIT_SUCCESS : STATUS_TROUBLE;
}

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
    SCOPED(history) history = {0};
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
    return is_done;
}

/* job:ID takes the hosts and the time from the job list. */
static bool explain_job(struct request *request, struct explanation_report *explanation)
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

/* A host's name means all its adapters, and an XDR switch's all its chips. Other nodes that share
 * a name are an ambiguity. */
static bool is_ambiguous(const struct site *site, const index_array *ports)
{
    uint32_t first = fabric_port(site->fabric, ports->items[0])->node;
    uint32_t host = site_thing(site, THING_HOST, first);
    ARRAY_EACH (const uint32_t, port, *ports) {
        uint32_t node = fabric_port(site->fabric, *port)->node;
        bool is_of_host = host != NONE && site_thing(site, THING_HOST, node) == host &&
                          strcmp(fabric_node(site->fabric, node)->name,
                                 fabric_node(site->fabric, first)->name) != 0;
        if (site_box(site, node) != site_box(site, first) && !is_of_host)
            return true;
    }
    return false;
}

static int list_candidates(struct result *result, const char *what, const index_array *ports)
{
    struct strbuf text = {0};
    for (uint32_t i = 0; i < MIN(ports->count, (uint32_t)CANDIDATES_LISTED); i++) {
        struct port_ref ref = {AFTER, ports->items[i]};
        strbuf_format(&text, "\n  " GUID_FORMAT ":%u  %s", result_port(result, ref)->guid,
                      result_port(result, ref)->number, phrase_port(result, &result->arena, ref));
    }
    if (ports->count > CANDIDATES_LISTED)
        strbuf_format(&text, "\n  and %u more", ports->count - CANDIDATES_LISTED);
    return complain("%s: '%s' is ambiguous; name one of these by its GUID:%s",
                    result_capture(result, AFTER)->name, what,
                    strbuf_finish(&text, &result->arena));
}

/* Fails, having complained, if the name is unknown or ambiguous, or a capture is unusable. */
static bool explain_thing(struct request *request, struct explanation_report *report)
{
    const char *what = request->arguments[0];
    ARRAY_EACH (const struct operand, operand, request->operands) {
        uint32_t found_before = report->found_count;
        if (!load_case(request, operand, 1, 1))
            return false;
        analyse(&request->assessment, &request->case_file, &request->analysis);
        ARRAY_EACH (struct result, result, request->assessment.results) {
            AUTO_FREE index_array ports = explain_find(result_fabric(result, AFTER), what);
            if (ports.count && is_ambiguous(result_site(result, AFTER), &ports))
                return !list_candidates(result, what, &ports);
            if (ports.count)
                explanation_add(report, &request->assessment, result, &ports, operand->path);
        }
        if (report->found_count == found_before)
            explanation_add_portless(report, &request->assessment, what, operand->path);
    }
    return report->found_count ||
           !complain("'%s' is in none of the captures; give a GUID, a name, name:port, a panel "
                     "label, a serial number or lid:N",
                     what);
}

int command_explain(struct request *request)
{
    enum { TEXT, JSON, MARKDOWN };
    if (request->format == MARKDOWN)
        return write_return_sheet(request);
    struct explanation_report report = {0};
    bool is_job = span_starts_with(span_of(request->arguments[0]), "job:");
    bool is_done =
        (is_job ? explain_job : explain_thing)(request, &report) && output_begin(request);
    if (is_done && request->format == TEXT)
        explanation_text(&(struct page){request->output.stream, request->report.color}, &report);
    else if (is_done)
        explanation_json(request->output.stream, &report);
    is_done &= !report.is_inconclusive;
    explanation_release(&report);
    return is_done ? EXIT_SUCCESS : STATUS_TROUBLE;
}
