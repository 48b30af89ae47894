/* ibtriage events: the timeline of any number of captures, with or without a topology. */
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/report/events/events.h"

static void (*const writers[])(FILE *, const struct selection *, const struct report_options *) = {
    events_text, events_json, events_csv};

/* The first and the last capture that have a topology lend the events their names. */
static void build_graphs(struct case_file *case_file, struct request *request, struct input *inputs,
                         const struct user_files *files)
{
    for (unsigned i = 0; i < request->operand_count; i++) {
        if (input_has_scan(&inputs[i])) {
            case_file->side_count = MIN(case_file->side_count + 1, 2U);
            case_file->sides[case_file->side_count - 1].input = &inputs[i];
        }
    }
    /* Any run gives names, so it does no harm if the choice is a guess. */
    if (case_file->side_count)
        case_choose_runs(case_file, &request->arena);
    case_build_graphs(case_file, user_files_naming(files));
}

/* Returns whether the captures have every host. */
static bool note_hosts(struct timeline *timeline, const struct host_set *hosts,
                       const struct selection *selection)
{
    struct host_events filter;
    bool *is_found = allocate(hosts->names.count, sizeof *is_found);
    host_events_begin(&filter, timeline, hosts);
    host_events_mark_found(&filter, is_found);
    const char *missing = host_set_missing(hosts, &timeline->arena, is_found);
    timeline_note(timeline, "Left out, because they cannot affect %s: %s.", hosts->list,
                  counted(&timeline->arena, selection->left_out, "event"));
    if (!timeline->places.graphs.count)
        timeline_note(timeline, "Without a scan, the paths between the hosts are not known, so "
                                "only their own links were judged.");
    if (missing)
        timeline_note(timeline, "No capture has %s.", missing);
    host_events_release(&filter);
    free(is_found);
    return !missing;
}

static int write_events(struct request *request, struct timeline *timeline)
{
    if (!output_begin(request))
        return STATUS_TROUBLE;
    struct selection selection;
    selection_make(&selection, timeline, &request->filter);
    bool has_hosts =
        !request->filter.hosts || note_hosts(timeline, request->filter.hosts, &selection);
    writers[request->format](request->output.stream, &selection, &request->report);
    selection_release(&selection);
    return has_hosts ? EXIT_SUCCESS : STATUS_TROUBLE;
}

static void note_problems(struct timeline *timeline, const struct capture *capture)
{
    if (capture->refusal)
        timeline_note(timeline, "%s: %s", capture->name, capture->refusal);
    text_array messages = capture_messages(capture);
    ARRAY_EACH (const char *const, message, messages)
        timeline_note(timeline, "%s", *message);
    free(messages.items);
    ARRAY_EACH (const struct source, source, capture->sources) {
        if (source->unread_count)
            timeline_note(timeline, "%s", source_describe_unread(source, &timeline->arena));
    }
}

int command_events(struct request *request)
{
    struct user_files files = {0};
    if (!user_files_read(request, &files)) {
        user_files_release(&files);
        return STATUS_TROUBLE;
    }
    struct input *inputs = allocate(request->operand_count, sizeof *inputs);
    struct timeline timeline = {.workload = &request->workload};
    bool is_refused = false;
    load_inputs(inputs, request, request->operands, request->operand_count);
    for (unsigned i = 0; i < request->operand_count; i++) {
        timeline_add_input(&timeline, &inputs[i]);
        note_problems(&timeline, &inputs[i].capture);
        is_refused |= inputs[i].capture.refusal != NULL;
    }
    struct case_file case_file = {0};
    build_graphs(&case_file, request, inputs, &files);
    timeline_add_graphs(&timeline, &case_file);
    timeline_build(&timeline);

    int status = timeline.events.count ? write_events(request, &timeline) : STATUS_TROUBLE;
    for (unsigned i = 0; i < request->operand_count && (is_refused || !timeline.events.count);
         i++) {
        if (inputs[i].capture.refusal || !timeline.events.count)
            status = complain_of_lack(&inputs[i].capture, "no events were",
                                      "Ask for UFM's event.log and its rotated copies, from "
                                      "/opt/ufm/files/log, or for opensm.log. A host's own "
                                      "logs are for ibtriage show.");
    }
    timeline_release(&timeline);
    case_release(&case_file);
    for (unsigned i = 0; i < request->operand_count; i++)
        input_release(&inputs[i]);
    free(inputs);
    user_files_release(&files);
    return status;
}
