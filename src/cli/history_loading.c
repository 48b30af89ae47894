#include "src/cli/history_loading.h"

#include "src/capture/walk.h"
#include "src/cli/loading.h"
#include "src/wording/history_events.h"

static void learn_events(struct history *history, struct request *request,
                         const struct user_files *files, struct input *input)
{
    struct case_file case_file = {.sides = {{.input = input}}, .side_count = 1};
    case_choose_runs(&case_file, &request->arena);
    case_build_graphs(&case_file, user_files_naming(files));
    case_build_timeline(&case_file, &request->workload);
    history_add_events(history, &case_file.timeline);
    case_release(&case_file);
}

/* Returns whether the capture has only events. */
static bool learn_capture(struct history *history, struct request *request,
                          const struct user_files *files, unsigned operand, bool wants_events)
{
    struct input input;
    load_operand(&input, request, operand);
    for (uint32_t run = 0; input_has_scan(&input) && run < input.runs.count; run++) {
        const struct run *own = &input.runs.items[run];
        struct snapshot snapshot = {.input = &input, .run = own, .time = own->time};
        snapshots_build_graphs(&snapshot, 1, user_files_naming(files));
        history_learn(history, &snapshot, operand);
        snapshot_release(&snapshot);
    }
    history_learn_problems(history, &input);
    bool has_events = input_is_usable(&input) && input.observations.events.count;
    bool is_log = has_events && !input_has_scan(&input);
    if (wants_events && has_events && !is_log)
        learn_events(history, request, files, &input);
    input_release(&input);
    return is_log;
}

bool history_load(struct history *history, struct request *request, const struct user_files *files,
                  bool wants_events)
{
    text_array logs = {0};
    history->hosts = request->analysis.hosts;
    history->workload = &request->workload;
    for (unsigned operand = 0; operand < request->operand_count; operand++) {
        if (walk_is_pipe(request->operands[operand]))
            return !complain("%s: %s reads each capture twice, so save this one to a file",
                             request->operands[operand], request->command->name);
    }
    for (unsigned operand = 0; operand < request->operand_count; operand++) {
        if (learn_capture(history, request, files, operand, wants_events))
            *ARRAY_PUSH(logs) = request->operands[operand];
    }
    ARRAY_EACH (const char *const, log, logs)
        *ARRAY_PUSH(request->event_files) = *log;
    if (wants_events && logs.count && history->captures.count) {
        struct input input;
        load_operand(&input, request, history->captures.items[history->captures.count - 1].operand);
        learn_events(history, request, files, &input);
        input_release(&input);
    }
    free(logs.items);
    return true;
}
