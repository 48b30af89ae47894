#include "src/cli/history_loading.h"

#include "src/capture/walk.h"
#include "src/cli/loading.h"
#include "src/wording/history_events.h"

/* `input` has the events. If it has no scan, `lender` may give it one; both then stay in memory. */
static void learn_events(struct history *history, struct request *request,
                         const struct user_files *files, struct input *input, struct input *lender)
{
    struct case_file case_file = {.sides = {{.input = lender}},
                                  .side_count = input_has_scan(lender)};
    struct timeline timeline = {.workload = &request->workload};
    if (case_file.side_count)
        case_choose_runs(&case_file, &request->arena);
    case_build_graphs(&case_file, user_files_naming(files));
    timeline_add_input(&timeline, input);
    timeline_add_graphs(&timeline, &case_file);
    timeline_build(&timeline);
    history_add_events(history, &timeline);
    timeline_release(&timeline);
    case_release(&case_file);
}

/* Returns whether the capture has events that wait for another's scan. */
static bool learn_capture(struct history *history, struct request *request,
                          const struct user_files *files, unsigned operand)
{
    struct input input;
    load_inputs(&input, request, &request->operands[operand], 1);
    for (uint32_t run = 0; input_has_scan(&input) && run < input.runs.count; run++) {
        struct snapshot snapshot = {.input = &input, .run = &input.runs.items[run]};
        snapshots_build_graphs(&snapshot, 1, user_files_naming(files));
        snapshots_take_readings(&snapshot, 1, &(struct subjects){0});
        history_learn(history, &snapshot, operand);
        snapshot_release(&snapshot);
    }
    history_learn_problems(history, &input);
    bool has_events = input_is_usable(&input) && input.observations.events.count;
    bool waits = has_events && !input_has_scan(&input);
    if (has_events && !waits)
        learn_events(history, request, files, &input, &input);
    input_release(&input);
    return waits;
}

bool history_load(struct history *history, struct request *request, const struct user_files *files)
{
    index_array logs = {0};
    history->hosts = request->analysis.hosts;
    history->workload = &request->workload;
    for (unsigned operand = 0; operand < request->operand_count; operand++) {
        if (walk_is_pipe(request->operands[operand]))
            return !complain("%s: %s reads each capture twice, so save this one to a file",
                             request->operands[operand], request->command->name);
    }
    for (unsigned operand = 0; operand < request->operand_count; operand++) {
        if (learn_capture(history, request, files, operand))
            *ARRAY_PUSH(logs) = operand;
    }
    ARRAY_EACH (const uint32_t, operand, logs) {
        struct input inputs[2];
        char *paths[] = {
            request->operands[*operand],
            history->captures.count
                ? request->operands[history->captures.items[history->captures.count - 1].operand]
                : NULL};
        unsigned count = paths[1] ? 2 : 1;
        load_inputs(inputs, request, paths, count);
        learn_events(history, request, files, &inputs[0], &inputs[count - 1]);
        while (count)
            input_release(&inputs[--count]);
    }
    free(logs.items);
    return true;
}
