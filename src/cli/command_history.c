/* ibtriage history: reads each capture twice, so that only two are ever in memory. */
#include "src/cli/commands.h"
#include "src/cli/history_loading.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/cli/series.h"
#include "src/report/history/history_view.h"
#include "src/wording/history_events.h"
#include "src/wording/summary.h"

static void (*const writers[])(FILE *, const struct history *, const struct report_options *) = {
    history_as_text, history_as_json, history_as_html, history_as_prometheus};

/* The present step. Its AFTER is as a rule the next one's BEFORE. */
struct step {
    struct input inputs[2];
    uint32_t operands[2]; /* that these hold; or NONE */
    struct case_file case_file;
    struct assessment assessment;
};

static void load_step(struct step *step, const struct request *request, const uint32_t wanted[2],
                      struct input *sides[2])
{
    for (unsigned side = BEFORE; side <= AFTER; side++) {
        unsigned slot = step->operands[1] == wanted[side] ||
                        (step->operands[0] != wanted[side] && step->operands[0] == wanted[!side]);
        sides[side] = &step->inputs[slot];
        if (step->operands[slot] == wanted[side])
            continue;
        if (step->operands[slot] != NONE)
            input_release(sides[side]);
        step->operands[slot] = wanted[side];
        load_operand(sides[side], request, wanted[side]);
    }
}

static void close_step(struct step *step)
{
    assessment_release(&step->assessment);
    case_release(&step->case_file);
    step->assessment = (struct assessment){0};
}

static bool take_steps(struct history *history, struct step *step, const struct request *request,
                       struct user_files *files)
{
    for (; history->step < history->steps.count; history->step++) {
        const struct history_capture *captures = history->captures.items;
        const uint32_t *sides = history->steps.items[history->step].captures;
        struct input *inputs[2];
        close_step(step);
        load_step(step, request,
                  (uint32_t[]){captures[sides[BEFORE]].operand, captures[sides[AFTER]].operand},
                  inputs);
        if (!history_build_case(history, &step->case_file, inputs, user_files_naming(files)))
            return !complain("%s: it changed while it was being read", captures[sides[AFTER]].name);
        if (!user_files_fit_plan(files, &step->case_file))
            return false;
        history_judge(history, &step->assessment, &step->case_file, &request->analysis);
        word_assessment(&step->assessment);
        history_add_events(history, &step->case_file.timeline);
        if (history->step + 1 < history->steps.count)
            history_keep_faults(history, &step->assessment);
    }
    history_finish(history, &step->assessment);
    return true;
}

static bool learn_history(struct history *history, struct request *request,
                          const struct user_files *files)
{
    split_series_of_captures(request);
    if (!history_load(history, request, files, false))
        return false;
    if (history_order_captures(history))
        return true;
    ARRAY_EACH (const struct history_note, note, history->notes)
        complain("%s", history_note_text(history, &history->arena, note));
    return !complain("a history needs two captures of one subnet, or more");
}

int command_history(struct request *request)
{
    struct user_files files = {0};
    struct history history = {0};
    struct step step = {.operands = {NONE, NONE}};
    int status = STATUS_TROUBLE;
    if (user_files_read(request, &files) && learn_history(&history, request, &files) &&
        take_steps(&history, &step, request, &files) && output_begin(request)) {
        writers[request->format](request->output.stream, &history, &request->report);
        status = (int)history.verdict;
    }
    close_step(&step);
    for (unsigned slot = 0; slot < 2; slot++) {
        if (step.operands[slot] != NONE)
            input_release(&step.inputs[slot]);
    }
    history_release(&history);
    user_files_release(&files);
    return status;
}
