/* The fields of what sources say: one table for each type of record. A pack's writer and reader,
 * and the anonymiser, all go by these, so a new field is one row. tests/unit/fields_test.c finds a
 * member that has none. */
#ifndef IBTRIAGE_STORE_FIELDS_H
#define IBTRIAGE_STORE_FIELDS_H

#include "src/base/memory.h"
#include "src/model/reading.h"

enum field_type {
    FIELD_NUMBER,
    FIELD_INDEX,  /* NONE is left out */
    FIELD_SIGNED, /* of 32 bits */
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
    struct {
        const struct field *items;
        size_t count;
    } fields;
    size_t size; /* of the struct that they lie in */
};

/* Of a capture, of a scan, of events, and of a pack's choices. */
extern const struct record_type source_record, unread_record, format_record, scan_record;
extern const struct record_type node_record, row_record, timeout_record, reading_record, phy_record;
extern const struct record_type log_record, event_record, name_record;
extern const struct record_type run_record, side_record;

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
