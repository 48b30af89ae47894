/* The sections of db_csv that hold readings. The first two columns name a row's subject. */
#include "parsers/ibdiagnet/db_csv.h"
#include "parsers/phy/keys.h"
#include "parsers/tokens.h"

#include <stdio.h>

enum { ARGUMENTS_LENGTH_MAX = 1024 };

static struct reading subject_of(const struct db *db)
{
    return (struct reading){
        .guid = db_number(db, 0), .number = (uint8_t)db_number(db, 1), .is_of_node_guid = true};
}

static void read_counters(struct db *db)
{
    unsigned counted = 0;
    uint64_t value;
    /* The reader's columns are the short counters, in their order. */
    for (unsigned counter = 0; counter < COUNTER_COUNT; counter++)
        counted |= (unsigned)db_cell_number(db_text(db, 2 + counter), &value) << counter;
    for (uint32_t column = 0; column < db->header.cell_ends.count; column++) {
        struct span cell = csv_rows_cell(&db->cells, column);
        /* Nearly all cells are zero, and looking up their names would be most of the work. */
        if (counted == ALL_COUNTERS && span_equals(cell, "0"))
            continue;
        struct span name = csv_rows_cell(&db->header, column);
        enum reading_kind counter = counter_from_name(name);
        if (counter >= COUNTER_COUNT || !db_cell_number(cell, &value))
            continue;
        struct reading port = subject_of(db);
        port.value.bits = counter_bits_from_name(name);
        counted |= 1U << counter;
        section_add_number(db->section, port, counter, value);
    }
    section_add_number(db->section, subject_of(db), READING_COUNTED, counted);
}

static void read_deltas(struct db *db)
{
    for (uint32_t column = 0; column < db->header.cell_ends.count; column++) {
        struct span cell = csv_rows_cell(&db->cells, column);
        uint64_t value;
        if (span_equals(cell, "0") || !db_cell_number(cell, &value) || !value ||
            !counter_is_count(value))
            continue;
        enum reading_kind counter = counter_from_name(csv_rows_cell(&db->header, column));
        if (counter < COUNTER_TRANSMIT_WAIT)
            section_add_number(db->section, subject_of(db), counter_delta_kind(counter), value);
    }
}

/* Its Args may have "--skip pm,nodes_info". */
static void read_run(struct db *db)
{
    const char *const *checks = reading_info(READING_SKIPPED_CHECK)->choices;
    struct span arguments = db_text(db, 1);
    arguments.end = arguments.start + MIN(span_length(arguments), (size_t)ARGUMENTS_LENGTH_MAX);
    ibdiagnet_read_time(db_text(db, 0), &db->section->scan->time);
    while (!span_is_empty(arguments)) {
        struct span names = span_take_word(&arguments);
        if (!span_take(&names, "--skip"))
            continue;
        names = span_take(&names, "=") ? names : span_take_word(&arguments);
        while (!span_is_empty(names)) {
            struct span name = span_take_field(&names, ',');
            for (unsigned i = 0; checks[i]; i++) {
                struct reading skipped = {.kind = READING_SKIPPED_CHECK, .value.number = i};
                if (span_equals(name, checks[i]) || span_equals(name, "all"))
                    section_add_reading(db->section, skipped);
            }
        }
    }
}

static void read_node_info(struct db *db)
{
    char version[64];
    section_add_number(db->section, subject_of(db), READING_UPTIME, db_number(db, 5));
    snprintf(version, sizeof version, "%" PRIu64 ".%" PRIu64 ".%04" PRIu64, db_number(db, 2),
             db_number(db, 3), db_number(db, 4));
    if (db_number(db, 2))
        section_add_text(db->section, subject_of(db), READING_FIRMWARE, span_of(version));
    section_add_text(db->section, subject_of(db), READING_BOARD, db_text(db, 6));
}

static void read_manager(struct db *db)
{
    struct reading reading = subject_of(db);
    reading.kind = READING_MANAGER;
    reading.value.number = db_number(db, 2);
    section_add_reading(db->section, reading);
}

