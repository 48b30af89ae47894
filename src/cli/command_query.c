/* ibtriage query: a stored question, or SQL. */
#include "src/cli/commands.h"
#include "src/cli/output.h"
#include "src/cli/reporting.h"
#include "src/report/database/database.h"

static int deliver(struct request *request, const struct loaded *loaded,
                   const struct assessment *assessment)
{
    (void)loaded;
    struct table answer = {0};
    const char *error = database_query(assessment, request->sql, &answer);
    bool is_open = error ? !complain("the query failed: %s", error) : output_begin(request) != NULL;
    if (is_open)
        table_write(request->output.stream, &answer, request->format);
    table_release(&answer);
    if (!is_open)
        return STATUS_TROUBLE;
    ARRAY_EACH (const struct result, result, assessment->results) {
        const struct fabric *fabric = result_fabric(result, AFTER);
        if (fabric->has_scan && fabric_is_partial(fabric))
            return complain("the answer is partial, as the capture is: %s",
                            fabric->limits.items[0].cause);
    }
    return EXIT_SUCCESS;
}

int command_query(struct request *request)
{
    const char *asked = request->operands[0];
    request->sql = strpbrk(asked, " \t\n(") ? asked : NULL;
    for (size_t i = 0; question_at(i); i++)
        request->sql =
            strcmp(asked, question_at(i)->name) == 0 ? question_at(i)->sql : request->sql;
    if (!request->sql)
        return complain("'%s' is neither SQL nor a stored question\nTry 'ibtriage query --help'.",
                        asked);
    request->operands++;
    request->operand_count--;
    request_join_operands(request);
    return analyse_and_deliver(request, 1, deliver);
}
