/* UFM's event types. An operator can change a type's severity, so only its number says what it is.
 */
#ifndef IBTRIAGE_MODEL_UFM_TYPES_H
#define IBTRIAGE_MODEL_UFM_TYPES_H

#include "src/model/event.h"

struct ufm_type {
    uint16_t number;
    enum event_kind kind;
    enum event_meaning meaning;
    const char *name;
    const char *phrase; /* that its description holds, where that identifies it; or NULL */
};

/* NULL for a type that is not known. */
const struct ufm_type *ufm_type_by_number(unsigned number);
/* For exports that leave the number out. */
const struct ufm_type *ufm_type_by_words(struct span name, struct span description);

/* What its parser found, or else what its type means. Never MEANS_AS_ITS_TYPE. */
enum event_meaning event_meaning(const struct event *event);

#endif
