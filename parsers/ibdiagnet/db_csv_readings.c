/* The sections of db_csv that hold readings. Each names its subject in its first two columns. */
#include "parsers/ibdiagnet/db_csv.h"
#include "parsers/phy/keys.h"

#include <stdio.h>

enum { ARGUMENTS_LENGTH_MAX = 1024 };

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

/* The counters whose short column has a value. The sections' columns follow their order. */
static unsigned short_counters_read(const struct db_row *row)
{
    unsigned read = 0;
    for (unsigned counter = 0; counter < COUNTER_COUNT; counter++) {
        uint64_t value;
        read |= (unsigned)db_cell_number(db_text(row, 2 + counter), &value) << counter;
    }
    return read;
}

static void read_counters(struct section *section, const struct db_row *row)
{
    struct reading counted = subject_of(row, READING_COUNTED);
    counted.value.number = short_counters_read(row);
    for (uint32_t column = 0; column < row->header->cell_ends.count; column++) {
        struct span cell = csv_rows_cell(row->cells, column);
        /* Nearly all cells are zero, and looking up their names would be most of the work. */
        if (counted.value.number == ALL_COUNTERS && span_equals(cell, "0"))
            continue;
        uint64_t value;
        struct span name = csv_rows_cell(row->header, column);
        struct reading counter = subject_of(row, counter_from_name(name));
        counter.value.bits = counter_bits_from_name(name);
        if (counter.kind >= COUNTER_COUNT || !db_cell_number(cell, &value))
            continue;
        counted.value.number |= 1U << counter.kind;
        if (value)
            section_add_counter(section, counter, value);
    }
    if (counted.value.number)
        section_add_reading(section, counted);
}

static void read_deltas(struct section *section, const struct db_row *row)
{
    for (uint32_t column = 0; column < row->header->cell_ends.count; column++) {
        struct span cell = csv_rows_cell(row->cells, column);
        uint64_t value;
        if (span_equals(cell, "0") || !db_cell_number(cell, &value) || !value ||
            !counter_is_count(value))
            continue;
        enum reading_kind counter = counter_from_name(csv_rows_cell(row->header, column));
        if (counter >= COUNTER_TRANSMIT_WAIT)
            continue;
        struct reading delta = subject_of(row, counter_delta_kind(counter));
        delta.value.number = value;
        section_add_reading(section, delta);
    }
}

static void add_skipped_check(struct section *section, struct span name)
{
    const char *const *checks = reading_info(READING_SKIPPED_CHECK)->choices;
    for (unsigned i = 0; checks[i]; i++) {
        if (span_equals(name, checks[i]) || span_equals(name, "all"))
            section_add_reading(section,
                                (struct reading){.kind = READING_SKIPPED_CHECK, .value.number = i});
    }
}

