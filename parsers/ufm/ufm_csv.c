/* The event table of UFM's web interface, saved as CSV. Each user chooses its columns. */
#include "parsers/format.h"
#include "parsers/ufm/date_spelling.h"
#include "parsers/ufm/ufm_record.h"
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
    bool has_header;
    uint32_t columns[COLUMN_COUNT];
    uint32_t row_line, first_event;
    /* Events are added day first. Whether that was right shows only at the end of the file. */
    ARRAY(int64_t) month_first_times;
    bool rules_out[DATE_ORDER_COUNT];
    uint32_t ambiguous_line;
    const char *ambiguous_date;
};

static bool find_columns(struct csv_rows *rows, struct span line, uint32_t columns[COLUMN_COUNT])
{
    csv_rows_init(rows, csv_guess_separator(line));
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

/* A quick test, since every line of every unknown file comes here. */
static bool may_name_text_column(struct span line)
{
    if (!span_find(line, "ime") && !span_find(line, "IME") && !span_find(line, "ate") &&
        !span_find(line, "ATE"))
        return false;
    return span_find(line, "escription") || span_find(line, "ESCRIPTION") ||
           span_find(line, "vent") || span_find(line, "VENT");
}

static bool recognizes_line(struct span line)
{
    if (span_length(line) > HEADER_LENGTH_MAX || !may_name_text_column(line))
        return false;
    struct csv_rows rows;
    uint32_t columns[COLUMN_COUNT];
    bool is_header = find_columns(&rows, line, columns);
    csv_rows_release(&rows);
    return is_header;
}

static void tell_unknown_columns(struct section *section)
{
    const struct state *state = section->state;
    for (uint32_t column = 0; column < state->rows.cell_ends.count; column++) {
        bool is_known = span_is_empty(csv_rows_cell(&state->rows, column));
        for (enum column known = 0; known < COLUMN_COUNT; known++)
            is_known |= csv_rows_has_name(&state->rows, column, column_names[known]);
        if (!is_known)
            capture_problem(section->capture,
                            "%s:%u: the column \"%.*s\" is not understood, and is left out",
                            section_path(section), section->line.number,
                            SPAN_ARGUMENTS(csv_rows_cell(&state->rows, column)));
    }
}

static struct span cell(const struct state *state, enum column column)
{
    return csv_rows_cell(&state->rows, state->columns[column]);
}

static bool read_time(struct section *section, struct event *event)
{
    struct state *state = section->state;
    struct strbuf text = {0};
    struct spelled_date date;
    strbuf_format(&text, "%.*s %.*s", SPAN_ARGUMENTS(cell(state, COLUMN_TIME)),
                  SPAN_ARGUMENTS(cell(state, COLUMN_CLOCK)));
    bool is_date = date_spelling_read(strbuf_span(&text), &date);
    strbuf_release(&text);
    if (!is_date)
        return false;
    struct timestamp day_first = date.as[DATE_DAY_FIRST];
    struct timestamp month_first = date.as[DATE_MONTH_FIRST];
    state->rules_out[DATE_DAY_FIRST] |= !day_first.basis;
    state->rules_out[DATE_MONTH_FIRST] |= !month_first.basis;
    if (day_first.basis && month_first.basis && day_first.utc != month_first.utc &&
        !state->ambiguous_date) {
        state->ambiguous_line = state->row_line;
        state->ambiguous_date = section_text(section, cell(state, COLUMN_TIME));
    }
    struct timestamp valid = day_first.basis ? day_first : month_first;
    *ARRAY_PUSH(state->month_first_times) = month_first.basis ? month_first.utc : valid.utc;
    event->time = valid.utc;
    event->offset = valid.offset;
    event->has_zone = valid.basis == TIME_WITH_ZONE;
    event->lacks_seconds = date.lacks_seconds;
    return true;
}

static enum line_verdict read_row(struct section *section)
{
    struct state *state = section->state;
    struct event event = {.origin.line = state->row_line};
    if (!state->rows.cells.length ||
        csv_rows_has_name(&state->rows, state->columns[COLUMN_TIME], column_names[COLUMN_TIME]))
        return LINE_READ; /* an empty row, or the header of a second page */
    if (!read_time(section, &event))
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

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    if (!state->has_header) {
        csv_rows_release(&state->rows);
        state->has_header = find_columns(&state->rows, line, state->columns);
        state->first_event = section->observations->events.count;
        if (state->has_header)
            tell_unknown_columns(section);
        return state->has_header ? LINE_READ : LINE_FOREIGN;
    }
    if (state->rows.is_complete)
        state->row_line = section->line.number;
    if (csv_rows_feed(&state->rows, line))
        return read_row(section);
    return section->line.is_unterminated ? LINE_BROKEN : LINE_READ;
}

static void finish(struct section *section)
{
    struct state *state = section->state;
    enum date_order order = section->capture->options.date_order;
    if (state->rules_out[DATE_DAY_FIRST] != state->rules_out[DATE_MONTH_FIRST])
        order = state->rules_out[DATE_DAY_FIRST] ? DATE_MONTH_FIRST : DATE_DAY_FIRST;
    if (!order && state->ambiguous_date) {
        capture_problem(section->capture,
                        "%s:%u: \"%s\" can be read day first or month first, so the file is not "
                        "used; choose with --date-order",
                        section_path(section), state->ambiguous_line, state->ambiguous_date);
        section_drop_events(section, state->first_event);
    }
    for (uint32_t i = 0; order == DATE_MONTH_FIRST && i < state->month_first_times.count; i++)
        section->observations->events.items[state->first_event + i].time =
            state->month_first_times.items[i];
    free(state->month_first_times.items);
    csv_rows_release(&state->rows);
}

const struct format format_ufm_csv = {
    .traits.name = "ufm-events-csv",
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = finish,
};
