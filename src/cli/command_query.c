/* ibtriage query: a stored question, or SQL. */
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/report/database/database.h"

static bool write_answer(struct request *request, const char *sql)
{
    SCOPED(table) answer = {0};
    const char *error = database_query(&request->assessment, sql, &answer);
    if (error)
        complain("the query failed: %s", error);
    else if (output_begin(request))
        table_write(request->output.stream, &answer, request->format);
    return request->output.stream;
}

int command_query(struct request *request)
{
    const char *asked = request->arguments[0];
    const char *sql = strpbrk(asked, " \t\n(") ? asked : NULL;
    for (size_t i = 0; question_at(i); i++)
        sql = strcmp(asked, question_at(i)->name) == 0 ? question_at(i)->sql : sql;
    if (!sql)
        return complain("'%s' is neither SQL nor a stored question\nTry 'ibtriage query --help'.",
                        asked);
    if (!load_and_assess(request, request->operands.items, 1, 1) || !write_answer(request, sql))
        return STATUS_TROUBLE;
    ARRAY_EACH (const struct result, result, request->assessment.results) {
        const struct fabric *fabric = result_fabric(result, AFTER);
        if (fabric->has_scan && fabric_is_partial(fabric))
            return complain("the answer is partial, as the capture is: %s",
                            fabric->limits.items[0].cause);
    }
    return EXIT_SUCCESS;
}
