/* ibtriage history: reads each capture twice, so that only one is ever in memory. */
#include "src/cli/commands.h"
#include "src/cli/history_loading.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/report/history/history_view.h"

static const char *const format_names[] = {"text", "json", "html", NULL};
static void (*const writers[])(FILE *, const struct history *, const struct report_options *) = {
    history_as_text, history_as_json, history_as_html};

/* These two fail if a capture is no longer what it was. */

static bool follow_run(struct history *history, uint32_t index, struct input *input,
                       const struct user_files *files)
{
    const struct history_capture *capture = &history->captures.items[index];
    if (capture->run >= input->runs.count)
        return false;
    struct snapshot snapshot = {.input = input, .run = &input->runs.items[capture->run]};
    snapshots_build_graphs(&snapshot, 1, user_files_naming(files));
    snapshots_take_readings(&snapshot, 1, &(struct subjects){0});
    history_follow(history, index, &snapshot);
    bool is_unchanged = snapshot.fabric.counts.links == capture->links;
    snapshot_release(&snapshot);
    return is_unchanged;
}

static bool follow_captures(struct history *history, const struct request *request,
                            const struct user_files *files)
{
    const struct history_capture *captures = history->captures.items;
    bool is_unchanged = true;
    for (uint32_t next = 0; is_unchanged && next < history->captures.count;) {
        unsigned operand = captures[next].operand;
        struct input input;
        load_inputs(&input, request, &request->operands[operand], 1);
        while (is_unchanged && next < history->captures.count && captures[next].operand == operand)
            is_unchanged = follow_run(history, next++, &input, files);
        if (!is_unchanged)
            complain("%s: it changed while it was being read", input.capture.name);
        input_release(&input);
    }
    return is_unchanged;
}

static bool build_history(struct history *history, struct request *request,
                          const struct user_files *files)
{
    if (!history_load(history, request, files))
        return false;
    if (!history_order_captures(history)) {
        ARRAY_EACH (const struct history_note, note, history->notes)
            complain("%s", history_note_text(history, &history->arena, note));
        return !complain("a history needs two captures of one subnet, or more");
    }
    if (!follow_captures(history, request, files))
        return false;
    history_finish(history);
    return true;
}

int command_history(struct request *request)
{
    int format = output_choose_format(request, format_names);
    struct user_files files = {0};
    struct history history = {0};
    struct output output;
    int status = STATUS_TROUBLE;
    if (format >= 0 && user_files_read(request, &files) &&
        build_history(&history, request, &files) && output_open(&output, request->output_path)) {
        request->report.color = output_wants_color(&output, request->color);
        writers[format](output.stream, &history, &request->report);
        status = output_close(&output) ? (int)history.verdict : STATUS_TROUBLE;
    }
    history_release(&history);
    user_files_release(&files);
    return status;
}
