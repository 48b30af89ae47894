#include "parsers/user/sacct.h"

#include "parsers/ufm/dates.h"
#include "src/base/printable.h"
#include "src/capture/csv_rows.h"

enum column { COLUMN_ID, COLUMN_START, COLUMN_END, COLUMN_NODES, COLUMN_STATE, COLUMN_COUNT };

struct job_reader {
    job_array *jobs;
    const struct zone *zone;
    struct csv_rows rows;
    bool has_header;
    uint64_t last_id_hash;
    uint32_t columns[COLUMN_COUNT];
};

static void read_header(struct user_file *file, struct job_reader *reader)
{
    csv_rows_begin(&reader->rows, csv_guess_separator(file->line.text));
    reader->has_header = csv_rows_feed(&reader->rows, file->line.text);
    csv_rows_find_columns(&reader->rows, "jobid|jobidraw start end nodelist state", reader->columns,
                          COLUMN_COUNT);
    for (enum column column = 0; column < COLUMN_STATE; column++)
        reader->has_header &= reader->columns[column] != NONE;
    /* sacct quotes nothing, and a job's name may hold a quote. */
    if (reader->rows.separator == '|' && span_peek(file->line.text) != '"')
        csv_set_quote(&reader->rows.parser, 0);
}

static struct span cell_at(const struct job_reader *reader, enum column column)
{
    return csv_rows_cell(&reader->rows, reader->columns[column]);
}

/* A job that has not begun, or not ended, has a word in place of the time. */
static int64_t read_time(struct user_file *file, const struct job_reader *reader,
                         enum column column)
{
    struct span cell = cell_at(reader, column);
    struct span rest = cell;
    struct spelled_date date;
    struct timestamp *time = &date.as[DATE_DAY_FIRST];
    /* One date alone cannot settle the order for the others, so 14/12/2026 does not count. */
    if (timestamp_take_iso(&rest, time) || (date_spelling_read(cell, &date) && time->basis &&
                                            time->utc == date.as[DATE_MONTH_FIRST].utc)) {
        zone_apply(reader->zone, time);
        return time->utc;
    }
    if (!pattern_find("(?i)^(?:|Unknown|None)$", cell))
        user_file_reject(file,
                         "\"%.*s\" is not a time like 2026-12-14T06:40:00; unset SLURM_TIME_FORMAT",
                         SPAN_ARGUMENTS(cell));
    return INT64_MAX;
}

static void read_line(struct user_file *file, void *context)
{
    struct job_reader *reader = context;
    if (!reader->has_header) {
        read_header(file, reader);
        return;
    }
    if (!csv_rows_feed_from(&reader->rows, file, file->line.text))
        return;
    struct span id = cell_at(reader, COLUMN_ID);
    /* "12.0" is a step if it follows job 12. Else a spreadsheet has written the job so. */
    bool is_step = span_find(id, ".");
    bool ends_in_zero = span_ends_with(id, ".0");
    id = span_take_field(&id, '.');
    if (!is_digit(span_peek(id)) ||
        (is_step && (!ends_in_zero || hash_span(id) == reader->last_id_hash)))
        return;
    reader->last_id_hash = hash_span(id);
    struct job job = {
        .id = printable_name(file->arena, id),
        .state = printable_name(file->arena, cell_at(reader, COLUMN_STATE)),
        .nodes = printable_name(file->arena, cell_at(reader, COLUMN_NODES)),
        .start = read_time(file, reader, COLUMN_START),
        .end = read_time(file, reader, COLUMN_END),
    };
    if (job.start != INT64_MAX)
        *ARRAY_PUSH(*reader->jobs) = job;
}

static int compare_jobs(const void *left, const void *right)
{
    const struct job *a = left;
    const struct job *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : strcmp(a->id, b->id);
}

const char *sacct_read(job_array *jobs, struct arena *arena, const char *path,
                       const struct zone *zone)
{
    struct job_reader reader = {.jobs = jobs, .zone = zone};
    const char *error = user_file_read(arena, path, USER_LINES_MAX, read_line, &reader);
    csv_rows_release(&reader.rows);
    ARRAY_SORT(*jobs, compare_jobs);
    if (!error && !reader.has_header)
        return arena_format(
            arena, "%s: no header line was found; make the file with\n  " SACCT_COMMAND, path);
    return error;
}

bool jobs_cover(const job_array *jobs, int64_t time)
{
    bool has_later_end = false;
    for (uint32_t i = jobs->count; !has_later_end && i-- > 0;)
        has_later_end = jobs->items[i].end >= time;
    return !jobs->count || (has_later_end && jobs->items[0].start <= time);
}
