/* ibtriage explain --format markdown: one cable through every run of the captures. */
#include "src/analysis/analyse.h"
#include "src/analysis/explain_find.h"
#include "src/base/printable.h"
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/cli/series.h"
#include "src/report/return_sheet.h"

/* Fails, having complained, unless `what` is one port or none. */
static bool add_run(struct return_sheet *sheet, struct request *request,
                    const struct user_files *files, struct case_side side, const char *what)
{
    struct case_file case_file = {.sides = {side}, .side_count = 1};
    struct assessment assessment;
    bool is_clear = true;
    case_choose_runs(&case_file, &request->arena);
    case_build_graphs(&case_file, user_files_naming(files));
    case_build_timeline(&case_file, NULL);
    analyse(&assessment, &case_file, &request->analysis);
    ARRAY_EACH (const struct result, result, assessment.results) {
        index_array ports = explain_find(result_fabric(result, AFTER), what);
        is_clear &= !ports.count ||
                    (ports.count == 1 &&
                     !fabric_is_switch_itself(result_fabric(result, AFTER), ports.items[0]));
        if (is_clear && ports.count)
            return_sheet_add(sheet, result, ports.items[0]);
        free(ports.items);
    }
    assessment_release(&assessment);
    case_release(&case_file);
    return is_clear ||
           !complain("a return sheet is of one cable; give a serial number or name:port");
}

int command_return_sheet(struct request *request)
{
    const char *what = *request->operands++;
    struct user_files files;
    struct return_sheet sheet = {0};
    bool is_done = user_files_read(request, &files);
    request->operand_count--;
    split_series_of_captures(request);
    for (unsigned i = 0; is_done && i < request->operand_count; i++) {
        struct input input;
        load_operand(&input, request, i);
        is_done = input_is_usable(&input) || !complain_of_lack_of_scan(&input.capture);
        for (unsigned run = 1; is_done && run <= input.runs.count; run++)
            is_done = add_run(&sheet, request, &files,
                              (struct case_side){.input = &input, .run = run}, what);
        input_release(&input);
    }
    is_done = is_done && (sheet.days.count || !complain("'%s' is in none of the captures", what));
    is_done = is_done && output_begin(request);
    if (is_done)
        return_sheet_write(request->output.stream, &sheet,
                           printable_copy(&request->arena, span_of(what)));
    return_sheet_release(&sheet);
    user_files_release(&files);
    return is_done ? EXIT_SUCCESS : STATUS_TROUBLE;
}
