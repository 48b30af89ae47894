/* The tables that packs and the anonymiser go by leave nothing out. */
#include "src/base/memory.h"
#include "src/model/reading.h"
#include "src/store/fields.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void every_text_field_has_a_privacy_class(void **state)
{
    (void)state;
    unsigned texts = 0;
    for (size_t i = 0; record_type_at(i); i++) {
        ARRAY_EACH (const struct field, field, record_type_at(i)->fields) {
            texts += field->type == FIELD_TEXT;
            if (field->type == FIELD_TEXT && field->privacy == PRIVACY_UNSET)
                fail_msg("the %s of a %s has no privacy class", field->name,
                         record_type_at(i)->name);
        }
    }
    assert_true(texts > 0);
}

static void every_kind_of_reading_has_a_name_and_its_text_a_privacy_class(void **state)
{
    (void)state;
    for (enum reading_kind kind = 0; kind < READING_KIND_COUNT; kind++) {
        const struct reading_info *info = reading_info(kind);
        assert_non_null(info->name);
        assert_int_equal(reading_kind_from_name(span_of(info->name)), kind);
        if (reading_has_text(kind) && info->privacy == PRIVACY_UNSET)
            fail_msg("the reading %s has no privacy class", info->name);
    }
}

/* The field that starts first at or after `offset`, or NULL. */
static const struct field *next_field(const struct record_type *type, size_t offset)
{
    const struct field *next = NULL;
    ARRAY_EACH (const struct field, field, type->fields) {
        if (field->offset >= offset && (!next || field->offset < next->offset))
            next = field;
    }
    return next;
}

/* Whether the bytes between the fields are too few to be more than padding. A pointer, and so a
 * text, never passes for padding. A flag or a short number can. */
static bool has_only_padding(const struct record_type *type)
{
    size_t end = 0;
    for (const struct field *next; (next = next_field(type, end));
         end = next->offset + next->size) {
        if (next->offset - end >= sizeof(void *))
            return false;
    }
    return type->size - end < sizeof(void *);
}

static void every_member_of_a_record_is_in_its_table(void **state)
{
    (void)state;
    for (size_t i = 0; record_type_at(i); i++) {
        if (!has_only_padding(record_type_at(i)))
            fail_msg("a member of the record '%s' has no row in src/store/fields.c",
                     record_type_at(i)->name);
    }
}

static void a_text_that_is_left_out_is_found(void **state)
{
    (void)state;
    unsigned tried = 0;
    for (size_t i = 0; record_type_at(i); i++) {
        const struct record_type *type = record_type_at(i);
        ARRAY_EACH (const struct field, text, type->fields) {
            if (text->type != FIELD_TEXT)
                continue;
            ARRAY(struct field) others = {0};
            ARRAY_EACH (const struct field, field, type->fields) {
                if (field != text)
                    *ARRAY_PUSH(others) = *field;
            }
            assert_false(has_only_padding(
                &(struct record_type){type->name, {others.items, others.count}, type->size}));
            free(others.items);
            tried++;
        }
    }
    assert_true(tried > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_text_field_has_a_privacy_class),
        cmocka_unit_test(every_kind_of_reading_has_a_name_and_its_text_a_privacy_class),
        cmocka_unit_test(every_member_of_a_record_is_in_its_table),
        cmocka_unit_test(a_text_that_is_left_out_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