static void read_cable(struct db *db)
{
    section_add_text(db->section, subject_of(db), READING_CABLE_SERIAL, db_text(db, 2));
    section_add_text(db->section, subject_of(db), READING_CABLE_PART, db_text(db, 3));
    struct phy_draft draft = {subject_of(db), .phy = phy_unread()};
    draft.reading.kind = READING_PHY;
    draft.reading.line = db->section->line.number;
    draft.phy.has_module_lanes = draft.phy.is_of_first_port = true;
    for (uint32_t column = 0; column < db->header.cell_ends.count; column++) {
        struct span name = csv_rows_cell(&db->header, column);
        if (span_equals(name, "Temperature") || span_ends_with(name, "Power") ||
            span_ends_with(name, "Thresh"))
            phy_draft_set(&draft, db->section, phy_key_remembered(db->section, name),
                          csv_rows_cell(&db->cells, column));
    }
    if (phy_has_any_measure(&draft.phy))
        phy_draft_finish(&draft, db->section);
}

/* What stands before a colon names the fault, so it holds no measured value. */
PRINTF_LIKE(3, 4) static void add_warning(struct db *db, unsigned origin, const char *format, ...)
{
    SCOPED(arena) arena = {0};
    struct reading warning = subject_of(db);
    warning.value.number = origin;
    va_list arguments;
    va_start(arguments, format);
    section_add_text(db->section, warning, READING_TOOL_WARNING,
                     span_of(arena_vformat(&arena, format, arguments)));
    va_end(arguments);
}

static void read_warning(struct db *db)
{
    bool is_error = span_starts_with(span_of(db->section_name), "ERRORS_");
    add_warning(db, is_error ? TOOL_ERROR : TOOL_WARNING, "%.*s: %.*s",
                SPAN_ARGUMENTS(db_text(db, 2)), SPAN_ARGUMENTS(db_text(db, 3)));
}

/* An empty slot may be by design. */
static void read_power_supply(struct db *db)
{
    if (span_equals(db_text(db, 3), "Yes") &&
        (span_equals(db_text(db, 4), "Error") || span_equals(db_text(db, 5), "Yes")))
        add_warning(db, SENSOR_POWER, "power supply %" PRIu64 " has failed", db_number(db, 2));
}

static void read_fan_alert(struct db *db)
{
    if (db_number(db, 2) || db_number(db, 3))
        add_warning(db, SENSOR_FAN, "a fan is too %s", db_number(db, 2) ? "slow" : "fast");
}

/* A fan's speed and its limits are in two sections, and the later row judges it. */
static void read_fan(struct db *db)
{
    enum { SPEED, LEAST, MOST, VALUES, RPM_MAX = 1000000 };
    uint64_t fan = hash_mix(db_number(db, 0), db_number(db, 2));
    uint32_t values[VALUES];
    for (unsigned i = 0; i < VALUES; i++) {
        uint64_t value;
        if (db_cell_number(db_text(db, 3 + i), &value) && value <= RPM_MAX)
            index_map_set(&db->fan_values, hash_mix(fan, i), (uint32_t)value);
        values[i] = index_map_get(&db->fan_values, hash_mix(fan, i));
    }
    bool is_slow = values[SPEED] < values[LEAST];
    if (values[SPEED] != NONE && values[MOST] != NONE && values[LEAST] < values[MOST] &&
        (is_slow || values[SPEED] > values[MOST]))
        add_warning(db, SENSOR_FAN, "a fan is too %s", is_slow ? "slow" : "fast");
}

static void read_temperature(struct db *db)
{
    enum { CHIP_LIMIT = 105, DEGREES_MAX = 200 };
    uint64_t degrees = db_number(db, 2);
    uint64_t limit = db_number(db, 3) ? db_number(db, 3) : CHIP_LIMIT;
    if (degrees >= limit && degrees < DEGREES_MAX)
        add_warning(db, SENSOR_HEAT, "it is too hot: %" PRIu64 " C, where the limit is %" PRIu64,
                    degrees, limit);
}

static void read_pcie_warning(struct db *db)
{
    add_warning(db, SENSOR_PCIE, "its PCIe link is degraded: %.*s", SPAN_ARGUMENTS(db_text(db, 3)));
}

#define PORT "nodeguid portnumber|portnum "
#define COUNTERS                                                                                   \
    "symbolerrorcounter linkerrorrecoverycounter portrcverrors locallinkintegrityerrors "          \
    "linkdownedcounter portxmitdiscards excessivebufferoverrunerrors portxmitwait"
#define FAN "nodeguid - sensorindex fanspeed minspeed maxspeed"
#define FIRMWARE "nodeguid - fwinfoextendedmajor fwinfoextendedminor fwinfoextendedsubminor"

const struct db_reader db_reading_readers[] = {
    {"RUN_INFO", "date args", read_run},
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
