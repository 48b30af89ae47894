/* The event table of UFM's web interface, saved as CSV. Each user chooses its columns. */
#include "parsers/ufm/ufm.h"
#include "src/capture/csv_rows.h"

enum column {
    COLUMN_TIME,
    COLUMN_CLOCK,
    COLUMN_TEXT,
    COLUMN_NAME,
    COLUMN_SEVERITY,
    COLUMN_PATH,
    COLUMN_OBJECT,
    COLUMN_ID,
    COLUMN_TYPE,
    COLUMN_UNUSED,
    COLUMN_COUNT
};
enum { HEADER_LENGTH_MAX = 600 };

static const char *const column_names[COLUMN_COUNT] = {
    [COLUMN_TIME] = "datetime|timestamp|dateandtime|eventtime|date|time",
    [COLUMN_CLOCK] = "time",
    [COLUMN_TEXT] = "description|eventdescription|message|reason|details",
    [COLUMN_NAME] = "eventname|alarmname|name|event",
    [COLUMN_SEVERITY] = "severity|level",
    [COLUMN_PATH] = "source|objectpath|path|eventsource",
    [COLUMN_OBJECT] = "objectname|guid|devid",
    [COLUMN_ID] = "id|seq",
    [COLUMN_TYPE] = "eventtype|typeid|type",
    [COLUMN_UNUSED] = "category|sourcetype|objecttype|counter|count|writetosyslog",
};

struct state {
    struct csv_rows rows;
    bool has_header, is_cut;
    uint32_t columns[COLUMN_COUNT];
    uint32_t row_line;
    struct strbuf time; /* see time_of */
    struct event_dates dates;
};

static bool find_columns(struct csv_rows *rows, struct span line, uint32_t columns[COLUMN_COUNT])
{
    csv_rows_begin(rows, csv_guess_separator(line));
    if (!csv_rows_feed(rows, line))
        return false;
    for (enum column column = 0; column < COLUMN_COUNT; column++)
        columns[column] = csv_rows_find_column(rows, column_names[column]);
    if (columns[COLUMN_CLOCK] == columns[COLUMN_TIME])
        columns[COLUMN_CLOCK] = NONE;
    bool says_what =
        columns[COLUMN_TEXT] != NONE || csv_rows_find_column(rows, "eventname") != NONE;
    return columns[COLUMN_TIME] != NONE && says_what;
}

static bool recognizes_line(struct span line)
{
    /* A quick test, since every line of every unknown file comes here. */
    bool may_name_time = span_find(line, "ime") || span_find(line, "IME") ||
                         span_find(line, "ate") || span_find(line, "ATE");
    if (span_length(line) > HEADER_LENGTH_MAX || !may_name_time ||
        !pattern_find("escription|ESCRIPTION|vent|VENT", line))
        return false;
    SCOPED(csv_rows) rows = {0};
    uint32_t columns[COLUMN_COUNT];
    return find_columns(&rows, line, columns);
}

static void tell_unknown_columns(struct section *section)
{
    const struct state *state = section->state;
    for (uint32_t column = 0; column < state->rows.cell_ends.count; column++) {
        bool is_known = span_is_empty(csv_rows_cell(&state->rows, column));
        for (enum column known = 0; known < COLUMN_COUNT; known++)
            is_known |= csv_rows_has_name(&state->rows, column, column_names[known]);
        if (!is_known)
            capture_note(section->capture,
                         "%s:%u: the column \"%.*s\" is not understood, and is left out",
                         section_path(section), section->line.number,
                         SPAN_ARGUMENTS(csv_rows_cell(&state->rows, column)));
    }
}

static struct span cell(const struct state *state, enum column column)
{
    return csv_rows_cell(&state->rows, state->columns[column]);
}

/* The date and the clock can have a column each. */
static struct span time_of(struct state *state, const struct csv_rows *row)
{
    strbuf_truncate(&state->time, 0);
    strbuf_add_span(&state->time, csv_rows_cell(row, state->columns[COLUMN_TIME]));
    strbuf_add_char(&state->time, ' ');
    strbuf_add_span(&state->time, csv_rows_cell(row, state->columns[COLUMN_CLOCK]));
    return strbuf_span(&state->time);
}

static enum line_verdict read_row(struct section *section)
{
    struct state *state = section->state;
    struct event event = {.origin.line = state->row_line};
    if (!state->rows.cells.length ||
        csv_rows_has_name(&state->rows, state->columns[COLUMN_TIME], column_names[COLUMN_TIME]))
        return LINE_READ; /* an empty row, or the header of a second page */
    if (!event_dates_read(&state->dates, section, time_of(state, &state->rows), &event))
        return state->rows.cell_ends.count > 1 ? LINE_BROKEN : LINE_FOREIGN;
    uint64_t type = 0;
    event.has_id = span_to_decimal(cell(state, COLUMN_ID), INT64_MAX, &event.id);
    span_to_decimal(cell(state, COLUMN_TYPE), UINT16_MAX, &type);
    event.type = (uint16_t)type;
    ufm_record_add(section, event,
                   &(struct ufm_record){cell(state, COLUMN_NAME), cell(state, COLUMN_SEVERITY),
                                        cell(state, COLUMN_PATH), cell(state, COLUMN_OBJECT),
                                        cell(state, COLUMN_TEXT)});
    return LINE_READ;
}

/* Whether the line is a row of its own, and not the rest of a quoted cell. */
static bool is_dated_row(struct state *state, struct span line)
{
    SCOPED(csv_rows) row = {0};
    struct spelled_date date;
    csv_rows_begin(&row, state->rows.separator);
    csv_rows_feed_whole(&row, line);
    return row.cell_ends.count > 1 && date_spelling_read(time_of(state, &row), &date);
}

static void tell_open_quote(struct section *section)
{
    const struct state *state = section->state;
    capture_limit(section->capture, "%s:%u: a quote is not closed, so this row may be misread",
                  section_path(section), state->row_line);
}

static void end_open_row(struct section *section)
{
    struct state *state = section->state;
    tell_open_quote(section);
    csv_rows_feed_whole(&state->rows, span_of(""));
    read_row(section);
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    if (!state->has_header) {
        state->has_header = find_columns(&state->rows, line, state->columns);
        state->dates.first_event = section->observations->events.count;
        if (state->has_header)
            tell_unknown_columns(section);
        return state->has_header ? LINE_READ : LINE_FOREIGN;
    }
    if (!state->rows.is_complete && is_dated_row(state, line))
        end_open_row(section);
    if (state->rows.is_complete)
        state->row_line = section->line.number;
    if (csv_rows_feed(&state->rows, line)) {
        if (csv_rows_was_cut_off(&state->rows))
            tell_open_quote(section);
        return read_row(section);
    }
    state->is_cut = section->line.is_unterminated;
    return state->is_cut ? LINE_BROKEN : LINE_READ;
}

static void finish(struct section *section)
{
    struct state *state = section->state;
    if (state->is_cut)
        tell_open_quote(section);
    else if (state->has_header && !state->rows.is_complete)
        end_open_row(section);
    event_dates_settle(&state->dates, section);
    strbuf_release(&state->time);
    csv_rows_release(&state->rows);
}

const struct format format_ufm_csv = {
    .traits.name = "ufm-events-csv",
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = finish,
};
