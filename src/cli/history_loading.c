#include "src/cli/history_loading.h"

#include <dirent.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include "src/capture/walk.h"
#include "src/cli/loading.h"
#include "src/wording/history_events.h"

/* `input` has the events. If it has no scan, `lender` may give it one; both then stay in memory. */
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
    load_inputs(&input, request, &request->operands[operand], 1);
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
        load_inputs(
            &input, request,
            &request->operands[history->captures.items[history->captures.count - 1].operand], 1);
        learn_events(history, request, files, &input);
        input_release(&input);
    }
    free(logs.items);
    return true;
}

static int is_visible(const struct dirent *entry)
{
    return *entry->d_name != '.';
}

/* A plain file may be only a part of a run. */
static bool is_whole_capture(const char *path)
{
    struct stat status;
    return fnmatch("*.@(tar|tar.*|tgz|txz|zip)", path, FNM_EXTMATCH) == 0 ||
           (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

static uint64_t hash_without_digits(const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++)
        hash = is_digit(*name) ? hash : hash_mix(hash, (uint8_t)*name);
    return hash;
}

void split_series_of_captures(struct request *request)
{
    enum { SERIES_MIN = 8 };
    ARRAY(char *) operands = {0};
    for (unsigned i = 0; i < request->operand_count; i++) {
        struct dirent **entries = NULL;
        int count = scandir(request->operands[i], &entries, is_visible, versionsort);
        uint32_t first = operands.count;
        bool is_series = count >= SERIES_MIN;
        for (int j = 0; is_series && j < count; j++) {
            char *path = *ARRAY_PUSH(operands) =
                arena_format(&request->arena, "%s/%s", request->operands[i], entries[j]->d_name);
            is_series = is_whole_capture(path) && hash_without_digits(entries[j]->d_name) ==
                                                      hash_without_digits(entries[0]->d_name);
        }
        if (!is_series) {
            operands.count = first;
            *ARRAY_PUSH(operands) = request->operands[i];
        }
        while (count-- > 0)
            free(entries[count]);
        free((void *)entries);
    }
    request->operands =
        arena_copy(&request->arena, (void *)operands.items, operands.count * sizeof(char *));
    request->operand_count = operands.count;
    free((void *)operands.items);
}
