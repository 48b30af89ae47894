/* The sections of db_csv that hold readings. Each names its subject in its first two columns. */
#include "parsers/ibdiagnet/db_csv.h"

static struct reading subject_of(const struct db_row *row, enum reading_kind kind)
{
    return (struct reading){.guid = db_number(row, 0),
                            .number = (uint8_t)db_number(row, 1),
                            .kind = (uint8_t)kind,
                            .is_of_node_guid = true};
}

static void add_text(struct section *section, const struct db_row *row, enum reading_kind kind,
                     struct span text)
{
    struct reading reading = subject_of(row, kind);
    reading.value.text = section_text(section, text);
    if (*reading.value.text)
        section_add_reading(section, reading);
}

static void read_counters(struct section *section, const struct db_row *row)
{
    for (uint32_t column = 0; column < row->header->cell_ends.count; column++) {
        uint64_t value;
        /* Nearly all counters are zero, and one zero vouches for the rest of the row. */
        if (column > 3 && span_equals(csv_rows_cell(row->cells, column), "0"))
            continue;
        struct span name = csv_rows_cell(row->header, column);
        struct reading counter = subject_of(row, counter_from_name(name));
        counter.value.bits = counter_bits_from_name(name);
        if (counter.kind < COUNTER_COUNT &&
            db_cell_number(csv_rows_cell(row->cells, column), &value) && value)
            section_add_counter(section, counter, value);
    }
    struct reading counted = subject_of(row, READING_COUNTED);
    uint64_t value;
    counted.value.number = (1U << COUNTER_COUNT) - 1;
    if (db_cell_number(db_text(row, 2), &value))
        section_add_reading(section, counted);
}

static void read_node_info(struct section *section, const struct db_row *row)
{
    char version[64];
    struct reading uptime = subject_of(row, READING_UPTIME);
    uptime.value.number = db_number(row, 5);
    if (uptime.value.number)
        section_add_reading(section, uptime);
    snprintf(version, sizeof version, "%" PRIu64 ".%" PRIu64 ".%04" PRIu64, db_number(row, 2),
             db_number(row, 3), db_number(row, 4));
    if (db_number(row, 2))
        add_text(section, row, READING_FIRMWARE, span_of(version));
}

static void read_manager(struct section *section, const struct db_row *row)
{
    struct reading reading = subject_of(row, READING_MANAGER);
    reading.value.number = db_number(row, 2);
    section_add_reading(section, reading);
}

static void read_cable(struct section *section, const struct db_row *row)
{
    add_text(section, row, READING_CABLE_SERIAL, db_text(row, 2));
    add_text(section, row, READING_CABLE_PART, db_text(row, 3));
}

static void read_warning(struct section *section, const struct db_row *row)
{
    struct strbuf text = {0};
    struct reading reading = subject_of(row, READING_TOOL_WARNING);
    strbuf_format(&text, "%.*s: %.*s", SPAN_ARGUMENTS(db_text(row, 2)),
                  SPAN_ARGUMENTS(db_text(row, 3)));
    reading.value.text = section_text(section, strbuf_span(&text));
    reading.value.number =
        span_starts_with(span_of(row->section_name), "ERRORS_") ? TOOL_ERROR : TOOL_WARNING;
    section_add_reading(section, reading);
    strbuf_release(&text);
}

#define PORT "nodeguid portnumber|portnum "
#define FIRMWARE "nodeguid - fwinfoextendedmajor fwinfoextendedminor fwinfoextendedsubminor"

const struct db_section db_reading_sections[] = {
    {"PM_INFO", PORT "symbolerrorcounter|symbolerrorcounterext", read_counters},
    {"NODES_INFO", FIRMWARE " hwinfouptime", read_node_info},
    {"GENERAL_INFO_SMP", FIRMWARE, read_node_info},
    {"SM_INFO", PORT "smstate", read_manager},
    {"CABLE_INFO", PORT "sn pn", read_cable},
    {"WARNINGS_", PORT "eventname summary", read_warning},
    {"ERRORS_", PORT "eventname summary", read_warning},
    {0},
};
