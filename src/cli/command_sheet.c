/* ibtriage explain --format markdown: one cable through every run of the captures. */
#include "src/analysis/analyse.h"
#include "src/analysis/explain_find.h"
#include "src/base/printable.h"
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/report/return_sheet.h"

/* Fails, having complained, unless `what` is one port or none. */
static bool add_run(struct return_sheet *sheet, struct request *request, unsigned run,
                    const char *what)
{
    bool is_clear = true;
    request_release_case(request);
    build_case_alone(&request->case_file, request, request->inputs, run);
    analyse(&request->assessment, &request->case_file, &request->analysis);
    ARRAY_EACH (const struct result, result, request->assessment.results) {
        const struct fabric *fabric = result_fabric(result, AFTER);
        index_array ports = explain_find(fabric, what);
        is_clear &=
            !ports.count || (ports.count == 1 && !fabric_is_switch_itself(fabric, ports.items[0]));
        if (is_clear && ports.count)
            return_sheet_add(sheet, result, ports.items[0]);
        free(ports.items);
    }
    return is_clear ||
           !complain("a return sheet is of one cable; give a serial number or name:port");
}

static bool fill_sheet(struct return_sheet *sheet, struct request *request, const char *what)
{
    split_series_of_captures(request);
    ARRAY_EACH (const struct operand, operand, request->operands) {
        load_inputs(request, request->inputs, operand, 1);
        if (!input_is_usable(request->inputs))
            return !complain_of_lack_of_scan(&request->inputs->capture);
        for (unsigned run = 1; run <= request->inputs->runs.count; run++) {
            if (!add_run(sheet, request, run, what))
                return false;
        }
    }
    return sheet->days.count || !complain("'%s' is in none of the captures", what);
}

int command_return_sheet(struct request *request)
{
    const char *what = request->arguments[0];
    struct return_sheet sheet = {0};
    bool is_done =
        request_read_files(request) && fill_sheet(&sheet, request, what) && output_begin(request);
    if (is_done)
        return_sheet_write(request->output.stream, &sheet,
                           printable_copy(&request->arena, span_of(what)));
    return_sheet_release(&sheet);
    return is_done ? EXIT_SUCCESS : STATUS_TROUBLE;
}
