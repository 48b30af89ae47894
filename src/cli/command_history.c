/* ibtriage history: reads each capture twice, so that only two are ever in memory. */
#include "src/capture/walk.h"
#include "src/cli/commands.h"
#include "src/report/history/history_view.h"
#include "src/wording/history.h"
#include "src/wording/summary.h"

static void (*const writers[])(FILE *, const struct history *, const struct report_options *) = {
    history_as_text, history_as_json, history_as_html, history_as_prometheus};

static void learn_events(struct history *history, struct request *request)
{
    build_case_alone(&request->case_file, request, request->inputs, 0);
    history_add_events(history, &request->case_file.timeline);
}

/* Returns whether the capture has only events. */
static bool learn_capture(struct history *history, struct request *request, unsigned operand,
                          bool wants_events)
{
    struct input *input = request->inputs;
    load_inputs(request, input, &request->operands.items[operand], 1);
    for (uint32_t run = 0; input_has_scan(input) && run < input->runs.count; run++) {
        const struct run *own = &input->runs.items[run];
        SCOPED(snapshot) snapshot = {.input = input, .run = own, .time = own->time};
        snapshots_build_graphs(&snapshot, 1, request_naming(request));
        history_learn(history, &snapshot, operand);
    }
    history_learn_problems(history, input);
    bool has_events = input_is_usable(input) && input->observations.events.count;
    if (wants_events && has_events && input_has_scan(input))
        learn_events(history, request);
    return has_events && !input_has_scan(input);
}

bool history_load(struct history *history, struct request *request, bool wants_events)
{
    const struct operand *operands = request->operands.items;
    AUTO_FREE text_array logs = {0};
    history->hosts = request->analysis.hosts;
    history->workload = &request->workload;
    ARRAY_EACH (const struct operand, operand, request->operands) {
        if (walk_is_pipe(operand->path))
            return !complain("%s: %s reads each capture twice, so save this one to a file",
                             operand->path, request->command->name);
    }
    for (unsigned operand = 0; operand < request->operands.count; operand++) {
        if (learn_capture(history, request, operand, wants_events))
            *ARRAY_PUSH(logs) = operands[operand].path;
    }
    POINTER_EACH (const char, log, logs)
        *ARRAY_PUSH(request->event_files) = log;
    if (wants_events && logs.count && history->captures.count) {
        unsigned last = history->captures.items[history->captures.count - 1].operand;
        load_inputs(request, request->inputs, &operands[last], 1);
        learn_events(history, request);
    }
    return true;
}

static bool learn_history(struct history *history, struct request *request)
{
    split_series_of_captures(request);
    if (!history_load(history, request, false))
        return false;
    if (history_order_captures(history))
        return true;
    ARRAY_EACH (const struct history_note, note, history->notes)
        complain("%s", history_note_text(history, &history->arena, note));
    return !complain("a history needs two captures of one subnet, or more");
}

/* A step's AFTER is as a rule the next one's BEFORE. `held` has the operand of each of the
 * request's inputs, or NONE. */
static struct input *load_side(struct request *request, uint32_t held[2], uint32_t wanted,
                               uint32_t other)
{
    unsigned slot = held[1] == wanted || (held[0] != wanted && held[0] == other);
    if (held[slot] != wanted)
        load_inputs(request, &request->inputs[slot], &request->operands.items[wanted], 1);
    held[slot] = wanted;
    return &request->inputs[slot];
}

static bool take_steps(struct history *history, struct request *request)
{
    uint32_t held[] = {NONE, NONE};
    for (; history->step < history->steps.count; history->step++) {
        const uint32_t *sides = history->steps.items[history->step].captures;
        const struct history_capture *before = &history->captures.items[sides[BEFORE]];
        const struct history_capture *after = &history->captures.items[sides[AFTER]];
        struct input *inputs[2];
        request_release_case(request);
        inputs[BEFORE] = load_side(request, held, before->operand, after->operand);
        inputs[AFTER] = load_side(request, held, after->operand, before->operand);
        if (!history_build_case(history, &request->case_file, inputs, request_naming(request)))
            return !complain("%s: it changed while it was being read", after->name);
        if (!fit_plan(request))
            return false;
        history_judge(history, &request->assessment, &request->case_file, &request->analysis);
        word_assessment(&request->assessment);
        history_add_events(history, &request->case_file.timeline);
        if (history->step + 1 < history->steps.count)
            history_keep_faults(history, &request->assessment);
    }
    history_finish(history, &request->assessment);
    return true;
}

int command_history(struct request *request)
{
    SCOPED(history) history = {0};
    int status = STATUS_TROUBLE;
    if (request_read_files(request) && learn_history(&history, request) &&
        take_steps(&history, request) && output_begin(request)) {
        writers[request->format](request->output.stream, &history, &request->report);
        status = (int)history.verdict;
    }
    request_release_case(request);
    return status;
}
