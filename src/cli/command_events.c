/* ibtriage events: the timeline of any number of captures, with or without a topology. */
#include "src/case/choice.h"
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/report/events/events.h"

static const char *const format_names[] = {"text", "json", "csv", NULL};
static void (*const writers[])(FILE *, const struct selection *, const struct report_options *) = {
    events_text, events_json, events_csv};

/* The first and the last capture that have a topology lend the events their names. */
static unsigned choose_snapshots(struct request *request, struct input *inputs,
                                 struct snapshot snapshots[2])
{
    unsigned count = 0;
    for (unsigned i = 0; i < request->operand_count; i++) {
        struct choice choice = {.input = &inputs[i]};
        if (input_is_usable(&inputs[i]) && (!choose_run(&choice, &request->arena) || choice.run)) {
            count = MIN(count + 1, 2U);
            snapshots[count - 1] = (struct snapshot){.input = &inputs[i], .run = choice.run};
        }
    }
    return count;
}

static int write_events(struct request *request, int format, struct timeline *timeline)
{
    struct output output;
    if (!output_open(&output, request->output_path))
        return STATUS_TROUBLE;
    struct selection selection;
    selection_make(&selection, timeline, &request->filter);
    request->report.color = output_wants_color(&output, request->color);
    writers[format](output.stream, &selection, &request->report);
    selection_release(&selection);
    return output_close(&output) ? EXIT_SUCCESS : STATUS_TROUBLE;
}

static void note_problems(struct timeline *timeline, const struct capture *capture)
{
    if (capture->refusal)
        timeline_note(timeline, "%s: %s", capture->name, capture->refusal);
    ARRAY_EACH (const char *const, problem, capture->problems)
        timeline_note(timeline, "%s", *problem);
    ARRAY_EACH (const struct source, source, capture->sources) {
        if (source->unread_count)
            timeline_note(timeline, "%s", source_describe_unread(source, &timeline->arena));
    }
}

int command_events(struct request *request)
{
    int format = output_choose_format(request, format_names);
    struct user_files files = {0};
    if (format < 0 || !user_files_read(request, &files)) {
        user_files_release(&files);
        return STATUS_TROUBLE;
    }
    struct input *inputs = allocate(request->operand_count, sizeof *inputs);
    struct timeline timeline = {.workload = &request->workload};
    bool is_refused = false;
    load_inputs(inputs, request, request->operands, request->operand_count);
    for (unsigned i = 0; i < request->operand_count; i++) {
        *ARRAY_PUSH(timeline.inputs) = &inputs[i];
        note_problems(&timeline, &inputs[i].capture);
        is_refused |= inputs[i].capture.refusal != NULL;
    }
    struct snapshot snapshots[2];
    unsigned count = choose_snapshots(request, inputs, snapshots);
    load_fabrics(snapshots, count, &files);
    timeline_build(&timeline, snapshots, count);

    int status = timeline.events.count ? write_events(request, format, &timeline) : STATUS_TROUBLE;
    for (unsigned i = 0; i < request->operand_count && (is_refused || !timeline.events.count);
         i++) {
        if (inputs[i].capture.refusal || !timeline.events.count)
            status = explain_lack(&inputs[i].capture, "no events were",
                                  "Ask for UFM's event.log and its rotated copies, from "
                                  "/opt/ufm/files/log, or for opensm.log.");
    }
    timeline_release(&timeline);
    for (unsigned i = 0; i < count; i++)
        snapshot_release(&snapshots[i]);
    for (unsigned i = 0; i < request->operand_count; i++)
        input_release(&inputs[i]);
    free(inputs);
    user_files_release(&files);
    return status;
}
