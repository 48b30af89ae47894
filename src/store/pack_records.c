#include "src/store/pack_records.h"

#include <float.h>
#include <openssl/evp.h>

#include "src/model/phy.h"
#include "src/model/reading.h"

#define LAST_TIME INT64_C(253402300800000) /* the end of the year 9999 */

static void begin_member(struct strbuf *object, const char *name)
{
    strbuf_add(object, object->bytes[object->length - 1] == '{' ? "\"" : ",\"");
    strbuf_add(object, name);
    strbuf_add(object, "\":");
}

static int add_bytes(const char *bytes, size_t size, void *object)
{
    strbuf_add_span(object, (struct span){bytes, bytes + size});
    return 0;
}

void member_print(struct strbuf *object, const char *name, json_t *value)
{
    if (!value)
        return;
    begin_member(object, name);
    json_dump_callback(value, add_bytes, object,
                       JSON_ENCODE_ANY | JSON_COMPACT | JSON_ENSURE_ASCII |
                           JSON_REAL_PRECISION(15));
    json_decref(value);
}

/* For ibtriage's own words, which need no escapes. */
static void print_word(struct strbuf *object, const char *name, const char *word)
{
    begin_member(object, name);
    strbuf_add_char(object, '"');
    strbuf_add(object, word);
    strbuf_add_char(object, '"');
}

static void print_number(struct strbuf *object, const struct field *field, uint64_t value)
{
    SCOPED(arena) arena = {0};
    uint64_t choice = 0;
    while (field->type == FIELD_CHOICE && choice < value && field->choices[choice])
        choice++;
    if (field->type == FIELD_CHOICE) {
        print_word(object, field->name, field->choices[field->choices[choice] ? choice : 0]);
    } else if (field->type == FIELD_GUID) {
        print_word(object, field->name, guid_digits(&arena, value));
    } else if (field->type != FIELD_TIME || value < LAST_TIME) {
        begin_member(object, field->name);
        strbuf_format(object, field->type == FIELD_FLAG ? "true" : "%" PRId64,
                      (int64_t)(field->type <= FIELD_INDEX ? MIN(value, field->most) : value));
    }
}

void record_print(struct strbuf *object, const struct record_type *type, const void *record)
{
    ARRAY_EACH (const struct field, field, type->fields) {
        const char *text = NULL;
        if (field->type == FIELD_TEXT)
            memcpy((void *)&text, (const char *)record + field->offset, sizeof text);
        uint64_t value = field->type < FIELD_TEXT ? field_get(field, record) : 0;
        if (text)
            member_print(object, field->name, json_string(text));
        else if (value != (field->type == FIELD_INDEX ? NONE : 0))
            print_number(object, field, value);
    }
}

static bool number_from_json(const struct field *field, const json_t *value, uint64_t *number)
{
    json_int_t integer = json_integer_value(value);
    *number = (uint64_t)integer;
    switch (field->type) {
    case FIELD_FLAG:
        *number = json_is_true(value);
        return json_is_boolean(value);
    case FIELD_CHOICE:
        for (*number = 0; json_is_string(value) && field->choices[*number]; ++*number) {
            if (strcmp(field->choices[*number], json_string_value(value)) == 0)
                return true;
        }
        return false;
    case FIELD_GUID:
        return json_is_string(value) && span_to_hex(span_of(json_string_value(value)), number);
    case FIELD_TIME:
        return json_is_integer(value) && integer >= 0 && integer < LAST_TIME;
    case FIELD_SIGNED:
        return json_is_integer(value) && integer >= -(json_int_t)field->most &&
               integer <= (json_int_t)field->most;
    default:
        return json_is_integer(value) && *number <= field->most;
    }
}

const char *record_from_json(struct section *section, const json_t *object,
                             const struct record_type *type, void *record)
{
    ARRAY_EACH (const struct field, field, type->fields) {
        const json_t *value = json_object_get(object, field->name);
        uint64_t number = field->type == FIELD_INDEX ? NONE : 0;
        bool is_there = value && !json_is_null(value);
        if (field->type == FIELD_DERIVED)
            continue;
        if (is_there && (field->type == FIELD_TEXT ? !json_is_string(value)
                                                   : !number_from_json(field, value, &number)))
            return field->name;
        if (field->type != FIELD_TEXT)
            field_set(field, record, number);
        else if (is_there)
            *field_text(field, record) = section_text(section, span_of(json_string_value(value)));
    }
    return NULL;
}

static json_t *json_of_counters(uint64_t bits)
{
    json_t *names = json_array();
    for (enum reading_kind counter = 0; counter < COUNTER_COUNT; counter++) {
        if (bits >> counter & 1)
            json_array_append_new(names, json_string_nocheck(reading_info(counter)->name));
    }
    return names;
}

static bool counters_from_json(const json_t *names, uint64_t *bits)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        enum reading_kind counter = reading_kind_from_name(span_of(name ? name : ""));
        if (counter >= COUNTER_COUNT)
            return false;
        *bits |= UINT64_C(1) << counter;
    }
    return json_is_array(names);
}

static json_t *json_of_table(const struct forwarding_table *table)
{
    AUTO_FREE unsigned char *text = allocate(table->size / 3 * 4 + sizeof "last", 1);
    EVP_EncodeBlock(text, table->exits, (int)table->size);
    return json_pack("{sI sb ss}", "size", (json_int_t)table->size, "is_whole", table->is_whole,
                     "exits", text);
}

