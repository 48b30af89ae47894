/* ibtriage events: the timeline of any number of captures, with or without a topology. */
#include "src/cli/commands.h"
#include "src/report/events/events.h"

static void (*const writers[])(FILE *, const struct selection *, const struct report_options *) = {
    events_text, events_json, events_csv};

static void note_problems(struct timeline *timeline, const struct capture *capture)
{
    if (capture->refusal)
        timeline_note(timeline, "%s: %s", capture->name, capture->refusal);
    AUTO_FREE text_array messages = capture_messages(capture);
    POINTER_EACH (const char, message, messages)
        timeline_note(timeline, "%s", message);
    ARRAY_EACH (const struct source, source, capture->sources) {
        if (source->unread_count)
            timeline_note(timeline, "%s", source_describe_unread(source, &timeline->arena));
    }
}

/* The first and the last capture that have a topology lend the events their names. */
static void build_timeline(struct request *request, struct input *inputs)
{
    struct case_file *case_file = &request->case_file;
    struct timeline *timeline = &case_file->timeline;
    for (struct input *input = inputs; input < inputs + request->operands.count; input++) {
        timeline_add_input(timeline, input);
        note_problems(timeline, &input->capture);
        if (input_has_scan(input)) {
            case_file->side_count = MIN(case_file->side_count + 1, 2U);
            case_file->sides[case_file->side_count - 1].input = input;
        }
    }
    /* Any run gives names, so it does no harm if the choice is a guess. */
    if (case_file->side_count)
        case_choose_runs(case_file, &request->arena);
    case_build_graphs(case_file, request_naming(request));
    case_finish_timeline(case_file, &request->workload);
}

/* Returns whether the captures have every host. */
static bool note_hosts(struct timeline *timeline, const struct host_set *hosts,
                       const struct selection *selection)
{
    const char *missing = timeline_missing_hosts(timeline, &timeline->arena, hosts);
    timeline_note(timeline, "Left out, because they cannot affect %s: %s.", hosts->list,
                  counted(&timeline->arena, selection->left_out, "event"));
    if (!timeline->places.graphs.count)
        timeline_note(timeline, "Without a scan, the paths between the hosts are not known, so "
                                "only their own links were judged.");
    if (missing)
        timeline_note(timeline, "No capture has %s.", missing);
    return !missing;
}

static int write_events(struct request *request, struct timeline *timeline)
{
    if (!output_begin(request))
        return STATUS_TROUBLE;
    SCOPED(selection) selection;
    selection_make(&selection, timeline, &request->filter);
    bool has_hosts =
        !request->filter.hosts || note_hosts(timeline, request->filter.hosts, &selection);
    writers[request->format](request->output.stream, &selection, &request->report);
    return has_hosts ? EXIT_SUCCESS : STATUS_TROUBLE;
}

int command_events(struct request *request)
{
    if (!request_read_files(request))
        return STATUS_TROUBLE;
    AUTO_FREE struct input *inputs = allocate(request->operands.count, sizeof *inputs);
    struct timeline *timeline = &request->case_file.timeline;
    load_inputs(request, inputs, request->operands.items, request->operands.count);
    build_timeline(request, inputs);
    bool has_events = timeline->events.count;
    int status = has_events ? write_events(request, timeline) : STATUS_TROUBLE;
    request_release_case(request);
    for (unsigned i = 0; i < request->operands.count; i++) {
        if (inputs[i].capture.refusal || !has_events)
            status = complain_of_lack(&inputs[i].capture, "no events were",
                                      "Ask for UFM's event.log and its rotated copies, from "
                                      "/opt/ufm/files/log, or for opensm.log. A host's own "
                                      "logs are for ibtriage show.");
        input_release(&inputs[i]);
    }
    return status;
}
