/* The fields of what sources say: one table for each type of record. A pack's writer and reader,
 * and the anonymiser, all go by these, so a new field is one row. tests/unit/fields_test.c finds a
 * member that has none. */
#ifndef IBTRIAGE_STORE_FIELDS_H
#define IBTRIAGE_STORE_FIELDS_H

#include "src/model/privacy.h"
#include <stddef.h>
#include <stdint.h>

enum field_type {
    FIELD_NUMBER,
    FIELD_INDEX, /* NONE is left out */
    FIELD_SIGNED,
    FIELD_TIME,
    FIELD_FLAG,
    FIELD_GUID,
    FIELD_CHOICE, /* stored by its name */
    FIELD_TEXT,
    FIELD_DERIVED, /* stored apart or made again when it is read, and no customer's text */
};

struct field {
    const char *name;
    enum field_type type;
    size_t offset, size;
    uint64_t most;              /* of a number, or of a signed one either way */
    const char *const *choices; /* ends in NULL */
    enum privacy privacy;       /* of a text */
};

struct record_type {
    const char *name;
    const struct field *fields; /* ends in one without a name */
    size_t size;                /* of the struct that they lie in */
};

extern const struct record_type source_record;
extern const struct record_type unread_record;
extern const struct record_type format_record;
extern const struct record_type scan_record;
extern const struct record_type node_record;
extern const struct record_type row_record;
extern const struct record_type timeout_record;
extern const struct record_type reading_record;
extern const struct record_type phy_record;
extern const struct record_type log_record;
extern const struct record_type event_record;
extern const struct record_type name_record;
extern const struct record_type run_record;
extern const struct record_type side_record;

/* Every type in turn, then NULL. */
const struct record_type *record_type_at(size_t index);

/* For any field but a text. */
uint64_t field_get(const struct field *field, const void *record);
void field_set(const struct field *field, void *record, uint64_t value);

static inline const char **field_text(const struct field *field, void *record)
{
    return (const char **)(void *)((char *)record + field->offset);
}

#endif
