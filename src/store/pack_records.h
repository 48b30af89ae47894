/* The records of a pack's model, to and from JSON. Each line of the model is an array of a type and
 * an object, in which what is zero or unknown is left out. man/ibtriage-pack.5 describes them. */
#ifndef IBTRIAGE_STORE_PACK_RECORDS_H
#define IBTRIAGE_STORE_PACK_RECORDS_H

#include "parsers/section.h"
#include "src/store/fields.h"
#include <jansson.h>

enum { PACK_MODEL_VERSION = 2 };

#define PACK_MODEL_MAGIC "ibtriage-model"

/* These add members to the text of an object, which must at least have its opening brace. A model
 * has millions of records, and jansson's trees would take half of the time to pack it. */
void record_print(struct strbuf *object, const struct record_type *type, const void *record);
void reading_print(struct strbuf *object, const struct reading *reading);
/* Takes over `value`, and does nothing for NULL. */
void member_print(struct strbuf *object, const char *name, json_t *value);

/* These fill a zeroed record, and return NULL or the name of a field that is not valid. */
const char *record_from_json(struct section *section, const json_t *object,
                             const struct record_type *type, void *record);
const char *reading_from_json(struct section *section, const json_t *object,
                              struct reading *reading);

/* The fields of a line of version 1, as version 2 has them. What is not valid stays so. */
json_t *record_from_version_1(const json_t *line);

#endif
