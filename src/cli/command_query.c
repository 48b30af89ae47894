/* ibtriage query: a stored question, or SQL. */
#include "src/cli/commands.h"
#include "src/report/database/database.h"

int command_query(struct request *request)
{
    const char *asked = request->arguments[0];
    const char *sql = strpbrk(asked, " \t\n(") ? asked : NULL;
    for (size_t i = 0; question_at(i); i++)
        sql = strcmp(asked, question_at(i)->name) == 0 ? question_at(i)->sql : sql;
    if (!sql)
        return complain("'%s' is neither SQL nor a stored question\nTry 'ibtriage query --help'.",
                        asked);
    if (!load_and_assess(request, request->operands.items, 1, 1))
        return STATUS_TROUBLE;
    SCOPED(table) answer = {0};
    const char *error = database_query(&request->assessment, sql, &answer);
    if (error)
        return complain("the query failed: %s", error);
    if (!output_begin(request))
        return STATUS_TROUBLE;
    table_write(request->output.stream, &answer, request->format);
    ARRAY_EACH (const struct result, result, request->assessment.results) {
        const struct fabric *fabric = result_fabric(result, AFTER);
        if (fabric->has_scan && fabric_is_partial(fabric))
            return complain("the answer is partial, as the capture is: %s",
                            fabric->limits.items[0].cause);
    }
    return EXIT_SUCCESS;
}