/* NULL where the object is not valid. */
static const struct forwarding_table *table_from_json(struct section *section, const json_t *object)
{
    const json_t *exits = json_object_get(object, "exits");
    uint64_t size = (uint64_t)json_integer_value(json_object_get(object, "size"));
    size_t length = json_string_length(exits);
    if (!json_is_string(exits) || size > LID_LAST_UNICAST + 1 || length != (size + 2) / 3 * 4)
        return NULL;
    struct forwarding_table *table =
        arena_allocate(&section->capture->arena, sizeof *table + length / 4 * 3);
    table->size = (uint32_t)size;
    table->is_whole = json_is_true(json_object_get(object, "is_whole"));
    return EVP_DecodeBlock(table->exits, (const unsigned char *)json_string_value(exits),
                           (int)length) >= (int)size
               ? table
               : NULL;
}

/* A measure is an array of the offset of its line and then its values, up to the last one read. */
static void phy_print(struct strbuf *object, const struct phy *phy)
{
    record_print(object, &phy_record, phy);
    for (enum phy_measure measure = 0; measure < PHY_MEASURE_COUNT; measure++) {
        const float *values = phy_values(phy, measure);
        unsigned count = phy_value_count(measure);
        while (count && isnan(values[count - 1]))
            count--;
        if (!count)
            continue;
        json_t *array = json_pack("[I]", (json_int_t)phy->line_offsets[measure]);
        for (unsigned i = 0; i < count; i++)
            json_array_append_new(array, isnan(values[i]) ? json_null() : json_real(values[i]));
        member_print(object, phy_measure_info(measure)->name, array);
    }
}

static bool measure_from_json(const json_t *array, struct phy *phy, enum phy_measure measure)
{
    json_int_t offset = json_integer_value(json_array_get(array, 0));
    if (!json_is_array(array) || json_array_size(array) > phy_value_count(measure) + 1 ||
        offset < 0 || offset > UINT32_MAX)
        return false;
    phy->line_offsets[measure] = (uint32_t)offset;
    for (size_t i = 1; i < json_array_size(array); i++) {
        const json_t *value = json_array_get(array, i);
        double number = json_number_value(value);
        if (json_is_number(value) && number >= -FLT_MAX && number <= FLT_MAX)
            phy->values[phy_first_value(measure) + i - 1] = (float)number;
        else if (!json_is_null(value))
            return false;
    }
    return true;
}

/* NULL where the object is not valid. */
static struct phy *phy_from_json(struct section *section, const json_t *object)
{
    struct phy phy = phy_unread();
    if (!json_is_object(object) || record_from_json(section, object, &phy_record, &phy))
        return NULL;
    for (enum phy_measure measure = 0; measure < PHY_MEASURE_COUNT; measure++) {
        const json_t *array = json_object_get(object, phy_measure_info(measure)->name);
        if (array && !measure_from_json(array, &phy, measure))
            return NULL;
    }
    return arena_copy(&section->capture->arena, &phy, sizeof phy);
}

/* NULL where the kind has no value besides its text. */
static json_t *json_of_value(const struct reading *reading)
{
    switch (reading_info(reading->kind)->type) {
    case VALUE_COUNT:
    case VALUE_SECONDS:
        /* JSON's integers end at 2^63, and counters at 2^64. */
        return reading->value.number > INT64_MAX ? json_sprintf("%" PRIu64, reading->value.number)
                                                 : json_integer((json_int_t)reading->value.number);
    case VALUE_TABLE:
        return json_of_table(reading->value.table);
    case VALUE_CHOICE:
    case VALUE_MESSAGE:
        return json_string(reading_choice_name(reading->kind, reading->value.number));
    case VALUE_COUNTERS:
        return json_of_counters(reading->value.number);
    default:
        return NULL;
    }
}

static bool value_from_json(struct section *section, const json_t *value, struct reading *reading)
{
    switch (reading_info(reading->kind)->type) {
    case VALUE_COUNT:
    case VALUE_SECONDS:
        reading->value.number = (uint64_t)json_integer_value(value);
        return json_is_string(value) ? span_to_decimal(span_of(json_string_value(value)),
                                                       UINT64_MAX, &reading->value.number)
                                     : json_is_integer(value) && json_integer_value(value) >= 0;
    case VALUE_PHY:
        reading->value.phy = phy_from_json(section, value);
        return reading->value.phy;
    case VALUE_TABLE:
        reading->value.table = table_from_json(section, value);
        return reading->value.table;
    case VALUE_CHOICE:
    case VALUE_MESSAGE:
        return json_is_string(value) &&
               reading_choice_from_name(reading->kind, span_of(json_string_value(value)),
                                        &reading->value.number);
    case VALUE_COUNTERS:
        return counters_from_json(value, &reading->value.number);
    default:
        return true;
    }
}

void reading_print(struct strbuf *object, const struct reading *reading)
{
    print_word(object, "kind", reading_info(reading->kind)->name);
    member_print(object, "value", json_of_value(reading));
    if (reading->kind == READING_PHY) {
        strbuf_add(object, ",\"value\":{");
        phy_print(object, reading->value.phy);
        strbuf_add_char(object, '}');
    }
    member_print(object, "text",
                 reading_has_text(reading->kind) ? json_string(reading->value.text) : NULL);
    record_print(object, &reading_record, reading);
}

const char *reading_from_json(struct section *section, const json_t *object,
                              struct reading *reading)
{
    const char *kind = json_string_value(json_object_get(object, "kind"));
    const char *text = json_string_value(json_object_get(object, "text"));
    reading->kind = (uint8_t)reading_kind_from_name(span_of(kind ? kind : ""));
    if (reading->kind == READING_KIND_COUNT)
        return "kind";
    if (!value_from_json(section, json_object_get(object, "value"), reading))
        return "value";
    if (reading_has_text(reading->kind))
        reading->value.text = section_text(section, span_of(text ? text : ""));
    return record_from_json(section, object, &reading_record, reading);
}
