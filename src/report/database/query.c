/* Runs a user's SQL, which can only read, and only for so long. */
#include <time.h>

#include "src/base/printable.h"
#include "src/base/strbuf.h"
#include "src/report/database/database.h"

enum { SECONDS_MAX = 10, STEPS_BETWEEN_LOOKS = 1000, BYTES_MAX = 512 << 20, TEXT_MAX = 1 << 20 };

/* Notes the columns that a star stands for. SQLite does not announce those of a join's USING. */
static int authorize(void *wanted, int action, const char *first, const char *second,
                     const char *schema, const char *view)
{
    (void)schema, (void)view;
    if (action == SQLITE_READ)
        strbuf_format(wanted, " %s", second);
    bool only_reads = action == SQLITE_READ || action == SQLITE_SELECT ||
                      action == SQLITE_FUNCTION || action == SQLITE_RECURSIVE ||
                      (action == SQLITE_PRAGMA && sqlite3_stricmp(first, "table_info") == 0);
    return only_reads ? SQLITE_OK : SQLITE_DENY;
}

static int is_late(void *deadline)
{
    return clock() > *(const clock_t *)deadline;
}

static int take_rows(sqlite3_stmt *statement, struct table *answer)
{
    int count = sqlite3_column_count(statement);
    const char **columns = arena_allocate(&answer->arena, ((size_t)count + 1) * sizeof *columns);
    for (int i = 0; i < count; i++)
        columns[i] = printable_copy(&answer->arena, span_of(sqlite3_column_name(statement, i)));
    answer->name = "rows";
    answer->columns = columns;
    int status = SQLITE_NOMEM;
    for (size_t bytes = 0; (status = sqlite3_step(statement)) == SQLITE_ROW;) {
        for (int i = 0; i < count; i++) {
            *ARRAY_PUSH(answer->is_number) = sqlite3_column_type(statement, i) <= SQLITE_FLOAT;
            const char *text = (const char *)sqlite3_column_text(statement, i);
            *ARRAY_PUSH(answer->cells) =
                text ? printable_copy(&answer->arena, span_of(text)) : NULL;
            bytes += (size_t)sqlite3_column_bytes(statement, i) + 4 * sizeof text;
        }
        if (bytes > BYTES_MAX)
            return SQLITE_NOMEM;
    }
    return status;
}

static const char *run(sqlite3 *database, sqlite3_stmt *statement, struct table *answer)
{
    clock_t deadline = clock() + (clock_t)SECONDS_MAX * CLOCKS_PER_SEC;
    sqlite3_progress_handler(database, STEPS_BETWEEN_LOOKS, is_late, &deadline);
    sqlite3_limit(database, SQLITE_LIMIT_LENGTH, TEXT_MAX);
#if SQLITE_VERSION_NUMBER >= 3031000
    sqlite3_hard_heap_limit64(sqlite3_memory_used() + BYTES_MAX);
#endif
    int status = take_rows(statement, answer);
    sqlite3_progress_handler(database, 0, NULL, NULL);
    if (status == SQLITE_INTERRUPT)
        return arena_format(&answer->arena, "it ran past the limit of %d s", SECONDS_MAX);
    if (status == SQLITE_NOMEM)
        return arena_format(&answer->arena, "it needs more than the limit of %d MB",
                            BYTES_MAX >> 20);
    return status == SQLITE_DONE ? NULL : sqlite3_errmsg(database);
}

const char *database_query(const struct assessment *assessment, const char *sql,
                           struct table *answer)
{
    sqlite3 *database = database_create();
    sqlite3_stmt *statement = NULL;
    const char *rest = "";
    const char *error = "expected one SELECT statement";
    SCOPED(strbuf) wanted = {0};
    strbuf_add(&wanted, sql);
    sqlite3_set_authorizer(database, authorize, &wanted);
    bool is_valid = sqlite3_prepare_v2(database, sql, -1, &statement, &rest) == SQLITE_OK;
    bool is_select = is_valid && sqlite3_column_count(statement) &&
                     sqlite3_stmt_readonly(statement) && !rest[strspn(rest, "; \t\r\n")];
    if (is_select && sqlite3_set_authorizer(database, NULL, NULL) == SQLITE_OK &&
        database_fill(database, assessment,
                      strcasestr(sql, "natural") ? NULL : strbuf_text(&wanted)))
        error = run(database, statement, answer);
    else if (is_select || !is_valid)
        error = sqlite3_errmsg(database);
    error = error ? printable_copy(&answer->arena, span_of(error)) : NULL;
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return error;
}

const char *database_save(const struct assessment *assessment, const char *path,
                          struct arena *arena)
{
    sqlite3 *database = database_create();
    sqlite3 *file = NULL;
    sqlite3_backup *backup = NULL;
    /* A name that starts with "file:" would be taken for a URI. */
    if (database_fill(database, assessment, NULL) &&
        sqlite3_open(arena_format(arena, "%s%s", *path == '/' ? "" : "./", path), &file) ==
            SQLITE_OK)
        backup = sqlite3_backup_init(file, "main", database, "main");
    bool is_saved = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    sqlite3_backup_finish(backup);
    const char *error =
        is_saved ? NULL : arena_format(arena, "%s", sqlite3_errmsg(file ? file : database));
    sqlite3_close(file);
    sqlite3_close(database);
    return error;
}