void db_read_skipped_checks(struct section *section, const struct db_row *row)
{
    struct span arguments = db_text(row, 1);
    arguments.end = arguments.start + MIN(span_length(arguments), (size_t)ARGUMENTS_LENGTH_MAX);
    while (!span_is_empty(arguments)) {
        struct span word = span_take_word(&arguments);
        if (!span_take(&word, "--skip"))
            continue;
        for (struct span names = span_take(&word, "=") ? word : span_take_word(&arguments);
             !span_is_empty(names);)
            add_skipped_check(section, span_take_field(&names, ','));
    }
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
    add_text(section, row, READING_BOARD, db_text(row, 6));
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
    struct phy_draft draft = {subject_of(row, READING_PHY), .phy = phy_unread()};
    draft.reading.line = section->line.number;
    draft.phy.has_module_lanes = draft.phy.is_of_first_port = true;
    for (uint32_t column = 0; column < row->header->cell_ends.count; column++) {
        struct span name = csv_rows_cell(row->header, column);
        if (span_equals(name, "Temperature") || span_ends_with(name, "Power") ||
            span_ends_with(name, "Thresh"))
            phy_draft_set(&draft, section, phy_key_remembered(section, name),
                          csv_rows_cell(row->cells, column));
    }
    if (phy_has_any_measure(&draft.phy))
        phy_draft_finish(&draft, section);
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

/* What stands before a colon names the fault, so it holds no measured value. */
static void add_alarm(struct section *section, const struct db_row *row, unsigned sensor,
                      const char *text)
{
    struct reading reading = subject_of(row, READING_TOOL_WARNING);
    reading.value = (struct reading_value){.number = sensor, .text = text};
    section_add_reading(section, reading);
}

/* An empty slot may be by design. */
static void read_power_supply(struct section *section, const struct db_row *row)
{
    if (span_equals(db_text(row, 3), "Yes") &&
        (span_equals(db_text(row, 4), "Error") || span_equals(db_text(row, 5), "Yes")))
        add_alarm(section, row, SENSOR_POWER,
                  arena_format(&section->capture->arena, "power supply %" PRIu64 " has failed",
                               db_number(row, 2)));
}

static void add_fan_alarm(struct section *section, const struct db_row *row, bool is_slow,
                          bool is_fast)
{
    if (is_slow || is_fast)
        add_alarm(section, row, SENSOR_FAN, is_slow ? "a fan is too slow" : "a fan is too fast");
}

static void read_fan_alert(struct section *section, const struct db_row *row)
{
    add_fan_alarm(section, row, db_number(row, 2), db_number(row, 3));
}

/* A fan's speed and its limits are in two sections, and the later row judges it. */
static void read_fan(struct section *section, const struct db_row *row)
{
    enum { SPEED, LEAST, MOST, VALUES, RPM_MAX = 1000000 };
    uint64_t fan = hash_mix(db_number(row, 0), db_number(row, 2));
    uint32_t values[VALUES];
    for (unsigned i = 0; i < VALUES; i++) {
        uint64_t value;
        if (db_cell_number(db_text(row, 3 + i), &value) && value <= RPM_MAX)
            index_map_set(row->earlier, hash_mix(fan, i), (uint32_t)value);
        values[i] = index_map_get(row->earlier, hash_mix(fan, i));
    }
    if (values[SPEED] != NONE && values[MOST] != NONE && values[LEAST] < values[MOST])
        add_fan_alarm(section, row, values[SPEED]<values[LEAST], values[SPEED]> values[MOST]);
}

static void read_temperature(struct section *section, const struct db_row *row)
{
    enum { CHIP_LIMIT = 105, DEGREES_MAX = 200 };
    uint64_t degrees = db_number(row, 2);
    uint64_t limit = db_number(row, 3) ? db_number(row, 3) : CHIP_LIMIT;
    if (degrees >= limit && degrees < DEGREES_MAX)
        add_alarm(section, row, SENSOR_HEAT,
                  arena_format(&section->capture->arena,
                               "it is too hot: %" PRIu64 " C, where the limit is %" PRIu64, degrees,
                               limit));
}

static void read_pcie_warning(struct section *section, const struct db_row *row)
{
    add_alarm(section, row, SENSOR_PCIE,
              arena_format(&section->capture->arena, "its PCIe link is degraded: %s",
                           section_text(section, db_text(row, 3))));
}

#define PORT "nodeguid portnumber|portnum "
#define COUNTERS                                                                                   \
    "symbolerrorcounter linkerrorrecoverycounter portrcverrors locallinkintegrityerrors "          \
    "linkdownedcounter portxmitdiscards excessivebufferoverrunerrors portxmitwait"
#define FAN "nodeguid - sensorindex fanspeed minspeed maxspeed"
#define FIRMWARE "nodeguid - fwinfoextendedmajor fwinfoextendedminor fwinfoextendedsubminor"

const struct db_section db_reading_sections[] = {
    {"PM_INFO", PORT COUNTERS, read_counters},
    {"PM_DELTA", PORT, read_deltas},
    {"NODES_INFO", FIRMWARE " hwinfouptime fwinfopsid", read_node_info},
    {"GENERAL_INFO_SMP", FIRMWARE, read_node_info},
    {"SM_INFO", PORT "smstate", read_manager},
    {"CABLE_INFO", PORT "sn pn", read_cable},
    {"POWER_SUPPLIES", "nodeguid - psuindex ispresent dcstate alertstate", read_power_supply},
    {"FANS_ALERT", "nodeguid - fansunderlimit fansoverlimit", read_fan_alert},
    {"FANS_SPEED", FAN, read_fan},
    {"FANS_THRESHOLDS", FAN, read_fan},
    {"TEMP_SENSING", "nodeguid - currenttemperature", read_temperature},
    {"TEMPERATURE_SENSORS", "nodeguid - temperature highthreshold", read_temperature},
    {"WARNINGS_PCI_DEGRADATION_CHECK", PORT "eventname summary", read_pcie_warning},
    {"WARNINGS_", PORT "eventname summary", read_warning},
    {"ERRORS_", PORT "eventname summary", read_warning},
    {0},
};
